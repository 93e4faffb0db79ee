"""What an option of a closed question says by itself, such as "Tend to agree" or "Don't know"."""

import re
from functools import lru_cache
from typing import NamedTuple

from transformers_pt.text.asking import said
from transformers_pt.text.asking.closed import PROPOSAL
from transformers_pt.text.non_opinions import BLANK

#: A yes and an agreement mean what the question makes them mean. Support is always for its subject.
YES, AGREEMENT, SUPPORT = "yes", "agreement", "support"

_DEGREE = (
    r"strongly|somewhat|slightly|mostly|mainly|largely|broadly|generally|fully|completely|totally|entirely"
    r"|definitely|probably|absolutely|moderately|mildly|rather|very|fairly|quite|strong|tend to|at all"
    r"|really|in principle|overall|a lot|a little|much|i|we|am|are|m|do|would|customer|made comments"
    r"|with (?:some |minor )?(?:conditions|changes|modifications|reservations|amendments)|ich|bin|eher"
    r"|voll(?: und ganz|kommen)?|vollig|sehr|stark|gar|uberhaupt|ganz|klar|je|suis|plutot|tout a fait"
    r"|du tout|totalement|tres|assez|fortement|estoy|muy|totalmente|bastante|algo|sono|molto|abbastanza"
    r"|completamente|del tutto|per niente(?= contrari)|ik|ben|helemaal|zeer|sterk|mee|enigszins|plenamente"
    r"|非常|完全|比较|强烈|很|太|我"
)
_PARTLY = r"part(?:ial)?ly|in part|teilweise|en partie|en parte|in parte|parcialmente|deels|部分"
_OF_IT = (
    r"(?: (?:to|of|with|for))?(?: (?:it|this|(?:(?:the|this|these) )?(?:planning "
    rf"|proposed )?(?:{PROPOSAL})))?"
)
#: For each kind, the words for and the words against.
_WORDS = {
    YES: (r"yes|y|true|ja|wahr|oui|vrai|si|sim|是的?", r"no|not|n|false|nein|falsch|non|nee|nao|否|不是?"),
    AGREEMENT: (
        r"agreed?|stimme zu|einverstanden|zustimmung|d ?accord[o]?|de acuerdo|eens|concordo|同意",
        r"disagreed?|stimme nicht zu|lehne ab|ablehnung|en des?acuerdo|en desaccord|in disaccordo|oneens"
        r"|discordo",
    ),
    SUPPORT: (
        r"(?:in )?support(?:s|ive|ing|er)?|for|pro|in favou?r|approve|dafur|befurworte|pour|favorables?"
        r"|a favor|favorevole|a favore|voor|支持|赞成|贊成",
        r"oppos(?:e[ds]?|ing|ition)|object(?:s|ion|ing|or)?|against|con|disapprove|unsupportive|dagegen"
        r"|contre|defavorables?|opposee?|(?:en )?contra|contrari[oa]|tegen|反对|反對",
    ),
}
_NEGATION = r"(?:not|nicht|pas|no|non|niet|nao|nada|per niente|poco) |不"
_NEITHER = re.compile(
    r"(?:i |customer made comments )?neither\b.*|.*\bnor\b.*|neutral\w*|maybe|perhaps|undecided|unsure"
    r"|other\b.*|(?:i )?(?:am |m )?not (?:sure|certain)\b.*|(?:i )?(?:do not|don t) (?:know|mind|care)\b.*"
    r"|dk|mixed\b.*|(?:i have )?no (?:strong )?(?:opinion|views?|preference|idea|feelings?|comments?)\b.*"
    r"|(?:it )?depends|(?:i )?(?:prefer not to|(?:would )?rather not|can not) (?:say|answer)|not applicable"
    r"|indifferent|abstain|(?:general )?(?:comments?|observations?)(?: only)?|need more information"
    r"|unentschieden|teils teils|weder\b.*|(?:ich )?weiss (?:es )?nicht|keine (?:angabe|meinung)|vielleicht"
    r"|enthaltung|sonstiges|neutr[eo]|n[ie] .+ n[ie] .+|(?:je )?ne sais pas|sans (?:avis|opinion)"
    r"|ne se prononce pas|nsp|peut etre|autre|no (?:lo )?(?:se|sabe)\b.*|ns nc|indiferente|tal vez|otro"
    r"|non (?:lo )?so|forse|altro|neutraal|noch .*|weet (?:ik )?(?:het )?niet|geen mening|misschien|nao sei"
    r"|nem .*|talvez|中立|一般|不知道|不确定|无所谓|不清楚"
)
_NUMBERING = re.compile(r"^\W*(?:\d+|[a-gA-G](?=[.)]))[\s.):=–-]+(?=[^\W\d])|\s*[(\[=–-]\s*\d+[)\]]?$")
_REASON = re.compile(r"\s*(?:[,;:(，]|\s[-–—]\s|\s(?=but |I |i ))\s*")


class Leaning(NamedTuple):
    #: 1 for, -1 against and 0 for neither.
    sign: int
    kind: str = ""
    #: "Partly agree" is the middle of a scale that has no "Partly disagree".
    is_partial: bool = False


def is_blank(answer: str) -> bool:
    """Such as "Not answered", or a statistics program's code for that."""
    is_code = re.fullmatch(r"[-–.?\s]*|-[6-9]{2,3}(?:[.,]0)?", answer) is not None
    return is_code or re.fullmatch(BLANK, said(answer)) is not None


@lru_cache(maxsize=2**12)
def leaning(answer: str) -> Leaning | None:
    """None if it does not plainly say. A verdict may have more after it, as in "No, not as it stands"."""
    option = _NUMBERING.sub("", answer[:200].strip())
    verdict, *rest = _REASON.split(option, maxsplit=1)
    first, second = _plain(said(verdict)), _plain(said("".join(rest)))
    if first and second and first.sign and first.sign != second.sign:
        return None
    if found := _plain(said(option)):
        return found
    is_partial = re.fullmatch(rf"(?:but )?(?:only )?(?:{_PARTLY})", said("".join(rest))) is not None
    return first and first._replace(is_partial=first.is_partial or is_partial)


def _plain(words: str) -> Leaning | None:
    if _NEITHER.fullmatch(words) or re.fullmatch(_PARTLY, words):
        return Leaning(0)
    rest, partial = re.subn(rf"(?<![a-z])(?:{_PARTLY})(?![a-z])", "", words)
    rest = " ".join(re.sub(rf"(?<![a-z])(?:{_DEGREE})(?![a-z])", "", rest).split())
    for kind, sides in _WORDS.items():
        for sign, own in zip((1, -1), sides, strict=True):
            if re.fullmatch(f"(?:{own}){_OF_IT * (kind != YES)}", rest):
                return Leaning(sign, kind, bool(partial))
        if kind != YES and re.fullmatch(f"(?:{_NEGATION})(?:{sides[0]}){_OF_IT}", rest):
            return Leaning(-1, kind, bool(partial))
    return Leaning(1, YES) if words in ("definitely", "probably", "absolutely") else None
