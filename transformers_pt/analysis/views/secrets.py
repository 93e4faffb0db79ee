"""A name or a description may be the words of a response that was marked confidential afterwards."""

import re
from collections.abc import Iterable
from functools import cached_property

from transformers_pt.core.discussion import Comment

_LEAST_WORDS = 3  # fewer are anybody's


class Secrets:
    """`text in secrets` tells whether only responses that are not for publication say it."""

    def __init__(self, comments: Iterable[Comment]) -> None:
        self._comments = list(comments)

    def __contains__(self, text: str) -> bool:
        own = _spelt(text)
        is_long = own.count(" ") > _LEAST_WORDS or len(own) > 10 * _LEAST_WORDS or not own.isascii()
        return is_long and own in self._confidential and own not in self._public

    @cached_property
    def _confidential(self) -> str:
        return "|".join(_spelt(each.text) for each in self._comments if each.confidential)

    @cached_property
    def _public(self) -> str:
        return "|".join(_spelt(each.text) for each in self._comments if not each.confidential)


def _spelt(text: str) -> str:
    return re.sub(r"[\W_]+", " ", f" {text.casefold()} ")
