"""The arguments of `summarize` and `map_arguments` as options. Several of them are ways into the codebook."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.ticks import spelling
from transformers_pt.core.codes import ABOUT, FRAME, POINT, SUBJECT
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.subjects import FOUND


def options_of(
    earlier: Options,
    *,
    variants: str | Path | Inventory | None = None,
    codebook: Any = None,
    points: Any = None,
    about: str | Sequence[str] | None = None,
    frames: str | Sequence[str] | None = None,
    by: str | Sequence[str] | None = None,
    side_column: str | None = None,
    pro: Any = None,
    con: Any = None,
    columns: Mapping[str, Any] | None = None,
    **others: Any,
) -> Options:
    """An argument that is None leaves the `earlier` option as it is."""
    options = earlier.given(**others, by=_several(by), columns=dict(columns) if columns else None)
    options = _with_sides(options, side_column, _values(pro), _values(con))
    if variants is not None:
        options = options.with_inventory(_inventory(variants))
    if codebook is not None:
        ways_in = {
            FRAME: variants,
            POINT: points,
            ABOUT: about,
            SUBJECT: None if variants == FOUND else variants,
        }
        options = _with_codebook(
            options, codebook, {kind for kind, way in ways_in.items() if way is not None}
        )
    if points is not None:
        from transformers_pt.datasets.codebook import read_codebook

        options = options.with_codes(read_codebook(points, [POINT]), [POINT])
    if about:
        options = options.with_about(_several(about) or ())
        options = options.given(frames=() if options.variants == "builtin" else None)
    options = options.given(frames=None if frames is None else tuple(names(frames)))
    options.check_frames()
    return options


def sparing_others(options: Options, earlier: Analysis, chosen: Sequence[str]) -> Options:
    """A new table replaces the codes only of the `chosen` discussions that it has rows for."""
    ids, before = list(dict.fromkeys([*(each.id for each in earlier.discussions), *chosen])), earlier.options
    for kind in (SUBJECT, POINT):
        is_given = any(each.kind == kind for each in options.codes)
        spared = [x for x in ids if x not in chosen or (is_given and not options.of_kind(kind, x))]
        if any(before.of_kind(kind, each) != options.of_kind(kind, each) for each in spared):
            own = {each: (before if each in spared else options).of_kind(kind, each) for each in ids}
            codes = [replace(code, discussion=each) for each in ids for code in own[each]]
            options = options.with_codes(codes, [kind]).given(stance=options.stance)
    return options


def check_discussions(options: Options, ids: Sequence[str], given: Mapping[str, Any]) -> None:
    """Those that a table names must be in the input."""
    tables = [given[name] for name in ("points", "codebook") if given.get(name) is not None]
    if tables and (unknown := [each for each in options.codes if each.discussion not in ("", *ids)]):
        name = tables[0] if isinstance(tables[0], str | Path) else "the DataFrame"
        raise FramesError(
            f"{name}, at {unknown[0].label[:40]!r}: there is no such discussion as "
            f"{unknown[0].discussion!r}. The input holds: {', '.join(ids[:10])}."
        )


def names(typed: str | Sequence[str]) -> list[str]:
    return list(
        dict.fromkeys(each.strip() for each in (typed.split(",") if isinstance(typed, str) else typed))
    )


def _several(value: str | Sequence[str] | None) -> tuple[str, ...] | None:
    return None if value is None else (value,) if isinstance(value, str) else tuple(value)


def _values(given: Any) -> tuple[str, ...] | None:
    """A program may give a scale's numbers as numbers."""
    is_several = isinstance(given, Iterable) and not isinstance(given, str)
    return None if given is None else tuple(map(str, given if is_several else [given]))


def _with_sides(
    options: Options, column: str | None, pro: tuple[str, ...] | None, con: tuple[str, ...] | None
) -> Options:
    if column is not None and str(column) != options.side_column:
        options = replace(options, side_column=str(column), pro=(), con=())
    options = options.given(pro=pro, con=con, stance=True if column else None)
    if (options.pro or options.con) and not options.side_column:
        raise FramesError("--pro and --con are answers to a closed question. Name it with --side-column.")
    if both := [each for each in options.pro if spelling(each) in map(spelling, options.con)]:
        raise FramesError(f"The answer {both[0]!r} is under both --pro and --con. Give it one side.")
    return options


def _inventory(variants: str | Path | Inventory) -> Inventory:
    from transformers_pt.datasets import catalogue

    if isinstance(variants, Inventory):
        return variants
    return Inventory([], FOUND) if variants == FOUND else catalogue.inventory(variants)


def _with_codebook(options: Options, table: Any, taken: set[str]) -> Options:
    from transformers_pt.datasets.codebook import read_codebook

    codes, name = read_codebook(table), str(table) if isinstance(table, str | Path) else "the DataFrame"
    if twice := sorted((kinds := {each.kind for each in codes}) & taken):
        raise FramesError(
            f"{name}: it has codes of the kind {twice[0]}, and so does another option. Give one."
        )
    options = options.with_codes(codes, kinds)
    is_renamed = FRAME in kinds or (SUBJECT in kinds and not options.of_kind(FRAME))
    return replace(options, variants=name, frames=None) if is_renamed else options
