"""Frame-oriented summaries of online debates, as PyTerrier pipelines.

The public names are those of `__init__.pyi`. Each loads on first use, so that importing is free.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
