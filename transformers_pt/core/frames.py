"""The frame inventory: what a discussion is sorted by, and the query variants that stand for each frame."""

import difflib
from collections.abc import Iterable, Iterator, Mapping

from transformers_pt.core.codes import Code
from transformers_pt.core.errors import FramesError

#: The catch-all class of frame classifiers. It is never summarized.
OTHER = "other"


#: What the papers call a code of the default kind.
Frame = Code

NO_FRAME = Frame(OTHER, "Other", "Arguments that fit none of the frames.", ())


class Inventory(Mapping[str, Frame]):
    """Frames by id. Asking for an id that it lacks is a `FramesError` that lists the ones it has."""

    def __init__(self, frames: Iterable[Frame], name: str) -> None:
        self._frames = {frame.id: frame for frame in frames}
        self.name = name

    def __getitem__(self, frame: str) -> Frame:
        if frame in self._frames:
            return self._frames[frame]
        close = [known for known in self if known.startswith(frame)] or difflib.get_close_matches(frame, self)
        hint = f" Did you mean {close[0]!r}?" if close else ""
        raise FramesError(f"Unknown frame {frame!r}.{hint} The frames of {self.name} are: {', '.join(self)}.")

    def __contains__(self, frame: object) -> bool:
        return frame in self._frames

    def __iter__(self) -> Iterator[str]:
        return iter(self._frames)

    def __len__(self) -> int:
        return len(self._frames)

    def __hash__(self) -> int:
        return hash(frozenset(self._frames.values()))

    def __repr__(self) -> str:
        return f"inventory({self.name!r})"
