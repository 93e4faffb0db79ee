"""One run: read the input or a saved analysis, run the models if need be, take in corrections, and save."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from transformers_pt.analysis import SUFFIX, is_analysis, rerun, saving
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.arguments import check_discussions, names, options_of, sparing_others
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.pairing import with_stored_ids
from transformers_pt.analysis.views import sides
from transformers_pt.analysis.views.columns import MissingColumnError
from transformers_pt.analysis.views.groups import read_groups
from transformers_pt.analysis.views.weights import read_weights
from transformers_pt.core.codes import ABOUT, FRAME, POINT
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.system import files, locations
from transformers_pt.system.progress import job, step

logger = logging.getLogger(__name__)

_SAMPLE_NOTE = "This sample thread was written by a language model; its authors and votes are made up."


def analyse(
    source: Any,
    *,
    discussion: str | Sequence[str] | None,
    corrections: Any,
    checks: Any,
    analysis: str | Path | None,
    check: Callable[[Sequence[Discussion]], None],
    llm: Endpoint | None = None,
    **given: Any,
) -> Analysis:
    """Of the chosen discussions. What can be refused, by `check` too, is refused before the models run."""
    target, (source, saved) = _target(analysis), _saved(source, given)
    earlier = Analysis(target) if target and saving.exists(target) else None
    lender = Analysis(corrections) if is_analysis(corrections) else None
    base = saved or earlier or lender or Analysis.of(Options(), ())
    options = options_of(base.options, **given)
    read = saved.discussions if saved and given["title"] is None else _read(source, options)
    if stored := earlier or lender:
        read = with_stored_ids(stored.discussions, read)
    if earlier:
        rerun.check(earlier, read, target)
    check_discussions(options, [each.id for each in (*read, *base.discussions)], given)
    check(discussions := chosen(read, discussion))
    ids = [each.id for each in discussions]
    options = sparing_others(options, base, ids)
    check_columns(discussions, read, options, is_saved=bool(saved))
    correct = None if lender or corrections is None else _corrector(corrections, read, options)
    made = Analysis.of(options, _findings(discussions, options, saved, source, llm))
    local = {each.discussion.id for each in made.findings if not each.llm}
    if was := [each.llm for each in base.findings if each.llm and each.discussion.id in local]:
        logger.warning("Without --llm, the local models have coded the comments, in place of %s.", was[0])
    for each in filter(None, (saved, earlier)):
        made = rerun.onto(each, made.changed(sheet_warnings=saved.sheet_warnings if saved else {}))
    mine = rerun.with_decisions_of(lender, made.only(ids), corrections) if lender else made.only(ids)
    mine = correct(mine) if correct else mine
    whole = rerun.onto(made, mine).changed(path=None)
    if checks is not None:  # the sheet may hold other discussions than those chosen
        whole.record(checks)
    return (saving.save(whole, target) if target else whole).only(ids)


def chosen(discussions: list[Discussion], ids: str | Sequence[str] | None) -> list[Discussion]:
    if ids is None:
        return discussions
    by_id = {discussion.id: discussion for discussion in discussions}
    wanted = [name if name in by_id else name.removeprefix("t3_") for name in names(ids)]
    if unknown := [name for name in wanted if name not in by_id]:
        held = [f"{each.id} ({each.title[:50] or 'no title'})" for each in discussions[:10]]
        more = f", and {len(discussions) - 10} more" if len(discussions) > 10 else ""
        raise FramesError(f"There is no discussion {unknown[0]!r}. The input holds: {', '.join(held)}{more}.")
    return [by_id[name] for name in wanted]


def check_columns(
    discussions: Sequence[Discussion], read: Sequence[Discussion], options: Options, *, is_saved: bool
) -> None:
    try:
        read_groups(discussions, options.by, options.merged_values)
        for each in discussions:
            read_weights(each, options.weight_column)
        sides.check(discussions, read, options)
    except MissingColumnError as error:
        advice = " An analysis keeps only the columns in use: for another, give the input again."
        raise FramesError(f"{error}{advice * is_saved}") from error


def note_on(source: Any) -> str:
    return _SAMPLE_NOTE if source is locations.SAMPLE else ""


def _target(name: str | Path | None) -> Path | None:
    if name is None:
        return None
    if not is_analysis(name):
        raise FramesError(f"{name}: the name of an analysis ends in {SUFFIX}.")
    files.check_writable(Path(name))
    return Path(name)


def _saved(source: Any, given: dict[str, Any]) -> tuple[Any, Analysis | None]:
    several = source if isinstance(source, list | tuple) else [source]
    if not (found := [each for each in several if isinstance(each, Analysis) or is_analysis(each)]):
        return source, None
    if len(several) > 1 or given["columns"]:
        raise FramesError(
            f"{found[0]}: an analysis is read alone, and its columns are chosen. To add responses or choose "
            "others, give the input, with the analysis after -o."
        )
    saved = found[0] if isinstance(found[0], Analysis) else Analysis(found[0])
    return saved.discussions, saved


def _read(source: Any, options: Options) -> list[Discussion]:
    from transformers_pt import readers
    from transformers_pt.analysis.finding import run

    run.check(options)
    return readers.read(source, title=options.title, columns=options.columns)


def _findings(
    discussions: Sequence[Discussion],
    options: Options,
    saved: Analysis | None,
    source: Any,
    llm: Endpoint | None,
) -> tuple[Findings, ...]:
    """The saved ones, where they answer these options. No analysis remembers to ask a language model."""
    held = {each.discussion.id: each for each in saved.findings} if saved else {}
    found = {
        name: each
        for name, each in held.items()
        if each.made_with == options.fingerprint(name)
        and (each.map or not options.stance)
        and not each.owes(llm)
    }
    if missing := [each for each in discussions if each.id not in found]:
        from transformers_pt.analysis.finding import run

        if saved:
            logger.info("The analysis has other options, or lacks answers, so the models run again.")
            run.check(options)
        usual, size = note_on(source), sum(len(x.comments) for x in missing)
        with job():
            for number, each in enumerate(missing, 1):
                label = f"Discussion {number} of {len(missing)}" if len(missing) > 1 else ""
                with step(label, len(each.comments) / max(1, size)):
                    note = held[each.id].note if each.id in held else usual
                    found[each.id] = replace(run.find(each, options, llm=llm), note=note)
    return tuple(found[each.id] for each in discussions)


def _corrector(source: Any, read: Sequence[Discussion], options: Options) -> Callable[[Analysis], Analysis]:
    from transformers_pt.analysis.sheets import deciding, names, reading

    frames = [*options.of_kind(ABOUT), *options.of_kind(FRAME)]
    sheet = reading.read_sheet(source, read, frames)
    rows = [row for own in sheet.rows.values() for row in own]
    known = names.FrameNames(frames)
    for row in rows if options.of_kind(FRAME) else ():
        known.typed(row.frames or "", row.place, row.written.frames if row.written else ())

    def correct(made: Analysis) -> Analysis:
        if any(row.points and not row.written for row in rows) and any(
            x.kind == POINT for x in options.codes
        ):
            plain = options.with_codes((), [POINT])
            unlisted = Analysis.of(plain, _findings(made.discussions, plain, None, None, None))
            return deciding.corrected(made, sheet, unlisted)
        return deciding.corrected(made, sheet)

    return correct
