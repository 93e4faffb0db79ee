"""One analysis: what the models found and what people decided, its file, and the views of it."""

import os
from pathlib import Path

SUFFIX = ".frames"


def is_analysis(source: object) -> bool:
    return isinstance(source, str | os.PathLike) and Path(source).suffix.lower() == SUFFIX
