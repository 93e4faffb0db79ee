"""A small study, and the real server, as a process of its own or in this one."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import servers

from transformers_pt.judging.assignment import Panel
from transformers_pt.web.judging.pages import Pages
from transformers_pt.web.judging.routes import judging

GRADES = {"topic": 3, "frame": 2, "importance": 1}


def version_1(folder):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "study.sqlite")) as db:
        db.executescript((Path(__file__).parent / "version-1.sql").read_text())
    return folder


def qrels(folder, name):
    rows = map(str.split, (folder / "qrels" / f"{name}.qrels").read_text().splitlines())
    return {(qid, docno): int(grade) for qid, _, docno, grade in rows}


def serving(study, *options):
    """The process and its address."""
    return servers.command("judge", study, "--port", "0", *options)


@contextmanager
def served(store, judges=("judge1", "judge2"), shared=None):
    """The server, in this process."""
    store.remember("judges", judges)
    pages = Pages(store, Panel(judges, shared))
    with servers.thread(judging(pages)) as server:
        server.pages = pages
        yield server


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def go(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)
