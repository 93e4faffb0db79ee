"""X-means (Pelleg and Moore 2000): k-means that splits a cluster while the BIC says that two fit better."""

import numpy as np
from sklearn.cluster import KMeans


def x_means(points: np.ndarray, *, least: int = 2, most: int = 20) -> np.ndarray:
    """A label a point, for between `least` and `most` clusters if there are as many different points."""
    model = KMeans(min(least, _distinct(points)), n_init=3, random_state=0).fit(points)
    best, best_score = model.labels_, bic(points, model.labels_)
    while model.n_clusters < most:
        centres: list[np.ndarray] = []
        for label, centre in enumerate(model.cluster_centers_):
            room = len(centres) + model.n_clusters - label < most
            centres.extend(_split(points[model.labels_ == label], centre) if room else [centre])
        if len(centres) == model.n_clusters:
            break
        model = KMeans(len(centres), init=np.array(centres), n_init=1).fit(points)
        if (score := bic(points, model.labels_)) > best_score:
            best, best_score = model.labels_, score
    return best


def _split(points: np.ndarray, centre: np.ndarray) -> list[np.ndarray]:
    if _distinct(points) < 3:
        return [centre]
    children = KMeans(2, n_init=3, random_state=0).fit(points)
    better = bic(points, children.labels_) > bic(points, np.zeros(len(points), dtype=int))
    return list(children.cluster_centers_) if better else [centre]


def bic(points: np.ndarray, labels: np.ndarray) -> float:
    """The log-likelihood under spherical Gaussians of one variance, less (parameters / 2) log(points)."""
    count, dimensions = points.shape
    clusters = [points[labels == label] for label in np.unique(labels)]
    squares = sum(((own - own.mean(axis=0)) ** 2).sum() for own in clusters)
    if squares == 0:
        return np.inf
    freedom = dimensions * (count - len(clusters))
    likelihood = sum(len(own) * np.log(len(own) / count) for own in clusters)
    likelihood -= count * dimensions / 2 * np.log(2 * np.pi * squares / freedom) + freedom / 2
    return float(likelihood - len(clusters) * (dimensions + 1) / 2 * np.log(count))


def _distinct(points: np.ndarray) -> int:
    return len(np.unique(points.round(6), axis=0))
