"""Headings that people give to themes, such as "Clarity of information", which no respondent need have typed.

The nearest heading is often wrong: "Right to vote" is near any talk of rights. So a heading can name only
sentences that use its words, apart from those that any heading may add.
"""

from collections.abc import Sequence
from functools import cache

from transformers_pt.system import files, locations
from transformers_pt.text.words import stemmer, words

_ADDED = "a and at being between for from in of on over the to with attitude clarity impact quality role"
_ROOT = 5  # letters of a stem, so that "clean" vouches for "Cleanliness"
_USED, _SHARE = 2, 0.12  # the sentences that must each use all its words


def headings(texts: Sequence[str], telling: Sequence[str]) -> list[str]:
    """Those that English sentences bear out, and that have one of the `telling` words."""
    own, used = _roots(" ".join(telling)), list(map(_roots, texts))
    least = max(_USED, _SHARE * len(texts))
    return [
        heading
        for heading, roots in _listed().items()
        if roots & own and sum(roots <= each for each in used) >= least
    ]


def _roots(text: str) -> set[str]:
    return {stem[:_ROOT] for stem in stemmer("en")(words(text))}


@cache
def _listed() -> dict[str, set[str]]:
    lines = files.read_text(locations.BUNDLED / "topics" / "subject_names.txt").splitlines()
    added = _roots(_ADDED)
    return {line: _roots(line) - added for line in lines if line and not line.startswith("#")}
