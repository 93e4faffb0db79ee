"""The respondents' own words in a briefing: its quotations, and the headlines of its points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from transformers_pt.core.discussion import Comment
from transformers_pt.core.estimates import Counted
from transformers_pt.core.summary import Result, map_of
from transformers_pt.report import excerpts, map_wording, prose
from transformers_pt.report.safety import one_line
from transformers_pt.text.identifying import CAPITALS, flags, without_names
from transformers_pt.text.words import spaced_length

_WORDS = range(8, 46)  # of a comment that we choose
_TRIED = 30  # of a code's best comments
_LONGEST_HEADLINE = 200  # characters


class Quote(NamedTuple):
    text: str
    source: str


def name_of(result: Result, counted: Counted) -> str:
    kind, key = counted
    found = map_of(result)
    if kind == "point" and found:
        point = next(each for each in found.points if each.cluster == key)
        return map_wording.point_name(
            without_names(excerpts.lead([excerpts.headline(point)], _LONGEST_HEADLINE))
        )
    codes = result.frames if kind == "frame" else [each.subject for each in result.subjects]
    return one_line(next((code.label for code in codes if code.id == key), str(key)))


def side_of(result: Result, counted: Counted) -> str:
    (kind, key), found = counted, map_of(result)
    if kind == "point" and found:
        return next(each.stance for each in found.points if each.cluster == key)
    return str(key) if kind == "stance" else ""


def quotes(result: Result, shown: Sequence[Counted], most: int) -> list[Quote]:
    """Those that someone starred or, if nobody did, one for each of the first codes, with nothing flagged."""
    starred = [
        each.comment for each in result.kept_labels if each.is_starred and not each.comment.confidential
    ]
    chosen = starred or list(dict.fromkeys(_offered(result, shown)))[:most]
    return [Quote(_text(each), f"comment {one_line(each.id)}") for each in chosen]


def _offered(result: Result, shown: Sequence[Counted]) -> Iterator[Comment]:
    """The sides take turns."""
    sides = [side_of(result, each) for each in shown]
    turns = {each: sides[:at].count(sides[at]) for at, each in enumerate(shown)}
    headlines = {name_of(result, each) for each in shown}
    for counted in sorted(shown, key=turns.__getitem__):
        for comment in _best(result, counted)[:_TRIED]:
            text = _text(comment)
            if spaced_length(text) in _WORDS and text not in headlines and not _is_flagged(text, result):
                yield comment
                break


def _best(result: Result, counted: Counted) -> list[Comment]:
    ranked = [result.label_of[x] for x in result.highlights.get(str(counted[1]), ()) if counted[0] == "frame"]
    labels = ranked or result.figures.members[counted]
    return [each.comment for each in labels if not (each.comment.confidential or each.is_copy)]


def _is_flagged(text: str, result: Result) -> bool:
    """German writes every noun with a capital. A bracket may be a detail that was masked."""
    return "[" in text or any(x.kind != CAPITALS or result.language.code != "de" for x in flags(text))


def _text(comment: Comment) -> str:
    """What it quotes from others is left out, and an ellipsis marks the gap."""
    return one_line("".join(run.plain for run in excerpts.excerpt(prose.of_comment(comment), 10**6).runs))
