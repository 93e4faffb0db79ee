"""What the name of a column says of its answers: whose they are, and whether they are opinions."""

import re

_PROMPT = re.compile(
    r"(?:q?\d+\w?[.):]? +)?(?:please|tell us|describe|explain|share your|what|why|how|any) \w", re.IGNORECASE
)
_CODE = re.compile(r"q\W?\d+[\W_]*(?:[a-z]|\d+|text)?", re.IGNORECASE)
_ANSWERS = re.compile(
    r"\b(?:q\d+|text|feedback|(?:comment|view|response|answer|opinion|reason|suggestion|thought|idea)s?)\b",
    re.IGNORECASE,
)
_NO_OPINION = re.compile(
    # About the respondent.
    r"(?:^|\b(?:your|the|which|of|ihre?|deine?|votre|ton|su|tu) )(?:\w+[ _])?"
    r"(?:name|organi[sz]ation|company|employer|address|e-?mail|post ?code|zip code|job title|occupation"
    r"|affiliation|location|user agent|adresse|anschrift|nom|nombre|dirección)\W*(?:\(.{0,40}\))?\W*$"
    r"|^contact(?: \w+)? - |\b(?:can|may) we contact you\b"
    r"|\bwhere do you (?:live|work)\W*$|(?:^|\.)(?:author|user)\."
    # The rest of a closed question.
    r"|(?<!each )\b(?:other|sonstiges?|autre|otro)\W{1,4}"
    r"(?:(?:please (?:specify|state)|bitte angeben|veuillez préciser|especifique)\W*)?(?:text[eo]?)?\W*$"
    # What Qualtrics's own analysis adds.
    r"| - (?:(?:parent )?topics|(?:topic )?sentiment(?: \w+)?)$",
    re.IGNORECASE,
)
_CLOSED = re.compile(
    r"\b(?:best describes?|of (?:the following|these)|that apply|which apply|to what extent"
    r"|how (?:often|many|long|old|likely|satisfied|frequently))\b",
    re.IGNORECASE,
)
_RANKING = re.compile(
    r"\[(?:rank(?:ing)?|rang\w*|classement|clasificación|classifica\w*) ?\d+\]"
    r"|\b(?:1st|2nd|3rd|\dth) choice\W*$",
    re.IGNORECASE,
)
_REASONS = re.compile(r"\b(?:why|explain|reasons?|comments?|tell us)\b", re.IGNORECASE)
_OF_ORGANISER = re.compile(
    r"\b(?:officer|council|staff|agency|authority|moderator|admin|our)(?:.?s)?[ _]"
    r"(?:respon\w+|repl\w+|comments?|notes?)\b",
    re.IGNORECASE,
)


def is_prompt(text: str) -> bool:
    return bool(re.search("[?？]", text) or _PROMPT.match(text))


def is_question(name: str) -> bool:
    """Whether a column's name is what respondents were asked."""
    return is_prompt(name) or len(name.split()) > 4


def is_statement(name: str) -> bool:
    """Whether a cell where a column's name should be reads like a comment."""
    return name.endswith((".", "!")) and not re.search(r"\?|\byour?\b", name) and not _PROMPT.match(name)


def is_code(name: str) -> bool:
    """Such as Q4."""
    return _CODE.fullmatch(name) is not None


def names_answers(name: str) -> bool:
    """Such as "Your view" or "Other suggestions"."""
    return len(name.split()) <= 5 and _ANSWERS.search(name) is not None


def asks_opinion(question: str) -> bool:
    """Some tools write a question and then the label of its box: "What is your name? - Name"."""
    return not any(_NO_OPINION.search(part[-200:]) for part in (question, question.partition("? - ")[0]))


def offers_options(question: str) -> bool:
    """In a small survey no option need repeat, so only the wording tells."""
    return _CLOSED.search(question) is not None and _REASONS.search(question) is None


def is_rank(question: str) -> bool:
    """Such as "Put these in order [Rank 2]"."""
    return _RANKING.search(question) is not None and _REASONS.search(question) is None


def is_organisers(name: str) -> bool:
    """Reports of consultations print a reply beside each comment."""
    return len(name.split()) <= 6 and _OF_ORGANISER.search(name) is not None
