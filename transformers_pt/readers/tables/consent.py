"""Which responses are not for publication.

Forms ask either way round ("May we publish your response?", "Keep it confidential?"), or offer options that
speak for themselves. Where an answer is unclear, the response is not published.
"""

import re
from collections.abc import Iterable

from transformers_pt.readers.tables import contents, questions
from transformers_pt.text.non_opinions import non_answer

_PUBLISH = (
    r"publish(?:e[ds]|ing|able)?|publication|publicly|(?:made?|be) (?:\w+ ){0,3}public|disclos\w+"
    r"|quot(?:e[ds]?|ing|able|ations?)|veröffentlich\w+|zitier\w+|publi(?:er|ée?s?|ez|ions)"
    r"|publica(?:r|d[oa]s?|ción|ção)"
    r"|publiquen?|pubblica\w+|publice\w+|publicatie|gepubliceerd|openbaar|公开|公開|发布|公布"
)
_SECRET = (
    r"confiden(?:tial\w*|ce|tiel\w*|cial\w*|ziale)|private|vertraulich\w*|riservat\w+|vertrouwelijk|保密"
)
_NOT = (
    r"not|no|never|don t|dont|cannot|withh[eo]ld|refuse\w*|object|opt(?:ed)? out|nicht|kein\w*|nein"
    r"|pas|non|não|niet|geen|nee|不"
)
_RESPONSE = (
    r"(?:response|answer|comment|submission|feedback|representation|view|word|repl(?:y|ie)|contribution"
    r"|information|evidence|stor(?:y|ie))s?|antwort\w*|stellungnahme|beitrag|kommentar\w*|réponses?"
    r"|commentaires?|respuestas?|respostas?|coment[aá]rios?|rispost[ae]|contributo|reactie|antwoord\w*"
    r"|回答|意见|回复"
)
_OWN = (
    r"your|my|this|these|our|ihre?\w?|meine?\w?|deine?\w?|votre|vos|ma|mes|mon|sus?|tus?|mis?|[st]ua|mia|minha"
    r"|uw|mijn|je|[您你我]的"
)
_NAME = (
    r"names?|identity|details|address|e ?mail|organi[sz]ation|anonym\w*|an[oó]nim\w+|anoniem|attribut\w+"
    r"|namens?|nom|nombre|nome|naam|姓名|匿名"
)
_CONSENT = r"consent\w*|permission|einwilligung|zustimmung|einverständnis|autori[sz]a\w+|toestemming|^public$"
_HANDLING = r"status|privacy|visibility|handling|sharing|preferences?|notes?"
_PADDING = (
    r"ok|okay|happy|content|willing|agreed?|allow(?:ed)?|can|may|we|us|i|am|are|to|for|be|being|is|as|in|with"
    r"|keep|kept|treat(?:ed)?|do|would|like|want|wish|give|please|request(?:ed)?|marked|flag|y|n|yes|or|it|me"
    r"|you|q|given|online|public|share|only|options?|choice|level|zur|der|de|ne|alla|[同意是否]|\d+"
)
_OF_RESPONSE = (
    r"consultation|survey|written|full|own|individual|anonymi[sz]ed|free|text|open|name|and|or|details"
)
_YES = (
    r"yes|y|true|1|x|ok|checked|ticked|selected|(?:i )?(?:agreed?|consent|accept|am happy)|granted|given"
    r"|full|ja|wahr|oui|vrai|s[iíì]|sim|是|同意"
)
_NO = rf"{_NOT}|n|false|0|2|unchecked|(?:i )?(?:disagree|do not|don t)|declined?|falsch|faux|否"
_MOST_OPTIONS = 12
_CLAUSE = re.compile(r"^(?:no|non|nein)(?:[,.:;]| [-–(]) ?", re.IGNORECASE)


def _whole(pattern: str) -> re.Pattern[str]:
    """As whole words, in the scripts that have spaces."""
    return re.compile(rf"(?<![a-zà-ÿ0-9])(?:{pattern})(?![a-zà-ÿ0-9])")


_TOPIC = _whole(f"(?P<secret>{_SECRET})|{_PUBLISH}")
_LABEL_WORD = _whole("|".join([_PUBLISH, _SECRET, _NOT, _RESPONSE, _OWN, _CONSENT, _HANDLING, _PADDING]))
_NO_LABEL = re.compile(r"(?:is )?quote[ds]?(?: status)?|confidence(?: level)?")  # a tweet's, a model's
_YOURS = rf"(?:{_OWN}) ?(?:(?:{_OF_RESPONSE}) )*(?:{_RESPONSE})"
_ABOUT_RESPONSE = _whole(
    rf"{_YOURS}|quote (?:you|me)|be(?:ing)? quoted|what you (?:\w+ )?(?:wr|sa)\w+|publishing preference"
    r"|(?:consent|permission|happy|content|willing) (?:\w+ ){0,3}(?:publication|be published)$"
)
_MAY_USE = re.compile(
    rf"(?:(?:may|can) we|(?:consent|permission|happy) (?:\w+ ){{0,3}})\s?(?:share|use|include) {_YOURS}"
    rf"|(?:may|can|consent to|happy for) {_YOURS} (?:to )?be(?:ing)? (?:shared|used|included)"
)
_ASKS_OPINION = _whole(
    r"in your view|your (?:views|comments|feedback) (?:on|about)|(?:explain|reasons? for) your \w+"
)
_NEGATION = _whole(_NOT)
# "Publish without my name" and "Do not publish my name" both let the response be published.
_ONLY_THE_NAME = _whole(
    rf"no name|(?:without|ohne|sans|sin|senza|sem|zonder|(?:but|and) not|not with) (?:\w+ ){{0,2}}"
    rf"(?:{_NAME})"
    rf"|(?:(?:{_NOT}) (?:\w+ ){{0,3}})?(?:{_PUBLISH}|keep|withhold|treat) (?:(?:{_OWN}) )?"
    rf"(?:personal |contact )?(?:{_NAME})(?<!ly)"
    rf"(?! (?:and|or|nor|with|alongside) )(?: (?:as |in )?(?:{_SECRET}))?"
    rf"|(?:{_OWN}) (?:personal |contact )?(?:{_NAME}) "
    rf"(?:(?:to|be|is|kept|will|may|can|remains?|not|nicht) )*(?:{_SECRET}|{_PUBLISH})"
)
_THIS = r"(?:this|(?:this|my|our) (?:response|comments?|answers?|submission))"
_IN_TEXT = re.compile(
    r"(?:^|[.!\n(\[] ?)"
    r"(?:(?:this \w+ is )?(?:not for publication|(?:\w+ and |strictly )?confidential(?=:))"
    rf"|(?:please )?(?:do not|don.t) (?:publish|quote) (?:me|{_THIS})"
    rf"|(?:please )?(?:keep|treat) {_THIS} (?:as |in )?confiden\w+)(?:,? please)? ?(?:[.!:)\]\n–-]|$)",
    re.IGNORECASE,
)


def refusing(question: str, cells: Iterable[str]) -> dict[str, bool]:
    """Whether each answer refuses publication. Empty if the question is about something else."""
    said, answers = _gist(question), set(cells) - {""}
    is_label = _is_label(said) and not _NO_LABEL.fullmatch(said)
    if _TOPIC.search(said) and (is_label or _ABOUT_RESPONSE.search(said)):
        # The question itself decides, and not what is explained around it.
        sentences = re.split(r"(?<=[.?!])\s", question)
        ordered = [*(each for each in sentences if "?" in each), *reversed(sentences), question]
        topic = next(filter(None, (_TOPIC.search(_gist(each)) for each in ordered)))
        return _closed(answers, yes_refuses=_refuses(topic))
    if (is_label and _whole(_CONSENT).search(said)) or _MAY_USE.search(said):
        return _closed(answers, yes_refuses=False)
    is_about = bool((is_label and _whole(_HANDLING).search(said)) or _ABOUT_RESPONSE.search(said))
    if not is_about and len(answers) > _MOST_OPTIONS:
        return {}
    found = [
        each for each in answers if _is_refusal(each, is_about, is_asked=questions.is_question(question))
    ]
    is_closed = not any(each[-1] in ".!" and contents.is_wordy(each) for each in answers.difference(found))
    return dict.fromkeys(found, True) if is_closed or said in ("note", "notes") else {}


def _is_refusal(answer: str, is_about: bool, *, is_asked: bool) -> bool:
    """Under another heading, "Private" may be a sector, and "Do not publish" an opinion on a report."""
    if len(answer) > 80 or not _stated(answer) or not _is_label(said := _said(re.split(" [-–(]", answer)[0])):
        return False
    return is_about or bool(_ABOUT_RESPONSE.search(said) or (_whole(_PUBLISH).search(said) and not is_asked))


def _is_label(said: str) -> bool:
    return not _LABEL_WORD.sub("", said).strip()


def _gist(question: str) -> str:
    return _ASKS_OPINION.sub("", _ONLY_THE_NAME.sub("", _said(question)))


def asked_in(text: str) -> bool:
    """Whether a response itself says that it is not for publication."""
    return _IN_TEXT.search(text) is not None


def _closed(answers: set[str], *, yes_refuses: bool) -> dict[str, bool]:
    """A blank beside another's permission is no permission."""
    if len(answers) > _MOST_OPTIONS and not contents.mostly(
        _whole(f"{_YES}|{_NO}").match, [*map(_said, answers)]
    ):
        return {}
    known = {each: found for each in answers if (found := _meaning(each, yes_refuses)) is not None}
    if sum(each[-1] in ".!" and contents.is_wordy(each) for each in answers - known.keys()) >= len(known):
        return {}
    unclear = {each: not (yes_refuses and non_answer(each)) for each in answers}
    return unclear | known | {"": not yes_refuses and not all(known.values())}


def _meaning(cell: str, yes_refuses: bool) -> bool | None:
    if (stated := _stated(cell)) is not None:
        return stated
    answer = _said(cell)
    if re.match(r"\d+ (?!0$)\d", answer):  # a date
        return None
    if answer in ("public", "named"):
        return False
    if _whole(_NO).match(answer):
        return not yes_refuses
    if re.search(rf"only (?:\w+ )?(?:{_RESPONSE})|(?:{_RESPONSE}) only", answer):
        return False
    if _whole(_NAME).search(answer):  # "Yes, anonymously"
        return yes_refuses and not _ONLY_THE_NAME.search(answer) and bool(_whole(_YES).match(answer))
    return yes_refuses if _whole(_YES).match(answer) else None


def _stated(answer: str) -> bool | None:
    """What an option such as "No, keep it private" says by itself."""
    rest = re.sub(r"^no (?=i |my |please |keep |treat |it |you )", "", _said(_CLAUSE.sub("", answer)))
    if topics := list(_TOPIC.finditer(_ONLY_THE_NAME.sub("", rest))):
        return any(map(_refuses, topics))
    return False if _ONLY_THE_NAME.search(rest) and _TOPIC.search(rest) else None


def _refuses(topic: re.Match[str]) -> bool:
    before = " ".join(topic.string[: topic.start()].split()[-8:])
    negated = _NEGATION.search(before) or re.match(
        r" (?:\w+ ){0,2}(?:pas|niet|nicht)\b", topic.string[topic.end() :]
    )
    return bool(topic["secret"]) != bool(negated)


def _said(text: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:1000])
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
