"""What every kind of job shares: Dask cannot stop a task that has begun, so each asks if it is still wanted."""

import contextlib
import uuid
from collections.abc import Callable, Iterator
from typing import Any

from distributed import Client, Event, get_worker

from .. import _native
from .._control import Settings, control
from .._session import Session

#: The part of its memory limit that a worker may fill. Dask pauses it at 0.8, and ends it at 0.95.
_FULLEST = 0.7


class WorkerSession(Session):
    """A session in which no call takes the worker's process past its own limit, with all that it keeps."""

    @property
    def _control(self) -> _native.Control:
        worker, limits = get_worker(), self._limits.copy()
        if most := worker.memory_manager.memory_limit:
            room = max(_FULLEST * most - worker.monitor.get_process_memory(), 2**20) / 2**20
            limits["memory_mb"] = room if (asked := limits.get("memory_mb")) is None else min(room, asked)
        return control(limits)


class Unwanted(Exception):
    """Ends a job whose answer no longer matters."""


def stop_unless_wanted(name: str) -> None:
    if not Event(name).is_set():
        raise Unwanted


def quietly(job: Callable[..., object], *arguments: object) -> object:
    """Runs a job. One that is not wanted gives ``None``, since Dask would log its exception as a failure."""
    try:
        return job(*arguments)
    except Unwanted:
        return None


@contextlib.contextmanager
def wanted(client: Client) -> Iterator[tuple[str, list[Any]]]:
    """A name for ``stop_unless_wanted``, and a list for futures. On leaving, all their jobs are cancelled."""
    name = f"qcgames-{uuid.uuid4().hex}"
    event = Event(name, client=client)
    futures: list[Any] = []
    event.set()
    try:
        yield name, futures
    finally:
        client.cancel(futures)
        event.clear()


def for_workers(client: Client, settings: Settings) -> Settings:
    """The settings without ``progress``, which is for the driver. A wrong one is reported here."""
    if not isinstance(client, Client):
        raise TypeError(f"expected a distributed.Client, not {client!r}")
    Session(**settings)
    return {**settings, "progress": None}
