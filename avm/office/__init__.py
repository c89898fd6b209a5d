"""An agency's stock, deals and appraisals, kept in one folder with the model that learned from them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
