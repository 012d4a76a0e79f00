"""Solving, playing, tables, proofs and pictures of the built-in games."""

import json
import pickle
import subprocess
import sys
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import qcgames
from qcgames import Game, Player, Value
from rulesets import TakeTwo, Wythoff, nim


def test_an_instance_is_a_dict_its_json_or_a_game() -> None:
    games: list[qcgames.GameLike] = [nim(3, 3), json.dumps(nim(3, 3)), Game(nim(3, 3))]
    for game in [*games, {"game": "nim", "heaps": np.array([3, 3])}]:
        answer = qcgames.solve(game, value=True)
        assert (answer.outcome, answer.winner, answer.nimber) == ("N", Player.LEFT, 4)
    assert qcgames.solve(Game(nim(3, 3), flavor="classical"), value=True).nimber == 0
    assert {"nim", "hex", "amazons"} < {game["game"] for game in qcgames.games()}


def test_the_optional_packages_are_not_imported() -> None:
    code = "import sys, qcgames; print({'numpy', 'networkx', 'pandas', 'dimod', 'distributed'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_moves_and_lines_can_be_played() -> None:
    game = Game(nim(3, 3))
    answer = qcgames.solve(game, all_moves=True, line=True)
    winning = [move for move in game.moves() if qcgames.solve(game.after(move)).outcome == "P"]
    assert winning and sorted(answer.winning_moves or []) == sorted(winning)
    for move in answer.line or []:
        assert game.winner is None
        game.play(move)
    assert (game.winner, game.played) == (answer.winner, answer.line)


def test_play_and_undo() -> None:
    game = Game(nim(2, 2))
    game.play((0, 1), (1, 1))
    assert (len(game.realizations), game.turn) == (2, "right")
    with pytest.raises(ValueError, match="refused"):
        game.play((0, 3))
    assert game.to_instance()["moves"] == [[[0, 1], [1, 1]]]
    move = game.undo()
    assert move == ((0, 1), (1, 1))
    assert game.undo() is None
    game.play_text(str(move))
    assert game.played == [move]
    assert qcgames.Session().choose(game) in game.moves()


@pytest.mark.parametrize(
    ("game", "keywords", "error", "cause"),
    [
        ({"game": "nimm"}, {}, ValueError, "nim"),
        (nim(-1), {}, ValueError, "heaps"),
        (nim(2**70), {}, ValueError, "heaps"),
        (nim(2, widht=3), {}, ValueError, "width"),
        (nim(2, flavor="E"), {}, ValueError, "flavor"),
        (nim(2, width=float("inf")), {}, ValueError, "width"),
        (nim(2, width=object()), {}, TypeError, "object"),
        ('{"game": "nim", "heaps": [1], "heaps": [2]}', {}, ValueError, "twice"),
        ("[" * 100_000, {}, ValueError, "not JSON"),
        (7, {}, TypeError, "dict"),
        (nim(2), {"threads": -1}, ValueError, "threads"),
        (nim(2), {"timeout": "long"}, TypeError, "timeout"),
        (nim(2), {"time_out": 1}, TypeError, "timeout"),
        (nim(2), {"engine": "quick"}, ValueError, "quick"),
    ],
    ids=lambda it: str(it)[:30],
)
def test_bad_input_names_its_cause(game: Any, keywords: Any, error: type[Exception], cause: str) -> None:
    with pytest.raises(error, match=cause):
        qcgames.solve(game, **keywords)


def test_a_batch_goes_on_after_bad_input_and_limits() -> None:
    lines = qcgames.batch([nim(2, 2, id="a"), nim(-1), nim(12, 12), Game(TakeTwo(), 3)], value=True, states=300)
    assert (lines[0]["id"], lines[0]["nimber"]) == ("a", 1)
    assert "heaps" in lines[1]["error"]
    assert lines[2]["outcome"] == "unknown"
    assert lines[3]["nimber"] == qcgames.solve({"game": "subtraction", "heaps": [3], "take": [1, 2]}, value=True).nimber
    assert qcgames.check(nim(2, 2, nimber=1)) == []
    assert qcgames.check(nim(2, 2, nimber=2)) == ["nimber: expected 2, found 1"]


@pytest.mark.parametrize("name", ["node-kayles", "snort", "col", "geography", "maxcut"])
def test_a_graph_keeps_its_node_names(name: str) -> None:
    grid = nx.grid_2d_graph(2, 3)
    start = {"start": (0, 1)} if name == "geography" else {}
    game = Game({"game": name, "graph": grid, **start})
    plain = {"game": name, "graph": nx.convert_node_labels_to_integers(grid), **({"start": 1} if start else {})}
    nodes = list(grid)
    assert game.moves() == [tuple(nodes[label] for label in move) for move in Game(plain).moves()]
    assert qcgames.solve(game).outcome == qcgames.solve(plain).outcome
    for move in game.moves()[-1:]:
        again = pickle.loads(pickle.dumps(game.after(move)))
        assert (again.played, str(again)) == ([move], str(game.after(move)))


def test_numbers_as_nodes_are_names_and_not_places() -> None:
    path = nx.DiGraph([(2, 1), (1, 0)])
    outcomes = [qcgames.solve({"game": "geography", "graph": path, "start": node}).outcome for node in (0, 1, 2)]
    assert outcomes == ["P", "N", "P"]
    assert Game({"game": "geography", "graph": path, "start": 2, "moves": [[1]]}).moves() == [(0,)]
    with pytest.raises(ValueError, match="9"):
        Game({"game": "geography", "graph": path, "start": 9})
    with pytest.raises(ValueError, match="directed"):
        Game({"game": "snort", "graph": path})


def test_weights_and_colours_come_from_the_edges() -> None:
    for weight, outcome in [(3, "N"), (-3, "P")]:
        pair = nx.Graph([("a", "b", {"weight": weight})])
        assert qcgames.solve({"game": "maxcut", "graph": pair, "flavor": "classical"}).outcome == outcome
    stalk = nx.Graph([("top", "middle", {"color": "red"}), ("middle", "soil", {"color": "blue"})])
    answer = qcgames.solve({"game": "hackenbush", "graph": stalk, "ground": "soil", "flavor": "classical"}, value=True)
    assert (answer.value, answer.move) == (Value("1/2"), (("middle", "soil"),))


def test_a_table_is_a_data_frame() -> None:
    table = qcgames.table(nim(3, 2), value=True)
    frame = pd.DataFrame(table)
    assert list(frame.columns) == ["heap0", "heap1", "outcome", "nimber"]
    assert list(frame.nimber) == [qcgames.solve(nim(a, b), value=True).nimber for a in range(4) for b in range(3)]
    assert table.complete
    assert table.csv().splitlines()[-1] == "3,2,P,0"
    assert "tabular" in table.latex()
    made = qcgames.table(nim, {"a": range(2, 4), "b": range(1, 3)}, value=True)
    assert [row["nimber"] for row in made] == [table[place]["nimber"] for place in (7, 8, 10, 11)]
    assert not qcgames.table(nim(9, 9), value=True, states=10).complete
    with pytest.raises(ValueError, match="entries"):
        qcgames.table(nim, {"a": range(10**30)})


def test_proofs() -> None:
    proof = qcgames.prove(nim(3, 3), value=True)
    assert qcgames.verify(proof) == qcgames.Claim("N", 4)
    with pytest.raises(qcgames.ProofError):
        qcgames.verify(proof.replace('"nimber":4', '"nimber":5', 1))
    with pytest.raises(ValueError, match="line 1"):
        qcgames.verify("no proof")


def test_pictures_show_in_jupyter_and_names_stay_text(tmp_path: Path) -> None:
    shown: list[Any] = [
        Game({"game": "snort", "graph": nx.path_graph(["<script>", "b&"])}),
        Game(TakeTwo(), 3),
        qcgames.strategy(nim(2, 2)),
        qcgames.Session().tree(nim(1, 1)),
        qcgames.table(nim(2, 2)),
        Value("{3|1}").thermograph(),
        qcgames.tangled.Tangled("k3"),
    ]
    for each in shown:
        root = ElementTree.fromstring(each._repr_svg_())
        assert root.tag.endswith("svg")
        assert not [element for element in root.iter() if element.tag.endswith("script")]
    shown[2].save(tmp_path / "strategy.tex")
    assert "tikzpicture" in (tmp_path / "strategy.tex").read_text()
    with pytest.raises(ValueError, match="svg"):
        shown[2].save(tmp_path / "strategy.png")


def test_pickles() -> None:
    game = Game({"game": "domineering", "rows": 2, "columns": 3}, budget=[1, 2], moves=[[[[0, 0], [1, 0]]]])
    assert pickle.loads(pickle.dumps(game)).to_instance() == game.to_instance()
    answer = qcgames.solve(game, value=True, line=True)
    again = pickle.loads(pickle.dumps(answer))
    assert (again, str(again.line[0])) == (answer, str((answer.line or [])[0]))
    table = qcgames.table(nim(2, 2), value=True)
    assert repr(pickle.loads(pickle.dumps(table))) == repr(table)


def test_reductions() -> None:
    twins = qcgames.reductions.Reduction("twins")
    assert twins.name in qcgames.reductions.names()
    assert twins({"game": "node-kayles", "graph": nx.path_graph("ab")})["vertices"] == 4
    assert twins.check(size=3, random=3, random_size=4)
    broken = qcgames.reductions.Reduction("subdivide", flavor="A")
    report = broken.check(size=3, random=0)
    assert (broken.claimed, report.verdict) == (False, "failed")
    assert report.counterexample is not None
    assert qcgames.check(report.counterexample) == []


def test_grover() -> None:
    quantum, classical = (qcgames.grover.run("hard", 64, algorithm=it) for it in (None, "whole-matrix"))
    assert (quantum.outcome, quantum.probabilistic, classical.probabilistic) == (classical.outcome, True, False)
    scaling = qcgames.grover.scaling("hard", 64, runs=2)
    assert scaling.exponents["whole-matrix"] == pytest.approx(2, abs=0.05)
    assert sorted(set(pd.DataFrame(scaling.rows).n)) == [16, 32, 64]
    answer = qcgames.solve(nim(2, 2), engine="grover")
    assert (answer.outcome, answer.probabilistic) == ("N", True)


def test_an_empty_cell_of_a_frame_is_absent() -> None:
    games = [nim(2, 2), nim(3, 2, width=3, flavor="A", misere=True), {"game": "tangled", "board": "k3", "epsilon": 0.1}]
    records: Any = pd.DataFrame(games).to_dict("records")
    assert qcgames.batch(records) == qcgames.batch(games)
    assert qcgames.solve(records[2]) == qcgames.solve(games[2])
    assert "'heaps'" in qcgames.batch([{"game": "nim", "heaps": [1, float("nan")]}])[0]["error"]


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiGraph])
def test_hackenbush_takes_the_graphs_own_edges(kind: Any) -> None:
    graph = kind()
    for u, v, colour in [("soil", "a", "blue"), ("a", "b", "red"), ("soil", "c", "red")]:
        graph.add_edge(u, v, colour=colour)
    key = (0,) if graph.is_multigraph() else ()
    stalk, top, side = ("a", "soil", *key), ("b", "a", *key), ("soil", "c", *key)
    instance = {"game": "hackenbush", "graph": graph, "ground": "soil", "flavor": "classical"}
    for game, value in [
        (Game(instance, cut=[side]), "1/2"),
        (Game(instance, cut={side, top}), "1"),
        (Game(instance, realizations=[{"cut": [top]}]), "0"),
        (Game(instance, moves=[[stalk]]), "-1"),
        (Game(instance).after(stalk), "-1"),
    ]:
        assert qcgames.solve(game, value=True).value == qcgames.Value(value)
    with pytest.raises(ValueError, match="not in the graph"):
        Game(instance, cut=[("b", "c", *key)])


def test_a_move_as_a_plain_tuple_says_what_to_do() -> None:
    for game in (Game(nim(2, 2)), Game(Wythoff(), (2, 2)), Game({"game": "snort", "graph": nx.path_graph(3)})):
        for move in (game.moves()[0], game.moves()[-1]):
            with pytest.raises(ValueError, match=r"give Move\(labels\) or \*labels"):
                game.after(tuple(move))
            assert game.after(qcgames.Move(tuple(move))).played == game.after(*move).played == [move]
