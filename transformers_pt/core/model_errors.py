"""What a number of matches says about the true count, going by the models' errors on labelled discussions.

Errors are taken between the square roots of the matched and the true share. There, rare and common codes err
by similar amounts, and a code with no matches keeps an open range in a discussion of any size.
`experiments/unchecked_ranges.py` fits the figures.
"""

import math
from typing import NamedTuple

#: The margin that chance alone needs in one comment. It falls with the root of their number.
_CHANCE = 0.5


class Margin(NamedTuple):
    """How far an end of the range is from the root: where nothing is matched, and where everything is."""

    at_none: float
    at_all: float

    def at(self, root: float, read: float, widening: float = 1) -> float:
        own = widening * (self.at_none * (1 - root) + self.at_all * root)
        return (own**2 + _CHANCE**2 / read) ** 0.5


class Errors(NamedTuple):
    below: Margin
    above: Margin
    #: The usual ratio of the true odds to the matched odds.
    ratio: float
    #: How many times wider the margins are for the multilingual models.
    multilingual: float

    def likely(
        self, matched: float, unclear: float, read: float, is_english: bool
    ) -> tuple[float, float, float]:
        """The low end, the middle and the high end of the true share. It holds four times in five.

        Those whose side is `unclear` count as a no for the low end, and as a yes for the high end.
        """
        widening = 1 if is_english else self.multilingual
        least, most = math.sqrt(matched / read), math.sqrt(min(1, (matched + unclear) / read))
        low = max(0, least - self.below.at(least, read, widening)) ** 2
        high = min(1, most + self.above.at(most, read, widening)) ** 2
        middle = matched and self.ratio * matched / (self.ratio * matched + max(0, read - unclear - matched))
        return low, min(max(middle, low), high), high


#: A given frame is not built in, and a given subject is one of `--about`.
ERRORS = {
    "frame": Errors(Margin(0.3, 0.1), Margin(0.12, 0.08), 0.9, 1.0),
    "given frame": Errors(Margin(0.37, 0.1), Margin(0.18, 0.08), 0.8, 1.6),
    "given point": Errors(Margin(0.04, 0.34), Margin(0.09, 0.04), 0.7, 1.5),
    "given subject": Errors(Margin(0.04, 0.22), Margin(0.18, 0.04), 0.9, 1.5),
    "point": Errors(Margin(0.04, 0.18), Margin(0.16, 0.04), 1.3, 1.5),
    "stance": Errors(Margin(0.04, 0.1), Margin(0.04, 0.04), 1.0, 1.5),
    "subject": Errors(Margin(0.04, 0.18), Margin(0.04, 0.32), 1.1, 1.5),
}
