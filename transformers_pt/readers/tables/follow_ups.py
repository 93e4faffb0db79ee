"""Questions such as "Please explain your answer", which take their subject from the one before."""

import re
from collections.abc import Sequence

from transformers_pt.readers.tables import questions
from transformers_pt.text.words import words

_ASKS_WHY = re.compile(
    r"\b(?:why|how so|explain|explanation|reason(?:s|ing)?|rationale|elaborate|expand|justif\w+|details?"
    r"|evidence|(?:us|say) (?:a \w+ )?more|makes|please comment|comments? (?:on|about) (?:this|that)"
    r"|(?<=. your )(?:answer|response|choice|rating|score)|warum|wieso|weshalb|begründ\w+|erläuter\w+|gründe"
    r"|pourquoi|expliqu\w+|précis\w+|raisons?|por qu[éê]|porquê|motiv\w+|raz[oóõã]\w+|perché|spieg\w+"
    r"|waarom|toe|toelicht\w+|[为為] 什 [么麼]|原 因|理 由)\b"
)
_CONDITION = r"if|wenn|falls|si|se|indien|zo|not|如"
_PADDING = re.compile(
    rf"{_CONDITION}|please|briefly|can|could|would|do|did|does|have|has|are|is|was|you|your|us|we|me|tell|give"
    r"|gave|given|giving|provide|state|say|said|share|add|describe|outline|set|out|let|know|use|like|wish|want"
    r"|think|feel|believe|chose|choose|chosen|selected|answered|answers?|response|comments?|views?|option|a|an"
    r"|the|this|that|it|so|what|any|some|little|bit|more|further|additional|main|primary|supporting|support"
    r"|oppose|information|to|for|on|of|in|about|behind|with|and|or|as|way|case|here|below|above|previous|last"
    r"|question|box|space|own|words|free|text|optional|possible|yes|no|agree|disagree|q"
    r"|bitte|sie|ihre|deine|antwort|kurz|ja|nein|nicht|nennen|die|für|veuillez|merci|de|votre|vos|réponse"
    r"|pouvez|vous|oui|non|pas|por|favor|su|tu|sua|tua|respuesta|resposta|risposta|sí|sim|não|la|per|favore"
    r"|licht|uw|je|antwoord|kunt|u|nee|niet|[请請说說明您你的果]"
)
# Only some were asked "If not, why not?", which the leading question alone would hide.
_CONDITIONAL = re.compile(rf"(?:q?\d+\w? )?(?:why )?(?:{_CONDITION})\b(?! you (?:wish|want|would)| possible)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\d+[a-z]?\b")
_NAMES_ONE = re.compile(r"\b(?:to|for|in|on) (?:q|question) ?(\d+)", re.IGNORECASE)
_PART = re.compile(r"(?<=[?？.)])(?: - | \[|/)(.*?)\]?$| - Selected Choice$", re.DOTALL)


def titles(asked: Sequence[str], texts: Sequence[int]) -> dict[int, tuple[str, str]]:
    """For each follow-up among `texts`, the question that it follows, and its own wording if needed."""
    found = {at: each for at in texts if (each := _with_leading(asked, at))}
    taken = [found[at][0] if at in found else asked[at] for at in texts]
    return {
        at: (title, own if taken.count(title) > 1 or _CONDITIONAL.match(" ".join(words(own))) else "")
        for at, (title, own) in found.items()
    }


def _with_leading(asked: Sequence[str], at: int) -> tuple[str, str] | None:
    """Some tools write both: "Do you agree? - Please explain"."""
    if (part := _PART.search(asked[at])) and _is_follow_up(part[1] or ""):
        return asked[at][: part.start()], part[1]
    if not _is_follow_up(asked[at]):
        return None
    before = [each for each in reversed(range(at)) if not _is_follow_up(asked[each])]
    if named := _NAMES_ONE.search(asked[at]):
        numbered = re.compile(rf"(?:q|question)? ?{named[1]}\b", re.IGNORECASE)
        before = [each for each in before if numbered.match(asked[each])] or before
    lead = next((each for each in before if questions.asks_opinion(asked[each])), None)  # not "Other"'s box
    if lead is None or not questions.is_question(asked[lead]):
        return None
    stem = _PART.sub("", asked[lead])
    has_options = (lead and asked[lead - 1].startswith(stem)) or asked[lead].endswith("Selected Choice")
    return stem if has_options else asked[lead], asked[at]


def _is_follow_up(question: str) -> bool:
    rest, asks = _ASKS_WHY.subn("", " ".join(words(_ASIDE.sub(" ", question[:300]))))
    return asks > 0 and all(map(_PADDING.fullmatch, rest.split()))
