"""Rulesets and instances that several tests use."""

from collections.abc import Iterable
from typing import Any

from qcgames import Player, Ruleset

Pair = tuple[int, int]


def nim(*heaps: int, **fields: Any) -> dict[str, Any]:
    return {"game": "nim", "heaps": list(heaps), **fields}


#: No test finishes it.
HARD = {"game": "hex", "rows": 7, "columns": 7}


class TakeTwo(Ruleset):
    impartial = True

    def moves(self, position: int, player: Player) -> Iterable[int]:
        return range(1, min(position, 2) + 1)

    def apply(self, position: int, player: Player, label: int) -> int | None:
        return position - label if label <= position else None


class Wythoff(Ruleset):
    """A label is how many are taken from each heap."""

    impartial = True

    def moves(self, position: Pair, player: Player) -> Iterable[Pair]:
        a, b = position
        yield from ((k, 0) for k in range(1, a + 1))
        yield from ((0, k) for k in range(1, b + 1))
        yield from ((k, k) for k in range(1, min(a, b) + 1))

    def apply(self, position: Pair, player: Player, label: Pair) -> Pair | None:
        a, b = position[0] - label[0], position[1] - label[1]
        return (a, b) if a >= 0 and b >= 0 else None


class Domineering(Ruleset):
    """A position is the set of free cells, and a label the two that are covered."""

    def moves(self, position: frozenset[Pair], player: Player) -> Iterable[tuple[Pair, Pair]]:
        down, across = (1, 0) if player is Player.LEFT else (0, 1)
        pairs = (((row, column), (row + down, column + across)) for row, column in sorted(position))
        return [pair for pair in pairs if pair[1] in position]

    def apply(self, position: frozenset[Pair], player: Player, label: tuple[Pair, Pair]) -> frozenset[Pair] | None:
        return position.difference(label) if label in self.moves(position, player) else None


def board(rows: int, columns: int) -> frozenset[Pair]:
    return frozenset((row, column) for row in range(rows) for column in range(columns))


class Pairs(Ruleset):
    """A position is a set of things, and a label the one or two that are taken."""

    impartial = True

    def moves(self, position: frozenset[Any], player: Player) -> Iterable[frozenset[Any]]:
        return {frozenset((one, other)) for one in position for other in position}

    def apply(self, position: frozenset[Any], player: Player, label: frozenset[Any]) -> frozenset[Any] | None:
        return position - label if label <= position else None
