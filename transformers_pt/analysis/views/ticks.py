"""A closed question's answers, and the side that each stands for."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property

from transformers_pt.analysis.views.choices import options
from transformers_pt.core.errors import FramesError
from transformers_pt.core.forms import Form
from transformers_pt.readers.tables.roles import spelled
from transformers_pt.text.asking import closed
from transformers_pt.text.asking.answers import SUPPORT, YES, Leaning, is_blank, leaning
from transformers_pt.text.printable import one_line

MOST_OPTIONS = 15

_OPTION_WORDS = 4
_OWN_WORDS = 0.1  # of those who answer, the share who may write something in
_PLAIN = str.maketrans("’‘`´“”–—−", "''''\"\"---")


def spelling(answer: str) -> str:
    """The same whatever the case and the spacing, and for 5, 05 and 5.0."""
    text = "".join(unicodedata.normalize("NFKC", answer.translate(_PLAIN)).casefold().split())
    text = text.lstrip("'").rstrip(".;")
    return str(float(text.replace(",", "."))) if re.fullmatch(r"[-+]?\d{1,15}(?:[.,]\d+)?", text) else text


@dataclass(frozen=True)
class ClosedQuestion:
    form: Form
    at: int

    @property
    def column(self) -> str:
        return self.form.header[self.at]

    @property
    def wording(self) -> str:
        return one_line(self.form.questions[self.at]).removesuffix(" - Selected Choice")

    @property
    def flag(self) -> str:
        return f"--side-column {spelled(self.form.header, self.at)}"

    @cached_property
    def cells(self) -> Counter[str]:
        return Counter(self.form.column(self.at))

    @cached_property
    def ticks(self) -> dict[str, list[str]]:
        """Each cell's answers, as usually spelt. A comma divides only answers that also come alone."""
        divided = {cell: options([cell], "")[0] for cell in self.cells}
        alone = {spelling(own[0]) for own in divided.values() if len(own) == 1}
        for cell in divided:
            parts = [each.strip() for each in cell.split(",")]
            if not re.fullmatch(r"\d+,0+", cell) and all(
                spelling(each) in alone for each in parts[1:] or "?"
            ):
                divided[cell] = parts
        usual: dict[str, str] = {}
        return {
            cell: [usual.setdefault(spelling(x), one_line(x)) for x in divided[cell] if not is_blank(x)]
            for cell, _ in self.cells.most_common()
            if not is_blank(cell)
        }

    @cached_property
    def answers(self) -> dict[str, int]:
        """How many responses have each, the commonest first."""
        counts = Counter[str]()
        for cell, own in self.ticks.items():
            counts.update(dict.fromkeys(own, self.cells[cell]))
        return dict(counts.most_common())

    @cached_property
    def leanings(self) -> dict[str, Leaning]:
        """Of the answers that plainly say for, against or neither."""
        return {each: found for each in list(self.answers)[:500] if (found := leaning(each))}

    @property
    def has_options(self) -> bool:
        repeated = [count for count in self.answers.values() if count > 1]
        is_short = len(self.answers) <= 5 and all(len(each) < 60 for each in self.answers)
        return len(repeated) <= MOST_OPTIONS and (is_short or 2 * sum(repeated) > sum(self.answers.values()))

    @cached_property
    def signs(self) -> dict[str, int] | None:
        """1 for each answer that is for what the question asks about, and -1 against. None if not plain."""
        strange = [count for each, count in self.answers.items() if each not in self.leanings]
        if max(strange, default=0) > 1 or len(strange) > _OWN_WORDS * sum(self.answers.values()):
            return None
        yes = closed.meaning_of_yes(self.wording)
        agreement = -1 if yes < 0 and "disagree" not in self.wording.lower() else 1
        has_halves = len({each.sign for each in self.leanings.values() if each.is_partial} - {0}) == 2
        signs = {
            answer: each.sign * (yes if each.kind == YES else 1 if each.kind == SUPPORT else agreement)
            for answer, each in self.leanings.items()
            if has_halves or not each.is_partial
        }
        return {answer: sign for answer, sign in signs.items() if sign} or None

    def given(self, pro: Iterable[str], con: Iterable[str]) -> dict[str, int]:
        """The signs of the answers, and of the whole cells, that the user named."""
        named = {spelling(each): sign for sign, own in ((1, pro), (-1, con)) for each in own}
        return {x: named[spelling(x)] for x in (*self.cells, *self.answers) if spelling(x) in named}

    def offered(self, named: Iterable[str]) -> list[str]:
        """The answers, without what one person wrote in. That may be private."""
        known = set(map(spelling, named))
        is_stock = {each: len(each.split()) <= _OPTION_WORDS for each in self.leanings}
        return [
            x for x, count in self.answers.items() if count > 1 or spelling(x) in known or is_stock.get(x)
        ]

    def stances(self, signs: Mapping[str, int]) -> dict[str, str]:
        """By cell, for those that hold an answer. A tick for each side is "unclear"."""
        names = {(): "none", (1,): "pro", (-1,): "con", (-1, 1): "unclear"}
        return {
            cell: names[tuple(sorted({signs[x] for x in ([cell] if cell in signs else own) if x in signs}))]
            for cell in self.cells
            if (own := self.ticks.get(cell, [])) or cell in signs
        }


def listed(answers: Mapping[str, int]) -> str:
    shown = [f"{each[:80]!r} ({count:,})" for each, count in list(answers.items())[:MOST_OPTIONS]]
    more = f" and {len(answers) - len(shown):,} more" if len(answers) > len(shown) else ""
    return ", ".join(shown) + more or "all blank"


def check_values(questions: Sequence[ClosedQuestion], pro: Sequence[str], con: Sequence[str]) -> None:
    """Someone must have given each, in one of the discussions at least."""
    answers = sum((Counter(each.answers) for each in questions), Counter[str]())
    held = {spelling(x) for each in questions for x in (*each.answers, *each.cells)}
    usual = {spelling(each): each for each in answers}
    for flag, value in (*(("--pro", x) for x in pro), *(("--con", x) for x in con)):
        if (own := spelling(value)) not in held:
            near = [x for x in usual if own and own in x] + get_close_matches(own, usual)
            hint = f" Did you mean {' or '.join(repr(usual[x][:80]) for x in [*dict.fromkeys(near)][:3])}?"
            raise FramesError(
                f"{flag} {value!r}: nobody gave that answer to {questions[0].wording[:80]!r}."
                f"{hint * bool(near)} The answers are {listed(dict(answers.most_common()))}."
            )
    named = set(map(spelling, (*pro, *con)))
    rest = {x: n for x, n in answers.most_common() if spelling(x) not in named and leaning(x) != Leaning(0)}
    if bool(pro) != bool(con) and rest:
        raise FramesError(f"Give {'--con' if pro else '--pro'} too. The other answers are {listed(rest)}.")
