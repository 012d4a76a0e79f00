"""What a worker keeps between the jobs of one position: a table for each of its threads."""

import pickle
import time
from dataclasses import dataclass

from distributed import Event, get_worker
from distributed.system import MEMORY_LIMIT

from .. import _native
from .._answer import Answer
from .._control import Limits, Progress, Settings
from .._game import Game
from .._session import answer_of
from ._jobs import WorkerSession, stop_unless_wanted

#: How long a job goes on before it asks the scheduler whether it is still wanted.
_SECONDS_UNASKED = 1.0


@dataclass(frozen=True)
class Question:
    """What all the jobs of one run share."""

    game: Game
    value: bool
    settings: Settings
    checkpoint: bytes


def _megabytes_used() -> float:
    return float(get_worker().monitor.get_process_memory() / 2**20)


class _Seat:
    def __init__(self, run: str, question: Question) -> None:
        self._run, self._game, self._value, self._asked = run, question.game, question.value, time.monotonic()
        self._core, self._session = _native.Seat(), WorkerSession(**question.settings)
        asked = question.settings.get("memory_mb")
        self._most_used = _megabytes_used() + (MEMORY_LIMIT / 2**21 if asked is None else asked)
        if question.checkpoint:
            self._session._core.restore(self._game._core, question.checkpoint, self._session._control)

    def _listen(self, _: Progress) -> None:
        if time.monotonic() - self._asked > _SECONDS_UNASKED:
            stop_unless_wanted(self._run)
            self._asked = time.monotonic()

    def work(self, job: bytes, limits: Limits) -> tuple[bytes, Answer | None] | None:
        room, self._asked = max(self._most_used - _megabytes_used(), 0), time.monotonic()
        self._session.limit(**limits | {"memory_mb": room, "progress": self._listen})
        done = self._session._core.work(self._core, job, self._game._core, self._value, self._session._control)
        return done and (done[0], done[1] and answer_of(self._game, done[1]))


_KEPT: dict[str, dict[int, _Seat]] = {}


def work(
    run: str, seat: int, lost: frozenset[int], job: bytes, limits: Limits, question: bytes
) -> tuple[bytes, Answer | None] | None:
    """The report and perhaps the answer, or ``None`` if this worker does not have the table of ``seat``."""
    if seat not in _KEPT.get(run, {}):
        _KEPT.setdefault(run, {})[seat] = _Seat(run, pickle.loads(question))
        # The driver may have had the tables forgotten already.
        if not Event(run).is_set():
            forget(run)
    kept = _KEPT.get(run, {})
    for each in lost:
        kept.pop(each, None)
    return own.work(job, limits) if (own := kept.get(seat)) else None


def forget(run: str) -> None:
    _KEPT.pop(run, None)
