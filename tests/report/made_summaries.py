"""Small summaries with known contents."""

from dataclasses import replace

from transformers_pt.core.argument_map import ArgumentMap, Point, Sentence
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.core.frames import Frame
from transformers_pt.core.labels import Label
from transformers_pt.core.summary import Argument, Section, Summary

FILLER = "Other words go here. " * 40
HOSTILE = (
    '=1+1 </title></style>"><script>window.ran=1</script><img src=/x onerror="window.ran=1"> '
    "[a](javascript:window.ran=1) ![b](/b.png) | {{ 7*7 }} \x1b[31m\x1b]0;t\x07\x9b\u202e\ud800\n"
    "# heading\n\n---\n<javascript:window.ran=1>\n```\n<b>"
)


def frame(name):
    return Frame(name.lower(), name, f"About {name.lower()}.", ("A sentence.",))


def argument(id, text, sentence=None, parent=None, **known):
    span = (text.index(sentence), text.index(sentence) + len(sentence)) if sentence else None
    return Argument(Comment(id, text, parent and parent.id, **known), 0.5, span, parent)


def debate():
    parent = Comment("p", "Buses are free.", author="user_2")
    known = {"author": "user_1", "votes": -3, "url": "https://example.org/a"}
    short = argument(
        "a", "> Buses are free.\n\nNo. Fares **cost** €2.", "Fares **cost** €2.", parent, **known
    )
    long = argument("b", f"Opening. {FILLER}Shops lose trade. {FILLER}Ending.", "Shops lose trade.")
    sections = (
        Section(frame("Economic"), 4, (short, long), (argument("c", "A runner-up."),)),
        Section(frame("Health"), 2, (argument("d", "Air gets cleaner.", "Air gets cleaner."),)),
    )
    discussion = Discussion("t", "Ban cars", "Cars are loud.", left_out=7, skipped={"deleted": 2, "bot": 1})
    comments = [*(each.comment for s in sections for each in s.arguments + s.more), parent]
    comments += [Comment(name, "Tickets are dear.") for name in "xyz"]
    frames = {**dict.fromkeys("abc", ("economic",)), "d": ("health",), "x": ("economic", "health")}
    labels = tuple(Label(c, "kept", frames.get(c.id, ())) for c in comments)
    shown = {"sections": sections, "frames": (*(each.frame for each in sections), frame("Morality"))}
    made = {"pipeline": "default", "k": 2, "models": {"encoder": "tiny"}, "warnings": ("Short.",)}
    return Summary(discussion=discussion, labels=labels, **shown, **made)


def hostile(text=HOSTILE):
    """The same text in every field."""
    url = "javascript:window.ran=1"
    comment = Comment(text, text, text, text, 1, url)
    linked = Comment("l", "W" * 900, url='https://example.org/"><script>window.ran=1</script>)')
    label = Frame(text, text, text, (text,))
    entries = (
        Argument(comment, float("nan"), (0, min(30, len(text))), comment),
        Argument(linked, 1, None, None),
    )
    discussion = Discussion(text, text, text, (), text, url, text, skipped={text: 1})
    labels = (Label(comment, "kept", (text,), groups=(text,)), Label(linked, "kept", groups=("W" * 300,)))
    shown = {"sections": (Section(label, 1, entries),), "frames": (label, replace(label, id="absent"))}
    made = {"pipeline": text, "k": 2, "models": {text: text}, "warnings": (text,), "by": text}
    return Summary(discussion=discussion, labels=labels, **shown, **made)


def made_map(discussion, claim, points, unmatched, stances, **rest):
    """Its labels follow from its points, and from `stances` by comment id."""
    comments = {each.comment.id: each.comment for point in (*points, *unmatched) for each in point.sentences}
    labels = tuple(
        Label(
            c,
            "kept",
            (),
            stances[name],
            tuple(p.cluster for p in points if name in {s.comment.id for s in p.sentences}),
        )
        for name, c in comments.items()
    )
    found = {"claim": claim, "evidence": "replies", "points": points, "unmatched": unmatched, "sentences": 10}
    return ArgumentMap(discussion=replace(discussion, skipped={}), labels=labels, **found, **rest)


def point(cluster, stance, *said, given=""):
    """Each of `said` is a comment's id, author and whole text."""
    comments = [Comment(name, text, author=author) for name, author, text in said]
    sentences = tuple(Sentence(f"{c.id}#{n}", c, (0, len(c.text))) for n, c in enumerate(comments))
    return Point(cluster, stance, frame("Economic"), sentences, given)


def debate_map():
    """In `debate`, it makes comment a con, b and c pro, and d take no side."""
    spend = [
        ("b", "user_3", "Walkers **spend** more."),
        ("c", "user_3", "Footfall rises."),
        ("e", "user_4", "Trade grows."),
    ]
    points = (
        point(0, "pro", *spend),
        point(1, "pro", ("f", "user_5", "**Land is freed."), ("g", "user_6", "There is room.")),
        point(2, "con", ("a", "user_1", "Fares cost €2."), ("h", "user_7", "Buses are dear.")),
    )
    unmatched = (point(3, "unclear", ("d", "user_8", "Nice weather.")),)
    stances = dict.fromkeys("bcefg", "pro") | dict.fromkeys("ah", "con") | {"d": "none"}
    return made_map(debate().discussion, "Ban cars", points, unmatched, stances, models={"encoder": "tiny"})


def sided_debate():
    own, found = debate(), debate_map()
    labels = {label.comment.id: label for label in (*found.labels, *own.labels)}
    labels = tuple(
        replace(found.label_of.get(name, label), comment=label.comment, frames=label.frames)
        for name, label in labels.items()
    )
    return replace(own, labels=labels, map=replace(found, labels=labels))


def hostile_map(text=HOSTILE):
    points = (point(0, "unclear", (text, text, text), ("w", text, "W" * 900)), point(1, "pro", given=text))
    unmatched = (point(2, "unclear", (f"2{text}", text, text)),)
    stances = dict.fromkeys([text, "w", f"2{text}"], "unclear")
    return made_map(
        hostile(text).discussion, text, points, unmatched, stances, models={text: text}, warnings=(text,)
    )
