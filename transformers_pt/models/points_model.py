"""The points model: one cross-encoder that answers the four questions behind a map.

It is a public entailment model with a low-rank adapter from `pt-frames train points`. It tells capitals
apart, so every text is put in one case for it.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from transformers_pt.models.bundle import Models, bundle
from transformers_pt.models.encoders.deberta.on_onnx import OnnxDeberta
from transformers_pt.models.encoders.pair_classifier import Pair
from transformers_pt.models.runtime.acceleration import precision
from transformers_pt.models.runtime.batching import batches, has_cuda
from transformers_pt.models.runtime.cache import cached
from transformers_pt.models.runtime.hub import Checkpoint
from transformers_pt.models.runtime.weights import Weights, load
from transformers_pt.models.vectors import sigmoid, softmax
from transformers_pt.system.cores import cores
from transformers_pt.text.capitals import caseless
from transformers_pt.text.words import opening

KIND = "points"
BASE = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"
STANCES = ("pro", "con", "none")
#: The model's outputs. The first three compete, and each of the others is a yes or no.
OUTPUTS = (*STANCES, "match", "headline", "claim")
#: A file may hold a second adapter, which reads the stances. This starts the names of its arrays, and is the
#: key of its checksum in the card.
SIDES = "sides."

_FIRST, _LAST, _SECOND = 140, 50, 60  # tokens read of a text's start and end, and of what it is held against
_PARENT_WORDS = 30
_AT_ONCE = 8192  # pairs whose tokens are held in memory
#: Raise the number whenever the 8-bit model changes.
_EIGHT_BITS = "eight-bits-v1"


def stance_pair(text: str, claim: str, parent: str = "") -> Pair:
    context = f"Someone said: {caseless(opening(parent, _PARENT_WORDS))} My reply: " if parent else ""
    return context + caseless(text), f"The author agrees: {caseless(claim)}"


def match_pair(sentence: str, point: str) -> Pair:
    return caseless(sentence), caseless(point)


def headline_pair(sentence: str, title: str) -> Pair:
    return caseless(sentence), f"A clear point on: {caseless(opening(title, 16))}"


def claim_pair(title: str) -> Pair:
    return caseless(title), "This is an opinion or a proposal."


class PointsModel:
    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.checkpoint = Checkpoint(weights.card["model"])
        self.description = f"{self.checkpoint.name} with an adapter fitted on {weights.card['data']}"

    def revisions(self) -> dict[str, str]:
        return {self.checkpoint.name: self.checkpoint.fingerprint, "points adapter": self.weights.checksum}

    def stances(self, pairs: Sequence[Pair]) -> np.ndarray:
        """The probabilities of `STANCES`, a row for each `stance_pair`."""
        return softmax(self._of_sides._logits(pairs)[:, : len(STANCES)])

    def matches(self, pairs: Sequence[Pair]) -> np.ndarray:
        """For each sentence and point, the log-odds that the sentence makes the point."""
        return self._logits([match_pair(*pair) for pair in pairs])[:, OUTPUTS.index("match")]

    def headlines(self, sentences: Sequence[str], title: str) -> np.ndarray:
        """The probability that a sentence states a point without needing its context."""
        return self._yes("headline", [headline_pair(sentence, title) for sentence in sentences])

    def is_claim(self, title: str) -> bool:
        """Whether one can be for or against it, unlike a subject's name or a piece of news."""
        return bool(self._yes("claim", [claim_pair(title)])[0] >= 0.5)

    def _yes(self, output: str, pairs: Sequence[Pair]) -> np.ndarray:
        return sigmoid(self._logits(pairs)[:, OUTPUTS.index(output)])

    def _logits(self, pairs: Sequence[Pair]) -> np.ndarray:
        key = [*self.checkpoint.identity, self.weights.checksum, _EIGHT_BITS if _in_eight_bits() else "full"]
        return np.reshape(cached(key, pairs, self._compute), (-1, len(OUTPUTS)))

    def _compute(self, pairs: list[Pair]) -> Iterator[tuple[Pair, np.ndarray]]:
        """Batches have no padding, so a pair's result does not depend on what else is asked."""
        network, device = self._network, "cuda" if has_cuda() else "cpu"
        with ThreadPoolExecutor(cores() if _in_eight_bits() else 1) as pool:
            for start in range(0, len(pairs), _AT_ONCE):
                some = pairs[start : start + _AT_ONCE]
                tokens = dict(zip(some, tokenize(self._tokenizer, some), strict=True))
                groups = list(batches(some, list(map(len, tokens.values())), device, padding=0))
                results = pool.map(network, [np.array([tokens[pair] for pair in each]) for each in groups])
                yield from zip(chain(*groups), chain.from_iterable(results), strict=True)

    @cached_property
    def _of_sides(self) -> "PointsModel":
        return PointsModel(of_sides(self.weights)) if SIDES in self.weights.card else self

    @cached_property
    def _tokenizer(self) -> Any:
        return _shared_tokenizer(self.weights.card["model"], self.checkpoint.fingerprint)

    @cached_property
    def _network(self) -> Callable[[np.ndarray], np.ndarray]:
        """From rows of token ids to their logits."""
        if _in_eight_bits():
            name = f"{self.checkpoint.fingerprint}-{_EIGHT_BITS}-{self.weights.checksum[:12]}"
            return OnnxDeberta(self.checkpoint, self.weights.arrays, name).logits
        from transformers_pt.models.points_network import PointsNetwork

        network = PointsNetwork(self.checkpoint, len(OUTPUTS), self.weights.arrays)
        return network.to("cuda" if has_cuda() else "cpu").logits


def of_sides(weights: Weights) -> Weights:
    """The adapter that reads stances: the second in the file, or its only one."""
    card = dict(weights.card)
    if not (checksum := card.pop(SIDES, None)):
        return weights
    arrays = {name.removeprefix(SIDES): x for name, x in weights.arrays.items() if name.startswith(SIDES)}
    return Weights(arrays, card, checksum)


def points_model(models: Models = None) -> PointsModel:
    """That of a bundle. It reads texts, not vectors, so it goes with any encoder."""
    path = bundle(models).path(KIND)
    return _loaded(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=1)
def _loaded(path: Path, _modified: int) -> PointsModel:
    return PointsModel(load(path, KIND))


@lru_cache(maxsize=1)
def _shared_tokenizer(model: str, _fingerprint: str) -> Any:
    """Both adapters of a file use the same one, which is large."""
    return tokenizer_of(Checkpoint(model))


def tokenizer_of(checkpoint: Checkpoint) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(checkpoint.file("tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def tokenize(tokenizer: Any, pairs: Sequence[Pair]) -> list[list[int]]:
    """A long text loses its middle: people give their verdict at the start or the end."""
    texts = list(dict.fromkeys(text for pair in pairs for text in pair))
    encodings = tokenizer.encode_batch_fast(texts, add_special_tokens=False)
    ids = {text: encoding.ids for text, encoding in zip(texts, encodings, strict=True)}
    start, stop = tokenizer.token_to_id("[CLS]"), tokenizer.token_to_id("[SEP]")
    return [
        [start, *ids[text][:_FIRST], *ids[text][_FIRST:][-_LAST:], stop, *ids[other][:_SECOND], stop]
        for text, other in pairs
    ]


def _in_eight_bits() -> bool:
    return precision() == "fast" and not has_cuda()
