"""Setting up: what was read, and from a person's choices to the first themes."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, NamedTuple

from transformers_pt import readers
from transformers_pt.analysis import rerun, running
from transformers_pt.analysis.analysis import Analysis
from transformers_pt.analysis.arguments import options_of
from transformers_pt.analysis.findings import Findings
from transformers_pt.analysis.options import Options
from transformers_pt.analysis.pairing import with_stored_ids
from transformers_pt.analysis.review.changes import PAGE, Change
from transformers_pt.analysis.review.columns import name_of
from transformers_pt.analysis.review.mapping import Mapper
from transformers_pt.analysis.review.session import Session
from transformers_pt.analysis.views.sides import sides_of
from transformers_pt.core.discussion import Discussion
from transformers_pt.core.errors import FramesError
from transformers_pt.system import progress


class Setup(NamedTuple):
    options: Options
    #: The ids of the discussions to analyse.
    chosen: Sequence[str]


class Preparation:
    """`source` is the input, or None if there is only the saved analysis. `given` are as for `summarize`."""

    def __init__(
        self, session: Session, source: Any, discussion: Sequence[str] | None = None, **given: Any
    ) -> None:
        self._session, self.source = session, source
        saved = session.state.analysis
        options = options_of(saved.options if saved.findings else Options(stance=True), **given)
        self._has_own_codes = options.codes != saved.options.codes
        self.read = self._reading(options)
        chosen = running.chosen(self.read, discussion)
        if saved.findings and not discussion:
            chosen = [each for each in chosen if each.id in session.state.findings]
        running.check_columns(chosen, self.read, options, is_saved=source is None)
        #: What the command line or the page has asked for, until it is applied.
        self._asked: Setup | None = Setup(options, [each.id for each in chosen])

    @property
    def setup(self) -> Setup:
        """What the form starts from."""
        return self._asked or Setup(self._session.state.analysis.options, list(self._session.state.findings))

    @property
    def is_outdated(self) -> bool:
        """Whether the input or the command line says something else than the saved analysis."""
        state, (options, chosen) = self._session.state, self.setup
        options = self._with_edits(options).as_stored()
        is_alike = options == state.analysis.options.as_stored() and set(chosen) <= set(state.findings)
        is_other_model = state.llm and any(each.llm != state.llm.name for each in state.findings.values())
        return not is_alike or bool(self.changed or is_other_model)

    @property
    def changed(self) -> list[Discussion]:
        """The analysed discussions whose comments are not those of the input."""
        held = self._session.state.findings
        return [x for x in self.read if x.id in held and x.comments != held[x.id].discussion.comments]

    def load_models(self) -> None:
        """While a person fills in the form: importing them takes longer than the first themes do."""
        with self._session.editing():
            import_module("transformers_pt.analysis.finding.run")

    def read_too(self, column: str) -> None:
        """Take one more column for an open question."""
        (options, chosen), known = self.setup, {each.id for each in self.read}
        texts = [name_of(x.forms[0], x.roles["text"]) for x in self.read if x.forms and "text" in x.roles]
        options = replace(
            options, columns=(options.columns or {}) | {"text": [*dict.fromkeys([*texts, column])]}
        )
        self.read = with_stored_ids(self.read, self._reading(options))
        self._asked = Setup(options, [*chosen, *(each.id for each in self.read if each.id not in known)])

    def apply(self, id: str, chosen: Sequence[str], mapper: Mapper, **choices: Any) -> None:
        """Returns once the first themes are saved. The `choices` replace those fields of the options."""
        session = self._session
        with session.editing():
            if id in session.refresh().history:
                return
            options = replace(self._with_edits(self.setup.options), **choices)
            read = self.read if options.title == self.setup.options.title else self._reading(options)
            if not (discussions := [each for each in read if each.id in chosen]):
                raise FramesError("Choose at least one question to analyse.")
            options = _plainest(options, discussions)
            running.check_columns(discussions, read, options, is_saved=self.source is None)
            made = Analysis.of(options, [self._found(x, options, 1 / len(discussions)) for x in discussions])
            left_out = {each.id for each in read if each.id not in chosen and self.source is not None}

            def onto(held: Analysis) -> Analysis:
                whole = rerun.onto(held, made)
                kept = tuple(each for each in whole.findings if each.discussion.id not in left_out)
                return held.changed(options=options, findings=kept, log=whole.log)

            session.rewrite(onto, Change("Set up").rows(id, PAGE))
            session.refresh(anyway=True)  # without the columns that are not in use, as the file has it
            self.read, self._asked, self._has_own_codes = read, None, False
        mapper.start()

    def _with_edits(self, options: Options) -> Options:
        """Codes may have been edited since the command line was read."""
        return (
            options
            if self._has_own_codes
            else replace(options, codes=self._session.state.analysis.options.codes)
        )

    def _reading(self, options: Options) -> list[Discussion]:
        saved = self._session.state.analysis
        if self.source is None:
            return readers.read(saved.discussions, title=options.title)
        read = readers.read(self.source, title=options.title, columns=options.columns)
        if saved.findings:
            rerun.check(saved, read := with_stored_ids(saved.discussions, read), self._session.path)
        return read

    def _found(self, discussion: Discussion, options: Options, share: float) -> Findings:
        """A first map comes later. A second comes now, so that its points take over the first's checks.

        A language model's comes now too, or each comment would be sent twice.
        """
        held, llm = self._session.state.findings.get(discussion.id), self._session.llm
        is_same = (
            held and held.discussion == discussion and held.made_with == options.fingerprint(discussion.id)
        )
        if held and is_same and not held.owes(llm) and not (llm and options.stance and not held.map):
            return replace(held, discussion=discussion)  # with all its columns
        self._session.doing = "Loading the models"
        from transformers_pt.analysis.finding import run

        run.check(options)
        options = options if llm or (held and held.map) else replace(options, stance=False)
        with progress.step("", share):
            found = run.find(discussion, options, llm=llm)
        return replace(found, note=held.note if held else running.note_on(self.source))


def _plainest(options: Options, discussions: Sequence[Discussion]) -> Options:
    """Ruling out a closed question makes the models run again, so it is done only if one would be used."""
    usual = replace(options, side_column=None)
    is_needless = options.side_column == "" and not any(sides_of(x, usual).headline for x in discussions)
    return usual if is_needless else options
