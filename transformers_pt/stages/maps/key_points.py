from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from transformers_pt.core.labels import SIGNS
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.clustering.corpus import Corpus
from transformers_pt.models.clustering.key_points import Finder
from transformers_pt.models.clustering.matching import Effort, Matcher, Members, Sought
from transformers_pt.models.points_model import points_model
from transformers_pt.stages.base import Stage, check_range
from transformers_pt.stages.maps.corpus_rows import CorpusRows
from transformers_pt.stages.maps.labeller import claims
from transformers_pt.text.capitals import caseless
from transformers_pt.text.claims import is_yes_or_no
from transformers_pt.text.fragments import may_be_topic

_SIDES = {1: "pro", -1: "con", 0: "unclear"}
#: The score that a found point's member needs. The points of one side, or of a thread, lie closer together
#: than those of an open question, where people who code the answers draw wider lines.
_IN_DEBATE, _WITHOUT_SIDES = 0.55, 0.38
#: The multilingual model's scores run high. This was set by reading German conversations, not on labels.
_MULTILINGUAL = 0.15
#: And a given point's. People who code answers put more under the name of a topic than under a statement.
_OF_STATEMENT, _OF_TOPIC = 0.47, 0.36
#: Given points are few, and their members may be put quite differently, so each is searched for longer.
_FOUND_EFFORT, _GIVEN_EFFORT = Effort(2, 1.5, 32), Effort(20, 4, 96)
_NEAR_MISSES = 100  # that a point keeps, beyond as many as it has members
_ADDS = ["cluster", "point", "centrality"]


class _Point(NamedTuple):
    text: str
    side: int
    members: Members
    near_misses: Members


@dataclass(eq=False, repr=False)
class KeyPoints(Stage):
    """Finds each qid's points, or counts the given `points`: wordings, each with "pro", "con" or None.

    It adds `cluster`; `point`, the headline, which is missing for a text that is a cluster of its own; and
    `centrality`, a score for the text's making the point, which is at least `threshold` and is 1 for the
    headline. Members take their point's `stance` and `frame`, where the rows have those. Found points are
    numbered from the largest, given ones in their order. A text that makes several given points has a row
    for each. `examples` are answers that make a given point, by its wording. A fragment is read as an answer
    to `question`, if the rows have that, or else to `query`.
    """

    points: Mapping[str, str | None] | None = None
    _: KW_ONLY
    examples: Mapping[str, Sequence[str]] | None = None
    threshold: float | None = None
    models: Models = None

    def __post_init__(self) -> None:
        if self.threshold is not None:
            check_range("threshold", self.threshold, 0, 1)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["query", "text"])
        parts = [self.read(rows)[0] for _, rows in claims(inp)]
        return pd.concat(parts, ignore_index=True) if parts else inp.assign(**dict.fromkeys(_ADDS))

    def read(self, rows: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
        """One qid's rows with their points, and a row like those for each near miss."""
        if (rows := rows.reset_index(drop=True)).empty:
            return (rows.assign(**dict.fromkeys(_ADDS)),) * 2
        sentences = CorpusRows(rows, self.models)
        points = self._given(sentences) if self.points else self._found(sentences)
        near = _links(sentences.number, points, list(map(_nearest_misses, points))).dropna()
        near = rows.iloc[near["row"]].reset_index(drop=True).assign(**near[_ADDS].reset_index(drop=True))
        return _joined(rows, sentences.number, points), near

    def _given(self, sentences: CorpusRows) -> list[_Point]:
        corpus, points = sentences.corpus, []
        sought = [self._sought(sentences, *each) for each in (self.points or {}).items()]
        found = Matcher(corpus, points_model(self.models), _GIVEN_EFFORT).search(sought)
        for text, point, scores in zip(self.points or (), sought, found, strict=True):
            members = {at: score for at, score in scores.items() if score >= point.threshold}
            near = {at: score for at, score in scores.items() if at not in members}
            points.append(_Point(text, point.side or _side(corpus, members), members, near))
        return points

    def _sought(self, sentences: CorpusRows, text: str, side: str | None) -> Sought:
        question = sentences.corpus.question
        wording = question.none if question.denies(text) else text
        is_topic = may_be_topic(wording) and ("&" in text or not points_model(self.models).is_claim(text))
        usual = _OF_TOPIC if is_topic else _OF_STATEMENT
        return Sought(
            wording,
            sentences.vector(wording),
            sentences.corpus.open_to(wording),
            usual if self.threshold is None else self.threshold,
            SIGNS.get(side or "", 0),
            {each: sentences.vector(each) for each in (self.examples or {}).get(text, ())},
        )

    def _found(self, sentences: CorpusRows) -> list[_Point]:
        corpus, points = sentences.corpus, []
        is_closed = is_yes_or_no(corpus.title, corpus.language) and not corpus.question.is_open
        usual = _IN_DEBATE if corpus.sides.any() or is_closed or sentences.is_thread() else _WITHOUT_SIDES
        usual += _MULTILINGUAL * bundle(self.models).is_multilingual
        matcher = Matcher(corpus, points_model(self.models), _FOUND_EFFORT)
        threshold = usual if self.threshold is None else self.threshold
        for found in Finder(matcher, threshold, sentences.barred(), sentences.whole()).points():
            side = int(corpus.sides[found.headline]) or _side(corpus, found.members)
            members = {at: chance for at, chance in found.members.items() if corpus.sides[at] * side >= 0}
            if corpus.support(members) > 1:
                points.append(_Point(sentences.wording(found.headline), side, members, found.near_misses))
        return sorted(points, key=lambda point: (-corpus.support(point.members), caseless(point.text)))

    def provenance(self) -> dict[str, str]:
        return {"Points model": points_model(self.models).description}

    def revisions(self) -> dict[str, str]:
        return bundle(self.models).encoder.revisions() | points_model(self.models).revisions()


def _nearest_misses(point: _Point) -> Members:
    best = sorted(point.near_misses.items(), key=lambda each: -each[1])
    return dict(best[: _NEAR_MISSES + len(point.members)])


def _side(corpus: Corpus, members: Members) -> int:
    """That of the members' comments, if it leads by half of them."""
    lead = corpus.sides[list(members)].sum()
    return int(np.sign(lead)) if 2 * abs(lead) >= len(members) else 0


def _links(number: np.ndarray, points: Sequence[_Point], scores: Sequence[Members]) -> pd.DataFrame:
    """Each `row`, whose text has that `number` in the corpus, with any points that have a score for it."""
    matches = pd.DataFrame(
        [
            (at, n, point.text, score, _SIDES[point.side])
            for n, (point, own) in enumerate(zip(points, scores, strict=True))
            for at, score in own.items()
        ],
        columns=["number", *_ADDS, "side"],
    )
    rows = pd.DataFrame({"row": np.arange(len(number)), "number": number})
    return rows.merge(matches.astype({"number": int}), how="left")


def _joined(rows: pd.DataFrame, number: np.ndarray, points: Sequence[_Point]) -> pd.DataFrame:
    links = _links(number, points, [each.members for each in points])
    out = rows.iloc[links["row"]].reset_index(drop=True)
    alone = links["cluster"].isna()
    cluster = links["cluster"].mask(alone, len(points) - 1 + alone.cumsum()).astype(int)
    out = out.assign(
        cluster=cluster, point=links["point"], centrality=links["centrality"].astype(float).fillna(1)
    )
    if "stance" in out:
        out["stance"] = links["side"].where(~alone, out["stance"])
    if "frame" in out:
        for at in (
            out[~alone]
            .assign(text=out["text"].str.casefold())
            .sort_values(["centrality", "text"], ascending=False)
            .groupby("cluster")
            .groups.values()
        ):
            out.loc[at, "frame"] = Counter(out.loc[at, "frame"]).most_common(1)[0][0]
    return out
