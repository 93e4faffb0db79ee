"""How every format words a count: the number matched, a range for the true number, and its basis."""

from collections.abc import Sequence

from transformers_pt.core.estimates import CHECKED, EXACT, UNCHECKED, UNMEASURED, Estimate
from transformers_pt.core.labels import Tally
from transformers_pt.core.summary import Result
from transformers_pt.report import wording

#: For a table's cell.
BASES = {
    EXACT: "exact",
    CHECKED: "a random sample was checked; holds 19 times in 20",
    UNCHECKED: "unchecked; from the models' errors on other discussions; holds 4 times in 5",
    UNMEASURED: "unchecked; the model's errors are not known, so there is no range",
}

_MARGIN = 5  # percentage points
_UNCHECKED = (
    "A “likely” range is unchecked: it comes from the models' errors on other discussions, and holds the "
    "true number four times in five."
)
_UNMEASURED = "A count with no range is only what a model matched: check a random sample before you quote it."


def share(each: Estimate) -> str:
    """Only an exact share is a single figure."""
    low, middle, high = each.shares
    if each.basis in (EXACT, UNMEASURED):
        return wording.percent(middle) * (each.basis == EXACT)
    first, last = min(round(100 * low), 99), round(100 * high)
    return f"{first}–{max(last, first + 1)}%"


def comments(each: Estimate) -> str:
    """The range for the true number."""
    span = f"{round(each.low):,}–{round(each.high):,}"
    return {CHECKED: f"about {round(each.estimate):,}, range {span}", UNCHECKED: f"likely {span}"}.get(
        each.basis, ""
    )


def amount(result: Result, each: Estimate) -> str:
    """The range, in comments and as a share."""
    part = share(each) and share(each) + " weighted" * result.figures.is_weighted
    return f"{comments(each)} ({part})" if comments(each) else part


def has_range(result: Result, kind: str, key: str | int) -> bool:
    """Until someone checks, "cannot tell" is the model's own state and no side that people have."""
    each = result.figures.of(kind, key)
    return each.basis != UNMEASURED and not ((kind, key) == ("stance", "unclear") and each.basis == UNCHECKED)


def matched(result: Result, kind: str, key: str | int, tally: Tally | None = None) -> str:
    """The list that a reader can open. `tally` is its size, if people are counted in a way of their own."""
    tally = tally or Tally.of(result.figures.members[kind, key])
    is_exact = result.figures.of(kind, key).basis == EXACT
    return wording.count(tally._replace(copies=0), result) + " matched" * (not is_exact)


def without_copies(result: Result, kind: str, key: str | int) -> str:
    """Where there are copies they can change any share, even that of a code with none."""
    if not result.total.copies:
        return ""
    whole, own = result.figures.of(kind, key), result.figures.without_copies(kind, key)
    if own.matched == whole.matched and (share(own) == share(whole) or not has_range(result, kind, key)):
        return ""
    figure = amount(result, own) * has_range(result, kind, key)
    size = f"{own.matched:,}" + " matched" * (own.basis != EXACT)
    return f"without copies: {', '.join(filter(None, [size, figure]))}"


def phrase(result: Result, kind: str, key: str | int, tally: Tally | None = None) -> str:
    each, size = result.figures.of(kind, key), matched(result, kind, key, tally)
    figure = amount(result, each) * has_range(result, kind, key)
    parts = [f"{size} ({figure})"] if each.basis == EXACT else [size, figure]
    return "; ".join(filter(None, [*parts, without_copies(result, kind, key)]))


def brief(result: Result, kind: str, key: str | int) -> str:
    """For a list of many."""
    each = result.figures.of(kind, key)
    if each.basis == EXACT:
        return f"{each.matched:,}, {amount(result, each)}"
    return ", ".join(filter(None, [f"{each.matched:,} matched", comments(each)]))


def basis(*results: Result) -> str:
    """What the ranges rest on."""
    every = [each for result in results for each in result.figures.all().values()]
    bases = {each.basis for each in every}
    told = [_checked([each for each in every if each.basis == CHECKED], results)] if CHECKED in bases else []
    told += [_UNCHECKED] * (UNCHECKED in bases) + [_UNMEASURED] * (UNMEASURED in bases)
    if bases == {EXACT}:
        told.append("Every comment has been checked, so the counts are exact.")
    if any(x.knows_people and x.total.people < x.kept for x in results) and bases & {CHECKED, UNCHECKED}:
        told.append("Ranges and shares count comments, not people.")
    if any(each.figures.is_weighted for each in results):
        told.append("Ranges and shares are weighted, and matches are not.")
    return " ".join(told)


def _checked(every: list[Estimate], results: Sequence[Result]) -> str:
    least, most = min(each.checked for each in every), max(each.checked for each in every)
    size = wording.counted(most, "comment") if least == most else f"{least:,} to {most:,} comments"
    begun = sum(any(x.basis == CHECKED for x in each.figures.all().values()) for each in results)
    some = f"{'each of ' * (begun > 1)}{begun} of the {len(results)} questions"
    which = "each question" if begun == len(results) else some
    drawn = f"{size}{f' to {which}' * (len(results) > 1)}, drawn at random"
    told = f"Checked ranges rest on {drawn}, and hold the true number 19 times in 20."
    if skipped := max(each.skipped for each in every):
        return f"{told} They are wider for lack of an answer on {wording.counted(skipped, 'other')}."
    needed = sum(each.figures.checks_needed(_MARGIN / 100) for each in results)
    return told + f" About {needed:,} more checks would bring them all within ±{_MARGIN} points." * bool(
        needed
    )


def scale(result: Result, kind: str) -> float:
    """The most comments that a bar of this kind has to show."""
    return max((_extent(x)[2] for key, x in result.figures.all().items() if key[0] == kind), default=0)


def ends(each: Estimate, most: float | None = None) -> tuple[float, float, float]:
    """For a bar: the low end, the estimate and the high end, as parts of `most` or else of the total."""
    low, middle, high = (x / max(1, most or each.total) for x in _extent(each))
    return low, middle, high


def _extent(each: Estimate) -> tuple[float, float, float]:
    return (
        (0, each.matched, each.matched) if each.basis == UNMEASURED else (each.low, each.estimate, each.high)
    )
