import json
import shutil
import signal
import sqlite3
import subprocess
import sys
import tarfile
import tomllib
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

import pandas as pd
import pyterrier as pt
import pytest
from threads import BUSES, CAMERAS, both, everything, pairs, table, thread

import transformers_pt as tp
from transformers_pt.index import build as builder
from transformers_pt.index import database, records
from transformers_pt.index.build import building
from transformers_pt.models.bundle import SHIPPED, bundle

TEXTS = [BUSES[key] for key in "123"]


def texts_by_discussion(index):
    return everything(index).groupby("discussion")["text"].agg(sorted).to_dict()


def test_a_discussion_is_stored_whole_but_for_other_cells(index):
    extra = tp.Comment("x", "a\0b *c*", "gone", stance="con", plain=True)
    given = both()[0]
    given = replace(
        given, post="Why not?", community="c", left_out=2, comments=(extra, *given.comments[::-1])
    )
    index.index(replace(given, comments=tuple(replace(c, columns=(("age", "41"),)) for c in given.comments)))
    with database.reading(index.path) as stored:
        assert asdict(records.load(stored, "buses")) == asdict(given)
    assert index.discussions().to_numpy().tolist() == [["buses", "Buses should be free", 5, 4]]


def test_adding_in_steps_and_again_gives_the_index_of_one_build(index, built):
    buses, cameras = both()
    early = replace(buses, comments=(buses.comments[0], replace(buses.comments[1], text="An early draft.")))
    for step in (early, cameras, buses, [buses, cameras, buses]):
        index.index(step)
    assert len(index) == 6
    for query in ("police money", "early draft"):
        pd.testing.assert_frame_equal(index.retriever().search(query), built.retriever().search(query))


def test_a_later_part_of_a_thread_joins_the_earlier(index):
    buses = both()[0]
    index.index(replace(buses, comments=buses.comments[:1]))
    index.index(tp.Discussion("buses", comments=buses.comments[1:]))
    hits = everything(index).set_index("docno")
    assert (len(hits), hits["parent"]["2"], set(hits["title"])) == (3, "1", {"Buses should be free"})


def test_a_comment_that_was_deleted_since_is_no_longer_found(index):
    index.index(both()).index(thread("buses", "Buses should be free", BUSES | {"3": "[deleted]"}))
    assert index.retriever(method="bm25").search("ridership").empty
    assert len(index) == 5


SURVEY = [f"Answer {n} is about the cost of buses." for n in range(53)] + [
    "Answer 0 is about the cost of buses."
]


@pytest.mark.parametrize(
    "later",
    [SURVEY[:3], [*SURVEY[:2], "Another."], SURVEY[:-1], ["Edited.", *SURVEY[1:]], [*SURVEY[1:], *TEXTS]],
    ids=["three", "two and a new one", "without a repeat", "edited", "longer"],
)
def test_no_stored_comment_goes_unless_that_is_asked_for(index, cli, tmp_path, later):
    index.index(table(tmp_path / "survey.csv", SURVEY))
    status, _, err = cli("index", path := table(tmp_path / "other" / "survey.csv", later), "-o", index.path)
    assert (status, "of the 54 comments" in err, "--replace" in err) == (2, True, True)
    assert texts_by_discussion(index) == {"survey": sorted(SURVEY)}
    assert cli("index", path, "-o", index.path, "--replace")[0] == 0
    assert texts_by_discussion(index) == {"survey": sorted(later)}


def test_the_refusal_comes_before_any_work(index, tmp_path, monkeypatch):
    index.index(table(tmp_path / "survey.csv", SURVEY))
    monkeypatch.setattr(builder, "_COMMENTS_AT_ONCE", 1)
    monkeypatch.setattr(builder.scoring, "scored", lambda *_: pytest.fail("Comments were encoded."))
    with pytest.raises(tp.FramesError, match="replace=True"):
        index.index([*both(), table(tmp_path / "survey.csv", SURVEY[:3])])


def test_names_go_when_the_same_answers_come_again_without_them(index):
    for author in ("Firstname Surname", "respondent 1"):
        index.index(tp.Discussion("d", comments=(tp.Comment("1", TEXTS[0], author=author),)))
    assert (list(everything(index)["author"]), b"surname" in held(index.path)) == (["respondent 1"], False)


def test_a_grown_table_keeps_its_title(index, tmp_path):
    index.index(table(tmp_path / "survey.csv", TEXTS), title="Free buses")
    index.index(table(tmp_path / "survey.csv", ["A new one.", *TEXTS[::-1]]))
    assert index.discussions().to_numpy().tolist() == [["survey", "Free buses", 4, 4]]


def test_replace_takes_an_unrelated_namesakes_place_but_not_that_of_its_own_input(index, tmp_path):
    index.index(table(tmp_path / "survey.csv", SURVEY))
    both_new = table(tmp_path / "n/survey.csv", TEXTS), table(tmp_path / "s/survey.csv", CAMERAS.values())
    index.index(both_new, replace=True)
    assert texts_by_discussion(index) == {"survey": sorted(TEXTS), "survey~2": sorted(CAMERAS.values())}


def test_a_link_that_all_rows_share_makes_no_two_of_them_one(index, tmp_path):
    def add(texts):
        pd.DataFrame({"text": texts, "url": "https://example.org/page"}).to_csv(
            tmp_path / "t.csv", index=False
        )
        index.index(tmp_path / "t.csv")

    add(SURVEY)
    add(TEXTS)
    assert texts_by_discussion(index) == {"t": sorted(SURVEY), "t~2": sorted(TEXTS)}


def test_a_post_with_no_comments_is_not_replaced_by_a_namesake(index):
    index.index(tp.Discussion("1", "Trams", "Why not?")).index(tp.Discussion("1", "Parks", "More trees."))
    assert index.discussions()["title"].tolist() == ["Trams", "Parks"]


def held(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file()).lower()


def test_no_unused_column_is_stored(index, tmp_path):
    rows = {
        "Comment": [*TEXTS, ""],
        "Contact": [f"person{n}@example.org" for n in range(4)],
        "Ward": "Zetland",
    }
    pd.DataFrame(rows).to_csv(tmp_path / "survey.csv", index=False)
    stored = held(index.index(tmp_path / "survey.csv").path)
    assert [word in stored for word in (b"ridership", b"example.org", b"zetland")] == [True, False, False]


@pytest.mark.parametrize("url", [None, "https://example.org/{}"])
@pytest.mark.parametrize("was_public", [False, True])
def test_a_confidential_response_is_neither_found_nor_stored(index, was_public, url):
    comments = [tp.Comment(str(n), text, url=url and url.format(n)) for n, text in enumerate(TEXTS)]
    if was_public:
        index.index(tp.Discussion("d", comments=tuple(comments)))
    comments[2] = replace(comments[2], confidential=True)
    for more in ([], [tp.Comment("9", "A late one.", url=url and url.format(9))]):
        index.index(tp.Discussion("d", comments=(*comments, *more)))
        assert texts_by_discussion(index) == {"d": sorted([*TEXTS[:2], *(each.text for each in more)])}
        assert b"idership" not in held(index.path)


def test_a_confidential_document_is_not_stored(index):
    index.index([{"docno": "a", "text": TEXTS[2], "confidential": True}, {"docno": "b", "text": TEXTS[0]}])
    assert (len(index), b"idership" in held(index.path)) == (1, False)


def test_a_table_with_links_whose_rows_shift_doubles_none(index, tmp_path):
    rows = pd.DataFrame(
        {"text": [*TEXTS, *CAMERAS.values()], "url": [f"https://example.org/{n}" for n in range(6)]}
    )
    for version in (rows, rows.drop(index=4)):
        version.to_csv(tmp_path / "links.csv", index=False)
        index.index(tmp_path / "links.csv", replace=True)
    assert texts_by_discussion(index) == {"links": sorted(rows["text"].drop(index=4))}


def test_two_tables_of_one_name_stay_two_however_often_they_are_added(index, tmp_path, caplog):
    north, south = table(tmp_path / "n/survey.csv", TEXTS), table(tmp_path / "s/survey.csv", CAMERAS.values())
    index.index(north).index(south)
    assert "added as survey~2" in caplog.text
    table(south, [*CAMERAS.values(), "One more."])
    index.index(south).index([south, north])
    assert texts_by_discussion(index) == {
        "survey": sorted(TEXTS),
        "survey~2": sorted([*CAMERAS.values(), "One more."]),
    }


def test_a_copy_under_another_name_counts_once(index, tmp_path, caplog):
    index.index([table(tmp_path / name, TEXTS) for name in ("survey.csv", "survey (1).csv")])
    assert texts_by_discussion(index) == {"survey": sorted(TEXTS)}
    assert "is a copy of the discussion survey" in caplog.text


def test_discussions_with_nothing_to_search_are_kept(index):
    index.index([tp.Discussion("empty", "A post"), thread("gone", "", {"1": "[removed]"})])
    assert (len(index), len(index.discussions())) == (0, 2)
    assert index.retriever().search("money").empty
    assert index.index(both()).retriever(discussion="empty,gone").search("money").empty
    assert len(everything(index)) == 6


def test_the_indexer_ends_a_pipeline_of_documents(index):
    documents = [
        {"docno": "a", "body": TEXTS[0], "discussion": "d", "votes": 2.0},
        {"docno": "b", "body": TEXTS[1], "discussion": "e", "votes": float("nan")},
        {"docno": 7, "body": TEXTS[2], "discussion": "d", "parent": "a"},
    ]
    (pt.apply.text(lambda row: row["body"]) >> index.indexer()).index(iter(documents))
    index.index([{"docno": "a", "text": "Changed.", "discussion": "d"}, {"docno": "c", "text": "New."}])
    assert texts_by_discussion(index) == {"d": ["Changed.", TEXTS[2]], "documents": ["New."], "e": [TEXTS[1]]}
    with pytest.raises(tp.FramesError, match="Document 2 needs a docno and a text"):
        index.index([{"docno": "y", "text": "Fine."}, {"docno": "z", "body": "No text."}])


def test_an_index_keeps_the_frames_that_it_was_built_with(index, tmp_path):
    own = tmp_path / "frames.jsonl"
    own.write_text(json.dumps({"frame": "policing", "sentences": ["Police catch criminals and cut crime."]}))
    index.indexer(variants=own).index(both()[0])
    own.unlink()
    assert index.index(both()[1]).retriever(frames="policing").search("police")["docno"][0] == "cams/1"
    assert {frame for scores in everything(index)["frame_scores"] for frame in scores} == {"policing"}
    with pytest.raises(tp.FramesError, match="those of builtin differ"):
        index.indexer(variants="builtin").index(both())


def test_another_encoder_is_refused(built, tmp_path):
    shutil.copytree(bundle().encoder.checkpoint.file("tokenizer.json").parent, tmp_path / "encoder")
    (tmp_path / "bundle.json").write_text('{"encoder": "encoder"}')
    other = tp.Index(built.path, models=tmp_path)
    for use in (lambda: other.retriever().search("money"), lambda: other.index(both())):
        with pytest.raises(tp.FramesError, match=r"built with the encoder Xenova/all-MiniLM-L6-v2 .*, not"):
            use()


def test_the_bundle_is_recorded_and_new_weights_renew_the_frame_scores(index, tmp_path):
    weights, models = json.loads((SHIPPED / "default.json").read_text()), tmp_path / "models"
    weights["fit"]["threshold"] = 2  # so that no comment discusses any frame
    models.mkdir()
    (models / "default.json").write_text(json.dumps(weights))
    index.index(both())
    assert len(index.retriever(frames="economic").search("money")) == 2
    tp.Index(index.path, models=models).index(both()[0])
    assert index.retriever(frames="economic").search("money").empty
    moved = models.rename(tmp_path / "moved")
    with pytest.raises(tp.FramesError, match="which is not there"):
        everything(index)
    assert len(everything(tp.Index(index.path, models=moved))) == 6


_STALLING_BUILD = """
import sys
from pathlib import Path

import transformers_pt as tp
from transformers_pt.index.build import building

changed = tp.Comment("1", "Half done.", url="https://example.org/buses/1")
with building(Path(sys.argv[1])) as build:
    build.add(tp.Discussion(name, name, comments=(changed,)) for name in ("buses", "more"))
    build.index.commit()
    print("written", flush=True)
    sys.stdin.read()
"""


def test_a_killed_build_leaves_the_old_index_whole(index):
    before, content = everything(index.index(both())), (index.path / database.FILE).read_bytes()
    command = [sys.executable, "-c", _STALLING_BUILD, index.path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as build:
        assert build.stdout.readline() == "written\n"
        pd.testing.assert_frame_equal(everything(index), before)
        with pytest.raises(tp.FramesError, match="another run is writing"):
            index.index(both())
        build.kill()
        assert build.wait() == -signal.SIGKILL
    assert b"Half done" in next(index.path.glob(".*.part")).read_bytes()
    assert (index.path / database.FILE).read_bytes() == content
    assert len(index.index(thread("new", "", {"n": "A new comment."}))) == 7
    assert {path.name for path in index.path.iterdir()} <= {".lock", database.FILE, database.META_FILE}


def test_a_first_build_that_fails_leaves_no_index(index):
    with pytest.raises(KeyboardInterrupt), building(index.path) as build:
        build.add(both())
        raise KeyboardInterrupt
    with pytest.raises(tp.FramesError, match="there is no index here"):
        everything(index)


def test_a_newer_or_damaged_index_is_refused_and_left_alone(index):
    path = index.index(both()).path / database.FILE
    with closing(sqlite3.connect(path)) as stored:
        stored.execute("PRAGMA user_version = 3")
    newer = path.read_bytes()
    for content, message in [
        (newer, "version 3 needs a newer"),
        (newer[:20000], "cannot be read"),
        (b"", "not an index"),
    ]:
        path.write_bytes(content)
        for use in (lambda: everything(index), lambda: index.index(both())):
            with pytest.raises(tp.FramesError, match=message):
                use()
        assert path.read_bytes() == content


def test_damaged_vectors_are_noticed(index):
    path = index.index(both()).path / database.FILE
    with closing(sqlite3.connect(path)) as stored, stored:
        stored.execute("UPDATE blocks SET vectors = zeroblob(length(vectors))")
    with pytest.raises(tp.FramesError, match="its vectors are damaged"):
        everything(index)


def test_a_build_leaves_the_users_files_alone(index, cli, tmp_path):
    index.index(both())
    names = ("index.html", "frames.csv", "problems.txt", database.META_FILE)
    for name in names:
        (index.path / name).write_text("Mine.")
    assert cli("index", table(tmp_path / "survey.csv", TEXTS), "-o", index.path)[0] == 0
    assert {(index.path / name).read_text() for name in names} == {"Mine."}


def test_another_artifact_is_not_overwritten(tmp_path):
    (tmp_path / "pt_meta.json").write_text('{"type": "dense_index", "format": "flex"}')
    with pytest.raises(tp.FramesError, match="another kind of PyTerrier artifact"):
        tp.Index(tmp_path).index(both())


def test_pyterrier_packs_it_and_loads_it_by_the_entry_point(built, tmp_path, monkeypatch):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    ((name, target),) = project["entry-points"]["pyterrier.artifact"].items()
    installed = (
        tmp_path / "site/frames-0.dist-info"
    )  # an editable install keeps the entry points that it began with
    installed.mkdir(parents=True)
    (installed / "METADATA").write_text("Name: frames\nVersion: 0\n")
    (installed / "entry_points.txt").write_text(f"[pyterrier.artifact]\n{name} = {target}\n")
    monkeypatch.syspath_prepend(installed.parent)
    package = built.build_package(str(tmp_path / "index.tar.lz4"), verbose=False)
    with pt.io.autoopen(package, "rb") as packed, tarfile.open(fileobj=packed) as archive:
        archive.extractall(tmp_path / "odd name?#%", filter="data")
    loaded = pt.Artifact.load(str(tmp_path / "odd name?#%"))
    assert isinstance(loaded, tp.Index)
    assert pairs(everything(loaded)) == pairs(everything(built))
