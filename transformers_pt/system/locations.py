"""Where files live, and the environment variables that move them."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent
_IS_CHECKOUT = not (_PACKAGE / "bundled").is_dir()

#: The folder that holds `topics/` and `qrels/`: the checkout, or their copy in the wheel.
BUNDLED = _PACKAGE.parent if _IS_CHECKOUT else _PACKAGE / "bundled"
WEIGHTS = _PACKAGE / "weights"
SOURCES = _PACKAGE / "sources.tsv"


def cache_dir() -> Path:
    """The folder for encodings and downloads. It may not exist yet."""
    if chosen := os.environ.get("PT_FRAMES_CACHE"):
        return Path(chosen).expanduser()
    return BUNDLED / "indexes" if _IS_CHECKOUT else platformdirs.user_cache_path("pyterrier-frames")


def in_data_dir(relative: str) -> Path | None:
    """That file or folder under the read-only `PT_FRAMES_DATA`, if it is there."""
    root = os.environ.get("PT_FRAMES_DATA")
    if root and (path := Path(root).expanduser() / relative).exists():
        return path
    return None


def offline() -> bool:
    """Whether data downloads and archive look-ups are forbidden. Models still load."""
    return os.environ.get("PT_FRAMES_OFFLINE", "").lower() not in ("", "0", "false", "no")


SAMPLE = BUNDLED / "topics" / "sample" / "discussions"
