"""Choosing a discussion's models by its language, and telling the reader what they cannot read."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from transformers_pt.core.discussion import Discussion
from transformers_pt.core.languages import Language
from transformers_pt.models.bundle import MULTILINGUAL, Models, bundle, needs_multilingual
from transformers_pt.text import language as detector
from transformers_pt.text.own_words import own_words

_NAMED = 4  # languages, in a report


@dataclass(frozen=True)
class ModelChoice:
    """A discussion's language, and the models to read it with."""

    language: Language
    models: Models
    warnings: tuple[str, ...] = ()

    @classmethod
    def of(cls, discussion: Discussion, models: Models = None, language: str | None = None) -> Self:
        """`models` and `language` are the user's, and win over what is detected."""
        shares = {detector.code_of(language): 1.0} if language is not None else _detected(discussion)
        if models is None and needs_multilingual(shares):
            models = MULTILINGUAL
        found = bundle(models)
        if found.is_multilingual:
            models = found = found.speaking(*_largest(shares))
        unread = {code: share for code, share in shares.items() if not found.knows(code)}
        about = f"{_described(shares)} ({'given' if language else 'detected'})" if shares else ""
        is_known = sum(unread.values()) < detector.REAL_SHARE
        main = next(iter(shares), found.splitter)
        about = about or f"{detector.name_of(main)} (assumed)"
        chosen = Language(main, about, is_known, found.is_multilingual)
        return cls(chosen, models, (_warning(unread, is_known),) if unread else ())


def _detected(discussion: Discussion) -> dict[str, float]:
    """Only a sample is cleaned, to save time."""
    drawn = set(detector.sample(comment.text for comment in discussion.comments))
    facts = ((c.text, c.author, c.withdrawn, c.plain) for c in discussion.comments if c.text in drawn)
    return detector.shares(text for each in facts if (text := own_words(*each)))


def _largest(shares: Mapping[str, float]) -> list[str]:
    """A stop word of a rare language, such as French "car", should not cost the main one a subject."""
    return [code for at, code in enumerate(shares) if not at or shares[code] >= detector.REAL_SHARE]


def _described(shares: Mapping[str, float]) -> str:
    if len(shares) == 1:
        return detector.name_of(*shares)
    named = ", ".join(f"{detector.name_of(code)} {shares[code]:.0%}" for code in list(shares)[:_NAMED])
    return f"{named} and {len(shares) - _NAMED} more" if len(shares) > _NAMED else named


def _warning(unread: Mapping[str, float], is_known: bool) -> str:
    share, names = sum(unread.values()), " or ".join(map(detector.name_of, list(unread)[:_NAMED]))
    part = "The text is" if share > 0.995 else f"About {share:.0%} of the comments are"
    effect = "" if is_known else " Counts may be far too low, and no frame is called absent."
    readable = [code for code in unread if bundle(MULTILINGUAL).knows(code)]
    advice = f" The multilingual ones do: give --models {MULTILINGUAL}." if readable else ""
    return f"{part} in {names}, which these models do not know.{advice}{effect}"
