"""The words that a comment must or must not have, for a model to give it a code."""

from transformers_pt.core.codes import Code
from transformers_pt.core.discussion import Comment
from transformers_pt.text.cleaning import clean_text
from transformers_pt.text.words import words


def allows(code: Code, comment: Comment) -> bool:
    """Whether the author's own words let a model give the comment that code. A person always may."""
    if not (code.must_have or code.must_not_have):
        return True
    text = _spelt(clean_text(comment.text, comment.plain))
    has, has_barred = (any(_spelt(x) in text for x in own) for own in (code.must_have, code.must_not_have))
    return (has or not code.must_have) and not has_barred


def _spelt(text: str) -> str:
    return f" {' '.join(words(text))} "
