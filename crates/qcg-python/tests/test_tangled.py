"""Tangled, dimod's tests of a sampler, and Snowdrop's classes and tournament."""

import functools
import itertools
import math
import multiprocessing
import pickle
import random
import socket
import unittest
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from typing import Any

import dimod
import dimod.testing
import networkx as nx
import numpy as np
import pytest
import qcgames
import snowdrop_adjudicators
from qcgames import dimod as samplers
from qcgames import snowdrop
from qcgames.tangled import Adjudicator, Tangled
from snowdrop_tangled_agents.playing_games import run_local_parallel_tournament as tournament
from snowdrop_tangled_game_engine import GraphProperties


def test_a_game_is_played_scored_and_pickled() -> None:
    game = Tangled("p3", adjudicator="exact")
    assert (game.mover, game.solve()["outcome"]) == ("red", qcgames.solve({"game": "tangled", "board": "p3"}).outcome)
    assert game.choose("perfect")["action"] in game.actions()
    assert len(game.match(["random", "perfect"], 2)["games"]) == 2
    for action in ["claim 0", "0-1 green", "1-2 purple", "claim 2"]:
        game = game.after(action)
    expected = {"score": 2.0, "influence": [0.0, 0.0, -2.0], "winner": "red"}
    assert pickle.loads(pickle.dumps(game)).score() == expected
    assert Adjudicator().score([game.to_instance()] * 3) == [expected] * 3
    assert dimod.BinaryQuadraticModel.from_serializable(game.ising()).num_interactions == 2
    with pytest.raises(ValueError, match="over"):
        game.play("claim 1")
    with pytest.raises(ValueError, match="state 1"):
        Adjudicator().score(["k3", "k33"])


@dimod.testing.load_sampler_bqm_tests(samplers.ExactSampler)
@dimod.testing.load_sampler_bqm_tests(samplers.SchrodingerSampler)
class TestExactSamplers(unittest.TestCase):
    pass


def few_reads(sampler: Any) -> type:
    """The sampler with fewer reads by default, since an unoptimised build is slow."""

    def sample(self: Any, bqm: Any, **parameters: Any) -> Any:
        return sampler.sample(self, bqm, **{"num_reads": 16, **parameters})

    return type(sampler.__name__, (sampler,), {"sample": sample})


@dimod.testing.load_sampler_bqm_tests(few_reads(samplers.SimulatedAnnealingSampler))
@dimod.testing.load_sampler_bqm_tests(few_reads(samplers.SimulatedQuantumAnnealingSampler))
class TestAnnealers(unittest.TestCase):
    pass


@pytest.mark.parametrize("name", samplers.__all__)
@pytest.mark.parametrize("vartype", ["SPIN", "BINARY"])
def test_a_sampler_mostly_finds_the_ground_state(name: str, vartype: Any) -> None:
    sampler = getattr(samplers, name)()
    dimod.testing.assert_sampler_api(sampler)
    bqm = dimod.BQM({"z": 0.01, 3: 0, "a": 0}, {("z", 3): -0.01, (3, "a"): 0.01}, 5, "SPIN").change_vartype(vartype)
    parameters = {"num_reads": 50, "seed": 1} if "seed" in sampler.parameters else {}
    found = sampler.sample(bqm, **parameters).aggregate()
    assert found.first.sample == dimod.ExactSolver().sample(bqm).first.sample
    assert found.first.num_occurrences > sum(found.record.num_occurrences) / 2
    assert sum(found.record.num_occurrences) == parameters.get("num_reads", 1)
    assert found == sampler.sample(bqm, **parameters).aggregate()


def test_distributions() -> None:
    triangle = {(0, 1): 1, (1, 2): 1, (0, 2): 1}
    assert len(samplers.ExactSampler().sample_ising({}, triangle)) == 6
    assert sum(samplers.SchrodingerSampler().sample_ising({}, triangle).record.probability) == pytest.approx(1)
    hot = samplers.SimulatedAnnealingSampler().sample_ising({0: -2}, {}, beta_range=(0.25, 0.25), seed=1)
    mean = np.average(hot.record.sample[:, 0], weights=hot.record.num_occurrences)
    assert mean == pytest.approx(math.tanh(0.5), abs=0.05)
    with pytest.raises(ValueError, match="finite"):
        samplers.ExactSampler().sample_ising({0: math.inf}, {})


def test_the_adjudicator_agrees_with_snowdrops() -> None:
    states = [
        {
            "num_nodes": 3,
            "edges": [(0, 1, a), (0, 2, b), (1, 2, c)],
            "graph_id": 2,
            "player1_node": 0,
            "player2_node": 1,
        }
        | {"player1_id": "a", "player2_id": "b", "turn_count": 3, "current_player_index": 2}
        for a, b, c in [(1, 2, 1), (2, 3, 2), (1, 1, 2)]
    ]
    ours, theirs = snowdrop.SimulatedAnnealingAdjudicator(), snowdrop_adjudicators.SimulatedAnnealingAdjudicator()
    assert isinstance(ours, snowdrop_adjudicators.Adjudicator)
    ours.setup(epsilon=0.4, num_reads=4000)
    theirs.setup(epsilon=0.4, num_reads=10_000)
    for state, found in zip(states, pickle.loads(pickle.dumps(ours)).adjudicate_many(states), strict=True):
        expected = theirs.adjudicate(state)
        assert found.keys() == expected.keys() | {"too_close"}
        assert [found[it] for it in ("winner", "adjudicator")] == [expected[it] for it in ("winner", "adjudicator")]
        # Theirs takes no seed, so the tolerance is about ten standard errors.
        for name in ("score", "influence_vector", "correlation_matrix"):
            assert found[name] == pytest.approx(expected[name], abs=0.25)
    with pytest.raises(ValueError, match="epsilon"):
        ours.setup(epsilom=0.5)


def test_snowdrops_tournament_runs_with_our_classes(monkeypatch: pytest.MonkeyPatch) -> None:
    """Its workers are forked, so that they have these replacements too."""
    forking = functools.partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("fork"))
    monkeypatch.setattr(tournament, "ProcessPoolExecutor", forking)
    monkeypatch.setattr(socket, "socket", lambda *_, **__: pytest.fail("a socket was opened"))
    monkeypatch.setattr(tournament, "SchrodingerEquationAdjudicator", snowdrop.SchrodingerEquationAdjudicator)
    random.seed(1)
    graph = GraphProperties().graph_database[20]
    arguments = {
        "graph_number": 20,
        "terminal_state_adjudicator": "schrodinger_equation",
        "terminal_state_adjudicator_kwargs": {"epsilon": 0.25, "anneal_time": 40, "num_reads": 10_000},
        "number_of_competitors": 3,
        "number_of_games_per_matchup": 2,
        "num_workers": 1,
        "vertex_count": graph["num_nodes"],
        "edge_list": graph["edge_list"],
        "vertex_ownership": (graph["player1_node"], graph["player2_node"]),
    }
    names = ["qcgames.snowdrop.PerfectAgent", "snowdrop_tangled_agents.RandomRandyAgent", "qcgames.snowdrop.Agent"]
    competitors = [{"name": name, "agent_type": name} for name in names]
    results = tournament.parallel_competitive_tournament_play(competitors, arguments)
    assert len(results) == 3
    for (_, opponent), [(as_red, as_blue)] in results.items():
        assert len(as_red) == len(as_blue) == 2
        # Nobody beats the perfect agent.
        assert opponent != 0 or ("red" not in as_red and "blue" not in as_blue)


def test_a_saved_state_keeps_its_draw_margin() -> None:
    saved = Tangled("barbell", fixed=True, state="3223232").to_instance()
    assert (Tangled(saved).score()["winner"], saved["epsilon"], saved["anneal_time"]) == ("blue", 0.25, 350)


def test_a_board_may_be_a_keyword_or_a_graph() -> None:
    assert Tangled(board="k3").to_instance() == Tangled("k3").to_instance()
    assert Tangled({"graph": nx.cycle_graph(4)}).to_instance()["edges"] == [[0, 1], [0, 3], [1, 2], [2, 3]]
    # The middle of each path is vertex 1.
    for graph in (nx.Graph([(1, 2), (1, 0)]), nx.path_graph("abc")):
        instance = {"game": "tangled", "graph": graph, "state": "120GP"}
        scores = Tangled(instance).score(), qcgames.solve(instance).fields, qcgames.batch([instance])[0]
        assert [it["influence"][1] for it in scores] == [0, 0, 0]
    with pytest.raises(ValueError, match="directed"):
        Tangled(graph=nx.DiGraph([(0, 1)]))


def test_a_qubo_keeps_its_ties() -> None:
    assert len(samplers.ExactSampler().sample_qubo({("a", "b"): 0.3, ("a", "c"): 0.6, ("b", "b"): 0.7})) == 3
    dice = random.Random(1)
    for unit in [Fraction(1, 10), Fraction(1, 3), Fraction(7, 10**9), Fraction(10**20)] * 10:
        qubo = {(u, v): unit * dice.randint(-2, 3) for u in range(4) for v in range(u, 4)}
        states = itertools.product((0, 1), repeat=4)
        energies = {x: sum(bias * x[u] * x[v] for (u, v), bias in qubo.items()) for x in states}
        found = samplers.ExactSampler().sample_qubo({key: float(bias) for key, bias in qubo.items()})
        least = min(energies.values())
        assert {tuple(it[u] for u in range(4)) for it in found} == {x for x in energies if energies[x] == least}
    assert len(samplers.ExactSampler().sample_qubo({(0, 1): math.pi, (0, 2): math.e / 7, (1, 1): 2**0.5})) == 3


def test_an_adjudicator_follows_its_attributes_as_snowdrops_does() -> None:
    state = {"num_nodes": 3, "edges": [(0, 1, 2), (1, 2, 3)], "player1_node": 0, "player2_node": 2, "note": object()}
    state |= {"player1_id": "a", "player2_id": "b", "turn_count": 2, "current_player_index": 1}
    ours, theirs = snowdrop.SimulatedAnnealingAdjudicator(), snowdrop_adjudicators.SimulatedAnnealingAdjudicator()
    for judge in (ours, theirs):
        judge.setup(epsilon=0.1, num_reads=4000)
        judge.setup(epsilon=0.5, solver_to_use="any")
        assert judge.adjudicate(state)["parameters"] == {
            "num_reads": 4000,
            "num_sweeps": 16,
            "beta_max": 3,
            "epsilon": 0.5,
        }
        assert (judge.num_reads, judge.adjudicate(state)["winner"]) == (4000, "red")
        judge.epsilon = 3.0
        assert judge.adjudicate(state)["winner"] == "draw"
        judge.j_map |= {2: 1.0, 3: -0.1}
    # Theirs takes no seed, so the tolerance is about ten standard errors.
    for name in ("score", "correlation_matrix"):
        assert ours.adjudicate(state)[name] == pytest.approx(theirs.adjudicate(state)[name], abs=0.3)
    ours.epsilon = abs(ours.adjudicate(state)["score"])
    assert ours.adjudicate(state)["too_close"]
    exact = snowdrop.ExactAdjudicator()
    exact.j_map |= {2: 1.0, 3: -0.1}
    assert [exact.adjudicate(state)[name] for name in ("score", "winner", "too_close")] == [-2, "blue", False]
