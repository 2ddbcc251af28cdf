"""A Dask cluster as an executor."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from importlib import metadata
from typing import Any

from manakit_core.base.errors import ManakitError

_CONNECT_SECONDS = 5
# How long a cluster may be without workers, at the start or after losing them.
_WORKER_SECONDS = 30


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """An executor for the cluster at this address. If a worker stops, its tasks are run again on another."""
    try:
        import distributed
    except ImportError:
        raise ManakitError("--scheduler needs Dask: install manakit with its `dask` extra") from None
    # Dask logs a traceback for what is reported here in a line.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    with _connect(distributed.Client, address) as client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise ManakitError(f"the Dask scheduler at {address} has no workers") from None
        _check_workers(client)
        with _Cluster(client, address) as executor:
            yield executor


def _connect(client_class: Any, address: str) -> Any:
    """Dask waits for ever for a port that accepts and then says nothing, so a thread does the waiting."""
    client: Future[Any] = Future()

    def connect() -> None:
        try:
            client.set_result(client_class(address, timeout=_CONNECT_SECONDS, set_as_default=False))
        except Exception as error:
            client.set_exception(error)

    threading.Thread(target=connect, daemon=True).start()
    try:
        return client.result(2 * _CONNECT_SECONDS)
    except Exception as error:
        cause = str(error) or "it does not answer as one"
        raise ManakitError(f"cannot reach a Dask scheduler at {address}: {cause}") from None


def _check_workers(client: Any) -> None:
    """Refuse workers with other versions of manakit or its plugins, which would silently give other figures."""

    def installed() -> dict[str, str]:  # It is sent by value, so a worker without manakit can run it.
        points = metadata.entry_points(group="manakit")
        return {point.dist.name: point.dist.version for point in points if point.dist}

    here = installed()
    for worker, there in client.run(installed, on_error="ignore").items():
        for package, version in here.items():
            # A plugin may be needed only here, to read decks. If not, its absence is an error later.
            if there.get(package, None if package == "manakit" else version) != version:
                found = f"{package} {there[package]}" if package in there else f"no {package}"
                raise ManakitError(
                    f"the Dask worker at {worker} has {found}; install {package} {version} there"
                )


class _Cluster(Executor):
    """Unlike Dask's own executor, it fails its tasks when the cluster is lost, and does not wait for ever."""

    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._open: dict[Future[Any], Any] = {}
        self._lost: str | None = None
        self._closed = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        try:
            task = self._client.submit(function, *args, **kwargs, pure=False)
        except Exception as error:
            raise self._failure(error) from None
        future: Future[Any] = Future()
        self._open[future] = task
        future.add_done_callback(self._forget)
        task.add_done_callback(lambda task: self._deliver(task, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()

    def _forget(self, future: Future[Any]) -> None:
        """Dask drops a task, or its result, once nobody holds it."""
        self._open.pop(future).release()

    def _deliver(self, task: Any, future: Future[Any]) -> None:
        with suppress(InvalidStateError):
            try:
                if not future.done():
                    future.set_result(task.result())
            except BaseException as error:
                future.set_exception(self._failure(error))

    def _failure(self, error: BaseException) -> ManakitError:
        if isinstance(error, ManakitError):
            return error
        cause = (
            "its scheduler has gone"
            if self._client.status != "running"
            else f"{type(error).__name__}: {error}"
        )
        return ManakitError(f"the Dask cluster at {self._address} failed: {self._lost or cause}")

    def _watch(self) -> None:
        last_seen = time.monotonic()
        while not self._closed.wait(1):
            with suppress(Exception):
                if self._client.nthreads():
                    last_seen = time.monotonic()
            if time.monotonic() - last_seen > _WORKER_SECONDS:
                self._lost = f"it has had no workers for {_WORKER_SECONDS} seconds"
                for future in list(self._open):
                    with suppress(InvalidStateError):
                        future.set_exception(self._failure(TimeoutError()))
