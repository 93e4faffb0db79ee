"""What an index was made with. Vectors of two encoders cannot be compared, nor scores of two inventories."""

import json
import sqlite3
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Frame, Inventory
from transformers_pt.core.subjects import Subject
from transformers_pt.models.bundle import NAMED, PLAIN, SHIPPED, Bundle, Models, bundle, described
from transformers_pt.models.encoders.skimming import SKIMMING


@dataclass(frozen=True)
class Origin:
    #: As `Bundle.card` gives them.
    encoder: str
    revision: str
    splitter: str
    #: The bundle's folder, or the name of a shipped one, as `bundle` takes it.
    models: str | None
    frames: Inventory
    #: The checksum of the weights that change the encoder.
    adapter: str = ""

    @classmethod
    def of(cls, models: Bundle, frames: Inventory) -> Self:
        card, folder = models.card(), None if models.folder == SHIPPED.resolve() else str(models)
        adapter = models.load(SKIMMING).checksum if models.skimming else card.get("adapter", "")
        return cls(card["encoder"], card["revision"], models.splitter, folder, frames, adapter)

    @classmethod
    def read(cls, database: sqlite3.Connection) -> Self:
        record = json.loads(database.execute("SELECT record FROM origin").fetchone()[0])
        inventory = Inventory(map(_frame, record["frames"]), record["variants"])
        adapter = record.get("adapter", "")
        models = record["models"] or (None if adapter else PLAIN)
        return cls(record["encoder"], record["revision"], record["splitter"], models, inventory, adapter)

    def write(self, database: sqlite3.Connection) -> None:
        frames = {"frames": [asdict(frame) for frame in self.frames.values()], "variants": self.frames.name}
        database.execute("DELETE FROM origin")
        database.execute("INSERT INTO origin VALUES (?)", [json.dumps(vars(self) | frames)])

    def bundle(self, models: Models, folder: Path) -> Bundle:
        """The bundle `models`, by default the recorded one, provided that its vectors are the index's."""
        if models is None and self.models and self.models not in NAMED and not Path(self.models).is_dir():
            raise FramesError(
                f"{folder}: the index was built with the bundle {self.models}, which is not there. "
                "Name its new place with --models."
            )
        found = bundle(self.models if models is None else models)
        if found.is_multilingual and not isinstance(models, Bundle):  # no language was asked for
            found = found.speaking(self.splitter)
        other = self.of(found, self.frames)
        if (other.revision, other.adapter, other.splitter) != (self.revision, self.adapter, self.splitter):
            raise FramesError(
                f"{folder}: the index was built with {self._encoding}, not {other._encoding}. "
                "Use a bundle with the index's encoder, or build another index."
            )
        return found

    @property
    def _encoding(self) -> str:
        return f"the encoder {described(vars(self))} and the splitter {self.splitter!r}"


def _frame(record: dict[str, Any]) -> Frame:
    parts = record["id"], record["label"], record["description"], tuple(record["variants"])
    return Subject(*parts, tuple(record["words"])) if "words" in record else Frame(*parts)
