"""Who wrote each row. A name is what a report shows, but an account's id is what tells people apart."""

import re

from transformers_pt.readers import fields
from transformers_pt.readers.tables.roles import ACCOUNTS, USUAL, key, with_names
from transformers_pt.readers.tables.table import Table

_EMAIL = re.compile(r"(?<!\S)[^\s@]++@[^\s@.]++\.\w")
_ROUNDED = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)  # a long id, after a spreadsheet has saved it


def signatures(table: Table) -> list[tuple[str | None, str]]:
    """Each row's author, and their account or else an empty one."""
    column = table.grid.header[table.positions["author"]] if "author" in table.positions else ""
    # On Mastodon and Lemmy a handle looks like an e-mail address.
    is_public = "author" in table.choices.others or key(column).endswith(("acct", "handle"))
    rows = list(zip(table.column("author"), _accounts(table), strict=True))
    known = {row: signature(*row, is_public=is_public) for row in set(rows)}
    return [known[row] for row in rows]


def signature(cell: str, account: str = "", *, is_public: bool = False) -> tuple[str | None, str]:
    name = fields.author(cell)
    account = "" if _ROUNDED.fullmatch(account) else fields.identifier(account) or ""
    if name and not is_public and _EMAIL.search(name):
        return "unnamed", name.casefold() if account in ("", "0") else account
    return name, account


def _accounts(table: Table) -> list[str]:
    header, at = table.grid.header, table.positions.get("author")
    # The user may name a column, such as an organisation, that an account has nothing to do with.
    if at is None or ("author" in table.choices.others and not with_names([header[at]], USUAL["author"])):
        return table.column("")
    if "account" in table.cells:
        return table.cells["account"]
    who = key(header[at]).removeprefix("comment")[:4]
    found = [each for each in with_names(header, ACCOUNTS) if each != at and any(table.grid.column(each))]
    for each in sorted(found, key=lambda each: who not in key(header[each])):
        cells = table.grid.column(each)
        # One that hardly changes from name to name is the post's, or the site's.
        named = {name for name, cell in zip(table.cells["author"], cells, strict=True) if cell.strip("0")}
        if who in key(header[each]) or 2 * len({*cells}) >= len(named):
            return cells
    return table.column("")
