"""What an answer of a few words means, given its question.

The points model makes little of a question that is put before an answer. So the question is boiled down to
whether it asks for good things or bad ones, and to what "None" would deny.
"""

import re
from functools import cached_property

from transformers_pt.text.asking import BADS, GOODS
from transformers_pt.text.lists import is_clause
from transformers_pt.text.non_opinions import says_none, takes_none
from transformers_pt.text.words import word_count, words

_FRAGMENT = 3  # words
_BADS = f"{BADS}|issue"
_ASKED = re.compile(rf"\b({GOODS}|{_BADS}|improvement|change|effect|impact|difference|reason)s?\b")
_ASKS = re.compile(r"(?i)[?？]|\b(?:please|list|describe|name|tell us|what|which)\b")
_GOOD = re.compile(
    rf"\b(?:(?:{GOODS})s?|(?:do|did) you (?:most )?(?:like|enjoy|value)|(?:is|was) good|well)\b"
)
_BAD = re.compile(rf"\b(?:(?:{_BADS})s?|dislike|not like|worried|concerned|worst|wrong)\b")
#: The answers to such a question are wishes, whatever else it mentions.
_REMEDY = re.compile(
    r"\b(?:better|improv\w+|solv\w+|solutions?|address|reduce|tackle|help|prevent|fix|overcome"
    r"|should|could|how)\b"
)
_DENIAL = re.compile(
    r"(?i)\b(?:no|not|none|nothing|never|zero|cannot|nobody|without|\w+n['’]t|(?:do|did|ca|wo|is|was)nt)\b"
)
_JUDGES = re.compile(
    r"(?i)\b(?:lack\w*|missing|poor|bad|good|better|worse|weak|too|more|less|fewer|enough|late|flaws?"
    r"|(?:high|low|long|short|slow)(?:er)?|(?:in|de)creased|reduced|improved|un(?:clear|fair|safe)"
    r"|in(?:sufficient|adequate|complete|efficient))\b"
)
_AROUND_NONE = re.compile(
    r"(?:(?:no|not|none|nothing|zero|cannot|(?:do|did|is|are|was|were|have|ca)n ?t|i|we|there|s|is|are|was"
    r"|were|it|has|have|had|do|did|can|will|would|be|see|seen|noticed|think|of|any|anything|a|an|one|single"
    r"|real|really|obvious|major|particular|absolutely|honestly|at|all|whatsoever|so|far|that|to|for|me|us"
    r"|anyone|from|in|with|this|the|scheme|plan|proposals?) )+"
)


def is_negated(text: str) -> bool:
    return bool(_DENIAL.search(text))


def may_be_topic(wording: str) -> bool:
    """Whether it could name a topic and say nothing of it, like "Waiting times" and unlike "Long waits"."""
    return not (
        wording.endswith((".", "!")) or is_clause(wording) or is_negated(wording) or _JUDGES.search(wording)
    )


class Question:
    def __init__(self, title: str) -> None:
        self._title = title[:1000]
        asked = _ASKED.search(self._title.lower())
        self._asked = asked[1] if asked else ""
        #: How every answer that `denies` is read.
        self.none = f"No {asked[0]}." if asked else "Nothing."

    def denies(self, text: str) -> bool:
        """Whether it says no more than "None" does, as "I see no benefit" to "What is the benefit?"."""
        if not self.is_open or len(text) > 80:
            return False
        rest = self._kind.sub("", said := " ".join(words(text)) + " ")
        is_about_it = rest != said or bool(re.search(r"\b(?:none|nothing|any|anything)\b", said))
        return says_none(text) or (
            is_about_it and len(_DENIAL.findall(text)) == 1 and bool(_AROUND_NONE.fullmatch(rest))
        )

    def may_deny(self, text: str) -> bool:
        """Whether a longer text has the words to say so: what is asked for, and a "no"."""
        return is_negated(text) and bool(self._kind.search(" ".join(words(text)) + " "))

    def read(self, text: str) -> str:
        """ "Parking" becomes "Problem: Parking" if the question is what worries people."""
        if self.denies(text):
            return self.none
        is_fragment = self._asks_for and word_count(text) <= _FRAGMENT and not is_clause(text)
        return f"{self._asks_for}: {text}" if is_fragment else text

    @cached_property
    def is_open(self) -> bool:
        """Whether it asks for things, so that a word or two, or "None", is an answer."""
        is_statement = is_clause(self._title) and not _ASKS.search(self._title)
        return takes_none(self._title) and not is_statement

    @cached_property
    def _kind(self) -> re.Pattern[str]:
        """The thing that is asked for, by any of its names."""
        names = next((each for each in (GOODS, _BADS) if self._asked in each.split("|")), self._asked)
        return re.compile(rf"\b(?:{names})s? " if names else "$^")

    @cached_property
    def _asks_for(self) -> str:
        title = self._title.lower()
        is_good, is_bad = bool(_GOOD.search(title)), bool(_BAD.search(title))
        if is_good == is_bad or _REMEDY.search(title) or not self.is_open:
            return ""
        return "Good" if is_good else "Problem"
