"""Saving an analysis: onto what its file already holds, and with only the columns in use."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from transformers_pt.analysis import rerun, store
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.decisions import Decision
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views import side_columns, sides, weights
from transformers_pt.analysis.views.columns import form_column
from transformers_pt.analysis.views.groups import position
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.core.forms import Form
from transformers_pt.system import files

logger = logging.getLogger(__name__)

_Header = tuple[str, ...]
_Columns = dict[_Header, set[int]]
_FLAGS = {"side_column": sides.FLAG, "weight_column": weights.FLAG}
_UNIT = "the analysis, input row"  # the input's path may name its owner


def exists(path: Path) -> bool:
    with files.writing(path):
        return path.is_file() and path.stat().st_size > 0


def save(analysis: Analysis, path: Path) -> Analysis:
    """The file is read again, since decisions may have been added during the run. Gives all that it holds."""
    if not exists(path):
        with files.replacing(path) as scratch, store.opened(scratch, name=path) as database:
            store.write(database, _parts(analysis), path)
        return analysis
    with store.opened(path, "BEGIN IMMEDIATE") as database:
        earlier = Analysis.of(*store.read(database, path)[:3])
        for warning in rerun.check(earlier, analysis.discussions, path):
            logger.warning("%s", warning)
        store.write(database, _parts(analysis := rerun.onto(earlier, analysis)), path)
    return analysis


def rewrite(analysis: Analysis, decisions: Sequence[Decision], path: Path) -> Analysis:
    """In place of the file that it was read from, with that file's log and then the `decisions`."""
    if not exists(path):
        save(analysis := analysis.changed(log=(*analysis.log, *decisions)), path)
        with store.opened(path) as database:
            return analysis.changed(path=path, revision=store.revision(database))
    with store.opened(path, "BEGIN IMMEDIATE") as database:
        if store.revision(database) != analysis.revision:
            raise FramesError(f"{path}: another program has just changed it.")
        analysis = analysis.changed(log=(*store.read_log(database, path), *decisions))
        store.write(database, _parts(analysis), path)
        return analysis.changed(revision=store.revision(database))


def _parts(analysis: Analysis) -> store.Parts:
    """Without the input's other columns, which may hold names and addresses."""
    discussions, options, by = analysis.discussions, analysis.options, {}
    with_roles: _Columns = defaultdict(set)
    asked: _Columns = defaultdict(set)
    for each in discussions:
        for header in {_header(comment) for comment in (*each.comments, *each.other_rows)} - {()}:
            with_roles[header].update(
                at for x, at in each.roles.items() if x != "author" and 0 <= at < len(header)
            )
            for column in options.by:
                by[column] = name = header[at := position(header, column, each)]
                asked[header].update([at, *(n for n, x in enumerate(header) if x.startswith(f"{name}/"))])
        for form, at in _asked(each, options):
            asked[form.header].add(at)
    used = {header: with_roles[header] | asked[header] for header in {*with_roles, *asked}}
    options = replace(options, by=tuple(by.get(each, each) for each in options.by))
    for name in (x for x in _FLAGS if getattr(options, x)):
        form = discussions[0].forms[0]
        options = options.given(**{name: _name(form, getattr(options, name), name, used[form.header])})
    findings = tuple(replace(x, discussion=_thinned(x.discussion, used, asked)) for x in analysis.findings)
    return options.as_stored(), findings, analysis.log, analysis.sheet_warnings


def _asked(discussion: Discussion, options: Options) -> Iterator[tuple[Form, int]]:
    """The columns of sides and weights, and those that a report offers for the sides."""
    offered = side_columns.candidates(discussion)
    for form in discussion.forms:
        yield from ((form, each.at) for each in offered if each.form.header == form.header)
        for name, flag in _FLAGS.items():
            if column := getattr(options, name):
                yield form, form_column(form, column, flag)


def _name(form: Form, column: str, option: str, kept: Collection[int]) -> str:
    """A column's position changes when the others go."""
    at = form_column(form, column, _FLAGS[option])
    is_unique = [form.header[each] for each in kept].count(form.header[at]) == 1 and form.header[at]
    return form.header[at] if is_unique else f"#{sorted(kept).index(at) + 1}"


def _header(comment: Comment) -> _Header:
    return tuple(name for name, _ in comment.columns)


def _thinned(discussion: Discussion, used: _Columns, asked: _Columns) -> Discussion:
    @cache
    def kept(header: _Header) -> list[int]:
        return sorted(used.get(header, ()))

    def thinned(comments: Collection[Comment]) -> tuple[Comment, ...]:
        return tuple(replace(x, columns=tuple(x.columns[at] for at in kept(_header(x)))) for x in comments)

    places = kept(_header(discussion.comments[0])) if discussion.comments else []
    roles = {role: places.index(at) for role, at in discussion.roles.items() if at in places}
    comments, other_rows = thinned(discussion.comments), thinned(discussion.other_rows)
    forms = tuple(_thinned_form(each, kept(each.header), asked[each.header]) for each in discussion.forms)
    return replace(discussion, comments=comments, other_rows=other_rows, roles=roles, forms=forms)


def _thinned_form(form: Form, kept: list[int], asked: Collection[int]) -> Form:
    """With cells only in the `asked` columns, since the comments hold the others."""
    header, questions = (tuple(names[at] for at in kept) for names in (form.header, form.questions))
    responses = (
        each._replace(cells=tuple(each.cells[at] if at in asked else "" for at in kept))
        for each in (form.responses if asked else ())
    )
    return Form(_UNIT, header, questions, tuple(responses))
