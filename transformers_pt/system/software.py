"""Which code is running: what a result depends on besides its input and options."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata
from pathlib import Path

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
    digest = hashlib.sha256()
    for path in sorted(Path(__file__).parents[1].rglob("*")):
        if path.suffix in _SOURCES:
            digest.update(path.read_bytes())
    return digest.hexdigest()
