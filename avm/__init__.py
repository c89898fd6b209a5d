"""What is this Brazilian home worth?

>>> from avm import Appraiser
>>> Appraiser().appraise("3 quartos 98m2 Águas Claras").currency
'BRL'
"""

import lazy_loader

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
