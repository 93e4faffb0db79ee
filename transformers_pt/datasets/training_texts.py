"""Training data: texts with a frame, and sentences that do or do not argue about a topic."""

import json
from pathlib import Path

import pandas as pd

from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import OTHER
from transformers_pt.datasets.user_table import read_table, refuse
from transformers_pt.readers.tables.roles import key
from transformers_pt.system import downloads, files
from transformers_pt.text.inventories import builtin, frame_of_code

_YES_NO = {"1": 1, "true": 1, "yes": 1, "argument_for": 1, "argument_against": 1}
_YES_NO |= {"0": 0, "false": 0, "no": 0, "noargument": 0}


def framed_texts(source: str) -> pd.DataFrame:
    """Columns `text`, `frame` and `group` (what a split keeps together).

    `source` is "snfc", the Media Frames Corpus (a JSON file or a folder of them), or a table.
    """
    path = Path(source)
    if source == "snfc":
        table = _snfc()
    elif path.is_dir() or path.suffix == ".json":
        table = _media_frames_corpus(sorted(path.rglob("*.json")) if path.is_dir() else [path], source)
    else:
        table = read_table(path, ["text|sentence|argument", "frame|label"], ["group|discussion|topic"])
        names = {key(name): frame.id for frame in builtin().values() for name in (frame.id, frame.label)}
        table["frame"] = [names.get(key(name), "_".join(name.lower().split())) for name in table["frame"]]
    if table["frame"].nunique() < 2:
        raise FramesError(f"{source}: every text has the same frame. At least two frames are needed.")
    table["text"] = table["text"].str.split().str.join(" ")
    if "group" not in table:
        table["group"] = table["text"].str.lower()
    return table[["text", "frame", "group"]].drop_duplicates(["text", "frame"]).reset_index(drop=True)


def _snfc() -> pd.DataFrame:
    """One column a frame, in the order of their codes. Rows marked "None", or not at all, have no frame."""
    table = pd.read_csv(downloads.fetch("snfc/SNFC_en.csv"))
    marks = table.loc[:, "Economic":"Other"].to_numpy()
    frames = [frame_of_code(row.argmax() + 1) if row.any() else OTHER for row in marks]
    return pd.DataFrame({"text": table["text"], "frame": frames})


def _media_frames_corpus(paths: list[Path], source: str) -> pd.DataFrame:
    """Every annotated span, grouped by article. A code's decimals mark headline and primary frames."""
    rows = []
    for path in paths:
        place = "line 1"
        try:
            for name, article in json.loads(files.read_text(path)).items():
                place = f"article {name}"
                if not isinstance(article, dict) or "annotations" not in article:
                    continue  # codes.json lies beside the articles
                for span in (s for spans in article["annotations"]["framing"].values() for s in spans):
                    text = article["text"][span["start"] : span["end"]]
                    if text.strip() and 1 <= (code := int(float(span["code"]))) <= 15:
                        rows.append((text, frame_of_code(code), name))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise FramesError(
                f"{path}, {place}: not the Media Frames Corpus with its texts: {error!r}."
            ) from error
    if not rows:
        raise FramesError(f"{source}: no annotated article of the Media Frames Corpus is in there.")
    return pd.DataFrame(rows, columns=["text", "frame", "group"])


def argument_sentences(source: str) -> pd.DataFrame:
    """Columns `topic`, `sentence` and `label` (1 argues, 0 does not), from "iam" or a table."""
    if source == "iam":
        parts = [iam(name) for name in ("claims_dev", "claims_test")]
        table = pd.concat(parts).drop_duplicates(["topic", "sentence"])
        return table.assign(label=(table["claim"] == "C").astype(int)).reset_index(drop=True)
    table = read_table(Path(source), ["topic", "sentence|text", "label|annotation"])
    labels = table["label"].str.lower().map(_YES_NO)
    refuse(labels.isna(), f"the label should be one of: {', '.join(_YES_NO)}.")
    return table.assign(label=labels.astype(int)).reset_index(drop=True)


def iam(part: str) -> pd.DataFrame:
    """One file of Cheng et al. 2022. Its splits share topics, so callers make their own."""
    lines = files.read_text(downloads.fetch(f"iam/{part}.txt")).split("\n")
    rows = [line.split("\t") for line in lines if line]
    return pd.DataFrame(rows, columns=["claim", "topic", "sentence", "article", "stance"])
