"""Progress bars, on standard error, for work that turns out to be long.

A loop has a bar of its own. A `job` has one bar for all of its `step`s, and a server can be `watching` it.
"""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, TypeVar

from tqdm import tqdm

Item = TypeVar("Item")
#: It is told what is being done, and the share of the whole job that is done, which never falls.
Listener = Callable[[str, float], None]

_DELAY, _LOG_INTERVAL = 2, 10  # seconds
_JOB_BAR, _JOB_LINE = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}", "{desc}: {percentage:.0f}% [{elapsed}]"


@dataclass
class _Step:
    label: str
    listener: Listener
    #: Where it ends, how long it is and how far it has come, as shares of the whole job.
    end: float = 1
    length: float = 1
    reached: float = 0
    #: How many texts the models are expected to read in it, and have read.
    expected: int = 0
    read: int = 0
    #: Whether it has steps of its own. What is read between those does not move the bar.
    is_divided: bool = False

    def reach(self, share: float) -> None:
        self.reached = max(self.reached, min(share, self.end))
        self.listener(self.label, self.reached)


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)
_step: ContextVar[_Step | None] = ContextVar("step", default=None)


class _Logged(tqdm):
    """For a file or a pipe: a line now and then, with no carriage return or cursor movement."""

    def display(self, msg: str | None = None, pos: int | None = None) -> bool:
        if line := str(self) if msg is None else msg:
            print(line, file=sys.stderr, flush=True)
        return False  # there is nothing to rub out


def progress(
    items: Iterable[Any] | None, label: str, *, total: int | None = None, unit: str = "it", **options: Any
) -> tqdm:
    """A bar that appears after two seconds."""
    options |= {"desc": label, "total": total, "unit": unit, "delay": _DELAY, "leave": False}
    if sys.stderr.isatty():
        return tqdm(items, mininterval=0.2, **options)
    return _Logged(items, mininterval=_LOG_INTERVAL, maxinterval=math.inf, **{"ncols": 0} | options)


@contextmanager
def watching(listener: Listener) -> Iterator[None]:
    """A job that this thread runs in the block reports to `listener`, and draws no bar."""
    with _set(_listener, listener):
        yield


@contextmanager
def job() -> Iterator[None]:
    """One bar for all the steps in the block."""
    listener, layout = _listener.get(), _JOB_BAR if sys.stderr.isatty() else _JOB_LINE
    with progress(
        None, "", total=1, bar_format=layout, ncols=None, miniters=0, disable=bool(listener)
    ) as bar:

        def draw(label: str, done: float) -> None:
            bar.set_description_str(label, refresh=False)
            bar.update(done - bar.n)

        with _set(_step, _Step("", listener or draw)):
            yield


@contextmanager
def step(label: str, share: float, *, texts: int = 0) -> Iterator[None]:
    """The next `share` of the job or step around it, in which the models will read about so many `texts`."""
    if (outer := _step.get()) is None:
        yield
        return
    length, shown = share * outer.length, ": ".join(filter(None, (outer.label, label)))
    own = _Step(shown, outer.listener, min(outer.reached + length, outer.end), length, expected=texts)
    own.reach(outer.reached)
    outer.is_divided = True
    with _set(_step, own):
        yield
    own.reach(own.end)
    outer.reached = own.end


def counted(items: Iterable[Item], label: str, total: int) -> Iterator[Item]:
    """What a model reads. It moves a job's bar on or, outside a job, has a bar of its own."""
    if (own := _step.get()) is None:
        yield from progress(items, label, total=total, unit="text")
        return
    own.expected = max(own.expected, own.read + total)
    for item in items:
        own.read += not own.is_divided
        # A search cannot say how much it will read, so the bar slows down and never runs out of room.
        own.reach(own.end - own.length * (1 - math.tanh(own.read / own.expected)))
        yield item


@contextmanager
def _set(variable: ContextVar[Any], value: object) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)
