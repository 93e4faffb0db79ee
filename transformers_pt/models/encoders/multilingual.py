"""The multilingual MiniLM in 8 bits on ONNX Runtime.

Four fifths of its 470 MB are word vectors. They stay on disk, where only those in use are read.
"""

import json
import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from transformers_pt.models.encoders.bert.parameters import WORDS, transposed
from transformers_pt.models.encoders.kinds import settings
from transformers_pt.models.encoders.sentence import Encoder, OnnxEncoder
from transformers_pt.models.runtime.acceleration import precision
from transformers_pt.models.runtime.batching import has_cuda
from transformers_pt.models.runtime.onnx_sessions import OnnxNetwork, signed_products_overflow
from transformers_pt.models.runtime.prepared import prepared
from transformers_pt.text.capitals import caseless

_WORD = re.compile(r"(?<![\w'’])[^\W\d_]{2,}")
#: Model-written. They show the quantizer other scripts, and texts of a word or two.
_SAMPLE = """
    Die Stadt sollte die Hauptstraße sperren, weil die Luft dort schlecht ist und Kinder krank werden. | Lärm
    Qui va payer tout cela ? | Les impôts sont déjà trop élevés pour les petites entreprises du quartier.
    No estoy de acuerdo: la ley debe ser igual para todos. | Bisogna aumentare gli stipendi degli insegnanti!
    我觉得政府应该先听听居民的意见，再决定要不要涨价。 | 安全 | 高齢者のためにバスの本数を増やしてください。
    Это решение несправедливо и ничего не изменит. | يجب أن يكون التعليم مجانيا للجميع. | Hayır. | 2030
    सरकार को किसानों की मदद करनी चाहिए। | 집값이 너무 비싸서 이사를 갈 수 없습니다. | ควรมีสวนสาธารณะมากกว่านี้
"""


class Multilingual(Encoder):
    """It tells capitals apart, and hardly knows a word in them. So it is given every text in one form."""

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        usual = cache(self._usual)
        return super().encode([_WORD.sub(lambda word: usual(word[0]), caseless(text)) for text in texts])

    def _usual(self, word: str) -> str:
        """With a capital if it knows the word better so, as it does a German noun. Low ids are common."""

        def strangeness(form: str) -> tuple[int, int]:
            ids = self.tokenizer.encode(form, add_special_tokens=False).ids
            return len(ids), sum(ids)

        return word if word == word.capitalize() else min(word, word.capitalize(), key=strangeness)


class QuickMultilingual(Multilingual, OnnxEncoder):
    _MAX_TOKENS = 128  # sentence-transformers' limit for it
    #: Raise the number whenever the 8-bit model changes.
    _FORM = "eight-bits-v1"

    def _settings(self) -> list[str]:
        return [self._FORM]

    @cached_property
    def _arrays(self) -> dict[str, np.ndarray]:
        path = self.checkpoint.file("model.safetensors")
        with self.checkpoint.loading():
            return _mapped(path)

    @cached_property
    def _model(self) -> Any:
        model = prepared(f"{self.checkpoint.revision}-{self._FORM}", self._quantized)
        return OnnxNetwork(model, self._arrays[WORDS], unsigned=signed_products_overflow())

    def _quantized(self) -> bytes:
        from transformers_pt.models.encoders.bert.quantizing import quantized, sample_texts

        others = [text.strip() for line in _SAMPLE.strip().splitlines() for text in line.split("|")]
        sample = (ids for _, ids in self._batches([*sample_texts(), *others]))
        return quantized(transposed(self._arrays), settings(self.checkpoint), sample)


@cache
def multilingual_encoder(name: str) -> Encoder:
    """On a GPU, or at full precision, it runs as any other sentence-transformers model does."""
    return QuickMultilingual(name) if precision() == "fast" and not has_cuda() else Multilingual(name)


def _mapped(path: Path) -> dict[str, np.ndarray]:
    """The float32 arrays of a safetensors file. The library would copy each one into memory."""
    content = np.asarray(np.memmap(path, np.uint8, "r"))
    start = 8 + int(content[:8].view("<u8")[0])
    return {
        name: content[start:][slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"])
        for name, entry in json.loads(content[8:start].tobytes()).items()
        if entry.get("dtype") == "F32"
    }
