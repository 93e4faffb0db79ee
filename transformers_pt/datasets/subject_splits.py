"""Which subjects the adapters are fitted on, which constants are chosen on, and which are reported."""

import hashlib
import re

TRAIN, DEV, TEST = "train", "dev", "test"

#: The subjects of ArgKP's dev and test topics and of `substance`. They recur in other corpora.
_REPORTED = re.compile(
    r"uniform|\bguns?\b|firearm|bear.arms|austerity|affirmative|vaccin|social.media|good.country"
    r"|death.penalty|capital.punishment",
    re.IGNORECASE,
)


#: The subjects of `forums` and `cmv`, which nothing that learns frames may see.
_REPORTED_FOR_FRAMES = re.compile(
    r"comment.section|home.?school|declaw|electric.(car|vehicle)|volkswagen|medicare|obamacare|health.insurance"
    r"|felon|prisoners?.{0,20}vot|electoral|proportional.rep|first.past|medical.web|syria|congo|interven"
    r"|prostitut|sex.work|teresa|housing|basic.income|\bubi\b|abortion|bitcoin|crypto|cookie|private.beach"
    r"|euthanasia|assisted.(suicide|dying)|under.god|pledge.of|diet.soda|\biran\b|nuclear.weapon|automation",
    re.IGNORECASE,
)


def is_reported(claim: str) -> bool:
    return bool(_REPORTED.search(claim))


def is_reported_for_frames(title: str) -> bool:
    return is_reported(title) or bool(_REPORTED_FOR_FRAMES.search(title))


def split_of(subject: str) -> str:
    """A quarter of the subjects are for testing and an eighth for development, by a hash of the name."""
    eighth = hashlib.sha256(subject.encode()).digest()[0] % 8
    return TEST if eighth < 2 or is_reported(subject) else DEV if eighth == 2 else TRAIN
