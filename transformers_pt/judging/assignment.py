"""Who judges which items, and in what order."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from transformers_pt.judging.store import Item, Judgment, digest


@dataclass(frozen=True)
class Panel:
    judges: tuple[str, ...]
    #: How many items go to every judge; None for all. The others are dealt out, each to one judge.
    shared: int | None = None
    #: The judges whose items go to the others.
    aside: tuple[str, ...] = ()

    @property
    def active(self) -> list[str]:
        return [name for name in self.judges if name not in self.aside]

    def queue(self, judge: str, items: Sequence[Item], judgments: Sequence[Judgment]) -> list[str]:
        """The ids of one judge's items: a topic at a time, and within it in an order of the judge's own.

        `items` are dealt in their order, so adding to their end takes none from a judge. Judges may come
        and go: what one has judged is not dealt to another, unless that was a language model.
        """
        drawn = [item.id for item in items]
        cut = len(drawn) if self.shared is None else self.shared
        dealt = {item for at, item in enumerate(drawn[cut:]) if self._dealt_to(at) == judge}
        own = {each.item for each in judgments if each.judge == judge}
        mine = own | set(drawn[:cut]) | (dealt - {each.item for each in judgments if not each.is_models})
        order = sorted(items, key=lambda item: (item.qid, digest(judge, item.id)))
        return [item.id for item in order if item.id in mine]

    def _dealt_to(self, at: int) -> str:
        """Each item has its own line of heirs, so setting a judge aside moves only that judge's items."""
        turn, seat = divmod(at, len(self.judges))
        others = deque(self.judges[seat + 1 :] + self.judges[:seat])
        others.rotate(-turn)
        return next((name for name in (self.judges[seat], *others) if name not in self.aside), "")
