"""The stances and the points of one discussion."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from transformers_pt.analysis.finding.quotations import Quotations
from transformers_pt.analysis.findings import MapFindings, MappedSentence, Match
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.sides import sides_of
from transformers_pt.core.codes import POINT, Code, point_id
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.ranking import make_qid
from transformers_pt.core.sheet import column_of
from transformers_pt.core.subjects import are_subjects
from transformers_pt.models.bundle import Models, bundle
from transformers_pt.stages.inspection import provenance
from transformers_pt.stages.maps.argument_sentences import ArgumentSentences
from transformers_pt.stages.maps.comment_stance import NONE, CommentStance
from transformers_pt.stages.maps.frame_label import FrameLabel
from transformers_pt.stages.maps.key_points import KeyPoints
from transformers_pt.stages.sentences import Sentences
from transformers_pt.system.progress import step
from transformers_pt.text.claims import claim
from transformers_pt.text.non_opinions import takes_none

_POINTS_READ = 600  # about how many texts the models read to find the points

_MULTILINGUAL = (
    "The multilingual models misread sides more often than the English ones, and more of a point's "
    "comments are wrong or missed. Read the comments behind a count before you quote it."
)


class Matched(NamedTuple):
    code: Code
    matches: tuple[Match, ...]
    near_misses: tuple[Match, ...]


def find(
    discussion: Discussion, comments: pd.DataFrame, options: Options, models: Models, quotations: Quotations
) -> tuple[MapFindings, list[Matched]]:
    """`comments` has a row for each that is kept, with its `sentences`."""
    given, inventory = options.of_kind(POINT, discussion.id), options.inventory(discussion.id)
    wordings = {wording: code.side or None for code in given for wording in code.variants}
    stance, cutting = CommentStance([discussion], models=models), ArgumentSentences(models=models)
    # A point's subject is that of its comments.
    framing = [] if are_subjects(inventory) else [FrameLabel(frames=inventory, models=models)]
    examples = {wording: code.examples for code in given for wording in code.variants if code.examples}
    grouping = KeyPoints(wordings or None, examples=examples or None, models=models)
    kept = _on_claim(discussion, comments)
    with step("Reading sides", 0.4, texts=len(kept)):
        is_known = sides_of(discussion, options).need_no_model
        mapped = kept.assign(stance="unclear", p_pro=0.5, evidence=NONE) if is_known else stance(kept)
    parts = cutting(mapped)
    sentences = parts[_are_own(parts, mapped, quotations)].reset_index(drop=True)
    sentences = framing[0](sentences) if framing else sentences.assign(frame="")
    evidence = mapped["evidence"].iloc[0] if len(mapped) else NONE
    found = MapFindings(
        claim="" if evidence == NONE else claim_of(discussion),
        evidence=evidence,
        stances={x.docno: (x.stance, float(x.p_pro)) for x in mapped.itertuples() if evidence != NONE},
        sentences=tuple(
            MappedSentence(x.docno, x.comment, (int(x.start), int(x.end)), x.frame)
            for x in sentences.itertuples()
        ),
        sentences_read=len(parts),
        models=provenance([stance, cutting, *framing, grouping, Sentences(models=models)]),
        warnings=(_MULTILINGUAL,) if bundle(models).is_multilingual else (),
    )
    with step("Finding points", 0.6, texts=_POINTS_READ):
        rows, near = map(_best_first, grouping.read(sentences.assign(question=_question(discussion))))
    return found, _given(given, rows, near) if given else _found(discussion, rows, near)


def _best_first(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows.dropna(subset="point")
    rows = rows.assign(differs=(rows["text"] != rows["point"]) | (rows["lead"] != ""))
    return rows.sort_values(["centrality", "differs", "docno"], ascending=[False, True, True])


def _found(discussion: Discussion, rows: pd.DataFrame, near: pd.DataFrame) -> list[Matched]:
    texts, points = {each.id: each.text for each in discussion.comments}, list[Matched]()
    for cluster, own in rows.groupby("cluster"):
        first = own.iloc[0]
        headline = texts[first["comment"]][first["start"] : first["end"]]
        own_id = point_id(headline)
        if any(each.code.id == own_id for each in points):  # the same words, on the other side
            own_id = point_id(f"{headline} {len(points)}")
        code = Code(own_id, headline, "", (), kind=POINT)
        points.append(_matched(code, own, near[near["cluster"] == cluster]))
    return points


def _given(codes: Sequence[Code], rows: pd.DataFrame, near: pd.DataFrame) -> list[Matched]:
    return [_matched(code, *(x[x["point"].isin(code.variants)] for x in (rows, near))) for code in codes]


def _matched(code: Code, rows: pd.DataFrame, near: pd.DataFrame) -> Matched:
    """A sentence that matches several of a point's wordings counts once. A near miss is a whole comment."""
    near = near[~near["comment"].isin(rows["comment"])].drop_duplicates("comment")
    return Matched(
        replace(code, side=code.side or _side(rows)),
        _matches(rows.drop_duplicates("docno")),
        _matches(near),
    )


def _side(rows: pd.DataFrame) -> str:
    sides = set(rows["stance"]) & {"pro", "con"}
    return sides.pop() if len(sides) == 1 else ""


def _matches(rows: pd.DataFrame) -> tuple[Match, ...]:
    cells = zip(*(rows[name].tolist() for name in ("comment", "centrality", "start", "end")), strict=True)
    return tuple(Match(comment, float(score), (int(start), int(end))) for comment, score, start, end in cells)


def claim_of(discussion: Discussion) -> str:
    """The title. Kialo's is a question, and its stances are toward the thesis that opens the post."""
    has_thesis = discussion.post and any(c.stance and c.parent is None for c in discussion.comments)
    return claim(discussion.post if has_thesis else " ".join(discussion.title.split()))


def _on_claim(discussion: Discussion, comments: pd.DataFrame) -> pd.DataFrame:
    """A row a kept comment, in an order that does not depend on the input's, as one topic on the claim."""
    rows = comments.sort_values(["text", "docno"], ignore_index=True)
    rows = rows.filter(["discussion", "docno", "text", "verbatim", "plain", "sentences"])
    people = {comment.id: comment.person for comment in discussion.comments}
    return rows.assign(
        qid=make_qid(discussion.id, "map"), query=claim_of(discussion), author=rows["docno"].map(people)
    )


def _question(discussion: Discussion) -> str:
    """What the comments answer. A survey's title may be a claim, with the question in the column's name."""
    asked = (discussion.part, column_of("text", discussion), discussion.title)
    return next((each for each in asked if each and takes_none(each)), "")


def _are_own(parts: pd.DataFrame, comments: pd.DataFrame, quotations: Quotations) -> np.ndarray:
    """For each of the `parts`, whether it is no quotation. A comment that is nothing else keeps them all."""
    passages = zip(comments["docno"], comments["sentences"], strict=True)
    quoted = {name: own for name, passage in passages if not all(own := quotations.among(name, passage))}
    places = zip(parts["comment"], parts["sentence"], strict=True)
    return np.array(
        [name not in quoted or not quoted[name][number - 1] for name, number in places], dtype=bool
    )
