"""Makes `fixtures/`. Run it with a checkout of the released commit, ff3b77a, as PYTHONPATH.

All texts are model-written. The grades and labels are arbitrary, and good for nothing but these tests.
"""

import json
import shutil
import tempfile
from pathlib import Path

import pandas as pd
import released_surface as surface
from released_surface import FIXTURES, run

import transformers_pt as tp
from transformers_pt.judging.store import Judgment, Store
from transformers_pt.training import superframe

KINDS = ["default", "frames", "stance", "argumentativeness", "superframe"]


def make_study(study):
    run(
        "pool",
        study,
        *surface.POOLED,
        "--pipelines",
        "most_voted",
        "--frames",
        "economic",
        "--min-comments",
        1,
    )
    store = Store(study)
    for n, item in enumerate(store.items()):
        for shift, judge in enumerate(["judge1", "judge2"]):
            grades = {"topic": 3 - n % 3, "frame": 1 + (n + shift * (n % 2)) % 3, "importance": 1 + n % 2}
            store.record(Judgment(judge, item.id, grades))
    run("judge", study, "--export", "--labelled-by", "a script")


def make_collection(folder, scratch):
    """The released commit writes a collection by exporting a study; the store is then not needed."""
    frames = scratch / "frames.jsonl"
    frames.write_text(json.dumps({"frame": "trade", "description": "Shops gain or lose customers."}))
    tp.pool(folder, surface.POOLED[3], pipelines=["most_voted"], min_comments=1, variants=frames)
    store = Store(folder)
    for n, item in enumerate(store.items()):
        store.record(Judgment("judge1", item.id, {"topic": 3, "frame": 1 + n, "importance": 3 - n}))
    run("judge", folder, "--export", "--labelled-by", "a script")
    (folder / "study.sqlite").unlink()


def make_weights(folder, scratch):
    sample = tp.collection("sample").discussions
    texts = [(each.title, c.text.splitlines()[-1][:80]) for each in sample for c in each.comments[:8]]
    table = pd.DataFrame(texts, columns=["topic", "sentence"])
    table["label"] = (table["sentence"].str.len() + table.index) % 2
    table.to_csv(scratch / "argumentativeness.csv", index=False)
    stances = {"query": table["topic"], "argument": table["sentence"], "stance": ["pro", "con"] * 12}
    pd.DataFrame(stances).to_csv(scratch / "stance.csv", index=False)
    frames = [tp.inventory()[name] for name in ("economic", "morality", "health_and_safety")]
    framed = pd.DataFrame(
        [(text, each.id) for each in frames for text in each.variants], columns=["text", "frame"]
    )
    for kind in ("frames", "superframe"):
        framed.to_csv(scratch / f"{kind}.csv", index=False)
    superframe.HIDDEN = 4  # keeps the file small
    run("train", "default", "--data", "sample", "-o", folder / "default.json")
    for kind in KINDS[1:]:
        run("train", kind, "--data", scratch / f"{kind}.csv", "-o", folder / f"{kind}.safetensors")


def save(name, entries):
    """An entry a line, so that the file is short and can still be read."""
    lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (FIXTURES / name).write_text(f"{{\n{lines}\n}}\n")


def main(scratch):
    shutil.rmtree(FIXTURES, ignore_errors=True)
    make_study(FIXTURES / "study")
    make_collection(FIXTURES / "collection", scratch)
    gave = {name: surface.opened(FIXTURES / name, scratch / name) for name in ("study", "collection")}
    gave["agreement"] = run("agreement", FIXTURES / "study")
    make_weights(FIXTURES / "weights", scratch)
    save("results.json", gave | {kind: surface.weighed(kind) for kind in KINDS})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
