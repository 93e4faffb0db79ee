"""Each comment's codes and side, from a request of its own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from transformers_pt.analysis.finding.llm.outgoing import Outgoing, Sentence
from transformers_pt.core.codes import ABOUT, FRAME, POINT, SUBJECT, Code
from transformers_pt.core.labels import stance_of_person
from transformers_pt.models.llm import prompts
from transformers_pt.models.llm.asking import ask
from transformers_pt.models.llm.chat import Failure
from transformers_pt.text.words import identifier

_LISTS = {FRAME: "frames", ABOUT: "subjects", SUBJECT: "subjects", POINT: "points"}
_MOST_SENTENCES = 50  # in a request
_HANDLE = 5  # words


@dataclass
class Coded:
    """All by comment id."""

    #: By a code's key, the comments that have it, each with the sentence that counted.
    members: dict[str, dict[str, Sentence]] = field(default_factory=lambda: defaultdict(dict))
    stances: dict[str, str] = field(default_factory=dict)
    failures: dict[str, Failure] = field(default_factory=dict)


def coded(codes: Sequence[Code], claim: str, outgoing: Outgoing) -> Coded:
    """With no `claim`, no side is asked for. A long comment goes in parts, each of which needs an answer."""
    by_handle, result = _by_handle(codes, outgoing), Coded()
    if not (codes or claim):
        return result
    codebook = {
        kind: {handle: outgoing.wordings(code) for handle, code in own.items()}
        for kind, own in by_handle.items()
    }
    coding = prompts.Coding(outgoing.setting, codebook, claim)
    parts = [(name, part) for name, own in outgoing.sentences.items() for part in _parts(own)]
    requests = [coding.request([each.text for each in part]) for _, part in parts]
    answers = list(zip(parts, ask(outgoing.endpoint, requests, "Coding the comments"), strict=True))
    result.failures = {name: answer for (name, _), answer in answers if isinstance(answer, Failure)}
    sides = defaultdict[str, Counter[str]](Counter)
    for (name, part), answer in answers:
        if isinstance(answer, dict) and name not in result.failures:
            sides[name].update([answer["side"]] if claim else [])
            for kind, own in by_handle.items():
                for each in answer[kind]:
                    result.members[own[each["code"]].key].setdefault(name, part[int(each["sentence"]) - 1])
    result.stances = {name: stance_of_person(own) for name, own in sides.items() if own}
    return result


def _by_handle(codes: Sequence[Code], outgoing: Outgoing) -> Mapping[str, Mapping[str, Code]]:
    """A model answers with a few words of a code's name, which it keeps apart better than numbers."""
    found = defaultdict[str, dict[str, Code]](dict)
    for code in codes:
        own = found[_LISTS[code.kind]]
        stem = "_".join(identifier(outgoing.wordings(code)[0]).split("_")[:_HANDLE])[:60] or code.kind
        handles = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        own[next(each for each in handles if each not in own)] = code
    return found


def _parts(sentences: Sequence[Sentence]) -> Iterator[list[Sentence]]:
    """Ollama drops what does not fit its context, and does not say so."""
    part: list[Sentence] = []
    for each in sentences:
        if len(part) == _MOST_SENTENCES or sum(len(x.text) for x in (*part, each)) > prompts.LONGEST_TEXT:
            yield part
            part = []
        part.append(each)
    if part:
        yield part
