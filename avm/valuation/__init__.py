"""The `Appraiser`: what a model can know of a home, its value and range, the evidence, and batches."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
