"""A code's examples, words and strictness."""

import pandas as pd
import pytest
import town

import transformers_pt as tp
from transformers_pt.analysis.findings import Findings, Match
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.views.labels import Labelled
from transformers_pt.core.codes import KINDS, POINT, Code
from transformers_pt.core.discussion import Comment, Discussion
from transformers_pt.datasets.codebook import read_codebook

TEXTS = [
    "The bus is late.",
    "BUS lanes on Mill  Road!",
    "It is bad for business.",
    "> bus\n\nMill Lane, and the road",
    "A near miss on the bus.",
    "A far miss.",
]


def members(kind=POINT, **refinements):
    """The model matched the first four, and each is less likely than the one before."""
    code = Code("c", "Code", "", ("Code",), kind=kind, **refinements)
    thread = Discussion("d", comments=tuple(Comment(str(n), text) for n, text in enumerate(TEXTS)))
    every = tuple(Match(str(n), 0.9 - n / 10, None) for n in range(len(TEXTS)))
    found = Findings(thread, "", None, {}, (), {}, {}, (code,), {code.key: every[:4]}, {code.key: every[4:]})
    return "".join(each.comment for each in Labelled(found, Options()).members(code))


@pytest.mark.parametrize("kind", KINDS)
def test_words_are_whole_and_the_authors_own(kind):
    assert members(kind, must_have=("bus",)) == "01"
    assert members(kind, must_have=("mill road", "Business")) == "12"
    assert members(kind, must_not_have=("bus",)) == "23"
    assert members(kind, must_have=("bus",), must_not_have=("late",)) == "1"


@pytest.mark.parametrize(
    ("strictness", "expected"),
    [(1, ""), (0.5, "01"), (0.25, "012"), (0, "0123"), (-0.5, "01234"), (-1, "012345")],
)
def test_strictness_drops_the_weakest_or_adds_near_misses(strictness, expected):
    assert members(strictness=strictness) == expected


def test_a_near_miss_needs_the_words_too():
    assert members(strictness=-1, must_have=("bus",)) == "014"


@pytest.mark.parametrize("option", ["codebook_out", "points_out"])
@pytest.mark.parametrize("name", ["codes.csv", "codes.xlsx"])
def test_they_come_back_from_a_written_table(tmp_path, option, name):
    own = {"examples": "Late, again\n=No bus", "must have": "bus; bus stop", "must not have": "car"}
    table = pd.DataFrame(
        {"kind": ["point", "subject", "about"], "name": "Buses", "strictness": "-0,25"} | own
    )
    tp.map_arguments(town.discussion(town.TEXTS), codebook=table, **{option: tmp_path / name})
    codes = read_codebook(tmp_path / name, [POINT] if option == "points_out" else KINDS[1:])
    assert {(x.variants, *x.refinements) for x in codes} == {
        (("Buses",), ("Late, again", "=No bus"), ("bus", "bus stop"), ("car",), -0.25)
    }


@pytest.mark.parametrize(
    ("column", "cells", "cause"),
    [
        ("strictness", ["", "high"], "from -1 to 1"),
        ("strictness", ["0.1", "0.2"], "another strictness"),
        ("must have", ["bus", "??"], "has no word"),
        ("codebook format", ["2", "3"], "newer pt-frames"),
    ],
)
def test_a_bad_cell_is_named(tmp_path, column, cells, cause):
    pd.DataFrame({"point": "Buses", "wording": ["a", "b"], column: cells}).to_csv(
        tmp_path / "x.csv", index=False
    )
    with pytest.raises(tp.FramesError, match=f"x.csv, line 3: .*{cause}"):
        read_codebook(tmp_path / "x.csv", [POINT])


def test_only_a_code_that_uses_them_has_another_fingerprint():
    def fingerprint(**own):
        return Options(codes=(Code("c", "Code", "", ("Code",), **own),)).fingerprint("")

    assert fingerprint() == "83e13cdf4069d753"  # as version 0.2.0 gives it
    changes = [{"examples": ("a",)}, {"must_have": ("a",)}, {"must_not_have": ("a",)}, {"strictness": 0.1}]
    assert len({fingerprint(**each) for each in [{}, *changes]}) == 5
