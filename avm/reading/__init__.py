"""Text into facts.

`terms.py` splits a text into terms, and `lexicon.py` gives each known phrase its part. A rule for each kind
of fact (`areas.py`, `counts.py`, `money.py`) proposes claims, and the best supported claim is the fact. In a
typed message `learned_roles.py` may overrule a claim. `survey.py` weighs the names of places.
"""
