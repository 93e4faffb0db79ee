"""The sentence table: comments cut into sentences and encoded, so that long ones are read whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from transformers_pt.models.bundle import Bundle
from transformers_pt.models.vectors import unit
from transformers_pt.text.paragraphs import Span
from transformers_pt.text.sentences import own_sentences
from transformers_pt.text.words import word_count

_BLOCK = 4096


@dataclass(frozen=True, slots=True, repr=False)
class Passage:
    """One comment's rows of the table. There is at least one."""

    #: The text that was cut, which `spans` point into.
    source: str
    encoder: str
    spans: tuple[Span, ...]
    #: The sentences without markup.
    texts: tuple[str, ...]
    #: A row a sentence.
    vectors: np.ndarray = field(compare=False)
    #: Each sentence's words, plus one.
    lengths: np.ndarray = field(compare=False)
    #: Whether `source` was cut as plain text, and not as Markdown.
    plain: bool = False

    @property
    def vector(self) -> np.ndarray:
        """The comment's own: the mean of its sentences, weighted by length."""
        return unit(self.lengths @ self.vectors)

    def __repr__(self) -> str:
        return f"<{len(self.texts)} sentence{'' if len(self.texts) == 1 else 's'}>"


def cut_and_encode(texts: Sequence[str], bundle: Bundle, plain: Sequence[bool] = ()) -> list[Passage]:
    """A passage for each text. One with no sentence of its own counts as a single sentence.

    `plain` says of each text whether it is plain. Without it, all are Markdown.
    """
    wanted = list(zip(texts, plain or [False] * len(texts), strict=True))
    split = {
        (text, is_plain): own_sentences(text, bundle.splitter, is_plain) or {(0, len(text)): text}
        for text, is_plain in dict.fromkeys(wanted)
    }
    flat = [sentence for sentences in split.values() for sentence in sentences.values()]
    if not flat:
        return []
    vectors = bundle.encoder.encode(flat)
    lengths = np.array([word_count(sentence) + 1 for sentence in flat], dtype=np.float32)
    passages, start, name = {}, 0, bundle.encoder.name
    for (text, is_plain), own in split.items():
        rows = slice(start, start := start + len(own))
        passages[text, is_plain] = Passage(
            text, name, tuple(own), tuple(own.values()), vectors[rows], lengths[rows], is_plain
        )
    return [passages[each] for each in wanted]


def comment_vectors(passages: Sequence[Passage]) -> np.ndarray:
    """A row a passage, as its `vector` is."""
    sums = np.stack([passage.lengths @ passage.vectors for passage in passages])
    return np.divide(sums, np.linalg.norm(sums, axis=-1, keepdims=True), out=sums)


def in_blocks(passages: Sequence[Passage], rows: Callable[[Sequence[Passage]], np.ndarray]) -> np.ndarray:
    """What `rows` gives for the passages, a block at a time, so that their vectors are never all copied."""
    return np.concatenate([rows(passages[at : at + _BLOCK]) for at in range(0, len(passages), _BLOCK)])
