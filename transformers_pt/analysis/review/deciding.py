"""What a person can say about one comment: that it has a code, that it is a quote, or a whole check."""

from collections.abc import Collection, Mapping

from transformers_pt.analysis import checks
from transformers_pt.analysis.decisions import NO, STANCE, STAR, UNDECIDED, YES, Decision
from transformers_pt.analysis.review.changes import Change
from transformers_pt.analysis.review.codebook import quoted
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.errors import FramesError
from transformers_pt.core.labels import STANCES

_VERBS = {YES: "Accept", NO: "Reject", UNDECIDED: "Take back the answer on"}


def comment_id(labelled: Labelled, key: str) -> str:
    """A page knows a comment by its key, since ids can shift when late responses come in."""
    name = next((name for name, own in labelled.keys.items() if own == key), None)
    if name is None:
        raise FramesError("That comment is no longer in the analysis.")
    return name


def decide(labelled: Labelled, key: str, label: str, meaning: str, value: str) -> Change:
    name, code = comment_id(labelled, key), labelled.code(label)
    if code is None or labelled.meanings.get(label) != meaning or value not in _VERBS:
        raise FramesError("That theme has been merged, split or deleted. Reload the page.")
    decision = Decision(key, label, value, code.label, "", "", meaning)
    return Change(f"{_VERBS[value]} comment {name} for {quoted(code)}", [decision])


def star(labelled: Labelled, key: str, is_starred: bool) -> Change:
    name = comment_id(labelled, key)
    if is_starred and labelled.comments[name].confidential:
        raise FramesError("Its author asked that it not be published.")
    decision = Decision(key, STAR, YES if is_starred else NO, "", "", "")
    return Change(f"{'Star' if is_starred else 'Unstar'} comment {name}", [decision])


def check(
    labelled: Labelled, key: str, shown: Mapping[str, str], ticked: Collection[str], stance: str
) -> Change:
    """`shown` has the meaning of each label that was shown. One that has changed since gets no answer."""
    name = comment_id(labelled, key)
    current = {label for label, meaning in shown.items() if labelled.meanings.get(label) == meaning}
    if STANCE in current and stance not in STANCES:
        raise FramesError("Choose a side first.")
    codes = {code: code.key in ticked for code in labelled.counted.values() if code.key in current}
    answer = checks.Check(name, stance if STANCE in current else None, codes, "")
    return Change(f"Check comment {name}", list(checks.decisions(labelled, [answer], [name])))
