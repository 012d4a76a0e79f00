"""Asking questions of games."""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Self, Unpack, cast

from . import _native
from ._answer import Answer, Claim
from ._control import USUAL, Limits, Settings, amount, control, from_json, optional_whole, whole
from ._errors import LimitError
from ._game import Game, GameLike, Move, game_of, instance_json, instance_of
from ._nimber import Nimber
from ._picture import Picture
from ._ruleset import Player, player_of
from ._sets import with_sorted_sets
from ._table import ANSWER_COLUMNS, MOST_ENTRIES, Axes, Table, all_sizes
from ._value import star, wrapped
from .tangled import Tangled, is_tangled


class Session:
    """The settings of the searches, and what they have learnt.

    A session keeps its search while the games share their rules: one ``Game``, the positions that play
    leads to, and those made by ``Game.at``. It keeps it after a limit or Ctrl-C too, so asking again
    goes on from there. Each call has the full limits to itself. It serves one call at a time, and as a
    context manager it forgets at the end.
    """

    def __init__(self, **settings: Unpack[Settings]) -> None:
        self._threads = whole("threads", settings.get("threads", 1), 1, 16)
        self._seed = whole("seed", settings.get("seed", 0))
        self._core = _native.Session(settings.get("engine", "auto"), self._threads, self._seed)
        self._limits = cast(Limits, {name: it for name, it in settings.items() if name in Limits.__annotations__})
        self._fixed = control(settings, ("engine", "threads", "seed"))

    @property
    def _control(self) -> _native.Control:
        return self._fixed

    def limit(self, **limits: Unpack[Limits]) -> None:
        """Replaces all the limits of later calls. What has been learnt is kept."""
        self._fixed, self._limits = control(limits), limits

    def forget(self) -> None:
        """Frees the memory of all that has been learnt."""
        self._core.forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.forget()

    def solve(
        self, game: GameLike, *, value: bool = False, move: bool = True, all_moves: bool = False, line: bool = False
    ) -> Answer:
        """Who wins. ``value`` adds the value, and in an impartial game the nimber."""
        if not isinstance(game, Game) and is_tangled(instance_of(game)):
            fields = Tangled(instance_of(game), threads=self._threads, seed=self._seed)._answer(self._control)
            outcome = fields.get("outcome", fields.get("winner", ""))
            return Answer(outcome, states=fields.get("states", 0), engine="tangled", fields=fields)
        game = game_of(game, self._control)
        flags = [bool(value), bool(move), bool(all_moves), bool(line)]
        return answer_of(game, self._core.solve(game._core, flags, self._control), all_moves=all_moves, line=line)

    def choose(self, game: GameLike, *, seconds: float | None = None, playouts: int | None = None) -> Move | None:
        """The computer's move, or ``None`` if the game is over. If it cannot solve the position, it estimates."""
        game = game_of(game, self._control)
        effort = amount("seconds", seconds), optional_whole("playouts", playouts, 1)
        shown = self._core.choose(game._core, *effort, self._control)
        return None if shown is None else game._move(shown)

    def matters(self, game: GameLike) -> dict[str, Any]:
        """Whether quantumness matters at a classical position, as ``qcg matters --json`` says it."""
        return from_json(self._core.matters(game_of(game, self._control)._core, self._control))

    def batch(self, games: Iterable[GameLike], *, value: bool = False) -> list[dict[str, Any]]:
        """The line of ``qcg batch`` for each game.

        At a limit its ``outcome`` is "unknown", and bad input gives an ``error``. The rest go on.
        """
        if isinstance(games, Mapping | str):
            raise TypeError("a batch is a list of instances, and not one instance")
        return [self._line(game, bool(value)) for game in games]

    def _line(self, game: GameLike, value: bool) -> dict[str, Any]:
        if isinstance(game, Game):
            try:
                return self.solve(game, value=value).fields
            except LimitError as error:
                return {"outcome": "unknown", "reason": str(error), "states": error.states}
        try:
            text = game if isinstance(game, str) else instance_json(game)
        except (TypeError, ValueError) as error:
            return {"error": str(error)}
        return from_json(self._core.answer_line(text, value, self._control))

    def check(self, instance: Mapping[str, Any] | str) -> list[str]:
        """Judges the expected answers that an instance carries, as ``qcg check`` does, and lists the faults."""
        return self._core.check_line(instance_json(instance), self._control)

    def table(
        self,
        games: Mapping[str, Any] | Callable[..., GameLike],
        axes: Mapping[str, range] | None = None,
        *,
        value: bool = False,
        graphs: str | None = None,
    ) -> Table:
        """The table of every size up to those of an instance, or of the games that a function makes.

        The function gets a size along each of ``axes``, in order. ``graphs`` is "path" or "cycle".
        """
        spans = spans_of(games, axes, graphs)
        if callable(games):
            made = [game_of(games(*sizes), self._control) for sizes in all_sizes(spans)]
            lines = self._core.table_of([game._core for game in made], spans, bool(value), self._control)
            return Table(made[0], spans, map(from_json, lines))
        lines = self._core.table_up_to(instance_json(games), graphs, bool(value), self._control)
        return Table(Game(lines[0]), spans, map(from_json, lines))

    def prove(self, game: GameLike, *, value: bool = False) -> str:
        """The text of a proof of the outcome, or with ``value`` of the nimber."""
        return self._core.prove(game_of(game, self._control)._core, bool(value), self._control)

    def verify(self, proof: str, game: GameLike | None = None) -> Claim:
        """What the text of a proof shows, or ``ProofError``. A proof about your own ruleset needs its game."""
        about = None if game is None else game_of(game, self._control)
        if about is not None:
            # Earlier versions wrote each set in the order that their process had.
            proof = with_sorted_sets(proof, lambda text: about._ruleset is not None or text in about._names)
        outcome, nimber = self._core.verify(proof, None if about is None else about._core, self._control)
        return Claim(outcome, None if nimber is None else Nimber(nimber))

    def strategy(self, game: GameLike, *, depth: int | None = None, nodes: int = 200) -> Picture:
        """One winning move of the winner against every move of the loser."""
        return self._tree(game, True, depth, nodes)

    def tree(self, game: GameLike, *, depth: int | None = None, nodes: int = 200) -> Picture:
        """Every move of both players."""
        return self._tree(game, False, depth, nodes)

    def _tree(self, game: GameLike, strategy: bool, depth: int | None, nodes: int) -> Picture:
        reach = optional_whole("depth", depth), whole("nodes", nodes, 1)
        return Picture(*self._core.tree(game_of(game, self._control)._core, strategy, *reach, self._control))


def answer_of(game: Game, solved: "_native._Solved", *, all_moves: bool = False, line: bool = False) -> Answer:
    text, right_wins, form, winning, lines = solved
    fields, mover = from_json(text), game.turn is Player.RIGHT
    moves = [game._move(shown) for shown in winning[mover]]
    return Answer(
        outcome=fields["outcome"],
        winner=player_of(right_wins),
        nimber=fields.get("nimber"),
        value=star(fields.get("nimber")) if form is None else wrapped(form),
        move=moves[0] if moves else None,
        winning_moves=moves if all_moves else None,
        line=[game._move(shown) for shown in lines[mover]] if line else None,
        probabilistic=fields.get("probabilistic", False),
        states=fields["states"],
        engine=fields["engine"],
        fields=fields,
    )


def spans_of(
    games: Mapping[str, Any] | Callable[..., GameLike], axes: Mapping[str, range] | None, graphs: str | None
) -> Axes:
    """The axes of the table that these arguments ask for."""
    if not callable(games):
        if axes is not None:
            raise TypeError("the table of an instance has the instance's sizes as its axes")
        return _native.table_axes(instance_json(games), graphs, USUAL)
    if graphs is not None:
        raise TypeError("graphs is for the table of an instance, and not of a function")
    axes = axes or {}
    for name, sizes in axes.items():
        if not isinstance(sizes, range) or sizes.step != 1:
            raise TypeError(f"the axis {name!r} must be a range with a step of 1, not {sizes!r}")
        if name in ANSWER_COLUMNS:
            raise ValueError(f"an axis cannot be called {name!r}, which is a column of the answers")
    if not axes or not 0 < math.prod(max(it.stop - it.start, 0) for it in axes.values()) <= MOST_ENTRIES:
        raise ValueError(f"a table needs an axis, and from 1 to {MOST_ENTRIES} entries")
    return [(name, whole(name, sizes[0]), whole(name, sizes[-1])) for name, sizes in axes.items()]


def solve(
    game: GameLike,
    *,
    value: bool = False,
    move: bool = True,
    all_moves: bool = False,
    line: bool = False,
    **settings: Unpack[Settings],
) -> Answer:
    """Who wins. ``value`` adds the value, and in an impartial game the nimber."""
    with Session(**settings) as session:
        return session.solve(game, value=value, move=move, all_moves=all_moves, line=line)


def batch(games: Iterable[GameLike], *, value: bool = False, **settings: Unpack[Settings]) -> list[dict[str, Any]]:
    """``Session.batch`` in a session of its own."""
    with Session(**settings) as session:
        return session.batch(games, value=value)


def check(instance: Mapping[str, Any] | str, **settings: Unpack[Settings]) -> list[str]:
    """``Session.check`` in a session of its own."""
    with Session(**settings) as session:
        return session.check(instance)


def table(
    games: Mapping[str, Any] | Callable[..., GameLike],
    axes: Mapping[str, range] | None = None,
    *,
    value: bool = False,
    graphs: str | None = None,
    **settings: Unpack[Settings],
) -> Table:
    """``Session.table`` in a session of its own."""
    with Session(**settings) as session:
        return session.table(games, axes, value=value, graphs=graphs)


def prove(game: GameLike, *, value: bool = False, **settings: Unpack[Settings]) -> str:
    """``Session.prove`` in a session of its own."""
    with Session(**settings) as session:
        return session.prove(game, value=value)


def verify(proof: str, game: GameLike | None = None, **settings: Unpack[Settings]) -> Claim:
    """``Session.verify`` in a session of its own."""
    with Session(**settings) as session:
        return session.verify(proof, game)


def strategy(game: GameLike, *, depth: int | None = None, nodes: int = 200, **settings: Unpack[Settings]) -> Picture:
    """``Session.strategy`` in a session of its own."""
    with Session(**settings) as session:
        return session.strategy(game, depth=depth, nodes=nodes)
