"""The third step: the random sample, one comment at a time."""

from transformers_pt.analysis import checks
from transformers_pt.analysis.decisions import STANCE
from transformers_pt.analysis.review import checkers
from transformers_pt.core.codes import FRAME, Code
from transformers_pt.core.estimates import CHECKED, EXACT
from transformers_pt.report.map_wording import point_name
from transformers_pt.web.review import outline
from transformers_pt.web.review.page import Page, checker, question_of

_MARGIN = 5  # percentage points


def step(page: Page) -> str:
    labelled, arguments, by = page.labelled, page.arguments, page.arguments.get("by", "").strip()
    kinds = _kinds(page)
    place = {"q": page.question, "by": by, "kind": kinds}
    if not (by and arguments.getlist("kind")):
        return page.render(
            "check-start.html", place=place, asked=checks.asked(labelled), total=len(labelled.kept)
        )
    skipped = arguments.getlist("skip")
    task = page.review.checkers.next(page.state, page.question, checker(by), kinds, skipped)
    if task is None:
        return page.render("check-end.html", place=place, left=len(checkers.open_comments(labelled, kinds)))
    comment, keys = labelled.comments[task.comment], {code.key for code in task.codes}
    parent = labelled.comments.get(comment.parent or "")
    return page.render(
        "check.html",
        place=place,
        task=task,
        skipped=skipped,
        comment=comment,
        key=labelled.keys[task.comment],
        parent=parent if parent and not parent.withdrawn else None,
        discussion=labelled.findings.discussion,
        asked=question_of(labelled.findings.discussion),
        has_post=labelled.findings.discussion.post not in question_of(labelled.findings.discussion),
        point_name=point_name,
        claim=labelled.claim,
        shown={label: labelled.meanings[label] for label in (*[STANCE] * task.asks_stance, *keys)},
        is_partial=len(keys) < sum(len(own) for kind, own in checks.asked(labelled).items() if kind in kinds),
        choices=_by_kind(sorted(task.codes, key=lambda code: code.label.casefold())),
    )


def _by_kind(codes: list[Code]) -> dict[str, list[Code]]:
    """Which subject a point stands under is the model's guess, so a checker is not shown it."""
    found: dict[str, list[Code]] = {}
    for code in codes:
        found.setdefault(checks.kind_of(code), []).append(code)
    return {kind: found[kind] for kind in checks.COLUMNS if kind in found}


def counts(page: Page) -> str:
    labelled, kinds, found = page.labelled, _kinds(page), outline.estimates(page)
    result = page.state.counts(page.question)
    codes = [
        code
        for kind, own in checks.asked(labelled).items()
        if kind in kinds
        for code in own
        if code.key in found
    ]
    sides = {side: result.figures.of(STANCE, side) for side in ("pro", "con") if STANCE in kinds}
    watched = [*(found[code.key] for code in codes), *sides.values()]
    left = len(checkers.open_comments(labelled, kinds))
    return page.render(
        "check-counts.html",
        place={"q": page.question, "by": page.arguments.get("by", ""), "kind": kinds},
        result=result,
        sides=sides,
        codes=_by_kind(sorted(codes, key=lambda code: -len(labelled.findings.matches.get(code.key, ())))),
        estimates=found,
        checked=min((each.checked for each in watched), default=0),
        most_checked=max((each.checked for each in watched), default=0),
        skipped=max((each.skipped for each in watched), default=0),
        needed=min(left, max((each.checks_needed(_MARGIN / 100) for each in watched), default=0)),
        margin=_MARGIN,
        reached=max((50 * (x.high - x.low) / max(1, x.total) for x in watched), default=0)
        if all(each.basis in (CHECKED, EXACT) for each in watched)
        else None,
        agreement=checkers.agreement(page.state, page.question),
    )


def _kinds(page: Page) -> list[str]:
    """Those that the address names, or else those that a briefing rests on."""
    asked = checks.asked(page.labelled)
    return [kind for kind in asked if kind in page.arguments.getlist("kind")] or [
        x for x in asked if x != FRAME
    ]
