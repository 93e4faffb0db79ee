"""Sentence encoders: one unit-length vector a text."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

from transformers_pt.core.errors import FramesError
from transformers_pt.models.encoders.bert.parameters import WORDS, Parameters, read
from transformers_pt.models.encoders.kinds import check_kind, settings
from transformers_pt.models.runtime.acceleration import accelerated, precision
from transformers_pt.models.runtime.batching import batches, has_cuda
from transformers_pt.models.runtime.cache import cached_rows
from transformers_pt.models.runtime.hub import Checkpoint, quiet_transformers
from transformers_pt.models.runtime.onnx_sessions import OnnxNetwork, signed_products_overflow
from transformers_pt.models.runtime.prepared import prepared
from transformers_pt.models.runtime.weights import Weights, load
from transformers_pt.models.vectors import unit
from transformers_pt.system.cores import cores

MPNET = "sentence-transformers/all-mpnet-base-v2"
MINILM = "Xenova/all-MiniLM-L6-v2"
#: For each ONNX export on Hugging Face that we run, the model that it was made from.
TRAINABLE = {MINILM: "sentence-transformers/all-MiniLM-L6-v2"}

#: The kind of weights that `pt-frames train encoder` writes.
ADAPTER = "encoder"

_ONNX = "onnx/model.onnx"
_TOKENIZED_AT_ONCE, _ENCODED_AT_ONCE = 1024, 8192


class Encoder:
    """Any sentence-transformers model, on a GPU when there is one."""

    adapter: Weights | None = None
    _MAX_TOKENS = 256  # sentence-transformers' limit for MiniLM

    def __init__(self, name: str) -> None:
        #: Two encoders of the same name give vectors that can be compared.
        self.name = name
        self.checkpoint = Checkpoint(name)
        self.precision = precision()

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A row a text; there must be at least one."""
        return cached_rows([*self._identity, "unit vector", *self._settings()], texts, self._compute)

    def revisions(self) -> dict[str, str]:
        return {self.checkpoint.name: self.checkpoint.fingerprint}

    @cached_property
    def _identity(self) -> tuple[str, str]:
        identity = self.checkpoint.identity
        check_kind(self.checkpoint, "SBERT")
        return identity

    @cached_property
    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self.checkpoint.file("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.enable_truncation(self._MAX_TOKENS)
        return tokenizer

    def _settings(self) -> list[str]:
        return [self.precision]

    def _compute(self, texts: list[str]) -> Iterator[tuple[str, np.ndarray]]:
        model = self._model
        tokens = model.tokenizer(texts, truncation=True, max_length=model.max_seq_length)["input_ids"]
        for batch in batches(texts, [len(ids) for ids in tokens], model.device.type):
            vectors = model.encode(
                batch, batch_size=len(batch), normalize_embeddings=True, show_progress_bar=False
            )
            yield from zip(batch, vectors, strict=True)

    @cached_property
    def _model(self) -> Any:
        from sentence_transformers import SentenceTransformer

        with self.checkpoint.loading(), quiet_transformers():
            model = SentenceTransformer(self.checkpoint.name, revision=self.checkpoint.revision)
        return accelerated(model, halved=self.precision == "fast")


class OnnxEncoder(Encoder):
    """A mean-pooled model on ONNX Runtime, which saves the seconds that importing torch takes."""

    def _settings(self) -> list[str]:
        return []  # it always runs in full precision

    def _compute(self, texts: list[str]) -> Iterator[tuple[str, np.ndarray]]:
        """Single-threaded runs side by side beat one run on all cores, for a model this small.

        Batches have no padding, so a text gets the same vector, to the bit, whatever it is batched with.
        """
        network = self._model

        def run(batch: tuple[list[str], np.ndarray]) -> Iterator[tuple[str, np.ndarray]]:
            return zip(batch[0], unit(network.sums(batch[1])), strict=True)

        with ThreadPoolExecutor(cores() if network.device == "cpu" else 1) as pool:
            for start in range(0, len(texts), _ENCODED_AT_ONCE):
                some = texts[start : start + _ENCODED_AT_ONCE]
                for results in pool.map(run, self._batches(some, network.device)):
                    yield from results

    def _batches(self, texts: list[str], device: str = "cpu") -> Iterator[tuple[list[str], np.ndarray]]:
        tokens = self.tokens(texts)
        for rows in batches(range(len(texts)), list(map(len, tokens)), device, padding=0):
            yield [texts[at] for at in rows], np.array([tokens[at] for at in rows], dtype=np.int64)

    def tokens(self, texts: Sequence[str]) -> list[list[int]]:
        """A few texts at a time, as the tokenizer keeps the memory that its results once took."""
        parts = (texts[at : at + _TOKENIZED_AT_ONCE] for at in range(0, len(texts), _TOKENIZED_AT_ONCE))
        return [encoding.ids for part in parts for encoding in self.tokenizer.encode_batch_fast(part)]

    @cached_property
    def _model(self) -> Any:
        return OnnxNetwork(self.checkpoint.file(_ONNX))


class QuickMiniLM(OnnxEncoder):
    """On a CUDA GPU if there is one. Otherwise in 8 bits, unless the precision is "full".

    An `adapter` from `pt-frames train encoder` is merged into its weights.
    """

    #: Raise the number whenever the 8-bit model changes.
    _FORM = "eight-bits-v1"

    def __init__(self, name: str, adapter: Weights | None = None) -> None:
        super().__init__(name)
        self.adapter = adapter
        self.name += f"+{adapter.checksum[:12]}" if adapter else ""

    def revisions(self) -> dict[str, str]:
        return super().revisions() | ({"encoder adapter": self.adapter.checksum} if self.adapter else {})

    def _settings(self) -> list[str]:
        form = [self._FORM] if self.precision == "fast" else []
        return form + ([self.adapter.checksum[:12]] if self.adapter else [])

    @cached_property
    def _model(self) -> Any:
        is_bert = settings(self.checkpoint).get("model_type") == "bert"
        if is_bert and has_cuda():
            from transformers_pt.models.encoders.bert.on_torch import TorchNetwork

            return TorchNetwork(self.parameters(), settings(self.checkpoint), "cuda")
        if not is_bert or not self._settings():
            return super()._model
        make = self._quantized if self.precision == "fast" else self._exact
        model = prepared("-".join([self.checkpoint.fingerprint, *self._settings()]), make)
        return OnnxNetwork(model, self._word_table(), unsigned=signed_products_overflow())

    def _word_table(self) -> np.ndarray:
        words = prepared(f"{self.checkpoint.fingerprint}-words", lambda: self.parameters()[WORDS].tobytes())
        return np.frombuffer(words, np.float32).reshape(-1, settings(self.checkpoint)["hidden_size"])

    def parameters(self) -> Parameters:
        layers = settings(self.checkpoint)["num_hidden_layers"]
        return read(self.checkpoint.file(_ONNX), layers, self.adapter.arrays if self.adapter else None)

    def _exact(self) -> bytes:
        from transformers_pt.models.encoders.bert.graph import Graph

        graph = Graph(self.parameters(), settings(self.checkpoint))
        return graph.serialized([graph.states])

    def _quantized(self) -> bytes:
        from transformers_pt.models.encoders.bert.quantizing import quantized, sample_texts

        sample = (ids for _, ids in self._batches(sample_texts()))
        return quantized(self.parameters(), settings(self.checkpoint), sample)


@cache
def encoder(name: str) -> Encoder:
    """The encoder of that name, shared by every stage that asks for it."""
    is_export = Path(name, _ONNX).is_file() and not Path(name, "modules.json").exists()
    return OnnxEncoder(name) if is_export or name.partition("@")[0] in TRAINABLE else Encoder(name)


def quick_encoder(name: str, adapter: Path | None = None) -> Encoder:
    """The same, for stages that are held to their results and not to a library's vectors."""
    if name.partition("@")[0] == MINILM:
        return _quick_minilm(name, adapter, adapter.stat().st_mtime_ns if adapter else 0)
    if adapter:
        raise FramesError(f"{adapter}: an adapter goes with the encoder {MINILM} only, not with {name}.")
    return encoder(name)


@cache
def _quick_minilm(name: str, adapter: Path | None, _modified: int) -> QuickMiniLM:
    return QuickMiniLM(name, load(adapter, ADAPTER) if adapter else None)
