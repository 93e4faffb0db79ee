"""Table 3 as people read it, in a terminal or a notebook."""

import pandas as pd

from transformers_pt.analysis.shown import SHOWN
from transformers_pt.evaluation.layout import Page, figure
from transformers_pt.evaluation.significance import ALPHA, LEAST_DISCUSSIONS
from transformers_pt.evaluation.table3.table import Table3, best_variant
from transformers_pt.pipelines import BASELINES


def pages(table: Table3) -> list[Page]:
    """One for each measure, and one for the figures that only the paper's collection has."""
    found = [_page(table, measure, first=not number) for number, measure in enumerate(table.measures)]
    if (cells := pool_cells(table)) is not None:
        notes = [
            "(judged): unjudged comments are skipped, so compare with the last row and not with 0.",
            "(paper): as published, over the paper's 50 topics.",
        ]
        found.append(Page("nDCG@5 on the judged pool", cells, notes=notes))
    return found


def pool_cells(table: Table3) -> pd.DataFrame | None:
    scores, cells = table.scores, {}
    for criterion in [name.removesuffix("_published") for name in scores if name.endswith("_published")]:
        chance = pd.Series({"judged pool in random order": scores[f"{criterion}_random_pool"].iloc[0]})
        cells[f"{criterion} (judged)"] = pd.concat([scores[f"{criterion}_judged_only"], chance])
        cells[f"{criterion} (paper)"] = scores[f"{criterion}_published"].reindex(
            [*scores.index, *chance.index]
        )
    return pd.DataFrame(cells).rename_axis("name") if cells else None


def interval(table: Table3, row: str, column: str) -> str:
    low, high = table.scores.loc[row, [f"{column}_low", f"{column}_high"]]
    return "" if pd.isna(low) else f"[{low:.2f}, {high:.2f}]"


def is_tested(table: Table3, column: str) -> bool:
    return f"{column}_p" in table.scores and table.discussions(column) >= LEAST_DISCUSSIONS


def _page(table: Table3, measure: str, *, first: bool) -> Page:
    scores, cells = table.scores, {}
    for criterion, column in table.columns(measure).items():
        stars = table.stars(column)
        marks = stars.map({True: "*", False: " " if stars.any() else ""})
        cells[criterion] = [
            f"{figure(value)}{marks[row]} {interval(table, row, column)}".rstrip()
            for row, value in scores[column].items()
        ]
    frame = pd.DataFrame(cells, scores.index)
    if not first:
        return Page(measure, frame, notes=_against_the_best(table, measure))
    notes = [*_notes(table, measure), *_against_the_best(table, measure)]
    return Page(f"Table 3: {measure}", frame.assign(**{"Judged@5": scores["judged@5"]}), table.heading, notes)


def _notes(table: Table3, measure: str) -> list[str]:
    columns, notes = table.columns(measure), []
    if "joint" in columns:
        notes.append("joint: the least of a comment's three grades is its gain.")
    if SHOWN in table.scores.index:
        notes.append(f"{SHOWN}: the lists exactly as `summarize` shows them. A frame that it hides scores 0.")
    if max(map(table.discussions, columns.values())) > 1:
        notes.append("In brackets: the 95% confidence interval, with the discussion as the unit.")
    if any(is_tested(table, column) for column in columns.values()):
        test = f"paired t-test by discussion, Holm-corrected in each column, p < {ALPHA}"
        notes.append(f"*: differs from {table.baseline} ({test}).")
    few = [
        c for c, column in columns.items() if f"{column}_p" in table.scores and not is_tested(table, column)
    ]
    if few:
        where = "" if len(few) == len(columns) else f" for {', '.join(few)}"
        count = table.discussions(columns[few[0]])
        notes.append(f"No stars{where}: a test needs {LEAST_DISCUSSIONS} discussions, and this has {count}.")
    return notes


def _against_the_best(table: Table3, measure: str) -> list[str]:
    scores, notes = table.scores, []
    for criterion, column in table.columns(measure).items():
        if f"{column}_p_best" in scores:
            best, p = best_variant(scores, column), scores[f"{column}_p_best"]["default"]
            gain = scores[column]["default"] - scores[column][best]
            test = f" (corrected p = {p:.2g})" if table.discussions(column) >= LEAST_DISCUSSIONS else ""
            notes.append(f"{criterion}: default is {gain:+.3f} on the best variant, {best}{test}.")
            if len(cheap := scores[column][scores.index.isin(BASELINES)]):
                gain = scores[column]["default"] - cheap.max()
                notes[-1] += f" It is {gain:+.3f} on the best baseline, {cheap.idxmax()}."
    return notes
