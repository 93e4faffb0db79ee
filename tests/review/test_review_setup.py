"""From a file to its themes, and the edits that need a model. The models are the stand-ins."""

from dataclasses import replace

import pytest
from reviews import AIR, ANSWERS, CAT, CLAIM, CLOSED, COST, FAIR, OPEN, Client, survey

import transformers_pt as tp
from transformers_pt.analysis.finding import run
from transformers_pt.analysis.review.mapping import Mapper
from transformers_pt.models.llm.endpoint import Endpoint

PETS = "My cat sleeps"


def set_up(client, **fields):
    client.post("setup", **{"question": "survey", "title": CLAIM, "map": "on"} | fields)
    client.review.mapper.wait()
    return client


@pytest.fixture
def source(tmp_path):
    return survey(tmp_path / "survey.csv")


@pytest.fixture
def client(source):
    return set_up(Client(source.with_suffix(".frames"), source))


def texts(client, name):
    labelled = client.labelled
    return {
        labelled.comments[each.comment].text for each in labelled.members(labelled.code(client.key(name)))
    }


def test_other_groups_and_sides_need_no_model(client, source, monkeypatch):
    monkeypatch.setattr(run, "find", lambda *_: pytest.fail("a model ran"))
    resumed = Client(client.review.session.path, source)
    assert resumed.get("/").title.text.startswith("Themes")
    merge = {"value:Street": ["High Street", "Mill Lane"], "group:Street": ["Centre", "Centre"]}
    sides = {f"answer:{CLOSED}": ["Yes", "No"], f"sign:0:{CLOSED}": "con", f"sign:1:{CLOSED}": "pro"}
    set_up(resumed, by="Street", side=CLOSED, **merge, **sides)
    for given in (source, None):
        assert Client(client.review.session.path, given).get("/").title.text.startswith("Themes")
    (found,) = tp.map_arguments(client.review.session.path)
    assert found.headline.sides["pro"].people == 6
    assert {group for label in found.labels for group in label.groups if "Side" not in group} == {
        "Centre",
        "Farm Road",
    }
    assert b"quux" not in client.review.session.path.read_bytes()


def test_a_map_that_was_cut_short_is_made_later_and_spares_edits(source, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Mapper, "start", lambda _: None)
        client = set_up(Client(source.with_suffix(".frames"), source))
    assert "once the models" in client.post("add", 400, kind="point", name=FAIR)
    resumed, find = Client(client.review.session.path, source), run.find

    def slowly(*arguments):
        monkeypatch.setattr(run, "find", find)
        resumed.post("add", kind="subject", name=PETS)
        return find(*arguments)

    monkeypatch.setattr(run, "find", slowly)
    resumed.review.mapper.start()
    resumed.review.mapper.wait()
    assert texts(resumed, PETS) == {CAT} and FAIR in texts(resumed, FAIR)


def test_only_an_added_point_is_matched(client):
    before = client.labelled.findings.matches
    reply = client.post("add", kind="point", name=PETS)
    assert texts(client, PETS) == {CAT}
    assert client.get(f"/themes{reply['next']}").h1.text == PETS
    assert {key: client.labelled.findings.matches[key] for key in before} == before


def test_a_split_parts_what_was_merged(client):
    client.post("merge", code=client.key(COST), into=client.key(FAIR))
    assert texts(client, FAIR) >= {FAIR, COST}
    client.post("split", code=client.key(FAIR), name="No money is saved", example=client.labelled.keys["r5"])
    assert COST in texts(client, "No money is saved") - texts(client, FAIR) and FAIR in texts(client, FAIR)


def test_a_subject_can_be_made_stricter_or_looser(client):
    client.post("add", kind="subject", name=FAIR)
    key, sizes = client.labelled.subjects[-1].key, []
    for strictness in (0.9, 0, -1):
        client.post("define", code=key, strictness=strictness)
        sizes.append(len(client.labelled.members(client.labelled.code(key))))
    assert sizes[0] <= sizes[1] < sizes[2]


def test_a_reply_is_checked_with_its_parent(tmp_path):
    rows = [f"c{n},{f'c{n - 1}' * bool(n)},{text}" for n, text in enumerate([FAIR, COST, AIR])]
    (source := tmp_path / "survey.csv").write_text("\n".join(["id,parent,text", *rows]))
    client = set_up(Client(tmp_path / "survey.frames", source))
    page = client.get("/check?by=A&kind=stance&skip=c0&skip=c2")
    assert [page.select_one(each).text.strip() for each in (".parent .prose", "#comment")] == [FAIR, COST]


def test_edits_and_stars_outlive_late_responses(client, source):
    client.post("add", kind="subject", name=PETS)
    client.post("rename", code=client.key(FAIR), name="Access to work")
    client.post("move", code=client.key("Access to work"), under=client.key(PETS))
    client.post("delete", code=client.key(AIR))
    client.post("star", comment=client.labelled.keys["r0"], value="yes")
    resumed = Client(client.review.session.path, survey(source, [*ANSWERS, ("Yes", FAIR)]))
    assert "The input has changed" in resumed.get("/").text
    labelled = set_up(resumed).labelled
    point = labelled.code(resumed.key("Access to work"))
    assert "r15" in {each.comment for each in labelled.members(point)}
    outline = tp.map_arguments(client.review.session.path)[0].outline
    assert [x.subject.label for x in outline for each in x.points if each.text == point.label] == [PETS]
    assert labelled.is_starred("r0")
    assert AIR not in {each.label for each in labelled.points}


def test_a_confidential_comment_is_no_quote_and_no_example(tmp_path):
    (discussion,) = tp.read(survey(tmp_path / "survey.csv"), title=CLAIM)
    comments = tuple(replace(each, confidential=each.text == CAT) for each in discussion.comments)
    client = set_up(Client(tmp_path / "survey.frames", [replace(discussion, comments=comments)]))
    key = client.labelled.keys["r13"]
    assert "not be published" in client.post("star", 400, comment=key, value="yes")
    client.post("add", kind="subject", name="Pets", example=key)
    assert client.labelled.code(client.key("Pets")).examples == ()


def test_a_question_can_be_added_and_left_out(tmp_path):
    rows = [f"r{n},{text},I write line number {n}" for n, text in enumerate([FAIR, COST, AIR] * 3)]
    (source := tmp_path / "survey.csv").write_text("\n".join([f"id,{OPEN},Extra", *rows]))
    client = Client(tmp_path / "survey.frames", source, columns={"text": OPEN})
    client.post("ask", column=client.get("/setup").select_one("[name=column]")["value"])
    ids = [each["value"] for each in client.get("/setup").select("[name=question][checked]")]
    for chosen in (ids, ids[1:]):
        client.post("setup", question=chosen)
        assert [each.id for each in tp.Analysis(tmp_path / "survey.frames").discussions] == chosen
    assert len(ids) == 2 and "at least one" in client.post("setup", 400)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a file"),
        (["absent.csv"], "no file or folder"),
        (["absent.frames"], "no such analysis"),
        (["survey.csv", "-o", "survey.html"], "ends in .frames"),
        (["survey.csv", "--by", "Ward"], "no column 'Ward'"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_served(cli, source, monkeypatch, arguments, message):
    monkeypatch.chdir(source.parent)
    status, out, err = cli("review", *arguments)
    assert (status, out) == (2, "") and message in err


def test_a_language_model_codes_the_survey_and_a_theme_that_is_added(source, llm):
    path = source.with_suffix(".frames")
    client = Client(path, source, Endpoint(llm, "small"))
    assert f"sent to the language model small at {llm}" in client.get("/").text
    set_up(client).post("add", kind="point", name="Cleaner air")
    assert set(texts(client, "Cleaner air")) == {AIR}
    assert "(model-written)" in client.get("/").text
    assert tp.Analysis(path).counts().query("kind != 'stance'")["low"].isna().all()
    assert not Client(path, source, Endpoint(llm, "small")).review.preparation.is_outdated
    assert Client(path, source, Endpoint(llm, "large")).review.preparation.is_outdated


def test_consent_is_told_and_is_not_offered_for_the_sides(tmp_path):
    rows = "".join(f"{x},{text},{'No' if n < 2 else 'Yes'}\n" for n, (x, text) in enumerate(ANSWERS[:12]))
    (source := tmp_path / "in.csv").write_text(f"{CLOSED},{OPEN},May we publish your response?\n{rows}")
    page = Client(tmp_path / "in.frames", source).get("/setup")
    assert "Not for publication: 2 responses" in page.text
    assert [x["value"] for x in page.select("fieldset > label > [name=side]")] == [CLOSED, ""]
