"""IRFr_BM25_rr_overlap as one would write it with the stock libraries: `plain_script.py THREAD FRAMES`."""

import json
import re
import sys
from pathlib import Path

import numpy as np
from rank_bm25 import BM25Okapi
from sentence_transformers import SentenceTransformer


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


(post, *comments), frames = (
    [json.loads(line) for line in Path(p).read_bytes().splitlines()] for p in sys.argv[1:]
)
topic = f"{post['title']}\n{post['selftext']}"
texts = [re.sub(r"(?m)^\s*>.*$", "", comment["body"]) for comment in comments]
bm25 = BM25Okapi([words(text) for text in texts])

candidates = {}
for frame in frames:
    ranks = [np.argsort(np.argsort(-bm25.get_scores(words(variant)))) + 1 for variant in frame["sentences"]]
    candidates[frame["frame"]] = np.argsort(-(1 / (60 + np.array(ranks))).sum(axis=0))[:20]

wanted = sorted({int(row) for rows in candidates.values() for row in rows})
vectors = SentenceTransformer("sentence-transformers/all-mpnet-base-v2").encode(
    [topic, *(texts[i] for i in wanted)]
)
overlap = {}
for row, cosine in zip(wanted, vectors[1:] @ vectors[0], strict=True):
    ours, theirs = set(words(texts[row])), set(words(topic))
    overlap[row] = len(ours & theirs) / len(ours | theirs) + cosine
for name, rows in candidates.items():
    print(name, *(comments[row]["id"] for row in sorted(rows, key=lambda row: -overlap[row])[:5]))
