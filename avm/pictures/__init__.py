"""The paper's three picture experiments. Needs the `pictures` extra."""
