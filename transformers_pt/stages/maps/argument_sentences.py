from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd

from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.sentence_table import Passage
from transformers_pt.stages.base import Stage
from transformers_pt.stages.sentences import passages_of
from transformers_pt.text.cleaning import clean_paragraph
from transformers_pt.text.lists import items
from transformers_pt.text.words import has_words

_OF_SENTENCE = ["docno", "sentence", "start", "end", "text", "lead", "vector", "encoder"]


@dataclass(eq=False, repr=False, kw_only=True)
class ArgumentSentences(Stage):
    """Turn each comment into one row per sentence of its own, with its `vector` and `encoder`.

    `comment` is the comment's docno, `sentence` the sentence's number, and `docno` becomes
    `<comment>#<sentence>`. `text` is cleaned; `start` and `end` are its offsets in the comment as written. No
    sentence is dropped. One that is a list has a row for each item, with `.<number of the item>` after its
    docno. An item's `lead` is what it goes on from: "It is" for "fair" in "It is cheap, safe and fair".
    """

    models: Models = None

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["text"])
        models = bundle(self.models)
        found = [
            (position, f"{docno}#{name}", *cells, own.encoder)
            for position, (docno, own) in enumerate(zip(inp["docno"], passages_of(inp, models), strict=True))
            for name, *cells in _parts(own)
        ]
        split = pd.DataFrame(found, columns=["position", *_OF_SENTENCE])
        if len(listed := split[split["vector"].isna()]):
            vectors = models.encoder.encode((listed["lead"] + " " + listed["text"]).str.strip().tolist())
            split["vector"] = split["vector"].astype(object).fillna(pd.Series(list(vectors), listed.index))
        rows = inp.drop(columns=["sentences", "verbatim"], errors="ignore").iloc[split["position"]]
        rows = rows.reset_index(drop=True)
        return rows.assign(comment=rows["docno"], **split[_OF_SENTENCE])

    def provenance(self) -> dict[str, str]:
        return {"Sentence encoder": bundle(self.models).encoder_label}

    def revisions(self) -> dict[str, str]:
        return bundle(self.models).encoder.revisions()


def _parts(passage: Passage) -> Iterator[tuple[object, ...]]:
    """An item has no vector yet."""
    sentences = zip(passage.spans, passage.texts, passage.vectors, strict=True)
    for number, ((start, end), text, vector) in enumerate(sentences, 1):
        written = passage.source[start:end]
        own = items(written)
        texts = [clean_paragraph(written[slice(*each.span)], passage.plain) for each in own if len(own) > 1]
        if not texts or not all(map(has_words, texts)):
            bullet = own[0].span[0] if len(own) == 1 else 0
            yield number, number, start + bullet, end, text.removeprefix(written[:bullet]), "", vector
            continue
        for at, (((first, last), lead), cleaned) in enumerate(zip(own, texts, strict=True), 1):
            lead = clean_paragraph(lead, passage.plain)
            yield f"{number}.{at}", number, start + first, start + last, cleaned, lead, None
