"""Key point analysis: group the sentences, give each group a headline, and keep those that match it."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from transformers_pt.models.clustering.matching import Matcher, Members, Sought
from transformers_pt.models.vectors import unit
from transformers_pt.text.words import stems, word_count

#: Positions among the sentences.
Group = list[int]

#: Groups are joined while the mean cosine between them is above this, in the first round and the second.
_LINKED, _LINKED_AGAIN = 0.2, 0.3
#: The most sentences that are grouped. Past it an even sample is, and the others can still be members.
_GROUPED = 3000
#: The points that a round seeks in a small discussion, and the sentences that earn one more.
_POINTS, _SENTENCES_A_POINT = 24, 250
#: The groups that are read for each point that is sought: many have no sentence that stands alone.
_GROUPS_A_POINT = 2
_ABREAST = 6  # groups that are read at a time, to fill the model's batches
#: A group's most central sentences that may head it, and what standing alone counts beside their cosines.
_RIVALS, _CLARITY = 5, 0.3
#: Two groups are one point if they are this near, and each headline matches the other at these log-odds.
_NEAR, _SAME = 0.3, 0.5
#: A sentence is tried against this many of its nearest points, down to this cosine.
_CHOICES, _FAR = 2, 0.1
#: Openings that lean on what came before. Those that often mean the proposal, as "it" does, only cost.
_LEANS = re.compile(r"(?i)\W*(?:they|these|those|their|that|which|he|she|his|her|such|then|otherwise)\b")
_MAY_LEAN = re.compile(
    r"(?i)\W*(?:it|this|and|but|so|or|also|indeed|however|therefore|you|I (?:dis)?agree)\b"
)
_LEANING_COST = 0.6
_HEADLINE_WORDS = range(2, 46)
#: The least probability that a headline stands alone. A whole comment has no sentence before it to lean on.
_STANDS_ALONE, _WHOLE_STANDS_ALONE = 0.3, 0.15


@dataclass(frozen=True)
class Found:
    #: A position among the sentences.
    headline: int
    #: The headline is one of them.
    members: Members


class Finder:
    """Finds a discussion's own points."""

    def __init__(self, matcher: Matcher, title: str, small_talk: Container[int] = ()) -> None:
        self.matcher, self.corpus, self.title, self.small_talk = matcher, matcher.corpus, title, small_talk

    def points(self) -> list[Found]:
        """Each has two voices or more. No sentence is in two.

        The second round heads each point by its confirmed members alone, and looks for tighter groups in the
        rest: a loose group of the first round may have hidden several small points.
        """
        everything = np.arange(len(self.corpus.texts))
        sample = np.unique(np.linspace(0, len(everything) - 1, _GROUPED).round().astype(int))
        most = _POINTS + len(everything) // _SENTENCES_A_POINT
        first = self._matched(self._headed(self._groups(sample, _LINKED), most), sample)
        confirmed = [list(point.members) for point in first]
        rest = np.setdiff1d(sample, [at for members in confirmed for at in members])
        headed = self._headed(confirmed, most) | self._headed(self._groups(rest, _LINKED_AGAIN), most)
        return self._matched(headed, everything)

    def _groups(self, among: np.ndarray, linked: float) -> list[Group]:
        """By average linkage."""
        labels = np.zeros(len(among), int)
        if len(among) > 1:
            tree = linkage(_distances(self.corpus.vectors[among], self.corpus.sides[among]), "average")
            labels = fcluster(tree, 1 - linked, "distance")
        return [among[labels == label].tolist() for label in np.unique(labels)]

    def _matched(self, groups: dict[int, Group], among: np.ndarray) -> list[Found]:
        """The points of those groups, with their members `among` those sentences."""
        corpus, headed = self.corpus, self._merged(groups)
        if not headed:
            return []
        cosines = np.array([corpus.cosines(group) for group in headed.values()])
        is_open = np.outer(corpus.sides[list(headed)], corpus.sides) >= 0
        is_open &= np.isin(np.arange(len(corpus.texts)), np.setdiff1d(among, list(headed)))
        cosines[~is_open | (cosines < _FAR)] = -np.inf
        np.put_along_axis(cosines, np.argsort(-cosines, axis=0, kind="stable")[_CHOICES:], -np.inf, axis=0)
        sought = [
            Sought(corpus.texts[at], corpus.sides[at], corpus.vectors @ corpus.vectors[at], own)
            for at, own in zip(headed, cosines, strict=True)
        ]
        points = [Found(at, {at: 1.0}) for at in headed]
        best: dict[int, tuple[float, int]] = {}
        for number, members in enumerate(self.matcher.search(sought)):
            best |= {at: (score, number) for at, score in members.items() if score > best.get(at, (0,))[0]}
        for at, (score, number) in best.items():
            points[number].members[at] = score
        return [point for point in points if corpus.support(point.members) > 1]

    def _headed(self, groups: Sequence[Group], most: int) -> dict[int, Group]:
        """About the `most` groups that are best in voices and cohesion, by their headlines."""
        corpus = self.corpus
        cosines = [corpus.centralities(group) for group in groups]
        merit = [(corpus.support(g) - 1) * own.mean() for g, own in zip(groups, cosines, strict=True)]
        rivals = {}
        for n in sorted(range(len(groups)), key=lambda n: -merit[n]):
            central = sorted(zip(groups[n], cosines[n], strict=True), key=lambda pair: -pair[1])
            if merit[n] > 0 and (eligible := [pair for pair in central if self._eligible[pair[0]]]):
                rivals[n] = dict(eligible[:_RIVALS])
        headed: dict[int, Group] = {}
        for start in range(0, _GROUPS_A_POINT * most, _ABREAST):
            some = list(rivals)[start : start + _ABREAST]
            if not some or len(headed) >= most:
                break
            quality = self._quality([at for n in some for at in rivals[n]])
            for n in some:
                worth = {
                    at: c + _CLARITY * np.log(quality[at]) for at, c in rivals[n].items() if at in quality
                }
                if worth:
                    headed[max(worth, key=worth.__getitem__)] = groups[n]
        return headed

    def _merged(self, headed: dict[int, Group]) -> dict[int, Group]:
        """A group whose headline restates an earlier one's joins that group. No text heads both sides."""
        corpus, kept = self.corpus, dict[int, Group]()
        for own, group in headed.items():
            centre = unit(corpus.vectors[group].sum(axis=0))
            near = [
                at
                for at, other in kept.items()
                if corpus.sides[at] * corpus.sides[own] >= 0
                and unit(corpus.vectors[other].sum(axis=0)) @ centre > _NEAR
            ]
            asked = [pair for at in near for pair in ((own, corpus.texts[at]), (at, corpus.texts[own]))]
            mutual = self.matcher.log_odds(asked).reshape(-1, 2).min(axis=1)
            into = near[mutual.argmax()] if (mutual > _SAME).any() else own
            if into != own or all(corpus.texts[at] != corpus.texts[own] for at in kept):
                kept[into] = kept.get(into, []) + group
        return kept

    def _quality(self, positions: Sequence[int]) -> dict[int, float]:
        """The probability that each sentence stands alone, for those where it is enough for a headline."""
        texts = [self.corpus.texts[at] for at in positions]
        chances = self.matcher.model.headlines(texts, self.title)
        return {
            at: chance * (_LEANING_COST if _MAY_LEAN.match(text) else 1)
            for at, text, chance in zip(positions, texts, chances, strict=True)
            if chance >= (_WHOLE_STANDS_ALONE if at in self.corpus.whole else _STANDS_ALONE)
        }

    @cached_property
    def _eligible(self) -> list[bool]:
        """Whether each sentence is of a headline's length, and says more than yes or no to the title."""
        subject = set(stems(f"{self.title} yes agree disagree"))
        return [
            word_count(text) in _HEADLINE_WORDS
            and len(set(stems(text)) - subject) > 1
            and not _LEANS.match(text)
            and at not in self.small_talk
            for at, text in enumerate(self.corpus.texts)
        ]


def _distances(vectors: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Cosine distances as `linkage` takes them, with the two sides as far apart as can be."""
    cosines = vectors @ vectors.T
    cosines[np.ix_(sides > 0, sides < 0)] = cosines[np.ix_(sides < 0, sides > 0)] = -1
    cosines = squareform(cosines, checks=False)
    return 1 - cosines.clip(max=1, out=cosines)
