"""The tables and JSON of particular tools: where each keeps what, if usual names do not tell."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from transformers_pt.readers import fields
from transformers_pt.readers.tables.layout_rules import Cells, Layout, Rule
from transformers_pt.readers.tables.roles import key


def _when(name: str, reason: str) -> Callable[[Cells], str]:
    return lambda row: reason if _is_true(row(name)) else ""


def _first(*rules: Callable[[Cells], str]) -> Callable[[Cells], str]:
    return lambda row: next(filter(None, (rule(row) for rule in rules)), "")


def _is_true(cell: str) -> bool:
    return cell.lower() in ("true", "1", "yes")


def _number(cell: str) -> int:
    return fields.count(cell) or 0


def _youtube(name: str) -> str:
    return f"snippet.topLevelComment.snippet.{name}|snippet.{name}"


def _watch(video: str, comment: str = "") -> str:
    return video and f"https://www.youtube.com/watch?v={video}" + (comment and f"&lc={comment}")


def _objects(cell: str) -> list[dict[str, Any]]:
    with suppress(ValueError):
        return [fields.mapping(each) for each in fields.sequence(json.loads(cell))]
    return []


def _discourse_likes(row: Cells) -> str:
    """Action 2 is a like. `score` is the forum's own ranking."""
    likes = (each for each in _objects(row("actions_summary")) if fields.count(each.get("id")) == 2)
    return row("like_count") or str(sum(_number(str(each.get("count"))) for each in likes))


def _github_thumbs(row: Cells) -> str:
    """From the REST API, or else from `gh`."""
    groups = (each for each in _objects(row("reactionGroups")) if each.get("content") == "THUMBS_UP")
    return row("reactions.+1") or fields.text(fields.mapping(next(groups, {}).get("users")).get("totalCount"))


def _github_issue(row: Cells) -> str:
    issue = re.search(r"//[^/]+/([^/]+)/([^/]+)/(?:issues|pull|discussions)/(\d+)", row("html_url|url"))
    return "-".join(issue.groups()) if issue else ""


def _bluesky_page(uri: str) -> str:
    post = re.fullmatch(r"at://([^/]+)/app\.bsky\.feed\.post/([^/]+)", uri)
    return f"https://bsky.app/profile/{post[1]}/post/{post[2]}" if post else ""


def _qualtrics_status(row: Cells) -> str:
    """A number adds up 1 for a preview, 2 for a test and 8 for spam. A label is read as in any table."""
    flags = _number(row("Status"))
    if flags & 8:
        return "spam"
    return "test response" if flags & 3 or row("DistributionChannel") in ("preview", "test") else ""


def _is_submission(row: Cells) -> bool:
    return key(row("Document_Type|attributes.documentType")) in ("publicsubmission", "")


def _is_decidim_reply(row: Cells) -> bool:
    return row("commentable_type").endswith("::Comment")


_GITHUB: dict[str, Rule] = {
    "text": "body",
    "author": "user.login|author.login",
    "votes": _github_thumbs,
    "url": "html_url|url",
    "discussion": _github_issue,
    "kind": lambda row: "post" if row("comments_url") else "",
    "stated": lambda row: row("comments") if row("comments_url") else "",
    "withdrawn": _first(
        lambda row: "bot" if row("user.type") == "Bot" else "", _when("isMinimized", "removed")
    ),
}

_REGULATIONS: dict[str, Rule] = {
    "text": "Comment|attributes.comment",
    "id": "Document_ID|id",
    "author": lambda row: (
        f"{row('First_Name|attributes.firstName')} {row('Last_Name|attributes.lastName')}".strip()
        or row("Organization_Name|attributes.organization")
    ),
    "url": lambda row: (
        f"https://www.regulations.gov/{'comment' if _is_submission(row) else 'document'}/"
        + row("Document_ID|id")
    ),
    "discussion": lambda row: (
        row("Comment_on_Document_ID|attributes.commentOnDocumentId|Docket_ID|attributes.docketId")
        if _is_submission(row)
        else row("Document_ID|id")
    ),
    # A submission's own title is "Comment from" and a name.
    "title": lambda row: "" if _is_submission(row) else row("Title|attributes.title"),
    "post": lambda row: "" if _is_submission(row) else row("Abstract"),
    "kind": lambda row: "" if _is_submission(row) else "other",
    # An agency posts one letter of a mass mailing, with the number that it received.
    "replies": lambda row: str(max(0, _number(row("Duplicate_Comments|attributes.duplicateComments")) - 1)),
    "withdrawn": _when("Is_Withdrawn|attributes.withdrawn", "withdrawn"),
}

TRIMMED_QUALTRICS = Layout("Qualtrics", "", {"withdrawn": _qualtrics_status}, survey=True)

KNOWN = (
    Layout(
        "Qualtrics",
        "ResponseId StartDate|EndDate|RecordedDate|DistributionChannel Status|Finished",
        {"id": "ResponseId", "withdrawn": _qualtrics_status},
        survey=True,
    ),
    Layout("SurveyMonkey", "Respondent_ID Collector_ID", {"id": "Respondent_ID"}, survey=True),
    # `_submitted_by` is the interviewer, and a repeated question's `_submission__id` is its respondent.
    Layout(
        "KoboToolbox", "_index _submission_time|_parent_index", {"author": "", "discussion": ""}, survey=True
    ),
    Layout(
        "Remesh",
        "Question_Text Thought_Text",
        {"text": "Thought_Text", "id": "Thought_ID", "author": "Participant_ID", "title": "Question_Text"},
    ),
    Layout(
        "Remesh",
        "Question_Type Question Response OriginalResponse",
        {
            "text": "Response",
            "author": "Participant_ID",
            "title": "Question",
            "kind": lambda row: "other" if row("Question_Type").startswith("Poll") else "",
        },
    ),
    Layout(
        "regulations.gov",
        "Comment_on_Document_ID|attributes.commentOnDocumentId Comment|attributes.comment",
        _REGULATIONS,
    ),
    Layout(
        "regulations.gov",
        "Document_ID Docket_ID Comment",
        _REGULATIONS | {"discussion": "Docket_ID"},
    ),
    Layout(
        "Decidim",
        "commentable_id commentable_type root_commentable_url",
        {
            "text": "body|body.*",
            "author": "author.name|author.id",
            "parent": lambda row: row("commentable_id") if _is_decidim_reply(row) else "",
            "discussion": lambda row: re.sub(
                r"^\w+-|-$", "", re.sub(r"\W+", "-", row("root_commentable_url"))
            ),
            "post_url": "root_commentable_url",
        },
        community="decidim",
    ),
    Layout(
        "Decidim",
        "title.* body.* supports|votes",
        {
            "text": "body.*",
            "author": "author.name",
            "votes": "supports|votes",
            "title": "",
            "withdrawn": lambda row: (
                "withdrawn" if row("state") == "withdrawn" or row("withdrawn_at") else ""
            ),
        },
        community="decidim",
    ),
    Layout(
        "Polis",
        "txt tid",
        {
            "text": "txt",
            "id": "tid",
            "author": "pid",
            "withdrawn": lambda row: "rejected" if _number(row("mod")) == -1 else "",
        },
        community="polis",
    ),
    Layout(
        "yt-dlp",
        "text parent ^webpage_url",
        {
            "text": "text",
            "discussion": "^id",
            "stated": "^comment_count",
            "url": lambda row: _watch(row("^id"), row("id")) if "youtube.com/" in row("^webpage_url") else "",
        },
    ),
    Layout(
        "youtube-comment-downloader",
        "cid text votes channel|heart|reply",
        {
            "text": "text",
            "parent": lambda row: row("cid").rpartition(".")[0],
            "account": "channel",
            "replies": "replies",
        },
        community="youtube",
    ),
    Layout(
        "YouTube's Data API",
        _youtube("textDisplay") + "|" + _youtube("textOriginal"),
        {
            "text": _youtube("textOriginal") + "|" + _youtube("textDisplay"),
            "id": "snippet.topLevelComment.id|id",
            "parent": "snippet.parentId",
            "author": _youtube("authorDisplayName"),
            "account": _youtube("authorChannelId.value"),
            "votes": _youtube("likeCount"),
            "discussion": _youtube("videoId"),
            "url": lambda row: _watch(row(_youtube("videoId")), row("id")),
            "post_url": lambda row: _watch(row(_youtube("videoId"))),
            "replies": "snippet.totalReplyCount",
            "withdrawn": lambda row: {"rejected": "rejected", "likelySpam": "spam"}.get(
                row(_youtube("moderationStatus")), ""
            ),
        },
        community="youtube",
        unique_ids=True,
    ),
    Layout(
        "Discourse",
        "cooked post_number",
        {
            "text": "cooked",
            "author": "username",
            "number": "post_number",
            "parent": lambda row: (
                "" if _number(row("reply_to_post_number")) == 1 else row("reply_to_post_number")
            ),
            "votes": _discourse_likes,
            "url": "",
            "discussion": "topic_id",
            "title": "^title|topic_title",
            "stated": lambda row: str(_number(row("^posts_count")) - 1),
            "replies": "",  # `reply_count` counts the posts that quote one, too
            "kind": lambda row: "post" if _number(row("post_number")) == 1 else "",
            "withdrawn": _first(
                # Type 3 is a notice such as "closed", and 4 a whisper among the staff.
                lambda row: "notice" if _number(row("post_type")) in (3, 4) else "",
                _when("user_deleted", "deleted"),
                _when("hidden", "removed"),
                lambda row: row("deleted_at") and "removed",
            ),
        },
        html=True,
    ),
    Layout("GitHub", "body html_url issue_url|pull_request_url", _GITHUB, markdown=True, community="github"),
    Layout("GitHub", "body authorAssociation", _GITHUB, markdown=True, community="github"),
    Layout("GitHub", "body html_url comments_url", _GITHUB, markdown=True, community="github", single=True),
    Layout(
        "WordPress",
        "content.rendered author_name post",
        {
            "author": "author_name",
            "account": "author",
            "discussion": "post",
            "private": lambda row: "pending" if row("status") == "hold" else "",
            "withdrawn": lambda row: {"spam": "spam", "trash": "removed"}.get(row("status"), ""),
        },
    ),
    Layout(
        "Mastodon",
        "content account.acct",
        {
            "text": "content",
            "author": "account.acct",
            "account": "",  # each server has its own id for one
            "replies": "replies_count",
            "private": lambda row: "private" if row("visibility") in ("private", "direct") else "",
        },
        html=True,
        community="mastodon",
        unique_ids=True,
        microblog=True,
    ),
    Layout(
        "Bluesky",
        "post.record.text post.uri",
        {
            "text": "post.record.text",
            "id": "post.uri|uri",
            "author": "post.author.handle",
            "account": "post.author.did",
            "votes": "post.likeCount",
            "replies": "post.replyCount",
            "stated": "^thread.post.replyCount|^post.replyCount",
            "url": lambda row: _bluesky_page(row("post.uri")),
            "title": "^thread.post.record.text|^post.record.text",
            "post_author": "^thread.post.author.handle",
            "post_url": lambda row: _bluesky_page(row("^thread.post.uri")),
            "withdrawn": _first(_when("notFound", "deleted"), _when("blocked", "removed")),
        },
        community="bluesky",
        microblog=True,
    ),
    Layout(
        "Lemmy",
        "comment.content comment.path",
        {
            "text": "comment.content",
            "id": "comment.id",
            "author": "creator.name",
            "votes": "counts.score|comment.score",
            "replies": "counts.child_count|comment.child_count",
            "stated": "post.comments|^post_view.counts.comments",
            "url": "comment.ap_id",
            "discussion": "comment.post_id|post.id",
            "title": "post.name",
            "post": "post.body",
            "post_url": "post.ap_id",
            "community": "community.name",
            "withdrawn": _first(_when("comment.deleted", "deleted"), _when("comment.removed", "removed")),
        },
        markdown=True,
    ),
    Layout(
        "Disqus",
        "message isSpam thread|thread.id",
        {
            "text": "message",
            "author": "author.name|author.username",
            "account": lambda row: row("author.id|author.username") or "0",
            "discussion": "thread|thread.id",
            "stated": "thread.posts",
            "private": lambda row: "pending" if row("isApproved").lower() == "false" else "",
            "title": "thread.title",
            "post_url": "thread.link",
            "withdrawn": _first(_when("isDeleted", "deleted"), _when("isSpam", "spam")),
        },
        html=True,
    ),
)
