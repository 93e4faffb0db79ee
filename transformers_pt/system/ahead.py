"""Letting a second core make the next items of a stream."""

from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from transformers_pt.system.cores import cores

Item = TypeVar("Item")

_AHEAD = 3


def ahead(items: Iterator[Item]) -> Generator[Item, None, None]:
    """The same items, none of which may be None, and any error in its place. Close it before their source."""
    if cores() == 1:
        yield from items
        return
    with ThreadPoolExecutor(1) as pool:
        coming = deque(pool.submit(next, items, None) for _ in range(_AHEAD))
        while (item := coming.popleft().result()) is not None:
            coming.append(pool.submit(next, items, None))
            yield item
