"""Our own format, in which a study keeps its discussions: a `Discussion` a line, as JSON.

A line holds the dataclasses' fields by name. A missing field takes its default and an unknown one is
ignored, so adding a field needs no new version.
"""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, replace
from dataclasses import fields as dataclass_fields
from functools import cache
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.readers import fields
from transformers_pt.readers.drafts import Drafts
from transformers_pt.system import files

if TYPE_CHECKING:
    from pydantic import TypeAdapter

FORMAT = "pyterrier-frames discussion"
VERSION = 1

Record: TypeAlias = dict[str, Any]
_Part = TypeVar("_Part", Comment, Discussion)


def in_use(discussion: Discussion) -> Discussion:
    """What an index, a study or an export may keep: none of a table's other cells, and nothing confidential.

    Of a confidential response only its place in the thread stays, and cleaning drops that.
    """
    comments = tuple(
        Comment(c.id, "", c.parent, withdrawn="not for publication", confidential=True, plain=c.plain)
        if c.confidential
        else replace(c, columns=(), row=None)
        for c in discussion.comments
    )
    return replace(discussion, comments=comments, roles={}, other_rows=(), forms=())


def lines(discussions: Iterable[Discussion]) -> str:
    records = (asdict(replace(each, forms=()), dict_factory=_writable) for each in discussions)
    return "".join(json.dumps({"format": FORMAT, "version": VERSION, **each}) + "\n" for each in records)


def _writable(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A discussion built from a DataFrame has NaN where a value is missing."""
    pairs = [(name, value) for name, value in pairs if name != "forms"]  # no part of this format
    return {name: value for name, value in pairs if not (isinstance(value, float) and math.isnan(value))}


def recognises(record: Record) -> bool:
    return record.get("format") == FORMAT


def read(record: Record, where: str, drafts: Drafts) -> None:
    version = record.get("version")
    if not recognises(record) or not isinstance(version, int):
        raise FramesError(f'{where}: expected "format": "{FORMAT}" and a "version". Restore the file.')
    files.check_version(where, version, VERSION)
    discussion = _validated(record, where)
    if not discussion.id or not all(comment.id for comment in discussion.comments):
        raise FramesError(f"{where}: an id is empty. Give the discussion and each comment one.")
    comments = tuple(map(_safe, discussion.comments))
    drafts.restore(replace(_safe(discussion), comments=comments, forms=()), where)


def record_of(discussion: Discussion) -> Record:
    return json.loads(lines([discussion]))


def discussion_of(record: Record) -> Discussion:
    drafts = Drafts()
    read(record, f"Discussion {record.get('id')}", drafts)
    return drafts.finish()[0]


def read_back(discussion: Discussion) -> Discussion:
    """With a reader's checks and repairs."""
    return discussion_of(record_of(discussion))


def _safe(part: _Part) -> _Part:
    """Like every reader, this one yields only web links, and only text that can be written as UTF-8."""
    values = ((each.name, getattr(part, each.name)) for each in dataclass_fields(part))
    texts: dict[str, Any] = {
        name: fields.encodable(value) for name, value in values if isinstance(value, str)
    }
    if isinstance(part, Comment):
        texts["columns"] = tuple(
            (fields.encodable(name), fields.encodable(cell)) for name, cell in part.columns
        )
    texts["url"] = fields.web_address(texts.get("url"))
    return replace(part, **texts)


def _validated(record: Record, where: str) -> Discussion:
    from pydantic import ValidationError

    try:
        return _adapter().validate_python(record)
    except ValidationError as error:
        first = error.errors()[0]
        raise FramesError(f"{where}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error


@cache
def _adapter() -> "TypeAdapter[Discussion]":
    from pydantic import TypeAdapter

    return TypeAdapter(Discussion)
