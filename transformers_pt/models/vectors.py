"""Arithmetic on vectors that several models share."""

import numpy as np


def unit(vectors: np.ndarray) -> np.ndarray:
    """A vector of zeros stays as it is."""
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9)


def softmax(values: np.ndarray) -> np.ndarray:
    """Along the last axis. scipy has one, but importing it would be a tenth of a warm run."""
    powers = np.exp(values - values.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def sigmoid(values: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(values / 2)) / 2
