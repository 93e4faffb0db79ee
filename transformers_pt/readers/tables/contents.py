"""What a cell or a column holds: numbers, ticked choices, or people's own words."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from transformers_pt.text.non_opinions import non_answer, says_none

_SAMPLE = 500
_VALUE = re.compile(
    r"[\W\d_]*+(?:[km]|[ap]m|t[\d:.+-]++z?)?|true|false|\S++(?<=\w)(?<![^\W\d]{2})|https?://\S++|/r/\S++"
    r"|[^\s@]++@[^\s@]++|\d++ (?:comments?|repl(?:y|ies))|(?:\[\s*+)?\{\s*+[\"'].*",
    re.IGNORECASE | re.DOTALL,
)
_CHOICE = re.compile(
    r"(?:(?:strongly|somewhat|very|fairly|quite|slightly|mostly|partly|extremely|tend to|not at all|not very"
    r"|not|i|do not|don.t|neither \w+ n?or) )*"
    r"(?:yes|no|y|n|maybe|(?:dis)?agree|support(?:ive)?|object(?:ion)?|opposed?|comment|neutral|for|against"
    r"|in favou?r|pro|con|(?:dis)?satisfied|(?:un)?likely|(?:un)?important|(?:un)?sure|positive|negative"
    r"|other|undecided|prefer not to (?:say|answer))"
    r"(?: (?:strongly|in part|in principle|with (?:conditions|changes|modifications|reservations)))?",
    re.IGNORECASE,
)
_DECLINES = re.compile(r"(?:no|nope|not really)(?:,? thanks?(?: you)?)?[.!]?", re.IGNORECASE)
_YES_OR_NO = re.compile(r"(?:yes|no)\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_][\w\u0300-\u036f'’-]*+")
_UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]{4}")


def is_value(cell: str) -> bool:
    """A number, date, code, address or piece of JSON."""
    return _VALUE.fullmatch(cell[:300]) is not None and (
        len(cell) <= 300 or not is_wordy(cell) or cell[0] in "[{"
    )


def is_choice(cell: str) -> bool:
    return len(cell) < 50 and _CHOICE.fullmatch(cell) is not None


def is_wordy(cell: str, least: int = 3) -> bool:
    """Running text, unlike a name or an address, in which nearly every word has a capital."""
    start = cell[:300]
    words = _WORD.findall(start) if len(start.split(maxsplit=1)) > 1 else []
    small = sum(not word[0].isupper() for word in words)
    spaced = len(words) >= least and (small >= least - 1 or len(words) > 6)
    return spaced or _UNSPACED_SCRIPT.search(start) is not None


def is_label(cell: str) -> bool:
    return len(cell.split()) <= 3 and cell[-1] not in ".!?" and not is_wordy(cell)


def sample(cells: Sequence[str]) -> list[str]:
    """Filled cells from all over a column."""
    filled = [cell for cell in cells if cell]
    return filled[:: len(filled) // _SAMPLE + 1]


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    some = sample(cells)
    return 2 * sum(bool(test(cell)) for cell in some) > len(some)


def holds_labels(cells: Sequence[str]) -> bool:
    """A few short values that come again and again, such as Support and Object."""
    some = sample(cells)
    repeated = 2 * len(set(some)) <= len(some) and max(map(len, some), default=0) < 40
    return repeated or mostly(is_choice, some)


def holds_verdicts(cells: Sequence[str]) -> bool:
    """Options such as "Yes, with changes", of which one at least was ticked twice."""
    repeats = any(times > 1 and is_wordy(cell) for cell, times in Counter(sample(cells)).items())
    return repeats and mostly(_YES_OR_NO.match, cells)


def holds_answers(cells: Sequence[str], least_words: int = 3) -> bool:
    """Whether enough cells are in a writer's own words. Ticked options repeat, alone or in lists."""
    # Most people answer "Anything else?" with "No".
    some = [
        cell
        for cell in sample(cells)
        if not (non_answer(cell) or says_none(cell) or _DECLINES.fullmatch(cell))
    ]
    written = [
        cell for cell in some if is_wordy(cell, least_words) and not is_value(cell) and not is_choice(cell)
    ]
    if not written:
        return False
    times = Counter(cells)
    parts = {cell: {part.strip() for part in re.split("[;,|]", cell[:2000])} for cell in some}
    seen = Counter(part for cell in some for part in parts[cell])
    own = sum(times[cell] == 1 and any(seen[part] == 1 for part in parts[cell]) for cell in written)
    # A campaign's letter repeats too, but it is longer than an option and ends like a sentence.
    letters = sum(times[cell] > 1 and len(cell) > 60 and cell[-1] in ".!" for cell in written)
    return own > 0 and 5 * (own + letters) >= len(some)
