"""Table 3 for a paper: `table*` environments that need the booktabs package."""

import re
from pathlib import Path

import pandas as pd

from transformers_pt.evaluation.layout import figure
from transformers_pt.evaluation.significance import ALPHA
from transformers_pt.evaluation.table3.rows import grouped
from transformers_pt.evaluation.table3.table import VARIANTS, Table3
from transformers_pt.evaluation.table3.text import interval, is_tested, pool_cells

_ESCAPES = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
_ESCAPES |= {"<": "$<$", ">": "$>$", "|": "$|$", **{c: "\\" + c for c in "&%$#_{}"}}


def latex(table: Table3) -> str:
    """The models behind the figures come first, as comments, so that the caption can stay short."""
    about = [" ".join(f"% {role}: {value}".split()) for role, value in table.heading.items()]
    name = Path(table.manifest["collection"]["name"]).resolve().name
    tables = [_of_measure(table, measure, name) for measure in table.measures]
    if (cells := pool_cells(table)) is not None:
        caption = "nDCG@5 over judged comments only, beside the published figures."
        shown = cells.apply(_figures).rename(columns=str.capitalize)
        tables.append(_environment(shown, caption, f"{name}-judged", last=cells.index[-1]))
    return "\n\n".join(["\n".join([r"% Needs \usepackage{booktabs}.", *about]), *tables]) + "\n"


def _of_measure(table: Table3, measure: str, name: str) -> str:
    scores, cells = table.scores, {}
    for criterion, column in table.columns(measure).items():
        figures, stars = _figures(scores[column]), table.stars(column)
        # A star takes no room, so that the digits stay aligned.
        cells[criterion.capitalize()] = [
            figures[row] + r"\rlap{$^{*}$}" * int(stars[row]) + _small(interval(table, row, column))
            for row in scores.index
        ]
    frame = pd.DataFrame(cells, scores.index)
    if (scores["judged@5"] < 0.9995).any():
        frame["Judged@5"] = scores["judged@5"].map(figure)
    return _environment(frame, _caption(table, measure, name), f"{name}-{measure}")


def _small(text: str) -> str:
    """Without leading zeros, so that four criteria fit the width of a page."""
    short = re.sub(r"\b0\.|(?<=\b1)\.0(?=0)", ".", text).replace(" ", r"\,")
    return rf"\enspace{{\scriptsize {short}}}" if text else ""


def _figures(values: pd.Series) -> pd.Series:
    """The best in bold, with any that are printed the same."""
    best = figure(values.max())
    return values.map(figure).map(
        lambda text: "--" if text == "-" else rf"\textbf{{{text}}}" if text == best else text
    )


def _caption(table: Table3, measure: str, name: str) -> str:
    columns, heading = table.columns(measure).values(), table.heading
    count = max(map(table.discussions, columns))
    facts = [f"{table.per_topic['qid'].nunique()} topics", f"{count} discussion{'s' * (count > 1)}"]
    facts += ["model-labelled"] * ("model-labelled" in heading["Labelled by"])
    caption = _escaped(f"{measure} on {name} ({', '.join(facts)})")
    caption += r", with 95\% confidence intervals. Best in bold." if count > 1 else ". Best in bold."
    if any(is_tested(table, column) for column in columns):
        caption += (
            rf" $^{{*}}$: differs from {_escaped(str(table.baseline))} (by discussion, Holm, $p<{ALPHA}$)."
        )
    if stand_ins := [role for role, value in heading.items() if "stand-in" in value]:
        caption += f" Stand-ins: {', '.join(stand_ins)}."
    if VARIANTS in heading:
        caption += _escaped(f" {VARIANTS}: {heading[VARIANTS]}.")
    return caption + (" Some texts are from the judged pool only." if "Texts" in heading else "")


def _environment(cells: pd.DataFrame, caption: str, label: str, *, last: str | None = None) -> str:
    def line(name: str, indent: str = "") -> str:
        return " & ".join([f"{indent}{{{_escaped(name)}}}", *cells.loc[name]]) + r" \\"

    groups, body = grouped(name for name in cells.index if name != last), []
    for group, names in groups.items():
        title = rf"\multicolumn{{{cells.shape[1] + 1}}}{{l}}{{\emph{{{group}}}}} \\"
        body += [
            r"\midrule",
            *([title, *(line(n, r"\quad") for n in names)] if len(groups) > 1 else map(line, names)),
        ]
    lines = [
        r"\begin{table*}[t]",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
        rf"\begin{{tabular}}{{l{'c' * cells.shape[1]}}}",
        r"\toprule",
        " & ".join(["Pipeline", *map(_header, cells)]) + r" \\",
        *body,
        *([r"\midrule", line(last)] if last else []),
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{{caption}}}",
        rf"\label{{tab:{re.sub('[^a-z0-9]+', '-', label.lower()).strip('-')}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines)


def _header(name: str) -> str:
    first, _, second = _escaped(name).partition(" ")
    return rf"\shortstack{{{first}\\{second}}}" if second else first


def _escaped(text: str) -> str:
    return "".join(_ESCAPES.get(character, character) for character in " ".join(text.split()))
