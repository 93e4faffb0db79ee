"""The notices that deletion tools leave in place of a comment."""

import re

# A whole line of the tool's own, so that a comment about such tools stays.
_OVERWRITTEN = re.compile(
    r"^\W{0,4}(?:this (?:post|comment|message|content) (?:was|has been) (?:"
    r"mass (?:deleted|edited|redacted)"
    r"|(?:overwritten|edited|deleted|removed|redacted|scrubbed|wiped|erased)"
    r"(?: and \w+|, and this account deleted,)?"
    r" (?:(?:by|with|using|via) [^\n.]{0,40}"
    r"(?:script|\bbot\b|redact|power ?delete|shreddit|ereddicator|nuke reddit)"
    r"|in protest (?:of|to|against|at) (?:reddit|[^\n.]{0,30}\bapi\b)))"
    r"|(?:comment|post) (?:deleted|removed|edited) in protest of reddit"
    r"|(?:comment )?(?:overwritten|edited|deleted|removed) (?:by user )?(?:by|with|using|via) "
    r"(?:r/)?(?:power ?delete ?suite|shreddit|ereddicator|redact)\b"
    r"|deleted [\d.]* ?what is this\??$)"
    r"|(?:-- mass edited with(?: redact\.dev)?"
    r"|(?<![\"“'])this post was mass deleted and anonymized with redact)\W*$",
    re.IGNORECASE | re.MULTILINE,
)
# Each notice has one of these, and looking for them is far quicker.
_DONE_TO_IT = ("deleted", "edited", "redacted", "overwritten", "removed", "scrubbed", "wiped", "erased")


def is_overwritten(cleaned: str) -> bool:
    """Deletion tools replace a comment with random words or a protest, and sign it."""
    return any(map(cleaned.lower().__contains__, _DONE_TO_IT)) and _OVERWRITTEN.search(cleaned) is not None
