from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

import numpy as np
import pandas as pd

from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.clustering.key_points import Finder
from transformers_pt.models.clustering.matching import Corpus, Matcher, Members
from transformers_pt.models.clustering.neighbourhood import set_apart
from transformers_pt.models.points_model import points_model
from transformers_pt.models.subjects.small_talk import NO_HEADLINES
from transformers_pt.stages.base import Stage, check_range
from transformers_pt.stages.maps.comment_stance import REPLIES
from transformers_pt.stages.maps.labeller import claims, encoded
from transformers_pt.text.capitals import caseless
from transformers_pt.text.claims import claim

_SIGNS = {"pro": 1, "con": -1}
_SIDES = {1: "pro", -1: "con", 0: "unclear"}
#: A matcher's threshold and patience. Found points need surer matches: choosing the largest of many also
#: chooses those with most false ones. Given points are few, so each can be searched for longer.
_FOUND, _GIVEN = (0.6, 6), (0.3, 24)
#: Its scores run high. This was set by reading three German conversations, not on labels.
_FOUND_MULTILINGUAL = (0.8, 6)
_REPLIES_ON_CLAIM = 0.8  # of the comments that get a side with a reply tree, the share in `cmv` that take one
_SMALL_TALK = 0.6  # the cosine to a stock remark
_ADDS = ["cluster", "point", "centrality"]


@dataclass(eq=False, repr=False)
class KeyPoints(Stage):
    """Finds each qid's points, or counts the given `points`: wordings, each with "pro", "con" or None.

    It adds `cluster`; `point`, the headline, which is missing for a text that is a cluster of its own; and
    `centrality`, a score for the text's making the point, which is at least `threshold` and is 1 for the
    headline. Members take their point's `stance` and `frame`, where the rows have those. Found points are
    numbered from the largest, given ones in their order. A text that makes several given points has a row
    for each. The `threshold` is 0.6 for found points (0.8 with the multilingual models) and 0.3 for given
    ones.
    """

    points: Mapping[str, str | None] | None = None
    _: KW_ONLY
    threshold: float | None = None
    models: Models = None

    def __post_init__(self) -> None:
        if self.threshold is not None:
            check_range("threshold", self.threshold, 0, 1)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["query", "text"])
        parts = [self._mapped(rows.reset_index(drop=True)) for _, rows in claims(inp)]
        return pd.concat(parts, ignore_index=True) if parts else inp.assign(**dict.fromkeys(_ADDS))

    def _mapped(self, rows: pd.DataFrame) -> pd.DataFrame:
        models, title = bundle(self.models), claim(rows["query"].iloc[0])
        keys = pd.DataFrame(
            {
                "text": rows["text"].map(caseless),
                "side": rows.reindex(columns=["stance"])["stance"].map(_SIGNS),
            }
        )
        # Copies are read once, and in an order that does not depend on that of the rows.
        number = keys.fillna({"side": 0}).groupby(["text", "side"]).ngroup().to_numpy()
        first = np.unique(number, return_index=True)[1]
        vectors, subject = encoded(rows.iloc[first].assign(query=title), models.encoder)
        given = list(self.points or ())
        vectors = np.vstack([vectors, models.encoder.encode(given or NO_HEADLINES)])
        vectors, others = np.split(set_apart(vectors, subject, len(first)), [len(first)])
        sides = keys["side"].fillna(0).to_numpy(int)[first]
        voices = _voices(rows).groupby(number).agg(frozenset).tolist()
        whole = frozenset(number[~rows.get("comment", rows["docno"]).duplicated(keep=False)].tolist())
        on_claim = _REPLIES_ON_CLAIM if REPLIES in set(rows.get("evidence", ())) else 1
        corpus = Corpus(rows["text"].iloc[first].tolist(), vectors, sides, voices, whole, on_claim)
        usual, patience = _GIVEN if given else _FOUND_MULTILINGUAL if models.is_multilingual else _FOUND
        threshold = usual if self.threshold is None else self.threshold
        matcher = Matcher(corpus, points_model(self.models), threshold, patience)
        points = self._given(matcher, others) if given else self._found(matcher, title, others)
        return _joined(rows, number, points)

    def _given(self, matcher: Matcher, vectors: np.ndarray) -> list["_Point"]:
        stated = {text: _SIGNS.get(side or "", 0) for text, side in (self.points or {}).items()}
        found = matcher.given(list(stated), vectors, list(stated.values()))
        return [
            _Point(text, side or _side(matcher.corpus, members), members)
            for (text, side), members in zip(stated.items(), found, strict=True)
        ]

    def _found(self, matcher: Matcher, title: str, remarks: np.ndarray) -> list["_Point"]:
        corpus, points = matcher.corpus, []
        small_talk = set(np.flatnonzero((corpus.vectors @ remarks.T).max(axis=1) >= _SMALL_TALK).tolist())
        for found in Finder(matcher, title, small_talk).points():
            side = int(corpus.sides[found.headline]) or _side(corpus, found.members)
            members = {at: chance for at, chance in found.members.items() if corpus.sides[at] * side >= 0}
            if corpus.support(members) > 1:
                points.append(_Point(corpus.texts[found.headline], side, members))
        return sorted(points, key=lambda point: (-corpus.support(point.members), caseless(point.text)))

    def provenance(self) -> dict[str, str]:
        return {"Points model": points_model(self.models).description}

    def revisions(self) -> dict[str, str]:
        return bundle(self.models).encoder.revisions() | points_model(self.models).revisions()


@dataclass(frozen=True)
class _Point:
    text: str
    side: int
    members: Members


def _voices(rows: pd.DataFrame) -> pd.Series:
    """The author or, failing that, the comment."""
    comments = "comment " + rows.get("comment", rows["docno"]).astype(str)
    return ("author " + rows["author"].astype("string")).fillna(comments) if "author" in rows else comments


def _side(corpus: Corpus, members: Members) -> int:
    """That of the members' comments, if it leads by half of them."""
    lead = corpus.sides[list(members)].sum()
    return int(np.sign(lead)) if 2 * abs(lead) >= len(members) else 0


def _joined(rows: pd.DataFrame, number: np.ndarray, points: Sequence[_Point]) -> pd.DataFrame:
    """`rows`, whose texts are those `number`s among the corpus's, with their points."""
    matches = pd.DataFrame(
        [
            (at, n, p.text, chance, _SIDES[p.side])
            for n, p in enumerate(points)
            for at, chance in p.members.items()
        ],
        columns=["number", *_ADDS, "side"],
    )
    links = pd.DataFrame({"row": rows.index, "number": number}).merge(
        matches.astype({"number": int}), how="left"
    )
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
