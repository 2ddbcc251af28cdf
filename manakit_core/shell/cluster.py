"""A Dask cluster as an executor."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Any

from manakit_core.errors import ManakitError

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 30


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """Tasks of a worker that stops are run again on another."""
    try:
        import distributed
    except ImportError:
        raise ManakitError("--scheduler needs Dask: install manakit with its `dask` extra") from None
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ManakitError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise ManakitError(f"the Dask scheduler at {address} has no workers") from None
        yield client.get_executor(pure=False)
