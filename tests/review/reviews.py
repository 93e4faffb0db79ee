"""A review in this process, and the forms that its page sends."""

import html
import uuid

import pandas as pd
from bs4 import BeautifulSoup

from transformers_pt.analysis.review.mapping import Mapper
from transformers_pt.analysis.review.preparation import Preparation
from transformers_pt.analysis.review.session import Session
from transformers_pt.web.review.page import Review
from transformers_pt.web.review.routes import reviewing

CLAIM = "Buses should be free"
CLOSED, OPEN = "Do you support free buses?", "Comments"
FAIR, COST = "Free buses help poor workers reach jobs.", "Free buses would not save taxpayers money."
AIR, CAT = "Free buses make city traffic much cleaner.", "My cat sleeps all day."
NAMED = "Ask Mrs Example at 12 Mill Lane how free buses help poor workers."
MARKUP = '<img src=x onerror="document.title=1"> <b>bold</b> & "quoted" </textarea>'
ANSWERS = [
    *[("Yes", FAIR)] * 5,
    *[("No", COST)] * 4,
    *[("Yes", AIR)] * 3,
    ("Yes", NAMED),
    ("No", CAT),
    ("No", f"<p>{html.escape(MARKUP)}</p>"),
]
STREETS = ["High Street", "Mill Lane", "Farm Road"]


def survey(path, answers=ANSWERS):
    """Model-written."""
    rows = [(f"r{n}", STREETS[n % 3], f"quux{n}", *each) for n, each in enumerate(answers)]
    pd.DataFrame(rows, columns=["id", "Street", "Postcode", CLOSED, OPEN]).to_csv(path, index=False)
    return path


class Client:
    def __init__(self, path, source=None, llm=None, **given):
        session = Session(path, llm)
        self.review = Review(session, Preparation(session, source, **given), Mapper(session))
        self.application = reviewing(self.review)
        self._http = self.application.test_client()

    @property
    def question(self):
        return next(iter(self.review.session.state.findings), "")

    @property
    def labelled(self):
        return self.review.session.state.labelled(self.question)

    def get(self, address):
        reply = self._http.get(address, follow_redirects=True)
        assert reply.status_code == 200, reply.text
        return BeautifulSoup(reply.text, "html.parser")

    def post(self, action, status=200, **fields):
        form = {"id": str(uuid.uuid4()), "action": action, "q": self.question, **fields}
        reply = self._http.post("/change", data=form, headers={"Origin": "http://localhost"})
        assert reply.status_code == status, reply.text
        return reply.json if status == 200 else reply.text

    def undo(self, by=""):
        return self.post("undo", change=self.review.status(by)["last"]["id"], by=by)

    def key(self, name):
        return next(code.key for code in self.labelled.counted.values() if code.label == name)

    def decide(self, name, comment, value, **more):
        key = self.key(name)
        fields = {"code": key, "meaning": self.labelled.meanings[key], "comment": self.labelled.keys[comment]}
        return self.post("decide", value=value, **fields | more)

    def shown(self, by, kinds=("stance", "point")):
        """The id of the comment that this checker gets, and the form's hidden fields."""
        form = self.get(f"/check?by={by}" + "".join(f"&kind={each}" for each in kinds)).find(id="answer")
        fields = {}
        for each in form.select("[type=hidden]:not([name=action])"):
            fields.setdefault(each["name"], []).append(each["value"])
        return next(x for x, key in self.labelled.keys.items() if [key] == fields["comment"]), fields

    def check(self, truth, by="A", shown=None, **instead):
        name, fields = shown or self.shown(by)
        has = [code.key for code in self.labelled.points if name in truth.points.get(code.label, ())]
        self.post("check", **fields | {"has": has, "stance": truth.stances[name]} | instead)
        return name
