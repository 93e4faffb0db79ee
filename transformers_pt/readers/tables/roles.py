"""The roles that columns play, their usual names, and the names that a user gives."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import TypeAlias

from transformers_pt.core.errors import FramesError
from transformers_pt.text.printable import one_line

#: A column for each role. There may be several for "text".
Columns: TypeAlias = Mapping[str, str | Sequence[str]]

#: The roles that a user can give to a column.
ROLES = ("text", "id", "parent", "author", "votes", "url", "title", "discussion")

# Most telling first.
_USUAL = {
    "text": "text body comment comment_text comment_body content comment_content message text_original "
    "full_text argument statement utterance response reply comments",
    "id": "comment_id id cid message_id utterance_id reply_id argument_id tweet_id docno object_id",
    "parent": "parent_id parent parent_comment_id reply_to reply_to_id in_reply_to in_reply_to_id replies_to "
    "parent_comment comment_parent comment_parent_id parent_cid parent_post_id parent_message_id "
    "reply_to_comment_id reply_to_message_id in_reply_to_comment_id in_reply_to_status_id "
    "reply_comment_id "
    "in_reply_to_tweet_id replied_to replied_to_id replying_to responds_to response_to",
    "author": "author author_name author_display_name username user speaker commenter by screen_name "
    "user_display_name display_name respondent_name nickname handle posted_by submitted_by created_by "
    "acct autor auteur",
    "votes": "comment_score votes score points upvotes ups likes like_count vote_count karma comment_likes "
    "likes_count num_likes total_likes upvote_count recommendations recommends thumbs_up thumbs_up_count "
    "favorite_count favorites_count favourites_count digg_count net_votes votes_count reactions "
    "reactions_count",
    "url": "comment_url comment_link comment_permalink permalink html_url permalink_url url link web_url "
    "tweet_url href",
    "title": "post_title submission_title thread_title discussion_title link_title story_title title topic "
    "video_title article_title issue_title proposal_title topic_title question_text question",
    "discussion": "discussion discussion_id link_id submission_id conversation_id story_id post_id thread_id "
    "thread comment_post_id video_id article_id issue_id proposal_id question_id",
    "post": "selftext post_text post_body submission_text",
    "kind": "type kind",
    "community": "subreddit community",
}
# These count only where no column has one of the names above.
_LESS_USUAL_TEXT = (
    "answer answers answer_text response_text responses feedback representation submission opinion review "
    "review_text tweet tweet_text text_display suggestion remarks verbatim txt msg kommentar commentaire "
    "comentario thought_text"
)
# Objects that only wrap a record's fields, and fields that only hold the value of the object around them.
_WRAPPING = re.compile(
    r"^(?:(?:attributes|node|data|_source|fields|snippet|comment|record|properties|counts|stats"
    r"|public_metrics)\.)+|\.(?:rendered|text|value|count|totalCount|total_count)$"
)
_POSITION = re.compile(r"#([1-9]\d{0,5})")


@lru_cache(maxsize=2**14)
def key(name: str) -> str:
    """Names are compared without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFC", name).casefold())


def keys(names: str) -> list[str]:
    return [key(name) for name in names.split()]


def spellings(*parts: str) -> list[str]:
    """Every name that has one word of each part, in turn. The word "-" stands for none."""
    return ["".join(words) for words in product(*map(keys, parts))]


_OWN = "comment message"
_WRITER = "author commenter commentator user poster speaker writer"
_HOLDER = "creator owner sender member account contributor reviewer from by created_by posted_by"
_NAME = "name display_name username user_name screen_name login handle nickname nick full_name acct"
#: These may also name the page or the post that all the comments are on.
OTHER_AUTHORS = spellings(_HOLDER, _NAME)
#: What tells two people of one name apart.
ACCOUNTS = [
    *spellings(f"{_OWN} -", f"{_WRITER} {_HOLDER}", "id user_id uid uuid channel_id"),
    *spellings(f"{_OWN} -", f"{_WRITER} {_HOLDER} -", "username login handle screen_name"),
    *spellings(f"{_OWN} -", _WRITER, "email"),
]
USUAL = {role: keys(names) for role, names in _USUAL.items()}
USUAL["author"] = [
    *spellings(_OWN, _WRITER, f"- {_NAME}"),
    *spellings(_OWN, _HOLDER, _NAME),
    *spellings(_OWN, "by username display_name"),
    *USUAL["author"],
    *spellings(_WRITER, f"- {_NAME}"),
    *OTHER_AUTHORS,
    *spellings(f"{_OWN} -", _WRITER, "id"),
    *keys("name full_name"),
]
#: Beside a pair of columns for and against, these may be the sum of the two.
OTHER_VOTES = [
    name
    for name in spellings(
        "comment - cached n num number_of total net",
        "score votes vote votes_up upvotes upvote votes_score vote_score likes like karma hearts kudos",
        "- count total",
    )
    # A survey asks how one would vote, and a quiz has a total score.
    if name not in (*USUAL["votes"], "vote", "like", "totalscore")
]
USUAL["votes"] += OTHER_VOTES
LESS_USUAL_TEXT = keys(_LESS_USUAL_TEXT)
TEXT_KEYS = frozenset(USUAL["text"] + LESS_USUAL_TEXT)
_ALL_KEYS = TEXT_KEYS.union(*USUAL.values())


class Evidence(IntEnum):
    """What shows that a file holds comments."""

    #: Lines of text under no header.
    NONE = 0
    #: A column holds sentences.
    CONTENT = 1
    #: Its name says so too.
    NAME = 2


@dataclass(frozen=True)
class Choices:
    """What the caller of `read` said about tables."""

    texts: tuple[str, ...] = ()
    #: The column of each other role.
    others: Mapping[str, str] = field(default_factory=dict)
    #: Whether a title was given.
    titled: bool = False
    #: Beside a sheet or file that clearly holds comments, one that merely holds text is notes.
    least: Evidence = Evidence.NONE

    @classmethod
    def of(cls, columns: Columns, *, titled: bool = False) -> "Choices":
        if unknown := sorted(columns.keys() - set(ROLES)):
            roles = ", ".join(ROLES)
            raise FramesError(f"A column cannot play the role {unknown[0]!r}. The roles are {roles}.")
        named = {
            role: list(map(str, names if isinstance(names, list | tuple) else [names]))
            for role, names in columns.items()
            if names is not None
        }
        texts = tuple(named.pop("text", ()))
        if several := [role for role, names in named.items() if len(names) != 1]:
            raise FramesError(f"Name one column for the role {several[0]!r}. Only 'text' can have several.")
        return cls(texts, {role: names[0] for role, names in named.items()}, titled)

    @property
    def names(self) -> tuple[str, ...]:
        """Those that may stand in a header, which a position does not."""
        return tuple(name for name in (*self.texts, *self.others.values()) if not _POSITION.fullmatch(name))


def known_names(cells: Iterable[str], given: Collection[str]) -> int:
    """How many different cells of a row are usual names of columns, or among those `given`."""
    found = {key(cell) for cell in cells if len(cell) < 2000} - {""}
    return len(found & _ALL_KEYS | found.intersection(map(key, given)))


def with_names(header: Sequence[str], usual: Sequence[str]) -> list[int]:
    """The columns that have one of the `usual` names, the most telling first."""
    places: dict[str, list[int]] = {}
    for at, name in enumerate(header):
        for each in {key(name), key(_WRAPPING.sub("", name))}:
            places.setdefault(each, []).append(at)
    return list(dict.fromkeys(at for name in usual for at in places.get(name, ())))


def matching(header: Sequence[str], name: str) -> list[int]:
    """The columns that a user may mean: by name, by position (`#3`) or by a path that has more in front."""
    if exact := [at for at, each in enumerate(header) if each == name]:
        return exact
    if position := _POSITION.fullmatch(name):
        return list(range(len(header))[int(position[1]) - 1 :][:1])
    for path in endings(name):
        if key(path) and (found := [at for at, each in enumerate(header) if key(each) == key(path)]):
            return found
    return []


def endings(path: str) -> list[str]:
    """`a.b.c`, `b.c` and `c`. A name with spaces is no path."""
    steps = [path] if " " in path else path.split(".")
    return [".".join(steps[start:]) for start in range(len(steps))]


def spelled(header: Sequence[str], at: int) -> str:
    """A column's whole name, quoted so that it can be pasted into a shell after a flag."""
    name = one_line(header[at]).lstrip("-")
    if matching(header, name) != [at] or not name or len(name) > 1000:
        return f"'#{at + 1}'" + (f" ({name[:60]})" if name else "")
    if "'" in name and not re.search(r'["$`!\\]', name):
        return f'"{name}"'
    return "'" + name.replace("'", "’") + "'"  # punctuation plays no part in finding it again


def listed(header: Sequence[str], positions: Sequence[int]) -> str:
    more = f" and {len(positions) - 30} more" if len(positions) > 30 else ""
    return ", ".join(spelled(header, at) for at in positions[:30]) + more
