"""`pt.get_dataset("frames:cmv/frame")`, with no import or registration by the user."""

from collections.abc import Iterable

import ir_datasets
import pandas as pd
import pyterrier as pt
from pyterrier.datasets._irds import IRDSDataset

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets.catalogue import collection
from transformers_pt.datasets.registry import PREFIX, register


class FramesProvider(pt.datasets.DatasetProvider):
    def get_dataset(self, name: str) -> pt.datasets.Dataset:
        register()
        return _Dataset(PREFIX + name)

    def list_dataset_names(self) -> Iterable[str]:
        register()
        return [name.removeprefix(PREFIX) for name in ir_datasets.registry if name.startswith(PREFIX)]


class _Dataset(IRDSDataset):
    def get_topics(self, variant: str | None = None) -> pd.DataFrame:
        """The base class would drop `discussion` and `frame` from a variant, and print a needless notice."""
        if variant not in (None, "query", "text"):
            raise FramesError(f"Unknown variant {variant!r} of the topics. Choose from: query, text.")
        topics = pd.DataFrame(self.irds_ref().queries_iter()).rename(columns={"query_id": "qid"})
        # In results, `text` is a document's, so the query's is only given as the variant "text".
        return topics.assign(query=topics[variant or "query"]).drop(columns="text")

    def get_qrels(self, variant: str | None = None) -> pd.DataFrame:
        """On a whole collection, `variant` picks the criterion: by default the first, frame."""
        if self.irds_ref().has_qrels():
            return super().get_qrels(variant)
        return collection(self.irds_ref()).judgments(variant).assign(iteration="0")

    def info_url(self) -> None:
        return None
