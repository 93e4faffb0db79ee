import json
import shutil

import pytest
from samples import CHINESE, ENGLISH, GERMAN, SWAHILI, numbered

import transformers_pt as tp
from transformers_pt.models.runtime.hub import Checkpoint
from transformers_pt.report import index
from transformers_pt.system import locations

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MONEY = ["Steuern, Kosten, Geld!", "Geld: Kosten, Steuern, Kosten.", "Kosten, Geld, Steuern, Geld."]


def discussion(texts, name="d", title="Autos"):
    return tp.Discussion(
        name, title, comments=tuple(tp.Comment(f"c{n}", text) for n, text in enumerate(texts))
    )


def record(report):
    return json.loads(report.render("jsonl"))


def test_german_is_read_with_the_multilingual_models():
    report = tp.summarize(discussion([*GERMAN, *MONEY]))
    found = record(report)
    assert (found["language"], found["language_known"], found["warnings"]) == ("de", True, [])
    assert found["models"]["Sentence encoder"] == MULTILINGUAL
    (economic,) = (section for section in report[0].sections if section.frame.id == "economic")
    assert economic.arguments[0].comment.text in MONEY
    counted = {each.comment.text for each in report[0].in_frame("economic")}
    assert counted >= set(MONEY) and len(counted) <= len(MONEY) + 1  # the stand-in's other words are random
    assert "Language: German (detected)" in report.render("html")


def test_english_asks_for_no_multilingual_file(monkeypatch):
    asked, fetched = [], Checkpoint._fetched
    monkeypatch.setattr(
        Checkpoint, "_fetched", lambda own, *args: asked.append(own.name) or fetched(own, *args)
    )
    assert tp.map_arguments(discussion(ENGLISH, title="Cars should go"))[0].language.code == "en"
    assert not [name for name in asked if "multilingual" in name]


def test_each_discussion_has_its_own_language():
    several = [
        discussion(texts, name, name) for name, texts in {"de": GERMAN, "en": ENGLISH, "zh": CHINESE}.items()
    ]
    together = tp.summarize(several).render("jsonl").splitlines(keepends=True)
    assert [json.loads(line)["language"] for line in together] == ["de", "en", "zh"]
    assert together == [tp.summarize(each).render("jsonl") for each in several]


@pytest.mark.parametrize(("german", "is_switched"), [(5, False), (20, True)])
def test_a_real_share_of_another_language_switches_and_a_small_one_warns(german, is_switched):
    (summary,) = tp.summarize(discussion([*numbered(ENGLISH, 100 - german), *numbered(GERMAN, german)]))
    assert (summary.models["Sentence encoder"] == MULTILINGUAL) is is_switched
    assert any("5% of the comments are in German" in each for each in summary.warnings) is not is_switched
    assert summary.language.code == "en"
    assert summary.absent


def test_an_unknown_language_gets_a_warning_and_no_claim_of_absence():
    report = tp.summarize(discussion(numbered(SWAHILI, 12)), stance=True)
    found = record(report)
    assert "Swahili" in found["warnings"][0]
    assert (found["language"], found["language_known"], found["absent"], found["subjects"]) == (
        "sw",
        False,
        [],
        [],
    )
    assert not report[0].absent
    for format in ("text", "md", "html", "csv"):
        assert not any(each in report.render(format) for each in ("none found", "None of the", ",absent,"))
    table = index.table([index.row(found, "page.html")], list(tp.inventory("builtin").values()))
    assert "0" not in table.splitlines()[1].split(",")


def test_the_flag_wins_over_detection(cli, tmp_path):
    (path := tmp_path / "answers.txt").write_text("\n".join(ENGLISH))
    for command in ("summarize", "map"):
        status, out, _ = cli(command, path, "--language", "de-AT", "--format", "jsonl")
        assert (status, json.loads(out)["language"]) == (0, "de")
        assert json.loads(out)["models"]["Sentence encoder"] == MULTILINGUAL
        status, _, error = cli(command, path, "--language", "Deutsch")
        assert status == 2
        assert "'Deutsch' is not the code of a language" in error
    assert "multilingual" not in tp.summarize(discussion(GERMAN), language="en").render("jsonl")


def test_a_users_bundle_wins_over_detection(tmp_path):
    shutil.copy(locations.WEIGHTS / "default.json", tmp_path)
    (summary,) = tp.summarize(discussion(GERMAN), models=tmp_path)
    assert summary.models["Sentence encoder"] == "Xenova/all-MiniLM-L6-v2, adapted"
    assert "German, which these models do not know" in summary.warnings[0]
    assert not summary.absent


def test_a_map_uses_the_multilingual_points_model_and_the_languages_questions():
    closed, open_ = (
        tp.map_arguments(discussion(GERMAN, title=title))[0]
        for title in ("Soll die Straße gesperrt werden?", "Was soll mit der Straße geschehen?")
    )
    assert "mDeBERTa" in closed.models["Points model"]
    assert "misread sides more often" in closed.warnings[0]
    assert (closed.evidence, open_.evidence) == ("text", "none")


@pytest.mark.parametrize(
    ("about", "text"), [("Parkplatz", "Es fehlen überall Parkplätze."), ("保險", "司機都應該要買保險才對。")]
)
def test_about_finds_its_word_in_the_language(about, text):
    (summary,) = tp.summarize(discussion([text, *(GERMAN if about.istitle() else CHINESE)]), about=about)
    assert text in [each.comment.text for each in summary.in_frame(about.lower())]


@pytest.mark.real_models
def test_about_finds_its_word_in_a_compound_if_the_sentence_is_near():
    texts = ["Mehr Geld durch Lohnsteuern.", "Zum Sommerfest will ich einen Kuchen beisteuern.", *GERMAN]
    (summary,) = tp.summarize(discussion(texts), about="Steuern")
    assert [each.comment.text for each in summary.in_frame("steuern")] == texts[:1]


def test_an_index_keeps_its_language(cli, tmp_path, caplog):
    (path := tmp_path / "answers.txt").write_text("\n".join([*GERMAN, *CHINESE]))
    assert cli("index", path, "-o", tmp_path / "mine", "--language", "de")[0] == 0
    stored = tp.Index(tmp_path / "mine").index(discussion(MONEY, "more"))
    assert (stored.origin.encoder, stored.origin.splitter, len(stored)) == (MULTILINGUAL, "de", 7)
    assert list(stored.retriever(method="bm25").search("空气")["text"]) == CHINESE
    tp.Index(tmp_path / "english").index(discussion(ENGLISH))
    assert "--language de" in cli("index", path, "-o", tmp_path / "english")[2] + caplog.text


def test_a_new_index_detects_its_language_unless_it_is_named(cli, tmp_path):
    (path := tmp_path / "answers.txt").write_text("\n".join(GERMAN))
    cli("index", path, "-o", tmp_path / "mine")
    for built in (tp.Index(tmp_path / "mine"), tp.Index(tmp_path / "python").index(path)):
        assert (built.origin.encoder, built.origin.splitter) == (MULTILINGUAL, "de")
    assert tp.Index(tmp_path / "named", language="en").index(path).origin.encoder != MULTILINGUAL
