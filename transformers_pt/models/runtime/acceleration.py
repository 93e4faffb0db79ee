"""Making a loaded torch model fast at inference."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from transformers_pt.core.errors import FramesError
from transformers_pt.models.runtime.batching import best_device
from transformers_pt.system.cores import cores


def precision() -> str:
    """`PT_FRAMES_PRECISION`: "fast" allows products in 8 or 16 bits, and "full" does not."""
    chosen = os.environ.get("PT_FRAMES_PRECISION") or "fast"
    if chosen not in ("fast", "full"):
        raise FramesError(f"PT_FRAMES_PRECISION should be fast or full, not {chosen!r}.")
    return chosen


def accelerated(model: Any, *, halved: bool) -> Any:
    """`halved` means float16 on a CUDA GPU, and bfloat16 in the dense layers alone on a CPU that has it."""
    import torch

    torch.set_num_threads(min(torch.get_num_threads(), cores()))  # torch does not see a container's quota
    if model.device.type == "cuda":
        return model.half() if halved else model
    if halved and model.device.type == "cpu" and has_bfloat16():
        for layer in model.modules():
            if type(layer) is torch.nn.Linear and layer.weight.dtype == torch.float32:
                layer.bfloat16().register_forward_pre_hook(lambda _, inputs: inputs[0].bfloat16())
                layer.register_forward_hook(lambda _, inputs, output: output.float())
    return model


def has_bfloat16() -> bool:
    """Whether it is faster than float32. On an Intel processor without AMX, it is 1.7 times as slow."""
    import torch

    try:
        offered = torch.cpu.get_capabilities()
        return offered["avx512_bf16"] and (offered["amx_bf16"] or "Intel" not in offered["cpu_name"])
    except (AttributeError, KeyError):  # an older torch, or a processor that is not x86
        return False


@contextmanager
def side_by_side() -> Iterator[ThreadPoolExecutor]:
    """A thread a core, each with a batch of its own. That beats sharing one batch, on a busy machine most."""
    import torch

    usual = torch.get_num_threads()
    torch.set_num_threads(1)
    pool = ThreadPoolExecutor(cores() if best_device() == "cpu" else 1)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
        torch.set_num_threads(usual)
