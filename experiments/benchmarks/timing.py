"""Timing a whole program, which gets a process and a cache of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import transformers_pt as tp
from transformers_pt.system import locations

HERE = Path(__file__).parent
COMMAND = ["-P", "-c", "import sys; from transformers_pt.cli import main; sys.exit(main())"]


class Run(NamedTuple):
    seconds: float
    megabytes: float | None = None
    processor_seconds: float | None = None
    output: str = ""

    def __str__(self) -> str:
        time = f"{self.seconds * 1000:.1f} ms" if self.seconds < 1 else f"{self.seconds:.1f} s"
        time += f" ({self.processor_seconds:.1f} s of processor)" if self.processor_seconds else ""
        return f"{time}, {self.megabytes:,.0f} MB" if self.megabytes else time


class Row(NamedTuple):
    work: str
    ours: Run
    against: str = ""
    theirs: Run | None = None
    note: str = ""

    def cells(self) -> dict[str, str]:
        ratio = f"{self.theirs.seconds / self.ours.seconds:.1f}" if self.theirs else ""
        sides = {"ours": str(self.ours), "against": self.against, "theirs": str(self.theirs or "")}
        return {"work": self.work, **sides, "theirs / ours": ratio, "note": self.note}


def run(cache: Path, *arguments: object, code: Path | None = None) -> Run:
    """The time and peak resident memory of one Python process. `code` is another checkout to run."""
    environment = {**os.environ, "PT_FRAMES_CACHE": str(cache)} | ({"PYTHONPATH": str(code)} if code else {})
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package is not compiled on every run
    cache.mkdir(exist_ok=True)
    for kept in ("downloads", "threads", "prepared-models"):  # an empty cache means no encodings
        (locations.cache_dir() / kept).mkdir(parents=True, exist_ok=True)
        if not (cache / kept).exists():
            (cache / kept).symlink_to((locations.cache_dir() / kept).resolve())
    # A child's peak starts at its parent's size, so a small parent in between does the measuring.
    command = [sys.executable, str(HERE / "measure.py"), sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        raise tp.FramesError(f"A timed program failed: {done.stderr[-2000:]}")
    output, _, figures = done.stdout.rstrip().rpartition("\n")
    return Run(*json.loads(figures))._replace(output=output)


def warm_up(scratch: Path) -> None:
    """So that no download, preparation of a model or compilation is timed."""
    run(scratch / "fetch", *COMMAND, "summarize", "--sample", "-o", scratch / "report.html")
