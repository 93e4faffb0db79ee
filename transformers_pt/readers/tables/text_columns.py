"""Which columns hold the comments. What a column holds counts for more than its name."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from transformers_pt.core.errors import FramesError
from transformers_pt.readers.sources import UnrecognisedError
from transformers_pt.readers.tables import contents, questions
from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.roles import LESS_USUAL_TEXT, USUAL, Evidence, key, listed, with_names
from transformers_pt.readers.tables.surveys import Survey
from transformers_pt.text.non_opinions import non_answer

_REPLIES = ("response", "reply")


class Found(NamedTuple):
    #: Each is a discussion of its own.
    texts: list[int]
    evidence: Evidence
    #: Other columns of sentences or answers, which the user should hear of.
    passed_over: list[int]
    #: In a table that repeats a post beside each of its comments, the column of the post.
    post: int | None = None


def find(survey: Survey, taken: Collection[int]) -> Found | None:
    """None if no column holds comments. The columns `taken` play other roles."""
    grid = survey.grid
    free = [at for at in range(len(grid.header)) if at not in taken]
    written = [at for at in free if _is_open(survey, at) and questions.asks_opinion(survey.questions[at])]
    options = _sharing_options(survey, written)
    free, written = ([at for at in each if at not in options] for each in (free, written))
    opinions = [at for at in written if not _is_aside(survey, at)] or written
    usual = _best_named(grid, free, opinions)
    in_survey = any(_is_asked(survey, at) for at in opinions) or (
        survey.is_form and any(at not in usual and _is_answered(survey, at, usual) for at in opinions)
    )
    post = None
    if in_survey:
        chosen = [at for at in opinions if at in usual or _is_answered(survey, at, usual)]
    elif usual:
        chosen, post = _apart_from_post(grid, usual)
    else:
        filled = {at: sum(map(bool, grid.column(at))) for at in opinions}
        chosen = [at for at in opinions if filled[at] > 1 and 2 * filled[at] >= max(filled.values())]
    if len(chosen) > 1 and not in_survey:
        error = FramesError if usual else UnrecognisedError
        raise error(f"{grid.place()}: several columns could hold the comments: {_choice(grid, chosen)}")
    rest = [at for at in free if at not in (*chosen, post) and (at in written or _is_terse(survey, at))]
    evidence = Evidence.NAME if in_survey or usual or survey.is_form else Evidence.CONTENT
    return Found(chosen, evidence, rest, post) if chosen else None


def _sharing_options(survey: Survey, written: Sequence[int]) -> list[int]:
    """The columns of a ranking or a grid. Their options may be sentences, but they turn up in each."""
    places: dict[str, set[int]] = defaultdict(set)
    rows: Counter[str] = Counter()
    for row in survey.grid.rows if written[1:] else ():
        rows.update({row[at] for at in written})
        for at in written:
            places[row[at]].add(at)

    def is_closed(at: int) -> bool:
        cells = set(survey.grid.column(at)) - {""}
        shared = sum(len(places[cell]) > 1 and rows[cell] > 2 for cell in cells if not non_answer(cell))
        return questions.is_rank(survey.questions[at]) or (shared > 1 and 5 * shared > 4 * len(cells))

    return [at for at in written if not survey.free.get(at) and is_closed(at)]


def _is_asked(survey: Survey, at: int) -> bool:
    question = survey.questions[at]
    return survey.free.get(at, False) or questions.is_question(question) or questions.is_code(question)


def _is_answered(survey: Survey, at: int, usual: Sequence[int]) -> bool:
    """Whether a survey's column of sentences is one of its questions."""
    is_named = questions.names_answers(survey.questions[at])
    return _is_asked(survey, at) or is_named or (survey.is_form and not usual)


def _is_aside(survey: Survey, at: int) -> bool:
    """The organiser's replies, or options that are worded like answers."""
    question, cells = survey.questions[at], survey.grid.column(at)
    if questions.is_organisers(question):
        return True
    if at in survey.free or any(cell[-1] in ".!" for cell in contents.sample(cells)):
        return False
    return questions.offers_options(question) or (
        questions.is_prompt(question) and contents.holds_verdicts(cells)
    )


def _is_open(survey: Survey, at: int) -> bool:
    free = survey.free.get(at)
    return free is not False and contents.holds_answers(survey.grid.column(at), 2 if free else 3)


def _is_terse(survey: Survey, at: int) -> bool:
    """A question that may be open, though its answers are a word or two long, or few are the writer's own."""
    is_closed = survey.free.get(at) is False
    if is_closed or not _is_asked(survey, at) or not questions.asks_opinion(survey.questions[at]):
        return False
    cells = survey.grid.column(at)
    if any(contents.is_wordy(cell) and cell[-1] in ".!" for cell in contents.sample(cells)):
        return True
    return any(cells) and not contents.holds_labels(cells) and not contents.mostly(contents.is_value, cells)


def _best_named(grid: Grid, free: Sequence[int], opinions: Sequence[int]) -> list[int]:
    """The columns whose usual name can be believed."""
    usual, less_usual = (_usual(grid, names, free, opinions) for names in (USUAL["text"], LESS_USUAL_TEXT))
    if all(key(grid.header[at]) in _REPLIES for at in usual):  # perhaps to the feedback beside it
        usual += [at for at in less_usual if not usual or at in opinions]
    filled = {at: sum(map(bool, grid.column(at))) for at in {*usual, *opinions}}
    # A box for "Comments" that few filled in is not the one that all answered.
    is_rare = 2 * max((filled[at] for at in usual), default=0) < max(filled.values(), default=0)
    return [] if is_rare and not any(key(grid.header[at]) in ("text", "body") for at in usual) else usual


def _usual(grid: Grid, names: Sequence[str], free: Sequence[int], opinions: Sequence[int]) -> list[int]:
    """ "Comments" may be a count, "comment" an id, and "response" Support or Object."""
    found = []
    for at in with_names(grid.header, names):
        cells = grid.column(at)
        if at not in free or not any(cells):
            continue
        # Where nothing else could be meant, a column called "text" is taken at its word.
        plainly = key(grid.header[at]) in ("text", "body") and not opinions
        values = all(map(contents.is_value, contents.sample(cells)))
        labels = (
            contents.holds_labels(cells) if opinions else all(map(contents.is_choice, filter(None, cells)))
        )
        if opinions and key(grid.header[at]) not in ("text", "body"):
            labels = labels or all(map(contents.is_label, contents.sample(cells)))
        if plainly or at in opinions or not (values or labels):
            found.append(at)
    return [at for at in found if contents.mostly(contents.is_wordy, grid.column(at))] or found


def _apart_from_post(grid: Grid, usual: list[int]) -> tuple[list[int], int | None]:
    if len(usual) == 2:
        post, text = sorted(usual, key=lambda at: len(set(grid.column(at))))
        titles = with_names(grid.header, USUAL["title"])
        posts = set(grid.column(post))
        if titles and len(posts) <= len(set(grid.column(titles[0]))) < len(set(grid.column(text))):
            return [text], post
    return usual, None


def none_found(grid: Grid, taken: Collection[int]) -> UnrecognisedError:
    if not grid.rows:
        return UnrecognisedError(f"{grid.place()}: the table has a header but no rows.")
    filled = {at: cells for at in range(len(grid.header)) if any(cells := grid.column(at))}
    worded = [at for at, cells in filled.items() if not contents.mostly(contents.is_value, cells)]
    usual = [at for at in with_names(grid.header, USUAL["text"]) if at not in taken][:1]
    cause = "no column holds comments or written answers, only options, numbers and the like."
    if usual:
        held = (
            f"holds values such as {contents.sample(filled[usual[0]])[0][:30]!r}"
            if usual[0] in filled
            else "is empty"
        )
        cause = f"column {listed(grid.header, usual)} {held}, and no other holds comments."
    candidates = [at for at in worded if at not in taken]
    hint = f" If one does after all, it is among {_choice(grid, candidates)}" if candidates else ""
    return UnrecognisedError(f"{grid.place()}: {cause}{hint}")


def _choice(grid: Grid, positions: Sequence[int]) -> str:
    return f"{listed(grid.header, positions)}. Name one with --text-column, or repeat the flag for several."
