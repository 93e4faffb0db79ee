"""A language model as one more judge. It sees what people see, and is asked the same three questions."""

import math
import re

from transformers_pt.judging.store import MODEL, SCALES, Judgment, Store
from transformers_pt.models.llm.asking import grades
from transformers_pt.models.llm.endpoint import Endpoint
from transformers_pt.models.llm.prompts import grading


def judge(store: Store, endpoint: Endpoint) -> tuple[str, int]:
    """Grade the items that it has not yet. Returns its name as a judge, and how many got no answer."""
    name, frames = MODEL + re.sub(r"[^\w./:-]", "_", endpoint.model), store.frames()
    done = {each.item for each in store.judgments() if each.judge == name}
    shown = {each.id: store.shown(each.id) or {} for each in store.items() if each.id not in done}
    requests = [
        grading(scale, f"{each['title']}\n{each['post']}".rstrip(), frames[each["frame"]], each["text"])
        for each in shown.values()
        for scale in SCALES
    ]
    given, unanswered = iter(grades(endpoint, requests)), 0
    for item in shown:
        own = {scale: next(given) for scale in SCALES}
        if any(map(math.isnan, own.values())):
            unanswered += 1
        else:
            store.record(Judgment(name, item, {scale: int(grade) for scale, grade in own.items()}))
    return name, unanswered
