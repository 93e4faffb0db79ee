"""The names in a point's wording, such as "Mill Road" or "the A40", and the sentences that have them.

To the models, one road is much like another.
"""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise

from transformers_pt.text.words import content_words, words

_STREETS = ("road", "street", "lane", "avenue", "drive", "square", "way", "close", "crescent", "gardens")
#: Words that say what kind of street is named, by their short forms too.
_KINDS = {each: each for each in _STREETS} | {"rd": "road", "st": "street", "ln": "lane", "ave": "avenue"}
_TOKEN = re.compile(r"[^\W_]++|[.!?:;,&/]")
_NUMBERED = re.compile(
    r"(?i)\b(?:(?:route|bus|line|zone|junction|option|ward|number|no\.) (\d++)|(\d++) bus)\b"
)
_CODE = re.compile(r"[a-z]{1,2}\d++")
#: In German every noun has a capital, so a name is known only by its ending.
_GERMAN_PLACE = re.compile(r"\w{3,}(?:stra(?:ß|ss)e|allee|gasse|chaussee|damm)")
_MENTION = re.compile(r"(?<![\w.])(?:@|/?u/)\w")
_HANDLE = re.compile(r"\w[\w-]*+")
_MISSPELT = 0.85  # the similarity of two spellings of one name


class Names:
    def __init__(self, sentences: Sequence[str], title: str, language: str = "en") -> None:
        self._sentences, self._title, self._language = sentences, set(words(title)), language

    def having(self, wording: str) -> set[int] | None:
        """The positions of the sentences with one of its names. None if it has no name but the title's."""
        names = [name for name in self._of(wording) if not self._title.issuperset(name)]
        return set().union(*map(self._with, names)) if names else None

    def _of(self, wording: str) -> list[list[str]]:
        said = words(wording)
        found = [[x] for x in said if _CODE.fullmatch(x) or _GERMAN_PLACE.fullmatch(x)]
        found += [[each[1] or each[2]] for each in _NUMBERED.finditer(wording)]
        return found if self._language == "de" else found + self._capitalised(wording)

    def _capitalised(self, wording: str) -> list[list[str]]:
        """Runs of words with a capital. A label may have those too, so the discussion's own use decides."""
        tokens, runs = _TOKEN.findall(wording), [list[int]()]
        for at, token in enumerate(tokens):
            is_part = token.istitle() and bool(content_words(token)) and not _CODE.fullmatch(token.lower())
            if is_part or (runs[-1] and token.lower() in _KINDS):
                runs[-1].append(at)
            if not is_part or token.lower() in _KINDS:
                runs.append([])
        is_prose = any(token.islower() and content_words(token) for token in tokens)
        names = []
        for run in filter(None, runs):
            name = [tokens[at].lower() for at in run]
            opens = not run[0] or not tokens[run[0] - 1].isalnum()
            if opens and len(name) > 2 and not self._has_capital(name[0]):  # as in "Close Mill Road"
                name, opens = name[1:], False
            is_street = len(name) > 1 and name[-1] in _KINDS and tokens[run[-1]].istitle()
            is_unseen = is_prose and not opens and any(each not in self._uses for each in name)
            if name[0] not in _KINDS and (is_street or is_unseen or all(map(self._has_capital, name))):
                names.append(name)
        return names

    def _with(self, name: list[str]) -> set[int]:
        """Its last word may be left out, as in "Elm" for "Elm Road", if the rest is a name by itself."""
        kind = _KINDS.get(name[-1]) if len(name) > 1 else None
        own = name[:-1] if kind else name
        spellings = [self._spellings(each) for each in own]
        having = set.intersection(*({at for x in each for at in self._places[x]} for each in spellings))
        if not kind:
            return having
        found, stands_alone = set(), self._has_capital(own[-1]) and len(own[-1]) > 4
        for at in having:
            said = [*words(self._sentences[at]), ""]
            after = {_KINDS.get(said[n + 1]) for n, word in enumerate(said) if word in spellings[-1]}
            if kind in after or (stands_alone and None in after):
                found.add(at)
        return found

    def _spellings(self, word: str) -> set[str]:
        if len(word) < 5 or not word.isalpha():
            return {word} & self._places.keys()
        alike = [each for each in self._places if each[0] == word[0]]
        longer = {each for each in alike if each.startswith(word)}
        return longer | set(difflib.get_close_matches(word, alike, 10, _MISSPELT))

    def _has_capital(self, word: str) -> bool:
        """Whether it mostly has one inside a sentence."""
        return self._uses.get(word, 0) > 0

    @cached_property
    def _uses(self) -> dict[str, int]:
        """By word, how much more often it has a capital than none, where a sentence does not start."""
        leads = defaultdict[str, int](int)
        for sentence in (each for each in self._sentences if not each.istitle() and not each.isupper()):
            tokens = _TOKEN.findall(sentence)
            for before, token in pairwise(tokens):
                leads[token.lower()] += -1 if token.islower() else token.istitle() and before not in ".!?:;"
        return leads

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        found = defaultdict(list)
        for at, sentence in enumerate(self._sentences):
            for word in set(words(sentence)):
                found[word].append(at)
        return found


class Users:
    """The authors in a discussion. A name that could be a plain word counts only where it is addressed."""

    def __init__(self, authors: Iterable[str]) -> None:
        self._names = {each.casefold() for each in authors}

    def are_named(self, sentence: str) -> bool:
        addressed = re.split(r"[,:]| [-–]", sentence, maxsplit=1)[0]
        handles = (
            x
            for x in _HANDLE.findall(sentence)
            if not x.isdigit() and (not x.isalpha() or not x[1:].islower()) and len(x) > 4
        )
        return bool(_MENTION.search(sentence)) or any(
            x.casefold() in self._names for x in (addressed, *handles)
        )
