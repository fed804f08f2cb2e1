"""Where jobs run: on this machine's cores, or on a Dask cluster."""

import logging
import os
import pickle
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from functools import partial
from typing import Any

from suave_env.balance.jobs import Columns, Job, run_job
from suave_env.engine.errors import legible
from suave_env.envs.extras import require

Runner = Callable[[Mapping[str, Job]], Iterator[tuple[str, Columns]]]
"""Takes jobs by their keys, and yields each key with its result as it is finished."""

_CONNECT_SECONDS = 5


@contextmanager
def runner_for(threads: int | None, cluster: str | None) -> Iterator[Runner]:
    """Local work runs on threads, since the rules and the networks release the GIL."""
    if cluster is None:
        pool = ThreadPoolExecutor(threads or _cores())
        try:
            yield partial(_run_here, pool)
        finally:  # waiting would hold Ctrl-C up for as long as a compile takes
            stopped = isinstance(sys.exception(), KeyboardInterrupt)
            pool.shutdown(wait=not stopped, cancel_futures=True)
        return
    require("distributed", "cluster", "--cluster")
    with _without_dasks_log(), _connect(cluster) as client:
        yield partial(_run_on_cluster, client, cluster)


def _run_here(pool: ThreadPoolExecutor, jobs: Mapping[str, Job]) -> Iterator[tuple[str, Columns]]:
    keys = {pool.submit(run_job, job): key for key, job in jobs.items()}
    return ((keys.pop(future), future.result()) for future in as_completed(keys))


class _Call:
    """Unpickling this runs the job.

    A scheduler unpickles every task. To send a job as bytes, with `pickle.loads` as the task,
    means that only the workers need this package.
    """

    def __init__(self, job: Job) -> None:
        self._job = job

    def __reduce__(self) -> tuple[Any, ...]:
        return run_job, (self._job,)


def _run_on_cluster(
    client: Any, address: str, jobs: Mapping[str, Job]
) -> Iterator[tuple[str, Columns]]:
    import distributed

    try:
        if jobs and not client.nthreads():
            print(f"suave: waiting for a worker to join {address}", file=sys.stderr)
        keys = {
            client.submit(pickle.loads, pickle.dumps(_Call(job)), pure=False): key
            for key, job in jobs.items()
        }
        for future in distributed.as_completed(keys, loop=client.loop):
            yield keys.pop(future), future.result()
    except Exception as error:  # Dask and the workers raise faults of every kind
        if client.status != "running" or isinstance(error, CancelledError):
            problem = f"the Dask scheduler at {address} stopped answering, or dropped the work"
        elif isinstance(error, ModuleNotFoundError):
            problem = f"a worker of {address} lacks the module {error.name}; install it there"
        elif isinstance(error, ValueError):
            raise
        else:
            problem = f"a worker of {address} failed with {legible(repr(error), 400)}"
        raise ValueError(f"{problem}. Run this again to go on from what is finished") from None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _without_dasks_log() -> Iterator[None]:
    """Dask logs a traceback for each fault that it also raises."""
    import distributed  # noqa: F401  (it sets the levels when it is imported)

    logs = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado")]
    levels = [log.level for log in logs]
    for log in logs:
        log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for log, level in zip(logs, levels, strict=True):
            log.setLevel(level)


def _connect(address: str) -> Any:
    if not address.strip():  # Dask would start a cluster of its own
        raise ValueError("--cluster needs a scheduler's address, such as tcp://127.0.0.1:8786")
    import distributed

    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"no Dask scheduler answers at {address}: {error}") from None
