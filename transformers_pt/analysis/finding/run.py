"""Everything that the models have to say about one discussion."""

from dataclasses import replace

import pyterrier as pt

from transformers_pt import pipelines
from transformers_pt.analysis.finding import frames, vectors
from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.analysis.finding.languages import ModelChoice
from transformers_pt.analysis.finding.quotations import Quotations
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.core.codes import KINDS
from transformers_pt.core.discussion import Discussion
from transformers_pt.models.bundle import bundle
from transformers_pt.system.progress import step
from transformers_pt.text.language import code_of

_READING = 0.15  # of a map's time


def check(options: Options) -> None:
    """Refuse now what would fail after the input is read."""
    if isinstance(options.pipeline, str):
        pipelines.select(pipelines.named([]), [options.pipeline])
    bundle(options.models)
    if options.language is not None:
        code_of(options.language)


def find(discussion: Discussion, options: Options, scoring: pt.Transformer | None = None) -> Findings:
    """`scoring` is a `scoring_pipeline` that holds the discussion, for a caller who has one."""
    choice = ModelChoice.of(
        discussion, options.models if scoring is None else bundle(options.models), options.language
    )
    cleaned, quotations = Cleaned.of(discussion), Quotations(discussion)
    with step("Reading the comments", _READING if options.stance else 1):
        framed = frames.find(
            discussion, _with_examples(options), choice, quotations, not cleaned.kept, scoring
        )
    given = {
        code.key: code for kind in KINDS for code in options.of_kind(kind, discussion.id) if code.examples
    }
    findings = Findings(
        discussion,
        options.fingerprint(discussion.id),
        choice.language,
        framed.models,
        choice.warnings,
        cleaned.reasons,
        cleaned.copies,
        codes=tuple(given.get(code.key, code) for code in framed.matches),
        matches={code.key: own for code, own in framed.matches.items()},
        entries={code.key: own for code, own in framed.entries.items()},
    )
    if options.stance:
        from transformers_pt.analysis.finding import points  # its imports would slow a plain summary

        with step("", 1 - _READING):
            found, own = points.find(discussion, framed.comments, options, choice.models, quotations)
        findings = replace(
            findings,
            codes=(*findings.codes, *(each.code for each in own)),
            matches=findings.matches | {each.code.key: each.matches for each in own},
            entries=findings.entries | {each.code.key: each.near_misses for each in own},
            map=found,
        )
    return replace(findings, vectors=vectors.kept(framed.comments, findings.codes, quotations, choice.models))


def _with_examples(options: Options) -> Options:
    """To the models of frames and subjects, an example is one more thing that someone would say."""
    codes = (replace(code, variants=(*code.variants, *code.examples)) for code in options.codes)
    return replace(options, codes=tuple(codes))
