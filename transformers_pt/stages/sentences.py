from dataclasses import dataclass

import pandas as pd
import pyterrier as pt

from transformers_pt.models.bundle import Bundle, Models, bundle
from transformers_pt.models.sentence_table import Passage, cut_and_encode
from transformers_pt.stages.base import Stage
from transformers_pt.stages.clean import are_plain, as_written


@dataclass(eq=False, repr=False, kw_only=True)
class Sentences(Stage):
    """Cut each comment into sentences and encode them, once for all of its frames and all later stages.

    It adds `sentences`, whose cells have `spans` (offsets in the comment as written), `texts` and
    `vectors`. A later stage that does not find this column does the same work for itself.
    """

    models: Models = None

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.columns(inp, includes=["text"], context=self)
        cells = passages_of(inp, bundle(self.models))
        return inp.assign(sentences=pd.Series(cells, index=inp.index, dtype=object))

    def provenance(self) -> dict[str, str]:
        return {"Sentence encoder": bundle(self.models).encoder_label}


def passages_of(rows: pd.DataFrame, models: Bundle) -> list[Passage]:
    """Each row's `sentences`, or new ones where those are missing, or of another text or encoder."""
    wanted = list(zip(as_written(rows), are_plain(rows), strict=True))
    name = models.encoder.name
    held = {
        (cell.source, cell.plain): cell
        for cell in rows.get("sentences", ())
        if isinstance(cell, Passage) and cell.encoder == name
    }
    missing = [each for each in wanted if each not in held]
    made = cut_and_encode([text for text, _ in missing], models, [plain for _, plain in missing])
    held |= dict(zip(missing, made, strict=True))
    return [held[each] for each in wanted]
