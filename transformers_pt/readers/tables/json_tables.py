"""Tables in JSON that are no list of objects: by column, by id, or as rows of cells."""

from typing import Any

from transformers_pt.readers.tables.roles import TEXT_KEYS, USUAL, key, with_names


def as_records(value: Any) -> list[dict[str, Any]] | None:
    """An object for each row, if `value` is such a table. pandas writes all of these."""
    if isinstance(value, list):
        return _under(value[0], value[1:]) if len(value) > 1 and all(map(_is_cells, value)) else None
    if not isinstance(value, dict) or not value:
        return None
    if _is_cells(value.get("columns")) and isinstance(rows := value.get("data"), list):
        return _under(value["columns"], rows) if all(map(_is_cells, rows)) else None
    parts = list(value.values())
    if all(isinstance(part, dict) for part in parts):
        return _by_column(value) or _by_id(value)
    if len(parts) > 1 and all(_is_cells(part) and len(part) == len(parts[0]) for part in parts):
        # Lists of sentences under "pro" and "con" are no columns, even if they are equally long.
        named = with_names(list(value), [*TEXT_KEYS, *USUAL["id"]])
        return _under(list(value), list(zip(*parts, strict=True))) if named else None
    return None


def _is_cells(value: Any) -> bool:
    return isinstance(value, list) and not any(isinstance(each, dict | list) for each in value)


def _under(header: list[Any], rows: list[Any]) -> list[dict[str, Any]] | None:
    """Under a first row that names no text, it may be data itself, so the columns are numbered."""
    names = list(map(str, header))
    if not all(isinstance(name, str) and not name.endswith(".") for name in header):
        names, rows = [f"column {at + 1}" for at in range(max(map(len, [header, *rows])))], [header, *rows]
    names += [f"column {at + 1}" for at in range(len(names), max(map(len, rows), default=0))]
    return [dict(zip(names, row, strict=False)) for row in rows]


def _by_column(table: dict[str, dict[str, Any]]) -> list[dict[str, Any]] | None:
    index, *others = table.values()
    if not all(other.keys() == index.keys() for other in others) or not _is_cells(list(index.values())):
        return None
    if all(label.isdigit() for label in index) or (others and any(key(name) in TEXT_KEYS for name in table)):
        return [{name: column[label] for name, column in table.items()} for label in index]
    return None


def _by_id(table: dict[str, dict[str, Any]]) -> list[dict[str, Any]] | None:
    numbered = all(any(map(str.isdigit, name)) for name in table)
    texts = (any(key(name) in TEXT_KEYS for name in record) for record in table.values())
    if numbered or (len(table) > 2 and all(texts)):
        return [{"id": name} | record for name, record in table.items()]
    return None
