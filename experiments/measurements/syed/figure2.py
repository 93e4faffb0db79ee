"""Figure 2 of Syed et al. 2023: how far down the most-voted order every frame's top comments lie."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import make_topics
from transformers_pt.datasets.collection import Collection
from transformers_pt.evaluation.layout import Page
from transformers_pt.pipelines import paper_pipelines, select, thread_of
from transformers_pt.stages.baseline import Baseline
from transformers_pt.stages.inspection import provenance
from transformers_pt.system import files
from transformers_pt.text.inventories import builtin

#: The paper's own approaches to frame assignment.
ASSIGNERS = ("IRFr_BM25", "IRFr_SBERT", "IRFr_ColBERT")
TOP = 10

_CHANCE = "chance"
_NOTES = (
    f"Means over discussions. wanted: the distinct comments in the top {TOP} of any frame. first N: the "
    "share of them among the N most voted. to cover all: the rank of the last.",
    f"{_CHANCE}: what reading in a random order is expected to cover.",
    "The data differ. The paper used ChangeMyView discussions of at least 500 comments, and its text gives "
    'no figure but "hundreds of arguments". In a short thread, a large part of the comments is wanted.',
)

#: For each discussion, the places of its wanted comments in the most-voted order, counted from 1.
Places = Sequence[np.ndarray]


@dataclass(frozen=True)
class Figure2:
    heading: dict[str, str]
    #: The share covered, as a mean over discussions: a row a rank, a column a pipeline, and chance.
    coverage: pd.DataFrame
    #: By pipeline.
    places: Mapping[str, Places]

    def page(self) -> Page:
        wanted = {name: np.mean([len(each) for each in places]) for name, places in self.places.items()}
        last = {name: np.mean([each.max() for each in places]) for name, places in self.places.items()}
        cells = {"wanted": pd.Series(wanted).map("{:.0f}".format)}
        for rank in self.coverage.index.intersection([10, 50, 100]):
            cells[f"first {rank}"] = self.coverage.loc[rank].map("{:.0%}".format)
        cells["to cover all"] = pd.Series(last).map("{:.0f}".format)
        table = pd.DataFrame(cells, index=self.coverage.columns).fillna("-")
        return Page(f"Figure 2: coverage of every frame's top {TOP} by votes", table, self.heading, _NOTES)

    def save(self, path: Path) -> None:
        """Draw the curves as a PNG."""
        from matplotlib.figure import Figure

        plot = Figure(figsize=(7, 4.4), layout="constrained")
        panel = plot.subplots()
        for name, curve in self.coverage.items():
            colour, line = ("#888888", "--") if name == _CHANCE else (None, "-")
            panel.plot(100 * curve, label=name, color=colour, linestyle=line)
        panel.set(xlabel="Comments read, most voted first", ylabel=f"Top {TOP} of every frame covered (%)")
        panel.set(xlim=(0, None), ylim=(0, 102))
        panel.spines[["top", "right"]].set_visible(False)
        panel.legend(loc="lower right", frameon=False)
        about = textwrap.fill(". ".join(f"{role}: {value}" for role, value in self.heading.items()), 110)
        plot.supxlabel(about, fontsize=8, x=0.01, ha="left", parse_math=False)
        with files.replacing(path) as scratch:
            plot.savefig(scratch, format="png", dpi=100)


def figure2(collection: Collection, names: Sequence[str] = ASSIGNERS) -> Figure2:
    """Ask the named variants for all 14 frames, in each discussion whose votes give an order."""
    pipelines = select(paper_pipelines(collection.discussions), names)
    ids = [discussion.id for discussion in collection.discussions]
    by_votes = _by_votes(thread_of(collection.discussions)(make_topics(ids, ["any"])))
    if by_votes.empty:
        raise FramesError(f"{collection.name}: no discussion has votes. Choose another collection.")
    sizes = by_votes.groupby("discussion").size()
    topics = make_topics(sizes.index, builtin())
    places = {name: _places(by_votes, (pipeline % TOP)(topics)) for name, pipeline in pipelines.items()}
    if silent := [name for name, found in places.items() if not found]:
        raise FramesError(f"{collection.name}: {silent[0]} gives no comment a frame. Choose other variants.")
    everything = [np.arange(1, size + 1) for size in sizes]
    ranks = np.arange(1, sizes.max() + 1)
    curves = {name: coverage(found, ranks) for name, found in {**places, _CHANCE: everything}.items()}
    size = f"{len(sizes)} discussions of {sizes.min()} to {sizes.max()} comments (mean {sizes.mean():.0f})"
    heading = {"Collection": f"{collection.name}, {size}"}
    if left_out := [name for name in ids if name not in sizes.index]:
        heading["Left out, having no votes"] = ", ".join(left_out)
    return Figure2(heading | provenance(pipelines.values()), pd.DataFrame(curves, ranks), places)


def coverage(places: Places, ranks: np.ndarray) -> np.ndarray:
    """The mean share covered at each rank. A discussion that has been read to its end stays covered."""
    return np.mean([(each <= ranks[:, None]).mean(axis=1) for each in places], axis=0)


def _by_votes(comments: pd.DataFrame) -> pd.DataFrame:
    """The discussions whose votes give an order, in that order."""
    kinds = comments["votes"].astype(float).fillna(0).groupby(comments["discussion"]).transform("nunique")
    return Baseline("votes")(comments[kinds > 1])


def _places(by_votes: pd.DataFrame, top: pd.DataFrame) -> Places:
    wanted = by_votes.merge(top[["discussion", "docno"]].drop_duplicates())
    return [ranks.to_numpy() + 1 for _, ranks in wanted.groupby("discussion")["rank"]]
