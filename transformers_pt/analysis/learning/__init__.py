"""From decisions on some comments to better labels for the others, with no encoder.

Its names load on first use, so that a view with no decisions does not import SciPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
