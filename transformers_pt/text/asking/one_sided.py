"""Open questions that invite one side, such as "What is the biggest benefit?"."""

import re

from transformers_pt.core.labels import OPPOSITE
from transformers_pt.text.asking import BADS, GOODS, has, said, whole
from transformers_pt.text.asking.proposals import Topic, relation

PRO, CON = "pro", "con"
#: Of a question such as "What could be better?": its answers do not show a side, and its points have none.
NEITHER = ""

# So "benefit" is not the start of "benefit cap".
_ENDS = (
    r"(?=$| (?:of|with|about|for|to|in|from|on|at|that|which|you|if|do|does|did|would|will|could|might|may"
    r"|have|has|is|are|was|were|can|or|and|when|regarding|matters?|we|the|this|it|\w+ed|arising|relating"
    r"|facing|text|\d+)\b)"
)
_ASPECT = r"(?:things?|parts?|aspects?|points?|features?|impacts?|effects?|idea|comments?|feedback|changes?)"
_ADVERB = r"(?:most |\w+ly )?"
_LIKES = r"(?:liked?|loved?|enjoy(?:ed)?|value|appreciate)(?! to\b)"
_BACKS = r"(?:support|agree|in favou?r)\w*"
#: In this order, since "not like" holds "like".
_CUES = {
    CON: rf"(?:(?:{BADS})s?|cons|dislikes|harms?|fears?|reservations|frustrations?|criticisms?"
    rf"|(?<!this )(?<!the )issue|(?<=any )issues|issues(?= with| \w+ you)){_ENDS}"
    rf"|(?:worst|bad|negative|adverse|unintended|least favou?rite) (?:{_ASPECT}|consequences?)"
    rf"|not (?:you )?(?:{_LIKES}|{_BACKS}|work(?:ing)?(?: well)?|go (?:well|ahead))"
    rf"|(?:you )?{_LIKES} (?:the )?least|least {_LIKES}|disliked?|hate|opposed?|opposing|opposition"
    r"|object(?:ing)?|disagree(?:ing)?(?! with you)|against|worried|concerned|unhappy"
    r"|(?:worr|concern|bother|annoy|frustrat|disappoint|stop|prevent)\w* you|puts? you off|wrong|badly"
    r"|(?:and|or) least|(?:is|was) bad|(?<=or )bad|worse|(?:negative|adverse)ly|(?<=or )negative|nachteile?"
    r"|probleme|bedenken|sorgen?|risiken|einwande|schwachen|stort|(?:da)?gegen|lehnen"
    r"|gef(?:all|iel)t? (?:\w+ ){1,5}(?:nicht|weniger|wenigsten)|inconvenient(?:e?s)?|inquiet\w+"
    r"|craintes?|risques?|problemes|points? (?:faibles?|negatifs?)|aimez vous (?:pas|le moins)|deplait"
    r"|contre|desventajas?|riesgos?|problem(?:as?|i|en)|preocupa\w*|(?:no|menos) [lt]e gusta|contra"
    r"|svantaggio?|preoccupa\w*|non [lt][ei] piace|nade(?:el|len)|probleem|zorgen|bezwa\w+|minpunten|tegen"
    r"|desvantage(?:m|ns)|不喜欢|不满意|缺点|坏处|弊|担[心忧]|顾虑|反对|(?:最大的?|主要的?|什么|哪些)问题",
    PRO: rf"(?:(?!(?<=housing )benefit|(?<=child )benefit)(?:{GOODS})s?|pros|merits?"
    rf"|likes){_ENDS}|(?:best|good|great|positive|favou?rite) {_ASPECT}"
    r"|(?:is|was|s) (?:good|best|great|positive)(?= about|$| and| or)"
    rf"|(?<!would )(?:you|i) {_ADVERB}{_LIKES}|(?:you (?:are )?|for (?:your )?){_ADVERB}{_BACKS}|in favou?r"
    r"|good or|(?:went|works?|worked|working|do|doing) well|(?:help|excit|pleas)(?:e[ds]|s) you"
    r"|g[eo]t right|has improved|appeals to you|you gain|better or|vorteile?|vor und|starken"
    r"|gef(?:all|iel)t?|finden sie gut|(?:spricht|sind sie) (?:da)?fur|unterstutzen|avantages?|benefices?"
    r"|atouts?|points? (?:forts?|positifs?)|(?:aimez|appreciez|soutenez) vous|favorable|(?<!il )vous plait"
    r"|ventajas?|beneficios?|[lt]e gusta|apoya|a favor|vantaggio?|benefici|[lt][ei] piace|voorde(?:el|len)"
    r"|voor en|pluspunten|bent u voor|vindt u goed|vantage(?:m|ns)|喜欢|优点?|好处|利(?=弊)|支持",
    NEITHER: r"improved?|improvements?|(?:do|done|be|been) (?:better|differently)|(?:you|we|be) changed?"
    r"|what changes|verbess\w+|amelior\w+|mejorar\w*|migliorar\w*|verbeter\w+|melhorar|改进",
}
_ANY_ANSWER = (
    r"comments?|feedback|thoughts|(?<!in your )(?:views?|opinions?)|(?:think|feel) (?:of|about)|otherwise"
    r"|whether|or (?:why )?not|outweigh\w*|meinung|halten sie|anmerkungen|avis|pensez|commentaires|opina"
    r"|comentarios"
)
# In "hopes and fears", what is joined to the cue may be the other side, in words that we do not know.
_JOINED = (
    r"(?<!_ )\b(?:and|or) (?:any |the )?_"
    r"|_ (?:and|or) (?!(?:\w+ )?_|why|how|what|where|suggest|question|issue|explain)"
)
_ASIDE = r"\((?!or |and )[^()]*\)"
_NUMBER = r"(?:q? ?\d+\w? )?"
_YES_OR_NO = (
    rf"{_NUMBER}(?:is|are|was the|do|does|did|would|will|has|have|can|could|should)\b(?!.*\bany| you (?:tell"
    r"|desc|list))"
)
_ASKS = r"what|which|why|how|please|tell|describe|list|^name|explain|any|anything|if you"
_ASKS_ABROAD = (
    rf"{_NUMBER}(?:(?:was|welche\w?|warum|wo|worin|wie|bitte|quel(?:le)?s?|que?|pourquoi|comment|cual(?:es)?"
    r"|por que|como|qual[ei]?|quais|(?:che )?cosa|perche|wat|welke?|waarom|hoe|o que|(?:haben|sehen) sie"
    r"|avez vous|tiene algun\w*|heeft u)\b|.*(?:什么|哪|如何))"
)
_VERBS = r"is|are|was|were|do|does|should|will|would|can|must|have|has"
_ASKS_WHY = r"(?:and |if so |if yes )?(?:why|how|what are they|which|where|warum|pourquoi|por que)\b"
_IF = (
    rf"{_NUMBER}(?:if (?:you (?:answered|said|selected|ticked) )?|wenn |falls |si |zo )(?:(yes|so|ja|oui)"
    r"|not?|nein|non|nee)\b"
)
# A problem that the proposal would solve, or one of today, speaks for it.
_OF_TODAY = (
    r"solve[ds]?|address\w*|fix\w*|tackle\w*|overcome|deal|mitigat\w+|should|current(?:ly)?|existing|today"
    r"|now|at present|(?:reduce|ease) your"
)
_FILLING = r"most|least|any|cause|bring|bigg?est|main|foresee|expect|experienced?|noticed?|had|matters?"


def invited(question: str, proposal: str = "", follows_proposal: bool = False) -> str | None:
    """The side that a question invites, toward the `proposal`. None if it invites both, or any answer.

    `follows_proposal` tells whether the question before it asked for a yes to the proposal.
    """
    last = re.split(r"(?<=[?？]) (?:- |\[)", question)[-1]  # some tools write the leading question too
    own = question if said(last) in ("", "text", "response", "open ended response", "comment") else last
    cues = {x: _cues(x) for x in re.findall(r"[^?？.!。:]+[?？]?", re.sub(_ASIDE, "", own[:600]))}
    sides = {side for each in cues.values() for side in each or ()}
    if not sides and (condition := re.match(_IF, said(own))) and not re.search(r"\bor\b| if no", said(own)):
        return (PRO if condition[1] else CON) if follows_proposal else NEITHER
    asks_more = any(
        x[-1] in "?？" and not each and not re.match(_ASKS_WHY, said(x)) for x, each in cues.items()
    )
    if not sides or asks_more or (PRO in sides and len(sides) > 1):
        return None
    side = max(sides)
    words, subject = next((said(x), each[side]) for x, each in cues.items() if each and side in each)
    if not side or has(_OF_TODAY, words):
        return NEITHER
    return _toward(side, Topic.asked(whole(_FILLING).sub(" ", subject)), Topic.of(proposal))


def _cues(sentence: str) -> dict[str, str]:
    """For each side that it names, the words that follow. A claim or a closed question has none."""
    if not _is_open(sentence):
        return {}
    words, found = said(sentence), {}
    for side, cue in _CUES.items():
        if first := whole(cue).search(words):
            found[side], words = words[first.end() :], whole(cue).sub("_", words)
    has_other = any(has(_CUES[x].replace(_ENDS, ""), words) for x in (PRO, CON) if x not in found)
    return {} if has_other or re.search(_JOINED, words) or has(_ANY_ANSWER, words) else found


def _is_open(sentence: str) -> bool:
    """A question that asks for things, or a column's name such as "Main concerns"."""
    words, clauses = said(sentence), map(said, sentence.split(","))
    if re.match(_YES_OR_NO, words):
        return False
    if has(_ASKS, words) or any(re.match(_ASKS_ABROAD, each) for each in clauses):
        return True
    start = " ".join(words.split()[:3])
    is_label = len(words.split()) <= 8 and not has(_VERBS, words) and sentence[-1] not in "?？"
    is_named = any(has(each, start) for each in _CUES.values())
    return is_named and (is_label or (words.isascii() and len(words.split()) <= 2))


def _toward(side: str, subject: Topic, proposal: Topic) -> str:
    """A benefit of a scheme speaks against its removal."""
    if proposal.is_empty:
        return side
    if subject.is_empty:  # under "Remove the scheme", it could be the scheme's or the removal's
        return NEITHER if "remove" in proposal.actions and proposal.nouns - {"propos"} else side
    if sign := relation(subject, proposal):
        return side if sign > 0 else OPPOSITE[side]
    is_apart = not (subject.actions or subject.words & proposal.words or proposal.actions & {"not", "remove"})
    return side if is_apart or subject.actions == proposal.actions or subject.nouns == {"propos"} else NEITHER
