"""Examples of sentences that can head a point, and of titles that make a claim."""

from collections.abc import Iterator, Sequence
from random import Random

from transformers_pt.datasets import perspectrum, room_for_debate
from transformers_pt.datasets.key_points import Labelled
from transformers_pt.datasets.subject_splits import TRAIN, is_reported
from transformers_pt.models.points_model import claim_pair, headline_pair
from transformers_pt.system import files, locations
from transformers_pt.text.sentences import own_sentences
from transformers_pt.training.points.example import Example, some


def examples(labelled: Sequence[Labelled], random: Random) -> Iterator[Example]:
    yield from some([example for each in labelled for example in _sentences(each, random)], 5500, random)
    debates = room_for_debate.comments().query(f"split == {TRAIN!r}")
    gists = [row for row in debates.itertuples() if len(own_sentences(row.gist)) == 1]
    yield from (Example(headline_pair(row.gist, row.claim), "headline") for row in some(gists, 500, random))
    claims = [claim for claim in perspectrum.statements()["claim"].unique() if not is_reported(claim)]
    titles = dict.fromkeys([*some(claims, 300, random), *debates["claim"].unique()], True)
    for line in files.read_text(locations.BUNDLED / "qrels" / "points" / "titles.tsv").splitlines()[1:]:
        title, label = line.split("\t")
        titles[title] = label == "1"
    for title, is_claim in titles.items():
        for form in (title,) if is_claim else (title, f"{title}."):
            yield Example(claim_pair(form), "claim", is_claim)


def _sentences(each: Labelled, random: Random) -> Iterator[Example]:
    heads = {each.text_of(member) for point in each.points for member in point.members if member.headline}
    made = each.sentences()
    # A short answer that is in no point may be a fine sentence that nobody else agrees with.
    is_prose = len(made) > 3 * len(each.discussion.comments)
    for text, points in made.items():
        if points or (is_prose and random.random() < 0.2):
            yield Example(headline_pair(text, each.discussion.title), "headline", text in heads)
