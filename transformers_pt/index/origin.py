"""What an index was made with. Vectors of two encoders cannot be compared, nor scores of two inventories."""

import json
import sqlite3
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from transformers_pt.core.codes import SUBJECT
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Frame, Inventory
from transformers_pt.models.bundle import (
    NAMED,
    SHIPPED,
    SKIMMING,
    WITHOUT_ADAPTER,
    Bundle,
    Models,
    bundle,
    described,
)
from transformers_pt.system import files

#: The checksum of the encoder that version 0.1 shipped as "skimming". It imitated the adapted MiniLM.
_SKIMMED = "40cda753cf29a639fc1e2b63aa6eb1b500de758be8fa608c342f0623f60c3033"


@dataclass(frozen=True)
class Origin:
    #: As `Bundle.card` gives them.
    encoder: str
    revision: str
    splitter: str
    #: The bundle's folder, or the name of a shipped one, as `bundle` takes it. None for the English one.
    models: str | None
    frames: Inventory
    #: The checksum of the weights that change the encoder.
    adapter: str = ""

    @classmethod
    def of(cls, models: Bundle, frames: Inventory) -> Self:
        folder = None if models.folder in (SHIPPED.resolve(), WITHOUT_ADAPTER.resolve()) else str(models)
        card = {"adapter": ""} | models.card()
        return cls(card["encoder"], card["revision"], models.splitter, folder, frames, card["adapter"])

    @classmethod
    def read(cls, database: sqlite3.Connection) -> Self:
        record = json.loads(database.execute("SELECT record FROM origin").fetchone()[0])
        inventory = Inventory(map(_frame, record["frames"]), record["variants"])
        adapter = record.get("adapter", "")
        models = None if record["models"] in ("plain", "skimming") else record["models"]  # of version 0.1
        return cls(record["encoder"], record["revision"], record["splitter"], models, inventory, adapter)

    def write(self, database: sqlite3.Connection) -> None:
        frames = {"frames": [asdict(frame) for frame in self.frames.values()], "variants": self.frames.name}
        database.execute("DELETE FROM origin")
        database.execute("INSERT INTO origin VALUES (?)", [json.dumps(vars(self) | frames)])

    def bundle(self, models: Models, folder: Path) -> Bundle:
        """The bundle `models`, by default the recorded one, provided that it goes with the index."""
        if models is None and self.models and self.models not in NAMED and not Path(self.models).is_dir():
            raise FramesError(
                f"{folder}: the index was built with the bundle {self.models}, which is not there. "
                "Name its new place with --models."
            )
        found = bundle(models or self.models or (SHIPPED if self.adapter else WITHOUT_ADAPTER))
        if found.is_multilingual and not isinstance(models, Bundle):  # no language was asked for
            found = found.speaking(self.splitter)
        other = self.of(found, self.frames)
        is_alike = self.adapter == other.adapter or self.adapter in _earlier_adapters(found)
        if not is_alike or (other.revision, other.splitter) != (self.revision, self.splitter):
            raise FramesError(
                f"{folder}: the index was built with {self._encoding}, not {other._encoding}. "
                "Use a bundle with the index's encoder, or build another index."
            )
        return found

    def for_queries(self, models: Models, folder: Path) -> Bundle:
        """The same, with an adapter if the index's vectors had one."""
        found = self.bundle(models, folder)
        return replace(found, adapter=bundle().adapter) if self.adapter and not found.adapter else found

    @property
    def _encoding(self) -> str:
        return f"the encoder {described(vars(self))} and the splitter {self.splitter!r}"


def _earlier_adapters(models: Bundle) -> list[str]:
    """What version 0.1 may have recorded with that bundle. An addition encodes such an index again."""
    if (skimming := models.folder / SKIMMING).exists():
        return [files.checksum(skimming)]
    if models.adapter:
        return [_SKIMMED] if models.adapter == bundle().adapter else []
    # It gave the shipped adapter to every bundle that names no encoder.
    return [] if (models.folder / "bundle.json").exists() else [bundle().card()["adapter"]]


def _frame(record: dict[str, Any]) -> Frame:
    parts = record["id"], record["label"], record["description"], tuple(record["variants"])
    return Frame(*parts, kind=SUBJECT, words=tuple(record["words"])) if record.get("words") else Frame(*parts)
