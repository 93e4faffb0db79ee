"""The dynamic hybrid tree cut (Langfelder, Zhang and Horvath 2008), over average linkage.

Step 1 climbs the tree and keeps the branches that are large, tight and distinct enough. Step 2 gives
what is left over to the nearest of them.
"""

from dataclasses import dataclass, field

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

UNASSIGNED = 0

_CORE_SCATTER = (0.64, 0.73, 0.82, 0.91, 0.95)  # by `deep_split`, as a share of the range of heights


@dataclass(eq=False)
class _Branch:
    """A candidate cluster or, once it has `parts`, a fork that holds several."""

    #: In the order in which they joined, so that the core comes first.
    members: list[int] = field(default_factory=list)
    parts: list["_Branch"] = field(default_factory=list)
    size: int = 0
    #: The height at which it met a branch that it stayed apart from.
    top: float | None = None
    #: The height of its first merge.
    bottom: float = 0.0


@dataclass(frozen=True)
class _Criteria:
    distances: np.ndarray
    min_size: int
    floor: float
    cut: float
    max_scatter: float
    min_gap: float

    def scatter(self, branch: _Branch) -> float:
        """The mean distance within the core: the members that joined lowest."""
        base, size = self.min_size / 2 + 1, len(branch.members)
        core = branch.members[: int(base + np.sqrt(size - base)) if base < size else size]
        return self.distances[np.ix_(core, core)].sum() / (len(core) * (len(core) - 1))

    def well_shaped(self, branch: _Branch, height: float) -> bool:
        scatter = self.scatter(branch)
        return scatter < self.max_scatter and height - scatter > self.min_gap

    def is_cluster(self, branch: _Branch, height: float) -> bool:
        return branch.size >= self.min_size and self.well_shaped(branch, height)


def dynamic_tree_cut(distances: np.ndarray, *, min_size: int = 20, deep_split: int = 1) -> np.ndarray:
    """A label from 1 up, or `UNASSIGNED`, for each row of a square matrix of distances.

    The options and their defaults are R's `minClusterSize` and `deepSplit`. Its others keep their defaults.
    """
    labels = np.full(len(distances), UNASSIGNED)
    if len(distances) < 2:
        return labels
    tree = linkage(squareform(distances, checks=False), "average")
    criteria = _criteria(distances, tree[:, 2], min_size, deep_split)
    if (tree[:, 2] <= criteria.cut).sum() < min_size:  # R's rule: it counts merges here, not points
        return labels
    climb = _Climb(criteria, tree)
    clusters = [b for b in climb.standing if criteria.is_cluster(b, criteria.cut if b.top is None else b.top)]
    for label, cluster in enumerate(clusters, 1):
        labels[cluster.members] = label
    return _assign_rest(labels, climb) if clusters else labels


def _criteria(distances: np.ndarray, heights: np.ndarray, min_size: int, deep_split: int) -> _Criteria:
    """The limits lie between the 5th percentile of the heights and 99% of the way from there to the top."""
    floor = heights[max(1, round(0.05 * len(heights))) - 1]
    span = 0.99 * (heights[-1] - floor)
    share = _CORE_SCATTER[deep_split]
    return _Criteria(
        distances, min_size, floor, floor + span, floor + share * span, 0.75 * (1 - share) * span
    )


class _Climb:
    """Step 1: every merge below the cut, from the lowest up."""

    def __init__(self, criteria: _Criteria, tree: np.ndarray) -> None:
        self.criteria = criteria
        #: The candidates that no other branch has absorbed, as an ordered set.
        self.standing: dict[_Branch, None] = {}
        #: Absorbed branches whose only fault was their size. Step 2 keeps each together.
        self.small: list[_Branch] = []
        #: For a point in no candidate, the fork that it hangs from.
        self.fork_of: dict[int, _Branch] = {}
        points = len(tree) + 1
        nodes = [_Branch([point], size=1) for point in range(points)]
        for left, right, height, _ in tree[tree[:, 2] <= criteria.cut]:
            nodes.append(self._merge(nodes[int(left)], nodes[int(right)], height))

    def _merge(self, left: _Branch, right: _Branch, height: float) -> _Branch:
        smaller, larger = sorted([left, right], key=lambda branch: branch.size)
        if larger.size == 1:
            self.standing[left] = None
            left.bottom = height
            return self._absorb(right, left, height)
        for weak, other in ((smaller, larger), (larger, smaller)):
            if not weak.parts and not self._stands(weak, height):
                return self._absorb(weak, other, height)
        left.top = right.top = height
        parts = [*(smaller.parts or [smaller]), *(larger.parts or [larger])]
        return _Branch(parts=parts, size=left.size + right.size)

    def _stands(self, branch: _Branch, height: float) -> bool:
        return branch.size > 1 and height >= self.criteria.floor and self.criteria.is_cluster(branch, height)

    def _absorb(self, weak: _Branch, into: _Branch, height: float) -> _Branch:
        self.standing.pop(weak, None)
        if weak.size > 1 and self.criteria.well_shaped(weak, height):
            self.small.append(weak)
        if into.parts:
            self.fork_of.update(dict.fromkeys(weak.members, into))
        else:
            into.members += weak.members
        into.size += weak.size
        return into


def _assign_rest(labels: np.ndarray, climb: _Climb) -> np.ndarray:
    """Step 2: each small branch, then each point, joins the cluster that is nearest on average, if near."""
    distances, out = climb.criteria.distances, labels.copy()
    members = [np.flatnonzero(labels == label) for label in range(1, labels.max() + 1)]
    to_cluster = np.column_stack([distances[:, own].mean(axis=1) for own in members])
    radii = [to_cluster[own, i].max() * len(own) / (len(own) - 1) for i, own in enumerate(members)]
    for group in _leftovers(labels, climb.small):
        fork = climb.fork_of.get(group[0], _Branch())
        if allowed := [labels[part.members[0]] - 1 for part in fork.parts]:
            means = to_cluster[group][:, allowed].mean(axis=0)
            nearest = allowed[means.argmin()]
            if means.min() < max(radii[nearest], climb.criteria.cut):
                out[group] = nearest + 1
    return out


def _leftovers(labels: np.ndarray, small: list[_Branch]) -> list[np.ndarray]:
    """The unassigned points, by small branch. Where those nest, R lets the one that began higher win."""
    groups = np.arange(len(labels))
    for number, branch in enumerate(sorted(small, key=lambda branch: branch.bottom), len(labels)):
        groups[branch.members] = number
    left = np.flatnonzero(labels == UNASSIGNED)
    return [left[groups[left] == group] for group in np.unique(groups[left])]
