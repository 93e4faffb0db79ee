"""Which sentences are about a subject that a user names in a few words, and which may be raised by nobody."""

from collections.abc import Collection, Sequence

import numpy as np

from transformers_pt.models.bundle import Bundle
from transformers_pt.models.encoders.pair_classifier import pair_classifier
from transformers_pt.models.points_model import points_model
from transformers_pt.models.subjects.space import Space
from transformers_pt.text.capitals import caseless
from transformers_pt.text.words import stems

#: A sentence is on the subject at this nearness. One with all of the subject's words is nearer than any.
NEAR = 0.3
#: Languages that write a compound as one word, and what a stem counts for inside one.
_COMPOUNDS, _IN_COMPOUND = {"da", "de", "et", "fi", "hu", "nb", "nl", "sv"}, 0.9
#: Of the nearest sentences that the entailment model reads, one must be about the subject at this chance.
_READ, _LIKELY = 3, 0.3


def nearness(subject: str, texts: Sequence[str], space: Space, models: Bundle) -> tuple[np.ndarray, bool]:
    """That of each of the space's sentences, and whether any of them raises the subject.

    Vectors cannot tell the second: "water pollution" is near a sentence on exhaust fumes.
    """
    wanted = set(stems(subject, models.splitter))
    shared = np.array([_shared(text, wanted, models.splitter) for text in texts]) / max(1, len(wanted))
    own_words = [word for word in subject.split() if space.terms.of(word)]
    cosines = space.vectors(texts) @ space.vectors([subject, *own_words]).T
    # A sentence that is nearer to "buses" than to "night buses" loses the difference.
    near = (2 * cosines[:, 0] - cosines.max(axis=1)).astype(float).clip(min=0)
    near += np.where(shared == 1, 1, NEAR * shared**4)  # half of the words add next to nothing
    counted = sorted(np.flatnonzero(near >= NEAR).tolist(), key=lambda at: (-near[at], texts[at].casefold()))
    if not counted or shared[counted].max() >= _IN_COMPOUND:
        return near, bool(counted)
    nearest = list(dict.fromkeys(caseless(texts[at]) for at in counted))[:_READ]
    model = pair_classifier(points_model(models).weights.card["model"])
    chances = model.probabilities([(text, caseless(f"This text is about {subject}")) for text in nearest])
    return near, bool(chances[:, model.labels.index("entailment")].max() >= _LIKELY)


def _shared(text: str, wanted: Collection[str], language: str) -> float:
    """How many of the stems it has. One inside a compound, as in "Lohnsteuer", may be there by chance."""
    own = set(stems(text, language))
    inside = (
        [x for x in wanted if len(x) > 3 and any(x in stem for stem in own)] if language in _COMPOUNDS else []
    )
    return sum(1 if stem in own else _IN_COMPOUND * (stem in inside) for stem in wanted)
