"""The one cleaner: which comments count, and what of their text models see (Syed et al. 2023, 4.1).

Every pattern here stops at the next opening mark, so that time stays linear on any text.
"""

import re
from functools import lru_cache

from transformers_pt.text.non_opinions import non_answer
from transformers_pt.text.overwritten import is_overwritten
from transformers_pt.text.paragraphs import paragraph_spans

_GONE = {
    "[deleted]": "deleted",
    "[deleted by user]": "deleted",
    "[removed]": "removed",
    "[ removed by reddit ]": "removed",
    "[ removed by moderator ]": "removed",
    "[flagged]": "removed",
    "[dead]": "removed",
}
# Whole names only: one that merely contains "bot" is often a person's.
_BOTS = frozenset(
    {
        "amputatorbot",
        "automoderator",
        "autotldr",
        "autowikibot",
        "commonmisspellingbot",
        "converter-bot",
        "deltabot",
        "helperbot_",
        "remindmebot",
        "sneakpeekbot",
        "totes_meta_bot",
        "totesmessenger",
        "tweetposter",
        "wikisummarizerbot",
        "wikitextbot",
        "xkcd_transcriber",
    }
)
_BOT_SIGNATURE = re.compile(
    r"I am a bot, and this action was performed automatically"
    r"|^(?:beep,? bo?op\W{1,3})?I(?: a|['’])m a bot(?:[.!]?$|\.? \||\W{1,3}(?:beep|bleep))",
    re.IGNORECASE | re.MULTILINE,
)

_RULE_OR_LINK_TARGET = re.compile(r"[-*_=|:\s]++$|\s*+\[[^\[\]]++\]:\s*+https?://")
_HEADING_OR_BULLET = re.compile(r"^\s*+(?:#{1,6}+(?!\d)|[-*+•](?=\s))")
_LINK = re.compile(r"!?\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\((?:\\.|[^()]|\([^()]*+\))*+\)")
_EMBED = re.compile(r"!\[(?:gif|img)\]\([^()]*+\)")
_URL = re.compile(r"<?\b(?:https?://|www\.(?=\w))[^\s<>]*+>?", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:a|b|blockquote|br|code|div|em|i|img|li|ol|p|pre|span|strong|sub|sup|u|ul)"
    r"(?:\s++[a-z-]++=[^<>]*+)?\s*+/?>"
)
_SUPERSCRIPT = re.compile(r"\^\(([^()]*+)\)")
_MARK = re.compile(
    r"\\(?P<escaped>[!-/:-@\[-`{-~])"
    r"|(?P<arithmetic>(?<=\d)[*^](?=\d)|(?<=\s)\*(?=\s))"
    r"|(?P<inside_word>(?<=[^\W_])_++(?=[^\W_]))"
    r"|[*^`_\u200b\ufeff]|~~|>!|!<|\s\[\d{1,3}\]"
)
# A paragraph without any of this has nothing for the patterns above to find, and most have none.
_MAYBE_NOT_PROSE = re.compile(r"[\\*^`_~\[<>/\u200b\ufeff]|\(\)")
_INVISIBLE = re.compile("[\u200b\ufeff]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")


@lru_cache(maxsize=2**17)
def clean_text(text: str, plain: bool = False) -> str:
    """The author's own words, a paragraph a line: no quotations, addresses or markup."""
    lines = (clean_paragraph(text[start:end], plain) for start, end in paragraph_spans(text, plain))
    return "\n".join(line for line in lines if line)


def drop_reason(text: str, author: str | None, withdrawn: str | None, plain: bool = False) -> str | None:
    """Why a comment is no contribution to the debate, or None if it is one."""
    if reason := withdrawn or gone(text):
        return reason
    cleaned = clean_text(text, plain)
    name = (author or "").lower()
    is_signed = "a bot" in cleaned.lower() and _BOT_SIGNATURE.search(cleaned)
    if name in _BOTS or name.endswith("-modteam") or is_signed:
        return "bot"
    if is_overwritten(cleaned):
        return "overwritten"
    if plain and (reason := non_answer(cleaned)):  # in a thread, "No idea" answers someone
        return reason
    return None if _LETTER_OR_DIGIT.search(cleaned) else "no text of its own"


def gone(text: str) -> str | None:
    """Whether `text` is a site's placeholder for what was "deleted" or "removed"."""
    return _GONE.get(text.strip().lower().replace("\\", ""))


def clean_paragraph(line: str, plain: bool = False) -> str:
    """One paragraph, or a part of one, without addresses and markup. Plain text has no markup."""
    if line.lstrip()[:1].isalnum() and not _MAYBE_NOT_PROSE.search(line) and "www." not in line.lower():
        return " ".join(line.split())
    if plain:
        line = _URL.sub(_closing_punctuation, _INVISIBLE.sub("", line))
        return " ".join(line.replace("()", "").split())
    if _RULE_OR_LINK_TARGET.match(line):
        return ""
    line = _HEADING_OR_BULLET.sub("", line)
    line = _LINK.sub(r"\1", _EMBED.sub("", line))
    line = _URL.sub(_closing_punctuation, _TAG.sub(" ", line))
    line = _SUPERSCRIPT.sub(r"\1", line)
    line = _MARK.sub(lambda mark: mark[mark.lastgroup] if mark.lastgroup else "", line)
    return " ".join(line.replace("()", "").split())


def _closing_punctuation(url: re.Match[str]) -> str:
    """What follows an address without a space belongs to the sentence, except its own bracket."""
    address = url[0].rstrip(".,;:!?)\"'")
    tail = url[0][len(address) :]
    return tail.removeprefix(")") if "(" in address else tail
