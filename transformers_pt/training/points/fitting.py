"""One pass over the examples of all four tasks, shuffled together."""

import logging
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import Any

import torch
from torch.nn import functional

from transformers_pt.core.errors import FramesError
from transformers_pt.datasets import key_points
from transformers_pt.datasets.subject_splits import TRAIN
from transformers_pt.models import points_model
from transformers_pt.models.encoders.sentence import MINILM, quick_encoder
from transformers_pt.models.points_model import OUTPUTS, STANCES
from transformers_pt.models.points_network import PointsNetwork
from transformers_pt.models.runtime import weights
from transformers_pt.models.runtime.acceleration import has_bfloat16, precision
from transformers_pt.models.runtime.batching import batches, best_device
from transformers_pt.models.runtime.hub import Checkpoint
from transformers_pt.training.adapter import adapt, descend
from transformers_pt.training.points import headlines, matches, second_pass, stances, third_pass
from transformers_pt.training.points.example import Example

logger = logging.getLogger(__name__)

LAYERS, LEARNING_RATE = 6, 4e-4
_BATCHES_A_STEP = 4
_DATA = "room-for-debate, argkp21, perspectrum, iam, mt-csd and our model-labelled key points"
_SECOND_DATA = "public corpora, our model-labelled key points and our model-written debates"


def train(
    out: Path,
    *,
    base: str | None = None,
    layers: int = LAYERS,
    tokens: int | None = None,
    start: Path | None = None,
    themes: bool = False,
    other_languages: bool = False,
    seed: int = 0,
) -> dict[str, Any]:
    """Fit the top `layers` on the training subjects of every corpus, and return the card.

    From the adapter `start`, make the second pass instead, or with `themes` the third. With a budget of
    `tokens`, only a sample of the examples is read. Those in `other_languages` come on top.
    """
    if themes and not start:
        raise FramesError("--themes makes the third pass, so give the second pass's adapter as --start.")
    random, encoder = Random(seed), quick_encoder(MINILM)
    first = weights.load(start, points_model.KIND) if start else None
    labelled = [each for each in key_points.load() if each.split == TRAIN]
    examples = [
        *stances.examples(labelled, random),
        *matches.examples(labelled, encoder, random),
        *headlines.examples(labelled, random),
    ]
    base, data = base or points_model.BASE, _DATA
    if first:
        second = list(second_pass.examples(examples, encoder, random))
        examples = list(third_pass.examples(examples + second, encoder, random)) if themes else second
        base, data = first.card["model"], _SECOND_DATA
        layers = sum(name.endswith(".project.up") for name in points_model.of_sides(first).arrays)
    if tokens:
        examples = _within(tokens, examples, Checkpoint(base), random)
    if other_languages:
        examples += second_pass.in_other_languages(random)
    card = fit(examples, out, base=base, data=data, layers=layers, start=first, seed=seed)
    if first and themes:
        keep_sides(first, out)
    return card


def keep_sides(start: weights.Weights, path: Path) -> None:
    """Have the adapter at `path` leave sides to `start`.

    The third pass costs up to 0.02 of accuracy on sides, although it reads stances again, and neither
    calibrating it nor averaging the two adapters wins that back.
    """
    fitted, sides = weights.load(path, points_model.KIND), points_model.of_sides(start)
    arrays = fitted.arrays | {points_model.SIDES + name: each for name, each in sides.arrays.items()}
    weights.save(path, points_model.KIND, arrays, fitted.card | {points_model.SIDES: sides.checksum})


def _within(budget: int, examples: list[Example], checkpoint: Checkpoint, random: Random) -> list[Example]:
    """An example's chance to be drawn is its weight over its length, since time goes with length."""
    pairs = [each.pair for each in examples]
    lengths = list(map(len, points_model.tokenize(points_model.tokenizer_of(checkpoint), pairs)))
    order = sorted(range(len(pairs)), key=lambda at: random.random() * lengths[at] / examples[at].weight)
    spent = accumulate(lengths[at] for at in order)
    if not (drawn := [examples[at] for at, total in zip(order, spent, strict=True) if total <= budget]):
        raise FramesError(f"{budget} tokens do not hold one example. A useful budget is 500000 or more.")
    return drawn


def fit(
    examples: Sequence[Example],
    out: Path,
    *,
    base: str,
    data: str,
    layers: int = LAYERS,
    start: weights.Weights | None = None,
    seed: int = 0,
) -> dict[str, Any]:
    torch.manual_seed(seed)
    checkpoint = Checkpoint(base)
    network = _untrained(checkpoint, layers)
    if start:
        network.load_state_dict({k: torch.tensor(v) for k, v in start.arrays.items()}, strict=False)
    tokens = points_model.tokenize(points_model.tokenizer_of(checkpoint), [each.pair for each in examples])
    logger.info("Fitting on %s examples of %s tokens.", f"{len(tokens):,}", f"{sum(map(len, tokens)):,}")
    _descend(network, examples, tokens, Random(seed))
    model = f"{checkpoint.name}@{checkpoint.revision}" if checkpoint.revision else str(Path(base).resolve())
    card = {"data": data, "model": model, "seed": seed, "examples": Counter(each.output for each in examples)}
    trained = {name: each for name, each in network.named_parameters() if each.requires_grad}
    arrays = {name: each.detach().half().cpu().numpy() for name, each in trained.items()}
    weights.save(out, points_model.KIND, arrays, card)
    return card


def _untrained(checkpoint: Checkpoint, layers: int) -> PointsNetwork:
    """Every output starts from the base model's sense of entailment."""
    network = PointsNetwork(checkpoint, len(OUTPUTS))
    classes = network.encoder.classifier.weight  # entailment, neutral and, if it has it, contradiction
    entails, contradicts = classes[0] - classes[1], classes[-1] - classes[1]
    shares = {"pro": 0.3, "con": -0.1, "match": 0.3, "headline": 0.1, "claim": 0.1}
    with torch.no_grad():
        network.output.weight.copy_(torch.stack([shares.get(name, 0) * entails for name in OUTPUTS]))
        network.output.weight[OUTPUTS.index("con")] += 0.3 * contradicts
        network.output.bias.zero_()
    encoder = network.to(best_device()).encoder
    if best_device() == "cpu" and precision() == "fast" and has_bfloat16():
        encoder.bfloat16()
    top = {*encoder.layers[-layers:].modules(), encoder.pooler}
    dense = [name for name, each in encoder.named_modules() if each in top and type(each) is torch.nn.Linear]
    adapt(encoder, dense)
    return network


def _descend(
    network: PointsNetwork, examples: Sequence[Example], tokens: list[list[int]], random: Random
) -> None:
    order = random.sample(range(len(tokens)), len(tokens))
    groups = list(batches(order, [len(tokens[row]) for row in order]))
    random.shuffle(groups)
    steps = [groups[start : start + _BATCHES_A_STEP] for start in range(0, len(groups), _BATCHES_A_STEP)]
    parameters = [parameter for parameter in network.parameters() if parameter.requires_grad]

    def loss(rows: list[int]) -> torch.Tensor:
        total = _loss(network([tokens[row] for row in rows]), [examples[row] for row in rows])
        return total * len(steps) / len(examples)

    descend([{"params": parameters, "lr": LEARNING_RATE}], steps, loss)


def _loss(logits: torch.Tensor, examples: Sequence[Example]) -> torch.Tensor:
    outputs, yes, weight = (
        torch.tensor(column, device=logits.device)
        for column in zip(*((OUTPUTS.index(e.output), float(e.yes), e.weight) for e in examples), strict=True)
    )
    own = logits.gather(1, outputs[:, None])[:, 0]
    of_stance = logits[:, : len(STANCES)].logsumexp(1) - own
    of_answer = functional.binary_cross_entropy_with_logits(own, yes, reduction="none")
    return weight @ torch.where(outputs < len(STANCES), of_stance, of_answer)
