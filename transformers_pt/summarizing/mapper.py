"""Mapping the points of one discussion."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.core.argument_map import SIDES, ArgumentMap, Point, Sentence
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.frames import NO_FRAME, Inventory
from transformers_pt.core.guidance import UNGUIDED, Guidance
from transformers_pt.core.labels import KEPT, Label, dropped
from transformers_pt.core.ranking import make_qid
from transformers_pt.core.subjects import are_subjects
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.stages.inspection import provenance
from transformers_pt.stages.maps.argument_sentences import ArgumentSentences
from transformers_pt.stages.maps.comment_stance import NONE, CommentStance
from transformers_pt.stages.maps.frame_label import FrameLabel
from transformers_pt.stages.maps.key_points import KeyPoints
from transformers_pt.stages.sentences import Sentences
from transformers_pt.summarizing.assessment import Assessment, pipeline_for
from transformers_pt.summarizing.languages import Choice
from transformers_pt.summarizing.point_names import PointNames
from transformers_pt.summarizing.settling import merged, regrouped, with_frames
from transformers_pt.text.claims import claim
from transformers_pt.text.words import spaced_length

#: Past this, a sample is mapped. A comment counts as its words plus 10, and as 150 at most.
MOST_WORDS = 250_000

_NO_CLAIM = (
    "{} no claim, so the points have no sides. "
    "For pro and con, give a claim or a yes-or-no question with --title."
)
_UNDECIDED = "Most stances are unclear, so the counts of pro and con do not show which side prevails."
_MULTILINGUAL = (
    "The multilingual models misread sides more often than the English ones, and more of a point's "
    "comments are wrong or missed. Read the comments behind a count before you quote it."
)
_SAMPLED = "The map is of a random sample of {:,} of the {:,} comments. Its counts are the sample's."


@dataclass(frozen=True)
class Mapper:
    inventory: Inventory
    models: Models = None
    #: The user's own points, each with its side if that is known.
    points: Mapping[str, str | None] | None = None
    #: A code, in place of the one that is detected.
    language: str | None = None

    def __call__(self, discussion: Discussion, guidance: Guidance = UNGUIDED) -> ArgumentMap:
        choice = Choice.of(discussion, self.models, self.language)
        default = pipeline_for(discussion, self.inventory, choice.models)
        assessment = Assessment.of(
            discussion, default, self.inventory, list(self.inventory), choice, guidance
        )
        return self.of(assessment, provenance([default]) | assessment.provenance)

    def of(self, assessment: Assessment, models: Mapping[str, str]) -> ArgumentMap:
        """`models` are those behind the assessment."""
        found = with_frames(_corrected(self._found(assessment, models), assessment))
        caution = _MULTILINGUAL if bundle(assessment.choice.models).is_multilingual else None
        own = assessment.intake.warnings("map", *assessment.choice.warnings, caution, *_warnings(found))
        warnings = (*own, *found.warnings)
        frames = tuple(sorted(found.frames, key=lambda x: (not x.is_subject, -len(found.in_frame(x.id)))))
        subjects = assessment.found(found.labels)
        return replace(
            found, points=_largest_first(found), frames=frames, subjects=subjects, warnings=warnings
        )

    def _found(self, assessment: Assessment, models: Mapping[str, str]) -> ArgumentMap:
        discussion, intake, choice = assessment.discussion, assessment.intake, assessment.choice
        stance = CommentStance([discussion], models=choice.models)
        cutting = ArgumentSentences(models=choice.models)
        grouping: pt.Transformer = KeyPoints(self.points, models=choice.models)
        if not are_subjects(self.inventory):  # a point's subject is that of its comments
            grouping = FrameLabel(frames=self.inventory, models=choice.models) >> grouping
        kept = _comments(assessment)
        comments = stance(_sample(kept))
        rows = grouping(cutting(comments)[_are_own(comments, assessment)].reset_index(drop=True))
        evidence = comments["evidence"].iloc[0] if len(comments) else NONE
        stances = {} if evidence == NONE else dict(zip(comments["docno"], comments["stance"], strict=True))
        points, unmatched = self._points(rows, discussion)
        points = merged(points, assessment.guidance.names)
        return ArgumentMap(
            discussion,
            claim="" if evidence == NONE else claim_of(discussion),
            evidence=evidence,
            points=points,
            unmatched=unmatched,
            labels=_labels(assessment.labels, stances, points),
            sentences=sum(len(passage.texts) for passage in kept["sentences"]),
            kept=len(intake.kept),
            dropped=intake.dropped,
            models={**models, **provenance([stance, cutting, grouping, Sentences(models=choice.models)])},
            by=assessment.guidance.by,
            frames=assessment.frames,
            unsampled=frozenset(kept["docno"]) - frozenset(comments["docno"]),
            language=choice.language,
        )

    def _points(
        self, rows: pd.DataFrame, discussion: Discussion
    ) -> tuple[tuple[Point, ...], tuple[Point, ...]]:
        """The points, and the sentences that make none."""
        comments = {comment.id: comment for comment in discussion.comments}
        given = list((self.points or {}).items())
        clusters: dict[int, list] = {}
        # A sentence that makes several given points is an argument in each, under an id of its own.
        repeat = rows.groupby("docno").cumcount()
        rows = rows.assign(
            docno=rows["docno"].where(repeat == 0, rows["docno"] + "/" + (repeat + 1).astype(str))
        )
        for row in rows.sort_values(["centrality", "docno"], ascending=[False, True]).itertuples():
            clusters.setdefault(row.cluster, []).append(row)
        points = [
            Point(n, side or "unclear", NO_FRAME, (), text)
            for n, (text, side) in enumerate(given)
            if n not in clusters
        ]
        unmatched: list[Point] = []
        for number, members in sorted(clusters.items()):
            first, is_point = members[0], isinstance(members[0].point, str)
            sentences = tuple(
                Sentence(m.docno, comments[m.comment], (int(m.start), int(m.end))) for m in members
            )
            side = first.stance if first.stance in SIDES else "unclear"
            wording = first.point if given and is_point else ""
            frame = self.inventory[first.frame] if "frame" in rows else NO_FRAME
            (points if is_point else unmatched).append(Point(number, side, frame, sentences, wording))
        return tuple(points), tuple(unmatched)


def claim_of(discussion: Discussion) -> str:
    """The title. Kialo's is a question, and its stances are toward the thesis that opens the post."""
    has_thesis = discussion.post and any(c.stance and c.parent is None for c in discussion.comments)
    return claim(discussion.post if has_thesis else " ".join(discussion.title.split()))


def _comments(assessment: Assessment) -> pd.DataFrame:
    """A row a kept comment, in an order that does not depend on the input's, as one topic on the claim."""
    discussion = assessment.discussion
    rows = assessment.comments.sort_values(["text", "docno"], ignore_index=True)
    rows = rows.filter(["discussion", "docno", "text", "verbatim", "plain", "sentences"])
    people = {comment.id: comment.person for comment in discussion.comments}
    return rows.assign(
        qid=make_qid(discussion.id, "map"), query=claim_of(discussion), author=rows["docno"].map(people)
    )


def _sample(comments: pd.DataFrame) -> pd.DataFrame:
    """All comments or, past `MOST_WORDS`, as many as fit, drawn by a hash."""
    keys = [
        hashlib.sha256(ascii(pair).encode()).digest()
        for pair in zip(comments["docno"], comments["text"], strict=True)
    ]
    drawn = comments.iloc[sorted(range(len(keys)), key=keys.__getitem__)]
    cost = pd.Series([min(150, 10 + spaced_length(text)) for text in drawn["text"]], drawn.index, dtype=int)
    return drawn[cost.cumsum() <= MOST_WORDS].sort_index()


def _are_own(comments: pd.DataFrame, assessment: Assessment) -> np.ndarray:
    """For each sentence, whether it is no quotation. A comment that is nothing else keeps them all."""
    quoted = map(assessment.quotations.among, comments["docno"], comments["sentences"])
    return np.array([not each or all(own) for own in quoted for each in own], dtype=bool)


def _corrected(found: ArgumentMap, assessment: Assessment) -> ArgumentMap:
    first_free = 1 + max((each.cluster for each in (*found.points, *found.unmatched)), default=-1)
    names = PointNames(found.points, assessment.guidance, first_free)
    corrector = assessment.corrector(names, found.unsampled)
    labels = corrector(found.labels, assessment.intake.copies)
    found = replace(found, warnings=tuple(corrector.warnings))
    if not any(label.corrected for label in labels):
        return found
    if not found.claim and any(label.stance for label in labels):
        found = replace(found, claim=claim_of(found.discussion) or "not stated", evidence="corrections")
    if found.claim:
        unplaced = {each.comment.id for each in labels if each.status == KEPT and not each.stance}
        unplaced -= found.unsampled
        labels = tuple(replace(x, stance="unclear") if x.comment.id in unplaced else x for x in labels)
    statuses = [label.status for label in labels]
    found = replace(found, kept=statuses.count(KEPT), dropped=dropped(statuses, found.discussion.skipped))
    return regrouped(found, labels, names.added)


def _labels(
    labels: tuple[Label, ...], stances: Mapping[str, str], points: tuple[Point, ...]
) -> tuple[Label, ...]:
    made: dict[str, set[int]] = {}
    for point in points:
        for sentence in point.sentences:
            made.setdefault(sentence.comment.id, set()).add(point.cluster)
    return tuple(
        replace(
            label, stance=stances.get(label.comment.id), points=tuple(sorted(made.get(label.comment.id, ())))
        )
        for label in labels
    )


def _largest_first(found: ArgumentMap) -> tuple[Point, ...]:
    def size(point: Point) -> tuple[int, int, int]:
        tally = found.tally(point)
        return -found.size(tally), -tally.comments, point.cluster

    return tuple(sorted(found.points, key=size))


def _warnings(found: ArgumentMap) -> list[str]:
    warnings = [_SAMPLED.format(len(found.mapped), found.kept)] if len(found.mapped) < found.kept else []
    if not found.claim:
        warnings.append(
            _NO_CLAIM.format("The title makes" if found.discussion.title else "There is no title and so")
        )
    elif found.split["unclear"].comments > len(found.mapped) / 2:
        warnings.append(_UNDECIDED)
    return warnings
