"""The work for one discussion, the same on this machine and on a Ray worker."""

from typing import Any, NamedTuple

from transformers_pt.analysis.finding.run import find
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.analysis.views.summary import summary as summary_of
from transformers_pt.batch.grouping import Thread
from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.readers.sites.pushshift import discussion_of
from transformers_pt.report import html, jsonl


class Done(NamedTuple):
    record: dict[str, Any]
    page: str


class Failed(NamedTuple):
    cause: str


def summarize_thread(options: Options, thread: Thread) -> Done | Failed:
    try:
        summary = summary_of(Labelled(find(discussion_of(thread.lines, thread.id), options), options))
        return Done(jsonl.record(summary), html.render([summary], index="../index.html"))
    except (UnavailableError, KeyboardInterrupt, SystemExit):
        raise  # a missing model would fail every other discussion too
    except BaseException as error:  # the rest go on, even after a panic in a library written in Rust
        return Failed(str(error) if isinstance(error, FramesError) else repr(error))
