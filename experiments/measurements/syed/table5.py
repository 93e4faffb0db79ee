"""Table 5 of Syed et al. 2023: how often SuperFrame assigns each frame to posts and to comments."""

from collections.abc import Mapping

import pandas as pd
import pyterrier as pt

from transformers_pt.core.ranking import make_topics
from transformers_pt.datasets.collection import Collection
from transformers_pt.evaluation.layout import Page
from transformers_pt.pipelines import thread_of
from transformers_pt.stages.inspection import provenance
from transformers_pt.stages.syed.superframe import SuperFrame
from transformers_pt.text.inventories import builtin

#: Counts in posts and in comments, as printed in the paper, and the number of each (section 4.1).
PUBLISHED = {
    "cultural_identity": (53, 13_540),
    "economic": (33, 8_931),
    "quality_of_life": (37, 8_559),
    "public_opinion": (26, 7_257),
    "political": (19, 5_177),
    "health_and_safety": (22, 4_927),
    "morality": (12, 4_237),
    "policy_prescription_and_evaluation": (10, 4_108),
    "legality_constitutionality_and_jurisprudence": (9, 3_226),
    "fairness_and_equality": (10, 2_457),
    "crime_and_punishment": (1, 898),
    "security_and_defense": (1, 515),
    "external_regulation_and_reputation": (0, 216),
    "capacity_and_resources": (0, 169),
}
_PUBLISHED_SIZES = (100, 25_385)

_NOTES = (
    "A text can have several frames, so the shares add up to more than 100%. A post is its title and text.",
    "The data differ. The paper counted in 100 ChangeMyView discussions of January 2020, with a SuperFrame "
    "fitted on the Media Frames Corpus and GloVe. These are predictions: no labels are used.",
)


def table5(collection: Collection, assign: pt.Transformer | None = None) -> Page:
    """`assign` keeps the rows whose text has the topic's frame; it is SuperFrame unless given."""
    assign = SuperFrame() if assign is None else assign
    ids = [discussion.id for discussion in collection.discussions]
    comments = thread_of(collection.discussions)(make_topics(ids, builtin()))
    posts = comments.drop_duplicates("qid").assign(docno="post", text=lambda rows: rows["query"])
    ours, theirs = {}, {}
    for side, (kind, rows) in enumerate({"posts": posts, "comments": comments}.items()):
        ours[kind] = _column(assign(rows)["frame"].value_counts().to_dict(), len(rows) // len(builtin()))
        published = {frame: counts[side] for frame, counts in PUBLISHED.items()}
        theirs[f"paper {kind}"] = _column(published, _PUBLISHED_SIZES[side])
    heading = {"Collection": collection.name, **provenance([assign])}
    return Page("Table 5: frames in posts and comments", pd.DataFrame(ours | theirs), heading, _NOTES)


def _column(counts: Mapping[str, int], texts: int) -> dict[str, str]:
    found = {builtin()[frame].label: counts.get(frame, 0) for frame in PUBLISHED}
    cells = {label: f"{count:,} ({count / texts:.0%})" for label, count in found.items()}
    return cells | {"texts": f"{texts:,}", "frames a text": f"{sum(found.values()) / texts:.1f}"}
