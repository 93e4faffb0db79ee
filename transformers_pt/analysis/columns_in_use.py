"""An analysis without the input's other columns, which may hold names and addresses."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.views.groups import position
from transformers_pt.core.discussion import Comment, Discussion

_Header = tuple[str, ...]


def without_other_columns(analysis: Analysis) -> Analysis:
    """The texts, the ids and the groups stay. A comment's author, parent and votes are its own fields."""
    discussions, by = [each.discussion for each in analysis.findings], {}
    used: dict[_Header, set[int]] = {}
    for each in discussions:
        for header in {_header(comment) for comment in (*each.comments, *each.other_rows)} - {()}:
            own = used.setdefault(header, set())
            own.update(at for role, at in each.roles.items() if role != "author" and 0 <= at < len(header))
            for column in analysis.options.by:
                by[column] = name = header[at := position(header, column, each)]
                own.update([at, *(n for n, other in enumerate(header) if other.startswith(f"{name}/"))])
    findings = tuple(replace(x, discussion=_thinned(x.discussion, used)) for x in analysis.findings)
    options = replace(analysis.options, by=tuple(by.get(each, each) for each in analysis.options.by))
    return replace(analysis, findings=findings, options=options)


def _header(comment: Comment) -> _Header:
    return tuple(name for name, _ in comment.columns)


def _thinned(discussion: Discussion, used: dict[_Header, set[int]]) -> Discussion:
    @cache
    def kept(header: _Header) -> list[int]:
        return sorted(used.get(header, ()))

    def thinned(comments: Collection[Comment]) -> tuple[Comment, ...]:
        return tuple(replace(x, columns=tuple(x.columns[at] for at in kept(_header(x)))) for x in comments)

    if not (places := kept(_header(discussion.comments[0])) if discussion.comments else []):
        return replace(
            discussion, comments=thinned(discussion.comments), other_rows=thinned(discussion.other_rows)
        )
    roles = {role: places.index(at) for role, at in discussion.roles.items() if at in places}
    return replace(
        discussion,
        comments=thinned(discussion.comments),
        other_rows=thinned(discussion.other_rows),
        roles=roles,
    )
