"""What pipelines see of a discussion: each writer's own words."""

from functools import lru_cache

from transformers_pt.core.discussion import Discussion
from transformers_pt.text.cleaning import clean_text, drop_reason


@lru_cache(maxsize=2**17)  # a comment comes once for each frame and pipeline
def own_words(text: str, author: str | None, withdrawn: str | None, plain: bool = False) -> str | None:
    """The cleaned text, or None for a comment that is dropped."""
    return None if drop_reason(text, author, withdrawn, plain) else clean_text(text, plain)


def has_plain_post(discussion: Discussion) -> bool:
    """A post is written as its comments are."""
    return any(comment.plain for comment in discussion.comments[:1])


def subject(discussion: Discussion) -> str:
    """What Syed et al. call the topic (section 3.2): the title, and the reasoning of the post."""
    post = clean_text(discussion.post, has_plain_post(discussion))
    return f"{' '.join(discussion.title.split())}\n{post}".rstrip()
