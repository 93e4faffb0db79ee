"""How far a study's judges agree: Krippendorff's alpha for each criterion."""

import argparse
import logging
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median_low
from typing import TYPE_CHECKING

from transformers_pt.core.errors import FramesError

if TYPE_CHECKING:
    from transformers_pt.judging.store import Judgment

logger = logging.getLogger(__name__)

_FEW = 30
_PEOPLE = "alpha"
#: Of the pilot study in Syed et al. 2023, section 5.1.
_PUBLISHED = {"frame": "0.22", "topic": "0.33", "importance": "0.22"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("study", type=Path, metavar="STUDY", help="a folder that `pt-frames pool` made")


def run(args: argparse.Namespace) -> None:
    import pandas as pd

    from transformers_pt.evaluation.agreement import ordinal_alpha
    from transformers_pt.evaluation.layout import Page
    from transformers_pt.judging.store import Store

    store = Store(args.study)
    judgments = store.judgments()
    compared = _compared(judgments)
    shared = {
        name: sum(n > 1 for n in Counter(x.item for x in own).values()) for name, own in compared.items()
    }
    if (most := max(shared.values())) < 2:
        raise FramesError(
            f"{args.study}: agreement needs at least 2 items that two judges have both judged, and there are "
            f"{most}. Give them some with `pt-frames judge STUDY --judges judge1,judge2 --shared 100`."
        )
    shared = {name: size for name, size in shared.items() if size > 1}
    if (least := min(shared.values())) < _FEW:
        logger.warning("Only %d items have two judges or more, so alpha is a rough estimate.", least)
    alpha = {
        name: {c: ordinal_alpha([(j.judge, j.item, j.grade(c)) for j in compared[name]]) for c in _PUBLISHED}
        for name in shared
    }
    cells = pd.DataFrame({**alpha, "paper": _PUBLISHED}).rename_axis("criterion")
    counts = Counter(each.judge for each in judgments)
    heading = {"Judgments": ", ".join(f"{count} by {judge}" for judge, count in counts.items())}
    for name, size in shared.items():
        heading["Items with two judges or more" if name == _PEOPLE else f"Items of people and {name}"] = str(
            size
        )
    if aside := store.set_aside():
        heading["Set aside"] = ", ".join(aside)
    notes = ["A noisy text counts as grade 0. paper: the pilot study of Syed et al., on their own items."]
    if shared.keys() - {_PEOPLE}:
        notes.append(f"A model is compared with the people's median grade, and has no part in `{_PEOPLE}`.")
    if cells.isna().any(axis=None):
        notes.append("-: every shared item got the same grade, which leaves alpha undefined.")
    print(Page("Krippendorff's alpha (ordinal)", cells, heading, notes).text(), end="")


def _compared(judgments: list["Judgment"]) -> dict[str, list["Judgment"]]:
    """By column: the people's judgments; and each language model's, beside the people's medians."""
    from transformers_pt.judging.store import SCALES, Judgment

    people, by_item = [each for each in judgments if not each.is_models], defaultdict(list)
    for each in people:
        by_item[each.item].append(each)
    medians = [
        Judgment("", item, {scale: median_low(each.grade(scale) for each in own) for scale in SCALES})
        for item, own in by_item.items()
    ]
    models = dict.fromkeys(each.judge for each in judgments if each.is_models)
    return {_PEOPLE: people} | {name: medians + [x for x in judgments if x.judge == name] for name in models}
