"""The answers in a table of checks: a DataFrame, or a sheet that a user has filled in."""

import json
import logging
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from transformers_pt.analysis import checks
from transformers_pt.analysis.checks import COLUMNS, Check
from transformers_pt.analysis.decisions import STANCE, Decision
from transformers_pt.analysis.sheets.reading import stance_in
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import FRAME, SUBJECT, Code
from transformers_pt.core.errors import FramesError
from transformers_pt.core.labels import KEPT
from transformers_pt.core.sheet import WRITTEN, folded
from transformers_pt.datasets.user_table import as_table, read_grids, refuse_errors
from transformers_pt.readers import fields

logger = logging.getLogger(__name__)

_KNOWN = ("discussion", "comment", "text", WRITTEN, *COLUMNS.values())
_NONE = ("none", "")  # folded, so a dash is one too
_Marks = Mapping[str, Sequence[str]]


def decisions_in(source: Any, every: Sequence[Labelled], by: str = "") -> list[Decision]:
    """All of them, or an error at the first row that is in doubt."""
    readers = {each.findings.discussion.id: _Reader(each) for each in every}
    keys = {key: (reader, name) for reader in readers.values() for name, key in reader.labelled.keys.items()}
    answered: list[tuple[str, Collection[str]]] = []
    for place, row in _rows(source):
        answers = {kind: row[column] for kind, column in COLUMNS.items() if not _is_blank(row.get(column))}
        answered += [(place, answers)] * (not _is_blank(row.get(WRITTEN)))
        if answers:
            key, written = _written(row.get(WRITTEN), place)
            reader, name = keys[key] if key in keys else _comment(row, readers, place, bool(key))
            reader.add(name, row.get("text"), answers, written, place, by)
    if not any(reader.checks for reader in readers.values()) and isinstance(source, str | PathLike):
        raise FramesError(f"{source}: it has no answers. Fill in any of {', '.join(COLUMNS.values())}.")
    _warn_of_gaps(answered)
    return [each for reader in readers.values() for each in reader.decisions()]


def _warn_of_gaps(answered: Sequence[tuple[str, Collection[str]]]) -> None:
    """People leave a cell empty where nothing applies, and their ranges are then far wider than need be."""
    for kind, column in COLUMNS.items():
        last = max((at for at, (_, kinds) in enumerate(answered) if kind in kinds), default=0)
        if gaps := [place for place, kinds in answered[:last] if kind not in kinds]:
            logger.warning(
                "%s: the cell under %s is empty%s. That is no answer, and it widens the ranges. "
                "Where nothing applies, type %s.",
                gaps[0],
                column,
                f", as in {len(gaps) - 1:,} more of the rows" * (len(gaps) > 1),
                "none" if kind == STANCE else 0,
            )


def _rows(source: Any) -> Iterator[tuple[str, Mapping[str, Any]]]:
    if isinstance(source, str | PathLike):
        name, tables = str(source), []
        for grid in read_grids(Path(source), _KNOWN):
            names = {at: x for at, own in enumerate(grid.header) for x in _KNOWN if folded(own) == folded(x)}
            refuse_errors(table := as_table(grid, names).drop(columns="text", errors="ignore"))
            tables.append(as_table(grid, names) if "comment" in table or WRITTEN in table else table[[]])
    else:
        name, table = "the rows", source if isinstance(source, pd.DataFrame) else pd.DataFrame(list(source))
        tables = [table.set_axis([f"row {at + 1} of the checks" for at in range(len(table))])]
        if len(table) and (near := [x for x in table if x not in _KNOWN and f"{x}s".lower() in _KNOWN]):
            raise FramesError(f"The rows have a column {near[0]!r}. Name it {near[0].lower()}s.")
    usable = [x for x in tables if {"comment", WRITTEN} & set(x) and set(COLUMNS.values()) & set(x)]
    if not usable and any(map(len, tables)):
        wanted = ", ".join(COLUMNS.values())
        raise FramesError(f"{name}: checks need the column comment, and one or more of {wanted}.")
    for table in usable:
        yield from zip(table.index, table.to_dict("records"), strict=True)


def _is_blank(cell: Any) -> bool:
    return not cell.strip() if isinstance(cell, str) else not isinstance(cell, Iterable) and pd.isna(cell)


def _written(cell: Any, place: str) -> tuple[str, _Marks | None]:
    if _is_blank(cell):
        return "", None
    try:
        version, key, written = json.loads(cell)
        if version == checks.SHEET_VERSION:
            return str(key), {kind: own.split() for kind, own in written.items()}
    except (ValueError, TypeError, AttributeError):
        pass
    raise FramesError(
        f"{place}: the cell under {WRITTEN!r} is not that of a sheet of checks. Start from the sheet that "
        "--checks-out writes, and leave that column alone. A sheet of labels goes to --corrections."
    )


def _comment(
    row: Mapping[str, Any], readers: Mapping[str, "_Reader"], place: str, had_key: bool
) -> tuple["_Reader", str]:
    if had_key:
        raise FramesError(
            f"{place}: this analysis does not hold that comment. If it has gone, delete the row."
        )
    discussion, name = ("" if _is_blank(x) else str(x) for x in (row.get("discussion"), row.get("comment")))
    if not discussion and len(readers) == 1:
        (discussion,) = readers
    if discussion not in readers:
        raise FramesError(f"{place}: there is no discussion {discussion!r}. There are: {', '.join(readers)}.")
    comments = readers[discussion].labelled.comments
    if (name := name if name in comments else fields.identifier(name) or "") not in comments:
        raise FramesError(f"{place}: there is no comment {name!r} in {discussion!r}.")
    return readers[discussion], name


class _Reader:
    """Gathers one discussion's checks."""

    def __init__(self, labelled: Labelled) -> None:
        self.labelled, self._asked, self._marks = labelled, checks.asked(labelled), checks.marks(labelled)
        self.checks: dict[str, Check] = {}
        self._of_sheet: set[str] = set()
        self._named: dict[tuple[str, str], list[Code]] = defaultdict(list)
        for kind, codes in self._asked.items():
            for code in codes:
                self._named[kind, folded(code.label)].append(code)
            for code in codes:
                for other in (code.id, checks.name_of(code, labelled), *code.variants[:1]):
                    self._named.setdefault((kind, folded(other)), [code])

    def add(
        self, name: str, text: Any, answers: Mapping[str, Any], written: _Marks | None, place: str, by: str
    ) -> None:
        if (status := self.labelled.status(name)) != KEPT:
            raise FramesError(f"{place}: comment {name!r} is dropped ({status}), so it has nothing to check.")
        own = folded(self.labelled.comments[name].text)
        if isinstance(text, str) and len(own) > 8 and folded(text)[:20] not in ("", own[:20]):
            raise FramesError(
                f"{place}: the text is not that of comment {name!r}. Sort all the columns together. "
                "If the rows are in step and only this text was changed, empty the cell."
            )
        stance, codes = None, dict[Code, bool]()
        for kind, cell in answers.items():
            if kind == STANCE:
                stance = self._stance(cell, written, place)
            else:
                codes |= self._codes(kind, cell, written, place)
        check = Check(name, stance, codes, by or (place if written else "record"))
        if (earlier := self.checks.setdefault(name, check))[:3] != check[:3]:
            raise FramesError(f"{place}: comment {earlier.comment!r} has another row, with other answers.")
        self._of_sheet.update([name] * bool(written))

    def decisions(self) -> Iterator[Decision]:
        """A sheet that is given again repeats nothing, so it does not undo what was decided since."""
        labelled, typed = self.labelled, self.checks.keys() - self._of_sheet
        drawn = self._of_sheet | (checks.drawn(labelled, typed) if typed else set())
        logged = {each._replace(time="", source="") for each in labelled.log} if self._of_sheet else set()
        made = checks.decisions(labelled, list(self.checks.values()), drawn)
        return (each for each in made if each._replace(time="", source="") not in logged)

    def _stance(self, cell: Any, written: _Marks | None, place: str) -> str | None:
        if not self.labelled.claim:
            raise FramesError(f"{place}: there are no sides to check. Make a map, with a claim as its title.")
        stance = stance_in(str(cell), place)
        is_current = STANCE in self._asked and (not written or written.get(STANCE) == self._marks[STANCE])
        return stance if is_current else None

    def _codes(self, kind: str, cell: Any, written: _Marks | None, place: str) -> dict[Code, bool]:
        """A code that was added or redefined after the sheet was written gets no answer."""
        kind = SUBJECT if kind == FRAME and FRAME not in self._asked else kind
        current = dict(zip(self._marks.get(kind, ()), self._asked.get(kind, ()), strict=True))
        offered = [current.get(mark) for mark in written.get(kind, ())] if written else list(current.values())
        names = self._names(kind, cell, place)
        has = {code for name in names for code in self._find(kind, name, offered, written, place)}
        return {code: code in has for code in offered if code}

    def _names(self, kind: str, cell: Any, place: str) -> list[str]:
        if not isinstance(cell, str):
            return list(map(str, cell)) if isinstance(cell, Iterable) else [str(cell)]
        if re.fullmatch(r"[\d\s;,.|/+&']+", cell.replace(" and ", " ")):  # Excel may have made 1.2 of "1,2"
            return [name for name in re.findall(r"\d+", cell) if name != "0"]
        if folded(cell) in _NONE and (kind, folded(cell)) in self._named:
            raise FramesError(
                f"{place}: a {kind} is named {cell!r}. Give its number for it, or 0 for no {kind}."
            )
        if folded(cell) in _NONE:
            return []
        names = [cell] if (kind, folded(cell)) in self._named else re.split(r"[;|\n]", cell)
        return [name for each in names for name in self._at_commas(kind, each) if name.strip()]

    def _at_commas(self, kind: str, text: str) -> list[str]:
        """A name may hold a comma, so one parts names only if that makes every part a name."""
        parts = text.split(",")
        is_list = all((kind, folded(each)) in self._named for each in parts)
        return parts if is_list and (kind, folded(text)) not in self._named else [text]

    def _find(
        self, kind: str, name: str, offered: Sequence[Code | None], written: _Marks | None, place: str
    ) -> Sequence[Code | None]:
        if written and name.strip().isdecimal() and 1 <= int(name) <= len(offered):
            return [offered[int(name) - 1]]
        if found := self._named.get((kind, folded(name))):
            return found
        near = get_close_matches(name, [code.label for code in offered if code], 1)
        advice = f"Did you mean {near[0][:80]!r}?" if near else "The names are those that `counts` gives."
        advice = "The numbers are on the tab codes, and 0 means none." if written and not near else advice
        raise FramesError(f"{place}: there is no {kind} {name.strip()[:80]!r}. {advice}")
