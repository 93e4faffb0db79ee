"""Questions such as "Please explain your answer", which take their subject from the one before."""

import re
from collections.abc import Sequence

from transformers_pt.readers.tables import questions
from transformers_pt.text.words import words

_ASKS_WHY = (
    r"why|explain|explanation|reason(?:s|ing)?|rationale|elaborate|expand|justif\w+|details?|more|evidence"
    r"|makes|answer|response|choice|rating|score|warum|wieso|weshalb|begründ\w+|erläuter\w+|gründe"
    r"|pourquoi|expliqu\w+|précis\w+|raisons?|qué|quê|porquê|motiv\w+|raz[oóõã]\w+|perché|spieg\w+"
    r"|waarom|toe|toelicht\w+|[为為么麼原因理由]"
)
_CONDITION = r"if|wenn|falls|si|se|indien|zo|not|如"
_PADDING = (
    r"please|briefly|can|could|would|do|did|does|have|has|are|is|was|you|your|us|we|me|tell|give|gave|given"
    r"|giving|provide|state|say|said|share|add|describe|outline|set|out|let|know|use|like|wish|want|think|feel"
    r"|believe|chose|choose|chosen|selected|answered|answers|comments?|views?|a|an|the|this|that|it|so|what"
    r"|any|some|little|bit|further|additional|main|primary|supporting|support(?= your)|information|to|for|on"
    r"|of|in|about|behind|with|and|or|as|way|case|here|below|above|previous|last|question|box|space|own|words"
    r"|free|text|optional|possible|yes|no|agree|disagree|q"
    r"|bitte|sie|ihre|deine|antwort|kurz|ja|nein|nicht|nennen|die|für|veuillez|merci|de|votre|vos|réponse"
    r"|pouvez|vous|oui|non|pas|por|favor|su|tu|sua|tua|respuesta|resposta|risposta|sí|sim|não|la|per|favore"
    r"|licht|uw|je|antwoord|kunt|u|nee|niet|[请請说說明什您你的果]"
)
_FOLLOW_UP = re.compile(rf"(?:(?:{_ASKS_WHY}|{_CONDITION}|{_PADDING})(?: |$))+")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\d+[a-z]?\b")
_NAMES_ONE = re.compile(r"\b(?:to|for|in|on) (?:q|question) ?(\d+)", re.IGNORECASE)
_PART = re.compile(r"(?<=[?？.)])(?: - | \[|/).*| - Selected Choice$", re.DOTALL)


def leading_question(asked: Sequence[str], at: int) -> int | None:
    """The column that gives the question at `at` its subject, if it has none of its own."""
    if not _is_follow_up(asked[at]):
        return None
    before = [each for each in reversed(range(at)) if not _is_follow_up(asked[each])]
    if named := _NAMES_ONE.search(asked[at]):
        numbered = re.compile(rf"(?:q|question)? ?{named[1]}\b", re.IGNORECASE)
        before = [each for each in before if numbered.match(asked[each])] or before
    for each in before:
        if questions.asks_opinion(asked[each]):  # else it may be the box after "Other"
            return each if questions.is_question(asked[each]) else None
    return None


def wording(asked: Sequence[str], at: int) -> str:
    """Without the option, where each option of a question has a column."""
    stem = _PART.sub("", asked[at])
    has_options = (at and asked[at - 1].startswith(stem)) or asked[at].endswith("Selected Choice")
    return stem if has_options else asked[at]


def is_conditional(question: str) -> bool:
    """Only some were asked "If not, why not?", which the leading question alone would hide."""
    said = " ".join(words(question))
    return (
        re.match(rf"(?:q?\d+\w? )?(?:why )?(?:{_CONDITION}) (?!you (?:wish|want|would)|possible)", said)
        is not None
    )


def _is_follow_up(question: str) -> bool:
    said = words(_ASIDE.sub(" ", question[:300]))
    asks_why = any(re.fullmatch(_ASKS_WHY, word) for word in said)
    # "Any more comments?" and "Your response" stand for themselves.
    is_own = re.search(
        r"\b(?:any (?:\w+ )?comments|^(?:your )?(?:answer|response|score|rating)$)", " ".join(said)
    )
    refers = re.search(
        r"\b(?:your (?:answer|response)|why|reasons?)\b.|.\byour (?:answer|response)", " ".join(said)
    )
    return asks_why and not (is_own and not refers) and _FOLLOW_UP.fullmatch(" ".join(said)) is not None
