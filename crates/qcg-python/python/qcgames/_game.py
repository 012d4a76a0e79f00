"""A position with its rules, and its moves."""

import copy
import json
from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Self, TypeAlias, Unpack

from . import _native
from ._control import USUAL, Limits, control, from_json, present, refuse_others, to_json, whole
from ._graphs import Names, label_of, read_graph
from ._picture import Picture
from ._ruleset import Known, Player, Ruleset, listed_starts, player_of
from ._sets import sorted_sets

_LIFT = ("flavor", "width", "max_realizations", "budget", "misere", "realizations", "moves")


class Move(tuple[Any, ...]):
    """A tuple of labels: one in a classical move, and several in a quantum one.

    It prints in the game's notation. ``words`` says what it does, in a built-in game.
    """

    _text = ""
    words: str | None = None

    def __str__(self) -> str:
        return self._text or repr(self)


def _hashable(label: Any) -> Any:
    return tuple(map(_hashable, label)) if isinstance(label, list) else label


class Game:
    """A position of any game, with its rules and the moves that led to it.

    ``Game(instance)`` is a built-in game, from a dict or its JSON; keywords add to its fields.
    ``Game(ruleset, start)`` is your own. It takes ``flavor``, ``width``, ``max_realizations``, ``budget``,
    ``misere`` and ``moves`` as an instance does, and ``realizations``, a list of positions, in place of
    ``start``.
    """

    _core: _native.Game
    _ruleset: Ruleset | None = None
    #: What makes the game again, apart from its moves.
    _fields: dict[str, Any]
    _names: Names

    def __init__(self, rules: Mapping[str, Any] | str | Ruleset, start: Hashable = None, **fields: Any) -> None:
        if isinstance(rules, Ruleset):
            self._lift(rules, start, fields)
        elif start is not None and not isinstance(rules, Mapping | str):
            raise TypeError(f"expected an instance of a subclass of Ruleset, not {rules!r}")
        else:
            self._read({**instance_of(rules), **fields, **({} if start is None else {"start": start})}, USUAL)

    def _read(self, instance: Mapping[str, Any], limits: _native.Control) -> None:
        self._fields, self._names = read_graph(instance)
        text = to_json(self._fields)
        self._core, self._fields = _native.Game.read(text, limits), from_json(text)

    def _lift(self, ruleset: Ruleset, start: Hashable, fields: dict[str, Any]) -> None:
        refuse_others(fields, _LIFT)
        realizations, moves = fields.pop("realizations", None), fields.pop("moves", None)
        if (start is None) == (realizations is None):
            raise TypeError("give a position to start from, or else realizations")
        starts = listed_starts([start] if realizations is None else realizations)
        self._known = Known(ruleset)
        self._core = _native.Game.of(self._known, starts, to_json(fields), USUAL)
        self._ruleset, self._fields, self._names = ruleset, fields | {"realizations": starts}, {}
        for move in moves or ():
            self.play(Move(move))

    def at(self, *realizations: Hashable) -> Self:
        """Another start for a Python ruleset. Such games share what the ruleset has said, and a search."""
        game, starts = copy.copy(self), listed_starts(realizations)
        game._core, game._fields = self._core.at(starts, USUAL), self._fields | {"realizations": starts}
        return game

    @property
    def turn(self) -> Player:
        """Whose turn it is. Left starts."""
        return player_of(self._core.right_is_next())

    @property
    def impartial(self) -> bool:
        return self._core.is_impartial()

    @property
    def misere(self) -> bool:
        return self._core.is_misere()

    @property
    def winner(self) -> Player | None:
        """Who has won, if the game is over."""
        right = self._core.right_has_won(USUAL)
        return None if right is None else player_of(right)

    @property
    def realizations(self) -> list[Any]:
        """The classical positions that the game may be in. A built-in game gives their texts."""
        if self._ruleset is not None:
            return self._core.own_realizations(USUAL)
        return self._core.realization_texts(to_json(self._fields), USUAL)

    @property
    def played(self) -> list[Move]:
        return [self._move(shown) for _, shown in self._core.played()]

    def moves(self, player: Player | str | None = None, **limits: Unpack[Limits]) -> list[Move]:
        """Every legal move of ``player``, or of the one whose turn it is, with the classical ones first."""
        return [self._move(shown) for shown in self._core.moves(self._is_right(player), control(limits))]

    def play(self, *labels: Any, player: Player | str | None = None) -> None:
        """Plays a ``Move``, or the move made of ``labels``. One that is refused changes nothing."""
        if len(labels) == 1 and isinstance(labels[0], Move):
            self._core = self._after(labels[0], player)
            return
        try:
            self._core = self._after(labels, player)
        except (TypeError, ValueError) as error:
            # A label can be a tuple too, so playing its members instead would be a guess.
            if len(labels) == 1 and isinstance(labels[0], tuple | list) and self._allows(labels[0], player):
                advice = "that was read as one label; to play its members, give Move(labels) or *labels"
                raise ValueError(f"{error}: {advice}") from None
            raise

    def _allows(self, labels: Iterable[Any], player: Player | str | None) -> bool:
        try:
            self._after(labels, player)
        except (TypeError, ValueError):
            return False
        return True

    def _after(self, labels: Iterable[Any], player: Player | str | None) -> _native.Game:
        if self._ruleset is not None:
            return self._core.after_labels(self._is_right(player), list(labels), USUAL)
        written = map(label_of(self._names), labels) if self._names else labels
        return self._core.after_json(self._is_right(player), to_json(list(written)), USUAL)

    def play_text(self, text: str) -> None:
        """Plays a move as it is printed, such as ``0,1 | 1,1``."""
        self._core = self._core.after_text(text if self._ruleset is None else sorted_sets(text), USUAL)

    def after(self, *labels: Any, player: Player | str | None = None) -> Self:
        """A copy with that move played."""
        game = copy.copy(self)
        game.play(*labels, player=player)
        return game

    def undo(self) -> Move | None:
        """Takes back the last move and returns it, or ``None`` at the start."""
        undone = self._core.undone(USUAL)
        if undone is None:
            return None
        self._core = undone[0]
        return self._move(undone[1])

    def to_instance(self) -> dict[str, Any]:
        """A built-in game as it stands, as a dict that the command reads as JSON."""
        text = self._core.instance()
        if text is None:
            raise ValueError("only a built-in game, played in turn with Left first, has an instance")
        return from_json(text)

    def describe(self) -> str:
        """The game and its rules in words."""
        return self._core.describe()

    def picture(self, most: int = 12) -> Picture:
        """The position, with up to ``most`` of its realizations."""
        return Picture(*self._core.draw(whole("most", most, 1), USUAL))

    def _is_right(self, player: Player | str | None) -> bool:
        return (self.turn if player is None else Player(player)) is Player.RIGHT

    def _move(self, shown: "_native._ShownMove") -> Move:
        own, written, text, words = shown
        labels: Iterable[Any] = map(_hashable, json.loads(written)) if own is None else own
        move = Move(map(self._names.__getitem__, labels) if self._names else labels)
        move._text, move.words = text, words
        return move

    def __copy__(self) -> Self:
        game = object.__new__(type(self))
        vars(game).update(vars(self))
        return game

    def __getstate__(self) -> dict[str, Any]:
        fields = {name: value for name, value in self._fields.items() if name != "moves"}
        played = [(right, tuple(self._move(shown))) for right, shown in self._core.played()]
        return {"version": 1, "ruleset": self._ruleset, "fields": fields, "names": self._names, "played": played}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != 1:
            raise ValueError(f"the game was pickled in version {state['version']}, and this reads version 1")
        Game.__init__(self, state["fields"] if state["ruleset"] is None else state["ruleset"], **state["fields"])
        self._names = state["names"]
        for right, labels in state["played"]:
            self.play(Move(labels), player=player_of(right))

    def __str__(self) -> str:
        return self._core.text()

    def __repr__(self) -> str:
        return f"<Game {self.describe()}: {self}>"

    def _repr_svg_(self) -> str:
        return self.picture().svg


#: A game, or an instance as a dict or as JSON.
GameLike: TypeAlias = Game | Mapping[str, Any] | str


def instance_of(game: object) -> Mapping[str, Any]:
    if isinstance(game, Game):
        return game.to_instance()
    if isinstance(game, str):
        try:
            game = json.loads(game, object_pairs_hook=_without_repeats)
        except (json.JSONDecodeError, RecursionError) as error:
            raise ValueError(f"an instance is a dict or its JSON, and this text is not JSON: {error}") from None
    if not isinstance(game, Mapping):
        raise TypeError(f"expected an instance, which is a dict, or a Game, not {game!r}")
    return present(game)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise ValueError(f"the field {name!r} is there twice")
        fields[name] = value
    return fields


def instance_json(game: object) -> str:
    return to_json(read_graph(instance_of(game))[0])


def game_of(game: GameLike, limits: _native.Control) -> Game:
    if isinstance(game, Game):
        return game
    made = object.__new__(Game)
    made._read(instance_of(game), limits)
    return made


def games() -> list[dict[str, Any]]:
    """The built-in games, each with its name, its rules in a line, and its fields."""
    listed: list[dict[str, Any]] = json.loads(_native.families())
    return listed
