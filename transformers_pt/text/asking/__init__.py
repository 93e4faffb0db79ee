"""What a survey's wording says about sides: in its options, its closed questions and its open ones.

The patterns know English well, and the usual phrases of German, French, Spanish, Italian, Dutch, Portuguese
and Chinese. They are matched against what `said` gives.
"""

import re
import unicodedata
from functools import cache

#: Nouns for what speaks for something, and against it. Each may be followed by an "s".
GOODS = r"benefit|advantage|positive|strength|upside"
BADS = (
    r"disadvantage|drawback|downside|negative|concern|worry|worrie|problem|barrier|obstacle|risk"
    r"|difficulty|difficultie|challenge|complaint|objection|weakness|weaknesse"
)
_NOT = re.compile(r"(?:n['’`´]t|(?<=\bdo)nt|(?<=\bcan)not)\b")


def said(text: str) -> str:
    """Lower-case words without accents or punctuation, and with "not" spelt out."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:600])
    letters = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced)).casefold()
    return " ".join(re.findall(r"[^\W_]+", _NOT.sub(" not", letters.replace("can't", "cannot"))))


@cache
def whole(pattern: str) -> re.Pattern[str]:
    """As whole words, in the scripts that have spaces. Most runs need few of the patterns."""
    return re.compile(rf"(?<![a-z0-9])(?:{pattern})(?![a-z0-9])")


def has(pattern: str, words: str) -> bool:
    return whole(pattern).search(words) is not None
