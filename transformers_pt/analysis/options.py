"""The options of a run. An analysis remembers them, and a later run replaces only those that it is given."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from transformers_pt.core.codes import ABOUT, FRAME, KINDS, POINT, SUBJECT, Code
from transformers_pt.core.digests import digest
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.subjects import FOUND, are_subjects, as_subject
from transformers_pt.text.inventories import builtin
from transformers_pt.text.printable import one_line
from transformers_pt.text.words import identifier


@dataclass(frozen=True)
class Options:
    #: The codebook that was given. Subjects and points are found where it has none. If it has no frames, the
    #: subjects take their place.
    codes: tuple[Code, ...] = field(default_factory=lambda: tuple(builtin().values()))
    #: Where its frames come from.
    variants: str = "builtin"
    #: A name, or a transformer that ranks the rows of `Comments(...) >> Clean()`.
    pipeline: Any = "default"
    models: Any = None
    language: str | None = None
    # How the input is read.
    title: str | None = None
    columns: dict[str, Any] | None = None
    # What a view shows.
    k: int = 5
    #: The ids of the frames; None for all.
    frames: tuple[str, ...] | None = None
    stance: bool = False
    by: tuple[str, ...] = ()
    #: By a column of `by`, the group that some of its values count for, as a street may for an area.
    merged_values: dict[str, dict[str, str]] = field(default_factory=dict)
    weight_column: str | None = None
    #: A closed question, and its answers for and against. Without those, the answers speak for themselves.
    #: None looks for such a column, and "" takes none.
    side_column: str | None = None
    pro: tuple[str, ...] = ()
    con: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.k < 1:
            raise FramesError(f"k is the number of comments per frame and must be 1 or more, not {self.k}.")

    def given(self, **options: Any) -> "Options":
        """None stands for an option that was not given."""
        return replace(self, **{name: value for name, value in options.items() if value is not None})

    def with_codes(self, codes: Iterable[Code], kinds: Collection[str]) -> "Options":
        """In place of all the codes of those kinds."""
        codes = (*(each for each in self.codes if each.kind not in kinds), *codes)
        return replace(self, codes=codes, stance=self.stance or POINT in kinds)

    def with_inventory(self, inventory: Inventory) -> "Options":
        codes = map(as_subject, inventory.values()) if are_subjects(inventory) else inventory.values()
        return replace(self.with_codes(codes, (FRAME, SUBJECT)), variants=inventory.name, frames=None)

    def with_about(self, texts: Sequence[str]) -> "Options":
        taken, codes = self.inventory(), {}
        for text in map(one_line, texts):
            if not (name := identifier(text)):
                raise FramesError(f"--about {text!r} has no word in it. Name a subject, such as 'traffic'.")
            name = f"about_{name}" if name in taken or not taken else name  # any plain id may yet be found
            codes[name] = Code(name, text, f"Comments with a sentence about “{text}”.", (text,), kind=ABOUT)
        return self.with_codes(codes.values(), [ABOUT])

    def of_kind(self, kind: str, discussion: str = "") -> list[Code]:
        own = (each for each in self.codes if each.kind == kind and each.discussion in ("", discussion))
        return [replace(each, discussion="") for each in own]

    def inventory(self, discussion: str = "") -> Inventory:
        """The frames or, in their place, the subjects. It is empty if those are to be found."""
        codes = self.of_kind(FRAME, discussion) or self.of_kind(SUBJECT, discussion)
        return Inventory(codes, self.variants if codes else FOUND)

    def check_frames(self) -> None:
        if self.frames and not self.inventory():
            raise FramesError(
                "--frames cannot choose among subjects that are not found yet. Save them with "
                "--subjects-out FILE, and give --variants FILE."
            )
        if self.frames is not None and not (
            [self.inventory()[x] for x in self.frames] or self.of_kind(ABOUT)
        ):
            raise FramesError(
                "No frame is chosen. Name one or more, or leave the choice out for all of them."
            )

    @property
    def pipeline_name(self) -> str:
        if isinstance(self.pipeline, str):
            return self.pipeline
        from transformers_pt.stages.inspection import described  # a saved analysis needs no PyTerrier

        return described(self.pipeline)

    def as_stored(self) -> "Options":
        """As text, and good from any folder."""
        is_folder = isinstance(self.models, str | Path) and Path(self.models).is_dir()
        models = Path(self.models).resolve() if is_folder else self.models
        return replace(self, pipeline=self.pipeline_name, models=models and str(models))

    def fingerprint(self, discussion: str) -> str:
        """Changes with whatever the models' findings for that discussion depend on."""
        stored = self.as_stored()
        codes = [
            (x.key, x.label, x.description, x.variants, x.words, x.side, *x.refinements)
            for kind in KINDS
            for x in self.of_kind(kind, discussion)
        ]
        parts = codes, stored.pipeline, stored.models, stored.language, stored.title
        return digest((*parts, "no side column") if self.side_column == "" else parts)[:16]
