"""A result as anyone may read it: with contact details masked, and no text that is not for publication.

Every format but `jsonl` is drawn from this. The counts stay as they are.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar, cast
from urllib.parse import unquote

from transformers_pt.core.argument_map import ArgumentMap, Point
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.summary import Argument, Result, Section, Summary
from transformers_pt.text.contact_details import Masking, masked

_Span = tuple[int, int]
_Result = TypeVar("_Result", Summary, ArgumentMap)


def published(results: Sequence[Result]) -> list[Result]:
    views = [(each, _View([label.comment for label in each.labels])) for each in results]
    return [view.summary(each) if isinstance(each, Summary) else view.map(each) for each, view in views]


class _View:
    """One discussion's comments as they are shown, and all that points into their texts."""

    def __init__(self, comments: Sequence[Comment]) -> None:
        self._maskings: dict[str, Masking] = {}
        self._shown: dict[Comment, Comment] = {}
        for each in comments:
            self._comment(each)

    def summary(self, summary: Summary) -> Summary:
        sections, found = tuple(map(self._section, summary.sections)), summary.map
        return replace(self._common(summary), sections=sections, map=found and self.map(found))

    def map(self, found: ArgumentMap) -> ArgumentMap:
        points, unmatched = (tuple(map(self._point, each)) for each in (found.points, found.unmatched))
        return replace(self._common(found), claim=masked(found.claim), points=points, unmatched=unmatched)

    def _common(self, result: _Result) -> _Result:
        return replace(
            result,
            discussion=self._discussion(result.discussion),
            labels=tuple(replace(each, comment=self._comment(each.comment)) for each in result.labels),
            subjects=tuple(replace(each, members=self._spans(each.members)) for each in result.subjects),
            highlights={frame: self._spans(own) for frame, own in result.highlights.items()},
            warnings=tuple(map(masked, result.warnings)),
        )

    def _discussion(self, discussion: Discussion) -> Discussion:
        title, part, post = map(masked, (discussion.title, discussion.part, discussion.post))
        comments = tuple(map(self._comment, discussion.comments))
        return replace(discussion, title=title, part=part, post=post, comments=comments)

    def _section(self, section: Section) -> Section:
        """A found subject is described by one of its sentences."""
        return replace(
            section,
            frame=replace(section.frame, description=masked(section.frame.description)),
            arguments=tuple(map(self._argument, section.arguments)),
            more=tuple(map(self._argument, section.more)),
        )

    def _argument(self, argument: Argument) -> Argument:
        comment, parent = self._comment(argument.comment), argument.parent and self._comment(argument.parent)
        highlight = self._span(comment.id, argument.highlight)
        return replace(argument, comment=comment, parent=parent, highlight=highlight)

    def _point(self, point: Point) -> Point:
        sentences = tuple(
            replace(x, comment=self._comment(x.comment), span=cast(_Span, self._span(x.comment.id, x.span)))
            for x in point.sentences
        )
        return replace(point, sentences=sentences, given=masked(point.given))

    def _comment(self, comment: Comment) -> Comment:
        if comment not in self._shown:
            masking = self._maskings[comment.id] = Masking("" if comment.confidential else comment.text)
            url = None if _has_address(comment.url or "") else comment.url
            is_same = (masking.text, url) == (comment.text, comment.url)
            self._shown[comment] = comment if is_same else replace(comment, text=masking.text, url=url)
        return self._shown[comment]

    def _spans(self, members: Mapping[str, _Span | None]) -> dict[str, _Span | None]:
        return {name: self._span(name, span) for name, span in members.items()}

    def _span(self, name: str, span: _Span | None) -> _Span | None:
        return self._maskings[name].span(span) if span and name in self._maskings else span


def _has_address(url: str) -> bool:
    """As the link that a survey sent to a respondent may."""
    query = unquote(url.partition("?")[2])
    return "@" in query and "[e-mail address]" in masked(query)
