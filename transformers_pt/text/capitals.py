"""One way of using capitals, so that a result does not depend on how a text was typed."""

import re

_OPENING = re.compile(r"(?:^|(?<!\.\w)(?<!\betc)(?<!\.)[.!?]\W?\s|[:\n])[^\w\n]{0,4}+\w|\bi\b(?!\.\w)")
_SHOUTED = 0.6  # of the letters that have a case
_LOOKED_AT = 100  # characters


def sentence_case(text: str) -> str:
    """With capitals only where a sentence opens, and in "I". No offset changes."""
    return _OPENING.sub(lambda found: _upper(found[0]), text.replace("İ", "i").lower())


def caseless(text: str) -> str:
    """For a model that tells capitals apart. In capitals, ß is typed as SS."""
    return sentence_case(text).replace("ß", "ss")


def unshouted(text: str) -> str:
    """In sentence case if it is mostly in capitals. Elsewhere they mark names and the starts of sentences."""
    spread = text[:: 1 + len(text) // _LOOKED_AT]
    capitals = sum(map(str.isupper, spread))
    is_shouted = capitals > max(1, _SHOUTED * (capitals + sum(map(str.islower, spread))))
    return sentence_case(text) if is_shouted else text


def _upper(text: str) -> str:
    return text.upper() if len(text.upper()) == len(text) else text
