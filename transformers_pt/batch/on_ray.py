"""Running the tasks on Ray. A worker keeps its models between tasks; results come back to this process."""

import logging
import re
import secrets
import site
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from transformers_pt.analysis.options import Options
from transformers_pt.batch.grouping import Thread
from transformers_pt.batch.task import Done, Failed, summarize_thread
from transformers_pt.core.errors import FramesError, UnavailableError
from transformers_pt.system import environment
from transformers_pt.system.cores import cores

_RETRIES = 3  # after a worker's death
_HOMES = ("HOME", "USERPROFILE")  # Windows reads only the second


@contextmanager
def connected(address: str, scratch: Path) -> Iterator[None]:
    """Join the cluster at `address` or, for "local", start one that listens on loopback only."""
    local = _local_environment(scratch) if address == "local" else {}
    # Workers need the real home folder back: the models are there.
    workers = dict.fromkeys(_HOMES, str(Path.home()))
    options: dict[str, Any] = (
        {"num_cpus": cores(), "include_dashboard": False, "runtime_env": {"env_vars": workers}}
        if local
        else {}
    )
    with environment.overridden(local):
        try:
            import ray
        except ImportError as error:
            raise FramesError(
                '--ray needs the `ray` extra: run pip install ".[ray]" in the checkout.'
            ) from error
        try:
            _knock(address)
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False, **options)
        except (OSError, OverflowError, ValueError) as error:
            raise UnavailableError(
                f"{address}: no Ray cluster answers, or this machine lacks its token. "
                "Start one, or use --ray local."
            ) from error
    try:
        yield
    finally:
        ray.shutdown()


def _knock(address: str) -> None:
    """Fail now if nothing listens there. Ray would keep trying for many minutes."""
    if target := re.fullmatch(r"(?:ray://)?([\w.-]+):(\d+)", address):
        socket.create_connection((target[1], int(target[2])), timeout=10).close()


def _local_environment(scratch: Path) -> dict[str, str]:
    # Even with usage statistics off, a head node asks the clouds' metadata addresses where it is running,
    # unless it finds this file in its home folder.
    (scratch / "ray_bootstrap_config.yaml").write_text("{}\n")
    return {
        **dict.fromkeys(_HOMES, str(scratch.resolve())),
        # Ray would keep a token in that folder, where workers do not look.
        "RAY_AUTH_TOKEN": secrets.token_hex(32),
        "PYTHONUSERBASE": site.getuserbase(),
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # despite its name, what keeps Linux on loopback too
    }


def run(options: Options, threads: Iterable[Thread]) -> Iterator[tuple[Thread, Done | Failed]]:
    """Each thread with its outcome, as they finish. Only a few more than there are workers are in flight."""
    import ray

    task = ray.remote(num_cpus=1, max_retries=_RETRIES)(summarize_thread)
    running: dict[Any, Thread] = {}
    for thread in threads:
        running[task.remote(options, thread)] = thread
        if len(running) > 2 * ray.cluster_resources().get("CPU", 1):
            yield _next_finished(running)
    while running:
        yield _next_finished(running)


def _next_finished(running: dict[Any, Thread]) -> tuple[Thread, Done | Failed]:
    import ray

    (finished,), _ = ray.wait(list(running))
    thread = running.pop(finished)
    try:
        return thread, ray.get(finished)
    except ray.exceptions.RayTaskError as error:
        raise FramesError(f"A Ray worker cannot run the job: {error.cause}") from error
    except ray.exceptions.RayError as error:
        return thread, Failed(f"its workers kept dying ({type(error).__name__})")
