"""Which side of the claim each comment is on, from who answers whom."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.text.claims import claim
from transformers_pt.text.cleaning import clean_text, drop_reason

_LARGEST_WITHOUT_REPLIES = 20  # a longer thread with no reply at all has lost its tree in an export
_POSTER = 0.98
_CONSISTENT = 0.8  # that a comment is on its author's usual side
_CLEAR = 0.8
_ROUNDS = 60
#: That a comment takes a side, in log-odds: a logistic regression on the development threads of `cmv`, over
#: the points model's log-odds, the log of its words and that of its depth. Deep exchanges drift.
_MODEL, _LENGTH, _DEPTH, _INTERCEPT = 0.55, 0.85, -0.85, -2.9
_OF_AUTHOR = 0.3  # the weight of the mean over its author's comments
# A delta, or an opening that agrees. The author may be an ally or a convert, or may go on with "but".
_CONCESSION = re.compile(
    r"[∆Δ]|!delta|changed my (?:view|mind)"
    r"|^\W*+(?:exactly|this[.!]|yep|yup|indeed|(?:true|same|seconded|to add|not to mention)\b)"
    r"|^\W*+(?:\w++\W++){0,4}?(?:you(?:['’]re| are) (?:\w+ly )?right|(?:good|fair|great) point"
    r"|that['’]?s (?:true|fair)|i (?:\w+ly |also )?agree|agreed|well said|fair enough)",
    re.IGNORECASE,
)


def stated(discussion: Discussion) -> dict[str, float]:
    """1 for pro and 0 for con, where each step up to the thesis is stated: an objection to one is pro."""
    replies: dict[str | None, list[Comment]] = {}
    for comment in discussion.comments:
        replies.setdefault(comment.parent, []).append(comment)
    found = {}
    pending: list[tuple[str | None, bool]] = [(None, True)]
    for parent, side in pending:
        for comment in replies.get(parent, ()):
            if comment.stance:
                pro = side == (comment.stance == "pro")
                found[comment.id] = float(pro)
                pending.append((comment.id, pro))
    return found


def is_change_my_view(discussion: Discussion) -> bool:
    """Whether ChangeMyView's rule holds, and the source has kept the tree that it speaks of."""
    known = discussion.community == "changemyview"
    if not any(comment.parent for comment in discussion.comments):
        return known and len(discussion.comments) <= _LARGEST_WITHOUT_REPLIES
    title = " ".join(discussion.title.split())
    return known or claim(title) != title


@dataclass(frozen=True, kw_only=True)
class ChangeMyView:
    """A thread in which replies to the post must disagree with it, as a network of likely relations.

    Depth parity is the special case with no authors. Tying each author's comments together lets
    the rest of the thread correct a branch in which one reply agreed with its parent.
    """

    #: The probability that a reply to the post is against it.
    top: float = 0.95
    #: That a reply to someone else's comment is on the other side.
    reply: float = 0.9
    #: That a comment is on its author's usual side.
    author: float = _CONSISTENT

    def p_pro(self, discussion: Discussion) -> dict[str, float]:
        """By comment id. A comment that concedes gets 0.5, and so does one that nothing ties to the post."""
        comments = [c for c in discussion.comments if drop_reason(c.text, c.author, c.withdrawn) != "bot"]
        nodes = {("comment", comment.id): number for number, comment in enumerate(comments)}
        authors = {comment.id: comment.author for comment in comments}
        concedes = [bool(_CONCESSION.search(clean_text(comment.text))) for comment in comments]
        ties = []
        for number, comment in enumerate(comments):
            if comment.author:
                ties.append((number, nodes.setdefault(("author", comment.author), len(nodes)), self.author))
            to_self = comment.author and comment.author == authors.get(comment.parent or "")
            if comment.parent and not to_self and not concedes[number]:
                # A parent that the source left out gets a node too: its replies share a side.
                parent = nodes.setdefault(("comment", comment.parent), len(nodes))
                ties.append((number, parent, 1 - self.reply))
        priors = np.full(len(nodes), 0.5)
        priors[: len(comments)] = [self._prior(comment, discussion) for comment in comments]
        beliefs = np.where(concedes, 0.5, _propagate(priors, ties)[: len(comments)])
        return dict(zip(authors, beliefs.tolist(), strict=True))

    def _prior(self, comment: Comment, discussion: Discussion) -> float:
        if comment.author and comment.author == discussion.author:
            return _POSTER
        return 1 - self.top if comment.parent is None else 0.5


def takes_side(
    discussion: Discussion, names: Sequence[str], odds: np.ndarray, words: np.ndarray
) -> np.ndarray:
    """For those comments, given the points model's log-odds that each does, and its number of words."""
    depths, authors = _depths(discussion), {c.id: c.author for c in discussion.comments}
    own = _MODEL * odds + _LENGTH * np.log1p(words) + _DEPTH * np.log1p([depths.get(n, 0) for n in names])
    voices = np.unique(
        [f"by {authors[n]}" if authors.get(n) else f"only {n}" for n in names], return_inverse=True
    )[1]
    usual = np.bincount(voices, own) / np.bincount(voices)
    return (1 - _OF_AUTHOR) * own + _OF_AUTHOR * usual[voices] + _INTERCEPT >= 0


def _depths(discussion: Discussion) -> dict[str, int]:
    """0 for a reply to the post, and 1 for an orphan."""
    known = {comment.id for comment in discussion.comments}
    replies: dict[str | None, list[Comment]] = {}
    for comment in discussion.comments:
        replies.setdefault(comment.parent if comment.parent in known else None, []).append(comment)
    found, pending = {}, [(comment, int(bool(comment.parent))) for comment in replies.get(None, ())]
    for comment, depth in pending:
        found[comment.id] = depth
        pending += [(reply, depth + 1) for reply in replies.pop(comment.id, ())]
    return found


def with_authors(p_pro: np.ndarray, authors: Sequence[str | None]) -> np.ndarray:
    """Each comment's probability of being pro, given its author's other comments. Nobody else's count."""
    nodes: dict[str, int] = {}
    both = _on_both_sides(p_pro, authors)
    ties = [
        (number, nodes.setdefault(author, len(p_pro) + len(nodes)), _CONSISTENT)
        for number, author in enumerate(authors)
        if author and author not in both
    ]
    priors = np.r_[np.clip(p_pro, 0.001, 0.999), np.full(len(nodes), 0.5)]
    return _propagate(priors, ties)[: len(p_pro)]


def _on_both_sides(p_pro: np.ndarray, authors: Sequence[str | None]) -> set[str | None]:
    """Those with too many clear comments on their lesser side to be misreadings, such as a moderator."""
    pro, con = (Counter(compress(authors, side >= _CLEAR)) for side in (p_pro, 1 - p_pro))
    return {name for name, least in (pro & con).items() if least >= max(3, (pro[name] + con[name]) / 6)}


def _propagate(priors: np.ndarray, ties: list[tuple[int, int, float]]) -> np.ndarray:
    """Loopy belief propagation over two-valued nodes. A tie is two nodes and the chance that they agree."""
    if not ties:
        return priors
    first, second, agree = map(np.array, zip(*ties, strict=True))
    sender, receiver, strength = np.r_[first, second], np.r_[second, first], np.tile(2 * agree - 1, 2)
    own = np.arctanh(2 * priors - 1)  # half the log odds, as the messages are
    messages = np.zeros(len(sender))
    for _ in range(_ROUNDS):
        beliefs = own + np.bincount(receiver, messages, len(own))
        fresh = np.arctanh(strength * np.tanh(beliefs[sender] - np.roll(messages, len(ties))))
        messages = (messages + fresh) / 2  # undamped, loops make it swing
    return (1 + np.tanh(own + np.bincount(receiver, messages, len(own)))) / 2
