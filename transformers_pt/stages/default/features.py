"""What the default pipeline's feature stages share, and which columns are features."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pandas as pd

from transformers_pt.core.errors import FramesError
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.stages.base import Stage

#: Numbers that stages or qrels put on a row for another purpose.
_NO_FEATURES = frozenset({"qid", "docno", "docid", "votes", "replies", "plain", "withdrawn", "parent"}) | {
    *("score", "rank", "label", "iteration", "relevance", "discusses", "grade", "merit", "cluster"),
    "confidential",
}
#: What feature stages read where it is there.
_OPTIONAL = ("parent", "replies", "votes")
#: What our stages add, whether or not the shipped weights use it.
OURS = (
    *("peak", "mass", "peers", "kin", "thread", "lexical", "supervised", "pooled"),
    *("subject", "length", "opens", "answered", "favour"),
)


@dataclass(eq=False, repr=False, kw_only=True)
class Features(Stage):
    """Adds the columns `adds`. They depend on a topic's own rows, and on no other topic."""

    reads: ClassVar[list[str]] = []
    adds: ClassVar[list[str]]

    models: Models = None

    @abstractmethod
    def features(self, comments: pd.DataFrame, frames: Sequence[str]) -> Mapping[str, np.ndarray]:
        """Each feature with a row a comment, and a column a frame or one for all. NaN means unknown."""

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["discussion", "frame", "text", *self.reads])
        added = {name: np.empty(len(inp)) for name in self.adds}
        for positions in self._alike(inp):
            rows = inp.iloc[positions]
            comments = in_own_order(rows)
            comment = pd.Index(comments["docno"]).get_indexer(rows["docno"])
            frame, frames = pd.factorize(rows["frame"])
            for name, values in self.features(comments, list(frames)).items():
                table = np.broadcast_to(values.reshape(len(comments), -1), (len(comments), len(frames)))
                added[name][positions] = table[comment, frame]
        return inp.assign(**added)

    def _alike(self, inp: pd.DataFrame) -> list[np.ndarray]:
        """The rows of topics that hold the same comments of a discussion, and so can share the work."""
        facts = [name for name in ("discussion", "docno", "text", *self.reads, *_OPTIONAL) if name in inp]
        comment = inp.groupby(facts, sort=False, dropna=False).ngroup().to_numpy()
        groups = defaultdict(list)
        for positions in inp.groupby(["qid", "discussion"], sort=False).indices.values():
            groups[np.sort(comment[positions]).tobytes()].append(positions)
        return [np.concatenate(group) for group in groups.values()]

    def revisions(self) -> dict[str, str]:
        return bundle(self.models).encoder.revisions()


def in_own_order(rows: pd.DataFrame) -> pd.DataFrame:
    """A row for each comment, sorted so that samples and sums do not depend on the order of the input."""
    return rows.drop_duplicates("docno").sort_values(["text", "docno"], ignore_index=True)


def added_columns(rows: pd.DataFrame) -> list[str]:
    """The numeric columns that a user's stages have added."""
    numeric = rows.select_dtypes(["number", "bool"])
    return [name for name in numeric if name not in _NO_FEATURES and name not in OURS]


def feature_columns(rows: pd.DataFrame) -> list[str]:
    """Ours, then the user's, then each entry of a `features` array as `features[0]` and so on."""
    width = len(rows["features"].iloc[0]) if "features" in rows else 0
    names = [name for name in OURS if name in rows] + added_columns(rows)
    if not names and not width:
        raise FramesError(
            "The rows have no features. Put stages such as FrameSentences() and Substance() before this one."
        )
    return names + [f"features[{at}]" for at in range(width)]


def feature_table(rows: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    """Those of the named features that the rows have, as floats."""
    if len(rows) and "features" in rows and any(name.startswith("features[") for name in names):
        entries = np.stack(rows["features"].tolist()).T
        rows = rows.assign(**{f"features[{at}]": values for at, values in enumerate(entries)})
    table = rows[[name for name in names if name in rows]].astype(float)
    if infinite := [name for name in table if np.isinf(table[name]).any()]:
        raise FramesError(
            f"The feature {infinite[0]!r} is infinite for some rows. Use NaN for an unknown value."
        )
    return table
