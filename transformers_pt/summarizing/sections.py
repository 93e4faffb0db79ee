"""A summary's sections: each frame's comments in order, and the entries that are shown."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyterrier as pt

from transformers_pt.core.labels import KEPT, Label
from transformers_pt.core.ranking import make_topics, ranked
from transformers_pt.core.subjects import are_subjects
from transformers_pt.core.summary import Argument, Section
from transformers_pt.models.frame_space import FrameSpace
from transformers_pt.summarizing.assessment import Assessment
from transformers_pt.summarizing.selection import distinct_leads, fit, highlight

_LEAST_OFFERED = 10  # how far a reader can raise k in the report
#: The relevance that a comment needs to fill up a short list, without counting. Chosen on `forums-train`.
_BORDERLINE = 0.1


@dataclass(frozen=True)
class Sections:
    assessment: Assessment
    #: After correction.
    labels: Sequence[Label]
    #: Each comment's side, by id. Each side gets k entries of its own.
    sides: Mapping[str, str]
    k: int
    space: FrameSpace

    def ranked_by(self, ranker: pt.Transformer | None) -> list[Section]:
        """Of the frames that are present: the user's own subjects, and then the largest first."""
        sizes = Counter(frame for label in self.labels for frame in label.frames)
        rows = self.assessment.rows
        counted = {(label.comment.id, frame) for label in self.labels for frame in label.frames}
        pairs = zip(rows["docno"].to_numpy(), rows["frame"].to_numpy(), strict=True)
        rows = rows.assign(counted=np.fromiter(map(counted.__contains__, pairs), bool, len(rows)))
        if ranker is None:  # no other row can be shown
            rows = rows[rows["counted"] | (rows["relevance"] >= _BORDERLINE)]
        offered = rows[~rows["docno"].isin(self._confidential)]
        best = self._best(offered, ranker) if offered["counted"].any() else offered[:0]
        best_of = {frame: own.set_index("docno") for frame, own in best.groupby("frame", sort=False)}
        orders = distinct_leads({frame: own["relevance"].to_dict() for frame, own in best_of.items()})
        if ranker is None and len(best):
            for frame, own in self._borderline(offered).groupby("frame"):
                best_of[frame] = pd.concat([best_of.get(frame), own.set_index("docno")])
                orders.setdefault(frame, []).extend(own["docno"])
        sections = []
        for frame in self.assessment.frames:
            if size := sizes[frame.id]:
                members = self._members(rows[rows["counted"] & (rows["frame"] == frame.id)], frame.id)
                shown = best_of[frame.id].loc[orders[frame.id]] if frame.id in orders else None
                sections.append(Section(frame, size, *self._entries(shown, members), members))
        return sorted(sections, key=lambda s: (not s.frame.is_subject, -s.comments))

    @cached_property
    def _confidential(self) -> set[str]:
        return {label.comment.id for label in self.labels if label.comment.confidential}

    def _best(self, rows: pd.DataFrame, ranker: pt.Transformer | None) -> pd.DataFrame:
        """The rows to offer, best first."""
        own = rows["counted"] & (ranker is None or rows["frame"].isin(self.assessment.subjects))
        results = [self.assessment.finish(rows[own])] if own.any() else []
        if ranker is not None and len(present := rows.loc[rows["counted"] & ~own, "frame"].unique()):
            results.append(ranker(make_topics([self.assessment.discussion.id], present)))
        best = ranked(pd.concat([each[["qid", "docno", "score"]] for each in results], ignore_index=True))
        best = best.merge(rows.drop(columns=["score", "rank"]), on=["qid", "docno"])
        # Another pipeline may show a comment that does not count, but none that the user has taken out.
        kept = {label.comment.id for label in self.labels if label.status == KEPT}
        best = best[best["counted"] | (~best["discusses"] & best["docno"].isin(kept))]
        places = best.groupby([best["qid"], best["docno"].map(self.sides)], dropna=False).cumcount()
        return best[places < max(self.k, _LEAST_OFFERED)]

    def _borderline(self, rows: pd.DataFrame) -> pd.DataFrame:
        """The best of the comments that just fail to count, as many as a short list has room for."""
        most = max(self.k, _LEAST_OFFERED)
        rows = rows.assign(room=most - rows.groupby("frame")["counted"].transform("sum"))
        rows = rows[rows["room"].between(1, most - 1) & ~rows["frame"].isin(self.assessment.subjects)]
        open_ = {label.comment.id for label in self.labels if label.status == KEPT and not label.corrected}
        near = (rows["relevance"] >= _BORDERLINE) & ~rows["discusses"] & rows["docno"].isin(open_)
        rows = rows[rows["counted"] | near]
        # Those that count go first, so that a repeat of one is dropped.
        rest = self.assessment.finish(rows.assign(score=rows["score"] + rows["counted"])).query("not counted")
        return rest[rest.groupby("frame").cumcount() < rest["room"]]

    def _members(self, rows: pd.DataFrame, frame: str) -> dict[str, tuple[int, int] | None]:
        members = {row.docno: self._highlight(row, row.docno) for row in rows.itertuples()}
        restored = (label.comment.id for label in self.labels if frame in label.frames)
        return members | {name: None for name in restored if name not in members}

    def _highlight(self, row: pd.Series, docno: str) -> tuple[int, int] | None:
        passage, is_subject = row.sentences, row.frame in self.assessment.subjects
        if not is_subject and are_subjects(self.assessment.inventory):
            return row.span
        fits = row.fit if is_subject else fit(passage, row.frame, self.space)
        return highlight(passage, fits, self.assessment.quotations.among(docno, passage))

    def _entries(
        self, shown: pd.DataFrame | None, members: Mapping[str, tuple[int, int] | None]
    ) -> tuple[tuple[Argument, ...], tuple[Argument, ...]]:
        """Each side's top k, and the rest. A comment that the user restored has no score, and comes last."""
        rows = [] if shown is None else shown.itertuples()
        entries = [(row.Index, float(row.score), self._highlight(row, row.Index)) for row in rows]
        restored = (name for name in members if name in self.assessment.intake.reasons)
        entries += [(name, 0.0, None) for name in restored if name not in self._confidential]
        comments = {label.comment.id: label.comment for label in self.labels}
        top, more, places = list[Argument](), list[Argument](), Counter[str | None]()
        for name, score, span in entries:
            places[self.sides.get(name)] += 1
            parent = comments.get(comments[name].parent or "")
            argument = Argument(comments[name], score, span, parent, name in members)
            (top if places[self.sides.get(name)] <= self.k else more).append(argument)
        return tuple(top), tuple(more)
