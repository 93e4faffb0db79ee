"""Table 2 of Syed et al. 2023: the precision of single-task and multi-task SuperFrame."""

from pathlib import Path

import pandas as pd

from transformers_pt.core.errors import FramesError
from transformers_pt.core.ranking import make_topics
from transformers_pt.datasets.catalogue import collection
from transformers_pt.datasets.grades import graded
from transformers_pt.evaluation.layout import Page
from transformers_pt.models.frame_classifier import SHIPPED, SHIPPED_MULTI_TASK
from transformers_pt.pipelines import thread_of
from transformers_pt.stages.syed.superframe import SuperFrame
from transformers_pt.text.inventories import builtin

#: A mass of 0 assigns only the most probable frame.
_TAUS = {"top-1": 0.0, "tau 0.8": 0.8, "tau 0.9": 0.9}

#: Micro / macro precision in percent, as printed in the paper.
PUBLISHED = pd.DataFrame.from_dict(
    {
        "single-task, top-1": ("59.6 / 49.6", "41.7 / 34.1", "38.8 / 28.8"),
        "single-task, tau 0.8": ("55.0 / 45.5", "32.6 / 27.6", "34.8 / 27.6"),
        "single-task, tau 0.9": ("60.5 / 55.4", "27.8 / 24.5", "30.4 / 23.7"),
        "multi-task, top-1": ("52.4 / 50.1", "27.9 / 22.7", "38.4 / 29.5"),
        "multi-task, tau 0.8": ("56.4 / 55.0", "33.0 / 26.6", "27.4 / 20.1"),
        "multi-task, tau 0.9": ("51.0 / 46.9", "26.7 / 21.7", "25.4 / 17.9"),
    },
    orient="index",
    columns=["paper minority", "paper majority", "paper full"],
)

_NOTES = (
    "The data differ. The paper's 150 arguments, labelled by three of its authors, are not public, and its "
    "models were fitted on the Media Frames Corpus, GloVe and 12,326 arguments of a second task.",
    "cmv 1+, 2+, 3: the least grade that counts as right, in place of the paper's levels of agreement.",
    "hartmann19 labels five frames, so only assignments of those five are scored. The class other never is.",
    "Macro is the mean over the frames that were assigned. Assigning every frame gives chance precision.",
)


def table2(single: Path = SHIPPED, multi: Path = SHIPPED_MULTI_TASK) -> Page:
    """Score two files of SuperFrame weights on `hartmann19` and `cmv`."""
    models = {"single-task": single, "multi-task": multi}
    heading = {f"SuperFrame, {name}": _about(weights) for name, weights in models.items()}
    people, cmv = collection("hartmann19"), collection("cmv")
    sentences = thread_of(people.discussions)(people.topics).merge(people.qrels["frame"], on=["qid", "docno"])
    topics = make_topics([discussion.id for discussion in cmv.discussions], builtin())
    comments = graded(thread_of(cmv.discussions)(topics), "cmv")
    cells = {}
    for name, weights in models.items():
        for rule, tau in _TAUS.items():
            assign = SuperFrame(tau=tau, weights=weights)
            cells[f"{name}, {rule}"] = _row(assign(sentences), assign(comments))
    cells["every frame"] = _row(sentences, comments)
    for source, rows in ((people, sentences), (cmv, comments)):
        texts = len(rows.drop_duplicates(["discussion", "docno"]))
        heading[source.name] = f"{texts:,} texts, labelled by {source.labelled_by}"
    table = pd.DataFrame(cells).T.join(PUBLISHED).fillna("-")
    return Page("Table 2: precision of SuperFrame (micro / macro %)", table, heading, _NOTES)


def precision(frames: pd.Series, right: pd.Series) -> str:
    """Micro / macro precision in percent, given each assignment's frame and whether it is right."""
    if right.empty:
        return "-"
    return f"{100 * right.mean():.1f} / {100 * right.groupby(frames).mean().mean():.1f}"


def _row(sentences: pd.DataFrame, comments: pd.DataFrame) -> dict[str, str]:
    row = {"hartmann19": precision(sentences["frame"], sentences["label"] > 0)}
    for name, least in {"cmv 1+": 1, "cmv 2+": 2, "cmv 3": 3}.items():
        row[name] = precision(comments["frame"], comments["grade"] >= least)
    return row


def _about(weights: Path) -> str:
    classifier = SuperFrame(weights=weights).classifier
    if lacking := [frame for frame in builtin() if frame not in classifier.frames]:
        raise FramesError(f"{weights}: Table 2 needs the 14 media frames, and these lack {lacking[0]}.")
    card = classifier.card
    name = "stand-in" if classifier.is_stand_in else weights
    about = f"{name}: BiLSTM over {classifier.vectors}, fitted on {card['data']}"
    if "second task" in card:
        size = card["second task's texts"]
        about += f" and {size:,} texts of {card['second task']}"
    return about
