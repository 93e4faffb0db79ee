"""What a learner knows of each comment that the models read. No decision plays a part in it."""

import weakref
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from transformers_pt.analysis.findings import Findings, Span
from transformers_pt.core.codes import POINT, Code
from transformers_pt.models.vectors import unit
from transformers_pt.text.cleaning import clean_text
from transformers_pt.text.sentences import own_sentences
from transformers_pt.text.words import stems, words

_OF_WORDS = 0.4  # what shared words add to a likeness, beside the vectors

#: By the identity of their findings, and for as long as those live, since each decision makes a new view.
_KNOWN: dict[int, "Features"] = {}


def features_of(findings: Findings) -> "Features":
    if id(findings) not in _KNOWN:
        _KNOWN[id(findings)] = Features(findings)
        weakref.finalize(findings, _KNOWN.pop, id(findings), None)
    return _KNOWN[id(findings)]


class Features:
    """Each array has a row for each of the `comments`."""

    def __init__(self, findings: Findings) -> None:
        self.comments = [each for each in findings.discussion.comments if each.id not in findings.dropped]
        self.positions = {each.id: at for at, each in enumerate(self.comments)}
        self._language, self._stored = findings.language.code, findings.vectors
        #: By comment id. A map cuts a list into its items.
        self._parts = defaultdict[str, list[Span]](list)
        for part in findings.map.sentences if findings.map else ():
            self._parts[part.comment].append(part.span)
        packed = [self._stored.comments.get(name, "") for name in self.positions]
        self._spans, self._sentences, self._counts = self._stored.unpacked(packed)
        self._starts = np.cumsum(self._counts) - self._counts
        sizes = np.sqrt(np.diff(self._spans), dtype=np.float32)
        #: Of length 1, or 0 for a comment whose vectors were not kept.
        self.vectors = unit(self._by_comment(np.add, self._sentences * sizes))
        texts = [self._own_words(at) for at in range(len(self))]
        self._terms = defaultdict[str, int](count().__next__)
        self.words = _tf_idf([[self._terms[x] for x in stems(text, self._language)] for text in texts])
        self.lengths = _standard(np.log1p(list(map(len, texts))))
        self.authors = _tf_idf(_numbered(x.person or (x.id,) for x in self.comments)[:, None].tolist())
        letters = findings.copies | {name: name for name in findings.copies.values()}
        self.is_letter = self.mask(letters)
        #: The same for a letter and its copies, and for the same words in answer to the same comment.
        self.families = _numbered(
            letters.get(each.id) or (each.parent, *(words(text) or [text]))
            for each, text in zip(self.comments, texts, strict=True)
        )
        #: Like random numbers, but the same in every run and for any order of the input.
        self.lots = np.array([zlib.crc32(findings.key(each).encode()) for each in self.comments], dtype=int)
        self.shuffled = np.argsort(self.lots, kind="stable")

    def __len__(self) -> int:
        return len(self.comments)

    def values(self, given: Mapping[str, float]) -> np.ndarray:
        """From values by id, with NaN for the other comments."""
        values, known = np.full(len(self), np.nan), [name for name in given if name in self.positions]
        values[[self.positions[name] for name in known]] = [given[name] for name in known]
        return values

    def mask(self, names: Iterable[str]) -> np.ndarray:
        return self.values(dict.fromkeys(names, 1)) == 1

    def ranked(self, is_wanted: np.ndarray, keys: np.ndarray) -> list[int]:
        """The positions of the wanted comments, from the lowest key. Ties go by lot."""
        wanted = self.shuffled[is_wanted[self.shuffled]]
        return wanted[np.argsort(keys[wanted], kind="stable")].tolist()

    def without_copies(self, positions: Sequence[int]) -> list[int]:
        firsts = np.unique(self.families[positions], return_index=True)[1]
        return [positions[at] for at in sorted(firsts)]

    def likeness(self, code: Code, members: np.ndarray) -> np.ndarray:
        """To the code's wordings and its members, in standard deviations. `members` weighs each comment."""
        direction, terms = self._towards(code, members)
        of_vectors = _standard(self._by_comment(np.maximum, self._sentences @ direction))
        return _standard(of_vectors + _OF_WORDS * _standard(self.words @ terms))

    def sentences(self, positions: Iterable[int], code: Code, members: np.ndarray) -> list[Span | None]:
        """For each of those comments, its own sentence that is most like the code."""
        direction, terms = self._towards(code, members)
        cosines = self._sentences @ direction

        def best(at: int) -> Span | None:
            comment, spans = self.comments[at], self._own_spans(at)
            fits = dict(zip(spans, cosines[self._starts[at] :], strict=False))
            if comment.id not in self._stored.comments:
                fits = dict.fromkeys(own_sentences(comment.text, self._language, comment.plain), 0)
            if code.kind == POINT and (parts := self._parts.get(comment.id)):
                fits = {x: fit for (start, end), fit in fits.items() for x in parts if start <= x[0] < end}
            for start, end in fits if len(fits) > 1 else ():
                shared = terms[self._columns(comment.text[start:end])]
                fits[start, end] += shared.sum() / max(1, len(shared)) ** 0.5
            return max(fits, key=fits.__getitem__, default=None)

        return list(map(best, positions))

    def _towards(self, code: Code, members: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Its wordings and what sets its members apart: among the vectors, and among the words."""
        wording = self._stored.unpacked([self._stored.codes.get(code.key, "")])[1].sum(axis=0)
        terms = np.zeros(self.words.shape[1], np.float32)
        members = (members - members.sum() / max(1, len(self))).astype(np.float32)
        terms[self._columns(" ".join((*(code.variants or [code.label]), *code.examples, *code.words)))] = 1
        return unit(wording + unit(members @ self.vectors)), unit(terms) + unit(members @ self.words)

    def _columns(self, text: str) -> list[int]:
        return sorted({self._terms[x] for x in stems(text, self._language) if x in self._terms})

    def _own_spans(self, at: int) -> list[Span]:
        return list(map(tuple, self._spans[self._starts[at] :][: self._counts[at]].tolist()))

    def _own_words(self, at: int) -> str:
        comment = self.comments[at]
        own = " ".join(comment.text[start:end] for start, end in self._own_spans(at))
        return own or clean_text(comment.text, comment.plain)

    def _by_comment(self, how: np.ufunc, of_sentences: np.ndarray) -> np.ndarray:
        found, has_any = np.zeros((len(self), *of_sentences.shape[1:]), np.float32), self._counts > 0
        found[has_any] = how.reduceat(of_sentences, self._starts[has_any])
        return found


def _tf_idf(terms: Sequence[Sequence[int]]) -> csr_array:
    """A row of length 1 for each list of terms."""
    rows = np.repeat(np.arange(len(terms)), list(map(len, terms)))
    columns = np.array([each for own in terms for each in own], dtype=int)
    table = csr_array((np.ones(len(rows)), (rows, columns)), (len(terms), columns.max(initial=0) + 1))
    rarity = 1 + np.log((1 + len(terms)) / (1 + np.bincount(table.indices)))
    table.data = (1 + np.log(table.data)) * rarity[table.indices]
    table.data /= np.repeat(np.sqrt((table * table).sum(axis=1)), np.diff(table.indptr))
    return table.astype(np.float32)


def _standard(values: np.ndarray) -> np.ndarray:
    return (values - values.mean()) / max(float(values.std()), 1e-3) if len(values) else values


def _numbered(values: Iterable[object]) -> np.ndarray:
    numbers = defaultdict[object, int](count().__next__)
    return np.array([numbers[each] for each in values], dtype=int)
