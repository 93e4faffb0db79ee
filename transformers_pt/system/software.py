"""Which code is running: what a result depends on besides its input and options."""

import re
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from transformers_pt.system import files

_OURS = "pyterrier-frames"
_SOURCES = (".py", ".html", ".css", ".js")


def versions(others: Iterable[str] = ()) -> dict[str, str]:
    """Of this package, of what it requires, and of those other packages."""
    required = (re.split(r"[^\w.-]", x)[0] for x in metadata.requires(_OURS) or () if "extra ==" not in x)
    found = {}
    for name in sorted({_OURS, *required, *others}):
        with suppress(metadata.PackageNotFoundError):
            found[name] = metadata.version(name)
    return found


def source_checksum() -> str:
    """Of this package's code and templates. A checkout changes without a change of version."""
    paths = sorted(Path(__file__).parents[1].rglob("*"))
    return files.checksum(*(path for path in paths if path.suffix in _SOURCES))
