"""A checksum of plain values that is the same in every run, as `hash` is not."""

import hashlib


def digest(value: object) -> str:
    """Saved analyses and sheets of labels hold these, so it must not change."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()
