"""The judging page (Syed et al. 2023, Appendix B): what it shows, and which answers it accepts."""

import string
from dataclasses import replace

from transformers_pt.core.frames import OTHER
from transformers_pt.judging.assignment import Panel
from transformers_pt.judging.store import SCALES, Judgment, Store
from transformers_pt.text.contact_details import masked
from transformers_pt.web.application import render

_FRAME_KEYS = [letter for letter in string.ascii_lowercase if letter not in "bns"]  # back, noisy, skip
_FITS = 2  # "rather relevant"


class Pages:
    def __init__(self, store: Store, panel: Panel) -> None:
        self.store, self._panel = store, panel

    @property
    def panel(self) -> Panel:
        """A judge may be set aside while the study is being served."""
        return replace(self._panel, aside=tuple(self.store.set_aside()))

    def absence(self, judge: str) -> str:
        """Why nobody judges under this name, if that is so."""
        if judge in self.store.set_aside():
            return f"{judge} has been set aside, and has nothing more to judge. The answers are kept."
        return "" if judge in self._panel.judges else "There is no such judge."

    def progress(self, judge: str) -> tuple[list[str], dict[str, Judgment]]:
        """The judge's items in order, and the judgments of those that are done, the latest last."""
        judgments = sorted(self.store.judgments(), key=lambda each: each.number)
        queue = self.panel.queue(judge, self.store.items(), judgments)
        listed = set(queue)
        return queue, {each.item: each for each in judgments if each.judge == judge and each.item in listed}

    def start(self, notice: str = "") -> str:
        judges = {judge: self.progress(judge) for judge in self.panel.active}
        return render("judging/start.html", judges=judges, notice=notice)

    def onward(self, judge: str, after: str | None = None) -> str:
        """The address of the next item that is still to judge, coming round to those that were skipped."""
        queue, done = self.progress(judge)
        at = queue.index(after) + 1 if after in queue else 0
        return f"/{judge}/{_first_open(queue[at:] + queue[:at], done)}"

    def done(self, judge: str, skipped: str | None = None) -> str:
        queue, done = self.progress(judge)
        back = skipped if skipped in queue else _answered_before(None, done)
        study = self.store.identity()
        return render("judging/done.html", study=study, judge=judge, queue=queue, done=done, back=back)

    def item(self, judge: str, item: str, skipped: str | None = None) -> str | None:
        """`skipped` is the item that the judge came from, if that was not by answering it."""
        queue, done = self.progress(judge)
        if item not in queue or not (shown := self.store.shown(item)):
            return None
        at = queue.index(item)
        return render(
            "judging/item.html",
            study=self.store.identity(),
            judge=judge,
            queue=queue,
            done=done,
            at=at,
            back=skipped if skipped in queue else _answered_before(item, done),
            ahead=_first_open(queue[at + 1 :], done),
            shown={part: masked(shown[part]) for part in ("title", "post", "text")},
            frame=self.store.frames()[shown["frame"]],
            others=self._others(shown["frame"]),
            keys=_FRAME_KEYS,
            given=done.get(item, Judgment(judge, item, {})),
        )

    def answer(self, judge: str, item: str, form: dict[str, list[str]]) -> Judgment:
        """The judgment in a submitted form. A ValueError tells the judge what it lacks."""
        if not (shown := self.store.shown(item)):
            raise ValueError("This item is not in the study.")
        if "noisy" in form:
            return Judgment(judge, item, {}, noisy=True)
        if any(form.get(scale) not in (["0"], ["1"], ["2"], ["3"]) for scale in SCALES):
            raise ValueError("Answer all three questions, or mark the text as noisy.")
        grades = {scale: int(form[scale][0]) for scale in SCALES}
        if grades["frame"] >= _FITS:
            return Judgment(judge, item, grades)
        others = tuple(dict.fromkeys(form.get("other", [])))
        if not others or not set(others) <= self._others(shown["frame"]).keys():
            raise ValueError("Choose at least one frame that fits better, or “None of these”.")
        return Judgment(judge, item, grades, other_frames=others)

    def _others(self, frame: str) -> dict[str, tuple[str, str]]:
        frames = self.store.frames()
        frames.setdefault(OTHER, ("None of these", "No listed frame fits."))
        return {name: wording for name, wording in frames.items() if name != frame or name == OTHER}


def _first_open(items: list[str], done: dict[str, Judgment]) -> str:
    return next((item for item in items if item not in done), "done")


def _answered_before(item: str | None, done: dict[str, Judgment]) -> str | None:
    """Where Back leads: through the judge's answers, from the latest to the earliest."""
    answered = list(done)
    earlier = answered[: answered.index(item)] if item in done else answered
    return earlier[-1] if earlier else None
