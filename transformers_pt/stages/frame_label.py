from dataclasses import dataclass

import pandas as pd
import pyterrier as pt

from transformers_pt.frames import Inventory, builtin
from transformers_pt.models.encoders import MINILM, encoder
from transformers_pt.models.frame_space import frame_space
from transformers_pt.stages.base import Stage


@dataclass(eq=False, repr=False, kw_only=True)
class FrameLabel(Stage):
    """Adds `frame`: the one of `frames` that each text argues in."""

    frames: Inventory = builtin()  # noqa: RUF009 (immutable)

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        pt.validate.result_frame(inp, ["query", "text"], context=self)
        if inp.empty:
            return inp.assign(frame="")
        space, names = frame_space(self.frames), list(self.frames)
        cosines = space.cosines(encoder(MINILM).encode(inp["text"].tolist()))[:, space.columns(names)]
        return inp.assign(frame=[names[best] for best in cosines.argmax(axis=1)])
