"""The sides that need no model: those that respondents ticked, and the one that a question invites."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views import side_columns
from transformers_pt.analysis.views.columns import form_column, forms_of
from transformers_pt.analysis.views.ticks import ClosedQuestion, check_values, listed
from transformers_pt.analysis.views.weights import read_weights
from transformers_pt.core.argument_map import STATED
from transformers_pt.core.codes import POINT, Code
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.forms import Response
from transformers_pt.core.headline import Headline, Side
from transformers_pt.core.labels import OPPOSITE, STANCES, stance_of_person
from transformers_pt.readers.tables.questions import is_prompt
from transformers_pt.text.asking import closed, said
from transformers_pt.text.asking.answers import Leaning
from transformers_pt.text.asking.one_sided import invited
from transformers_pt.text.asking.proposals import Topic, relation
from transformers_pt.text.fragments import Question
from transformers_pt.text.non_opinions import non_answer

FLAG = "--side-column"

_LEAD = 2  # a point is a side's if that side is this many times as likely to make it
_LEAST_GAP = 0.15  # between the shares of two sides who answer a question
_MOST_NAMED = 5


@dataclass(frozen=True)
class Sides:
    headline: Headline | None = None
    #: By comment id, what its author ticked.
    stances: Mapping[str, str] = field(default_factory=dict)
    #: "pro" or "con" if the question invites that side, and "" if its answers show none.
    invited: str | None = None
    warnings: tuple[str, ...] = ()

    @property
    def need_no_model(self) -> bool:
        return self.headline is not None or self.invited is not None

    def over(self, findings: Findings, options: Options) -> Findings:
        """In place of the models' stances, and of the sides of the points that the user gave none."""
        if not (findings.map and self.need_no_model):
            return findings
        found = replace(
            findings.map,
            claim=self.headline.claim if self.headline else "",
            evidence=STATED if self.headline else "none",
            stances={name: (x, {"pro": 1, "con": 0}.get(x, 0.5)) for name, x in self.stances.items()},
        )
        given = {x.label: x.side for x in options.of_kind(POINT, findings.discussion.id)}
        sizes = Counter(x for name, x in self.stances.items() if name not in findings.dropped)
        question = Question(side_columns.own_question(findings.discussion))

        def sided(code: Code) -> Code:
            members = {each.comment for each in findings.matches.get(code.key, ())}
            is_none = any(map(question.denies, (code.label, *code.variants)))
            invites = OPPOSITE.get(self.invited or "") if is_none else self.invited
            side = given.get(code.label) or invites or self._side_of(members, sizes)
            return replace(code, side=side) if code.kind == POINT else code

        return replace(findings, map=found, codes=tuple(map(sided, findings.codes)))

    def _side_of(self, members: Iterable[str], sizes: Counter[str]) -> str:
        """The larger side makes more of any point, so its share has to lead too."""
        made = Counter(map(self.stances.get, members))
        for side, other in (("pro", "con"), ("con", "pro")):
            if made[side] > made[other] and made[side] * sizes[other] >= _LEAD * made[other] * sizes[side]:
                return side
        return ""


def sides_of(discussion: Discussion, options: Options) -> Sides:
    found = side_columns.candidates(discussion) if options.side_column is None else []
    if not (found or options.side_column or (options.stance and _is_flat(discussion))):
        return Sides()
    proposal = side_columns.proposal_of(discussion, options.title is not None)
    if options.side_column:
        questions = _named(discussion, options.side_column)
    else:
        chosen = side_columns.plain_one(found, discussion, proposal, options.title is not None)
        is_whole = chosen and all(each.header == chosen.form.header for each in discussion.forms)
        questions = [ClosedQuestion(x, chosen.at) for x in discussion.forms] if chosen and is_whole else []
    if not questions:
        return Sides(invited=_invited(discussion, proposal), warnings=(_doubt(found),) if found else ())
    signs = [_signs(each, options, proposal) for each in questions]
    people = _People(discussion, questions, signs)
    headline = people.headline(proposal or questions[0].wording, options)
    # With no title, the proposal is what those in favour ticked, as in "Remove the scheme".
    subject = proposal or f"{headline.claim} {' '.join(options.pro)}"
    stances = {each.id: people.stance_of(each.row) for each in discussion.comments}
    invites = _invited(discussion, subject)
    if invites == "" and _invited(discussion, ""):
        invites = _readier_side(discussion, stances, headline)
    return Sides(headline, stances, invites, _left_out(questions[0], signs[0], options))


def _readier_side(discussion: Discussion, stances: Mapping[str, str], headline: Headline) -> str:
    """Under "Remove the scheme", a benefit may be the scheme's or the removal's. Who names one tells."""
    denies = Question(side_columns.own_question(discussion)).denies
    named = (x for x in discussion.comments if not (x.withdrawn or denies(x.text) or non_answer(x.text)))
    made, sizes = Counter(stances[x.id] for x in named), {x: headline.sides[x].people for x in OPPOSITE}
    if not all(sizes.values()):
        return ""
    pro, con = (min(1, made[side] / size) for side, size in sizes.items())
    pooled = min(1, (made["pro"] + made["con"]) / sum(sizes.values()))
    error = (pooled * (1 - pooled) * sum(1 / size for size in sizes.values())) ** 0.5
    return "" if abs(pro - con) <= max(2 * error, _LEAST_GAP) else "pro" if pro > con else "con"


def _named(discussion: Discussion, column: str) -> list[ClosedQuestion]:
    return [ClosedQuestion(form, form_column(form, column, FLAG)) for form in forms_of(discussion, FLAG)]


def check(chosen: Sequence[Discussion], read: Sequence[Discussion], options: Options) -> None:
    """Refuse flags that do not fit the input. One of several proposals may have had no objector."""
    if options.side_column and chosen:
        own = [each for discussion in chosen for each in _named(discussion, options.side_column)]
        forms = {x.responses[:1]: x for each in read for x in each.forms if x.header == own[0].form.header}
        others = [ClosedQuestion(form, own[0].at) for form in forms.values()]
        check_values(
            [*others, *(x for x in own if x.form.header != own[0].form.header)], options.pro, options.con
        )
        for discussion in chosen:
            sides_of(discussion, options)


def _signs(question: ClosedQuestion, options: Options, proposal: str) -> dict[str, int]:
    if options.pro or options.con:
        return question.given(options.pro, options.con)
    if not options.side_column:  # it was chosen for being plain, and the same way round
        return question.signs or {}
    asked, title = Topic.asked(question.wording), side_columns.topic_of(proposal)
    sign = relation(asked, title) if proposal else 1
    is_reversed = (asked.actions ^ title.actions) & {"not", "remove"} and (
        asked.actions or asked.words & title.words
    )
    if question.signs and (sign or not is_reversed):
        return {answer: own * (sign or 1) for answer, own in question.signs.items()}
    if question.answers and all(question.leanings.get(x) == Leaning(0) for x in question.answers):
        return {}
    toward = f" {proposal[:80]!r}" if proposal else ""
    raise FramesError(
        f"{question.flag}: it is not plain which answers are for and which against{toward}. They are "
        f"{listed(question.answers)}. Name them with --pro and --con, each of which can be repeated."
    )


class _People:
    """Those who were asked the closed question, each with the rows that they answered it in."""

    def __init__(
        self, discussion: Discussion, questions: Sequence[ClosedQuestion], signs: Sequence[Mapping[str, int]]
    ) -> None:
        self._discussion, self._questions, self._signs = discussion, questions, signs
        responses = [response for each in questions for response in each.form.responses]
        self._ticked: dict[int | None, str] = {}
        for question, own in zip(questions, signs, strict=True):
            by_cell = question.stances(own)
            cells = ((each.row, each.cells[question.at]) for each in question.form.responses)
            self._ticked |= {row: by_cell[cell] for row, cell in cells if cell in by_cell}
        self._rows = self._by_person(responses)
        # In a table with a row for each answer, the column may belong to each question and not to the survey.
        if "title" in discussion.roles and any(len(self._said(own)) > 1 for own in self._rows.values()):
            mine = {each.row for each in (*discussion.comments, *discussion.other_rows)}
            self._rows = self._by_person(each for each in responses if each.row in mine)
        self._person: dict[int | None, int] = {row: x for x, own in self._rows.items() for row in own}

    @staticmethod
    def _by_person(responses: Iterable[Response]) -> dict[int, list[int]]:
        rows = defaultdict(list)
        for each in responses:
            rows[each.person].append(each.row)
        return rows

    def _said(self, rows: Collection[int]) -> Counter[str]:
        return Counter(self._ticked[row] for row in rows if row in self._ticked)

    def _stance(self, person: int) -> str:
        ticked = self._said(self._rows[person])
        return stance_of_person(ticked) if ticked else "unclear"

    def stance_of(self, row: int | None) -> str:
        """A blank takes what its author ticked in another row, and never what the text says."""
        return self._ticked.get(row) or (
            self._stance(self._person[row]) if row in self._person else "unclear"
        )

    def headline(self, claim: str, options: Options) -> Headline:
        weights, by_stance = read_weights(self._discussion, options.weight_column), defaultdict(list)
        for person, rows in self._rows.items():
            by_stance[self._stance(person)].append(sum(weights.get(row, 1.0) for row in rows) / len(rows))
        total, answers = sum(map(sum, by_stance.values())) or 1, defaultdict[str, dict[str, None]](dict)
        for question, signs in zip(self._questions, self._signs, strict=True):
            for answer in question.offered(options.pro + options.con):
                answers[{1: "pro", -1: "con", 0: "none"}[signs.get(answer, 0)]][answer] = None
        sides = {x: Side(len(by_stance[x]), sum(by_stance[x]) / total, tuple(answers[x])) for x in STANCES}
        first, start = self._questions[0], min(self._rows, default=0)
        is_weighted = any(each != 1 for each in weights.values())
        by_row = {row: self.stance_of(row) for row in self._person}
        return Headline(
            claim, first.column, first.wording, bool(options.side_column), is_weighted, sides, start, by_row
        )


def _is_flat(discussion: Discussion) -> bool:
    """Replies argue with one another, whatever the question was."""
    return not any(each.parent or each.stance for each in discussion.comments)


def _invited(discussion: Discussion, proposal: str) -> str | None:
    if not _is_flat(discussion):
        return None
    title = discussion.title
    follows = said(proposal) == said(title) and closed.asks_side(title) and is_prompt(title)
    follows = follows and closed.meaning_of_yes(title) > 0
    own = side_columns.own_question(discussion)
    side = invited(own, proposal, follows)
    return invited(title, proposal) if side is None and is_prompt(title) else side


def _doubt(found: Sequence[ClosedQuestion]) -> str:
    flags = [x.flag + f" ({x.wording[:80]})" * (x.wording != x.column) for x in found[:_MOST_NAMED]]
    more = f", or one of {len(found) - len(flags)} more" * (len(found) > len(flags))
    return (
        "No closed question was used for the sides, since it is not plain which answers are for and "
        f"against this proposal. To use one, give {' or '.join(flags)}{more}, with --pro and --con."
    )


def _left_out(question: ClosedQuestion, signs: Mapping[str, int], options: Options) -> tuple[str, ...]:
    """As "Strongly agree" is, where the user named only "Agree"."""
    rest = {x: question.answers[x] for x, own in question.leanings.items() if own.sign and x not in signs}
    told = f"These answers take no side, since neither --pro nor --con names them: {listed(rest)}."
    return (told,) if rest and (options.pro or options.con) else ()
