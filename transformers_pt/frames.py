"""The frame inventory: what a discussion is sorted by, and the query variants that stand for each frame."""

import difflib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from transformers_pt import files, locations
from transformers_pt.errors import FramesError

#: The catch-all class of frame classifiers. It is never summarized.
OTHER = "other"


@dataclass(frozen=True)
class Frame:
    id: str
    label: str
    description: str
    variants: tuple[str, ...]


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


@cache
def builtin() -> Inventory:
    """The 14 media frames of Boydstun et al. (2014), in the order of their codes, in our own words."""
    return read_inventory(locations.BUNDLED / "topics" / "frames.jsonl", name="builtin")


def frame_of_code(code: int) -> str:
    """The frame with that number, 1 to 15, in the Media Frames Corpus."""
    return dict(enumerate([*builtin(), OTHER], 1))[code]


def read_inventory(path: Path, *, name: str | None = None) -> Inventory:
    """Read JSON Lines, one frame a line: `frame`, `sentences`, and optionally `label` and `description`."""
    frames: dict[str, Frame] = {}
    for number, line in enumerate(files.read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            frame = _parse_frame(line)
            if frames.setdefault(frame.id, frame) is not frame:
                raise ValueError(f"frame {frame.id!r} is defined twice")
        except ValueError as error:
            raise FramesError(
                f"{path}, line {number}: {error}. Each line should look like "
                '{"frame": "privacy", "sentences": ["They track what we do.", "My data is mine."]}'
            ) from error
    if not frames:
        raise FramesError(f"{path}: the file defines no frame.")
    return Inventory(frames.values(), name or str(path))


def _parse_frame(line: str) -> Frame:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not JSON at column {error.colno}") from error
    frame = record.get("frame") if isinstance(record, dict) else None
    if not isinstance(frame, str) or frame.split() != [frame] or "|" in frame or "," in frame:
        raise ValueError('"frame" must be an id with no space, comma or |')
    description = str(record.get("description") or "")
    variants = record.get("sentences") or [description]
    if not isinstance(variants, list) or not all(isinstance(v, str) and v.strip() for v in variants):
        raise ValueError(f'frame {frame!r} needs "sentences", a list of texts, or a "description"')
    label = str(record.get("label") or frame.replace("_", " ").capitalize())
    return Frame(frame, label, description or variants[0], tuple(variants))
