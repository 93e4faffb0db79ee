"""What each column of a table could be used for: the sides, a comparison, or one more open question."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from transformers_pt.analysis.views import groups, side_columns
from transformers_pt.analysis.views.ticks import MOST_OPTIONS, ClosedQuestion
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.forms import Form
from transformers_pt.readers.tables.roles import matching
from transformers_pt.text.asking.closed import is_aside
from transformers_pt.text.words import spaced_length

_MOST_VALUES = 1000  # such as streets, which a person can still merge into areas
_PHRASE = 3  # words; names and codes have fewer


class Column(NamedTuple):
    #: As a flag would name it.
    name: str
    wording: str
    #: How many responses have each value, the commonest first.
    values: dict[str, int]
    #: If it can give sides; and whether it looks as if it was meant to.
    closed: ClosedQuestion | None = None
    is_candidate: bool = False


class Columns(NamedTuple):
    closed: list[Column]
    #: Those with text that was not taken for an open question.
    texts: list[Column]


def name_of(form: Form, at: int) -> str:
    """Its own, unless that is blank or another column's too."""
    name = form.header[at]
    return name if name and matching(form.header, name) == [at] else f"#{at + 1}"


def columns_of(discussions: Sequence[Discussion]) -> Columns:
    found = Columns([], [])
    tables = [each for each in discussions if each.forms and each.comments]
    if not tables:
        return found
    form = tables[0].forms[0]
    taken = {at for each in tables for at in each.roles.values()}
    likely = {each.at for discussion in tables for each in side_columns.candidates(discussion)}
    for at, header in enumerate(form.header):
        cells = Counter(cell for cell in form.column(at) if cell.strip())
        if at in taken or not cells:
            continue
        name = name_of(form, at)
        question = ClosedQuestion(form, at)
        is_repeated = 2 * len(cells) <= cells.total() or len(cells) <= 5
        if is_repeated and len(cells) <= _MOST_VALUES:
            closed = question if len(cells) <= 3 * MOST_OPTIONS or at in likely else None
            values = Counter(each for own in groups.values(form.column(at), header, {}) for each in own)
            found.closed.append(
                Column(
                    name,
                    question.wording or name,
                    dict(values.most_common()),
                    closed,
                    at in likely or bool(closed and closed.signs and not is_aside(question.wording)),
                )
            )
        elif sum(map(spaced_length, cells)) >= _PHRASE * len(cells) and not is_repeated:
            found.texts.append(Column(name, question.wording or name, dict(cells.most_common(1))))
    return found
