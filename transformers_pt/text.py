"""Words, sentences and claims: the one way each is cut from a text."""

import re

_WORD = re.compile(r"\w+")
_BOUNDARY = re.compile(r"""(?<![.!?…])[.!?…]+["'”’)\]*_]*(?=\s)|\n""")
_ABBREVIATION = re.compile(r"(?:\b(?:mr|mrs|ms|dr|prof|st|vs|v|cf|approx)|\b[a-z]\.[a-z])\.$", re.IGNORECASE)
_CMV_TAG = re.compile(r"^\W*cmv\b[\s:.,\])-]*|[\s,(\[-]+cmv\W*$", re.IGNORECASE)
_FUNCTION_WORDS = frozenset(
    _WORD.findall(
        """about after again against all already also an and another any are around as at be because been
        before being between both but by can cannot could did do does don down each else even every few for
        from get go had has have he her here him his how if in instead into is it its just keep less ll made
        make makes many may me might more most much must my never no nor not now of off on one only or other
        others our out over own part put re same she should since so some something such take than that the
        their them themselves then there these they thing this those though through to too two under unless
        up us ve very was way we well were what whatever when where whether which while who why will with
        without would you your"""
    )
)


def words(text: str) -> list[str]:
    """Lower-cased runs of letters and digits."""
    return _WORD.findall(text.lower())


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. A line break ends one; a list's number does not."""
    spans = []
    start = 0
    for end in [*(boundary.end() for boundary in _BOUNDARY.finditer(text)), len(text)]:
        tail = text[max(start, end - 10) : end]
        unfinished = _ABBREVIATION.search(tail) or (end - start < 6 and tail.strip(" .").isdigit())
        if unfinished and end < len(text) and not tail.endswith("\n"):
            continue
        piece = text[start:end]
        if _WORD.search(piece):
            spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        start = end
    return spans


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def claim(topic: str) -> str:
    """A topic's first line, its title, without ChangeMyView's tag."""
    return _CMV_TAG.sub("", topic.partition("\n")[0]).strip()


def stems(text: str) -> list[str]:
    """The first five letters of each word that is no function word: a crude stemmer that needs no model."""
    return [word[:5] for word in words(text) if word not in _FUNCTION_WORDS and len(word) > 1]
