"""Many requests: announced, sent side by side, cached, and given up if most fail."""

import json
import logging
import math
from collections import Counter
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import closing
from multiprocessing.pool import ThreadPool
from typing import Any

from transformers_pt.core.errors import UnavailableError
from transformers_pt.models.llm import answers
from transformers_pt.models.llm.chat import Chat, Failure, Request
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.system.progress import counted

logger = logging.getLogger(__name__)

Answer = dict[str, Any] | Failure

_AT_ONCE = 8
_ENOUGH = 16  # failures, to give up before the end


def ask(endpoint: Endpoint, requests: Sequence[Request], task: str, *, needed: bool = True) -> list[Answer]:
    """An answer for each. If they are `needed`, it is an error that most have failed."""
    if not requests:
        return []
    keys = [each.key(endpoint) for each in requests]
    by_key = dict(zip(keys, requests, strict=True))
    held = ((key, by_key[key].read(text)) for key, text in answers.load(by_key).items())
    found: dict[str, Answer] = {key: answer for key, answer in held if answer}
    missing = {key: each for key, each in by_key.items() if key not in found}
    failures, in_a_row = list[Failure](), 0
    _announce(endpoint, list(missing.values()), task, len(found))
    with closing(_sent(endpoint, missing)) as sent:
        for key, answer in counted(sent, task, len(missing)) if missing else ():
            found[key] = answer
            if isinstance(answer, Failure):
                failures.append(answer)
            else:
                answers.store(key, json.dumps(answer))
            in_a_row = in_a_row + 1 if isinstance(answer, Failure) and answer.is_general else 0
            is_down = in_a_row >= _ENOUGH or 1 < in_a_row == len(by_key)
            is_late = len(failures) >= _ENOUGH or len(found) == len(by_key)
            if is_down or (needed and is_late and 2 * len(failures) > len(found)):
                raise UnavailableError(
                    f"{endpoint.name}: {len(failures):,} of {len(found):,} requests failed, so the run "
                    f"stops: {causes(failures)}. The answers so far are kept for the next run."
                )
    return [found[key] for key in keys]


def grades(endpoint: Endpoint, requests: Sequence[Request]) -> list[float]:
    """NaN where there is no answer."""
    found = ask(endpoint, requests, "Grading")
    if failures := [each for each in found if isinstance(each, Failure)]:
        logger.warning(
            "%s gave no answer for %d of the grades: %s.", endpoint.name, len(failures), causes(failures)
        )
    return [math.nan if isinstance(each, Failure) else each["grade"] for each in found]


def causes(failures: Iterable[Failure]) -> str:
    """The commonest."""
    return "; ".join(cause for cause, _ in Counter(each.cause for each in failures).most_common(2))


def _announce(endpoint: Endpoint, requests: Sequence[Request], task: str, held: int) -> None:
    if not (tokens := [each.tokens for each in requests]):
        return
    size = f"{len(requests):,} request{'s' * (len(requests) > 1)}"
    cached = f" {held:,} more are answered from the cache." * bool(held)
    logger.info(
        "%s: sending %s to %s, with about %s input tokens in all and %s in the longest.%s",
        *(task, size, endpoint.name, f"{sum(tokens):,}", f"{max(tokens):,}", cached),
    )


def _sent(endpoint: Endpoint, requests: Mapping[str, Request]) -> Generator[tuple[str, Answer], None, None]:
    """As they are answered. Unlike an executor's, these threads do not hold up Ctrl-C."""
    with closing(Chat(endpoint)) as chat, ThreadPool(_AT_ONCE) as pool:
        yield from pool.imap_unordered(lambda key: (key, chat.answer(requests[key])), requests)
