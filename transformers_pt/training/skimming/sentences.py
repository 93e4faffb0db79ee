"""Unlabelled sentences of many kinds, from no discussion or topic that a figure is reported on."""

from collections.abc import Iterator

import pandas as pd

from transformers_pt.datasets import forums, mt_csd, point_sets, room_for_debate, written_debates
from transformers_pt.datasets.forum_texts import discussion_at
from transformers_pt.datasets.labelled import argument_sentences, framed_texts
from transformers_pt.datasets.subjects import TRAIN, is_reported_for_frames
from transformers_pt.system import downloads
from transformers_pt.text.sentences import own_sentences


def sentences() -> list[str]:
    texts = dict.fromkeys(text for title, text in _texts() if not is_reported_for_frames(title))
    return list(dict.fromkeys(each for text in texts for each in own_sentences(text).values()))


def _texts() -> Iterator[tuple[str, str]]:
    """Each with its title, where that is known."""
    sources = forums.index().groupby("collection")["source"].agg(set)
    for source in sorted(sources["forums-train"]):
        discussion = discussion_at(source)
        yield from ((discussion.title, comment.text) for comment in discussion.comments)
    for sets in point_sets.load().values():
        yield from ((each.title, text) for each in sets for text in [each.title, *each.made])
    yield from ((debate.title, text) for debate in written_debates.load() for text in debate.posts)
    yield from (("", text) for text in framed_texts("snfc")["text"])
    yield from argument_sentences("iam")[["topic", "sentence"]].itertuples(index=False, name=None)

    debates = room_for_debate.comments().query(f"split == {TRAIN!r}")
    debates = debates[~("room-for-debate/" + debates["debate"]).isin(sources["forums"])]
    yield from debates[["title", "text"]].itertuples(index=False, name=None)

    replies = mt_csd.comments()
    targets = replies["claim"].map({claim: name for name, claim in mt_csd.CLAIMS.items()})
    replies = replies[
        ~("mt-csd/" + targets + "/" + replies["id"].str.partition("-")[0]).isin(sources["forums"])
    ]
    yield from replies[["claim", "text"]].itertuples(index=False, name=None)

    issues = pd.read_csv(
        downloads.fetch("unjudged/github/annotated_comment_level.csv"), dtype=str, na_filter=False
    )
    yield from (
        ("", text)
        for text in issues.loc[~("github/" + issues["issue_id"]).isin(sources["forums"]), "comment_body"]
    )
