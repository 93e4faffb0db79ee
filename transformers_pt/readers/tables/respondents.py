"""A survey's respondents: who is the same person, the number that each is shown by, and who may be quoted."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

from transformers_pt.core.discussion import RESPONDENT, is_anybody
from transformers_pt.readers.tables import consent, contents
from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.roles import key, keys, with_names
from transformers_pt.readers.tables.table import Table
from transformers_pt.text.non_opinions import non_answer

_CODES = keys(
    "respondent_id respondent respondent_number respondent_no respondent_ref participant_id participant "
    "response_id record_id submission_id"
)
# KoboToolbox and ODK give a repeated question a sheet of its own, whose rows point to the main sheet's.
_LINKS = ("_submission__id", "_id", "_parent_index", "_index", "PARENT_KEY", "KEY")
_NAMES = keys(
    "name full_name your_name respondent_name submitted_by respondent participant consultee first_name "
    "forename last_name surname vorname nachname nom prénom nombre apellidos nome cognome naam 姓名"
)
_CONTACT = re.compile(r"e?mail(?:address)?|postcode|(?:postal|home)?address|(?:tele)?phone(?:number)?")
_ASKS_NAME = re.compile(r"(?:what is |please (?:enter|give) )?your (?:\w+ )?name\W*(?:- .*)?", re.IGNORECASE)
_ANOTHERS = re.compile(
    r"manager|officer|agent|councillor|staff|teacher|owner|assign|interviewer", re.IGNORECASE
)
_EMAIL = re.compile(r"([^\s@]{1,64})@[^\s@]{1,200}\.\w+")
_CODE = re.compile(r"(?:[^\W\d]+ )?\d+|(?=\S*\d)[^\s@]+|[A-Z]+(?:-[A-Z]+){2,}")
_PERSON = re.compile(r"[^\W\d_]+[.,]? \D*[^\W\d_]{2}\d?|[A-Z][a-z]{2,}")
_NO_NAME = re.compile(
    r"|none|no(?:email|reply|name)|a?n?(?:local|concerned|private)?(?:resident|citizen"
    r"|individual|organi[sz]ation|business|visitor|parent|student|(?:memberofthe)?public)"
)


@dataclass
class Respondents:
    """Those of one file. They keep their numbers across its questions and sheets."""

    _numbers: dict[str, int] = field(default_factory=dict)
    _count: int = 0
    #: The codes of those who refused publication.
    _refused: set[str] = field(default_factory=set)

    def hear(self, grid: Grid) -> None:
        """A refusal on one sheet holds for the answers on the others."""
        codes = _codes(grid)
        for at, question in enumerate(grid.header):
            if refusing := consent.refusing(question, (row[at] for row in grid.rows)):
                self._refused.update(compress(codes, _refusals(refusing, grid.column(at), codes)))

    def confidential(self, table: Table) -> list[bool]:
        """Whether each row is not for publication."""
        codes = _codes(table.grid)
        if has_row_for_each_answer(table):
            answers, asked = table.texts[0].cells, defaultdict(list)
            for index, question in enumerate(table.column("title")):
                asked[question].append(index)
            for question, rows in asked.items():
                refusing = consent.refusing(question, (answers[index] for index in rows))
                self._refused |= {codes[index] for index in rows if refusing.get(answers[index])}
        signs = [[bool(code) and code in self._refused for code in codes]]
        signs += [_refusals(each, table.grid.column(at), codes) for at, each in table.consents.items()]
        signs += [[*map(consent.asked_in, each.cells)] for each in table.texts if is_survey(table)]
        return [any(row) for row in zip(*signs, strict=True)]

    def number(self, table: Table) -> None:
        """Make a survey's authors numbers, unless the user named their column."""
        if not is_survey(table):
            return
        _settle_ids(table)
        emails, codes, names = _emails(table), _codes(table.grid), _names(table)
        is_long = has_row_for_each_answer(table)
        if "author" in table.choices.others or (is_long and not any(emails + codes + names)):
            return
        if not is_long:
            codes, names = map(_unless_kinds, (codes, names))
        table.positions.pop("author", None)
        table.guessed.discard("author")
        table.cells["author"] = [
            self._name([*filter(None, (email, code))] or [*filter(None, [name])])
            for email, code, name in zip(emails, codes, names, strict=True)
        ]

    def _name(self, signs: Sequence[str]) -> str:
        """Rows that share a sign are one person's. A row with none is another person's."""
        number = next((self._numbers[sign] for sign in signs if sign in self._numbers), None)
        if number is None:
            number = self._count = self._count + 1
        self._numbers |= dict.fromkeys(signs, number)
        return f"{RESPONDENT}{number}"


def is_survey(table: Table) -> bool:
    """Whether its writers answered a form, and did not post under a public name."""
    if table.layout.name:
        return table.layout.survey
    names, author = [key(name) for name in table.grid.header], table.name("author")
    if not table.texts or set(table.column("parent")) & set(table.column("id")) - {""}:
        return False
    has_contact = any(map(_CONTACT.fullmatch, names))
    if table.asks_questions() or any(name.startswith("respondent") for name in names):
        return True
    if any(map(any, map(table.column, ("parent", "url", "votes")))) and table.name("votes") != "score":
        return has_contact and author in _NAMES
    if has_contact:
        return True
    if author not in ("", *_NAMES):  # Google Forms calls the e-mail address "Username"
        given = filter(_sign, table.column("author"))
        is_email = {_EMAIL.fullmatch(each) is not None for each in given} == {True}
        return is_email and not author.endswith(("acct", "handle"))
    if table.name("discussion") == "submissionid":  # as Reddit calls a post
        return False
    return table.is_form or not {*_CODES, *_NAMES}.isdisjoint(names)


def has_row_for_each_answer(table: Table) -> bool:
    return table.name("title").startswith("question") and bool(table.texts)


def _settle_ids(table: Table) -> None:
    """A response is known by a code, never by who wrote it."""
    if table.name("discussion") == "submissionid":
        table.reassign("discussion", None)
    ids = table.column("id")
    if table.name("id") and (any(map(_EMAIL.search, ids)) or contents.mostly(_PERSON.fullmatch, ids)):
        table.reassign("id", None)
    for at in with_names(table.grid.header, _CODES) if "id" not in table.cells else ():
        cells = table.grid.column(at)
        if len(set(cells)) == len(cells) and all(map(_CODE.fullmatch, cells)):
            table.cells["id"], table.positions["id"] = cells, at
            return


def _refusals(refusing: Mapping[str, bool], cells: list[str], codes: list[str]) -> list[bool]:
    """A respondent with several rows may have answered in only one."""
    given = {code: cell for code, cell in zip(codes, cells, strict=True) if code and cell}
    return [refusing.get(cell or given.get(code, ""), False) for code, cell in zip(codes, cells, strict=True)]


def _codes(grid: Grid) -> list[str]:
    """What the table calls each row's respondent, if anything."""
    is_linked = "_index" in grid.header or "KEY" in grid.header
    links = [grid.header.index(name) for name in _LINKS if is_linked and name in grid.header]
    found = links or with_names(grid.header, _CODES)
    return [_sign(row[found[0]]) if found else "" for row in grid.rows]


def _emails(table: Table) -> list[str]:
    """From the column that tells most people apart. One address in every row is the organiser's."""
    columns = [[""] * len(table.grid.rows)]
    for at, name in enumerate(table.grid.header):
        cells = table.grid.column(at)
        if any("@" in cell for cell in cells) and not _ANOTHERS.search(name):
            found = map(_EMAIL.fullmatch, cells)
            columns.append([each[0].lower() if each and _sign(each[1]) else "" for each in found])
    return max(columns[::-1] if len(columns[0]) == 2 else columns, key=lambda emails: len(set(emails)))


def _names(table: Table) -> list[str]:
    asked = [at for at, name in enumerate(table.grid.header) if _ASKS_NAME.fullmatch(name)]
    places = with_names(table.grid.header, _NAMES) + asked if "author" not in table.layout.rules else []
    columns = [table.column("author"), *(table.grid.column(at) for at in places)]
    return [" ".join(filter(None, map(_sign, cells))) for cells in zip(*columns, strict=True)]


def _unless_kinds(signs: list[str]) -> list[str]:
    """A column "Respondent" may hold a few kinds of people, such as traders and tenants."""
    worded = [sign for sign in signs if sign and not any(map(str.isdigit, sign))]
    return [""] * len(signs) if len(worded) > max(5, 3 * len(set(worded)) - 1) else signs


def _sign(cell: str) -> str:
    """Empty if anybody might have written it."""
    is_blank = is_anybody(cell) or _NO_NAME.fullmatch(key(cell)) or contents.is_choice(cell)
    return "" if is_blank or (not cell.isdigit() and non_answer(cell)) else " ".join(cell.casefold().split())
