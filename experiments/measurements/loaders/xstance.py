"""Vamvas and Sennrich 2020: Swiss candidates' answers, with their own yes or no. Evaluation only."""

import hashlib
import json
import tarfile
from collections.abc import Iterator
from typing import Any

import pandas as pd

from transformers_pt.system import downloads
from transformers_pt.text.language import shares

_STANCES = {"FAVOR": "pro", "AGAINST": "con"}


def answers(most: int) -> pd.DataFrame:
    """Up to `most` answers to each question in each language, drawn by a hash of their ids.

    The columns are `language`, `claim` (the question in that language), `id`, `text` and `stance`. The file
    does not state languages, so an answer whose own cannot be detected is left out.
    """
    with tarfile.open(downloads.fetch("xstance/data-release-v1.5.zip")) as archive:  # despite its name
        corpus = {each["argument_id"]: each for each in _records(archive, "corpus")}
        questions = [
            x for split in ("train", "dev") for x in _records(archive, f"baseline-queries/queries_{split}")
        ]
    languages = {name: _language(each["argument"]) for name, each in corpus.items()}
    rows = []
    for question in questions:
        language = _language(question["text"])
        own = sorted(
            (name for name in question["relevant_candidates"] if languages[name] == language), key=_hash
        )
        rows += [
            (
                language,
                question["text"],
                str(name),
                corpus[name]["argument"],
                _STANCES[corpus[name]["stance"]],
            )
            for name in own[:most]
        ]
    return pd.DataFrame(rows, columns=["language", "claim", "id", "text", "stance"])


def _records(archive: tarfile.TarFile, name: str) -> Iterator[dict[str, Any]]:
    return map(json.loads, archive.extractfile(f"data-release-v1.5/{name}.jsonl") or ())


def _language(text: str) -> str | None:
    return next(iter(shares([text])), None)


def _hash(name: int) -> bytes:
    return hashlib.sha256(str(name).encode()).digest()
