"""Frame inventories from files: the built-in one, and users' own."""

import json
from functools import cache
from pathlib import Path

from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import OTHER, Frame, Inventory
from transformers_pt.core.subjects import as_subject
from transformers_pt.system import downloads, files, locations, own_files


@cache
def builtin() -> Inventory:
    """The 14 media frames of Boydstun et al. (2014), in our own words."""
    return read_inventory(locations.BUNDLED / "topics" / "frames.jsonl", name="builtin")


def named_inventory(source: str | Path | Inventory) -> Inventory:
    """`builtin` (ours), `sigdial23` (the authors'), or those in a file of JSON Lines."""
    if isinstance(source, Inventory):
        return source
    if source == "builtin":
        return builtin()
    if source == "sigdial23":
        return read_inventory(downloads.fetch("sigdial23/IRFrame-query-variants.jsonl"), name="sigdial23")
    if not isinstance(source, str | Path):
        raise FramesError(f'frames must be "builtin", "sigdial23", a file or an inventory, not {source!r}.')
    if Path(source).suffix.lower() in (".csv", ".tsv", ".xlsx"):
        raise FramesError(f"{source}: open a codebook first, as in frames=tp.inventory({str(source)!r}).")
    return read_inventory(Path(source))


def frame_of_code(code: int) -> str:
    """The frame with that number, 1 to 15, in the Media Frames Corpus. The built-in ones are in its order."""
    return [*builtin(), OTHER][code - 1]


def read_inventory(path: Path, *, name: str | None = None) -> Inventory:
    """Read JSON Lines, one frame a line: `frame`, `sentences`, optionally `label`, `description`, `words`."""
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
    words = record.get("words") or []
    if not _are_texts(words):
        raise ValueError(f'the "words" of {frame!r} must be a list of texts')
    variants = record.get("sentences") or ([description] if description or not words else words)
    if not _are_texts(variants):
        raise ValueError(f'frame {frame!r} needs "sentences", a list of texts, or a "description"')
    label = str(record.get("label") or frame.replace("_", " ").capitalize())
    parts = frame, label, description or variants[0], tuple(variants)
    return as_subject(Frame(*parts, words=tuple(words))) if "words" in record else Frame(*parts)


def _are_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) and each.strip() for each in value)


def check_subjects_file(path: Path) -> None:
    if path.suffix.lower() not in (".jsonl", ".ndjson", ".json", ".txt", ""):
        raise FramesError(f"{path}: the name does not suit JSON Lines. End it in .jsonl.")


def write_subjects(subjects: Inventory, path: Path) -> None:
    """As `read_inventory` reads them."""
    check_subjects_file(path)
    if not subjects:
        raise FramesError(
            f"{path}: not written, as the discussion has no subjects: no two comments share one."
        )
    records = (
        {"frame": each.id, "label": each.label, "words": each.words, "sentences": each.variants}
        for each in map(as_subject, subjects.values())
    )
    own_files.write_text(path, "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records))
