"""Which comments of a table were taken down, by a moderator or by their authors."""

import re

from transformers_pt.readers import fields
from transformers_pt.readers.sites.reddit import removal
from transformers_pt.readers.tables.roles import key
from transformers_pt.readers.tables.table import MISSING, Table

_MARKS = ("was_deleted_later", "was_initially_deleted", "removal_type")
# Names of columns that hold a verdict, and the verdicts, without case, spaces or punctuation.
_STATUS = "status|state|statut|estado|stato"
_MODERATION = (
    "moderat(?:ions?|ors?|ed|ie)|modération|moderación|moderazione|moderação|mod|approval|validation"
)
_VERDICT = re.compile(
    rf"(?:comment|response|submission|post)?(?:(?:review|publication|publish)?(?:{_STATUS})"
    rf"|(?:(?:{_STATUS})d[ei])?(?:{_MODERATION})(?:{_STATUS}|decision|outcome|result|action|verdict)?)|审核状态"
)
_FLAG = re.compile(
    r"(?:comment|moderator)?(?:is)?(?:marked(?:as)?)?"
    r"(reject(?:ed|ion)|spam|removed|deleted|withdrawn|approved)(?:bymoderator|reason)?"
)
_REASONS = {
    "rejected": r"(?:validationstatus|moderator)?(?:reject(?:ed)?|(?:not|un|dis)approved|declined|denied"
    r"|refused|blocked|abgelehnt|re(?:jet|fus)ée?|rechazad[oa]|rejeitad[oa]|rifiutat[oa]|respint[oa]"
    r"|afgewezen|afgekeurd|已?拒绝|未通过)(?:by\w+)?",
    "removed": r"(?:removed?|hidden|hide|trash(?:ed)?|takendown|moderatedout)(?:by\w+)?",
    "deleted": r"deleted?(?:by\w+)?",
    "withdrawn": r"withdrawn(?:by\w+)?",
    "spam": r"(?!no)\w*spam",
    "test response": r"(?:offline)?(?:survey)?(?:preview|test)(?:response)?|umfrage(?:vorschau|test)"
    r"|aperçu\w*|vistaprevia\w*|anteprima\w*",
}
_UNSET = MISSING | {"false", "0", "0.0"}


def removals(table: Table) -> list[str | None]:
    """Why each row was taken down, if it was. A site's own layout knows what its statuses mean."""
    found, texts = _archived(table), {answers.position for answers in table.texts}
    for at, name in enumerate(table.grid.header if table.layout.survey or not table.layout.name else ()):
        if at not in texts and is_verdict(name):
            cells = table.grid.column(at)
            reasons = {cell: _reason(key(name), cell) for cell in set(cells)}
            found = [earlier or reasons[cell] for earlier, cell in zip(found, cells, strict=True)]
    return found


def is_verdict(name: str) -> bool:
    """Whether a column is a moderator's. A bare "Decision" tells what became of a proposal."""
    return bool(_VERDICT.fullmatch(key(name)) or _FLAG.fullmatch(key(name)))


def _reason(name: str, cell: str) -> str | None:
    said = key(re.split(r" - |[:(]", cell[:80])[0].removesuffix(".0"))  # "Rejected: abusive"
    if flag := _FLAG.fullmatch(name):
        if flag[1] == "approved" and said in ("no", "n", "false", "0"):
            return "rejected"
        if flag[1].startswith("reject"):  # the cell may give the reason
            return None if said in ("no", "n", "notrejected", "approved", "accepted", *_UNSET) else "rejected"
        if flag[1] != "approved" and said in ("yes", "y", "true", "1", "x"):
            return flag[1]
    is_refused = (
        said in ("failed", "fail", "notpublished", "unpublished", "invalid") or fields.count(cell) == -1
    )
    if "mod" in name and is_refused:
        return "rejected"
    return next((reason for reason, words in _REASONS.items() if re.fullmatch(words, said)), None)


def _archived(table: Table) -> list[str | None]:
    """Arctic Shift's marks, as columns of their own or as the text of its `_meta` object."""
    header = table.grid.header
    places = {mark: at for at, name in enumerate(header) for mark in _MARKS if name.endswith(mark)}
    whole = header.index("_meta") if "_meta" in header else None

    def of(row: list[str]) -> str | None:
        written = re.findall(r"""(\w+)["']: ?["']?([\w ]+)""", "" if whole is None else row[whole][:500])
        marks = dict(written) | {mark: row[at] for mark, at in places.items()}
        return removal({mark: cell for mark, cell in marks.items() if cell.lower() not in _UNSET})

    return [of(row) if places or whole is not None else None for row in table.grid.rows]
