"""CSV: a row an argument, and in a summary a row with no comment for each absent frame and subject."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import chain

from transformers_pt.core.argument_map import ArgumentMap
from transformers_pt.core.discussion import Comment
from transformers_pt.core.labels import Tally
from transformers_pt.core.shares import Group
from transformers_pt.core.summary import Argument, Result, Summary
from transformers_pt.report import headline, ranges, subject_wording, wording
from transformers_pt.report.publishing import published
from transformers_pt.report.safety import one_line, printable

_COLUMNS = (
    *("discussion", "title", "frame", "label", "status", "frame_comments", "share"),
    *("rank", "id", "author", "votes", "highlight", "text", "url", "parent", "score", "pipeline"),
    *("frame_people", "frame_copies", "agrees", "disagrees", "counted"),
)
_MAP_COLUMNS = (
    *("discussion", "claim", "stance", "frame", "label", "cluster", "cluster_size", "central"),
    *("id", "comment", "author", "votes", "text", "url"),
    *("point", "point_comments", "point_people", "point_copies", "comment_stance", "agrees", "disagrees"),
)
_SUBJECT_COLUMNS = ("subject", "subject_comments", "subject_people", "subject_copies")
#: Of the row's frame, subject or point.
_RANGE_COLUMNS = ("estimate", "low", "high", "checked", "range_basis")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
#: Excel spills what is past 32,767 UTF-16 units into new rows, where it could start a formula.
_CELL_BYTES = 2 * 32_700


def render(results: Sequence[Result]) -> str:
    table, results = io.StringIO(), published(results)
    writer = csv.DictWriter(table, _columns(results))
    writer.writeheader()
    for result in results:
        common = {"discussion": result.discussion.id, **headline.cells(result.headline)}
        for row in _rows(result) if isinstance(result, Summary) else _map_rows(result):
            writer.writerow({column: cell(value) for column, value in {**common, **row}.items()})
    return table.getvalue()


def _columns(results: Sequence[Result]) -> list[str]:
    kinds = [
        (*_COLUMNS, *(["stance"] if result.map else [])) if isinstance(result, Summary) else _MAP_COLUMNS
        for result in results
    ]
    kinds += [_SUBJECT_COLUMNS if isinstance(x, Summary) else ("subjects",) for x in results if x.subjects]
    kinds += [("group", *_of_groups(result.figures.groups)) for result in results if result.by]
    kinds += [_RANGE_COLUMNS]
    kinds += [_ends(group) for result in results if result.by for group in result.figures.groups]
    kinds += [tuple(headline.cells(result.headline)) for result in results]
    kinds += [("point_subject",) for result in results if isinstance(result, ArgumentMap)]
    return list(dict.fromkeys(column for kind in kinds or [_COLUMNS] for column in kind))


def _of_groups(groups: Sequence[Group]) -> list[str]:
    copied = (f"copies from {one_line(x.name)}" for x in groups if x.tally.copies)
    return [*(f"comments from {one_line(x.name)}" for x in groups), *copied]


def _ends(group: Group) -> tuple[str, ...]:
    return tuple(f"{end} from {one_line(group.name)}" for end in ("low", "high"))


def _figures(result: Result, kind: str, key: str | int) -> dict[str, object]:
    """Its range and, for each group, its matches, how many of those are copies, and its range there."""
    overall, shares = result.figures.of(kind, key), result.figures.by_group(kind, key) if result.by else []
    sizes = [*(x.tally.comments for x in shares), *(x.tally.copies for x in shares if x.group.tally.copies)]
    cells: dict[str, object] = dict(zip(_of_groups([x.group for x in shares]), sizes, strict=True))
    for each in shares:
        cells |= zip(_ends(each.group), map(each.estimate.figures().get, ("low", "high")), strict=True)
    return {**cells, **overall.figures(), "range_basis": ranges.BASES[overall.basis]}


def _known(comment: Comment, result: Result) -> dict[str, object]:
    known = {name: getattr(comment, name) for name in ("author", "votes", "url", "agrees", "disagrees")}
    return known | ({"group": "; ".join(result.label_of[comment.id].groups)} if result.by else {})


def _map_rows(map: ArgumentMap) -> Iterator[dict[str, object]]:
    under = {x.cluster: each.subject.label for each in map.outline if each.subject for x in each.points}
    for position, point in enumerate((*map.points, *map.unmatched)):
        place: dict[str, object] = {
            **{
                "claim": map.claim,
                "stance": point.stance,
                "frame": point.frame.id,
                "label": point.frame.label,
            },
            **{"cluster": point.cluster, "cluster_size": len(point.sentences)},
        }
        if position < len(map.points):
            tally = map.tally(point)
            place |= {"point": point.text, "point_comments": tally.comments, "point_copies": tally.copies}
            place["point_subject"] = under.get(point.cluster)
            place["point_people"] = tally.people if map.everyone.people else None
            place |= _figures(map, "point", point.cluster)
            if all(each.comment.confidential for each in point.sentences):  # or nobody makes it
                yield place
        for sentence in (each for each in point.sentences if not each.comment.confidential):
            comment = sentence.comment
            yield {
                **place,
                "central": int(sentence is point.sentences[0]),
                "id": sentence.id,
                "comment": comment.id,
                "text": sentence.text,
                **_known(comment, map),
                "comment_stance": map.mapped[comment.id].stance,
                **({"subjects": _subjects_of(comment, map)} if map.subjects else {}),
            }


def _subjects_of(comment: Comment, result: Result) -> str:
    return "; ".join(each.subject.label for each in result.subjects if comment.id in each.members)


def _rows(summary: Summary) -> Iterator[dict[str, object]]:
    common = {"title": summary.discussion.title, "pipeline": summary.pipeline}
    for section in summary.sections:
        tally = Tally.of(summary.in_frame(section.frame.id))
        frame = {
            **common,
            "frame": section.frame.id,
            "label": section.frame.label,
            "status": "present",
            "frame_comments": section.comments,
            "share": round(wording.share(section.comments, summary), 4),
            "frame_people": tally.people if summary.total.people else None,
            "frame_copies": tally.copies,
            **_figures(summary, "frame", section.frame.id),
        }
        if not section.arguments:
            yield frame
        for rank, argument in chain.from_iterable(wording.by_side(section.arguments, summary).values()):
            stance = {"stance": summary.map.stance_of(argument.comment)} if summary.map else {}
            yield {
                **frame,
                "rank": rank,
                **_argument(argument),
                **_known(argument.comment, summary),
                **stance,
            }
    for absent in summary.absent:
        yield {
            **common,
            "frame": absent.id,
            "label": absent.label,
            "status": "absent",
            **_figures(summary, "frame", absent.id),
        }
    for subject, tally, *_ in subject_wording.entries(summary) if summary.subjects else ():
        yield {
            **common,
            "label": subject.label,
            "status": "subject",
            "share": round(wording.share(tally.comments, summary), 4),
            "subject": subject.id,
            "subject_comments": tally.comments,
            "subject_people": tally.people if summary.total.people else None,
            "subject_copies": tally.copies,
            **_figures(summary, "subject", subject.id),
        }


def _argument(argument: Argument) -> dict[str, object]:
    comment = argument.comment
    return {
        "id": comment.id,
        "highlight": comment.text[slice(*argument.highlight)] if argument.highlight else None,
        "text": comment.text,
        "parent": comment.parent,
        "score": argument.score,
        "counted": argument.counted,
    }


def cell(value: object) -> object:
    """Text that a spreadsheet shows and does not run. Numbers, negative ones too, stay numbers."""
    if not isinstance(value, str):
        return value
    text = fitted(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text


def fitted(value: str) -> str:
    text = printable(value)
    if len(units := text.encode("utf-16-le")) > _CELL_BYTES:
        return units[:_CELL_BYTES].decode("utf-16-le", "ignore") + " [cut to fit a spreadsheet cell]"
    return text
