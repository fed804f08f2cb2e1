"""Where jobs run: on this machine's cores, or on a Dask cluster."""

import os
import sys
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from suave_env.envs.extras import require

_CONNECT_SECONDS = 5


@contextmanager
def executor_for(threads: int | None, cluster: str | None) -> Iterator[Executor]:
    """Threads do for local work, since the rules and the networks run without the GIL."""
    if cluster is None:
        pool = ThreadPoolExecutor(threads or _cores())
        try:
            yield pool
        finally:  # waiting would hold Ctrl-C up for as long as a compile takes
            stopped = isinstance(sys.exception(), KeyboardInterrupt)
            pool.shutdown(wait=not stopped, cancel_futures=True)
        return
    with _connect(cluster) as client:
        if not client.nthreads():
            print(f"suave: waiting for a worker to join {cluster}", file=sys.stderr)
        yield client.get_executor(pure=False)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _connect(address: str) -> Any:
    require("distributed", "cluster", "--cluster")
    if not address.strip():  # Dask would start a cluster of its own
        raise ValueError("--cluster needs a scheduler's address, such as tcp://127.0.0.1:8786")
    import distributed

    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as fault:
        raise ValueError(f"no Dask scheduler answers at {address}: {fault}") from None
