"""Key point analysis: group the sentences, give each group a headline, and keep those that match it."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from transformers_pt.models.clustering.matching import Matcher, Members, Sought
from transformers_pt.models.vectors import unit
from transformers_pt.text.words import stems, word_count

#: Positions among the sentences.
Group = list[int]

#: Groups are joined while the mean cosine between them is above this, in the first round and the second.
_LINKED = (0.2, 0.3)
#: The second round groups the sentences that have no score as high as this.
_SURE = 0.55
#: The most sentences that are grouped. Past it an even sample is, and the others can still be members.
_GROUPED = 3000
#: The points that each round seeks among `_FEW` sentences, and how many more among ten times as many.
_POINTS, _FEW, _MORE_POINTS = (24, 10), 500, 8
#: A group's most central sentences that may head it, and what standing alone counts beside their cosines.
_RIVALS, _CLARITY = 4, 0.3
#: Two groups are one point if they are this near, and each headline matches the other at these log-odds.
_NEAR, _SAME = 0.3, 0.5
#: A sentence is tried against this many of its nearest points, down to this cosine.
_CHOICES, _FAR = 2, 0.1
_HEADLINE = 3  # what it weighs beside its group's centre, in where members are sought
#: Openings that lean on what came before. Those that often mean the proposal, as "it" does, only cost.
_LEANS = re.compile(r"(?i)\W*(?:they|these|those|their|that|which|he|she|his|her|such|then|otherwise)\b")
_MAY_LEAN = re.compile(
    r"(?i)\W*(?:it|this|and|but|so|or|also|indeed|however|therefore|you|I (?:dis)?agree)\b"
)
_LEANING_COST = 0.15
_MOST_WORDS = 45
_CLEAR = 0.65  # a sentence that stands alone with this probability loses nothing
#: The least probability that a headline stands alone. A whole comment has no sentence before it to lean on.
_STANDS_ALONE, _WHOLE_STANDS_ALONE = 0.3, 0.15


@dataclass(frozen=True)
class Found:
    #: A position among the sentences.
    headline: int
    #: The headline is one of them.
    members: Members
    near_misses: Members


@dataclass
class Finder:
    """Finds a discussion's own points."""

    matcher: Matcher
    #: The least score of a member.
    threshold: float
    #: Those that head no point.
    barred: Container[int] = ()
    #: Those that are a whole comment, or an item of a list that is.
    whole: Container[int] = ()

    def __post_init__(self) -> None:
        self.corpus = self.matcher.corpus
        self._subject = set(stems(f"{self.corpus.title} yes agree disagree"))

    def points(self) -> list[Found]:
        """Each has two voices or more. No sentence is in two.

        The second round looks for tighter groups in the rest: a loose group may hide several small points.
        """
        count = len(self.corpus.texts)
        sample = np.unique(np.linspace(0, count - 1, _GROUPED).round().astype(int))
        sample = np.union1d(sample, np.argsort(-self.corpus.sizes, kind="stable")[: _GROUPED // 10])
        more = round(_MORE_POINTS * max(0, np.log10(count / _FEW)))
        headed = {} if self.corpus.none is None else {self.corpus.none: [self.corpus.none]}
        scores: dict[int, Members] = {}
        for linked, most in zip(_LINKED, _POINTS, strict=True):
            taken = [at for own in scores.values() for at, score in own.items() if score >= _SURE]
            groups = self._groups(np.setdiff1d(sample, [*taken, *headed]), linked)
            headed = self._merged(headed, self._headed(groups, most + more))
            scores |= self._searched(headed, [at for at in headed if at not in scores])
        return self._shared_out(scores)

    def _groups(self, among: np.ndarray, linked: float) -> list[Group]:
        """By average linkage."""
        labels = np.zeros(len(among), int)
        if len(among) > 1:
            tree = linkage(_distances(self.corpus.vectors[among], self.corpus.sides[among]), "average")
            labels = fcluster(tree, 1 - linked, "distance")
        return [among[labels == label].tolist() for label in np.unique(labels)]

    def _searched(self, headed: dict[int, Group], new: Sequence[int]) -> dict[int, Members]:
        if not new:
            return {}
        corpus = self.corpus
        centres = np.array([self._centre(group) for group in headed.values()], dtype=np.float32)
        cosines = centres @ corpus.vectors.T
        cosines[np.outer(corpus.sides[list(headed)], corpus.sides) < 0] = -1
        least = np.sort(cosines, axis=0)[-min(_CHOICES, len(headed))].clip(min=_FAR)
        least[list(headed)] = np.inf
        sought = [
            Sought(
                corpus.texts[at],
                unit(centre + _HEADLINE * corpus.vectors[at]),
                (own >= least) & corpus.open_to(corpus.texts[at]),
                self.threshold,
                corpus.sides[at],
            )
            for at, centre, own in zip(headed, centres, cosines, strict=True)
            if at in new
        ]
        return dict(zip(new, self.matcher.search(sought), strict=True))

    def _shared_out(self, scores: dict[int, Members]) -> list[Found]:
        """Each sentence goes to the point that it fits best."""
        best: dict[int, tuple[float, int]] = {}
        for headline, own in scores.items():
            best |= {at: (score, headline) for at, score in own.items() if score > best.get(at, (0,))[0]}
        points = {at: Found(at, {at: 1.0}, dict(own)) for at, own in scores.items()}
        for at, (score, headline) in best.items():
            if at not in points and score >= self.threshold:
                points[headline].members[at] = points[headline].near_misses.pop(at)
        return [point for point in points.values() if self.corpus.support(point.members) > 1]

    def _headed(self, groups: Sequence[Group], most: int) -> dict[int, Group]:
        """The `most` groups that are best in voices and cohesion, by their headlines."""
        cosines = [self._centralities(group) for group in groups]
        merit = [(self.corpus.support(g) - 1) * own.mean() for g, own in zip(groups, cosines, strict=True)]
        best = [n for n in sorted(range(len(groups)), key=lambda n: -merit[n])[: 2 * most] if merit[n] > 0]
        waiting = [(groups[n], rivals) for n in best if (rivals := self._rivals(groups[n], cosines[n]))]
        headed: dict[int, Group] = {}
        while some := waiting[: most - len(headed)]:
            del waiting[: len(some)]
            headlines = self._headlines([rivals for _, rivals in some])
            headed |= {at: some[number][0] for number, at in headlines.items()}
        return headed

    def _headlines(self, rivals: Sequence[dict[int, float]]) -> dict[int, int]:
        """By a group's number, its best rival that stands alone. One that cannot win is not read."""
        waiting = [sorted(own, key=own.__getitem__, reverse=True) for own in rivals]
        best, worth = dict[int, int](), [-np.inf] * len(rivals)
        while asked := {
            n: own.pop(0) for n, own in enumerate(waiting) if own and rivals[n][own[0]] > worth[n]
        }:
            for (n, at), clarity in zip(asked.items(), self._clarity(list(asked.values())), strict=True):
                if rivals[n][at] + clarity > worth[n]:
                    best[n], worth[n] = at, rivals[n][at] + clarity
        return dict(sorted(best.items()))

    def _rivals(self, group: Group, centralities: np.ndarray) -> dict[int, float]:
        """The most central of the sentences that may head it."""
        worth = sorted(
            (_LEANING_COST * bool(_MAY_LEAN.match(self.corpus.texts[at])) - own, at)
            for at, own in zip(group, centralities, strict=True)
            if at not in self.barred and self._says_something(at)
        )
        # A headline with a name shuts out those of its group who do not give that name.
        shut_out = {
            at: 1 - self.corpus.open_to(self.corpus.texts[at])[group].mean() for _, at in worth[:_RIVALS]
        }
        return {at: -cost - shut_out[at] for cost, at in worth[:_RIVALS]}

    def _clarity(self, positions: Sequence[int]) -> list[float]:
        """What standing alone adds to each sentence's worth: from 0 down, and minus infinity if it fails."""
        chances = self.matcher.model.headlines([self.corpus.texts[at] for at in positions], self.corpus.title)
        return [
            _CLARITY * np.log(min(1, chance / _CLEAR))
            if self._is_answer(at) or chance >= (_WHOLE_STANDS_ALONE if at in self.whole else _STANDS_ALONE)
            else -np.inf
            for at, chance in zip(positions, chances, strict=True)
        ]

    def _says_something(self, at: int) -> bool:
        """Whether it is of a headline's length, and says more than yes or no to the title."""
        text, least = self.corpus.texts[at], 1 if self._is_answer(at) else 2
        is_new = len(set(stems(text)) - self._subject) >= least
        return is_new and word_count(text) <= _MOST_WORDS and not _LEANS.match(text)

    def _is_answer(self, at: int) -> bool:
        """A whole answer to an open question is read with it, so one word will do."""
        return at in self.whole and self.corpus.question.is_open

    def _merged(self, earlier: dict[int, Group], later: dict[int, Group]) -> dict[int, Group]:
        """A group whose headline restates an earlier one's joins that group. No text heads both sides."""
        texts, kept, joined = self.corpus.texts, dict(earlier), dict[int, int]()
        pairs = list(self._neighbours(earlier, later))
        for _ in range(2):  # each must match the other
            odds = self.matcher.log_odds([(one, texts[other]) for one, other in pairs])
            pairs = [(other, one) for one, other in compress(pairs, odds > _SAME)]
        for own, group in later.items():
            into = joined[own] = next((joined.get(other, other) for one, other in pairs if one == own), own)
            if into in kept or all(texts[at] != texts[into] for at in kept):
                kept[into] = kept.get(into, []) + group
        return kept

    def _neighbours(self, earlier: dict[int, Group], later: dict[int, Group]) -> Iterator[tuple[int, int]]:
        """Each later group's headline, with those of the nearest groups before it on its side."""
        sides, centres = self.corpus.sides, {at: self._centre(group) for at, group in earlier.items()}
        for own, group in later.items():
            centre = self._centre(group)
            cosines = {at: other @ centre for at, other in centres.items() if sides[at] * sides[own] >= 0}
            nearest = sorted(cosines, key=lambda at: -cosines[at])[:_CHOICES]
            yield from ((own, at) for at in nearest if cosines[at] > _NEAR)
            centres[own] = centre

    def _centre(self, group: Group) -> np.ndarray:
        return unit(np.sqrt(self.corpus.sizes[group]) @ self.corpus.vectors[group])

    def _centralities(self, group: Group) -> np.ndarray:
        """Each sentence's cosine to the others and to its own copies, so that it is never to nothing."""
        own, weights = self.corpus.vectors[group], np.sqrt(self.corpus.sizes[group])
        return (own * unit(weights @ own - 0.999 * own)).sum(axis=1)


def _distances(vectors: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """Cosine distances as `linkage` takes them, with the two sides as far apart as can be."""
    cosines = vectors @ vectors.T
    cosines[np.ix_(sides > 0, sides < 0)] = cosines[np.ix_(sides < 0, sides > 0)] = -1
    cosines = squareform(cosines, checks=False)
    return 1 - cosines.clip(max=1, out=cosines)
