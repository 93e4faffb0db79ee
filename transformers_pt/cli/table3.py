"""Score the 15 variants of Syed et al. 2023, and our default, on a collection."""

import argparse
import logging
import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from transformers_pt.cli import collections, inputs, values
from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.models.llm.endpoint import Endpoint

if TYPE_CHECKING:
    import pyterrier as pt

    from transformers_pt.datasets.collection import Collection
    from transformers_pt.evaluation.table3.table import Table3
    from transformers_pt.evaluation.table3.trial import Trial

logger = logging.getLogger(__name__)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--collection",
        metavar="NAME|DIR|ID",
        help=f"{collections.HELP} (default: the first at hand of sigdial23, cmv and sample)",
    )
    add("--only", type=values.names, metavar="NAME,...", help="score only these rows")
    add(
        "--run",
        dest="runs",
        nargs="+",
        action="extend",
        type=Path,
        default=[],
        metavar="FILE",
        help="TREC run files to score too, or with --only and no texts; a study's own are rows already",
    )
    add(
        "--variants",
        metavar="builtin|sigdial23|FILE",
        help="frames and query variants (default: a study's own, else builtin)",
    )
    add("--out", type=Path, metavar="DIR", help="where the files go (default: results/<collection>)")
    add("--baseline", metavar="NAME", help="the row that the others are tested against (default: IRFr_BM25)")
    add(
        "--measures",
        nargs="+",
        action="extend",
        metavar="MEASURE",
        help="such as nDCG@10 or AP (default: nDCG@5)",
    )
    inputs.add_models(parser)
    inputs.add_llm(parser, "add three rows that re-rank the default's best with the model")
    collections.add_sources(parser)
    add = parser.add_argument_group("where the paper is silent, or its models cannot be had").add_argument
    add(
        "--depth",
        type=values.positive,
        default=20,
        help="number of comments per frame that IRFrame passes on (default: 20)",
    )
    add("--tau", type=float, default=0.9, help="SuperFrame's probability mass (default: 0.9)")
    add("--superframe", type=Path, metavar="FILE", help="weights from `pt-frames train superframe`")
    add("--argumentativeness", metavar="MODEL", help="a pair classifier, trained weights, or stand-in")
    add("--markers", metavar="builtin|levy17|FILE", help="the content score's discourse markers")
    add("--scale-replies", action="store_true", help="scale the content score's reply count to 0-1")
    add("--swap-grades", action="store_true", help="exchange grades 1 and 2, as the authors' notes read them")


def run(args: argparse.Namespace) -> None:
    from transformers_pt.pipelines import paper_pipelines

    setup = Setup(args, command=["pt-frames", "table3"])
    variants = paper_pipelines(
        setup.collection.discussions,
        frames=setup.frames,
        depth=setup.depth,
        superframe=setup.superframe,
        informativeness=setup.informativeness,
    )
    setup.report(setup.run(variants).table())


class Setup:
    """What the flags ask for. `experiments/table3.py` builds its own variants from this."""

    def __init__(self, args: argparse.Namespace, command: list[str]) -> None:
        import transformers_pt as tp
        from transformers_pt.models.frame_classifier import SHIPPED

        self._args, self._command = args, command
        self.depth, self._llm = args.depth, Endpoint.given(args.llm, args.llm_model)
        self.superframe = tp.SuperFrame(tau=args.tau, weights=args.superframe or SHIPPED)
        content = tp.ContentScore(markers=args.markers, scale_replies=args.scale_replies)
        self.informativeness = tp.Informativeness(content, tp.Argumentativeness(args.argumentativeness))
        self.collection = _collection(args)
        if _has_only_runs(args, self.collection):
            self.collection = self.collection.without_texts()
        self.frames = tp.inventory(args.variants) if args.variants else self.collection.frames
        in_use = self.collection.listed["frame"] if self.collection.discussions else ()
        self._used = {self.frames[frame].id for frame in in_use}
        self._out = args.out or Path("results", _folder_name(self.collection.name))

    def run(self, variants: dict[str, "pt.Transformer"]) -> "Trial":
        """Run the variants with our default, the baselines and the run files, or those of `--only`."""
        from transformers_pt.evaluation.table3.output import claimed
        from transformers_pt.evaluation.table3.trial import Trial

        args, rows = self._args, self._rows(variants)
        claimed(self._out, rows)
        return Trial(
            self.collection,
            rows,
            swap_grades=args.swap_grades,
            baseline=args.baseline,
            measures=args.measures,
        )

    def report(self, table: "Table3") -> None:
        from transformers_pt.evaluation.table3.output import Evaluation

        chosen = {"collection": self._args.collection or self.collection.name, "out": self._out}
        options = {name: value for name, value in vars(self._args).items() if name not in ("run", "_given")}
        options |= chosen | {"llm": self._llm and self._llm.address}
        record: dict[str, Any] = {"command": shlex.join([*self._command, *_flags(options)])}
        record |= {"options": options | table.manifest["options"] | {"variants": self.frames.name}}
        evaluation = replace(Evaluation(**vars(table)), manifest=table.manifest | record)
        evaluation.save(self._out)
        print(evaluation, end="")
        logger.info("Saved the table, its plot, the runs and the manifest in %s", self._out)

    def _rows(self, variants: dict[str, "pt.Transformer"]) -> dict[str, "pt.Transformer"]:
        from transformers_pt import LLMGrader, SuperFrame
        from transformers_pt.analysis.shown import SHOWN, Shown
        from transformers_pt.evaluation.run_files import from_files
        from transformers_pt.judging import folder
        from transformers_pt.pipelines import baselines, default_pipeline, select
        from transformers_pt.stages.inspection import stages_of

        args, discussions = self._args, self.collection.discussions
        given = from_files(args.runs, discussions)
        default = default_pipeline(discussions, frames=self.frames, models=args.models)
        others = {
            "default": default,
            **{
                f"LLM_{x}": default % self.depth
                >> LLMGrader(args.llm, args.llm_model, criterion=x, frames=self.frames)
                for x in (("frame", "topic", "importance") if self._llm else ())
            },
            SHOWN: Shown(discussions, self.frames, args.models),
            **baselines(discussions, frames=self.frames, depth=self.depth),
            **from_files(folder.runs_of(self.collection.name), discussions),
            **given,
        }
        if taken := sorted(variants.keys() & others.keys()):
            raise FramesError(f"Another row is already called {taken[0]!r}. Rename your pipeline.")
        rows = variants | others
        if args.only:
            return select(rows, [*args.only, *given, *filter(None, [args.baseline])])
        if unseen := sorted(self._used - set(self.superframe.classifier.frames)):
            logger.warning("Leaving out the SupFr rows: SuperFrame was not fitted on %s.", ", ".join(unseen))
            return {
                name: row for name, row in rows.items() if self.superframe not in stages_of(row, SuperFrame)
            }
        return rows


def _collection(args: argparse.Namespace) -> "Collection":
    """With none named: the paper's, failing that real threads of ours, failing that the sample."""
    from transformers_pt.datasets.collection import BUILT_IN

    if args.collection in BUILT_IN and Path(args.collection, "topics.tsv").exists():
        message = "Scoring the built-in collection %s. For the folder of that name, give --collection ./%s."
        logger.warning(message, args.collection, args.collection)
    names = (
        [args.collection or "sigdial23"] if args.collection or args.texts else ["sigdial23", "cmv", "sample"]
    )
    while True:
        try:
            chosen = collections.opened(name := names.pop(0), args)
            if names:
                chosen.discussions  # noqa: B018 (fetches the texts, or fails)
            return chosen
        except UnavailableError as error:
            if not names:
                raise
            logger.warning("%s Trying `%s` in place of `%s`.", error, names[0], name)


def _has_only_runs(args: argparse.Namespace, collection: "Collection") -> bool:
    from transformers_pt.evaluation.run_files import name_of
    from transformers_pt.judging.folder import runs_of

    runs = set(map(name_of, [*args.runs, *runs_of(collection.name)]))
    return bool(args.only) and runs.issuperset(filter(None, [*args.only, args.baseline]))


def _folder_name(collection: str) -> str:
    return Path(collection).resolve().name if Path(collection).is_dir() else collection.replace("/", "-")


def _flags(options: dict[str, Any]) -> list[str]:
    """The flags that give those options, with the defaults spelt out, as they may change."""
    words = []
    for name, value in options.items():
        flag = {"runs": "--run", "module": "--import"}.get(name, f"--{name.replace('_', '-')}")
        if value is True:
            words.append(flag)
        elif isinstance(value, list) and value:
            words += [flag, ",".join(value)] if name == "only" else [flag, *map(str, value)]
        elif value is not None and value is not False and value != []:
            words += [flag, str(value)]
    return words
