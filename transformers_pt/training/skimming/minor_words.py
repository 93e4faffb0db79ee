"""Choosing the tokens to skip: the stop words and signs that the full encoder misses least."""

import string
from collections.abc import Sequence
from itertools import islice

import numpy as np

from transformers_pt.models.encoders.sentence import QuickMiniLM
from transformers_pt.models.vectors import unit
from transformers_pt.text.stop_words import stop_words

_SHARE = 0.46  # of the training tokens; in forums, they make up more
_LEAST_USES = 200  # for a token's rows in the tables to be learned
_TRIALS, _LENGTHS = 32, range(12, 21)
_OTHERS = "s t m d ll re ve don doesn didn isn aren wasn ##s ’ ‘ “ ” – — …"


def minor_tokens(teacher: QuickMiniLM, texts: Sequence[list[int]]) -> frozenset[int]:
    """No other word is skipped, however common: some discussion may be about it."""
    id_of, network = teacher.tokenizer.token_to_id, teacher.on_cpu()
    uses = np.bincount(np.concatenate(texts), minlength=teacher.tokenizer.get_vocab_size())
    listed = {id_of(word) for word in [*stop_words("en"), *string.punctuation, *_OTHERS.split()]} - {None}
    short = [text for text in texts if len(text) in _LENGTHS]

    def missed(token: int) -> float:
        cosines = []
        for text in islice((each for each in short if token in each), _TRIALS):
            whole, cut = (
                network.sums(ids[None]) for ids in (np.array(text), np.delete(text, text.index(token)))
            )
            cosines.append(np.vdot(unit(whole), unit(cut)))
        return 1 - float(np.median(cosines or [0]))

    ranked = [
        id_of("[SEP]"),
        *sorted((each for each in sorted(listed) if uses[each] >= _LEAST_USES), key=missed),
    ]
    return frozenset(ranked[: 1 + uses[ranked].cumsum().searchsorted(_SHARE * uses.sum())])
