"""Opening an SQLite file, whatever its path."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import PurePath
from urllib.parse import quote


@contextmanager
def opened(path: PurePath, options: str, timeout: float = 30) -> Iterator[sqlite3.Connection]:
    """A connection, closed afterwards. `options` are those of SQLite's URIs, such as "mode=ro"."""
    # The separators are escaped too. SQLite refuses a URI with a host, which a network path would give.
    address = f"file:{quote(os.fsencode(path), safe='')}?{options}"
    with closing(sqlite3.connect(address, uri=True, timeout=timeout)) as database:
        yield database
