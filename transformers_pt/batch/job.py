"""One run over some dumps: what is still to do, and where its results go."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from transformers_pt.analysis.finding.run import check
from transformers_pt.analysis.options import Options
from transformers_pt.batch import on_ray
from transformers_pt.batch.grouping import Filter, Thread, check_exist, threads_in
from transformers_pt.batch.problems import Problems
from transformers_pt.batch.task import Done, Failed, summarize_thread
from transformers_pt.core.digests import digest
from transformers_pt.models.bundle import bundle
from transformers_pt.models.runtime.acceleration import precision
from transformers_pt.report import index
from transformers_pt.system import software
from transformers_pt.system.own_files import OwnFiles
from transformers_pt.system.progress import progress
from transformers_pt.system.workspace import SCRATCH, workspace

_TABLES = ("frames.csv", "subjects.csv", "ranges.csv", "index.html")


class Job:
    def __init__(self, options: Options, out: Path) -> None:
        check(options)
        self.options, self.out = options, out
        self._own = OwnFiles(out, staging=out / SCRATCH)
        self._own.claim(*_TABLES)
        self.problems = Problems(self._own)
        self.rows: list[index.Row] = []
        self.skipped = 0

    def run(self, dumps: Sequence[Path], wanted: Filter, ray: str | None = None) -> None:
        check_exist(dumps)
        with ExitStack() as stack:
            scratch = stack.enter_context(workspace(self.out))
            if ray:
                stack.enter_context(on_ray.connected(ray, scratch))
            ids, threads = stack.enter_context(threads_in(dumps, wanted, scratch, self.problems.report))
            self._own.claim(*(name for each in ids for name in _files(_stem(each))))
            self._remove_outdated()
            todo = self._unfinished(progress(threads, "Discussions", total=len(ids), unit="discussion"))
            here = ((thread, summarize_thread(self.options, thread)) for thread in todo)
            for thread, outcome in on_ray.run(self.options, todo) if ray else here:
                self._keep(thread, outcome)
            self._finish()

    def _remove_outdated(self) -> None:
        """The folder never mixes results of different options or code, whatever this run's filters."""
        for stem in [path.stem for path in self.out.glob("*.json")]:
            if (record := self._stored(stem)) and not record["made_from"].startswith(self._settings):
                self._remove(stem)

    def _unfinished(self, threads: Iterable[Thread]) -> Iterator[Thread]:
        for thread in threads:
            record, page = self._stored(_stem(thread.id)), _files(_stem(thread.id)).page
            if record and record["made_from"] == self._fingerprint(thread) and (self.out / page).exists():
                self.skipped += 1
                self.rows.append(index.row(record, page))
            else:
                yield thread

    def _keep(self, thread: Thread, outcome: Done | Failed) -> None:
        if isinstance(outcome, Failed):
            self.problems.report(f"discussion {thread.id} failed: {outcome.cause}")
            self._remove(_stem(thread.id))
            return
        names = _files(_stem(thread.id))
        self._own.write_text(names.page, outcome.page)
        # Last, since it is what marks the discussion as done.
        record: dict[str, Any] = {**outcome.record, "made_from": self._fingerprint(thread)}
        self._own.write_text(names.record, json.dumps(record) + "\n")
        self.rows.append(index.row(record, names.page))

    def _finish(self) -> None:
        rows = sorted(self.rows, key=lambda row: (-row.kept, row.id))
        inventory = self.options.inventory()
        frames = [inventory[frame] for frame in self.options.frames or inventory]
        texts = (
            index.table(rows, frames),
            index.subjects_table(rows),
            index.ranges_table(rows),
            index.page(rows, frames, len(self.problems)),
        )
        for name, text in zip(_TABLES, texts, strict=True):
            self._own.write_text(name, text)
        self.problems.save()
        self._own.tidy()

    def _stored(self, stem: str) -> dict[str, Any] | None:
        """None if there is no result of ours."""
        name = _files(stem).record
        with suppress(OSError, ValueError, KeyError, TypeError):
            if (
                self._own.is_free(name)
                and (record := json.loads((self.out / name).read_bytes()))["made_from"]
            ):
                return record
        return None

    def _remove(self, stem: str) -> None:
        for name in _files(stem):
            self._own.remove(name)

    def _fingerprint(self, thread: Thread) -> str:
        """Changes with the settings and with the thread's records, so that a stale result is made again."""
        return self._settings + hashlib.sha256(b"\n".join(thread.lines)).hexdigest()[:16]

    @cached_property
    def _settings(self) -> str:
        own = self.options
        options = own.fingerprint(""), own.k, own.frames, own.variants, bundle(own.models).fingerprint()
        return digest([software.versions(), software.source_checksum(), precision(), options])[:16]


class _Files(NamedTuple):
    page: str
    record: str


def _files(stem: str) -> _Files:
    return _Files(f"reports/{stem}.html", f"{stem}.json")


def _stem(discussion: str) -> str:
    """The id, which comes from the dump, as a name that stays inside the folder."""
    name = quote(discussion, safe="").replace(".", "%2E")
    return name if len(name) < 100 else hashlib.sha256(name.encode()).hexdigest()
