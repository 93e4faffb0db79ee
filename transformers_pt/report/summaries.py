"""What `summarize` and `map_arguments` return. A format's module loads on first use, so importing is free."""

import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar, overload

from transformers_pt.analysis import is_analysis
from transformers_pt.core.errors import FramesError
from transformers_pt.core.summary import Result
from transformers_pt.report import sheet
from transformers_pt.report.formats import DOCUMENTS, FORMATS, format_of
from transformers_pt.system import files, own_files

if TYPE_CHECKING:
    import pandas as pd

    from transformers_pt.analysis.analysis import Analysis

_MODULES = {"text": "terminal", "briefing": "briefing.page", "docx": "briefing.word", "xlsx": "record"}

Each = TypeVar("Each", bound=Result, covariant=True)


class Report(Sequence[Each]):
    """One summary or map a discussion. Print it, show it in a notebook, or `save` it."""

    __slots__ = ("_analysis", "_summaries")

    def __init__(self, summaries: Iterable[Each], analysis: "Analysis | None" = None) -> None:
        """They are views of the `analysis`, which `save` can then store."""
        self._summaries, self._analysis = tuple(summaries), analysis

    @overload
    def __getitem__(self, index: int) -> Each: ...
    @overload
    def __getitem__(self, index: slice) -> "Report[Each]": ...
    def __getitem__(self, index: int | slice) -> "Each | Report[Each]":
        if isinstance(index, slice):
            return Report(self._summaries[index], self._analysis)
        return self._summaries[index]

    def __len__(self) -> int:
        return len(self._summaries)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self._summaries == other._summaries

    def render(self, format: str = "text") -> str:
        """The report as "text", "md", "html", "csv", "jsonl" or "briefing". Text fits the terminal."""
        if format != "text":
            return self._render(format)
        from transformers_pt.report import terminal

        is_terminal = sys.stdout is not None and sys.stdout.isatty()
        colour = is_terminal and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return terminal.render(self, width=shutil.get_terminal_size().columns, colour=colour)

    def save(self, path: str | Path, format: str | None = None) -> None:
        """Write the whole file or leave it as it was. The format defaults to that of the suffix.

        A name that ends in .docx gives the briefing, and one in .xlsx the record. One that ends in .frames
        saves the analysis, and if that file exists, its decisions are kept.
        """
        if self._analysis and is_analysis(path):
            from transformers_pt.analysis import saving

            saving.save(self._analysis.only([each.discussion.id for each in self]), Path(path))
            return
        format = format or format_of(path)
        if format in DOCUMENTS:
            content = _writer(format).content(self)
            with own_files.OwnFiles(Path(path).parent).replacing(Path(path).name) as scratch:
                scratch.write_bytes(content)
            return
        # Without a byte order mark, Excel reads CSV in the machine's legacy encoding.
        mark = "\ufeff" if format == "csv" else ""
        files.write_text(Path(path), mark + self._render(format))

    def labels(self) -> "pd.DataFrame":
        """The sheet of labels: every input row, with its `status`, `stance`, `frames` and `points`."""
        import pandas as pd

        table = sheet.labels(self)
        return pd.DataFrame(table.rows, columns=table.header)

    def _render(self, format: str) -> str:
        if format not in FORMATS:
            raise FramesError(f"Unknown format {format!r}. The formats are: {', '.join(FORMATS)}.")
        return _writer(format).render(self)

    def __str__(self) -> str:
        return self.render("text")

    def __repr__(self) -> str:
        return f"<Report of {len(self)} discussion{'' if len(self) == 1 else 's'}>"

    def _repr_html_(self) -> str:
        from transformers_pt.report import html

        return html.embed(self)


def _writer(format: str) -> ModuleType:
    return import_module(f"{__package__}.{_MODULES.get(format, format)}")
