"""Adjudicators and agents for Snowdrop Quantum's Tangled engine. It needs ``snowdrop-adjudicators``.

They are subclasses of Snowdrop's ``Adjudicator`` and ``GameAgentBase``, and contact no network.
"""

import difflib
import random
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

import numpy as np
import snowdrop_adjudicators
from snowdrop_tangled_game_engine import Game, GameAgentBase

from . import tangled
from ._control import to_json

__all__ = [
    "Adjudicator", "Agent", "ExactAdjudicator", "PerfectAgent", "SchrodingerEquationAdjudicator",
    "SimulatedAnnealingAdjudicator", "SimulatedQuantumAnnealingAdjudicator",
]  # fmt: skip

_OUR_NAMES = {"num_reads": "reads", "num_sweeps": "sweeps"}
#: Each setting is an attribute of an adjudicator, as in Snowdrop's.
_SETTINGS = (
    "epsilon", "anneal_time", "num_reads", "num_sweeps", "beta_max", "s_min", "s_max", "schedule", "schedule_scale",
    "slices", "temperature", "board", "seed", "threads", "correlations",
)  # fmt: skip
#: What decides the result in a state of the makers'. Their adjudicators ignore any other key.
_STATE = ("num_nodes", "edges", "player1_node", "player2_node", "graph_id", "epsilon", "anneal_time")


def _named(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings under Snowdrop's names."""
    theirs = {ours: name for name, ours in _OUR_NAMES.items()}
    return {theirs.get(name, name): value for name, value in settings.items()}


def _judge(settings: Mapping[str, Any]) -> tangled.Adjudicator:
    judge = tangled.Adjudicator(**{_OUR_NAMES.get(name, name): value for name, value in settings.items()})
    judge.read("k2")  # A wrong setting is reported now, and not at the end of the first game.
    return judge


class Adjudicator(snowdrop_adjudicators.Adjudicator):
    """What our adjudicators share. Use one of its subclasses."""

    _method: ClassVar[str]
    _name: ClassVar[str]
    _usual: ClassVar[Mapping[str, Any]] = {}
    #: The settings that ``_judge`` was made with.
    _judged: str | None = None

    def __init__(self) -> None:
        super().__init__()
        self.__setstate__({"epsilon": None})

    def __setstate__(self, state: dict[str, Any]) -> None:
        # An earlier version's pickle has its settings only in ``_parameters``.
        self.__dict__.update(
            {**dict.fromkeys(_SETTINGS), **self._usual, **_named(state.get("_parameters", {})), **state}
        )

    def setup(self, **kwargs: Any) -> None:
        """Takes Snowdrop's parameters, an instance's settings, ``seed`` and ``threads``, and keeps the others.

        Without ``epsilon`` and ``anneal_time``, a state's ``graph_id`` gives them. ``correlations=False``
        leaves out the correlation matrix, which costs a second anneal. Any other keyword is ignored, as
        Snowdrop's are, unless it looks like one of these misspelt.
        """
        given = _named(kwargs)
        for name in given.keys() - _SETTINGS:
            for near in difflib.get_close_matches(name, set(_SETTINGS) - given.keys(), 1, 0.85):
                raise ValueError(f"unknown parameter {name!r}: did you mean {near!r}?")
        given = {name: it for name, it in given.items() if name in _SETTINGS}
        self._use(given)
        self.__dict__.update(given)

    def _use(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """The settings as they stand with ``changes``. The judge is made again if they are new."""
        settings = {name: it for name in _SETTINGS if (it := changes.get(name, getattr(self, name))) is not None}
        if (text := to_json(settings)) != self._judged:
            own = {name: it for name, it in settings.items() if name != "correlations"}
            self._judge, self._judged = _judge({"adjudicator": self._method, **own}), text
        return settings

    def adjudicate(self, game_state: Mapping[str, Any]) -> dict[str, Any]:
        """Snowdrop's ``AdjudicationResult`` for one state, with ``too_close`` too."""
        return self.adjudicate_many([game_state])[0]

    def adjudicate_many(self, game_states: Iterable[Mapping[str, Any]]) -> list[dict[str, Any]]:
        """The result for each state, from one call into the library."""
        states, self._parameters = list(game_states), self._use({})
        couplings = [float(self.j_map[colour]) for colour in range(4)]
        scores = self._judge.score(
            ({name: it[name] for name in _STATE if name in it} if "num_nodes" in it else it for it in states),
            correlations=self._parameters.get("correlations", True),
            couplings=None if couplings == [0, 0, -1, 1] else couplings,
        )
        return [self._result(state, score) for state, score in zip(states, scores, strict=True)]

    def _result(self, state: Mapping[str, Any], score: dict[str, Any]) -> dict[str, Any]:
        matrix = None
        if "correlations" in score:
            matrix = np.array(score["correlations"], dtype=np.float64)
            np.fill_diagonal(matrix, 0.0)
        return {
            "game_state": state,
            "adjudicator": self._name,
            "winner": score.get("winner"),
            "score": score.get("score"),
            "influence_vector": np.array(score["influence"], dtype=np.float64),
            "correlation_matrix": matrix,
            "parameters": self._parameters,
            "too_close": score.get("too_close", False),
        }


class SimulatedAnnealingAdjudicator(Adjudicator):
    """In place of Snowdrop's class of this name."""

    _method, _name = "sa", "simulated_annealing"
    _usual: ClassVar[Mapping[str, Any]] = {"num_reads": 10_000, "num_sweeps": 16, "beta_max": 3.0}


class SchrodingerEquationAdjudicator(Adjudicator):
    """In place of Snowdrop's class of this name."""

    _method, _name = "schrodinger", "schrodinger_equation"


class SimulatedQuantumAnnealingAdjudicator(Adjudicator):
    """Path-integral Monte Carlo."""

    _method, _name = "sqa", "simulated_quantum_annealing"


class ExactAdjudicator(Adjudicator):
    """The uniform distribution over the ground states."""

    _method, _name = "exact", "exact"


class Agent(GameAgentBase):
    """Plays by Monte Carlo tree search, or as the ``agent`` that is named.

    ``settings`` describe the adjudicator that it plays for, which is the exact one by default. Snowdrop's
    tournament passes only ``graph_number``, so for that set ``agent`` and ``settings`` in a subclass.
    """

    agent: str = "search"
    settings: ClassVar[Mapping[str, Any]] = {}

    def __init__(
        self,
        player_id: str | None = None,
        *,
        agent: str | None = None,
        seed: int | None = None,
        graph_number: int | None = None,
        **settings: Any,
    ) -> None:
        super().__init__(player_id)
        self.agent = agent or self.agent
        self._random = random.Random(random.getrandbits(64) if seed is None else seed)
        self._judge = _judge({**self.settings, **settings})

    def make_move(self, game: Any) -> tuple[int, int, int]:
        choice = self._judge.read(game.get_game_state()).choose(self.agent, seed=self._random.getrandbits(64))
        if "edge" not in choice:
            raise ValueError("Snowdrop's engine cannot claim a vertex: give the game a vertex_ownership")
        return Game.MoveType.EDGE.value, choice["edge"], choice["colour"]


class PerfectAgent(Agent):
    """Plays perfectly for its adjudicator."""

    agent = "perfect"
