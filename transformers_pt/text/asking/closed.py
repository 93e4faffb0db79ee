"""What kind of answer a closed question asks for."""

import re

from transformers_pt.text.asking import has, said

#: What a survey calls its own subject.
PROPOSAL = (
    r"propos(?:als?|ed|itions?)|plans?|schemes?|projects?|applications?|changes?|polic(?:y|ies)|measures?"
    r"|trial|ideas?|options?|initiative|bill|motion|vorschlage?s?|vorhabens?|planung|massnahmen?|projekte?s?"
    r"|projets?|mesures?|propuestas?|proyectos?|medidas?|propost[ae]s?|progetto|projeto|voorstel|方案|提案"
    r"|计划|计畫"
)

_FOR_ABROAD = (
    r"unterstutzen|befurworten|dafur|sind sie fur|soutenez|approuvez|favorables?|vous pour|apoyas?|a favore?"
    r"|favorevole|sost(?:iene|ieni)|steunt?|(?:bent u|ben je) voor(?:stander)?|apoia|支持|赞成|贊成"
)
_AGAINST_ABROAD = r"(?:da)?gegen|lehnen|contre|opposee|(?:en )?contra|opone|contrari[oa]|tegen|反对|反對"
FOR = rf"support(?:ive)?|in favou?r|approve|back(?= th)|vote for|(?:are you|you are) for|{_FOR_ABROAD}"
AGAINST = rf"oppose[ds]?|object(?:ions?)?|against|{_AGAINST_ABROAD}"
AGREES = r"agree|einverstanden|stimmen|d ?accordo?|de acuerdo|eens|concorda|同意"
SHOULD = (
    r"(?:should|shall|ought)(?<!i should)(?<!you should)(?! i | you )|soll(?:te)?n?|sollen|faut il"
    r"|d(?:oit|evrait)|deber?(?:ia)?n?|dovrebbe|moet(?:en)?|应该?"
)
_YOU = (
    r"(?:do|would|are|will) you (?:(?:be|have an?y?|wish to|\w+ly|still|also|overall|in principle|\w+ or) )*?"
    r"|(?:^"
    r"|[0-9] )i (?:am |would )?|level of |your (?=\w+ (?:for|of|to) )"
    rf"|^(?=(?:in )?\w+(?: or \w+)?(?:$| (?:for|of|to|the|this|{PROPOSAL})\b))"  # a column's short name
)
_ASKS_FOR = rf"(?:{_YOU})(?:{FOR})|{_FOR_ABROAD}"
_ASKS_AGAINST = rf"(?:{_YOU})(?:{AGAINST}|(?<!or )disagree|not (?:{FOR}|agree))|{_AGAINST_ABROAD}"
# Words around a question that are no part of it.
BESIDE = (
    r"\b(?:having read|based on|as (?:set out|described|outlined|shown))\b(?:(?! do you).)*|\bor not\b"
    r"|\byes (?:or )?no\b"
)

_CONSENT = (
    r"consent\w*|terms|privacy|gdpr|newsletters?|mailing|(?:contact|e ?mail|call|send|quote|name) (?:you|me)"
    r"|(?:be|being|kept|keep you) (?:contacted|informed|updated|quoted|named|recorded|interviewed)"
    r"|(?:your|my) (?:\w+ )?(?:data|details|information|name|responses?|answers?|comments?)"
    r"|agree to(?! the prop| the plan)|(?:take|taking) part|participat\w+|code of conduct|datenschutz\w*"
    r"|(?:ihrer?|meiner?) (?:\w+ )?daten|teilnahme\w*|(?:vos|mes) donnees|confidentialite"
    r"|conditions d utilisation|(?:sus|tus|mis) datos|privacidade?|dati personali|(?:uw|mijn) gegevens|隐私"
    r"|个人信息"
)
_PERSONAL = (
    r"^(?:q ?\d+\w? |\d+ )?(?:did|have|had|were) you|^(?:q ?\d+\w? |\d+ )?(?:do you (?:currently "
    r"|\w+ly )?(?:live|work|own|use|have(?! any objection)|drive|visit|know|understand)|are you (?:an?|the"
    r"|aware|over))|support (?:an? |any (?:of the )?|your |our )?(?:local "
    r"|football )?(?:family(?: members?)?|relative|someone|anyone|person|child(?:ren)?|dependants?|team"
    r"|clubs?|charit(?:y|ies)|yourself|us)(?! [a-z]{5})|(?:need|receive|get|want) (?:\w+ )?support"
    r"|support needs?|wohnen|habitez|vive|abita|woont"
)
_RATING = (
    r"(?:dis)?satisf\w+|recommend\w*|rat(?:e|ing)|experience|staff|helpful|friendly|easy|clear(?:ly)?"
    r"|assessment|analysis|findings|description"
    r"|(?:this|the) (?:survey|questionnaire|consultation|website|information|event)|zufrieden|empfehlen"
)

_OF_A_FACT = (
    r"that|statements?|following(?! prop| plan| chang)|dass|que|che|dat"
    r"|agree(?= (?!with|or disagree(?: with|$)))"
)
_WANTS = r"(?:would you like|do you want) (?:the .* (?:to|kept|removed)|to (?:keep|remove) the)|good idea"
_EITHER = rf"(?:{FOR}|for|fur|pour|voor) (?:\w+ )?(?:or|oder|ou|o|of) (?:\w+ )?(?:{AGAINST})"
_ILL = rf"{AGAINST}|concern\w*|worr\w+|harm\w*|problems?|worse|bad|mistake|wrong|unhappy|negative\w*"
_VIEW = rf"{AGREES}|think|believe|feel|want|would you like|prefer\w*|views?|opinion|position|stance"


def is_aside(question: str) -> bool:
    """Whether it asks for consent, about the respondent, or for a rating."""
    words = re.sub(BESIDE, "", said(question)).strip()
    is_rating = has(_RATING, words) and not has(f"{_ASKS_FOR}|{_ASKS_AGAINST}|{SHOULD}", words)
    return has(_CONSENT, words) or has(_PERSONAL, words) or is_rating


def asks_side(question: str) -> bool:
    """Whether it asks if something should be done, and not if something is so."""
    words = said(question)
    agrees = has(AGREES, words) and not has(_OF_A_FACT, words)
    return agrees or has(f"{_ASKS_FOR}|{_ASKS_AGAINST}|{SHOULD}", words) or has(_WANTS, words)


def asks_view(question: str) -> bool:
    """Whether it asks what the respondent thinks, of whatever."""
    return asks_side(question) or has(_VIEW, said(question))


def meaning_of_yes(question: str) -> int:
    """-1 under "Do you object?", 0 under "For or against?" or "Any worries?", and otherwise 1."""
    words = said(question)
    if has(_EITHER, words):
        return 0
    if has(_ASKS_AGAINST, words):
        return -1
    return 0 if has(_ILL, words) and not has(f"{_ASKS_FOR}|{SHOULD}", words) else 1
