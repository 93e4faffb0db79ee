"""Texts that stand in for a comment: non-answers, and pointers to an attachment."""

import re

from transformers_pt.text.words import words

NON_ANSWER = "non-answer"

# These are matched against lower-case words with single spaces, so "N/A." is "n a".
#: What a survey tool writes where nothing was answered.
BLANK = r"n ?a|nan|null|no (?:answer|response)|not answered|(?:left )?blank|skipped|missing"
# Each Chinese or Japanese character is a word.
_ELSEWHERE = "|".join(
    [
        r"keine(?: (?:weiteren )?(?:angaben?|ahnung|meinung|anmerkungen?|vorschläge))|k a|kein kommentar",
        r"(?:ich )?wei(?:ß|ss) (?:ich |es )?nicht|s o|entfällt",
        r"sans (?:commentaires?|avis|opinion|objet)|r ?a ?s|aucune? (?:idée|avis|commentaire|remarque)",
        r"(?:je )?(?:ne )?sais pas|nsp|rien à (?:dire|ajouter|signaler)|pas (?:d avis|de commentaires?)",
        r"(?:sin|sem) coment[aá]rios|ns nc|n[oã]o? (?:lo )?(?:s[eé]i?|aplica)",
        r"nada que (?:añadir|decir|comentar)",
        r"non (?:lo )?(?:so|saprei)|nessun commento|(?:niente|nulla) da (?:aggiungere|dire)",
        r"geen (?:idee|mening|opmerkingen|commentaar)|n ?v ?t|(?:ik )?weet (?:ik |het )?niet",
        r"(?:暂 |暫 )?(?:无|無|没 有|沒 有|没|沒)(?: 意 见| 意 見| 建 议| 建 議)",
        r"(?:我 )?不 (?:知 道|清 楚)|同 上",
        r"わ か り ま せ ん|нет комментариев|не знаю",
    ]
)
_AFTER = (
    r"(?: (?:on|about) this(?: one| question)?)?"
    r"(?: (?:at (?:this (?:time|stage|point)|the moment|present)|for now|here))?(?: thanks| thank you)?"
)
_NOTHING = re.compile(
    r"(?:(?:sorry|no|i|i have|i ve|there is|there are|none) )?"
    r"(?:nil|(?:none|nothing)(?: at all| really| much|(?: that)? (?:i can think of|comes to mind))?"
    r"|can ?(?:no)?t think of any(?:thing)?|keine[nrs]?|nichts|aucune?|rien|ningun[oa]|nenhuma?|nada"
    r"|nessun[oa]|niente|nulla|geen|niets|(?:暂 |暫 )?(?:无|無|没 有|沒 有|没|沒)"
    rf"|(?:特 に )?(?:な し|あ り ま せ ん)|없음){_AFTER}"
)
_NON_ANSWER = re.compile(
    r"(?:(?:sorry|no|i|i have|i ve|there is|there are|n ?a|none) )?"
    rf"(?:{BLANK}|n ?a (?:none|nothing)|n ?k|nothing (?:else|more|further)"
    r"|nothing(?: really| else| more| further| much)? to (?:add|say|comment|report)"
    r"|no (?:further |other |more |additional )?(?:comments?|answers?|response|opinion|idea"
    r"|views?|suggestions?|feedback|thoughts|remarks)(?: to (?:add|make)| given| provided)?"
    r"|not (?:applicable|provided|given|stated|specified|available|sure)|does not apply"
    r"|(?:don ?t|do not) know(?: enough(?: to (?:say|comment))?)?|unanswered"
    r"|(?:(?:respondent |participant )?(?:did ?n(?:o| )?t|declined to|chose not to) (?:answer|respond|say))"
    r"|dunno|idk|dk|unsure|prefer not to (?:say|answer)|skip"
    rf"|x+|test|asdf\w*|undefined|ditto|dito|idem|ibid|{_ELSEWHERE}){_AFTER}"
)
# A statistics program's code for a blank, and a spreadsheet's error in any language.
_CODE = re.compile(
    r"(?:-[6-9]{1,5}|9{2,4}[7-9])(?:[.,]0+)?|#[¡¿]?[A-ZÀ-ÝА-Я/0_]{3,12}[!?]|#N/?[ADV]|#NULL|Err:\d{3}"
)
# "Same as Q1" and "See my answer above": a word that points, a place, and nothing of its own.
_POINTS = (
    r"see|as|same|per|refer|cf|answered|covered|already|ditto|siehe|wie|vgl|voir|comme|idem|ver|véase|igual"
    r"|mism[oa]|vedi|come(?= sopra)|zie|zoals|[见見同]"
)
_PLACE = (
    r"above|below|before|previous(?:ly)?|earlier|prior|preceding|last|first|other|elsewhere|already|q\d+[a-z]?"
    r"|qs?|qn|questions?|section|answers?|responses?|comments?|oben|vorher\w*|frage|dessus|haut|précédente?"
    r"|arriba|anterior|acima|pregunta|pergunta|sopra|precedente|domanda|boven|hierboven|vorige|vraag|[上前题題]"
)
_AROUND = (
    r"please|my|our|the|i|we|have|ve|to|for|in|at|on|and|of|this|given|stated|said|mentioned|explained|noted"
    r"|outlined|reply|reasons?|points?|one|you|with|no(?= \d)|\d+[a-z]?"
    r"|antwort|meine|bei|zu|ci|plus|la|ma|réponse|respuesta"
    r"|resposta|risposta|antwoord|mijn|mi|que|a|lo|第"
)
_POINTER = re.compile(
    rf"(?=.*\b(?:{_POINTS})\b)(?=.*\b(?:{_PLACE})\b)(?:(?>(?:{_POINTS}|{_PLACE}|{_AROUND})(?: |$)))+"
)
# To these, "None" is no answer. To "What worries you?" it is one.
_ASKS_FOR_WORDS = re.compile(
    r"\b(?:comments?|remarks?|feedback|thoughts|(?<!in )(?:your|any|other) (?:views?|opinions?|impressions?)"
    r"|think (?:of|about)|feel about|(?:to|you) (?:add|say|share)|(?:to|else) tell us"
    r"|(?:us|we) (?:to|should) know|anything else\W*$"
    r"|anmerkung\w*|kommentar\w*|meinung|halten sie|commentaires?|remarques?|avis|pensez|coment[aá]rios?"
    r"|opinión|opina|commenti|pensa|opmerkingen|mening)\b|意见|看法",
    re.IGNORECASE,
)
_ASKS_FOR_THINGS = re.compile(
    r"\b(?:what|which|any|anything|list|describe|name|how (?:\w+ ){1,5}(?:improved?|affect|change)"
    r"|was|welche\w?|quel(?:le)?s?|qu[eé]?|quoi|cuál(?:es)?|qua(?:l|is|l[ei])|cosa|wat|welke?)\b.*[?？]"
    r"|什么|哪|^\W*(?:q?\d+\W+)?(?:please )?(?:list|describe|name|tell us (?:what|about any)|what)\b"
    r"|\b(?:benefit|(?:dis)?advantage|drawback|concern|problem|barrier|risk|(?:dis)?like"
    r"|improvement)s?\b",
    re.IGNORECASE,
)
_PAPER = (
    r"(?:comment|letter|response|submission|file|doc|document|pdf|report|statement|paper|testimony|note|memo"
    r"|petition|representation|correspondence|feedback|remark|sheet|page|photo|email)s?"
)
# A garage may be attached too, and a garden enclosed.
_ATTACHMENT = re.compile(
    r"\b(?:see|find|refer to|read|review|accept|consider|per|submits?) (?:\w+ ){0,4}(?:attachments?\b"
    rf"|(?:attached|enclosed|uploaded)(?:$| (?:\w+ ){{0,4}}{_PAPER}\b"
    r"| (?:for|from|regarding|re|on|below|thanks?)\b))"
    rf"|\b{_PAPER} (?:(?:\w+ ){{0,8}}(?:is|are|been) )?(?:attached|enclosed)\b"
    r"|^(?:please )?(?:see|refer to|as per|as in|as set out in) (?:the |my |our )?"
    r"(?:(?:full|written|separate|covering|main|earlier|previous|formal|original|detailed|emailed) )*"
    rf"(?:{_PAPER}|appendix|annex)(?: \w)?(?: (?:of|dated|sent) \w+(?: \w+){{0,2}})?$"
    r"|^(?:siehe (?:anhang|anlage)|ver (?:archivo |documento )?(?:adjunto|anexo)|voir (?:la )?pièce jointe"
    r"|vedi allegato|zie bijlage|(?:[请請详詳] )?[见見] 附 件)$"
    r"|^(?:attached|attachments?|enclosed)"
    r"(?:$| (?:please|is|are|you|find|files?|letter|comments?|documents?)\b)"
)
_OPINION = re.compile(
    r"\b(?:oppos\w+|support\w*|object\w*|against|favou?r|urge|should|must|because|not|(?<!docket )no"
    r"|never|too|wrong|reject|(?:dis)?agree|concern\w*|will|would|shows?|proves?|but|why|bad|good|unfair|dangerous|stop)\b"
)
_COURTESY = re.compile(
    r"\W*+(?:thank|dear|hello|good (?:morning|afternoon)|sincerely|regards|\W*+$)", re.IGNORECASE
)


def non_answer(text: str) -> str | None:
    """Why what someone typed into a form is no answer, or None. "No" and "None" may be answers."""
    if len(text) > 300:
        return None
    said = " ".join(words(text))
    if _NON_ANSWER.fullmatch(said) or _POINTER.fullmatch(said) or _CODE.fullmatch(text):
        return NON_ANSWER
    if _ATTACHMENT.search(said) is None:
        return None
    sentences = [each for each in re.split(r"(?<=[A-Za-z)]{3}[.!?])\s+|\n", text) if not _is_formality(each)]
    only_points = len(sentences) <= 1 and not _OPINION.search(" ".join(words(" ".join(sentences))))
    return "only an attachment" if only_points else None


def says_none(text: str) -> bool:
    """Such as "Nothing". Whether that is an answer depends on the question."""
    return len(text) < 80 and _NOTHING.fullmatch(" ".join(words(text))) is not None


def takes_none(question: str) -> bool:
    """Whether "None" answers it, as it does "What is the biggest benefit?" but not "Any other comments?"."""
    asked = re.sub(r"(?<=[?？]).*", "", " ".join(question[:1000].split()))
    is_closed = re.match(r"(?i)(?:should|(?:do|would) you (?:agree|support|think))\b", asked)
    return bool(_ASKS_FOR_THINGS.search(asked) and not _ASKS_FOR_WORDS.search(asked) and not is_closed)


def _is_formality(line: str) -> bool:
    """A greeting, thanks, or a name under the letter."""
    is_name = len(line.split()) <= 4 and line.istitle() and line[-1] not in ".!?"
    return bool(_COURTESY.match(line)) or (is_name and not _OPINION.search(line.lower()))


def is_taken_down(withdrawn: str | None) -> bool:
    """Whether that is the source's own reason. A reader also gives one for a "None" that answers nothing."""
    return withdrawn not in (None, "", NON_ANSWER)
