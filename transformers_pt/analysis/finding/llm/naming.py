"""Names for the subjects and points that the local models found, and further points that they missed."""

from collections.abc import Sequence
from dataclasses import replace

from transformers_pt.analysis.finding.llm.outgoing import Outgoing
from transformers_pt.analysis.findings import Findings, Match
from transformers_pt.core.codes import MODEL_WRITTEN, POINT, Code, point_id
from transformers_pt.core.digests import digest
from transformers_pt.core.sheet import folded
from transformers_pt.models.llm import prompts
from transformers_pt.models.llm.asking import ask, causes
from transformers_pt.models.llm.chat import Failure
from transformers_pt.text.contact_details import masked
from transformers_pt.text.printable import one_line
from transformers_pt.text.words import has_words

_EXAMPLES = 8  # of a code
_LEAST_LEFT, _MOST_LEFT = 5, 40  # comments in no point, to propose from


def named(findings: Findings, found: Sequence[Code], outgoing: Outgoing) -> Findings:
    """The `found` codes keep their ids. Those that are given the same name become one."""
    examples = {code: own for code in found if (own := _examples(findings, code, outgoing))}
    requests = [prompts.naming(outgoing.setting, code.kind, own) for code, own in examples.items()]
    answers = ask(outgoing.endpoint, requests, "Naming the codes", needed=False)
    names = {x: _name(own["name"]) for x, own in zip(examples, answers, strict=True) if isinstance(own, dict)}
    codes, firsts = list[Code](), dict[tuple[str, str], Code]()
    matches, entries = dict(findings.matches), dict(findings.entries)
    for code in findings.codes:
        if not (name := names.get(code)):
            codes.append(code)
        elif (first := firsts.setdefault((code.kind, folded(name)), code)) is code:
            variants = (name,) if code.kind == POINT else code.variants
            codes.append(replace(code, label=name + MODEL_WRITTEN, variants=variants))
        else:
            matches[first.key] += matches.pop(code.key)
            entries.pop(code.key, None)
    failures = [each for each in answers if isinstance(each, Failure)]
    told = f"The language model left {len(failures)} of the codes unnamed ({causes(failures)})."
    warnings = (*findings.warnings, *[f"{told} The local models matched those."] * bool(failures))
    return replace(findings, codes=tuple(codes), matches=matches, entries=entries, warnings=warnings)


def proposed(findings: Findings, outgoing: Outgoing) -> list[Code]:
    """From a sample of the comments in no point. An id comes from a sentence, as a found point's does."""
    points = findings.of_kind(POINT)
    covered = {each.comment for code in points for each in findings.matches[code.key]}
    longest = (
        Match(name, 1, max(own, key=lambda each: len(each.text)).span)
        for name, own in outgoing.sentences.items()
        if own and name not in covered and name not in findings.copies
    )
    left = sorted(set(map(outgoing.example, longest)) - {""}, key=digest)[:_MOST_LEFT]
    if len(left) < _LEAST_LEFT:
        return []
    known = [wording for code in points for wording in code.variants]
    request = prompts.proposing(outgoing.setting, known, left)
    (answer,) = ask(outgoing.endpoint, [request], "Proposing points", needed=False)
    codes, taken = [], {*map(folded, known), *(code.id for code in points)}
    for each in answer["points"] if isinstance(answer, dict) else ():
        name, own_id = _name(each["name"]), point_id(left[int(each["sentence"]) - 1])
        if name and not taken & {folded(name), own_id}:
            codes.append(Code(own_id, name + MODEL_WRITTEN, "", (name,), kind=POINT))
            taken |= {folded(name), own_id}
    return codes


def _examples(findings: Findings, code: Code, outgoing: Outgoing) -> list[str]:
    best = findings.matches[code.key][: 10 * _EXAMPLES]
    return list(dict.fromkeys(filter(None, map(outgoing.example, best))))[:_EXAMPLES]


def _name(written: str) -> str:
    """With nothing that would pass for a quotation, or part two names in a sheet's cell."""
    name = one_line(masked(written).translate(str.maketrans("|;_", "/, "))).strip(" .\"'“”„«»")
    return name if has_words(name) else ""
