"""The extra header rows of survey tools, which hold the questions and say which are open."""

import re
from dataclasses import dataclass, field, replace

from transformers_pt.readers.tables import contents, questions
from transformers_pt.readers.tables.grids import Grid
from transformers_pt.readers.tables.roles import TEXT_KEYS, key, keys

_OPEN, _CLOSED = "openendedresponse", "response"
# Google and Microsoft write in the language of the form's owner.
_OF_FORMS = frozenset(
    keys(
        "zeitstempel horodateur horodatage marca_temporal carimbo_de_data_hora tijdstempel "
        "informazioni_cronologiche completion_time fertigstellungszeit heure_de_fin hora_de_finalización "
        "hora_de_conclusão tijd_van_voltooien ora_di_completamento respondent_id response_id collector_id "
        "submitted_at ip_hash"
    )
)
_OF_QUALTRICS = frozenset(keys("start_date end_date recorded_date response_id ip_address user_language"))
_PATH = re.compile(r"^(?:[a-z_]{2,}\.)+(?=\w)")
_UNNAMED = re.compile(r"(?:Unnamed: \d+)?")  # as pandas calls them


@dataclass(frozen=True)
class Survey:
    """A grid of respondents only, and what its other rows said."""

    grid: Grid
    #: What was asked in each column, or else its name.
    questions: list[str]
    #: Whether a column takes free text, where the tool says so.
    free: dict[int, bool] = field(default_factory=dict)
    #: A form tool wrote it, so any column of sentences is a question.
    is_form: bool = True
    #: Its `Status` is Qualtrics's, whichever other columns have been removed.
    has_response_type: bool = False

    def is_question(self, at: int) -> bool:
        """Whether a column's wording can stand as a title."""
        wording = self.questions[at]
        is_phrase = self.is_form and " " in wording and key(wording) not in TEXT_KEYS
        return is_phrase or at in self.free or questions.is_question(wording)


def survey_of(grid: Grid) -> Survey:
    if grid.rows and not grid.nests and (found := _qualtrics(grid) or _survey_monkey(grid)):
        return found
    names = [key(name) for name in grid.header]
    if grid.nests:  # a question may be a key inside "answers"
        asked = [_PATH.sub("", name) if questions.is_question(name) else name for name in grid.header]
        return Survey(grid, asked, is_form=False)
    is_form = names[:1] == ["timestamp"] or not _OF_FORMS.isdisjoint(names)
    return Survey(grid, grid.header, is_form=is_form)


def _qualtrics(grid: Grid) -> Survey | None:
    """Under the codes stand the questions and, in CSV, a row of JSON."""
    imports = [at for at, row in enumerate(grid.rows[:2]) if any(c.startswith('{"ImportId"') for c in row)]
    pairs = [(key(code), key(label[:80])) for code, label in zip(grid.header, grid.rows[0], strict=True)]
    in_english = any(label in _OF_QUALTRICS and code in (label, "v1") for code, label in pairs)
    labelled = imports == [1] or (not imports and (in_english or _opens_with_questions(grid)))
    if not labelled and not imports:
        return None
    asked = grid.rows[0] if labelled else grid.header
    free = {at: True for row in imports for at, each in enumerate(grid.rows[row]) if '_TEXT"' in each}
    typed = ("status", "responsetype") in pairs or any(
        '{"ImportId":"status"}' in grid.rows[r] for r in imports
    )
    return Survey(_without(grid, grid.rows[: labelled + len(imports)]), asked, free, has_response_type=typed)


def _opens_with_questions(grid: Grid) -> bool:
    """In any language, and with columns removed: the first row words the codes and holds no number."""
    first, below = grid.rows[0], grid.rows[1:50]
    prompts = [
        questions.is_prompt(first[at]) for at, name in enumerate(grid.header) if questions.is_code(name)
    ]
    is_export = len(_OF_QUALTRICS.intersection(map(key, grid.header))) > 1
    if not below or not (is_export or any(prompts)) or first.count("") > 1:
        return False
    if any(
        cell not in ("", name) and contents.is_value(cell)
        for name, cell in zip(grid.header, first, strict=True)
    ):
        return False
    heads_values = any(
        label and all(cell and contents.is_value(cell) for cell in column)
        for label, *column in zip(first, *below, strict=True)
    )
    return heads_values or (len(prompts) > 1 and all(prompts))


def _survey_monkey(grid: Grid) -> Survey | None:
    """A question stands over its first column only. The second row has each column's kind or option."""
    kinds = [key(each[:80]) for each in grid.rows[0]]
    respondent = next((at for at, name in enumerate(grid.header) if key(name) == "respondentid"), None)
    is_export = "collectorid" in map(key, grid.header) or _CLOSED in kinds or "" in grid.header
    if _OPEN not in kinds and (respondent is None or kinds[respondent] or not is_export):
        return None
    header, question = [], ""
    named = [not _UNNAMED.fullmatch(name) for name in grid.header]
    for at, (name, part) in enumerate(zip(grid.header, grid.rows[0], strict=True)):
        question = name if named[at] else question
        is_whole = all(named[at : at + 2]) or kinds[at] in ("", _OPEN, _CLOSED)
        header.append(question if is_whole else f"{question} - {part}")
    free = {at: kind == _OPEN for at, kind in enumerate(kinds) if kind in (_OPEN, _CLOSED)}
    return Survey(replace(_without(grid, grid.rows[:1]), header=header), header, free)


def _without(grid: Grid, headers: list[list[str]]) -> Grid:
    """Exports that were joined repeat these rows further down."""
    kept = [at for at, row in enumerate(grid.rows) if row not in headers]
    return replace(grid, numbers=[grid.numbers[at] for at in kept], rows=[grid.rows[at] for at in kept])
