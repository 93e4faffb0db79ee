"""A grid's cells by role. A user's choice comes first, then a known layout, then the usual names."""

from dataclasses import dataclass

from transformers_pt.core.errors import FramesError
from transformers_pt.readers.sources import UnrecognisedError
from transformers_pt.readers.tables import (
    consent,
    contents,
    follow_ups,
    layouts,
    nested,
    questions,
    text_columns,
)
from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.layout_rules import Columns
from transformers_pt.readers.tables.roles import (
    ROLES,
    USUAL,
    Choices,
    Evidence,
    key,
    known_names,
    listed,
    matching,
    spelled,
    with_names,
)
from transformers_pt.readers.tables.surveys import survey_of

MISSING = frozenset({"", "-", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", "\\n"})


@dataclass(frozen=True)
class Answers:
    """A column of comments."""

    cells: list[str]
    #: What they answer, if the table is a survey.
    question: str
    #: For messages.
    name: str
    #: Of the column, or of the first of those that the comments come from.
    position: int | None
    #: The question's own wording, where `question` is that of the one before and does not say it all.
    part: str = ""


class Table:
    def __init__(self, grid: Grid, choices: Choices) -> None:
        self._survey = survey_of(grid)
        self.grid, self.choices = self._survey.grid, choices
        self._columns = Columns(self.grid)
        self.layout = self._columns.layout(layouts.KNOWN)
        if self._survey.has_response_type and not self.layout.name:
            self.layout = layouts.TRIMMED_QUALTRICS
        self.cells: dict[str, list[str]] = {}
        #: The column that plays each role, where one column does.
        self.positions: dict[str, int] = {}
        #: The roles that only a usual name speaks for.
        self.guessed: set[str] = set()
        #: Columns of sentences that are not read.
        self.passed_over: list[int] = []
        texts = list(dict.fromkeys(self._named(name, "text") for name in choices.texts))
        #: For each column that asks about publication, whether each of its answers refuses.
        self.consents = {
            at: refusing
            for at, question in enumerate(self._survey.questions)
            if (refusing := consent.refusing(question, (row[at] for row in self.grid.rows)))
        }
        self._take_named()
        self._take_layout()
        self._take_post_around()
        self._take_usual(texts)
        #: Empty if the table lists posts.
        self.texts = self._answers(texts) if texts else self._find_texts()
        self.is_form, self.questions = self._survey.is_form, self._survey.questions

    def asks_questions(self) -> bool:
        """Whether a column of comments is headed by what its writers were asked."""
        return any(
            questions.is_question(each.question)
            or questions.is_code(name := self._survey.questions[each.position])
            or self._survey.is_question(each.position)
            or name.lower().startswith("your ")
            for each in self.texts
            if each.position is not None
        )

    def column(self, role: str) -> list[str]:
        return self.cells.get(role) or [""] * len(self.grid.rows)

    def cell(self, index: int, role: str) -> str:
        return self.cells[role][index] if role in self.cells else ""

    def name(self, role: str) -> str:
        """The key of the column that plays a role, if that is a guess."""
        return key(self.grid.header[self.positions[role]]) if role in self.guessed else ""

    def reassign(self, role: str, to: str | None) -> None:
        """Take a role from its column, which may then play another."""
        cells, at = self.cells.pop(role), self.positions.pop(role)
        self.guessed.discard(role)
        if to and to not in self.cells:
            self.cells[to], self.positions[to] = cells, at

    def roles(self, answers: Answers) -> dict[str, int]:
        """As a `Discussion` of those answers has them."""
        own = ("text", "question") if len(self.texts) > 1 else ("text",)
        return self.positions | ({} if answers.position is None else dict.fromkeys(own, answers.position))

    def account(self) -> str:
        """Which column played which role."""
        if self.grid.headless:
            return "no header, so each line is a comment."
        header = self.grid.header
        parts = [f"text from {' and '.join(each.name for each in self.texts)}"] if self.texts else []
        shown = [role for role in (*ROLES, "post") if role in self.positions and any(self.cells[role])]
        parts += [f"{role} from {spelled(header, self.positions[role])}" for role in shown]
        parts += [f"consent to publish from {spelled(header, at)}" for at in self.consents]
        told = (f"read as from {self.layout.name}: " if self.layout.name else "") + "; ".join(parts) + "."
        if self.passed_over:
            told += f" Not read: {listed(header, self.passed_over)}. To read one, name it with --text-column."
        return told

    def _set(self, role: str, cells: list[str], at: int | None = None) -> None:
        self.cells[role] = ["" if len(cell) < 5 and cell.lower() in MISSING else cell for cell in cells]
        if at is not None:
            self.positions[role] = at

    def _named(self, name: str, role: str) -> int:
        header = self.grid.header
        found = matching(header, name) or matching(self._survey.questions, name)
        if not found:
            raise UnrecognisedError(
                f"{self.grid.place()}: no column {name!r} (--{role}-column). "
                f"The columns are {listed(header, range(len(header)))}."
            )
        if len(found) > 1:
            positions = " or ".join(f"'#{at + 1}'" for at in found[:10])
            raise FramesError(
                f"{self.grid.place()}: {len(found)} columns are named {name!r}. "
                f"Give --{role}-column the position of one: {positions}."
            )
        return found[0]

    def _take_named(self) -> None:
        for role, name in self.choices.others.items():
            if name not in self.grid.header and any(name in nest.around for nest in self.grid.nests):
                self._set(role, [nest.around.get(name, "") for nest in self.grid.nests])
            else:
                at = self._named(name, role)
                self._set(role, self.grid.column(at), at)

    def _take_layout(self) -> None:
        for role, rule in self.layout.rules.items():
            if role != "text" and role not in self.cells:
                found = self._columns.positions(rule) if isinstance(rule, str) else []
                self._set(role, self._columns.apply(rule), found[0] if found else None)

    def _take_post_around(self) -> None:
        """In nested JSON, the title and the post stand once, around their comments."""
        arounds = {id(nest.around): nest.around for nest in self.grid.nests}
        posts = {each: nested.about(around) for each, around in arounds.items()}
        for each, post in posts.items():
            if "post" in post and arounds[each].get("title") and "text" in arounds[each]:
                post.setdefault("post_id", arounds[each]["#"])
        for role in {role for post in posts.values() for role in post}:
            if not any(self.cells.get(role, ())):
                self._set(role, [posts[id(nest.around)].get(role, "") for nest in self.grid.nests])

    def _take_usual(self, texts: list[int]) -> None:
        for role, usual in USUAL.items():
            if role == "text" or role in self.cells:
                continue
            taken = {*texts, *self.positions.values()}
            found = [at for at in with_names(self.grid.header, usual) if at not in taken]
            if found := [at for at in found if any(row[at] for row in self.grid.rows)] or found:
                self._set(role, self.grid.column(found[0]), found[0])
                self.guessed.add(role)

    def _find_texts(self) -> list[Answers]:
        grid, taken = self.grid, {*self.positions.values(), *self.consents}
        if isinstance(rule := self.layout.rules.get("text"), str):
            places = self._columns.positions(rule)
            return [
                Answers(self._columns.apply(rule), "", listed(grid.header, places), next(iter(places), None))
            ]
        if grid.headless:
            if self.choices.least > Evidence.NONE or not contents.holds_answers(list(set(grid.column(0))), 2):
                raise UnrecognisedError(
                    f"{grid.place()}: no known format. "
                    "If each line is a comment, put a line 'text' above them."
                )
            return self._answers([0])
        found = text_columns.find(self._survey, taken)
        if found is None and {"post", "title"} <= self.cells.keys() and "post" in self.positions:
            return []
        if found is None:
            raise text_columns.none_found(grid, taken)
        if found.evidence < self.choices.least:
            raise UnrecognisedError(
                f"{grid.place()}: no column has a usual name for comments. "
                f"To read {listed(grid.header, found.texts)}, name it with --text-column."
            )
        self._check_header(found.texts)
        if found.post is not None and "post" not in self.cells:
            self._set("post", grid.column(found.post), found.post)
        self.passed_over = found.passed_over
        return self._answers(found.texts)

    def _check_header(self, texts: list[int]) -> None:
        """In a table with no header, the first comment would be taken for the question."""
        header = self.grid.header
        if self.grid.nests or known_names(header, ()):
            return
        repeated = any(name and name in self.grid.column(at) for at, name in enumerate(header))
        numbers = any(name[:1].isdigit() and contents.is_value(name) for name in header)
        name = header[texts[0]]
        if (
            (repeated or numbers or questions.is_statement(name))
            and contents.is_wordy(name)
            and "?" not in name
        ):
            raise UnrecognisedError(
                f"{self.grid.place()}: this row looks like data, not a header. Add a header row, with 'text' "
                f"over the comments. If it is the header, give --text-column '#{texts[0] + 1}'."
            )

    def _answers(self, texts: list[int]) -> list[Answers]:
        survey, answers = self._survey, []
        following = follow_ups.titles(survey.questions, texts)
        for at in texts:
            own = survey.questions[at] if len(texts) > 1 or survey.is_question(at) else ""
            question, part = following.get(at, (own, ""))
            answers.append(Answers(self.grid.column(at), question, spelled(self.grid.header, at), at, part))
        return answers
