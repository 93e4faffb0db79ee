"""The codes of a report as a table to edit and give back."""

from collections.abc import Collection, Iterator, Sequence

from transformers_pt.core.codes import ABOUT, FORMAT, FRAME, KINDS, POINT, VERSION, Code
from transformers_pt.core.sheet import is_part
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report.safety import one_line
from transformers_pt.report.sheet import Table, wording_of

_REFINEMENTS = ("examples", "must have", "must not have", "strictness")
_COLUMNS = (
    *("kind", "name", "stance", "comments", "wording", "words", "description", "discussion", "id"),
    *(*_REFINEMENTS, FORMAT),
)


def codebook(results: Sequence[Result], kinds: Collection[str] = KINDS) -> Table:
    """`wording` is what a model looks for, a line each, so `name` can be changed without changing a count."""
    rows: dict[tuple[str, str], dict[str, str]] = {}
    has_others = _has_others(results)
    for result in results:
        for code, cells in _rows(result):
            is_own = code.kind not in (FRAME, ABOUT) and has_others
            where = result.discussion.id if is_own else ""
            if code.kind in kinds:
                row = rows.setdefault((where, code.key), cells | {"discussion": where, "comments": ""})
                row["comments"] = cells["comments"] and str(
                    int(row["comments"] or 0) + int(cells["comments"])
                )
    return Table(list(_COLUMNS), [[row[x] for x in _COLUMNS] for row in rows.values()], _texts(_COLUMNS))


def points(results: Sequence[Result]) -> Table:
    """The list of points has only the columns that they need, and a row for each wording."""
    codes = [dict(zip(_COLUMNS, row, strict=True)) for row in codebook(results, [POINT]).rows]
    used = [x for x in _REFINEMENTS if any(code[x] for code in codes)]
    header = ["point", "stance", "comments", "wording", *["discussion"] * _has_others(results), *used]
    header += [FORMAT] * bool(used)
    rows = [
        [(code | {"point": code["name"], "wording": each})[x] for x in header]
        for code in codes
        for each in code["wording"].split("\n")
    ]
    return Table(header, rows, _texts(header))


def _has_others(results: Sequence[Result]) -> bool:
    return len(results) > 1 or any(is_part(each.discussion) for each in results)


def _texts(header: Sequence[str]) -> frozenset[str]:
    return frozenset(header) - {"comments", "strictness", FORMAT}


def _rows(result: Result) -> Iterator[tuple[Code, dict[str, str]]]:
    """A frame that is not shown has no count, but stays: the frames compete for a comment's words."""
    sizes = {each.key: len(result.in_frame(each.id)) for each in result.frames}
    sizes |= {each.subject.key: len(each.members) for each in result.subjects}
    for code in (each for each in result.codes if each.kind != POINT):
        yield code, _cells(code, code.label, "", sizes.get(code.key, ""), code.variants)
    if found := map_of(result):
        for point in found.points:
            code = found.code_of(point.cluster)
            wordings = code.variants or [point.sentences[0].text]
            yield code, _cells(code, wording_of(point), point.stance, found.tally(point).comments, wordings)


def _cells(code: Code, name: str, stance: str, size: object, wordings: Sequence[str]) -> dict[str, str]:
    return {
        **{"kind": code.kind, "name": name, "stance": stance, "comments": str(size), "id": code.id},
        "wording": "\n".join(map(one_line, wordings)),
        "words": "; ".join(code.words),
        "description": "" if code.description in code.variants[:1] else code.description,
        "examples": "\n".join(map(one_line, code.examples)),
        "must have": "; ".join(code.must_have),
        "must not have": "; ".join(code.must_not_have),
        "strictness": f"{code.strictness:g}" if code.strictness else "",
        FORMAT: str(VERSION),
    }
