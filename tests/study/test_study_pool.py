import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pyterrier as pt
import pytest
from servers import ask
from studies import GRADES, qrels, served

import transformers_pt as tp
from transformers_pt.judging.store import Judgment, Store, digest
from transformers_pt.judging.study import pool

# In the `folder` fixture the votes order the comments b, c, a, and the lengths a, b, c.
SMALL = ["--min-comments", 3, "--frames", "economic", "--depth", 1]


@pytest.fixture
def study(tmp_path):
    return tmp_path / "study"


def docnos(study):
    return sorted(item.docno for item in Store(study).items())


def judge_all(study):
    store = Store(study)
    for item in store.items():
        store.record(Judgment("judge1", item.id, GRADES))


def test_pooling_again_adds_and_loses_nothing(study, folder, cli):
    assert cli("pool", study, folder / "discussions", *SMALL, "--pipelines", "most_voted")[0] == 0
    assert docnos(study) == ["b"]
    judge_all(study)
    before = Store(study).judgments()
    err = cli("pool", study, folder / "discussions", *SMALL, "--pipelines", "most_voted,longest_first")[2]
    assert "2 items: 1 new, 1 in the study already" in err
    assert (docnos(study), Store(study).judgments()) == (["a", "b"], before)
    assert tp.read(study / "discussions") == tp.read(folder / "discussions")


def test_a_topic_is_a_frame_that_every_pipeline_fills(study, folder, cli, tmp_path):
    run = tmp_path / "mine.txt"
    run.write_text("p||economic Q0 a 1 1 x\np||economic Q0 c 2 5 x\np||morality Q0 b 1 1 x\n")
    command = ["pool", study, folder / "discussions", "--pipelines", "most_voted", "--run", run, "--depth", 1]
    status, _, err = cli(*command, "--min-comments", 3)
    assert status == 2 and "p||economic, for which mine has 2" in err and not study.exists()
    assert "p||morality" in cli(*command, "--min-comments", 2)[2]
    assert (study / "topics.tsv").read_text() == "qid\tdiscussion\tframe\np||economic\tp\teconomic\n"
    assert docnos(study) == ["b", "c"]


def test_a_collections_judgments_are_carried_over_and_not_asked_again(study, folder, cli):
    for path in (folder / "qrels").iterdir():
        path.write_text("".join(line for line in path.read_text().splitlines(True) if " c " not in line))
    (folder / "collection.json").write_text('{"labelled_by": "a script"}')
    assert pool(study, collection=folder, pipelines=["most_voted"])["docno"].tolist() == ["c"]
    judge_all(study)
    cli("judge", study, "--export")
    assert list(qrels(study, "frame_relevance").values()) == [3, 0, 2]
    assert tp.collection(study).labelled_by == "a script, in mine; judge1"


def test_a_named_collection_comes_through_unchanged(study, cli):
    assert pool(study, collection="sample", pipelines=["random"]).empty
    cli("judge", study, "--export")
    ours, sample = tp.collection(study), tp.collection("sample")
    assert ours.discussions == sample.discussions and ours.topics.equals(sample.topics)
    for criterion, judged in sample.qrels.items():
        assert sorted(ours.qrels[criterion].to_numpy().tolist()) == sorted(judged.to_numpy().tolist())


def test_ids_tree_votes_and_text_survive(study):
    comments = (
        tp.Comment(
            "1",
            "> quoted\n\nType &amp; or &lt;b&gt; in R&D. é\u2028.",
            None,
            "user_a",
            -4,
            "https://x.invalid/1",
        ),
        tp.Comment("2", "Rejected by a moderator.", "1", withdrawn="rejected"),
        tp.Comment("3", "No votes, and a parent that is absent.", "9"),
    )
    thread = tp.Discussion("my thread", "Q&amp;A", "Why?", comments)
    added = pool(study, thread, pipelines=["random"], min_comments=1, frames=["economic"])
    assert added.to_numpy().tolist() == [["my_thread||economic", "1"], ["my_thread||economic", "3"]]
    assert tp.read(study / "discussions") == [replace(thread, id="my_thread")]
    with pytest.raises(tp.FramesError, match="another version of discussion my_thread"):
        pool(study, replace(thread, post="Edited."), pipelines=["random"])


def test_every_format_is_kept_whole(study):
    files = Path(__file__).parents[1] / "readers" / "files"
    given = tp.read([files / name for name in ("kialo-numbered.txt", "hn-algolia.json", "polis", "convokit")])
    pool(study, given, pipelines=["random"], min_comments=1, frames=["economic"])
    assert tp.read(study / "discussions") == given


@pytest.mark.parametrize("change", [{"text": "No."}, {"votes": 2}, {"parent": "9"}, {"withdrawn": "removed"}])
def test_a_changed_comment_is_refused(study, change):
    comment = tp.Comment("1", "Yes.", votes=1)
    pool(study, tp.Discussion("d", comments=(comment,)), pipelines=["random"], min_comments=1)
    with pytest.raises(tp.FramesError, match="another version of discussion d"):
        pool(study, tp.Discussion("d", comments=(replace(comment, **change),)), pipelines=["random"])


def test_a_score_that_is_now_read_as_unknown_is_no_change(study):
    comment = tp.Comment("1", "Yes.", votes=1)
    pool(study, tp.Discussion("d", comments=(comment,)), pipelines=["random"], min_comments=1)
    assert pool(study, tp.Discussion("d", comments=(replace(comment, votes=None),))).empty


def test_comments_that_share_an_id_are_refused(study):
    with pytest.raises(tp.FramesError, match="Discussion d: comments share an id"):
        pool(study, tp.Discussion("d", comments=(tp.Comment("a b", "Yes."), tp.Comment("a_b", "No."))))


def test_a_stage_and_frames_of_ones_own_reach_the_table(study, folder, cli, tmp_path):
    frames = tmp_path / "frames.jsonl"
    frames.write_text(json.dumps({"frame": "fares", "description": "It is free, or people pay."}))
    shortest = pt.apply.doc_score(lambda row: -len(row["text"]))
    pool(
        study,
        folder / "discussions",
        transformers={"shortest": shortest},
        min_comments=3,
        depth=1,
        variants=frames,
    )
    frames.unlink()
    assert Store(study).frames() == {"fares": ("Fares", "It is free, or people pay.")}
    assert docnos(study) == ["c"]
    assert "Start another study" in cli("pool", study, "--variants", "builtin")[2]
    judge_all(study)
    cli("judge", study, "--export")
    (run := tmp_path / "late.txt").write_text("p||fares Q0 a 1 2 x\np||fares Q0 c 2 1 x\n")
    only = ["--only", "IRFr_BM25,shortest"]
    assert cli("table3", "--collection", study, *only, "--run", run, "--out", tmp_path / "out")[0] == 0
    table = pd.read_csv(tmp_path / "out" / "table3.csv", index_col="name")
    assert table["frame"][["shortest", "late"]].tolist() == pytest.approx([1, 0.63093])  # 1 / log2(3)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("mine.txt", "p||economic a 1", "mine.txt, line 1: expected"),
        ("mine.txt", "\np||economic Q0 z 1 1 x", "line 2: discussion p has no comment z"),
        ("mine.txt", "p||economic Q0 a 1 nan x", "the score is not a number"),
        ("mine.txt", "p||economic Q0 a 1 1 x\n" * 2, "line 2: comment a is ranked twice"),
        ("mine.txt", "q||economic Q0 a 1 1 x", "none of its qids is a topic"),
        ("mine.txt", "", "holds no results"),
        ("default.txt", "p||economic Q0 a 1 1 x", "already called 'default'"),
    ],
)
def test_a_bad_run_is_refused_before_anything_is_written(study, folder, cli, name, content, message):
    (run := study.with_name(name)).write_text(content)
    status, _, err = cli("pool", study, "--collection", folder, "--run", run)
    assert status == 2 and message in err and not study.exists()


def test_a_folder_that_is_no_study_is_left_alone(folder, study, cli):
    assert "this is not a study" in cli("pool", folder, "--sample")[2]
    assert "nothing to pool" in cli("pool", study)[2]


def held(study):
    return b"".join(path.read_bytes() for path in study.rglob("*") if path.is_file())


def test_no_unused_column_is_stored(study, cli, tmp_path):
    (survey := tmp_path / "survey.csv").write_text(
        "Comment,Contact,Ward\nTaxes would rise.,a@example.org,Zetland\n"
        "Fares are too high.,b@example.org,Zetland\n"
        ",c@example.org,Zetland\n"
    )
    assert cli("pool", study, survey, "--pipelines", "random", "--min-comments", 1)[0] == 0
    assert [word in held(study) for word in (b"Taxes would", b"example.org", b"Zetland")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("was_public", [False, True])
def test_a_confidential_response_is_neither_pooled_nor_stored(study, cli, tmp_path, was_public):
    (run := tmp_path / "mine.txt").write_text("d||economic Q0 a 1 2 x\nd||economic Q0 b 2 1 x\n")
    options = {"pipelines": ["random"], "runs": [run], "frames": ["economic"], "min_comments": 1}
    secret, other = tp.Comment("a", "My landlord is a crook."), tp.Comment("b", "Taxes would rise.")
    if was_public:
        pool(study, tp.Discussion("d", comments=(secret, other)), **options)
        judge_all(study)
    for first in (replace(secret, confidential=True), secret):  # an older copy does not publish it again
        pool(study, tp.Discussion("d", comments=(first, other)), **options)
        assert (docnos(study), b"landlord" in held(study)) == (["b"], False)
    with served(Store(study)) as server:
        assert ask(server.address, f"/judge1/{digest('d||economic', 'a')}")[0] == 404
    judge_all(study)
    assert cli("judge", study, "--export")[0] == 0
    assert len(qrels(study, "importance")) == 1 + was_public


@pytest.mark.parametrize(
    "name", ["qrels/importance.qrels", "judgments.tsv", "collection.json", "topics.tsv", "pooled/mine.txt"]
)
def test_a_file_that_the_user_has_changed_stops_the_run_before_any_is_written(study, folder, cli, name):
    (run := study.with_name("mine.txt")).write_text("p||economic Q0 a 1 1 x\n")
    again = ["pool", study, folder / "discussions", "--run", run, "--min-comments", 1, "--frames", "economic"]
    cli(*again)
    judge_all(study)
    assert cli("judge", study, "--export")[0] == cli(*again)[0] == cli("judge", study, "--export")[0] == 0
    (study / name).write_text((study / name).read_text() + "\n")
    Store(study).record(Judgment("judge2", Store(study).items()[0].id, {}, noisy=True))
    before = held(study)
    command = (
        [*again, "--pipelines", "random"]
        if name.startswith(("topics", "pooled"))
        else ["judge", study, "--export"]
    )
    status, _, err = cli(*command)
    assert (status, name in err, held(study) == before) == (2, True, True)


def test_what_a_killed_run_left_is_swept(study, folder):
    pool(study, folder / "discussions", pipelines=["random"], min_comments=1)
    for place in ("", "discussions", "qrels", "pooled"):
        (study / place).mkdir(exist_ok=True)
        (study / place / ".0123456789ab.part").write_text("half")
    pool(study, pipelines=["most_voted"])
    assert not list(study.rglob("*.part"))
