from collections import Counter
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import pandas as pd
import pyterrier as pt

from transformers_pt.core.codes import Code
from transformers_pt.core.errors import FramesError
from transformers_pt.core.frames import Inventory
from transformers_pt.core.subjects import FOUND, Mention, as_subject
from transformers_pt.models.bundle import Bundle, Models, bundle
from transformers_pt.models.subjects.finding import find_subjects
from transformers_pt.models.subjects.membership import matches
from transformers_pt.models.subjects.space import Space
from transformers_pt.stages.base import Stage
from transformers_pt.stages.sentences import passages_of
from transformers_pt.text.claims import claim
from transformers_pt.text.inventories import write_subjects


@dataclass(eq=False, repr=False, kw_only=True)
class Subjects(Stage):
    """Find each discussion's own subjects, and tell which of them each comment is about.

    It adds `subjects`: a tuple, best first, whose items have `subject` (an id), `span` and `fit`. The first
    line of `query`, if there is one, is the title. With `frames`, it counts those and finds none.
    """

    frames: Inventory | None = None
    models: Models = None

    def transform(self, inp: pd.DataFrame) -> pd.DataFrame:
        self.require(inp, ["discussion", "text"])
        found = {name: self.read(rows)[1] for name, rows in inp.groupby("discussion", sort=False)}
        cells = [found[name][docno] for name, docno in zip(inp["discussion"], inp["docno"], strict=True)]
        return inp.assign(subjects=pd.Series(cells, index=inp.index, dtype=object))

    def inventory(self, rows: pd.DataFrame) -> Inventory:
        """The subjects of one discussion's rows, largest first."""
        return self.read(rows)[0]

    def save(self, rows: pd.DataFrame, path: str | Path) -> None:
        """Write their subjects to a file that you can edit, for `inventory(path)` and `--variants`."""
        write_subjects(self.inventory(rows), Path(path))

    def read(self, rows: pd.DataFrame) -> tuple[Inventory, dict[str, tuple[Mention, ...]]]:
        """One discussion's subjects, and by docno those that each comment is about."""
        pt.validate.columns(rows, includes=["docno", "text"], context=self)
        if "discussion" in rows and (held := rows["discussion"].nunique()) > 1:
            raise FramesError(
                f"The rows hold {held} discussions, each with its own subjects. Give those of one."
            )
        if rows.empty:
            return self.frames or Inventory([], FOUND), {}
        comments, models = rows.drop_duplicates("docno"), bundle(self.models)
        space = Space(passages_of(comments, models), models)
        if self.frames is None:
            subjects = _found(comments, space, models, claim(min(rows["query"])) if "query" in rows else "")
        else:
            subjects = [as_subject(frame) for frame in self.frames.values()]
        mentions = {}
        found = matches(space, subjects, space.passages)
        for docno, passage, own in zip(comments["docno"], space.passages, found, strict=True):
            said = (
                Mention(subjects[at].id, passage.spans[each.sentence], each.fit) for at, each in own.items()
            )
            mentions[docno] = tuple(sorted(said, key=lambda mention: (-mention.fit, mention.subject)))
        sizes = Counter(mention.subject for own in mentions.values() for mention in own)
        subjects.sort(key=lambda subject: (-sizes[subject.id], subject.id))
        return Inventory(subjects, FOUND if self.frames is None else self.frames.name), mentions

    def provenance(self) -> dict[str, str]:
        source = "found in the discussion" if self.frames is None else self.frames.name
        return {"Subjects": source, "Sentence encoder": bundle(self.models).encoder_label}

    def revisions(self) -> dict[str, str]:
        return bundle(self.models).encoder.revisions()


def _found(comments: pd.DataFrame, space: Space, models: Bundle, title: str) -> list[Code]:
    """A subject is named and described in its comments' words, so only those for publication give it."""
    authors = set(comments["author"].dropna()) if "author" in comments else set()
    if "confidential" not in comments or not (is_confidential := comments["confidential"].eq(True)).any():
        return find_subjects(space, title, authors)
    passages = list(compress(space.passages, ~is_confidential))
    return find_subjects(Space(passages, models), title, authors) if passages else []
