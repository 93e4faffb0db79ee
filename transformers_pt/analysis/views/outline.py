"""The one subject that each point stands under, as the comments' labels have it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from transformers_pt.analysis.findings import Span
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.argument_map import ArgumentMap, Point, Sentence
from transformers_pt.core.codes import SUBJECT
from transformers_pt.text.words import stems

#: What a comment's vote counts for, if it is another of its sentences that is about the subject.
_ELSEWHERE = 0.4
_NAMED = 0.3  # what a subject gains if the point's headline has one of its words
_LEAST = 0.25  # of the votes


def placed(points: Sequence[Point], labelled: Labelled, bare: ArgumentMap) -> Iterator[Point]:
    """Each point with the subject that a person chose, or else any that sets its comments apart."""
    subjects = [code for code in labelled.subjects or labelled.frames if code.kind == SUBJECT]
    names = {code.id: [set(stems(word)) for word in code.words] for code in subjects}
    spans: dict[str, dict[str, Span | None]] = {}
    for code in subjects:
        for match in labelled.members(code):
            spans.setdefault(match.comment, {})[code.id] = match.span
    sizes = Counter(subject for own in spans.values() for subject in own)
    for point in points:
        if (chosen := labelled.code(f"{SUBJECT}:{labelled.points[point.cluster].subject}")) and sizes[
            chosen.id
        ]:
            yield replace(point, subject=chosen.id)
            continue
        votes: dict[str, float] = {}
        for sentence in point.sentences:
            for subject, span in spans.get(sentence.comment.id, {}).items():
                votes[subject] = votes.get(subject, 0) + _vote(sentence, span) / len(point.sentences)
        words = set(stems(point.text))
        for subject in votes:
            is_named = any(name and name <= words for name in names[subject])
            # A subject that many comments have says less about these.
            votes[subject] += _NAMED * is_named - votes[subject] * sizes[subject] / (2 * bare.kept)
        best = max(sorted(votes), key=votes.__getitem__, default="")
        yield replace(point, subject=best) if votes.get(best, 0) >= _LEAST else point


def _vote(sentence: Sentence, span: Span | None) -> float:
    """A subject that a person gave a comment has no sentence, and counts in full."""
    is_there = span is None or (span[0] < sentence.span[1] and sentence.span[0] < span[1])
    return 1 if is_there else _ELSEWHERE
