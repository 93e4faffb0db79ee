"""Stance from natural language inference: does the argument entail the claim, or contradict it?

The inference model leans one way or the other with each claim's wording. Where both sides are present,
an argument is therefore judged against the others on its claim; elsewhere it is judged alone.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from transformers_pt.core.errors import FramesError
from transformers_pt.models.encoders.pair_classifier import pair_classifier
from transformers_pt.models.encoders.sentence import Encoder

NLI = "cross-encoder/nli-deberta-v3-xsmall"
KIND = "stance"

_RIDGE = 1.5
_ONE_SIDED, _TWO_SIDED = 0.25, 0.32  # standard deviations of the probabilities of texts judged alone
_FEW = 5  # this many texts count as half a context


@dataclass(frozen=True)
class StanceModel:
    """Two logistic regressions over the log-probabilities of `nli`, each with its intercept last."""

    nli: str
    encoder: Encoder
    alone: np.ndarray
    together: np.ndarray

    def p_pro(self, claim: str, texts: Sequence[str]) -> np.ndarray:
        alone, together = _features(self.nli, self.encoder, claim, texts)
        own, relative = (x @ w[:-1] + w[-1] for x, w in ((alone, self.alone), (together, self.together)))
        trust = np.interp(expit(own).std(), [_ONE_SIDED, _TWO_SIDED], [0, len(texts) / (len(texts) + _FEW)])
        return expit((1 - trust) * own + trust * relative)


def fit(
    nli: str, encoder: Encoder, claims: Sequence[tuple[str, Sequence[str], Sequence[bool]]]
) -> StanceModel:
    """`claims` holds each claim with its texts, and whether each of them is pro."""
    from sklearn.linear_model import LogisticRegression

    pro = np.array([label for _, _, labels in claims for label in labels])
    if len(set(pro)) < 2:
        raise FramesError("The stance model cannot be fitted: the training rows need both pro and con.")
    features = zip(*(_features(nli, encoder, claim, texts) for claim, texts, _ in claims), strict=True)
    models = [LogisticRegression(max_iter=1000).fit(np.vstack(parts), pro) for parts in features]
    return StanceModel(nli, encoder, *(np.r_[model.coef_[0], model.intercept_] for model in models))


def _features(nli: str, encoder: Encoder, claim: str, texts: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    logs = np.log(pair_classifier(nli).probabilities([(text, claim) for text in texts]).astype(float) + 1e-12)
    mean = np.broadcast_to(logs.mean(axis=0), logs.shape)
    return logs, np.hstack([logs, _from_the_others(encoder.encode(texts), logs - mean), mean])


def _from_the_others(vectors: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Each row of `values` as a ridge regression on all other rows predicts it, in closed form."""
    centred = (vectors - vectors.mean(axis=0)).astype(float)
    solved = np.linalg.solve(centred.T @ centred + _RIDGE * np.eye(centred.shape[1]), centred.T)
    leverage = np.einsum("nd,dn->n", centred, solved)[:, None]
    return (centred @ (solved @ values) - leverage * values) / (1 - leverage)
