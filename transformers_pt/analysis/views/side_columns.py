"""The closed questions that may give respondents their sides, and the one that plainly does."""

import re
from collections import Counter
from collections.abc import Sequence

from transformers_pt.analysis.views.ticks import MOST_OPTIONS, ClosedQuestion
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.forms import Form
from transformers_pt.readers.tables.questions import is_prompt
from transformers_pt.text.asking import closed, said
from transformers_pt.text.asking.answers import AGREEMENT, SUPPORT, leaning
from transformers_pt.text.asking.one_sided import invited
from transformers_pt.text.asking.proposals import Topic, relation
from transformers_pt.text.claims import LANGUAGES, claim, is_yes_or_no

_FIRST_ROWS = 200  # enough to tell a column of options from one of names or texts
_NAMES_SURVEY = re.compile(
    r"\b(?:consultation|survey|questionnaire|feedback|responses|have your say|umfrage|befragung|enquete"
    r"|encuesta)\b"
)


def candidates(discussion: Discussion) -> list[ClosedQuestion]:
    """The columns that may say who is for and who against, in the table's order.

    Each has its `column`, `wording` and `answers` with their counts. Plain answers have `signs`.
    """
    if not discussion.forms or any(each.parent for each in discussion.comments):
        return []  # in a thread, a side may be toward the comment above
    form = discussion.forms[0]
    free = [at for at in range(len(form.header)) if at not in discussion.roles.values()]
    few = (ClosedQuestion(form, at) for at in free if _may_be_closed(form, at))
    return [each for each in few if _is_candidate(each, discussion)]


def _may_be_closed(form: Form, at: int) -> bool:
    """A quick test, since a table may have many columns and thousands of discussions."""
    first, wording = Counter(each.cells[at] for each in form.responses[:_FIRST_ROWS]), form.questions[at]
    if len(first) > 3 * MOST_OPTIONS:
        return False
    return " " in wording or any(leaning(cell) for cell, _ in first.most_common(3) if cell[-1:].isalpha())


def _is_candidate(question: ClosedQuestion, discussion: Discussion) -> bool:
    wording = question.wording
    if closed.is_aside(wording) or not question.answers or not (question.signs or question.has_options):
        return False
    topic, kinds = Topic.asked(wording), {each.kind for each in question.leanings.values()}
    if _asks_side(question) or (question.signs and SUPPORT in kinds):
        return True
    if question.signs:
        is_view = closed.asks_view(wording) or AGREEMENT in kinds
        title = topic_of(claim(discussion.title))
        is_title = topic.words and topic.words == title.words and (is_view or is_prompt(wording))
        return bool(is_title or (is_view and _leads(question, discussion)))
    options = [Topic.of(each) for each in list(question.answers)[:MOST_OPTIONS]]
    keeps_or_removes = any(x.keeps for x in options) and any(x.actions for x in options)
    return keeps_or_removes or bool(topic.nouns and closed.asks_view(wording))


def _asks_side(question: ClosedQuestion) -> bool:
    """Answers such as Support and Object need no more of a question than "Your position"."""
    is_support = SUPPORT in {each.kind for each in question.leanings.values()}
    is_put = is_prompt(question.wording) or not Topic.asked(question.wording).words
    return closed.asks_side(question.wording) or bool(question.signs and is_support and is_put)


def _leads(question: ClosedQuestion, discussion: Discussion) -> bool:
    """Whether the open question is its follow-up, such as "Why?", which a reader gives its wording."""
    wording = said(question.wording)
    return wording == said(discussion.title) or f"{said(discussion.part)} ".startswith(f"{wording} ")


def own_question(discussion: Discussion) -> str:
    """What the comments answer, even under a title that the user gave."""
    if "text" in discussion.roles and "title" not in discussion.roles:
        at, first = discussion.roles["text"], discussion.comments[:1]
        asked = (
            discussion.forms[0].questions if discussion.forms else [x for c in first for x, _ in c.columns]
        )
        return asked[at] if at < len(asked) else ""
    return discussion.part or (discussion.title if _is_titled_by_question(discussion) else "")


def _is_titled_by_question(discussion: Discussion) -> bool:
    """Whether its title came from a column's name, or from a column of questions."""
    if not discussion.forms or "title" not in discussion.roles:
        return bool(discussion.roles) and "title" not in discussion.roles
    return said(discussion.forms[0].header[discussion.roles["title"]]).startswith("question")


def proposal_of(discussion: Discussion, is_titled: bool) -> str:
    """The title, unless it is an open question or only a name. `is_titled` if the user gave it."""
    title = claim(" ".join(discussion.title.split()))
    if (
        closed.asks_side(title)
        and invited(title) is None
        and not re.match(r"(?i)\W*(?:what|which|why)\b", title)
    ):
        return title
    is_closed = is_yes_or_no(title)
    if is_closed is None and any(is_yes_or_no(title, each) is False for each in LANGUAGES):
        return ""
    if (
        is_closed is False
        or (is_prompt(title) and invited(title) is not None)
        or _NAMES_SURVEY.search(said(title))
    ):
        return ""
    is_given = is_titled or not _is_titled_by_question(discussion)
    return title if is_closed or (is_given and not is_prompt(title)) or title.endswith(("?", "？")) else ""


def _is_plain(question: ClosedQuestion) -> bool:
    """Pro and con are a coder's words, and a bare "I agree" that everyone ticks is consent."""
    signs = question.signs or {}
    is_bare = Topic.asked(question.wording).is_empty and "agree" in said(question.wording)
    return (
        bool(signs)
        and {"pro", "con"}.isdisjoint(map(said, signs))
        and not (is_bare and min(signs.values()) > 0)
    )


def topic_of(proposal: str) -> Topic:
    return Topic.asked(proposal) if is_prompt(proposal) else Topic.of(proposal)


def plain_one(
    found: Sequence[ClosedQuestion], discussion: Discussion, proposal: str, is_titled: bool
) -> ClosedQuestion | None:
    """The candidate that plainly asks about this very proposal, and the same way round."""
    plain = list(filter(_is_plain, found))
    leading = [
        x for x in plain if _leads(x, discussion) and (not proposal or said(proposal) == said(x.wording))
    ]
    asking = [each for each in plain if _asks_side(each)]
    if leading or not proposal:
        chosen = leading or asking
        return chosen[0] if len(chosen) == 1 else None
    title = topic_of(proposal)
    signs = [(each, relation(Topic.asked(each.wording), title)) for each in plain]
    named = [(each, sign) for each, sign in signs if sign and Topic.asked(each.wording).words]
    # "The proposal" may be any, beside a second such column or under another of the survey's questions.
    if not named and len(asking) == 1 and (is_titled or not _is_titled_by_question(discussion)):
        named = [(each, sign) for each, sign in signs if each is asking[0]]
    return named[0][0] if len(named) == 1 and named[0][1] > 0 else None
