"""The second step: the outline, and the comments of one code."""

from transformers_pt.analysis.review import lists
from transformers_pt.analysis.review.codebook import EDITABLE
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import Code
from transformers_pt.web.review import outline
from transformers_pt.web.review.page import Page

#: What stands for a code in the address of the lists that have none.
_REST = "rest"
_PAGE = 30  # comments


def step(page: Page) -> str:
    labelled, arguments = page.labelled, page.arguments
    families = outline.settled(page)
    first = next((code for each in families for code in (each.subject, *each.points) if code), None)
    code = None if arguments.get("code") == _REST else labelled.code(arguments.get("code", "")) or first
    tabs = _of_code(labelled, code) if code else _of_rest(labelled)
    tab = arguments["list"] if arguments.get("list") in tabs else next(iter(tabs))
    listed, search = tabs[tab][1], arguments.get("search", "").strip()
    if search:
        listed = lists.containing(labelled, listed, search)
    repeats = {} if code else lists.repeats(labelled, listed)
    listed = listed if code else dict.fromkeys(repeats)
    names = list(listed)
    # Rejected comments leave the list, so a page is known by its first comment and not by its number.
    start = names.index(arguments["from"]) if arguments.get("from") in listed else 0
    return page.render(
        "themes.html",
        code=code,
        opened=code.key if code else _REST,
        is_editable=code is not None and code.kind in EDITABLE,
        meaning=labelled.meanings[code.key] if code else "",
        under=next(
            (x.subject for x in families if code and code.key in (point.key for point in x.points)), None
        ),
        families=families,
        has_points=bool(labelled.map),
        has_sides=bool(labelled.claim),
        tabs=tabs,
        tab=tab,
        repeats=repeats,
        search=search,
        start=start,
        earlier=names[max(0, start - _PAGE)] if start else "",
        later="".join(names[start + _PAGE : start + _PAGE + 1]),
        total=len(listed),
        entries=lists.entries(labelled, list(listed.items())[start : start + _PAGE], code),
    )


def counts(page: Page) -> str:
    labelled, found = page.labelled, outline.estimates(page)
    return page.render(
        "outline.html",
        result=page.state.counts(page.question),
        estimates=found,
        families=outline.families(page),
        frames=sorted(outline.frames(labelled), key=lambda code: -found[code.key].matched),
        uncoded=len(lists.lacking(labelled, (*lists.subjects(labelled), *labelled.points))),
        rest=_REST,
        counted={code.key: counted for counted, code in labelled.counted.items()},
    )


def _of_code(labelled: Labelled, code: Code) -> dict[str, tuple[str, lists.Listed]]:
    return {
        "matched": ("Matched", lists.members(labelled, code)),
        "unsure": ("Least sure", lists.least_sure(labelled, code)),
        "near": ("Near misses", lists.near_misses(labelled, code)),
        "rejected": ("Rejected", lists.rejected(labelled, code)),
    }


def _of_rest(labelled: Labelled) -> dict[str, tuple[str, lists.Listed]]:
    tabs = {"uncoded": ("No theme", lists.lacking(labelled, (*lists.subjects(labelled), *labelled.points)))}
    if labelled.map:
        tabs["pointless"] = ("No point", lists.lacking(labelled, labelled.points))
    return tabs | {"all": ("All", dict.fromkeys(labelled.kept))}
