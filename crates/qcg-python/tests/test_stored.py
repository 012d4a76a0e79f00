"""What the release stored still opens. Everything in ``data`` was written by commit 888183f: never write it again."""

import pickle
from pathlib import Path
from typing import Any

import networkx as nx
import qcgames
from qcgames import Game, Value
from rulesets import Pairs, Wythoff, nim

DATA = Path(__file__).parent / "data"
#: The games of ``py1-answers.jsonl``, which ``test_distributed`` opens.
ANSWERED: list[Any] = [
    nim(3, 2, id="plain"),
    '{"game": "nim", "heaps": [2, 2], "flavor": "A", "misere": true}',
    Game(nim(2, 2, budget=[1, 0], moves=[[[0, 1]]])),
    {"game": "domineering", "rows": 3, "columns": 2},
    {"game": "subtraction", "heaps": [9], "take": {8, 1}},
    {"game": "geography", "graph": nx.DiGraph([("quay", "mill"), ("mill", "Zoë")]), "start": "quay"},
    {"game": "node-kayles", "graph": nx.path_graph([frozenset([8, 1]), (0, 1), 2])},
    {
        "game": "hackenbush",
        "graph": nx.Graph([(0, "a", {"colour": "blue"}), ("a", "b", {"colour": "red"})]),
        "cut": [1],
    },
    {"game": "tangled", "board": "k3", "state": "120332"},
]


def test_proofs_with_sets_as_labels() -> None:
    names, numbers = frozenset(["ash", "elm", "oak"]), frozenset([8, 1, 10])
    for name, game in [
        ("strings", Game(Pairs(), names)),
        ("numbers", Game(Pairs(), numbers)),
        ("nodes", Game({"game": "node-kayles", "graph": nx.path_graph([names, numbers, 0, 1])})),
    ]:
        proof = (DATA / f"sets-of-{name}.proof").read_text()
        assert qcgames.verify(proof, game).nimber == qcgames.solve(game, value=True).nimber


def test_pickles() -> None:
    built_in, own, answer, table, value, tangled, judge = pickle.loads((DATA / "objects.pickle").read_bytes())
    assert built_in.to_instance() == nim(3, 2, flavor="B", moves=[[[0, 1], [1, 1]]])
    assert own.realizations == Game(Wythoff(), (2, 2)).after((1, 0), (0, 1)).realizations
    assert (answer.nimber, table.rows, value) == (4, qcgames.table(nim(2, 1), value=True).rows, Value("{3|^}"))
    assert tangled.score()["winner"] == "blue"
    state = {"num_nodes": 3, "edges": [(0, 1, 2), (1, 2, 3)], "player1_node": 0, "player2_node": 2}
    assert judge.adjudicate(state)["winner"] == "draw"
