"""What every layer needs: errors, limits, files, months, folding, numbers, messages and price series."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
