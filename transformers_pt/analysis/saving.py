"""Saving an analysis: onto what its file already holds, and with only the columns in use."""

import logging
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path

from transformers_pt.analysis import rerun, store
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.views.columns import form_column
from transformers_pt.analysis.views.groups import position
from transformers_pt.analysis.views.weights import FLAG
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.system import files

logger = logging.getLogger(__name__)

_Header = tuple[str, ...]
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


def _parts(analysis: Analysis) -> store.Parts:
    """Without the input's other columns, which may hold names and addresses."""
    discussions, by = analysis.discussions, {}
    used: dict[_Header, set[int]] = {}
    for each in discussions:
        for header in {_header(comment) for comment in (*each.comments, *each.other_rows)} - {()}:
            own = used.setdefault(header, set())
            own.update(at for role, at in each.roles.items() if role != "author" and 0 <= at < len(header))
            for column in analysis.options.by:
                by[column] = name = header[at := position(header, column, each)]
                own.update([at, *(n for n, other in enumerate(header) if other.startswith(f"{name}/"))])
    options = replace(analysis.options, by=tuple(by.get(each, each) for each in analysis.options.by))
    forms = [form for each in discussions for form in each.forms] if options.weight_column else []
    for form in forms:
        at = form_column(form, analysis.options.weight_column or "", FLAG)
        used.setdefault(form.header, set()).add(at)
        options = replace(options, weight_column=form.header[at])
    findings = tuple(
        replace(x, discussion=_thinned(x.discussion, used, bool(forms))) for x in analysis.findings
    )
    return options.as_stored(), findings, analysis.log, analysis.sheet_warnings


def _header(comment: Comment) -> _Header:
    return tuple(name for name, _ in comment.columns)


def _thinned(discussion: Discussion, used: dict[_Header, set[int]], has_forms: bool) -> Discussion:
    @cache
    def kept(header: _Header) -> list[int]:
        return sorted(used.get(header, ()))

    def thinned(comments: Collection[Comment]) -> tuple[Comment, ...]:
        return tuple(replace(x, columns=tuple(x.columns[at] for at in kept(_header(x)))) for x in comments)

    places = kept(_header(discussion.comments[0])) if discussion.comments else []
    roles = {role: places.index(at) for role, at in discussion.roles.items() if at in places}
    comments, other_rows = thinned(discussion.comments), thinned(discussion.other_rows)
    forms = tuple(replace(x.only(kept(x.header)), unit=_UNIT) for x in discussion.forms if has_forms)
    return replace(discussion, comments=comments, other_rows=other_rows, roles=roles, forms=forms)
