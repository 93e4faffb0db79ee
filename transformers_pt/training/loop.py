"""The one training loop for torch models."""

import copy
import logging
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import torch

from transformers_pt.models.runtime.acceleration import side_by_side
from transformers_pt.system.progress import progress

logger = logging.getLogger(__name__)

Batch = TypeVar("Batch")


@dataclass
class Descent(Generic[Batch]):
    optimizer: torch.optim.Optimizer
    loss: Callable[[Batch], torch.Tensor]
    #: Over that many steps, the learning rate rises for the share `warm_up` and then falls to 0 in a line.
    #: Without them it is constant.
    steps: int | None = None
    warm_up: float = 0.0
    longest_gradient: float = 1.0

    def __post_init__(self) -> None:
        self._parameters = [each for group in self.optimizer.param_groups for each in group["params"]]
        self._schedule = torch.optim.lr_scheduler.LambdaLR(self.optimizer, self._rate)

    def run(self, steps: Sequence[Sequence[Batch]], label: str = "Fitting") -> None:
        """A step follows the sum of its batches' gradients. Several batches are computed side by side."""
        with side_by_side() if any(len(step) > 1 for step in steps) else nullcontext() as pool:
            for step in progress(steps, label, unit="step"):
                gradients = (pool.map if pool else map)(self._gradients, step)
                for parameter, *parts in zip(self._parameters, *gradients, strict=True):
                    parameter.grad = sum(parts[1:], parts[0])
                torch.nn.utils.clip_grad_norm_(self._parameters, self.longest_gradient)
                self.optimizer.step()
                self._schedule.step()

    def _gradients(self, batch: Batch) -> Sequence[torch.Tensor]:
        return torch.autograd.grad(self.loss(batch), self._parameters, materialize_grads=True)

    def _rate(self, step: int) -> float:
        if self.steps is None:
            return 1
        rising = int(self.warm_up * self.steps)
        return step / rising if step < rising else (self.steps - step) / (self.steps - rising)


def shuffled(rows: Sequence[int], batch_size: int) -> list[list[list[int]]]:
    """The steps of one epoch, of a batch each."""
    order = torch.tensor(list(rows))[torch.randperm(len(rows))]
    return [[batch.tolist()] for batch in order.split(batch_size)]


def best_epoch(
    network: torch.nn.Module,
    epoch: Callable[[str], None],
    validate: Callable[[], float],
    *,
    epochs: int,
    patience: int,
) -> tuple[int, float]:
    """Call `epoch` with a label until `validate` has not risen `patience` times, and keep the best state."""
    best_number, best, state = 0, -np.inf, network.state_dict()
    for number in range(1, epochs + 1):
        network.train()
        epoch(f"Epoch {number}")
        network.eval()
        with torch.inference_mode():
            score = validate()
        logger.info("Epoch %d: validation score %.3f", number, score)
        if score > best:
            best_number, best, state = number, score, copy.deepcopy(network.state_dict())
        elif number - best_number >= patience:
            break
    network.load_state_dict(state)
    return best_number, best
