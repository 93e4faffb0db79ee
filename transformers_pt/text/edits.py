"""Whether an edit to a letter is light, or may change its side or what it asks for.

An edit matters unless it is known to be light. So in a language that the lists here lack, a copy can be
missed, but a changed word never passes for one.
"""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import groupby

from transformers_pt.text.capitals import unshouted
from transformers_pt.text.words import words

_GREETING = re.compile(
    r"^\W*+(?:dear|hi|hello|to whom|good (?:morning|afternoon|evening)|sehr geehrte\w?|liebe\w?|hallo|guten"
    r"|geachte|beste|cher\w{0,2}|madame|monsieur|bonjour|estimad\w+|hola|gentil[ei]|egregi\w|prezad\w+)\b"
    r"(?:(?: \w++\.?){0,5}?(?:[,:!\n]|(?= (?:i|we) )))?",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(
    r"\b(?:yours (?:sincerely|faithfully|truly)|(?:kind|best|warm) (?:regards|wishes)|mit freundlichen"
    r"|(?:yours|sincerely|regards|signed|thanks|thank you)(?=[,:\n])|viele gru|met vriendelijke"
    r"|cordialement|atentamente|atenciosamente|cordiali saluti)(?:[^.!?]|(?<!\w{4})\.){0,150}\W*$",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[.!?:;](?!\d)|[\n。]| [-–—] |,? and (?=my |i have |i am )", re.IGNORECASE)
#: What writers say of themselves, up to where they go on to their view.
_OWN_DETAILS = re.compile(
    r"(?:^\W*+(?:as an?|als|en tant que?)|\b(?:my name is|i(?: am|['’]m) an?"
    r"|i(?: have|['’]ve)? (?:live|work)e?d?"
    r"|my (?:son|daughter|child\w*|kids|mother|father|wife|husband|partner|family)"
    r"|ich (?:wohne|lebe|heisse)|j['’]habite|je m['’]appelle|vivo|me llamo|abito|ik woon))\b"
    r"(?:(?!\b(?:i|we|ich|wir|je|nous|and|und|et|but|so|that|because|is(?! \d)|are|will|would)\b)[^,])*+"
)
_SPELLINGS = {
    r"\b(?:cannot|can['’]?t)\b": "can not",
    r"\bwon['’]?t\b": "will not",
    r"\b(do|does|did|is|are|was|were|has|have|would|should|could|must)n['’]?t\b": r"\1 not",
    r"['’](?:s|m|re|ve|ll|d)\b|[強强]烈|[堅坚][決决]|非常|[謝谢]{2}": "",
    r"\b(?:plan|proposal|scheme)s?\b": "plan",
    r"\b(?:urge|ask|beg|implore|call (?:up)?on)\b": "urge",
}
_FILLER = frozenset(
    words(
        """a an the this that these those it its i we my our me us you your their they am is are be been do
        does have has will would of to and also so as who which because since just please local very really
        strongly fully completely totally absolutely wholeheartedly firmly deeply truly personally
        respectfully kindly sincerely honestly simply think believe sehr wirklich tres vraiment muy molto"""
    )
)
_NOT = re.compile(r"\b(?:not?|never|nicht|kein\w*|nein|pas|non|nao|niet|geen|nee)\b|[不没沒]")
_FOR = re.compile(
    r"\b(?:support|favou?r|agree|approv|accept|welcom|endors|adopt"
    r"|love (?:it|this|(?:th\w+ )?plan)$|yes\b|unterstutz|befurwort|dafur|soutien"
    r"|approuv|apoy|apoi|sosten|steun)|支 持|[赞贊] 成|同 意"
)
_AGAINST = re.compile(
    r"\b(?:oppos|against|object\b|reject|refus|scrap"
    r"|hate (?:it|this|(?:th\w+ )?plan)$|ablehn|lehne|dagegen|contr[aeo]\b|rejet|rechaz|opong"
    r"|tegen)|反 [对對]"
)
_ASKS = re.compile(
    r"\b(?:should|must|ought|urge|want|like|prefer|demand|vote|option|soll|muss|forder|doi[tv]|devrai|deb[eo])"
)
#: How a sentence takes back the rest, or hedges it.
_DISOWNS = re.compile(
    r"^(?:but|however|actually|except|unless|only|aber|mais|pero)\b"
    r"|\b(?:disagree|nonsense|untrue|opposite|ignore|above|instead|kidding|gegenteil|contraire|contrario)\b"
)
_FIRST_PERSON = re.compile(r"\b(?:i|my|me|we|our|ich|mein\w*|je?|mon|ma|mes|mis?|yo|mi[ao]|ik|mijn)\b|我")
_MOST_IN_NAME, _MOST_IN_VERDICT = 8, 3  # words


class Letter:
    """A text without its greeting, its signature and its writer's own details."""

    def __init__(self, text: str) -> None:
        if text.rstrip().endswith((".", "!")):  # a last sentence in capitals is no signature
            text = unshouted(text)
        text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
        text = _SIGN_OFF.sub(_unless_view, _GREETING.sub(_unless_view, unicodedata.normalize("NFC", text)))
        opening, comma, rest = text.partition(",")
        text = (
            rest if comma and opening.istitle() and len(opening.split()) > 1 and _is_name(opening) else text
        )
        sentences = [each for each in _SENTENCE_END.split(text) if words(each)]
        while len(sentences) > 1 and _is_name(sentences[-1]):
            sentences.pop()
        spelt = (_spelt(_OWN_DETAILS.sub(_unless_view, each.casefold())) for each in sentences)
        self.sentences = list(filter(None, spelt))

    def has_copy(self, other: "Letter") -> bool:
        """For two texts that have most of their words in common."""
        gone = [each for each in self.sentences if each not in other.sentences]
        new = [each for each in other.sentences if each not in self.sentences]
        for old in gone[:]:
            if same := next((each for each in new if _is_retyped(old, each)), None):
                gone.remove(old)
                new.remove(same)
        if _is_retyped(" ".join(gone), " ".join(new)):  # with other punctuation
            return True
        if any(_overlap(old, each) for old in gone for each in new):
            return False
        sides = {_side(each) for each in self.sentences if each not in gone} | {None}
        if any(_disowns(each) or _side(each) not in sides for each in gone + new):
            return False
        return all(map(_is_personal, gone)) or all(map(_is_personal, new))


def _spelt(sentence: str) -> str:
    for pattern, meaning in _SPELLINGS.items():
        sentence = re.sub(pattern, meaning, sentence)
    return " ".join(words(sentence))


def _is_view(text: str) -> bool:
    return any(pattern.search(_spelt(text.casefold())) for pattern in (_FOR, _AGAINST, _ASKS))


def _unless_view(found: re.Match[str]) -> str:
    return found[0] if _is_view(found[0]) else " "


def _is_name(sentence: str) -> bool:
    """Or an address."""
    found = sentence.split()
    is_capitalized = sum(word[0].isupper() or word[0].isdigit() for word in found) > len(found) / 2
    is_prose = _FILLER.intersection(words(sentence)) - {"a", "i"} or _NOT.search(sentence.casefold())
    return len(found) <= _MOST_IN_NAME and is_capitalized and not is_prose and not _is_view(sentence)


def _is_personal(sentence: str) -> bool:
    return bool(_FIRST_PERSON.search(sentence) or sentence.startswith("thank")) and not _is_view(sentence)


def _side(sentence: str) -> bool | None:
    is_for, is_against = bool(_FOR.search(sentence)), bool(_AGAINST.search(sentence))
    return None if is_for == is_against else is_for != bool(_NOT.search(sentence))


def _disowns(sentence: str) -> bool:
    is_verdict = len(sentence.split()) <= _MOST_IN_VERDICT
    return bool(_DISOWNS.search(sentence) or (is_verdict and _NOT.search(sentence)))


def _overlap(one: str, other: str) -> bool:
    """Whether they are versions of one sentence."""
    old, new = set(one.split()), set(other.split())
    return 2 * len(old & new) >= min(len(old), len(new))


def _is_retyped(one: str, other: str) -> bool:
    """Whether they differ only in fillers and slips of the keyboard."""
    old, new = one.split(), other.split()
    edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return all(_are_slips(old[a:b], new[c:d]) for _, a, b, c, d in edits)


def _are_slips(old: Sequence[str], new: Sequence[str]) -> bool:
    if re.findall(r"\d+", " ".join(old)) != re.findall(r"\d+", " ".join(new)):
        return False
    return "".join(old) == "".join(new) or all(
        word in _FILLER or any(_is_slip(word, each) for each in others)
        for own, others in ((old, new), (new, old))
        for word in own
    )


def _is_slip(one: str, other: str) -> bool:
    """One letter added, changed or swapped. Not the first, as in "eine" and "keine"."""
    if one[0] != other[0] or _NOT.match(one) or _NOT.match(other):
        return one == other
    if max(len(one), len(other)) < 4:
        return sorted(one) == sorted(other)
    if [letter for letter, _ in groupby(one)] == [letter for letter, _ in groupby(other)]:
        return True
    at = next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
    if at is None:
        return abs(len(one) - len(other)) <= 1
    one, other = one[at:], other[at:]
    return one[1:] in (other, other[1:]) or other[1:] == one or one[1::-1] + one[2:] == other
