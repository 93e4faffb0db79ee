"""The record: a workbook with a row for each respondent, the codebook, the counts and the cross-tabs.

Like a report, it may be passed on. So it has no contact details, no confidential text, and no column of the
input but the id and the groups.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from transformers_pt.core.codes import POINT, Code
from transformers_pt.core.discussion import RESPONDENT, Comment, Discussion
from transformers_pt.core.estimates import UNMEASURED, Counted, Estimate
from transformers_pt.core.headline import SIDE_GROUPS
from transformers_pt.core.labels import KEPT, Label
from transformers_pt.core.sheet import column_of, is_part, own_cells
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report import excerpts, headline, ranges, spreadsheet, wording
from transformers_pt.report.page_data import is_withheld
from transformers_pt.report.publishing import published
from transformers_pt.report.safety import one_line
from transformers_pt.report.sheet import Table
from transformers_pt.text.contact_details import masked

_FIGURES = (
    "comments",
    "matched",
    "estimate",
    "low",
    "high",
    "share low %",
    "share high %",
    "checked",
    "basis",
)
_NOBODY = ("post", "not a comment", "duplicate")  # why a row holds no comment
_NAMED = ("question", "kind", "name")


class _Column(NamedTuple):
    """A side or a code."""

    counted: Counted
    kind: str
    name: str
    code: Code | None = None
    side: str = ""


def content(results: Sequence[Result]) -> bytes:
    results = published(results)
    columns = [list(_columns(each)) for each in results]
    tables = {
        "respondents": _respondents(results, columns),
        "codebook": _codebook(results, columns),
        "counts": _counts(results, columns),
        "cross-tabs": _cross_tabs(results, columns),
    }
    return spreadsheet.workbook(tables)


def _columns(result: Result) -> Iterator[_Column]:
    found = map_of(result)
    yield from (_Column(x, "stance", str(x[1])) for x in result.figures.members if x[0] == "stance")
    for point in found.points if found else ():
        name = one_line(excerpts.headline(point).text)
        yield _Column(("point", point.cluster), POINT, name, None, point.stance)
    for code in result.frames:
        yield _Column(("frame", code.id), "subject" if code.is_subject else "frame", code.label, code)
    yield from (
        _Column(("subject", x.subject.id), "subject", x.subject.label, x.subject) for x in result.subjects
    )


def _headers(results: Sequence[Result], columns: Sequence[list[_Column]]) -> list[list[str]]:
    """Of each code's column. No two are alike."""
    seen, found = defaultdict[str, int](int), []
    for at, own in enumerate(columns):
        names = []
        for each in (x for x in own if x.kind != "stance"):
            seen[name := f"{_prefix(results, at)}{each.kind}: {each.name[:120]}"] += 1
            names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        found.append(names)
    return found


def _prefix(results: Sequence[Result], at: int) -> str:
    return f"Q{at + 1} " * (len(results) > 1)


def _respondents(results: Sequence[Result], columns: Sequence[list[_Column]]) -> Table:
    """A cell is empty where there is no answer, or the answer does not count."""
    rows: dict[tuple[int, str], dict[str, str]] = {}
    header, texts = ["respondent", "side", "groups", "weight"], {"respondent", "groups"}
    for at, (result, own, names) in enumerate(zip(results, columns, _headers(results, columns), strict=True)):
        prefix, discussion = _prefix(results, at), result.discussion
        codes = [_cells(result, each.counted) for each in own if each.kind != "stance"]
        header += [*(f"{prefix}{x}" for x in ("text", "status", "stance", "copy")), *names]
        texts.add(f"{prefix}text")
        labels = [
            *result.labels,
            *(Label(x, "") for x in discussion.other_rows if x.withdrawn not in _NOBODY),
        ]
        for label in labels:
            comment = label.comment
            row = rows.setdefault(_whose(comment, result, at), {})
            row["respondent"] = masked(row.get("respondent") or comment.id or _id(comment, discussion))
            row |= _known(label, result) | {f"{prefix}{x}": y for x, y in _answer(label, result).items()}
            if label.status == KEPT:
                row |= {name: cells.get(comment.id, "0") for name, cells in zip(names, codes, strict=True)}
    ordered = [rows[key] for key in sorted(rows, key=lambda key: key[0])]
    header = [name for name in header if ": " in name or any(row.get(name) for row in ordered)] or header
    return Table(header, [[row.get(name, "") for name in header] for row in ordered], frozenset(texts))


def _cells(result: Result, counted: Counted) -> dict[str, str]:
    """By comment id, those that are not 0."""
    unknown = dict.fromkeys(result.figures.unanswered(*counted), "")
    return unknown | {label.comment.id: "1" for label in result.figures.members[counted]}


def _whose(comment: Comment, result: Result, at: int) -> tuple[int, str]:
    """The same for one respondent's answers, whether or not they share a row of the input."""
    if is_part(result.discussion):
        return comment.row or 0, ""
    is_respondent = (comment.person or "").startswith(RESPONDENT) and result.total.people == result.kept
    return (0, str(comment.person)) if is_respondent else (comment.row or 0, f"{at} {comment.id}")


def _id(row: Comment, discussion: Discussion) -> str:
    """Of a row that holds no comment."""
    return own_cells(row).get(column_of("id", discussion) or "", "")


def _known(label: Label, result: Result) -> dict[str, str]:
    known = {
        "side": result.headline.by_row.get(label.comment.row, "") if result.headline else "",
        "groups": "; ".join(x for x in label.groups if x not in SIDE_GROUPS.values()),
        "weight": _number(label.weight, 6) if label.status and result.figures.is_weighted else "",
    }
    return {name: value for name, value in known.items() if value}


def _answer(label: Label, result: Result) -> dict[str, str]:
    if not label.status:
        return {}
    text = f"[{wording.CONFIDENTIAL}]" if label.comment.confidential else label.comment.text
    stance = "" if result.headline else label.stance or ""
    copy = str(int(label.is_copy)) * bool(result.total.copies)
    return {"text": text * (not is_withheld(label)), "status": label.status, "stance": stance, "copy": copy}


def _codebook(results: Sequence[Result], columns: Sequence[list[_Column]]) -> Table:
    header, rows = [*_NAMED, "side", "description", "words", "column"], []
    for result, own, names in zip(results, columns, _headers(results, columns), strict=True):
        for each, name in zip((x for x in own if x.kind != "stance"), names, strict=True):
            about = [masked(each.code.description), "; ".join(each.code.words)] if each.code else ["", ""]
            rows.append([*_named(result, each), each.side, *about, name])
    return Table(header, rows, frozenset(header))


def _counts(results: Sequence[Result], columns: Sequence[list[_Column]]) -> Table:
    rows = []
    for top in filter(None, [headline.shared(results), *headline.own(results)]):
        for each in headline.rows(top):
            people, share = str(top.sides[each.stance].people), _number(100 * each.share, 1)
            basis = "exact; in people" + "; the share is weighted" * top.is_weighted
            named = [headline.opening(top), "respondents", each.stance, str(top.people)]
            rows.append([*named, *[people] * 4, share, share, "", basis])
    for result, own in zip(results, columns, strict=True):
        rows += [[*_named(result, each), *_figures(result.figures.of(*each.counted))] for each in own]
    return Table([*_NAMED, *_FIGURES], rows, frozenset(_NAMED))


def _cross_tabs(results: Sequence[Result], columns: Sequence[list[_Column]]) -> Table:
    differences = ["difference low", "difference high", "may be nothing", "small group"]
    rows = []
    for result, own in zip(results, columns, strict=True):
        for each in own:
            for share in result.figures.by_group(*each.counted):
                gap = share.difference
                ends = [_number(100 * x, 1) for x in (gap.low, gap.high)] if gap else ["", ""]
                doubts = ["yes" * bool(gap and gap.may_be_nothing), "yes" * share.group.is_small]
                rows.append(
                    [*_named(result, each), share.group.name, *_figures(share.estimate), *ends, *doubts]
                )
    return Table([*_NAMED, "group", *_FIGURES, *differences], rows, frozenset({*_NAMED, "group"}))


def _named(result: Result, column: _Column) -> list[str]:
    return [wording.title(result.discussion), column.kind, column.name]


def _figures(each: Estimate) -> list[str]:
    low, _, high = each.shares
    figures = [_number(x, 1) for x in (each.estimate, each.low, each.high, 100 * low, 100 * high)]
    shown = [""] * len(figures) if each.basis == UNMEASURED else figures
    return [str(each.total), str(each.matched), *shown, str(each.checked), ranges.BASES[each.basis]]


def _number(value: float, digits: int) -> str:
    return f"{round(value, digits) + 0:.{digits}f}".rstrip("0").rstrip(".")
