"""The manual's links lead somewhere, it names all that is public, and its examples run."""

import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pytest

import transformers_pt as tp

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_relative_link_resolves(page):
    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in links if not resolves(link, page)] == []


def test_the_reference_has_every_public_name():
    named = set(re.findall(r"`(\w+)[`(]", prose(ROOT / "docs" / "reference.md")))
    assert set(tp.__all__) - named == set()


def test_the_example_of_learning_to_rank_runs():
    blocks = BLOCK.findall((ROOT / "docs" / "experiments.md").read_text("utf-8"))
    exec(next(code for _, code in blocks if "cross_validate" in code), {})


def fill(sheet):
    """As the guide tells its reader to."""
    book = openpyxl.load_workbook(sheet)
    book["checks"].cell(2, [each.value for each in book["checks"][1]].index("frames") + 1, 1)
    book.save(sheet)


@pytest.mark.parametrize(
    "pages", [["README.md"], ["docs/guide.md", "docs/reports.md"]], ids=["readme", "guide"]
)
def test_the_examples_run_in_order(pages, cli, tmp_path, monkeypatch, llm):
    monkeypatch.chdir(tmp_path)
    for folder in (tmp_path, tmp_path / "docs"):
        folder.mkdir(exist_ok=True)
        shutil.copy(ROOT / "docs" / "survey.csv", folder)
    for language, code in BLOCK.findall("".join((ROOT / page).read_text("utf-8") for page in pages)):
        if language == "python":
            exec(code, {})
        elif language == "json":
            Path("frames.jsonl").write_text(code)
        for line in re.findall(r"^pt-frames (.*)", code.replace("\\\n", ""), re.MULTILINE):
            if "--checks " in line:
                fill(Path("checks.xlsx"))
            if not line.startswith(("batch", "review")):  # one needs dumps, and the other a person
                status, _, err = cli(
                    *shlex.split(line.replace("http://localhost:11434/v1", llm), comments=True)
                )
                assert status == 0, f"{line}\n{err}"
