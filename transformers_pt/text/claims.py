"""The claim that a title makes."""

import re

_CMV_TAG = re.compile(r"^\W*cmv\b[\s:.,\])-]*|[\s,(\[-]+cmv\W*$", re.IGNORECASE)
_OPEN_QUESTION = re.compile(
    r"\b(?:what|which|who|where|why|how)\b|^\W*+when (?:do|did|will|should)", re.IGNORECASE
)
_ASKS_FOR_MORE = re.compile(
    r"\banything else\b|\b(?:comments|ideas|suggestions|thoughts|feedback)\b.{0,3}(?:\?|on|about|for)",
    re.IGNORECASE,
)
_CLOSED_QUESTION = re.compile(
    r"\W*+(?:should|shall|is|are|was|were|do|does|did|can|could|will|would|has|have|must|ought)(?:n['’]t)?\b",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"[^.!?:]++\?")
_ANY_QUESTION = re.compile(r"[^.!?:。！？¿]++[?？]")
#: How an open question starts, perhaps after a preposition. Any other question takes a yes or no.
_OPEN_IN = {
    "de": r"(?:(?:an|auf|aus|bei|für|in|mit|nach|um|unter|von|zu|über) )?"
    r"(?:was|wie|wieso|wieviel\w*|warum|weshalb|wer|wen|wem|wann|welche\w?|inwie\w+"
    r"|wo(?:r?(?:an|auf|aus|in|über|um)|bei|durch|für|her|hin|mit|von|zu)?)",
    "es": r"(?:(?:a|con|de|en|para|por|sobre) )?(?:qu[eé]|c[oó]mo|cu[aá]l(?:es)?|qui[eé]n(?:es)?|d[oó]nde"
    r"|cu[aá]n\w*)",
    "fr": r"(?:(?:à|avec|dans|de|en|par|pour|sur) )?(?:que?|quoi|qui|quel(?:le)?s?|le(?:s?quel\w*)|laquelle"
    r"|comment|pourquoi|où|quand|combien)",
    "it": r"(?:(?:a|con|da|di|in|per|su) )?"
    r"(?:che|cosa|cos|chi|come|qual[ei]?|perch[eé]|dove|quando|quant[aeio])",
    "nl": r"(?:(?:aan|in|met|op|voor) )?(?:wat|wie|welke?|hoe\w*|waar\w*|wanneer)",
    "pt": r"(?:(?:a|com|de|em|o|para|por) )?"
    r"(?:qu[eê]|qual|quais|quem|como|onde|quando|quant[ao]s?|porqu[eê])",
}
#: Those beside English whose questions `is_yes_or_no` knows.
LANGUAGES = (*_OPEN_IN, "zh")
_OTHERS_ASK_FOR_MORE = re.compile(
    r"anmerkung|anregung|vorschläge|ideen|noch etwas|remarques|suggestion|idées|commentaires|autre chose"
    r"|sugerencia|comentario|algo más|suggeriment|commenti|osservazioni|opmerking|suggesties|sugest[õã]"
    r"|comentário|建[议議]|意[见見]",
    re.IGNORECASE,
)
_OPEN_IN_CHINESE = re.compile("什[么麼]|[为為如有]何|怎[么麼样樣]|哪|[谁誰]|多少")
_CLOSED_IN_CHINESE = re.compile(r"[吗嗎]\W*$|[是能可]否|(\w)\w?不\1")


def claim(topic: str) -> str:
    """A topic's first line, its title, without ChangeMyView's tag."""
    return _CMV_TAG.sub("", topic.partition("\n")[0]).strip()


def is_yes_or_no(title: str, language: str = "en") -> bool | None:
    """Whether a title's first question takes a yes or no. None if its wording does not tell."""
    if language != "en":
        return _elsewhere(title, language)
    question = _QUESTION.search(title[:1000])
    if not question:
        return None
    clauses = question[0].split(",")
    if _OPEN_QUESTION.match(clauses[0].strip()) or _ASKS_FOR_MORE.search(question[0]):
        return False
    if any(_CLOSED_QUESTION.match(clause) for clause in clauses):
        return True
    return False if _OPEN_QUESTION.search(question[0]) else None


def _elsewhere(title: str, language: str) -> bool | None:
    if not (question := _ANY_QUESTION.search(title[:1000])) or language not in LANGUAGES:
        return None
    if _OTHERS_ASK_FOR_MORE.search(question[0]):
        return False
    if language == "zh":
        is_open = _OPEN_IN_CHINESE.search(question[0])
        return False if is_open else True if _CLOSED_IN_CHINESE.search(question[0]) else None
    first, *later = (
        re.match(rf"\W*+(?:{_OPEN_IN[language]})\b", each.lower()) for each in question[0].split(",")
    )
    # A later clause may be the question, or only a relative clause.
    return False if first else None if any(later) else True
