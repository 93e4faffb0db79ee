"""Measures of a map, taken from its labels and points as a reader gets them."""

from collections import Counter
from collections.abc import Mapping, Set

import pandas as pd

from transformers_pt.core.argument_map import ArgumentMap

LARGEST, OUTLINED = 10, 30


def precision_and_reach(found: ArgumentMap, truth: Mapping[str, Set[object]]) -> dict[str, float]:
    """Over the ten largest points. `truth` has each comment's key points.

    Precision is the share of their members, other than the headline, that share a key point with the
    headline's comment, among the members that have any. Reach is the share of all comments with a key
    point that are in one of those points and share a key point with its headline's comment.
    """
    right, reached = [], set()
    for point in found.points[:LARGEST]:
        headline = point.sentences[0].comment.id
        members = {each.comment.id for each in point.sentences if truth[each.comment.id]}
        reached |= {name for name in members if truth[name] & truth[headline]}
        right += [bool(truth[name] & truth[headline]) for name in members - {headline}]
    return {
        "precision": sum(right) / len(right) if right else float("nan"),
        "reach": len(reached) / sum(map(bool, truth.values())),
    }


def codes_of_largest(found: ArgumentMap, truth: Mapping[str, Set[object]]) -> dict[str, int]:
    """As `given_points`, with each of the 30 largest points taken for the commonest code of its members."""
    pairs = set()
    for point in found.points[:OUTLINED]:
        members = {each.comment.id for each in point.sentences}
        sizes = Counter(code for name in members for code in truth[name])
        code = max(sorted(sizes, key=str), key=sizes.__getitem__, default=None)
        pairs |= {(name, code) for name in members}
    return _counts(pairs, truth)


def given_points(found: ArgumentMap, truth: Mapping[str, Set[object]]) -> dict[str, int]:
    """Pairs of comment and given point: how many were found, how many are true, and how many are both."""
    pairs = {(each.comment.id, point.given) for point in found.points for each in point.sentences}
    return _counts(pairs, truth)


def _counts(pairs: Set[tuple[str, object]], truth: Mapping[str, Set[object]]) -> dict[str, int]:
    true = {(name, point) for name, points in truth.items() for point in points}
    return {"found": len(pairs), "true": len(true), "right": len(pairs & true)}


def f1(counts: pd.Series) -> dict[str, float]:
    """From the sums of `given_points`."""
    right, found, true = counts["right"], counts["found"], counts["true"]
    return {"precision": right / max(1, found), "recall": right / true, "F1": 2 * right / (found + true)}


def stance_scores(rows: pd.DataFrame) -> dict[str, float]:
    """From each comment's `discussion`, labelled `stance`, and the one `given`."""
    sided, decided = rows["stance"].isin(["pro", "con"]), rows["given"].isin(["pro", "con"])
    true, given = (
        (rows.loc[kept, column] == "pro").groupby(rows["discussion"]).mean()
        for column, kept in (("stance", sided), ("given", decided))
    )
    large = sided.groupby(rows["discussion"]).sum().loc[lambda sizes: sizes >= LARGEST].index
    return {
        "comments": int(sided.sum()),
        "accuracy": float((rows["given"] == rows["stance"])[sided & decided].mean()),
        "coverage": float(decided[sided].mean()),
        "share error": float((given.reindex(large).fillna(0.5) - true[large]).abs().mean()),
        "no side": float(decided[~sided].mean()),
    }
