"""A language model's findings in place of the local models', which keep only what may not be sent."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from transformers_pt.analysis.finding.llm import naming
from transformers_pt.analysis.finding.llm.coding import Coded, coded
from transformers_pt.analysis.finding.llm.outgoing import Outgoing, Sentence
from transformers_pt.analysis.findings import Coder, Findings, MapFindings, MappedSentence, Match
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.sides import sides_of
from transformers_pt.core.argument_map import STATED
from transformers_pt.core.codes import MODEL_WRITTEN, POINT, SUBJECT, Code
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.system.progress import step

_P_PRO = {"pro": 0.9, "con": 0.1}
_WITHHELD = (
    "Responses that are not for publication ({:,}) were not sent to the language model. "
    "The local models coded them."
)


@dataclass(frozen=True)
class LanguageModelCoder:
    endpoint: Endpoint
    #: It finds the groups that are named, and codes the comments that are withheld.
    local: Coder
    models: Models

    def __call__(self, findings: Findings, comments: pd.DataFrame, options: Options) -> Findings:
        name, outgoing = findings.discussion.id, Outgoing(findings.discussion, comments, self.endpoint)
        given, withheld = options.of_kind(POINT, name), comments["docno"].isin(outgoing.withheld)
        # Given points that it may see, and no stated stances to read, one comment tells what the claim is.
        is_spared = given and all(map(outgoing.wordings, given))
        is_spared = is_spared and not any(each.stance for each in findings.discussion.comments)
        read = comments[withheld | (np.arange(len(comments)) == 0)] if is_spared else comments
        with step("", local_share := 0.3 if options.stance and not is_spared else 0.05):
            findings = self.local(findings, read, options)
        found = [x for x in findings.of_kind(SUBJECT, POINT) if not options.of_kind(x.kind, name)]
        with step("Naming the codes", 0.05):
            findings = naming.named(findings, found, outgoing)
            new = naming.proposed(findings, outgoing) if findings.map and not given else []
            findings = self._with_points(findings, new, comments[withheld], options)
        asked = [code for code in findings.codes if code not in found and outgoing.wordings(code)]
        with step("Coding the comments", 0.95 - local_share):
            answers = coded(asked, _claim(findings, options), outgoing)
        return _settled(self._with_answers(findings, asked, answers, outgoing), given)

    def _with_points(
        self, findings: Findings, new: Sequence[Code], withheld: pd.DataFrame, options: Options
    ) -> Findings:
        has_work = new and len(withheld)
        matches = self.local(findings, withheld, options.with_codes(new, [POINT])).matches if has_work else {}
        own = {code.key: matches.get(code.key, ()) for code in new}
        return replace(findings, codes=(*findings.codes, *new), matches=findings.matches | own)

    def _with_answers(
        self, findings: Findings, asked: Sequence[Code], answers: Coded, outgoing: Outgoing
    ) -> Findings:
        matches, entries = dict(findings.matches), dict(findings.entries)
        unlisted = {*outgoing.confidential, *findings.copies}
        for code in asked:
            earlier = {x.comment: x for x in reversed(matches[code.key]) if x.comment in outgoing.withheld}
            ranked = () if code.kind == POINT else entries.get(code.key, ())
            own = (*self._matches(code, answers.members[code.key], ranked), *earlier.values())
            taken = {*(each.comment for each in own), *answers.failures}
            near = _near_misses((*ranked, *matches[code.key], *entries.get(code.key, ())), taken)
            listed = near if code.kind == POINT else [*own, *near]
            matches[code.key], entries[code.key] = own, tuple(x for x in listed if x.comment not in unlisted)
        return replace(
            findings,
            matches=matches,
            entries=entries,
            map=findings.map and _map(findings.map, answers, outgoing),
            models=findings.models | {"Language model": self.endpoint.name},
            warnings=(
                *findings.warnings,
                *[_WITHHELD.format(len(outgoing.withheld))] * bool(outgoing.withheld),
            ),
            llm=self.endpoint.name,
            unanswered={  # a server's message may repeat the comment
                name: each.cause.partition(":")[0] if name in outgoing.confidential else each.cause
                for name, each in answers.failures.items()
            },
        )

    def _matches(self, code: Code, members: Mapping[str, Sentence], ranked: Sequence[Match]) -> list[Match]:
        """A yes has no degree. So they go by the local ranking, and then by likeness to the name."""
        (wording,) = bundle(self.models).encoder.encode([code.label.removesuffix(MODEL_WRITTEN)])
        likeness = {name: float(each.vector @ wording) for name, each in members.items()}
        places = {each.comment: at for at, each in enumerate(ranked)}
        names = sorted(members, key=lambda x: (places.get(x, len(places)), -likeness[x], x))
        return [
            Match(name, 0.75 + likeness[name] / 5, members[name].span, 1 / rank)
            for rank, name in enumerate(names, 1)
        ]


def _near_misses(local: Sequence[Match], taken: Collection[str]) -> list[Match]:
    """What only the local models found is less likely than any of the language model's matches."""
    firsts: dict[str, Match] = {}
    for each in (each for each in local if each.comment not in taken):
        firsts.setdefault(each.comment, each._replace(probability=each.probability / 2, score=0))
    return list(firsts.values())


def _claim(findings: Findings, options: Options) -> str:
    """Empty if people stated their sides, or the question leaves none to take."""
    is_known = not findings.map or findings.map.evidence == STATED
    is_known = is_known or sides_of(findings.discussion, options).need_no_model
    return findings.map.claim if findings.map and not is_known else ""


def _map(local: MapFindings, answers: Coded, outgoing: Outgoing) -> MapFindings:
    frames = {(each.comment, each.span): each.frame for each in local.sentences}
    sentences = [each for each in local.sentences if each.comment in outgoing.withheld]
    for name, own in outgoing.sentences.items():
        for number, span in enumerate(dict.fromkeys(each.span for each in own if each.span), 1):
            sentences.append(MappedSentence(f"{name}#{number}", name, span, frames.get((name, span), "")))
    local = replace(local, sentences=tuple(sentences), sentences_read=len(sentences))
    if not answers.stances:
        return local
    stances = dict.fromkeys(answers.failures, "unclear") | answers.stances
    read = {name: (each, _P_PRO.get(each, 0.5)) for name, each in stances.items()}
    return replace(local, stances=local.stances | read, evidence="text")


def _settled(findings: Findings, given: Sequence[Code]) -> Findings:
    """A point takes the side of most of its comments. One that was found needs two of them."""
    stances, sides = findings.map.stances if findings.map else {}, {x.key: x.side for x in given}
    codes = [code for code in findings.codes if code.kind != POINT]
    for code in findings.of_kind(POINT):
        members = {each.comment for each in findings.matches[code.key]}
        taken = Counter(stances[name][0] for name in members if name in stances)
        side = next((each for each in _P_PRO if 2 * taken[each] > len(members)), "")
        if given or len(members) > 1:
            codes.append(replace(code, side=sides.get(code.key) or side))
    keys = {code.key for code in codes}
    matches, entries = ({x: own[x] for x in own if x in keys} for own in (findings.matches, findings.entries))
    return replace(findings, codes=tuple(codes), matches=matches, entries=entries)
