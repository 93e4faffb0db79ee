"""Examples of a text's stance toward a claim."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from transformers_pt.core.labels import OPPOSITE
from transformers_pt.datasets import argkp21, mt_csd, perspectrum, room_for_debate
from transformers_pt.datasets.key_points import Labelled
from transformers_pt.datasets.subject_splits import TRAIN, is_reported
from transformers_pt.datasets.training_texts import iam
from transformers_pt.models.points_model import stance_pair
from transformers_pt.text.cleaning import clean_text
from transformers_pt.training.points.example import Example, some

Row = tuple[str, str, str]  # text, claim, stance

_AUXILIARY = re.compile(r"(\w+(?: \w+){0,4}?) (should|is|are|can|must|will) (?!not\b)(.+?)\.?")
_ASKS_FOR_SUPPORT = ("Do you support the proposal to", "Are you in favour of a plan to", "Would you vote to")
_ASKS_FOR_A_VIEW = ("Do you agree that", "Do you think that", "Is it true that")
# Model-written replies whose stance is only in their parent.
_AGREE = (
    "I agree.",
    "Exactly!",
    "Well said.",
    "You're absolutely right.",
    "This. So much this.",
    "Same here.",
)
_DISAGREE = ("I disagree.", "That's just wrong.", "Nonsense.", "No, it really isn't.", "You are mistaken.")
_NEITHER = ("Source?", "Thanks for the link.", "lol", "What do you mean?", "Interesting.", "I don't know.")


def examples(labelled: Sequence[Labelled], random: Random) -> Iterator[Example]:
    yield from _newspaper_comments(random)
    yield from _replies(random)
    statements = _statements(random)
    for text, claim, stance in [
        *statements,
        *some(_ours(labelled), 4000, random),
        *_members(labelled, random),
    ]:
        yield Example(stance_pair(text, _reworded(claim, random)), stance)
    for (text, _, _), (_, claim, _) in zip(
        some(statements, 300, random), some(statements, 300, random), strict=True
    ):
        yield Example(stance_pair(text, claim), "none")
    for parent, claim, stance in some(statements, 450, random):
        replies, meant = random.choice([(_AGREE, stance), (_DISAGREE, OPPOSITE[stance]), (_NEITHER, "none")])
        yield Example(stance_pair(random.choice(replies), claim, parent), meant)


def _newspaper_comments(random: Random) -> Iterator[Example]:
    """Each is read against both of its debate's statements, so that no claim's wording gives the answer."""
    table = room_for_debate.comments().query(f"split == {TRAIN!r}")
    claims = table["claim"].unique().tolist()
    for _, debate in table.groupby("debate"):
        for row in debate.itertuples():
            text = clean_text(row.text)
            for claim, stance in ((row.claim, row.stance), (row.opposite, OPPOSITE[row.stance])):
                parent = random.choice(debate["text"].tolist()) if random.random() < 0.15 else ""
                yield Example(stance_pair(text, _reworded(claim, random), parent), stance, weight=1.5)
            if random.random() < 0.1 and (claim := random.choice(claims)) != row.claim:
                yield Example(stance_pair(text, claim), "none")


def _replies(random: Random) -> Iterator[Example]:
    table = mt_csd.comments()
    table["above"] = (
        table.merge(table, how="left", left_on=["claim", "parent"], right_on=["claim", "id"])["text_y"]
        .fillna("")
        .to_numpy()
    )
    for row in some(list(table.itertuples()), 1200, random):
        pair = stance_pair(clean_text(row.text), row.claim, clean_text(row.above))
        yield Example(pair, row.stance, weight=0.7)


def _statements(random: Random) -> list[Row]:
    articles = iam("stance_train").assign(stance=lambda rows: rows["stance"].map({"1": "pro", "-1": "con"}))
    sources = [
        (perspectrum.statements()[["text", "claim", "stance"]], 3500),
        (argkp21.key_points().query(f"split == {TRAIN!r}")[["argument", "query", "stance"]], 1800),
        (articles.assign(topic=articles["topic"] + "?")[["sentence", "topic", "stance"]].dropna(), 1200),
    ]
    return [
        row
        for table, count in sources
        for row in some([tuple(row) for row in table.to_numpy() if not is_reported(row[1])], count, random)
    ]


def _ours(labelled: Sequence[Labelled]) -> list[Row]:
    return [
        (clean_text(comment.text), claim, stances[comment.id])
        for each in labelled
        for claim, stances in each.stances.items()
        for comment in each.discussion.comments
        if comment.id in stances
    ]


def _members(labelled: Sequence[Labelled], random: Random) -> list[Row]:
    """A headline has its point's side, which is how a point gets its own in a map."""
    rows = []
    for each in (each for each in labelled if any(point.stance != "none" for point in each.points)):
        rows += [
            (each.text_of(member), each.discussion.title, point.stance)
            for point in each.points
            for member in point.members
            if member.headline
        ]
    return some(rows, 1500, random)


def _reworded(claim: str, random: Random) -> str:
    """Now and then as a question or a demand, as titles are."""
    chance = random.random()
    if chance < 0.2 and (parts := _AUXILIARY.fullmatch(claim)):
        return f"{parts[2].capitalize()} {parts[1][0].lower()}{parts[1][1:]} {parts[3]}?"
    if 0.2 < chance < 0.4 and not claim.endswith("?"):
        demand = claim.removeprefix("We should ").rstrip(".")
        openings = _ASKS_FOR_SUPPORT if claim.startswith("We should ") else _ASKS_FOR_A_VIEW
        return f"{openings[len(claim) % len(openings)]} {demand[0].lower()}{demand[1:]}?"
    if chance > 0.8 and claim.startswith("We should "):
        return claim.removeprefix("We should ").capitalize()
    return claim
