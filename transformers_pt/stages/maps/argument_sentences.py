from dataclasses import dataclass

import pandas as pd

from transformers_pt.models.bundle import Models, bundle
from transformers_pt.stages.base import Stage
from transformers_pt.stages.sentences import passages_of

_OF_SENTENCE = ["docno", "start", "end", "text", "vector", "encoder"]


@dataclass(eq=False, repr=False, kw_only=True)
class ArgumentSentences(Stage):
    """Turn each comment into one row per sentence of its own, with its `vector` and `encoder`.

    `comment` is the comment's docno, and `docno` becomes `<comment>#<number of the sentence>`. `text` is
    cleaned; `start` and `end` are its offsets in the comment as written. No sentence is dropped.
    """

    models: Models = None

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["text"])
        found = [
            (position, f"{docno}#{number}", *span, text, vector, own.encoder)
            for position, (docno, own) in enumerate(
                zip(inp["docno"], passages_of(inp, bundle(self.models)), strict=True)
            )
            for number, (span, text, vector) in enumerate(
                zip(own.spans, own.texts, own.vectors, strict=True), 1
            )
        ]
        split = pd.DataFrame(found, columns=["position", *_OF_SENTENCE])
        rows = inp.drop(columns=["sentences", "verbatim"], errors="ignore").iloc[split["position"]]
        rows = rows.reset_index(drop=True)
        return rows.assign(comment=rows["docno"], **split[_OF_SENTENCE])

    def provenance(self) -> dict[str, str]:
        return {"Sentence encoder": bundle(self.models).encoder_label}

    def revisions(self) -> dict[str, str]:
        return bundle(self.models).encoder.revisions()
