"""Columns that have a usual name for one role and hold something else."""

import logging
import re
from collections import Counter
from itertools import groupby

from transformers_pt.readers.sites.reddit import bare_id
from transformers_pt.readers.tables import contents
from transformers_pt.readers.tables.roles import OTHER_AUTHORS, OTHER_VOTES, key, keys, spelled
from transformers_pt.readers.tables.table import Answers, Table
from transformers_pt.readers.vote_pairs import pair_in

logger = logging.getLogger(__name__)

_HONORIFIC = re.compile(
    r"(?:mr|mrs|ms|miss|mx|dr|prof|professor|sir|dame|lord|lady|rev|revd|cllr|councillor|capt|herr|frau|mme"
    r"|sr|sra)\.?",
    re.IGNORECASE,
)
_OF_RESPONDENT = re.compile(
    r"m\.?|other|(?:\S+ ){0,2}(?:director|manager|officer|president|ceo|owner|chair|teacher|student"
    r"|engineer|analyst|nurse|resident|retired|consultant|secretary|clerk|assistant|planner|farmer|doctor)"
    r"|(?:comment|submission|response) (?:on|from|submitted by) .*",
    re.IGNORECASE,
)
_OF_PERSON = frozenset(
    keys(
        "first_name forename last_name surname full_name respondent_name email organisation organization "
        "company employer"
    )
)
_OF_POST = frozenset(keys("num_comments comment_count comments_count selftext upvote_ratio"))
# What a respondent submits, or the post that a row is, has an id of this name too.
_MAY_NUMBER_ROWS = keys("post_id submission_id issue_id proposal_id question_id")


def correct_roles(table: Table) -> None:
    if table.name("parent") and contents.mostly(contents.is_choice, table.column("parent")):
        table.reassign("parent", None)  # "Are you a parent?"
    if table.name("votes") in OTHER_VOTES and pair_in(tuple(table.grid.header)):
        table.reassign("votes", None)
    if table.name("discussion"):
        _discussion(table)
    if any(answers.question for answers in table.texts):
        _respondents_own(table)
    if table.name("title") and table.texts:
        _title(table)
    if table.texts:
        _post_beside_comments(table)


def is_closed(table: Table, answers: Answers, rows: list[int]) -> bool:
    """A table with a row for each answer holds those to "Age" and "Do you agree?" too."""
    if not table.name("title").startswith("question"):
        return False
    cells = [answers.cells[index] for index in rows]
    if not all(contents.is_value(cell) or contents.is_choice(cell) for cell in cells):
        return False
    message = "Passed over %s: the answers to %r are all numbers or options."
    logger.warning(message, table.grid.place(rows[0]), table.cell(rows[0], "title"))
    return True


def _respondents_own(table: Table) -> None:
    """In a survey, a "Score" or a "Topic" is one more answer."""
    if table.name("votes") in ("score", "points"):
        table.reassign("votes", None)
    if table.name("title") in ("title", "topic") and len(set(table.cells["title"]) - {""}) > 1:
        table.reassign("title", None)


def _title(table: Table) -> None:
    """A `Title` may be the respondent's (Mr, Director), or each comment's own headline."""
    cells = table.cells["title"] = [re.sub(r"^(?:R[Ee]: ?)+", "", cell) for cell in table.cells["title"]]
    titles = Counter(filter(None, cells))
    bare = table.name("title") == "title"
    beside_names = not _OF_PERSON.isdisjoint(map(key, table.grid.header))
    personal = contents.mostly(_OF_RESPONDENT.fullmatch, cells) or (
        beside_names and len(titles) > 1 and not contents.mostly(lambda title: len(title.split()) > 4, cells)
    )
    if bare and (personal or any(map(_HONORIFIC.fullmatch, titles))):
        table.reassign("title", None)
    elif any(table.column("discussion")) or len(titles) < 2:
        return
    elif bare and table.choices.titled:
        table.reassign("title", None)
    elif _are_headlines(table, titles, bare):
        message = "%s: the titles seem to be each row's own. To group by them, give --title-column %s."
        logger.warning(message, table.grid.place(), spelled(table.grid.header, table.positions["title"]))
        table.reassign("title", None)


def _are_headlines(table: Table, titles: Counter[str], bare: bool) -> bool:
    """Titles that stand once may also head the rows below them, as merged cells and posts do."""
    cells = table.cells["title"]
    if not all(cells):
        return not any(table.column("parent")) and (not cells[0] or 2 * len(titles) > len(cells))
    if table.name("title").startswith("question"):
        return len(titles) == len(cells)
    # The rows of a thread stand together. People who share a job title do not.
    scattered = sum(1 for _ in groupby(cells)) > len(titles) and not any(table.column("parent"))
    if bare and scattered and contents.mostly(lambda title: len(title.split()) < 4, cells):
        return True
    single = sum(count == 1 for count in titles.values())
    return 2 * len(titles) > len(cells) or (bare and 2 * single > len(titles) > 2)


def _discussion(table: Table) -> None:
    """A column named like a discussion's id may number rows (`post_id`) or branches (`thread_id`)."""
    ids, parents, threads = ([*map(bare_id, table.column(role))] for role in ("id", "parent", "discussion"))
    named = [thread for thread in threads if thread]
    if (
        table.name("discussion") in _MAY_NUMBER_ROWS
        and "id" not in table.cells
        and len(set(named)) == len(named) > 1
    ):
        table.reassign("discussion", "id")
        return
    thread_of, repeats = dict(zip(ids, threads, strict=True)), Counter(ids)
    links = zip(parents, threads, strict=True)
    if any(p and t and repeats[p] == 1 and thread_of[p] not in (None, t) for p, t in links):
        table.reassign("discussion", None)


def _post_beside_comments(table: Table) -> None:
    """Scrapers repeat a post's id, score and link in the row of each of its comments."""
    threads = table.cells.get("discussion") or table.column("title")
    texts = table.texts[0].cells
    count = len(set(threads))
    if len(set(zip(threads, texts, strict=True))) == count:
        return

    def is_the_posts(role: str) -> bool:
        cells = table.column(role)
        return role in table.guessed and any(cells) and len(set(zip(threads, cells, strict=True))) == count

    joined = not _OF_POST.isdisjoint(map(key, table.grid.header))
    if any(threads) and is_the_posts("id") and len(set(table.cells["id"])) == count:
        table.reassign("id", "discussion")
        joined = True
    for role, to in (("url", "post_url"), ("author", "post_author"), ("votes", None)):
        may_be = joined or role == "url" or table.name(role) in OTHER_AUTHORS
        if may_be and is_the_posts(role) and not table.name(role).startswith("comment"):
            table.reassign(role, to)
