"""Sentence encoders: one unit-length vector a text."""

import os
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np

from transformers_pt.models.batching import batches
from transformers_pt.models.cache import cached
from transformers_pt.models.hub import Checkpoint, quiet_transformers

MPNET = "sentence-transformers/all-mpnet-base-v2"
MINILM = "Xenova/all-MiniLM-L6-v2"


class Encoder:
    """Any sentence-transformers model, on a GPU when there is one."""

    def __init__(self, name: str) -> None:
        self.checkpoint = Checkpoint(name)

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A row a text; there must be at least one."""
        return np.stack(cached([*self.checkpoint.identity, "unit vector"], texts, self.compute))

    def compute(self, texts: list[str]) -> Iterator[tuple[str, np.ndarray]]:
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
            return SentenceTransformer(self.checkpoint.name, revision=self.checkpoint.revision)


class OnnxMiniLM(Encoder):
    """all-MiniLM-L6-v2 on ONNX Runtime: the same vectors, without the seconds that importing torch takes."""

    _MAX_TOKENS = 256  # sentence-transformers' limit for this model

    def compute(self, texts: list[str]) -> Iterator[tuple[str, np.ndarray]]:
        tokenizer, session = self._model
        tokens = {text: tokenizer.encode(text).ids for text in texts}
        for batch in batches(texts, [len(tokens[text]) for text in texts]):
            ids = np.zeros((len(batch), len(tokens[batch[0]])), dtype=np.int64)
            mask = np.zeros_like(ids)
            for row, text in enumerate(batch):
                ids[row, : len(tokens[text])] = tokens[text]
                mask[row, : len(tokens[text])] = 1
            feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
            summed = np.einsum("btd,bt->bd", session.run(None, feed)[0], mask.astype(np.float32))
            yield from zip(batch, summed / np.linalg.norm(summed, axis=1, keepdims=True), strict=True)

    @cached_property
    def _model(self) -> Any:
        import onnxruntime
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self.checkpoint.file("tokenizer.json")))
        tokenizer.no_padding()
        tokenizer.enable_truncation(self._MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        if hasattr(os, "sched_getaffinity"):  # left alone, it counts the machine's cores and not ours
            options.intra_op_num_threads = len(os.sched_getaffinity(0))
        weights = str(self.checkpoint.file("onnx/model.onnx"))
        return tokenizer, onnxruntime.InferenceSession(weights, options, providers=["CPUExecutionProvider"])


@cache
def encoder(name: str) -> Encoder:
    """The encoder of that name, shared by every stage that asks for it."""
    return OnnxMiniLM(name) if name == MINILM else Encoder(name)
