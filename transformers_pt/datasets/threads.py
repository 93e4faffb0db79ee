"""The texts of judged Reddit threads, which we may not distribute: taken by id from a dump or the archive.

Each thread is one file in the cache, written whole, so an interrupted fetch resumes where it stopped.
An empty file records that a thread was looked for and not found. A `.failed` file records that the archive
failed on it, so that it is asked for again but holds up nothing. A file that is no longer as
we wrote it is moved aside, and its thread is fetched again.
"""

import json
import logging
import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import pandas as pd

from transformers_pt import readers
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.core.ranking import split_qid
from transformers_pt.datasets.collection import has_texts
from transformers_pt.readers.sites.pushshift import scan_dump, thread_id
from transformers_pt.readers.sites.reddit import Record, bare_id
from transformers_pt.system import cache_folder, files, locations, own_files
from transformers_pt.system.progress import progress
from transformers_pt.text.cleaning import gone

logger = logging.getLogger(__name__)

#: After failing to give so many posts in a row, the archive is taken to be down.
_FAILURES_IN_A_ROW = 3


class Threads:
    """The threads that one collection's qrels name."""

    def __init__(self, collection: str, qrels: pd.DataFrame) -> None:
        self.collection = collection
        self.judged = {(split_qid(qid)[0], docno) for qid, docno in qrels[["qid", "docno"]].to_numpy()}
        self.ids = sorted({thread for thread, _ in self.judged})

    def load(self) -> list[Discussion]:
        """The threads that have a post and comments, after asking the archive for those not yet stored."""
        self._set_aside_damaged()
        try:
            self._from_archive(self._unstored())
        except UnavailableError as error:
            if not all(self._failed(thread).exists() for thread in self._unstored()):
                raise
            logger.warning("%s", error.__cause__)
        if not (found := self.usable()):
            raise UnavailableError(
                f"No thread of {self.collection} has both its post and comments. {self._advice}"
            )
        logger.log(logging.INFO if len(found) == len(self.ids) else logging.WARNING, self.report(found))
        return found

    def fetch(self, dumps: Sequence[Path] = ()) -> list[Discussion]:
        """Complete the stored threads from dumps or, with none, from the archive. Returns the usable ones."""
        self._set_aside_damaged()
        if dumps:
            self._from_dumps(dumps)
        else:
            self._from_archive(sorted(set(self.ids) - {thread.id for thread in self.usable()}))
        return self.usable()

    def report(self, found: Iterable[Discussion]) -> str:
        threads = {thread.id: thread for thread in found}
        texts = {(t.id, c.id) for t in threads.values() for c in t.comments if not gone(c.text)}
        report = (
            f"{self.collection}: found {len(threads)} of {len(self.ids)} threads, with the text of "
            f"{len(texts & self.judged):,} of {len(self.judged):,} judged comments."
        )
        missing = [thread for thread in self.ids if thread not in threads]
        failed = [thread for thread in missing if self._failed(thread).exists()]
        if lacking := [thread for thread in missing if thread not in failed]:
            report += f" Without post or comments: {', '.join(lacking)}."
        if failed:
            report += f" The archive failed on: {', '.join(failed)}."
        return f"{report} {self._advice}" if missing else report

    def _from_archive(self, wanted: list[str]) -> None:
        from transformers_pt.readers.sites.arctic_shift import ThreadError, fetch_thread
        from transformers_pt.system.web import UnreachableError

        left, in_a_row = len(wanted), 0
        failed_last = sorted(wanted, key=lambda thread: self._failed(thread).exists())
        for thread in progress(failed_last, "Fetching threads", unit="thread"):
            try:
                self._store(thread, fetch_thread(thread))
                left, in_a_row = left - 1, 0
            except UnavailableError as error:
                in_a_row = 0 if isinstance(error, ThreadError) else in_a_row + 1
                if isinstance(error, UnreachableError) or in_a_row == _FAILURES_IN_A_ROW:
                    raise UnavailableError(
                        f"The texts of {self.collection} cannot be had: {left} of its {len(self.ids)} "
                        f"threads are still to fetch. {error} {self._advice}"
                    ) from error
                files.write_text(self._failed(thread), f"{error}\n")
                logger.warning("%s Going on without this thread.", error)

    def _from_dumps(self, dumps: Sequence[Path]) -> None:
        found = defaultdict(list)
        for record in scan_dump(dumps, self.ids):
            found[thread_id(record)].append(record)
        if not found:
            raise FramesError(f"{', '.join(map(str, dumps))}: no thread of {self.collection} is in there.")
        for thread in self.ids:
            self._store(thread, found[thread])

    def _store(self, thread: str, records: list[Record]) -> None:
        """Add to what is stored, since posts and comments come in separate dumps. No text is overwritten."""
        path = self._path(thread)
        stored = map(json.loads, files.read_text(path).splitlines()) if path.exists() else ()
        merged: dict[tuple[bool, str | None], Record] = {}
        for record in (*stored, *records):
            name = ("title" in record, bare_id(record.get("id")))
            if name not in merged or _is_taken_down(merged[name]):
                merged[name] = record
        own_files.write_text(path, "".join(json.dumps(record) + "\n" for record in merged.values()))
        self._failed(thread).unlink(missing_ok=True)

    def _set_aside_damaged(self) -> None:
        paths = [path for path in map(self._path, self.ids) if path.exists()]
        if paths and not paths[0].with_name(own_files.RECORD).exists():  # an earlier release wrote them
            try:
                own_files.OwnFiles(paths[0].parent).adopt(*(path.name for path in paths if _parses(path)))
            except FramesError as error:
                cache_folder.go_on_without(error)
                return
        for path in paths:
            if not own_files.OwnFiles(path.parent).is_free(path.name):
                with files.writing(path):
                    aside = path.rename(f"{path}.damaged-{secrets.token_hex(3)}")
                logger.warning(
                    "%s was damaged or changed, and has to be fetched again. It is now %s.", path, aside.name
                )

    def usable(self) -> list[Discussion]:
        self._set_aside_damaged()
        paths = [path for path in map(self._path, self.ids) if path.exists() and path.stat().st_size]
        return [
            thread for thread in (readers.read(paths) if paths else []) if thread.title and has_texts(thread)
        ]

    def _path(self, thread: str) -> Path:
        return locations.cache_dir() / "threads" / self.collection / f"{thread}.ndjson"

    def _failed(self, thread: str) -> Path:
        return self._path(thread).with_suffix(".failed")

    def _unstored(self) -> list[str]:
        return [thread for thread in self.ids if not self._path(thread).exists()]

    @property
    def _advice(self) -> str:
        return (
            f"To supply them, run `pt-frames fetch {self.collection}` where the archive can be reached, "
            f"add `--dump POSTS COMMENTS` to take them from Pushshift dumps, "
            f"or put them in $PT_FRAMES_DATA/{self.collection}/discussions/. "
            "`table3 --texts FILE` takes the judged comments from a table."
        )


def _is_taken_down(record: Record) -> bool:
    return any(gone(str(record.get(part))) for part in ("body", "selftext", "title"))


def _parses(path: Path) -> bool:
    try:
        return all(isinstance(json.loads(line), dict) for line in path.read_bytes().splitlines())
    except ValueError:
        return False
