"""Fit one of the project's models on public data or on yours."""

import argparse
import json
from pathlib import Path
from typing import Any

from transformers_pt.cli import inputs, overwriting, values
from transformers_pt.core.errors import FramesError
from transformers_pt.system import files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    models = parser.add_subparsers(title="models", metavar="MODEL", required=True)

    add = _model(models, "superframe", _superframe, "the BiLSTM frame classifier")
    add("--data", default="snfc", help="snfc, the Media Frames Corpus's JSON, or a table of text and frame")
    add("--vectors", metavar="FILE", help="a GloVe text file (default: spaCy's en_core_web_md)")
    add("--second-task", metavar="DATA", help="framing19, or data as for --data: train multi-task")
    add("--epochs", type=values.positive, default=12, help="at most (default: 12)")

    add = _model(models, "argumentativeness", _argumentativeness, "the argument detector")
    add("--data", default="iam", help="iam, or a table of topic, sentence and label")
    add(
        "--base", metavar="MODEL", help="fine-tune this model, such as FacebookAI/roberta-base, into a folder"
    )
    add("--epochs", type=values.positive, default=5, help="at most, with --base (default: 5)")

    add = _model(models, "encoder", _encoder, "the sentence encoder's adapter, for points and frames")
    add("--steps", type=values.positive, default=900, help="of gradient descent (default: 900)")

    add = _model(models, "frames", _frames, "the default pipeline's supervised signal", in_bundle=True)
    add(
        "--data",
        action="append",
        help="as for superframe, or as for default; repeat it for several (default: forums-train and snfc)",
    )

    add = _model(models, "default", _default, "the default pipeline's combination, as JSON", in_bundle=True)
    add("--data", default="forums-train", help="forums-train, cmv, or a collection folder with labels.tsv")

    _model(models, "themes", _themes, "the layer that subjects and points are sought through", in_bundle=True)

    add = _model(models, "stance", _stance, "the calibration of the stance model", in_bundle=True)
    add("--data", default="argkp21", help="argkp21, or a table of query, argument and stance")
    add("--model", help="an inference cross-encoder (default: cross-encoder/nli-deberta-v3-xsmall)")

    add = _model(models, "points", _points, "the adapter that `map` reads stances and points with")
    add("--model", help="a DeBERTa-v3 entailment model (default: MoritzLaurer/deberta-v3-base-zeroshot-v2.0)")
    add("--layers", type=values.positive, default=6, help="adapt this many of the top layers (default: 6)")
    add("--tokens", type=values.positive, help="read only a sample of the examples, of this many tokens")
    add("--start", type=Path, metavar="FILE", help="make the second pass, from this adapter and its model")
    add("--themes", action="store_true", help="with --start, make the third pass: on codebooks' themes")
    add("--other-languages", action="store_true", help="also read our debates in five other languages")


def _model(models: Any, name: str, train: Any, about: str, *, in_bundle: bool = False) -> Any:
    parser = models.add_parser(name, help=about, description=f"Fit {about}.")
    parser.add_argument("-o", "--out", type=Path, required=True, help="where the weights go")
    parser.add_argument(
        "--seed",
        type=_seed,
        default=0,
        help="for the splits, starting weights and shuffling, if any (default: 0)",
    )
    if in_bundle:
        inputs.add_models(parser)
    parser.set_defaults(train=train)
    return parser.add_argument


def _seed(text: str) -> int:
    if not text.isdecimal() or int(text) >= 2**32:
        raise argparse.ArgumentTypeError(f"expected a whole number from 0 to {2**32 - 1}, not {text!r}")
    return int(text)


def run(args: argparse.Namespace) -> None:
    files.check_writable(args.out)
    _refuse_input(args)
    print(json.dumps(args.train(args), indent=2))


def _refuse_input(args: argparse.Namespace) -> None:
    for option in ("data", "second_task", "vectors"):
        given = getattr(args, option, None) or []
        for path in map(Path, [given] if isinstance(given, str) else given):
            if args.out.is_file() and overwriting.is_same_file(args.out, path):
                flag = option.replace("_", "-")
                raise FramesError(
                    f"{args.out}: this is read for --{flag}. Name another file for the weights."
                )


def _superframe(args: argparse.Namespace) -> dict[str, Any]:
    from transformers_pt.training.superframe import train

    return train(
        args.data,
        args.out,
        vectors=args.vectors,
        epochs=args.epochs,
        second_task=args.second_task,
        seed=args.seed,
    )


def _argumentativeness(args: argparse.Namespace) -> dict[str, Any]:
    from transformers_pt.training.argumentativeness import fine_tune, train_linear

    if args.base:
        return fine_tune(args.data, args.out, base=args.base, epochs=args.epochs, seed=args.seed)
    return train_linear(args.data, args.out, seed=args.seed)


def _encoder(args: argparse.Namespace) -> dict[str, Any]:
    from transformers_pt.training.encoder.fitting import train

    return train(args.out, steps=args.steps, seed=args.seed)


def _frames(args: argparse.Namespace) -> dict[str, Any]:
    from transformers_pt.training.frame_model import train

    return train(args.data or ["forums-train", "snfc"], args.out, models=args.models)


def _default(args: argparse.Namespace) -> dict[str, Any]:
    from transformers_pt.training.combination import train

    return train(args.data, args.out, models=args.models)


def _themes(args: argparse.Namespace) -> dict[str, Any]:
    from transformers_pt.training.themes import train

    return train(args.out, models=args.models, seed=args.seed)


def _stance(args: argparse.Namespace) -> dict[str, Any]:
    from transformers_pt.training.stance import train

    return train(args.data, args.out, model=args.model, models=args.models)


def _points(args: argparse.Namespace) -> dict[str, Any]:
    from transformers_pt.training.points.fitting import train

    return train(
        args.out,
        base=args.model,
        layers=args.layers,
        tokens=args.tokens,
        start=args.start,
        themes=args.themes,
        other_languages=args.other_languages,
        seed=args.seed,
    )
