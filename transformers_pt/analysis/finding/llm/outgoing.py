"""All of a discussion that a language model may see. Nothing reaches a request but through here."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from transformers_pt.analysis.finding.quotations import Quotations
from transformers_pt.analysis.findings import Match, Span
from transformers_pt.analysis.views.secrets import Secrets
from transformers_pt.analysis.views.side_columns import own_question
from transformers_pt.core.codes import FRAME, MODEL_WRITTEN, Code
from transformers_pt.core.discussion import Discussion
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.models.llm.prompts import LONGEST_TEXT, setting
from transformers_pt.models.sentence_table import Passage
from transformers_pt.text.contact_details import Masking, masked
from transformers_pt.text.own_words import subject
from transformers_pt.text.printable import one_line

_MOST_WORDINGS, _LONGEST_WORDING = 4, 300  # of a code; characters


class Sentence(NamedTuple):
    text: str
    #: None if it is a quotation.
    span: Span | None
    vector: np.ndarray


class Outgoing:
    def __init__(self, discussion: Discussion, comments: pd.DataFrame, endpoint: Endpoint) -> None:
        """`comments` has a row for each that is kept, with its `sentences`."""
        self.endpoint, self._discussion = endpoint, discussion
        self._passages: dict[str, Passage] = dict(zip(comments["docno"], comments["sentences"], strict=True))
        # A codebook's examples may have been masked already.
        also = (replace(x, text=masked(x.text)) for x in discussion.comments if x.confidential)
        self._secrets = Secrets([*discussion.comments, *also])
        self.confidential = {x.id for x in discussion.comments if x.confidential and x.id in self._passages}
        #: The ids of the comments that are left to the local models.
        self.withheld = set() if endpoint.is_local else self.confidential
        self.setting = setting(subject(discussion), own_question(discussion))

    @cached_property
    def sentences(self) -> dict[str, list[Sentence]]:
        """By comment id. Its parent never goes with a comment, since it could then sway the labels."""
        quotations = Quotations(self._discussion)
        return {
            name: list(_own(passage, quotations.among(name, passage)))
            for name, passage in self._passages.items()
            if name not in self.withheld
        }

    def example(self, match: Match) -> str:
        """Its sentence, to make a name from. Names are published, so a confidential comment gives none."""
        if not match.span or match.comment in self.confidential:
            return ""
        return _cut(Masking(self._passages[match.comment].source), match.span)[:_LONGEST_WORDING]

    def wordings(self, code: Code) -> list[str]:
        """Its name and what explains it; nothing if it has no name, or a confidential response's words."""
        is_secret = self._secrets.__contains__
        if not code.label or is_secret(code.label) or (code.variants and all(map(is_secret, code.variants))):
            return []
        if code.kind == FRAME:
            own = [code.description]
        elif code.words:  # a subject's variants are sentences from the comments
            own = [code.description] * (code.description not in code.variants) + [", ".join(code.words)]
        else:
            own = list(code.variants)
        texts = (code.label.removesuffix(MODEL_WRITTEN), *own, *code.examples)
        shown = (one_line(masked(x))[:_LONGEST_WORDING] for x in texts if x and not is_secret(x))
        return list(dict.fromkeys(shown))[: 1 + _MOST_WORDINGS]


def _own(passage: Passage, quoted: list[bool]) -> Iterator[Sentence]:
    """Without quotations, unless there is nothing else. A contact detail may run over two sentences."""
    masking = Masking(passage.source)
    for at, (start, end) in enumerate(passage.spans):
        if all(quoted) or not quoted[at]:
            text = _cut(masking, (start, end)) if masking.details else masked(passage.texts[at])
            span = None if quoted[at] else (int(start), int(end))
            for first in range(0, len(text), LONGEST_TEXT):
                yield Sentence(text[first : first + LONGEST_TEXT], span, passage.vectors[at])


def _cut(masking: Masking, span: Span) -> str:
    return one_line(masked(masking.text[slice(*masking.span(span))]))
