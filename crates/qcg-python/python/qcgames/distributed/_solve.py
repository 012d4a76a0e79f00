"""One hard position. The library's driver chooses the jobs, and this carries them to the workers and back."""

import contextlib
import dataclasses
import itertools
import os
import queue
import time
from collections import Counter
from typing import Any, Unpack, cast

import cloudpickle
from distributed import Client

from .. import _native
from .._answer import Answer
from .._control import USUAL, Limits, Progress, Settings
from .._errors import LimitError, StateLimitError, TimeLimitError
from .._game import GameLike, game_of
from . import _seats
from ._checkpoint import Checkpoint
from ._jobs import for_workers, quietly, wanted

#: The fewest states that a job may search. Dask takes about a quarter as long to send it.
_SHORTEST_SLICE = 1 << 15
#: The seconds between two looks at which workers there are.
_PERIOD = 1.0


class _Run:
    """The seats of one search, one for each thread of a worker, and their jobs."""

    def __init__(self, client: Client, name: str, futures: list[Any], driver: _native.Driver, question: Any) -> None:
        self._client, self._name, self._futures, self._driver, self._question = client, name, futures, driver, question
        self._numbers, self._looked = itertools.count(1), -_PERIOD
        self._workers: dict[int, str] = {}
        self._idle: list[int] = []
        self._lost = frozenset[int]()
        self._seat_of: dict[Any, int] = {}
        self._ended = queue.SimpleQueue[Any]()

    def _lose(self, seat: int) -> None:
        del self._workers[seat]
        self._driver.lose(seat)
        self._lost, self._looked = self._lost | {seat}, -_PERIOD

    def _look_at_workers(self) -> None:
        threads = Counter(self._client.nthreads())
        for seat in [it for it in self._idle if self._workers[it] not in threads]:
            self._idle.remove(seat)
            self._lose(seat)
        for address in (threads - Counter(self._workers.values())).elements():
            self._idle.append(next(self._numbers))
            self._workers[self._idle[-1]] = address
        self._looked = time.monotonic()

    def hand_out(self, limits: Limits) -> None:
        if time.monotonic() - self._looked > _PERIOD:
            self._look_at_workers()
        while self._idle and (job := self._driver.job(self._idle[0], len(self._workers))):
            seat = self._idle.pop(0)
            arguments = self._name, seat, self._lost, job, limits, self._question
            place = {"workers": [self._workers[seat]], "allow_other_workers": True}
            key = f"{self._name}-{next(self._numbers)}"
            future = self._client.submit(_work, *arguments, key=key, **place)
            self._futures.append(future)
            self._seat_of[future] = seat
            future.add_done_callback(self._ended.put)

    def collect(self) -> Answer | None:
        """Waits a while for a job to end, and takes it in."""
        try:
            future = self._ended.get(timeout=_PERIOD / 10)
        except queue.Empty:
            return None
        self._futures.remove(future)
        seat, done = self._seat_of.pop(future), future.result()
        if done is None:
            self._lose(seat)
            return None
        self._driver.report(seat, done[0])
        self._idle.insert(0, seat)
        return cast(Answer | None, done[1])


def _work(*arguments: object) -> object:
    return quietly(_seats.work, *arguments)


def _left_of(settings: Settings, progress: Progress) -> Limits:
    """What is left of the limits on time and states, if anything is."""
    limits = Limits()
    if (timeout := settings.get("timeout")) is not None:
        if progress.seconds >= timeout:
            raise TimeLimitError("the time limit was reached")
        limits["timeout"] = timeout - progress.seconds
    if (states := settings.get("states")) is not None:
        if progress.states > states:
            raise StateLimitError("the limit on states was reached")
        limits["states"] = states - progress.states
    return limits


def solve(
    client: Client,
    game: GameLike,
    *,
    value: bool = False,
    checkpoint: str | os.PathLike[str] | None = None,
    **settings: Unpack[Settings],
) -> Answer:
    """``qcgames.solve`` for one hard position, on the workers of ``client``.

    ``timeout`` and ``states`` bound the whole call, and ``memory_mb`` each worker. With ``checkpoint``,
    the search goes on from that file and is saved to it.
    """
    sent, game, value = for_workers(client, settings), game_of(game, USUAL), bool(value)
    started, driver, answer = time.monotonic(), _native.Driver(_SHORTEST_SLICE), None
    file = None if checkpoint is None else Checkpoint(checkpoint, game, value, driver)
    packed = cloudpickle.dumps(_seats.Question(game, value, sent, file.earlier if file else b""))
    # A task and not scattered data, so that Dask can make it again if its worker dies.
    question = client.submit(bytes, packed, pure=False)
    with contextlib.ExitStack() as stack:
        if file:
            stack.callback(file.save)
        stack.callback(lambda: client.run(_seats.forget, name, on_error="ignore"))
        name, futures = stack.enter_context(wanted(client))
        run, progress = _Run(client, name, futures, driver, question), Progress(0, 0.0)
        try:
            while answer is None:
                run.hand_out(_left_of(settings, progress))
                if file:
                    file.save_if_due()
                answer, progress = run.collect(), Progress(driver.states(), time.monotonic() - started)
                if listen := settings.get("progress"):
                    listen(progress)
        except LimitError as error:
            raise type(error)(str(error), driver.states() + error.states, time.monotonic() - started) from None
    return dataclasses.replace(answer, states=progress.states, fields=answer.fields | {"states": progress.states})
