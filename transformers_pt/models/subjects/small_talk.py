"""What is said in any discussion, whatever it is about. A multilingual encoder knows it in any language."""

import numpy as np

from transformers_pt.models.subjects.space import Space

#: The least cosine to one of the remarks. The centre of a cluster of small talk lies among many of them.
OF_TEXT, OF_CENTRE = 0.5, 0.3
_REMARKS = """
    I agree. | I disagree. | That is not true. | You are right. | Yes. | No. | Thank you. | Good point.
    Sorry. | Great idea. | That makes no sense. | That is stupid. | Haha, that is funny. | I don't know.
    I don't understand what you mean. | That is not what I said. | I hope so. | Do you have a source for that?
    Here is a link. | Read the article. | Why? | It depends. | Your argument is wrong. | Edit: typo.
    That is just your opinion. | This comment was downvoted. | That is the problem. | It does not matter.
    For example. | Good luck. | That will never happen. | That is terrible. | That is difficult.
    That is very important. | That is interesting. | I am worried. | That is a statement. | What a story.
    Shame on you. | Wow.
"""
_SMALL_TALK = [remark.strip() for line in _REMARKS.strip().splitlines() for remark in line.split("|")]
#: With talk about the debate itself. No point is headed by a sentence like one of these.
NO_HEADLINES = [
    *_SMALL_TALK,
    *("That is exactly my point.", "You are missing the point.", "There is no argument for it."),
    *("You did not answer my question.", "That has nothing to do with it.", "You have not changed my view."),
]


def is_small_talk(vectors: np.ndarray, space: Space, least: float = OF_TEXT) -> np.ndarray:
    return (vectors @ space.vectors(_SMALL_TALK).T).max(axis=1) >= least
