"""One pass of gradient descent for an adapter, with a step's batches computed side by side."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import torch

from transformers_pt.models.points_model import side_by_side
from transformers_pt.system.progress import progress

Batch = TypeVar("Batch")

_WARM_UP, _LONGEST_GRADIENT = 0.04, 2.0


def descend(
    optimizer: torch.optim.Optimizer, steps: Sequence[Sequence[Batch]], loss: Callable[[Batch], torch.Tensor]
) -> None:
    """The learning rate rises at the start, and then falls to 0 in a line."""
    parameters = [parameter for group in optimizer.param_groups for parameter in group["params"]]
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (_WARM_UP * len(steps)), 1 - step / len(steps))
    )

    def gradients(batch: Batch) -> Sequence[torch.Tensor]:
        return torch.autograd.grad(loss(batch), parameters, materialize_grads=True)

    with side_by_side() as pool:
        for step in progress(steps, "Fitting", unit="step"):
            for parameter, *parts in zip(parameters, *pool.map(gradients, step), strict=True):
                parameter.grad = sum(parts[1:], parts[0])
            torch.nn.utils.clip_grad_norm_(parameters, _LONGEST_GRADIENT)
            optimizer.step()
            schedule.step()
