"""The figures of Syed et al. 2023, Table 3."""

#: nDCG@5 for frame relevance, topic relevance and importance, as printed in the paper.
IRFRAME = {
    "IRFr_BM25": (0.573, 0.708, 0.375),
    "IRFr_SBERT": (0.480, 0.525, 0.303),
    "IRFr_ColBERT": (0.522, 0.659, 0.361),
    "IRFr_BM25_rr_BM25": (0.516, 0.781, 0.349),
    "IRFr_BM25_rr_overlap": (0.560, 0.847, 0.350),
    "IRFr_BM25_rr_ColBERT": (0.540, 0.761, 0.358),
    "IRFr_BM25_rr_BM25_post": (0.489, 0.735, 0.297),
    "IRFr_BM25_rr_overlap_post": (0.522, 0.755, 0.339),
    "IRFr_BM25_rr_ColBERT_post": (0.526, 0.719, 0.325),
}
SUPERFRAME = {
    "SupFr_rr_BM25": (0.545, 0.765, 0.381),
    "SupFr_rr_overlap": (0.536, 0.785, 0.334),
    "SupFr_rr_ColBERT": (0.529, 0.764, 0.348),
    "SupFr_rr_BM25_post": (0.493, 0.714, 0.322),
    "SupFr_rr_overlap_post": (0.493, 0.734, 0.348),
    "SupFr_rr_ColBERT_post": (0.487, 0.709, 0.329),
}
PUBLISHED = IRFRAME | SUPERFRAME
