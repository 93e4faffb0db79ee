"""Kialo's text export, with each claim on its number's line or indented below it."""

import re
from typing import Literal, NamedTuple

from transformers_pt.core.discussion import Comment
from transformers_pt.readers import fields
from transformers_pt.readers.drafts import Drafts
from transformers_pt.readers.sources import Source

_TITLE = re.compile(r"\s*+Discussion (?:Title|Name):\s*+(.*)", re.IGNORECASE)
_FIRST_ARGUMENT = re.compile(r"^[ \t]*+1\.1\.[ \t]++(?:Pro|Con):", re.MULTILINE)
_CLAIM = re.compile(r"\s*+((?:\d++\.)++)(?:\s++|$)(?:(Pro|Con|Thesis):)?(.*)", re.IGNORECASE)
_ARGUMENT = re.compile(r"\s*+((?:\d++\.){2,}+)\s++(?:Pro|Con):", re.IGNORECASE)
_SEE = re.compile(r"-> See (?:discussion #|\d)")
_MARK = re.compile(r"\[(\d+)\]")
_SOURCE = re.compile(r"^[ \t]*+\[(\d+)\][ \t]++(https?://\S+)", re.MULTILINE)
_STANCES: dict[str, Literal["pro", "con"]] = {"pro": "pro", "con": "con"}


class _Claim(NamedTuple):
    line: int
    stance: Literal["pro", "con"] | None
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines).strip()


def recognises(text: str) -> bool:
    return bool(_TITLE.match(text) or (text.lstrip().startswith("1. ") and _FIRST_ARGUMENT.search(text)))


def read(text: str, source: Source, drafts: Drafts) -> None:
    """A claim is for or against one thesis, so each thesis is a discussion, and is its post."""
    text = fields.text(text)
    claims, background = _claims(text)
    title = heading[1].strip() if (heading := _TITLE.match(text)) else ""
    background = background.partition(title)[2].strip() if title else background
    theses = [number for number in claims if "." not in number]
    below = [number for number in claims if number.count(".") == 1]
    sided = {number for number, claim in claims.items() if claim.stance}
    if len(theses) == 1 and sided and sided.isdisjoint(below):
        question, theses = claims.pop(theses[0]).text, below  # rival answers to one question
        background = "\n\n".join(filter(None, ["" if question == title else question, background]))
    homes, sources = {}, dict(_SOURCE.findall(text.rpartition("Sources:")[2]))
    for number in theses or [""]:
        thesis = claims.pop(number).text if number else ""
        draft = homes[number] = drafts.new(source.stem + (f"-{number}" if theses[1:] else ""))
        draft.title, draft.community = title or thesis, "kialo"
        draft.post = "\n\n".join(filter(None, [thesis, background]))
        draft.post = _with_sources(draft.post, sources)
        draft.part = thesis.partition("\n")[0] if title and theses[1:] else ""
    for number, claim in claims.items():
        parent = number.rpartition(".")[0]
        comment = Comment(
            id=number,
            text=_with_sources(claim.text, sources),
            parent=None if parent in homes else parent,
            stance=claim.stance,
            withdrawn="link to another claim" if _SEE.match(claim.text) else None,
        )
        steps = number.split(".")
        draft = homes.get(steps[0]) or homes.get(".".join(steps[:2])) or draft
        drafts.add(draft, comment, f"{source.name}, line {claim.line}")


def _with_sources(text: str, sources: dict[str, str]) -> str:
    """The export ends with its links. Each goes under the claim that cites it, as cleaning skips it there."""
    cited = [f"[{mark}]: {sources[mark]}" for mark in dict.fromkeys(_MARK.findall(text)) if mark in sources]
    return "\n\n".join([text, *cited])


def _claims(text: str) -> tuple[dict[str, _Claim], str]:
    """Each claim by number, and what stands above the first."""
    claims: dict[str, _Claim] = {}
    above: list[str] = []
    current = above
    lines = text.split("\n")
    last_argument = max((at for at, line in enumerate(lines, 1) if _ARGUMENT.match(line)), default=0)
    listed = 0  # the last item of a numbered list inside the current claim
    for line_number, line in enumerate(lines, 1):
        if claims and line.strip() == "Sources:" and line_number > last_argument:
            break
        claim = _CLAIM.match(line)
        number = claim[1].rstrip(".") if claim else ""
        whole = int(number) if number.isdigit() and len(number) < 4 else 0
        # A line of a claim's own text may begin with a number too.
        is_next_thesis = whole == 1 or str(whole - 1) in claims
        if whole and claims and whole == listed + 1 and not _opens(lines, line_number, number):
            is_next_thesis, listed = False, whole
        if (
            claim
            and number not in claims
            and (claim[2] or is_next_thesis or number.rpartition(".")[0] in claims)
        ):
            current, listed = [claim[3].strip()], 0
            claims[number] = _Claim(line_number, _STANCES.get((claim[2] or "").lower()), current)
        else:
            current.append(line.strip())
    return claims, "\n".join(above).strip()


def _opens(lines: list[str], after: int, thesis: str) -> bool:
    """Whether the next numbered line is the first argument about this thesis."""
    following = (_CLAIM.match(lines[at]) for at in range(after, len(lines)))
    return next((claim[1] for claim in following if claim), "") == f"{thesis}.1."
