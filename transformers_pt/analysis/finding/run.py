"""Everything that the models have to say about one discussion."""

from dataclasses import replace
from functools import partial

import pandas as pd
import pyterrier as pt

from transformers_pt import pipelines
from transformers_pt.analysis.finding import frames, vectors
from transformers_pt.analysis.finding.cleaned import Cleaned
from transformers_pt.analysis.finding.languages import ModelChoice
from transformers_pt.analysis.finding.llm.coder import LanguageModelCoder
from transformers_pt.analysis.finding.quotations import Quotations
from transformers_pt.analysis.findings import Coder, Findings
from transformers_pt.analysis.options import Options
from transformers_pt.core.codes import KINDS
from transformers_pt.core.discussion import Discussion
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.llm.endpoint import Endpoint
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


def find(
    discussion: Discussion,
    options: Options,
    scoring: pt.Transformer | None = None,
    llm: Endpoint | None = None,
) -> Findings:
    """`scoring` is a `scoring_pipeline` that holds the discussion, for a caller who has one."""
    choice = ModelChoice.of(
        discussion, options.models if scoring is None else bundle(options.models), options.language
    )
    cleaned, quotations = Cleaned.of(discussion), Quotations(discussion)
    with step("Reading the comments", _READING if options.stance or llm else 1):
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
        has_own_models=bundle(choice.models).has_own_models,
    )
    coder: Coder = partial(_with_map, choice.models, quotations)
    coder = LanguageModelCoder(llm, coder, choice.models) if llm else coder
    with step("", 1 - _READING):
        findings = coder(findings, framed.comments, options)
    return replace(findings, vectors=vectors.kept(framed.comments, findings.codes, quotations, choice.models))


def _with_map(
    models: Models, quotations: Quotations, findings: Findings, comments: pd.DataFrame, options: Options
) -> Findings:
    if not options.stance:
        return findings
    from transformers_pt.analysis.finding import points  # its imports would slow a plain summary

    found, own = points.find(findings.discussion, comments, options, models, quotations)
    return replace(
        findings,
        codes=(*findings.codes, *(each.code for each in own)),
        matches=findings.matches | {each.code.key: each.matches for each in own},
        entries=findings.entries | {each.code.key: each.near_misses for each in own},
        map=found,
    )


def _with_examples(options: Options) -> Options:
    """To the models of frames and subjects, an example is one more thing that someone would say."""
    codes = (replace(code, variants=(*code.variants, *code.examples)) for code in options.codes)
    return replace(options, codes=tuple(codes))
