"""A service's refusal that was saved in place of the comments."""

import logging
from typing import Any

from transformers_pt.readers import fields
from transformers_pt.readers.sources import UnrecognisedError
from transformers_pt.readers.tables.roles import USUAL, key, keys

logger = logging.getLogger(__name__)

_FAILURE = frozenset(
    keys("error errors error_code error_message error_type error_id documentation_url fault")
)
_STATUS = frozenset(keys("status status_code code http_status"))
_ABOUT_FAILURE = {
    *_FAILURE,
    *_STATUS,
    *keys("message msg detail details reason title type description error_description error_name success"),
    *keys("ok path timestamp request_id retry_after response data meta extras body explanation"),
}
_BESIDE_CONTENT = _ABOUT_FAILURE - {"data", "response"}
_OF_COMMENT = frozenset(USUAL["id"] + USUAL["author"])


def without_errors(values: list[tuple[Any, str]]) -> list[Any]:
    """A download of many pages may have an error in place of some."""
    members = [
        (each, where) for value, where in values for each in (value if isinstance(value, list) else [value])
    ]
    said = [_complaint(each, alone=len(members) == 1 and each is values[0][0]) for each, _ in members]
    errors = [
        f"{where}: a service's error ({complaint!r}), not comments. Download them again."
        for (_, where), complaint in zip(members, said, strict=True)
        if complaint is not None
    ]
    if not errors:
        return [value for value, _ in values]
    if len(errors) == len(members):
        raise UnrecognisedError(errors[0])
    logger.warning(
        "Passed over %s%s", errors[0], f" There are {len(errors)} such." if len(errors) > 1 else ""
    )
    return [each for (each, _), complaint in zip(members, said, strict=True) if complaint is None]


def _complaint(value: Any, *, alone: bool) -> str | None:
    """What the service said, if `value` is an error. `alone` says that the file holds nothing else."""
    if not isinstance(value, dict) or not value or len(value) > 12:
        return None
    parts = {key(name): part for name, part in value.items()}
    if any(_has_content(part) for name, part in parts.items() if name not in _BESIDE_CONTENT):
        return None
    if parts.keys() <= _ABOUT_FAILURE:
        is_bare = alone and "body" not in parts and bool(parts.keys() & {"message", "detail", "code"})
        is_error = is_bare or _has_failed(parts)
    else:
        is_error = alone and _has_failed(parts) and _OF_COMMENT.isdisjoint(parts)
    return _said(parts) if is_error else None


def _has_content(part: Any) -> bool:
    """GraphQL leaves a null where the answer would be, and WordPress puts the status there."""
    if isinstance(part, dict):
        return any(inner is not None and key(name) not in _STATUS for name, inner in part.items())
    return isinstance(part, list) and bool(part)


def _has_failed(parts: dict[str, Any]) -> bool:
    statuses = [fields.text(parts.get(name)).lower() for name in _STATUS]
    return (
        any(parts.get(name) for name in _FAILURE)
        or any(parts.get(name) is False for name in ("ok", "success"))
        or any(
            each in ("error", "fail", "failed") or (len(each) == 3 and "400" <= each < "600")
            for each in statuses
        )
    )


def _said(parts: dict[str, Any]) -> str:
    inner = parts.get("error") or parts.get("errors") or parts.get("fault")
    inner = inner[0] if isinstance(inner, list) else inner
    said = (
        parts.get("message"),
        parts.get("detail"),
        *map(fields.mapping(inner).get, ("message", "faultstring")),
        inner,
        *(part for part in parts.values() if isinstance(part, str)),
        *parts.values(),
    )
    return next(filter(None, map(fields.text, said)), "")[:200]
