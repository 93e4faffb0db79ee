"""What is said in any discussion, whatever it is about. A multilingual encoder knows it in any language."""

import numpy as np

from transformers_pt.models.subjects.space import Space

#: The least cosine to one of the remarks. The centre of a cluster of small talk lies among many of them.
OF_TEXT, OF_CENTRE = 0.5, 0.36
_REMARKS = """
    I agree. | I disagree. | That is not true. | You are right. | Yes. | No. | Thank you. | Good point.
    Sorry. | Great idea. | That makes no sense. | That is stupid. | Haha, that is funny. | I don't know.
    I don't understand what you mean. | That is not what I said. | I hope so. | Do you have a source for that?
    Here is a link. | Read the article. | Why? | It depends. | Your argument is wrong. | Edit: typo.
    That is just your opinion. | This comment was downvoted. | That is the problem. | It does not matter.
    For example. | Good luck. | That will never happen. | That is terrible. | There is no argument for it.
    That is very important. | That is interesting. | That is a statement. | What a story.
    Shame on you. | Wow. | That is exactly my point. | You are missing the point.
    You did not answer my question. | That has nothing to do with it. | You have not changed my view.
    Both sides do it. | That claim is incorrect. | Can you explain why you think that?
"""
#: No subject is made of sentences like these, and no point is headed by one.
SMALL_TALK = [remark.strip() for line in _REMARKS.strip().splitlines() for remark in line.split("|")]


def is_small_talk(vectors: np.ndarray, space: Space, least: float = OF_TEXT) -> np.ndarray:
    return (vectors @ space.vectors(SMALL_TALK).T).max(axis=1) >= least
