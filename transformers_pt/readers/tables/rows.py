"""A table of comments, a row each, with or without ids, a tree, a title and rows for posts."""

from collections.abc import Iterator, Mapping, Sequence

from transformers_pt.core.discussion import Comment, is_anybody
from transformers_pt.core.forms import Form, Response
from transformers_pt.readers import fields
from transformers_pt.readers.drafts import Draft, Drafts, Facts
from transformers_pt.readers.html_text import as_text
from transformers_pt.readers.sites.reddit import bare_id, without_footer
from transformers_pt.readers.sources import Source, UnrecognisedError
from transformers_pt.readers.tables import (
    authors,
    formulas,
    markup,
    misleading_names,
    moderation,
    trees,
    votes,
)
from transformers_pt.readers.tables.grids import UNCALCULATED, Grid
from transformers_pt.readers.tables.respondents import Respondents, has_row_for_each_answer
from transformers_pt.readers.tables.roles import Choices
from transformers_pt.readers.tables.table import Answers, Table
from transformers_pt.readers.vote_pairs import agreement

_POST_KINDS = ("post", "submission", "story", "t3")


def read(
    grid: Grid, source: Source, choices: Choices, drafts: Drafts, people: Mapping[Source | None, Respondents]
) -> str:
    """Add the table's discussions, and tell which column played which role."""
    formulas.check_answers(grid)
    table = Table(grid, choices)
    if grid.merged:  # a comment that spans three rows is still one comment
        table = Table(grid.unmerged(but=[answers.position for answers in table.texts]), choices)
    if not table.grid.rows:
        raise UnrecognisedError(f"{grid.place()}: the table has a header but no rows.")
    for answers in table.texts:
        if not any(answers.cells):
            raise UnrecognisedError(
                f"{grid.place()}: column {answers.name} is empty. Name another with --text-column."
            )
    misleading_names.correct_roles(table)
    formulas.check_others(table)
    # Files that name their discussions may add to the same one, so they must not use a number twice.
    respondents = people[None if any(table.column("discussion")) else source]
    confidential = respondents.confidential(table)
    respondents.number(table)
    rows = _Rows(table, drafts, confidential)
    if not table.texts:
        rows.add_posts(source.stem)
    for number, answers in enumerate(table.texts, 1):
        rows.add_comments(answers, source.stem, f"-q{number}" if len(table.texts) > 1 else "")
    return table.account()


class _Rows:
    """A table's rows, with ids in one spelling."""

    def __init__(self, table: Table, drafts: Drafts, confidential: list[bool]) -> None:
        self.table, self.drafts, self.confidential = table, drafts, confidential
        self.threads = [bare_id(cell) for cell in table.column("discussion")]
        self.ids = [bare_id(cell) for cell in table.column("id")]
        self.parents = [bare_id(cell) for cell in table.column("parent")]
        if "number" in table.cells:
            self.parents = [parent and f"#{parent}" for parent in self.parents]
        self.ancestors = trees.ancestors(table, self.ids, self.threads)
        if self.ancestors:
            self.parents = [path[-1] if path else None for path in self.ancestors]
        self.held = set(self.ids) - {None}
        self.named = any(nest.name for nest in table.grid.nests)
        for index, nest in enumerate(table.grid.nests):
            self.ids[index] = self.ids[index] or nest.name or None
            if nest.above is not None and "parent" not in table.choices.others:
                # A site with two levels nests a reply to a reply under the first comment.
                stated = self.parents[index] if self.parents[index] in self.held else None
                self.parents[index] = stated or self.ids[nest.above]
        self.parents = [
            None if each in trees.NO_PARENT and each not in self.held else each for each in self.parents
        ]
        if table.layout.microblog and "discussion" not in table.cells and "title" not in table.cells:
            self._open_threads()
        self.counts, self.signatures = trees.Counts(table), authors.signatures(table)
        self.votes = votes.of_rows(table)
        self.removals = moderation.removals(table)
        self.columns = [tuple(zip(table.grid.header, row, strict=True)) for row in table.grid.rows]
        self.numbers = drafts.number(len(self.columns))
        self.is_long = has_row_for_each_answer(table) and all(name for name, _ in self.signatures)
        self._forms: dict[int | None, Form] = {}
        self._firsts: dict[str | None, int] = {}

    def _open_threads(self) -> None:
        """A status that answers none opens a discussion, unless it is one of many in a timeline."""
        roots = {each for each, parent in zip(self.ids, self.parents, strict=True) if parent is None}
        if len(roots) == 1 or roots <= set(self.parents):
            self.threads = [each if each in roots else None for each in self.ids]

    def add_posts(self, stem: str) -> None:
        for index, (thread, own) in enumerate(zip(self.threads, self.ids, strict=True)):
            name = stem if len(self.ids) == 1 else f"{stem}-{index + 1}"
            known = thread or own
            self._describe(self.drafts.of(known) if known else self.drafts.new(name), [index], index, "")

    def add_comments(self, answers: Answers, stem: str, suffix: str) -> None:
        table, texts = self.table, markup.texts(self.table, answers)
        groups = self._groups()
        for number, (thread, rows) in enumerate(groups, 1):
            post = self._post_row(thread, rows, answers)
            post_id = bare_id(table.cell(rows[0], "post_id")) if post is None else self.ids[post]
            # A respondent who passed over a question made no comment.
            said = [index for index in rows if answers.cells[index] or not answers.question]
            comments = [
                index for index in said if not self._is_post(index, post) and not self._is_other(index)
            ]
            if (not comments and post is None) or (
                groups[1:] and misleading_names.is_closed(table, answers, rows)
            ):
                continue
            # A post numbered 1 in one file has nothing to do with a post numbered 1 in another.
            name = (post_id or (stem if len(groups) == 1 else f"{stem}-{number}")) + suffix
            draft = self.drafts.of(thread + suffix) if thread else self.drafts.new(name)
            shown = None if post is None or table.cell(post, "private") else post
            self._describe(draft, rows, post, "" if shown is None else texts[shown][0])
            draft.adrift = table.layout.unique_ids and not thread
            draft.loose_ids |= not table.layout.name or "id" in table.choices.others or bool(answers.question)
            if "number" in table.cells:
                draft.aliases |= {f"#{bare_id(table.cell(at, 'number'))}": self.ids[at] for at in rows}
            self._ask(draft, answers)
            draft.roles = draft.roles if draft.comments else table.roles(answers)
            for index in comments:
                self.drafts.add(draft, self._comment(index, post_id, *texts[index]), table.grid.place(index))
            draft.other_rows += self._others(sorted({*rows} - {*comments}), post)
            draft.forms.append(self._form(rows, post))

    def _form(self, rows: Sequence[int], post: int | None) -> Form:
        """A survey's questions share one, whether each has a column or rows of its own."""
        grid, first = self.table.grid, None if self.is_long else rows[0]
        if first not in self._forms:
            responses: dict[object, Response] = {}
            for index in range(len(grid.rows)) if self.is_long else rows:
                if not (self._is_post(index, post) or self._is_other(index) or self._removal(index)):
                    name, cells = self.signatures[index][0], tuple(grid.rows[index])
                    row = self.numbers[index]
                    person = row if is_anybody(name) else self._firsts.setdefault(name, row)
                    responses.setdefault(  # exports that overlap hold a response twice
                        cells if self.ids[index] else index,
                        Response(row, person, cells, grid.numbers[index]),
                    )
            asked = tuple(self.table.questions)
            self._forms[first] = Form(grid.unit, tuple(grid.header), asked, tuple(responses.values()))
        return self._forms[first]

    def _removal(self, index: int) -> str | None:
        return self.table.cell(index, "withdrawn") or self.removals[index]

    def _others(self, rows: list[int], post: int | None) -> Iterator[Comment]:
        """Rows that hold no comment. One that answers another question is there already."""
        for index in rows:
            if self._is_post(index, post) or self._is_other(index):
                reason = "not a comment" if self._is_other(index) else "post"
            elif not any(answers.cells[index] for answers in self.table.texts):
                reason = "no answer"
            else:
                continue
            yield Comment("", "", withdrawn=reason, columns=self.columns[index], row=self.numbers[index])

    def _is_post(self, index: int, post: int | None) -> bool:
        """Pages that overlap hold the post twice."""
        if post is None or not self.table.layout.name:
            return index == post
        return index == post or self.ids[index] == self.ids[post] is not None

    def _is_other(self, index: int) -> bool:
        return "kind" in self.table.layout.rules and self.table.cell(index, "kind") == "other"

    def _groups(self) -> list[tuple[str | None, list[int]]]:
        """The rows of each discussion, with its id if the table gives one."""
        by_id = any(self.threads)
        posts = zip(
            self.table.column("post_id"), self.table.column("title"), self._posts_around(), strict=True
        )
        labels = self.threads if by_id else [post or title or text or None for post, title, text in posts]
        named = [label for label in labels if label]
        label_of = {each: its for each, its in zip(self.ids, labels, strict=True) if each and its}
        groups: dict[str | None, list[int]] = {}
        label: str | None = named[0] if named else None
        threads = set(named) if by_id else set()
        for index, own_id in enumerate(self.ids):
            # An empty cell is a post's own, or means "as its parent", or "as above" where cells were merged.
            label = labels[index] or (
                own_id if own_id in threads else label_of.get(self.parents[index] or "", label)
            )
            if own_id and label:
                label_of[own_id] = label
            groups.setdefault(label, []).append(index)
        return [(label if by_id else None, rows) for label, rows in groups.items()]

    def _posts_around(self) -> Sequence[str]:
        return self.table.column(
            "post" if self.table.grid.nests and "post" not in self.table.positions else ""
        )

    def _post_row(self, thread: str | None, rows: list[int], answers: Answers) -> int | None:
        """The row that is the post: marked as such, or the titled root from which all others descend."""
        table = self.table
        if "kind" in table.layout.rules:
            return next((index for index in rows if table.cell(index, "kind") == "post"), None)
        roots = [index for index in rows if self.parents[index] in (None, self.ids[index])]
        # Comment 1 may be on post 1, where a site numbers the two apart.
        is_telling = len(roots) == 1 or not (thread or "").isdigit() or len(thread or "") > 5
        own_id = thread if table.layout.microblog or (is_telling and not table.layout.name) else None
        marked = [
            index
            for index in roots
            if table.cell(index, "kind").lower() in _POST_KINDS
            or table.cell(index, "id").startswith("t3_")
            or (own_id and self.ids[index] == own_id)
        ]
        if marked and all(self._is_post(index, marked[0]) for index in marked):
            return marked[0]
        answered = {self.parents[index] for index in rows} - {None}
        # A row of totals or notes has no parent either.
        roots = [index for index in roots if answers.cells[index] or self.ids[index] in answered]
        if (
            len(roots) != 1
            or self.ids[roots[0]] not in answered
            or table.layout.name
            or "title" not in table.positions
        ):
            return None
        return roots[0] if table.cell(roots[0], "title") and not table.cell(roots[0], "post") else None

    def _describe(self, draft: Draft, rows: list[int], post: int | None, text: str) -> None:
        table = self.table

        def first(role: str) -> str:
            return next(filter(None, (table.cell(index, role) for index in rows)), "")

        opening = " ".join(text.split()) if table.layout.microblog else ""
        draft.title = draft.title or fields.unescaped(first("title")) or opening
        draft.community = (
            draft.community or fields.unescaped(first("community")).lower() or table.layout.community or None
        )
        author, account = authors.signature(first("post_author")) if post is None else self.signatures[post]
        if author and not (post is not None and table.cell(post, "private")):
            draft.author, draft.facts[None] = author, Facts(account)
        draft.url = (
            fields.web_address(first("post_url") if post is None else table.cell(post, "url")) or draft.url
        )
        draft.post = draft.post or without_footer(text or as_text(first("post")))
        stated, replies = self.counts.of(rows, post)
        draft.stated, draft.direct = max(draft.stated, stated), table.layout.microblog
        for index in rows:
            path = self.ancestors[index] if self.ancestors else ()
            path = path[1:] if post is not None and path[:1] == (self.ids[post],) else path
            if any(facts := Facts(self.signatures[index][1], replies.get(index, 0), path)):
                draft.facts[self.numbers[index]] = facts

    def _ask(self, draft: Draft, answers: Answers) -> None:
        """The question is the title. Under a title that several questions share, it is the post."""
        question, part = (" ".join(as_text(each).split()) for each in (answers.question, answers.part))
        draft.part = part
        if len(self.table.texts) > 1 and (draft.title or self.table.choices.titled):
            draft.part = f"{question} {part}".strip()
            draft.post = draft.post or draft.part
        draft.title = draft.title or question

    def _comment(self, index: int, post_id: str | None, text: str, plain: bool) -> Comment:
        table, own_id, parent = self.table, self.ids[index], self.parents[index]
        url = fields.web_address(table.cell(index, "url"))
        if own_id and "url" not in table.cells and table.cell(index, "discussion").startswith("t3_"):
            url = fields.web_address(f"https://www.reddit.com/comments/{self.threads[index]}/_/{own_id}/")
        answers_post = parent == own_id or table.cell(index, "parent").startswith("t3_")
        if parent == post_id and not (table.cell(index, "post_id") and parent in self.held):
            answers_post = True
        unknown = "formula with no stored value" if text.startswith(UNCALCULATED) else None
        agrees, disagrees = agreement(self.columns[index]) or (None, None)
        return Comment(
            # Counted among the rows that hold something, so that titles and empty rows do not change an id.
            id=own_id or (f"row-{index + 1}" if "id" in table.cells or self.named else str(index + 1)),
            text=text,
            parent=None if answers_post else parent,
            author=self.signatures[index][0],
            votes=self.votes[index],
            url=url,
            withdrawn=self._removal(index) or unknown,
            confidential=self.confidential[index] or bool(table.cell(index, "private")),
            plain=plain,
            columns=self.columns[index],
            row=self.numbers[index],
            agrees=agrees,
            disagrees=disagrees,
        )
