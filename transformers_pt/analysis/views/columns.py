"""The column of a form that a flag names."""

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.forms import Form
from transformers_pt.readers.tables.roles import listed, matching, spelled


class MissingColumnError(FramesError):
    """A saved analysis may lack a column that its input had."""


def forms_of(discussion: Discussion, flag: str) -> tuple[Form, ...]:
    if not discussion.forms:
        raise MissingColumnError(f"{discussion.id}: there is no table of responses, which {flag} needs.")
    return discussion.forms


def form_column(form: Form, column: str, flag: str) -> int:
    """By its name, its position or its question."""
    found = matching(form.header, column) or matching(form.questions, column)
    source = form.unit.rpartition(", ")[0]
    if not found:
        columns = listed(form.header, range(len(form.header)))
        raise MissingColumnError(f"{source}: no column {column!r} ({flag}). The columns are {columns}.")
    if len(found) > 1:
        choices = " or ".join(spelled(form.header, at) for at in found[:10])
        raise FramesError(f"{source}: several columns are named {column!r}. Give {flag} {choices}.")
    return found[0]
