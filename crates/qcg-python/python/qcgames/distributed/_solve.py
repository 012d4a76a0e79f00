"""One hard position, split near the top of its tree."""

import functools
import itertools
import pickle
import threading
import time
import uuid
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, Unpack

import cloudpickle
from distributed import Client, as_completed

from .._answer import Answer
from .._control import USUAL, Limits, Progress, Settings, whole
from .._errors import LimitError
from .._game import Game, GameLike, Move, game_of
from .._ruleset import Player
from .._session import Session
from .._value import Value
from ._jobs import WorkerSession, for_workers, quietly, stop_unless_wanted, wanted

#: The moves from the position asked about, each with its player.
_Line = tuple[tuple[Player, Move], ...]
#: What a search gave, and its states.
_Found = tuple[Value | Player | LimitError, int]
#: How long a job goes on before it asks the scheduler again whether it is wanted.
_SECONDS_UNASKED = 0.05
#: A search's plan suits the first position that it sees, so a worker starts on the root for this many states.
_STATES_AT_ROOT = 1000
#: The options of one position are shared among this many jobs for each thread. Most options are settled by a
#: worker's tables in far less time than Dask takes to schedule a job.
_JOBS_PER_THREAD = 8


@dataclass
class _Tables:
    """What one thread of a worker keeps between the jobs of one run."""

    game: Game
    session: Session
    limits: Limits
    states: int = 0


_KEPT: dict[str, dict[int, _Tables]] = {}


def _search(session: Session, game: Game, value: bool) -> tuple[Value | Player, int]:
    """The value, or else who wins from this turn, and the states searched."""
    if not value:
        return session._winner(game)
    answer = session.solve(game, value=True, move=False)
    assert answer.value is not None, "a value is asked only under normal play"
    return answer.value, answer.states


def _winner(outcome: str, turn: Player) -> Player:
    return {"N": turn, "P": turn.opponent, "L": Player.LEFT, "R": Player.RIGHT}[outcome]


def _tables(run: str, question: bytes) -> _Tables:
    kept, thread = _KEPT.setdefault(run, {}), threading.get_ident()
    if thread not in kept:
        game, value, settings = pickle.loads(question)
        limits = Limits(
            timeout=settings.get("timeout"), memory_mb=settings.get("memory_mb"), states=settings.get("states")
        )
        tables = kept[thread] = _Tables(game, WorkerSession(**settings), limits)
        tables.session.limit(**limits | {"states": _STATES_AT_ROOT})
        try:
            tables.states = _search(tables.session, game, value and game.impartial)[1]
        except LimitError as error:
            tables.states = error.states
    return kept[thread]


class _Job:
    """The searches of one job, in the tables of the thread that runs it."""

    def __init__(self, run: str, name: str, question: bytes) -> None:
        stop_unless_wanted(name)
        self._name, self._asked, self.tables = name, time.monotonic(), _tables(run, question)
        self._before = self.tables.states
        self.tables.session.limit(**self.tables.limits | {"progress": lambda it: self._report(it.states)})

    def _report(self, states: int) -> None:
        self.tables.states = self._before + states
        if time.monotonic() - self._asked > _SECONDS_UNASKED:
            stop_unless_wanted(self._name)
            self._asked = time.monotonic()

    def count(self, states: int) -> None:
        """Records a search that has ended."""
        self._report(states)
        self._before += states


def _search_lines(run: str, name: str, value: bool, packed: bytes, question: bytes) -> list[_Found]:
    """Searches after each line in turn. Without ``value``, it stops at the first whose last move wins."""
    job, found = _Job(run, name, question), list[_Found]()
    for line in pickle.loads(packed):
        try:
            found.append(_search(job.tables.session, _after(job.tables.game, line), value))
        except LimitError as error:
            found.append((error, error.states))
        job.count(found[-1][1])
        if found[-1][0] is line[-1][0]:
            break
    return found


def _search_whole(run: str, name: str, value: bool, question: bytes) -> Answer | None:
    job = _Job(run, name, question)
    try:
        answer = job.tables.session.solve(job.tables.game, value=value)
    except LimitError as error:
        job.count(error.states)
        return None
    job.count(answer.states)
    return answer


class _Overtaken(Exception):
    """The search of the whole position has its answer before the split one."""


def _forget(run: str) -> int:
    """Frees a worker's tables, and returns the states that were searched in them."""
    return sum(tables.states for tables in list(_KEPT.pop(run, {}).values()))


def _after(game: Game, line: _Line) -> Game:
    for player, move in line:
        game = game.after(move, player=player)
    return game


@dataclass
class _Driver:
    client: Client
    game: Game
    #: The future of the pickled game and settings.
    question: Any
    settings: Settings
    #: The future of the search that races the split, until it has ended.
    whole: list[Any] = field(default_factory=list)
    run: str = field(default_factory=lambda: uuid.uuid4().hex)
    started: float = field(default_factory=time.monotonic)
    states: int = 0

    def options(self, line: _Line, player: Player) -> list[_Line]:
        game = _after(self.game, line)
        listed = game._core.options(player is Player.RIGHT, USUAL)
        return [(*line, (player, game._move(shown))) for shown in listed]

    def completed(self, futures: list[Any]) -> Iterator[Any]:
        """Each of ``futures`` as it ends, unless the search of the whole position overtakes them."""
        ended = as_completed([*self.whole, *futures], loop=self.client.loop)
        for _ in futures:
            future = next(ended)
            if future in self.whole:
                if answer := self.whole.pop().result():
                    raise _Overtaken(answer)
                future = next(ended)
            yield future

    def answers(self, lines: list[_Line], value: bool) -> Generator[tuple[_Line, Any], None, None]:
        """Each value or winner as it arrives. Closing it cancels the rest; a limit is raised only after them."""
        with wanted(self.client) as (name, futures):
            job = functools.partial(quietly, _search_lines, self.run, name, value)
            size = len(lines) // (_JOBS_PER_THREAD * max(1, sum(self.client.nthreads().values()))) or 1
            chunks = [lines[start : start + size] for start in range(0, len(lines), size)]
            for place, chunk in enumerate(chunks):
                packed, key = cloudpickle.dumps(chunk), f"{name}-{place}"
                futures.append(self.client.submit(job, packed, self.question, key=key, priority=-place))
            asked, limit = dict(zip(futures, chunks, strict=True)), None
            for done, future in enumerate(self.completed(futures), 1):
                found = future.result()
                future.release()
                self.states += sum(states for _, states in found)
                if progress := self.settings.get("progress"):
                    progress(Progress(self.states, time.monotonic() - self.started, (done, len(chunks))))
                for line, (result, _) in zip(asked[future], found, strict=False):
                    if isinstance(result, LimitError):
                        limit = result
                    else:
                        yield line, result
            if limit is not None:
                raise type(limit)(str(limit), self.states, time.monotonic() - self.started)

    def wins(self, line: _Line, player: Player, depth: int) -> tuple[bool, Move | None]:
        """Whether ``player`` wins moving first after ``line``, and by which move.

        The likeliest move is split further, since it often settles the position alone. The others are
        tried side by side only if it fails.
        """
        options, limit = self.options(line, player), None
        if not options:
            return self.game.misere, None
        if depth > 1:
            first = options.pop(0)
            try:
                if not self.wins(first, player.opponent, depth - 1)[0]:
                    return True, first[-1][1]
            except LimitError as error:
                limit = error
        with closing(self.answers(options, False)) as answers:
            for option, winner in answers:
                if winner is player:
                    return True, option[-1][1]
        if limit is not None:
            raise limit
        return False, None

    def outcome(self, depth: int) -> tuple[str, Move | None]:
        turn = self.game.turn
        wins, move = self.wins((), turn, depth)
        other_wins = wins if self.game.impartial else self.wins((), turn.opponent, depth)[0]
        if wins == other_wins:
            return "N" if wins else "P", move
        return "L" if wins == (turn is Player.LEFT) else "R", move

    def value(self) -> tuple[Value, Move | None]:
        turn, impartial = self.game.turn, self.game.impartial
        options = [it for player in ([turn] if impartial else Player) for it in self.options((), player)]
        values = dict(self.answers(options, True))
        own = [line for line in options if line[0][0] is turn]
        move = next((line[0][1] for line in own if _winner(values[line].outcome, turn.opponent) is turn), None)
        if impartial:
            nimbers = {value.nimber for value in values.values()}
            least = next(each for each in itertools.count() if each not in nimbers)
            return Value(f"*{least}" if least else "0"), move
        left, right = ([values[line] for line in options if line[0][0] is side] for side in Player)
        return Value.of(left, right), move


def solve(
    client: Client,
    game: GameLike,
    *,
    value: bool = False,
    depth: int = 2,
    race: bool = True,
    **settings: Unpack[Settings],
) -> Answer:
    """``qcgames.solve`` for one hard position, on the workers of ``client``.

    For an outcome, the tree is split up to ``depth`` moves from the top. For a nimber or a value, the
    workers find that of every option. The limits apply to each option. ``progress`` is called after each
    job, with the jobs done and their number at that position in ``root_moves``. ``states`` counts the work
    of all workers that lived to the end, cancelled jobs included.

    A split can cost far more than one search. So with ``race``, one job searches the whole position, and
    the first answer is taken.
    """
    sent, game = for_workers(client, settings), game_of(game, USUAL)
    if settings.get("engine", "auto").strip().lower() == "grover":
        raise ValueError("a position is split only for an exact engine, since the errors of many jobs add up")
    depth, value = whole("depth", depth, 1, 6), bool(value) and not game.misere
    # A task and not scattered data, so that Dask can make it again if its worker dies.
    question = client.submit(bytes, cloudpickle.dumps((game, value, sent)), pure=False)
    driver, form = _Driver(client, game, question, settings), None
    try:
        with wanted(client) as (name, futures):
            if race:
                job = functools.partial(quietly, _search_whole, driver.run, name, value)
                futures.append(client.submit(job, question, key=name, priority=1))
                driver.whole += futures
            if value:
                form, move = driver.value()
                outcome = form.outcome
            else:
                outcome, move = driver.outcome(depth)
    except _Overtaken as overtaken:
        answer: Answer = overtaken.args[0]
        form, outcome, move = answer.value, answer.outcome, answer.move
    finally:
        counts = client.run(_forget, driver.run, on_error="ignore")
    winner = _winner(outcome, game.turn)
    nimber = form.nimber if form is not None and game.impartial else None
    text, states = None if form is None or game.impartial else str(form), max(sum(counts.values()), driver.states)
    fields = {"outcome": outcome, "nimber": nimber, "value": text, "states": states}
    fields = {name: it for name, it in fields.items() if it is not None}
    return Answer(outcome, winner, nimber, form, move, states=states, engine="distributed", fields=fields)
