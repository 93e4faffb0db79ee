"""The first step: what was read, and the choices of questions, sides and groups."""

from typing import Any

from werkzeug.datastructures import MultiDict

from transformers_pt.analysis.review.columns import Column, columns_of
from transformers_pt.analysis.review.preparation import Preparation
from transformers_pt.analysis.views import side_columns, sides
from transformers_pt.analysis.views.ticks import spelling
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers.tables.roles import matching
from transformers_pt.text.printable import one_line
from transformers_pt.web.review.page import Page

#: In the form: each open question takes its sides from the closed question that it follows.
_EACH_OWN = "*"


def step(page: Page) -> str:
    preparation = page.review.preparation
    (options, chosen), read = preparation.setup, preparation.read
    columns = columns_of(read)
    closed = sorted((each for each in columns.closed if each.closed), key=lambda each: not each.is_candidate)
    in_use = [sides.sides_of(each, options).headline for each in read if each.id in chosen]
    names = {each.column if each else "" for each in in_use}
    side = next((x for x in closed if x.closed and {x.closed.column} == names), None)
    ticked = in_use[0].sides if side and in_use[0] else {}
    return page.render(
        "setup.html",
        read=read,
        llm=page.state.llm and page.state.llm.name,
        example=_example,
        own_question=side_columns.own_question,
        respondents=_respondents(preparation),
        confidential=len({x.row for each in read for x in each.comments if x.confidential}),
        chosen=chosen,
        options=options,
        has_input=preparation.source is not None,
        changed=preparation.changed,
        is_saved=bool(page.state.findings),
        columns=columns,
        closed=closed,
        side=side.name if side else _EACH_OWN if len(names) > 1 else "",
        each_own=_EACH_OWN if len(names) > 1 else "",
        signs={
            x.name: _signs(x, {s: own.answers for s, own in ticked.items()} if x is side else {})
            for x in closed
        },
        compared=[x.name for x in columns.closed if any(matching([x.name], each) for each in options.by)],
    )


def choices(preparation: Preparation, form: MultiDict[str, str]) -> dict[str, Any]:
    """The fields of `Options` that the form sets. A column's fields are named after it."""
    side, by = form.get("side", ""), form.getlist("by")
    answers = form.getlist(f"answer:{side}")
    signs = [form.get(f"sign:{at}:{side}", "") for at in range(len(answers))]
    pro, con = (
        tuple(x for x, sign in zip(answers, signs, strict=True) if sign == own) for own in ("pro", "con")
    )
    if side not in ("", _EACH_OWN) and not (pro or con):
        raise FramesError("Say which answers to the closed question are for, and which against.")
    merged = {
        column: {
            value: one_line(group)
            for value, group in zip(
                form.getlist(f"value:{column}"), form.getlist(f"group:{column}"), strict=False
            )
            if one_line(group) not in ("", value)
        }
        for column in by
    }
    offered = [each.name for each in columns_of(preparation.read).closed]
    others = [each for each in preparation.setup.options.by if not matching(offered, each)]
    return {
        "title": one_line(form.get("title", "")) or None,
        "side_column": None if side == _EACH_OWN or "side" not in form else side,
        "pro": pro,
        "con": con,
        "by": (*by, *others),
        "merged_values": {column: own for column, own in merged.items() if own},
        "stance": "map" in form or bool(side),
    }


def _signs(column: Column, in_use: dict[str, tuple[str, ...]]) -> dict[str, str]:
    """By answer: "pro", "con" or neither. Without those `in_use`, as the answers themselves suggest."""
    assert column.closed
    named = {1: "pro", -1: "con"}
    signs = {spelling(x): named[sign] for x, sign in (column.closed.signs or {}).items()}
    if in_use:
        signs = {spelling(x): side for side in named.values() for x in in_use[side]}
    return {each: signs.get(spelling(each), "") for each in column.closed.answers}


def _example(discussion: Discussion) -> str:
    """One of its first comments, and not the shortest."""
    texts = sorted((x.text for x in discussion.comments[:9] if not (x.confidential or x.withdrawn)), key=len)
    return texts[2 * len(texts) // 3] if texts else ""


def _respondents(preparation: Preparation) -> int:
    return len(
        {response.person for each in preparation.read for form in each.forms for response in form.responses}
    )
