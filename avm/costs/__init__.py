"""What it costs to buy, finance, sell and let a home: plain formulas over dated assumptions."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
