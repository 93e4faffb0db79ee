"""How every format words a survey's headline: the sides of all its respondents."""

from collections.abc import Sequence
from typing import NamedTuple

from transformers_pt.core.headline import Headline
from transformers_pt.core.summary import Result
from transformers_pt.report import wording
from transformers_pt.report.safety import one_line
from transformers_pt.text.contact_details import masked

NAMES = {"pro": "Pro", "con": "Con", "none": "Takes no side", "unclear": "No clear answer"}

_MOST_ANSWERS = 6


class Row(NamedTuple):
    stance: str
    name: str
    share: float
    #: How many, and what they ticked.
    detail: str


def shared(results: Sequence[Result]) -> Headline | None:
    """That which stands over all the results, if they are several questions of one survey."""
    first = next((each for each in results if each.headline), None)
    if first is None or len(results) == 1:
        return None
    is_one = all(
        x.headline == first.headline or (not x.headline and x.discussion.forms == first.discussion.forms)
        for x in results
    )
    return first.headline if is_one else None


def own(results: Sequence[Result]) -> list[Headline | None]:
    """For each result, the one that it is the first to show."""
    every, top = [each.headline for each in results], shared(results)
    return [None if each in (top, *every[max(0, at - 1) : at]) else each for at, each in enumerate(every)]


def title(results: Sequence[Result]) -> str:
    """Of a page with several results."""
    titles = {each.discussion.title for each in results}
    top = shared(results)
    common = titles.pop() if len(titles) == 1 else ""
    return one_line(masked(common or (top.claim if top else ""))) or wording.counted(
        len(results), "discussion"
    )


def opening(headline: Headline) -> str:
    asked = one_line(masked(headline.question)) or "the closed question"
    return f"All {wording.counted(headline.people, 'respondent')}, by their answer to “{asked}”"


def rows(headline: Headline) -> list[Row]:
    """An empty pro or con is a finding."""
    return [
        Row(stance, NAMES[stance], side.share, wording.people(side.people) + _ticked(side.answers))
        for stance, side in headline.sides.items()
        if side.people or stance in ("pro", "con")
    ]


def _ticked(answers: Sequence[str]) -> str:
    shown = [masked(each)[:80] for each in answers[:_MOST_ANSWERS]]
    return f" ({'; '.join(shown + ['and others'] * (len(answers) > len(shown)))})" if shown else ""


def line(row: Row, headline: Headline) -> str:
    return f"{row.name}: {wording.percent(row.share)}{' weighted' * headline.is_weighted}, {row.detail}"


def note(headline: Headline) -> str:
    told = ["These counts are exact. Each person counts once, whether or not they wrote a comment."]
    told += ["The shares are weighted, and the numbers of people are not."] * headline.is_weighted
    if not headline.is_named:
        told.append("That question was used as it asks about this proposal. For another, give --side-column.")
    return " ".join(told)


def record(headline: Headline) -> dict[str, object]:
    return {
        "claim": headline.claim,
        "column": headline.column,
        "question": headline.question,
        "named": headline.is_named,
        "weighted": headline.is_weighted,
        "people": headline.people,
        "stances": {
            stance: {"people": side.people, "share": round(side.share, 4), "answers": list(side.answers)}
            for stance, side in headline.sides.items()
        },
    }


def cells(headline: Headline | None) -> dict[str, object]:
    """For every row of a table."""
    if headline is None:
        return {}
    weighted = "weighted_" * headline.is_weighted
    return {
        "side_column": masked(headline.column),
        "respondents": headline.people,
        **{f"respondents_{stance}": side.people for stance, side in headline.sides.items()},
        **{f"respondents_{x}_{weighted}share": round(headline.sides[x].share, 4) for x in ("pro", "con")},
    }
