"""One run of the default pipeline over a discussion, which its summary and its map both count from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd
import pyterrier as pt

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.frames import Frame, Inventory
from transformers_pt.core.guidance import UNGUIDED, Guidance
from transformers_pt.core.labels import KEPT, Label
from transformers_pt.core.subjects import FOUND, Found, are_subjects, as_subject, is_to_find
from transformers_pt.models.bundle import Models
from transformers_pt.pipelines import default_pipeline, thread_of
from transformers_pt.stages.default.distinct import Distinct
from transformers_pt.stages.default.substance import Substance
from transformers_pt.stages.sentences import Sentences
from transformers_pt.stages.subjects import Subjects
from transformers_pt.summarizing import own_subjects, subjects
from transformers_pt.summarizing.correcting import Corrector
from transformers_pt.summarizing.intake import Intake
from transformers_pt.summarizing.languages import Choice
from transformers_pt.summarizing.point_names import PointNames
from transformers_pt.summarizing.quotations import Quotations
from transformers_pt.summarizing.scoring import scored


def pipeline_for(discussion: Discussion, inventory: Inventory, models: Models) -> pt.Transformer:
    """The default pipeline or, for subjects, the stages of it that do not ask about a frame."""
    if not are_subjects(inventory):
        return default_pipeline([discussion], frames=inventory, models=models)
    return (
        thread_of([discussion])
        >> Sentences(models=models)
        >> Substance(models=models)
        >> Distinct(models=models)
    )


@dataclass(frozen=True)
class Assessment:
    discussion: Discussion
    intake: Intake
    #: The given one, or the subjects that were found in its place.
    inventory: Inventory
    #: Those that were asked for. The user's own subjects come first.
    frames: tuple[Frame, ...]
    #: A row for each kept comment, with its `sentences`.
    comments: pd.DataFrame
    #: Rows of comment and frame, with `sentences`, `relevance`, `discusses` and `score`.
    rows: pd.DataFrame
    #: The pipeline's last stage, which `rows` have yet to pass. It drops repeats, and those count too.
    finish: pt.Transformer
    #: As the pipeline gives them, before any correction.
    labels: tuple[Label, ...]
    #: The discussion's own subjects, unless `inventory` holds subjects.
    beside: tuple[Found, ...]
    guidance: Guidance
    quotations: Quotations = field(repr=False)
    choice: Choice

    @classmethod
    def of(
        cls,
        discussion: Discussion,
        default: pt.Transformer,
        inventory: Inventory,
        frames: Sequence[str],
        choice: Choice,
        guidance: Guidance = UNGUIDED,
        about: Sequence[Frame] = (),
    ) -> "Assessment":
        """`default` is as `pipeline_for` gives it, and holds the discussion."""
        *stages, finish = default
        models = choice.models
        intake, quotations = Intake.of(discussion), Quotations(discussion)
        by_subject = are_subjects(inventory)
        run = [FOUND] if by_subject else frames or list(inventory)[:1]  # a subject needs the sentences
        comments, rows = scored(stages, [discussion.id] if intake.kept else [], run)
        # An encoder would sort a language that it does not know by its spelling.
        beside = _beside(comments, quotations, models) if choice.language.is_known and not by_subject else ()
        if by_subject:
            stage = Subjects(frames=inventory or None, models=models)
            found, rows = own_subjects.assessed(comments, stage, quotations, models)
            frames, inventory = list(found) if is_to_find(inventory) else frames, found
        rows = rows[rows["frame"].isin(frames)]
        if about and intake.kept:
            own = [subjects.assessed(comments, each, models) for each in about]
            rows = pd.concat([*own, rows] if len(rows) else own, ignore_index=True)
        asked = (*about, *(inventory[each] for each in frames))
        labels = _labels(discussion, intake, rows, asked, guidance)
        found_in = (discussion, intake, inventory, asked, comments, rows, finish)
        return cls(*found_in, labels, beside, guidance, quotations, choice)

    @cached_property
    def subjects(self) -> set[str]:
        """The ids of the user's own."""
        return {each.id for each in self.frames if each.id not in self.inventory}

    @property
    def provenance(self) -> dict[str, str]:
        """Where the frames come from, if the pipeline does not say."""
        return {"Subjects": self.inventory.name} if are_subjects(self.inventory) else {}

    def found(self, labels: Sequence[Label]) -> tuple[Found, ...]:
        """The subjects to show beside the frames, without the comments that the user has dropped."""
        kept = {label.comment.id for label in labels if label.status == KEPT}
        left = [
            Found(each.subject, {name: span for name, span in each.members.items() if name in kept})
            for each in self.beside
        ]
        return tuple(sorted((each for each in left if each.members), key=lambda each: -len(each.members)))

    def corrector(self, points: PointNames | None = None, unsampled: Collection[str] = ()) -> Corrector:
        return Corrector(self.guidance, [each.id for each in self.frames], self.subjects, points, unsampled)


def _beside(comments: pd.DataFrame, quotations: Quotations, models: Models) -> tuple[Found, ...]:
    inventory, rows = own_subjects.assessed(comments, Subjects(models=models), quotations, models)
    members = {name: dict(zip(own["docno"], own["span"], strict=True)) for name, own in rows.groupby("frame")}
    return tuple(
        Found(as_subject(each), members[name]) for name, each in inventory.items() if name in members
    )


def _labels(
    discussion: Discussion, intake: Intake, rows: pd.DataFrame, frames: Sequence[Frame], guidance: Guidance
) -> tuple[Label, ...]:
    places = {frame.id: at for at, frame in enumerate(frames)}
    counted: dict[str, list[str]] = {}
    for docno, frame in rows.loc[rows["discusses"], ["docno", "frame"]].to_numpy():
        counted.setdefault(docno, []).append(frame)
    return tuple(
        Label(
            c,
            intake.reasons.get(c.id, KEPT),
            tuple(sorted(counted.get(c.id, ()), key=places.__getitem__)),
            is_copy=c.id in intake.copies,
            groups=guidance.groups.get(c.id, ()),
        )
        for c in discussion.comments
    )
