"""A summary: for each frame, the entries that are shown."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from transformers_pt.analysis.findings import Match
from transformers_pt.analysis.views.argument_map import argument_map
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.analysis.views.leads import distinct_leads
from transformers_pt.core.codes import ABOUT, Code
from transformers_pt.core.labels import KEPT
from transformers_pt.core.summary import Argument, Section, Summary

_LEAST_OFFERED = 10  # how far a reader can raise k in the report
_UNTITLED = "There is no title, so comments are ranked by frame alone. Give one with --title."
_FOR_ENGLISH = "The pipeline {} is made for English, so its order of the comments means little here."


def summary(labelled: Labelled) -> Summary:
    options, discussion = labelled.options, labelled.findings.discussion
    is_unfit = options.pipeline_name.startswith(("IRFr", "SupFr")) and labelled.findings.language.code != "en"
    warnings = labelled.warnings(
        "summarize",
        _FOR_ENGLISH.format(options.pipeline) if is_unfit else None,
        None if discussion.title or discussion.post else _UNTITLED,
    )
    found = argument_map(labelled) if labelled.map else None
    sides = {c.id: found.stance_of(c) for c in discussion.comments} if found and found.claim else {}
    return Summary(
        **labelled.common,
        warnings=tuple(dict.fromkeys((*warnings, *(found.warnings if found else ())))),
        pipeline=options.pipeline_name,
        k=options.k,
        sections=_Sections(labelled, sides).of(labelled.common["frames"]),
        map=found,
        is_narrowed=labelled.frames != labelled.offered,
    )


class _Sections:
    def __init__(self, labelled: Labelled, sides: Mapping[str, str]) -> None:
        """`sides` has each comment's side, by id. Each side gets k entries of its own."""
        self._labelled, self._sides = labelled, sides
        self._most = max(labelled.options.k, _LEAST_OFFERED)

    def of(self, frames: Iterable[Code]) -> tuple[Section, ...]:
        members = {code: {x.comment: x for x in self._labelled.members(code)} for code in frames}
        lists = {code: self._entries(code, own) for code, own in members.items() if own}
        orders = distinct_leads(
            {code.id: {x.comment: x.probability for x in best} for code, (best, _) in lists.items() if best}
        )
        sections = []
        for code, (best, near) in lists.items():
            by_id = {each.comment: each for each in best}
            ordered = [*(by_id[name] for name in orders.get(code.id, ())), *near]
            sections.append(self._section(code, ordered, members[code]))
        return tuple(sections)

    def _entries(self, code: Code, members: Mapping[str, Match]) -> tuple[list[Match], list[Match]]:
        """The best comments, and the near misses that a short list has room for."""
        labelled = self._labelled
        matched = {each.comment for each in labelled.findings.matches.get(code.key, ())}
        entries = labelled.findings.entries.get(code.key, ())
        best = [each for each in entries if each.comment in members]
        others = [x for x in entries if x.comment not in members and x.comment not in matched]
        others = [
            x
            for x in others
            if labelled.status(x.comment) == KEPT and x.comment not in labelled.answers(code)
        ]
        if labelled.options.pipeline != "default" and code.kind != ABOUT:  # it ranks those too
            best, others = sorted([*best, *others], key=entries.index), []
        # Those that were added have no score. Repeats stand in only where every entry was taken out.
        listed = {each.comment for each in best}
        repeats = matched | (labelled.findings.copies.keys() - labelled.answers(code).keys())
        best += [
            x for name, x in members.items() if name not in listed and (name not in repeats or not listed)
        ]
        best = [each for each in best if not labelled.comments[each.comment].confidential]
        places = self._places(best)
        best = [each for each, place in zip(best, places, strict=True) if place < self._most]
        return best, others[: max(0, self._most - len(members))] if best else []

    def _places(self, entries: Iterable[Match]) -> list[int]:
        """How many of its side come before each."""
        seen, places = Counter[str | None](), []
        for side in (self._sides.get(each.comment) for each in entries):
            places.append(seen[side])
            seen[side] += 1
        return places

    def _section(self, code: Code, entries: list[Match], members: Mapping[str, Match]) -> Section:
        comments, top, more = self._labelled.comments, list[Argument](), list[Argument]()
        for each, place in zip(entries, self._places(entries), strict=True):
            comment = comments[each.comment]
            parent = comments.get(comment.parent or "")
            argument = Argument(comment, each.score, each.span, parent, comment.id in members)
            (top if place < self._labelled.options.k else more).append(argument)
        code = replace(code, description="") if code.description in self._labelled.secrets else code
        return Section(code, len(members), tuple(top), tuple(more))
