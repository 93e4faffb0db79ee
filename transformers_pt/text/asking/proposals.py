"""Whether two wordings are of the same proposal, and the same way round."""

import re
from typing import NamedTuple

from transformers_pt.text.asking import has, said, whole
from transformers_pt.text.asking.closed import AGAINST, AGREES, BESIDE, FOR, PROPOSAL, SHOULD
from transformers_pt.text.words import stems

#: What a proposal would do. Two wordings that differ here are not of one proposal.
_ACTIONS = {
    "not": (
        r"not|no|never|without|protect\w*(?=.* from)|nicht|kein\w*|ohne|pas|sans|sin|non|senza|niet|geen|nao"
        r"|不"
    ),
    "remove": (
        r"remov\w+|scrap\w*|aboli\w+|end(?:ed|ing)?|stop(?:ped|ping|(?= the))|cancel\w*|revers\w+"
        r"|withdraw\w*|drop\w*|reject\w*|refus\w+|lift(?:ed|ing|(?= the))|repeal\w*|demoli\w+|abandon\w*"
        r"|ax(?:e|ed|ing)|rid|replac\w+|discontinu\w+|halt\w*|oppose|against|re ?open\w*"
        r"|tak(?:en?|ing) (?:out|away|down)|undo\w*|suspend\w*|ab(?:ge)?schaff\w+|entfern\w+"
        r"|auf(?:heb|gehob)\w+|beend\w+|ruckbau\w*|supp?r[ie][ms]\w+|retir\w+|elimin\w+|quitar|rimo\w+"
        r"|rimuov\w+|af(?:ge)?scha[f]+\w+|verwijder\w+|取消|拆除|废除"
    ),
    "only": (r"only|except|part(?:ial(?:ly)?)?|some"),
    "close": (
        r"clos(?:e[ds]?|ing|ures?)|shut\w*|ban(?:s|ned|ning)?|prohib\w+|(?:ge)?sperr\w+|schliess\w+"
        r"|geschlossen|verb[io]e?t\w*|ferm\w+|interdi\w+|cerra\w+|cierre|chiu\w+|viet\w+|(?:af)?sluit\w+"
        r"|关闭|禁止"
    ),
    "more": (
        r"increas\w+|rais\w+|rise|exten[ds]\w*|expan[ds]\w*|more|higher|longer|widen\w*|erhoh\w+|erweiter\w+"
        r"|augment\w+|aument\w+|ampli\w+|verho\w+|提高|增加|扩大"
    ),
    "less": (
        r"reduc\w+|cut(?:s|ting)?|lower\w*|fewer|less|decreas\w+|short\w+|narrow\w*|(?:ge)?senk\w+"
        r"|redu[iz]\w+|bajar|ridu\w+|verla[ag]+\w+|降低|减少"
    ),
}
_KEEPS = (
    r"keep\w*|kept|retain\w*|retention|stay\w*|remain\w*|continu\w+|sav(?:e|ing)|protect\w*|(?:bei)?behalten"
    r"|erhalten|bleiben|mainten\w+|garder|manten\w+|behoud\w*|保留"
)
_PROTESTS = (
    r"not?|never|stop|scrap|cancel|reject|refuse|abandon|drop|axe|halt|oppose|against|withdraw|reverse"
    r"|re ?open"
)
_NO_CARS = r"pedestriani[sz]\w+|(?:car|traffic) free"
_CARS = r"(?:motor )?(?:vehicles?|traffic)"
_PADDING = (
    rf"{FOR}|{AGREES}|{SHOULD}|one option|{PROPOSAL}|disagree|q ?\d+\w?|overall|general(?:ly)?|principle"
    r"|extent|strongly|think|believe|feel|want|wish|like|see|please|tell|say|select(?:ed)?|tick|choose"
    r"|choice|indicate|level|vote|following|statements?|far|whole|views?|opinion|position|stance|nature"
    r"|representation|response|type|answer|best|describes?|describe[ds]|outlined|above|set|shown|new"
    r"|council(?= s| should| to)|mov(?:e|ing) to|switch(?:ing)? to|ahead|going|introduc\w+|implement\w*"
    r"|install\w*|buil[dt]\w*|creat\w+|adopt\w*|approved|making|becom\w+|permanent(?:ly)?|place|open|yes"
    r"|required|optional|comment|sind|sie|du|bist|fur|mit|de[mnrs]|die|das|diese[mnrs]?|eine?[mnr]?|zu[mr]?"
    r"|dass|werden|geplante[mnr]?|oder|etes|vous|ce(?:tte)?|les?|la|une?|au|avec|de|que|etre|ou|esta|estas"
    r"|este|usted|con|el|los|las|del|se|lei|sei|al(?:la)?|il|quest[ao]|della|bent|ben|je|het|een|dit|deze"
    r"|met|van|worden|voce|com|da|[您你]|是否|[吗嗎的该这此个项]"
)


_NO_PART = (
    r"(?<=\d)(?=[a-z]{2})|^\d+ (?=[a-z]+ you|should|to what)|the (?:town|city|government)(?= should)"
    rf"|{BESIDE}"
)
_TIMES = r"\w*days?|nights?|evenings?|weekends?|summer|winter"
_DETAILS = r"(?<=\w) (?:on|at|in|to|near|along) .*"
# Two capitals in a row, or one after "at". German has one in every noun, and a sentence in its first word.
_NAME = (
    r"(?<=.)[A-Z][a-z]+(?: [A-Z][a-z]+)+|(?<= (?:at|in) )[A-Z][a-z]+"
    r"|^\w+ (?:Road|Street|Lane|Avenue|Square|Park)\b"
)


class Topic(NamedTuple):
    """What a wording is about, apart from how it asks."""

    actions: frozenset[str]
    #: Stems of words such as "scheme".
    nouns: frozenset[str]
    #: Stems of its other words.
    words: frozenset[str]
    #: Those that name a place. One wording may leave out where it is.
    names: frozenset[str]
    #: Those after a preposition, as in "a cycle lane on the bridge". A question may leave them out.
    details: frozenset[str]
    keeps: bool
    #: Whether it reads like a slogan against someone else's plan.
    protests: bool

    @classmethod
    def of(cls, text: str, without: str = "") -> "Topic":
        own = whole(_CARS).sub("cars", whole(_NO_CARS).sub("close cars", said(text)))
        rest = own = re.sub(_NO_PART, " ", whole(without).sub(" ", own) if without else own)
        for pattern in (*_ACTIONS.values(), _KEEPS, _PADDING):
            rest = whole(pattern).sub(" ", rest)
        numbers = re.findall(r"\b\d\b", rest) + re.findall(r"(?<=option )[a-f]\b", own)
        names = re.findall(_NAME, text[:600]) if re.search(r" [a-z]{3}", text) else []
        times = _stems(whole(_TIMES).findall(own))
        return cls(
            actions=frozenset(name for name, pattern in _ACTIONS.items() if has(pattern, own)),
            nouns=_stems(whole(PROPOSAL).findall(own)),
            words=frozenset(stems(rest) + numbers),
            names=_stems(names) - times,
            details=_stems(re.findall(_DETAILS, own)) - times,
            keeps=has(_KEEPS, own),
            protests=has(_PROTESTS, own),
        )

    @classmethod
    def asked(cls, question: str) -> "Topic":
        """In "Do you support or oppose…?", opposing is no part of the proposal."""
        return cls.of(question, without=rf"(?:do )?not (?:{FOR}|agree)|{AGAINST}")

    @property
    def is_empty(self) -> bool:
        return not (self.actions or self.words or self.nouns or self.keeps)

    def reverses(self, other: "Topic") -> bool:
        return self.actions ^ other.actions in ({"not"}, {"remove"}, {"close"})


def _stems(texts: list[str]) -> frozenset[str]:
    return frozenset(stems(said(" ".join(texts))))


def relation(question: Topic, title: Topic) -> int:
    """1 if both are plainly of one proposal, -1 if one is the other's reverse, and 0 in doubt."""
    if not question.words and not question.actions:
        return _of_the_proposal(question, title)
    if question.words and not _has_subject_of(question, title):
        return 0
    if question.actions == title.actions:
        return 1
    # To close a street to cars is not to be against the street.
    is_whole = not question.words or question.words == title.words or "close" not in title.actions
    return -1 if question.reverses(title) and is_whole else 0


def _has_subject_of(question: Topic, title: Topic) -> bool:
    shared, added, lost = (
        question.words & title.words,
        question.words - title.words,
        title.words - question.words,
    )
    if added - question.names or lost - title.names - title.details or (added and lost & title.names):
        return False
    return bool(shared) and len(shared) >= len(lost - title.names)


def _of_the_proposal(question: Topic, title: Topic) -> int:
    """Under "Save the library" or "Stop the bypass", "the proposal" may be what the title is against."""
    is_named = bool(question.nouns & title.nouns) or question.keeps
    if title.actions & {"not", "remove"}:
        if question.nouns <= {"propos"} and not question.keeps:
            return int(bool(title.words) and not title.protests and title.nouns <= {"propos"})
        return -1 if is_named and question.reverses(title) else 0
    return int(title.keeps == question.keeps or bool(question.nouns & title.nouns))
