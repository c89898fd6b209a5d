"""The question and the answer: a home's facts, the rules that they obey, and an appraisal."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
