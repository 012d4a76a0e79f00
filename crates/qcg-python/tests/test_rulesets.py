"""Rulesets that are written in Python."""

import gc
import itertools
import os
import pickle
import subprocess
import sys
import weakref
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import networkx as nx
import pytest
import qcgames
from qcgames import Board, Game, Player
from rulesets import HARD, Domineering, Pair, Pairs, TakeTwo, Wythoff, board

PLAYS: list[dict[str, Any]] = [
    *({"flavor": flavor} for flavor in ("A", "B", "C", "C'", "D", "classical")),
    {"width": 3},
    {"max_realizations": 2},
    {"budget": 1},
    {"budget": [1, 0]},
    {"misere": True},
]


@pytest.mark.parametrize("play", PLAYS, ids=str)
def test_the_answers_are_those_of_the_built_in_games(play: dict[str, Any]) -> None:
    pairs: list[tuple[Game, dict[str, Any]]] = [
        (Game(TakeTwo(), 7, **play), {"game": "subtraction", "heaps": [7], "take": [1, 2]}),
        (Game(Wythoff(), (3, 2), **play), {"game": "wythoff", "heaps": [3, 2]}),
        (Game(Domineering(), board(3, 2), **play), {"game": "domineering", "rows": 3, "columns": 2}),
    ]
    for own, instance in pairs:
        ours, theirs = (qcgames.solve(game, value=True, move=False) for game in (own, Game(instance, **play)))
        assert ours == theirs


class Counting(Wythoff):
    def __init__(self) -> None:
        self.asked = Counter[object]()
        self.fails_at: Pair | None = None

    def moves(self, position: Pair, player: Player) -> Iterable[Pair]:
        self.asked[position, player] += 1
        return super().moves(position, player)

    def apply(self, position: Pair, player: Player, label: Pair) -> Pair | None:
        self.asked[position, label] += 1
        if position == self.fails_at:
            raise KeyError(position)
        return super().apply(position, player, label)


def test_the_fast_engine_asks_about_each_position_once() -> None:
    ruleset = Counting()
    game = Game(ruleset, (7, 6))
    answer = qcgames.solve(game, value=True, threads=2)
    qcgames.table(lambda a: game.at((a, 2)), {"a": range(4)})
    assert answer.engine in ("bitmap", "automaton")
    assert answer.nimber == qcgames.solve({"game": "wythoff", "heaps": [7, 6]}, value=True).nimber
    assert set(ruleset.asked.values()) == {1}


@pytest.mark.parametrize("play", [{}, {"flavor": "classical"}, {"budget": [1, 2]}], ids=str)
def test_an_exception_comes_back_and_spoils_nothing(play: dict[str, Any]) -> None:
    ruleset, session = Counting(), qcgames.Session(threads=2)
    ruleset.fails_at = (1, 2)
    game = Game(ruleset, (4, 4), **play)
    with pytest.raises(KeyError) as raised:
        session.solve(game, value=True)
    assert (raised.value.args, raised.traceback[-1].name) == (((1, 2),), "apply")
    ruleset.fails_at = None
    assert session.solve(game, value=True) == qcgames.solve(Game(Wythoff(), (4, 4), **play), value=True)


def test_play_proofs_and_pickles() -> None:
    game = Game(Wythoff(), realizations=[(3, 1), (1, 3)], flavor="B", moves=[[(1, 0), (0, 1)]])
    assert sorted(game.realizations) == [(0, 3), (1, 2), (2, 1), (3, 0)]
    game.play_text("(1, 1) | (2, 0)")
    again = pickle.loads(pickle.dumps(game))
    assert (sorted(again.realizations), again.describe()) == (sorted(game.realizations), "Wythoff, flavour B, width 2")
    start = Game(Wythoff(), (3, 3))
    proof = qcgames.prove(start, value=True)
    assert qcgames.verify(proof, Game(Wythoff(), (3, 3))).nimber == qcgames.solve(start, value=True).nimber


class Written(Wythoff):
    def position_text(self, position: Pair) -> str:
        return "{} & {}".format(*position)

    def label_text(self, label: Pair) -> str:
        return "a" * label[0] + "b" * label[1]


def texts(picture: qcgames.Picture) -> set[str]:
    return {text.strip() for text in ElementTree.fromstring(picture.svg).itertext()}


def test_a_ruleset_has_its_own_notation() -> None:
    game = Game(Written(), (2, 1))
    assert (str(game), str(game.moves()[1])) == ("⟨2 & 1⟩", "aa")
    assert "2 & 1" in texts(game.picture())
    proof = qcgames.prove(game)
    assert '"ab"' in proof
    assert qcgames.verify(proof, Game(Written(), (2, 1))).outcome == qcgames.solve(game).outcome
    game.play_text("aa | ab")
    assert sorted(game.realizations) == [(0, 1), (1, 0)]


def test_two_labels_with_one_text_are_not_read() -> None:
    class Vague(Wythoff):
        def label_text(self, label: Pair) -> str:
            return str(sum(label))

    with pytest.raises(ValueError, match="two labels"):
        Game(Vague(), (1, 1)).play_text("1")


def test_a_ruleset_has_its_own_pictures() -> None:
    def drawn(board: Any) -> qcgames.Picture:
        return Game(type("Drawn", (Written,), {"picture": lambda *_: board})(), (2, 1)).picture()

    assert {"Q", "W", "<note>"} <= texts(drawn(Board.cells([".Q", [None, ("W", "red")]]).with_note("<note>")))
    assert {"here", "there"} <= texts(drawn(Board.graph(nx.DiGraph([("here", "there")]), {"here": ("T", "gold")})))
    assert "2 & 1" in texts(drawn(Board.heaps([1] * 5000)))
    with pytest.raises(TypeError, match="Board"):
        drawn("a text")
    with pytest.raises(ValueError, match="blue"):
        Board.cells([[("x", "bleu")]])
    with pytest.raises(ValueError, match="not in the graph"):
        Board.graph(nx.path_graph(2), {5: "x"})


def test_a_strategy_shows_the_pictures() -> None:
    class Drawn(TakeTwo):
        def picture(self, position: int) -> Board:
            return Board.heaps([position]).with_note(f"{position} left")

    assert {"2 left", "0 left"} <= texts(qcgames.strategy(Game(Drawn(), 2, flavor="classical")))


def test_an_exception_in_the_notation_comes_back() -> None:
    class Mute(TakeTwo):
        def label_text(self, label: int) -> str:
            raise KeyError(label)

        position_text = label_text  # type: ignore[assignment]

    calls: list[Any] = [str, Game.moves, Game.picture, qcgames.solve, qcgames.prove, qcgames.strategy]
    for call in calls:
        with pytest.raises(KeyError):
            call(Game(Mute(), 1))


def test_threads_can_share_a_game() -> None:
    game = Game(Wythoff(), (4, 4))
    with ThreadPoolExecutor(4) as pool:
        nimbers = set(pool.map(lambda _: qcgames.solve(game, value=True).nimber, range(8)))
    assert nimbers == {qcgames.solve({"game": "wythoff", "heaps": [4, 4]}, value=True).nimber}


class Careless(TakeTwo):
    def apply(self, position: int, player: Player, label: int) -> int:
        return max(position - label, 0)


class Unfair(TakeTwo):
    def apply(self, position: int, player: Player, label: int) -> int | None:
        return None if label > position else 0 if player is Player.RIGHT else position - label


class Endless(TakeTwo):
    def apply(self, position: int, player: Player, label: int) -> int:
        return position


def test_the_law_check() -> None:
    assert qcgames.check_laws(TakeTwo(), 5).positions == 6
    assert qcgames.check_laws(Domineering(), board(2, 2)).comparisons > 0
    for ruleset, law in [(Careless(), "MovesAgree"), (Unfair(), "Impartial"), (Endless(), "PlayEnds")]:
        with pytest.raises(qcgames.LawError) as raised:
            qcgames.check_laws(ruleset, 5, longest_game=100)
        assert raised.value.law == law
        assert raised.value.positions[0] in range(6)


def test_bad_rulesets() -> None:
    class Unhashable(TakeTwo):
        def apply(self, position: int, player: Player, label: int) -> Any:
            return [position]

    class Boundless(TakeTwo):
        def moves(self, position: int, player: Player) -> Iterable[int]:
            return itertools.repeat(1)

    with pytest.raises(TypeError, match="unhashable"):
        qcgames.solve(Game(Unhashable(), 3))
    with pytest.raises(qcgames.SizeLimitError):
        qcgames.solve(Game(Boundless(), 3))
    with pytest.raises(ValueError):
        qcgames.solve(Game(Endless(), 3), value=True)
    with pytest.raises(TypeError, match="Ruleset"):
        Game(TakeTwo, 3)  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="flavor"):
        Game(TakeTwo(), 3, flavour="A")
    with pytest.raises(ValueError, match="width"):
        Game(TakeTwo(), 3, width=0)


def test_a_long_game_needs_no_deep_stack() -> None:
    assert qcgames.solve(Game(TakeTwo(), 30_001, flavor="classical"), value=True).nimber == 1


def test_a_ruleset_that_solves_itself_does_not_overflow_the_stack() -> None:
    class Nested(TakeTwo):
        def moves(self, position: int, player: Player) -> Iterable[int]:
            return range(qcgames.solve(Game(self, position + 1)).states)

    with pytest.raises(RecursionError):
        qcgames.solve(Game(Nested(), 0))
    assert qcgames.solve(Game(TakeTwo(), 1)).outcome == "N"


@pytest.mark.parametrize("flavor", ["D", "classical"])
def test_a_forgotten_return_is_an_error(flavor: str) -> None:
    class Forgetful(TakeTwo):
        def apply(self, position: int, player: Player, label: int) -> int | None:
            return None if (position, label) == (2, 1) else super().apply(position, player, label)

    with pytest.raises(qcgames.LawError, match=r"position 2, apply of the label 1 .* returned None") as raised:
        qcgames.solve(Game(Forgetful(), 4, flavor=flavor), value=True)
    assert (raised.value.law, raised.value.positions) == ("MovesAgree", [2])


@dataclass(unsafe_hash=True)
class Heap:
    size: int


@dataclass(eq=False)
class HeapByIdentity:
    size: int


@pytest.mark.parametrize("kind", [Heap, HeapByIdentity])
@pytest.mark.parametrize("returns_a_copy", [False, True])
def test_a_changed_position_is_an_error(kind: Any, returns_a_copy: bool) -> None:
    class InPlace(TakeTwo):
        def moves(self, position: Any, player: Player) -> Iterable[int]:
            return super().moves(position[0].size, player)

        def apply(self, position: Any, player: Player, label: int) -> Any:
            position[0].size -= label
            return (kind(position[0].size),) if returns_a_copy else position

    with pytest.raises(qcgames.LawError, match=r"label \d.* must return a new one"):
        qcgames.solve(Game(InPlace(), (kind(7),), flavor="classical"), value=True)


def test_sets_are_written_alike_in_every_process() -> None:
    program = """
import networkx as nx, qcgames, rulesets
from qcgames._game import instance_json
trees = frozenset(["ash", "elm", "oak", "a, b})"])
game = qcgames.Game(rulesets.Pairs(), trees)
print(game, sorted(str(move) for move in game.moves() if len(move) == 1))
print(instance_json({"game": "node-kayles", "graph": nx.path_graph([trees, *"uvwxy"]), "removed": set("vwxy")}))
print(qcgames.prove(game, value=True), end="")
"""
    texts, game = set(), Game(Pairs(), frozenset(["ash", "elm", "oak", "a, b})"]))
    for seed in "123":
        environment = os.environ | {"PYTHONHASHSEED": seed}
        written = subprocess.check_output([sys.executable, "-c", program], env=environment, cwd=Path(__file__).parent)
        labels, instance, proof = written.decode().split("\n", 2)
        texts.add((labels, instance))
        assert qcgames.verify(proof, game).nimber == qcgames.solve(game, value=True).nimber
    assert len(texts) == 1
    game.play_text("frozenset({'oak', 'ash'})")
    assert str(game) == "⟨frozenset({'a, b})', 'elm'})⟩"
    assert (
        Pairs().label_text((frozenset([10, 2, frozenset("ba")]), 1)) == "(frozenset({2, 10, frozenset({'a', 'b'})}), 1)"
    )


def test_an_object_that_holds_its_own_game_and_session_is_freed() -> None:
    class Study(TakeTwo):
        """Its positions refer to it too."""

        def __init__(self) -> None:
            self.game, self.session = Game(self, (self, 5)), qcgames.Session(progress=self.report)

        def report(self, progress: qcgames.Progress) -> None:
            raise InterruptedError

        def moves(self, position: Any, player: Player) -> Iterable[int]:
            return super().moves(position[1], player)

        def apply(self, position: Any, player: Player, label: int) -> Any:
            return self, position[1] - label

    study = Study()
    with pytest.raises(InterruptedError):
        study.session.solve(HARD)
    assert qcgames.solve(study.game).outcome == qcgames.solve(Game(TakeTwo(), 5)).outcome
    study.session.limit(progress=study.__eq__)
    study.session.solve(study.game)
    alive = weakref.ref(study)
    del study
    gc.collect()
    assert alive() is None


def test_a_false_claim_to_be_impartial_is_an_error() -> None:
    class Lopsided(TakeTwo):
        def moves(self, position: int, player: Player) -> Iterable[int]:
            return [it for it in super().moves(position, player) if it == 1 or player is Player.LEFT]

    with pytest.raises(qcgames.LawError, match="at the position 3 the players' moves differ"):
        qcgames.solve(Game(Lopsided(), 3))
