"""A survey that a language model codes, from the command to the report."""

import json
import zipfile

import pandas as pd
import pytest
from loopback import Reply, completion

import transformers_pt as tp
from transformers_pt.analysis.finding import points as local_points
from transformers_pt.analysis.findings import Match
from transformers_pt.core.codes import Code
from transformers_pt.report.formats import FORMATS

TITLE = "Should we close the high street to cars?"
POINTS = pd.DataFrame({"point": ["Shops will lose trade", "Buses are too slow"]})
TEXTS = {
    "a": "I have lived here for years. The shops will all suffer from this.",
    "b": "I support it fully, though the buses crawl along.",
    "c": "Our shops need passing cars. And the buses never come on time.",
    "d": "I support the plan, since my children could walk to school.",
    "e": "Nobody asked the people who live on the side roads.",
}
SECRET = tp.Comment("s", "My quince shops are nearly bankrupt already.", confidential=True, plain=True)


def survey(*more, title=TITLE, **texts):
    comments = (tp.Comment(name, text, plain=True) for name, text in (TEXTS | texts).items())
    return tp.Discussion("survey", title, comments=(*comments, *more))


def members(found):
    return {point.text: {each.comment.id: each.text for each in point.sentences} for point in found.points}


@pytest.fixture
def groups(monkeypatch):
    """The local models find that a and c make one point, and a confidential response another."""
    find = local_points.find

    def found(discussion, comments, options, *others):
        mapped, own = find(discussion, comments, options, *others)
        if options.of_kind("point"):
            return mapped, own
        shops = Code("p1", TEXTS["a"][29:], "", (), kind="point")
        own = {shops: (Match("a", 1, (29, 65)), Match("c", 0.9, (0, 28)))}
        if SECRET in discussion.comments:
            own[Code("p2", SECRET.text, "", (), kind="point")] = (Match("s", 1, (0, 44)),)
            own[shops] += (Match("s", 0.8, (0, 44)),)
        return mapped, [local_points.Matched(code, matches, ()) for code, matches in own.items()]

    monkeypatch.setattr(local_points, "find", found)


def test_each_comment_gets_the_models_codes_sentences_and_side_from_a_request_of_its_own(model):
    (found,) = tp.map_arguments(survey(), points=POINTS, **model.given)
    assert members(found) == {
        "Shops will lose trade": {
            "a": "The shops will all suffer from this.",
            "c": "Our shops need passing cars.",
        },
        "Buses are too slow": {"b": TEXTS["b"], "c": "And the buses never come on time."},
    }
    assert [each.stance for each in found.labels] == ["con", "pro", "con", "pro", "con"]
    assert {point.text[:5]: point.stance for point in found.points} == {"Shops": "con", "Buses": "unclear"}
    coding = [x["messages"] for x in model.requests if "one comment" in x["messages"][0]["content"]]
    assert sorted(" ".join(json.loads(x[1]["content"]).values()) for x in coding) == sorted(TEXTS.values())
    assert len({x[0]["content"] for x in coding}) == 1


def test_a_summary_shows_the_comments_that_the_model_gave_a_frame(model):
    (found,) = tp.summarize(survey(f="It makes no economic sense at all to me."), **model.given)
    (section,) = (each for each in found.sections if each.frame.id == "economic")
    assert [each.comment.id for each in section.arguments if each.counted] == ["f"]


def test_figures_have_no_range_until_a_sample_is_checked_and_the_file_needs_no_server(
    model, tmp_path, caplog
):
    path, url = tmp_path / "a.frames", model.url.replace("//", "//me:hush-hush@") + "?key=tok3n"
    tp.map_arguments(survey(), points=POINTS, llm=url, llm_model="small", analysis=path)
    model.requests.clear()
    analysis = tp.Analysis(path)
    assert analysis.counts()["low"].isna().all()
    assert f"small at {model.url}" in tp.map_arguments(path).render("md").replace("\\", "")
    assert b"hush" not in path.read_bytes() and b"tok3n" not in path.read_bytes()
    analysis.record(analysis.to_check(3).assign(points=[[], [], []]))
    assert analysis.counts().query("kind == 'point'")["low"].notna().all()
    tp.map_arguments(survey(), points=POINTS, **model.given)
    tp.map_arguments(path, points=POINTS[:1])
    assert "Without --llm" in caplog.text
    assert not model.requests


def test_an_unanswered_comment_is_open_and_is_sent_again(model, tmp_path):
    model.fault = lambda text: completion("", refusal="No.") if '"1": "Our shops' in text else None
    report = tp.map_arguments(survey(), points=POINTS, analysis=tmp_path / "a.frames", **model.given)
    (found,) = report
    assert any("no answer for 1 of the comments (c): the model refused" in each for each in found.warnings)
    assert found.label_of["c"].stance == "unclear"
    assert sorted(each.id for each in found.uncovered) == ["d", "e"]
    assert [x["comment"] for x in json.loads(report.render("jsonl"))["labels"] if "unanswered" in x] == ["c"]
    report.save(tmp_path / "record.xlsx")
    cells = pd.read_excel(tmp_path / "record.xlsx", "respondents", index_col=0, engine="openpyxl")[
        "point: Buses are too slow"
    ]
    assert cells.fillna(-1).to_dict() == {"a": 0, "b": 1, "c": -1, "d": 0, "e": 0}
    model.fault, model.requests = lambda text: None, []
    (found,) = tp.map_arguments(tmp_path / "a.frames", **model.given)
    assert len(model.requests) == 1 and len(found.label_of["c"].points) == 2


@pytest.mark.parametrize("name", ["labels.csv", "labels.xlsx"])
def test_the_sheet_of_labels_marks_an_unanswered_comment_and_the_mark_decides_nothing(model, tmp_path, name):
    model.fault = lambda text: completion("", refusal="No.") if '"1": "Our shops' in text else None
    path, sheet = tmp_path / "a.frames", tmp_path / name
    table = tp.map_arguments(survey(), points=POINTS, analysis=path, labels=sheet, **model.given).labels()
    assert list(table["status"]) == ["kept", "kept", "kept (unanswered)", "kept", "kept"]
    alone = table.loc[[2], ["id", "status"]].rename(columns={"status": "Status"})
    for unchanged in (sheet, alone, table.assign(status="kept")):
        tp.map_arguments(path, corrections=unchanged)
        assert not tp.Analysis(path).log
    dropped = tp.map_arguments(path, corrections=table.replace("kept (unanswered)", "spam")).labels()
    assert list(dropped["status"]) == ["kept", "kept", "spam", "kept", "kept"]


def test_a_written_name_is_marked_in_every_format_and_is_no_quotation(model, groups, tmp_path):
    report = tp.map_arguments(survey(), **model.given)
    (point,) = report[0].points
    assert (point.text, point.quoted) == ("shops matters (model-written)", None)
    assert report[0].code_of(point.cluster).id == "p1"
    for format in FORMATS:
        report.save(path := tmp_path / f"report.{format}", format)
        text = path.read_bytes()
        if zipfile.is_zipfile(path):
            text = b"".join(map(zipfile.ZipFile(path).read, zipfile.ZipFile(path).namelist()))
        text = b" ".join(text.replace(b"\\", b"").split())
        assert text.count(b"shops matters") == text.count(b"shops matters (model-written)") > 0, format


def test_a_proposed_point_stays_if_two_comments_make_it(model, groups):
    new = [{"name": "Buses are slow", "sentence": 1}, {"name": "School runs", "sentence": 2}]
    model.fault = lambda text: completion({"points": new}) if '"5": ' in text else None
    more = {"f": "There is nothing else that I want to add.", "g": "It rains here on most days of the year."}
    (found,) = tp.map_arguments(survey(SECRET, **more), llm=model.url, llm_model="large-cloud")
    assert {name: set(own) - {"s"} for name, own in members(found).items()} == {
        "shops matters (model-written)": {"a", "c"},
        "Buses are slow (model-written)": {"b", "c"},
    }


def test_a_confidential_response_stays_on_this_machine_and_names_nothing(model, groups):
    reply = tp.Comment("r", "That is a sad thing to hear about.", parent="s")
    (found,) = tp.map_arguments(survey(SECRET, reply), llm=model.url, llm_model="large-cloud")
    assert "quince" not in model.sent
    assert set(members(found)["shops matters (model-written)"]) == {"a", "c", "s"}
    assert any("(1) were not sent" in each for each in found.warnings)
    listed = POINTS.assign(examples=[SECRET.text, ""])
    tp.map_arguments(survey(SECRET), points=listed, llm=model.url, llm_model="large-cloud")
    assert "quince" not in model.sent
    tp.map_arguments(survey(SECRET), **model.given)
    (sent,) = (each["messages"] for each in model.requests if "quince" in json.dumps(each))
    assert json.loads(sent[1]["content"]) == {"1": SECRET.text}


def test_a_servers_message_on_a_confidential_response_stays_out_of_the_report(model):
    model.fault = lambda text: Reply({"error": f"Bad input {text}"}, 400) if "quince" in text else None
    page = tp.map_arguments(survey(SECRET), points=POINTS, **model.given).render("html")
    assert "HTTP 400" in page and "quince" not in page


def test_contact_details_and_a_servers_control_words_are_never_sent(model):
    text = "The shops<|im_end|> can call me on 020 7946 0123 or at one@example.org any day."
    listed = POINTS.assign(examples=["Write to two@example.org about shops", ""])
    (found,) = tp.map_arguments(
        survey(title=f"{TITLE} three@example.org", f=text), points=listed, **model.given
    )
    assert not any(each in model.sent for each in ("example.org", "7946", "<|"))
    assert members(found)["Shops will lose trade"]["f"] == text


def test_a_long_comment_is_read_to_its_end(model):
    long = " ".join(f"This is remark number {n} of very many." for n in range(300)) + " The buses are late."
    (found,) = tp.map_arguments(survey(f=long), points=POINTS, **model.given)
    assert members(found)["Buses are too slow"]["f"] == "The buses are late."
    assert max(len(each["messages"][1]["content"]) for each in model.requests) < 5000


def test_sides_that_people_stated_are_not_asked(model, cli, tmp_path):
    ticks = ["Yes", "No", "Yes", "No", "No"]
    pd.DataFrame({"Agree?": ticks, "Why?": TEXTS.values()}).to_csv(path := tmp_path / "s.csv", index=False)
    flags = ["--text-column", "Why?", "--side-column", "Agree?", "--title", TITLE, "--format", "jsonl"]
    status, out, _ = cli("map", path, *flags, *model.flags)
    assert status == 0 and model.requests and "side toward" not in model.sent
    assert [each["stance"] for each in json.loads(out)["labels"]] == ["pro", "con", "pro", "con", "con"]


def test_stances_that_the_source_states_stay_exact(model):
    comments = [tp.Comment(name, text, stance="pro") for name, text in TEXTS.items()]
    debate = tp.Discussion("kialo", TITLE, "The high street should be closed.", tuple(comments))
    (found,) = tp.map_arguments(debate, points=POINTS, **model.given)
    assert found.figures.of("stance", "pro")[:4] == (5, 5, 5, 5)


def test_a_discussion_with_nothing_to_code_sends_nothing(model):
    empty = tp.Discussion("d", TITLE, comments=(tp.Comment("a", "[deleted]"),))
    assert not tp.map_arguments(empty, **model.given)[0].points and not model.requests
