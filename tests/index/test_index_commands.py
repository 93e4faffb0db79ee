import csv
import io
import json

import pytest
from threads import BUSES, CAMERAS, everything, pairs, table, thread

import transformers_pt as tp

JANUARY, FEBRUARY = 1579000000, 1581000000


def dump(path, *records):
    path.write_text("".join(f"{each if isinstance(each, str) else json.dumps(each)}\n" for each in records))
    return path


def post(name, subreddit="debate", time=JANUARY):
    return {"id": name, "title": f"On {name}", "selftext": "", "subreddit": subreddit, "created_utc": time}


def comment(name, thread, subreddit="debate"):
    link = {"link_id": f"t3_{thread}", "parent_id": f"t3_{thread}", "subreddit": subreddit}
    return {"id": name, "body": f"Comment {name} is about money.", "created_utc": FEBRUARY, **link}


def test_index_says_what_it_did_and_what_the_index_holds(cli, tmp_path):
    first, second = table(tmp_path / "a.csv", BUSES.values()), table(tmp_path / "b.csv", CAMERAS.values())
    assert "1 added, 0 updated, 0 unchanged" in cli("index", first, "-o", tmp_path / "index")[1]
    status, out, _ = cli("index", first, second, "-o", tmp_path / "index")
    assert status == 0
    assert "1 added, 0 updated, 1 unchanged" in out
    assert "2 discussions and 6 searchable comments (1 more" in out
    assert "0 added, 1 updated" in cli("index", first, "--title", "Free buses", "-o", tmp_path / "index")[1]


def test_dumps_are_filtered_and_the_next_month_joins_its_threads(cli, tmp_path, index):
    posts = [post("p"), post("short"), post("cats", "pets"), post("late", time=FEBRUARY)]
    comments = [comment(f"{name}{n}", name) for n in (1, 2) for name in ("p", "late")]
    others = [comment("s", "short"), comment("c1", "cats", "pets"), comment("c2", "cats", "pets")]
    january = dump(tmp_path / "jan", *posts, *comments, '{"id": "cut', *others)
    filters = ["--subreddit", "r/Debate", "--until", "2020-01-31", "--min-comments", 2]
    assert cli("index", january, "-o", index.path, *filters)[0] == 1
    assert "line 9" in (index.path / "problems.txt").read_text()
    february = dump(tmp_path / "feb", comment("p2", "p"), comment("p3", "p"))
    assert cli("index", february, "-o", index.path, "--min-comments", 1)[0] == 0
    assert pairs(everything(index)) == [("p", "p1"), ("p", "p2"), ("p", "p3")]
    assert index.discussions()["title"].tolist() == ["On p"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.csv"], "missing.csv"),
        (["a.csv", "--min-comments", 2], "not a dump"),
        (["dump", "--subreddit", "none"], "no discussion to index"),
        (["dump", "--subreddit", "debate", "--title", "x"], "leave out"),
        (["a.csv", "-o", "a.csv"], "cannot be written"),
    ],
)
def test_a_build_that_cannot_be_done_makes_no_index(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    table(tmp_path / "a.csv", BUSES.values())
    dump(tmp_path / "dump", post("p"), comment("c", "p"))
    status, _, err = cli("index", *arguments, *([] if "-o" in arguments else ["-o", "out"]))
    assert (status, message in err) == (2, True)
    assert not tp.Index("out").built()


def test_search_prints_hits_with_their_sources(cli, built):
    status, out, _ = cli("search", built.path, "police", "criminals", "-k", 1)
    assert status == 0
    assert out.startswith(f" 1. {CAMERAS['1']}\n")
    for part in (
        "cams_1",
        "Crime and punishment",
        "Streets need cameras",
        "https://example.org/cams/1",
        "MiniLM",
    ):
        assert part in " ".join(out.split())
    assert " 2. " not in out


def test_search_limits_and_writes_files(cli, built, tmp_path):
    limits = ["--frames", "economic,morality", "--discussion", "buses"]
    assert cli("search", built.path, "money", *limits, "-o", tmp_path / "hits.jsonl")[0] == 0
    hits = [json.loads(line) for line in (tmp_path / "hits.jsonl").read_text().splitlines()]
    assert [(hit["rank"], hit["text"], hit["votes"]) for hit in hits] == [
        (1, BUSES["1"], 3),
        (2, BUSES["2"], 3),
    ]
    assert hits[1]["bm25"] is None
    assert cli("search", built.path, "zebra", "--method", "bm25")[1].startswith("0 hits")


def test_a_strangers_text_stays_text_and_a_long_one_is_cut_at_the_match(cli, index):
    long = "Nothing to see in this one. " * 40 + "The zebra crossing is new. " + "More of it. " * 60
    index.index(thread("d", "\x1b[2JTitle", {"a": "=cmd() \x1b[31mzebra\u202e", "b": long}))
    out = cli("search", index.path, "zebra")[1]
    assert not set(out) & {"\x1b", "\u202e"}
    assert "… The zebra crossing is new." in out
    rows = csv.DictReader(io.StringIO(cli("search", index.path, "zebra", "--format", "csv")[1]))
    assert {row["docno"]: row["text"] for row in rows} == {"a": "'=cmd() zebra", "b": long}


def test_search_maps_the_hits_under_the_query(cli, built):
    status, out, _ = cli(
        "search", built.path, "Taxes should rise", "--map", "--min-cosine", -1, "--format", "jsonl"
    )
    record = json.loads(out)
    assert (status, record["title"], record["comments"]["read"]) == (0, "Taxes should rise", 6)
    assert "from 2 discussions" in record["note"]
    links = everything(built).set_index("docno")["url"]
    assert record["arguments"]
    assert all(argument["url"] == links[argument["comment"]] for argument in record["arguments"])


@pytest.mark.real_models
def test_a_map_leaves_out_hits_on_other_subjects(cli, built):
    def read(query):
        return json.loads(cli("search", built.path, query, "--map", "--format", "jsonl")[1])["comments"][
            "read"
        ]

    assert (read("Pineapple belongs on pizza"), read("Surveillance deters burglars") in (1, 2)) == (0, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "is empty"),
        (["x", "--frames", "moral"], "Did you mean"),
        (["x", "--format", "html"], "Add --map"),
    ],
)
def test_a_bad_search_exits_2(cli, built, arguments, message):
    status, out, err = cli("search", built.path, *arguments)
    assert (status, out, message in err) == (2, "", True)


def test_hits_are_not_written_over_the_index(cli, built):
    assert cli("search", built.path, "x", "--format", "csv", "-o", built.path / "index.sqlite")[0] == 2
    assert len(built) == 6


def test_searching_where_there_is_no_index_creates_nothing(cli, tmp_path):
    status, _, err = cli("search", tmp_path / "none", "buses")
    assert (status, "there is no index here" in err) == (2, True)
    assert not (tmp_path / "none").exists()
