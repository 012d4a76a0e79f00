"""The Ising samplers as ``dimod.Sampler``s. It needs the package ``dimod``.

All of them take ``timeout``, ``memory_mb`` and ``progress``. The annealers' temperatures and schedules
suit biases of size 1, so with ``auto_scale`` a model is first divided by its largest bias, as on D-Wave's
machines. The energies returned are always those of the model that was given.
"""

import math
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

import dimod
import numpy as np
from dimod.core.sampler import Sampler

from . import _native
from ._control import Limits, control, optional_whole, whole

__all__ = ["ExactSampler", "SchrodingerSampler", "SimulatedAnnealingSampler", "SimulatedQuantumAnnealingSampler"]


@dataclass
class _Settings:
    """The library reads these fields."""

    method: str
    seed: int
    threads: int
    reads: int | None
    sweeps: int | None
    beta_range: tuple[float, ...] | None
    slices: int | None
    temperature: float | None
    anneal_time: float | None
    schedule: Sequence[Sequence[float]] | None


class _Sampler(Sampler):
    _method: ClassVar[str]
    _keywords: ClassVar[tuple[str, ...]]

    @property
    def parameters(self) -> dict[str, list[str]]:
        return {name: [] for name in (*self._keywords, "timeout", "memory_mb", "progress")}

    @property
    def properties(self) -> dict[str, Any]:
        return {}

    def sample(self, bqm: dimod.BinaryQuadraticModel, **parameters: Any) -> dimod.SampleSet:
        """Samples ``bqm``. The class says which parameters it takes."""
        if not isinstance(bqm, dimod.BinaryQuadraticModel):
            raise TypeError(f"expected a BinaryQuadraticModel, not {type(bqm).__name__}")
        given = self.remove_unknown_kwargs(**parameters)
        settings = self._settings(given)
        limits = control(
            Limits(timeout=given.get("timeout"), memory_mb=given.get("memory_mb"), progress=given.get("progress"))
        )
        variables = list(bqm.variables)
        if not variables:
            return dimod.SampleSet.from_samples_bqm([], bqm)  # type: ignore[no-any-return]
        fields, couplings = _ising(
            self._prepared(bqm), "auto_scale" in self._keywords and given.get("auto_scale", settings.beta_range is None)
        )
        spins, numbers = _native.sample(fields, couplings, settings, limits)
        states = np.frombuffer(spins, dtype=np.int8).reshape(-1, len(variables))
        if bqm.vartype is dimod.BINARY:
            states = (states + 1) // 2
        states, vectors = self._weigh(states, np.frombuffer(numbers, dtype=np.float64), settings)
        return dimod.SampleSet.from_samples_bqm((states, variables), bqm, **vectors)  # type: ignore[no-any-return]

    def _settings(self, given: dict[str, Any]) -> _Settings:
        seed, betas, schedule = given.get("seed"), given.get("beta_range"), given.get("schedule")
        return _Settings(
            method=self._method,
            seed=secrets.randbits(64) if seed is None else whole("seed", seed),
            threads=whole("threads", given.get("threads", 1), 1, 16),
            reads=optional_whole("num_reads", given.get("num_reads"), 1),
            sweeps=optional_whole("num_sweeps", given.get("num_sweeps")),
            beta_range=None if betas is None else tuple(betas),
            slices=optional_whole("slices", given.get("slices")),
            temperature=given.get("temperature"),
            anneal_time=given.get("anneal_time"),
            schedule=None if schedule is None else [list(row) for row in schedule],
        )

    def _prepared(self, bqm: dimod.BinaryQuadraticModel) -> dimod.BinaryQuadraticModel:
        return bqm

    def _weigh(self, states: Any, weights: Any, settings: _Settings) -> tuple[Any, dict[str, Any]]:
        return states, {"num_occurrences": weights.astype(np.int64)}


def _ising(bqm: dimod.BinaryQuadraticModel, scale: bool) -> tuple[list[float], list[tuple[int, int, float]]]:
    spin = bqm.change_vartype(dimod.SPIN, inplace=False)
    place = {variable: index for index, variable in enumerate(bqm.variables)}
    biases = [*spin.linear.values(), *spin.quadratic.values()]
    largest = (scale and max(abs(float(bias)) for bias in biases)) or 1.0
    fields = [float(spin.linear[variable]) / largest for variable in place]
    return fields, [(place[u], place[v], float(bias) / largest) for (u, v), bias in spin.quadratic.items()]


def _meant(bias: Any) -> Fraction:
    """The decimal that a float is written as, or the simple fraction that it stands for."""
    if not math.isfinite(bias):
        raise ValueError(f"a bias must be finite, not {bias}")
    simple = Fraction(float(bias)).limit_denominator(1000)
    return simple if float(simple) == float(bias) else Fraction(str(bias))


class ExactSampler(_Sampler):
    """Every ground state, once."""

    _method, _keywords = "exact", ()

    def _prepared(self, bqm: dimod.BinaryQuadraticModel) -> dimod.BinaryQuadraticModel:
        """A QUBO in multiples of 4 that floats hold exactly, so that the change to spins breaks no tie."""
        if bqm.vartype is dimod.SPIN:
            return bqm
        parts = [{key: _meant(bias) for key, bias in part.items()} for part in (bqm.linear, bqm.quadratic)]
        biases = [bias for part in parts for bias in part.values()]
        finest = Fraction(2**48) / (sum(map(abs, biases), Fraction(0)) or 1)
        unit = min(Fraction(math.lcm(*(it.denominator for it in biases))), finest)
        linear, quadratic = ({key: 4.0 * round(bias * unit) for key, bias in part.items()} for part in parts)
        scaled = dimod.BinaryQuadraticModel(dimod.BINARY)
        scaled.add_linear_from(linear)
        scaled.add_quadratic_from(quadratic)
        return scaled

    def _weigh(self, states: Any, weights: Any, settings: _Settings) -> tuple[Any, dict[str, Any]]:
        return states, {}


class SimulatedAnnealingSampler(_Sampler):
    """Simulated annealing, by default with the 10,000 reads of 16 sweeps that Tangled's makers use.

    A ``beta_range`` turns ``auto_scale`` off, unless that is asked for too.
    """

    _method = "sa"
    _keywords = ("num_reads", "num_sweeps", "beta_range", "auto_scale", "seed", "threads")


class SimulatedQuantumAnnealingSampler(_Sampler):
    """Path-integral Monte Carlo. ``temperature`` is in millikelvin, and ``schedule`` has rows (s, A, B)."""

    _method = "sqa"
    _keywords = ("num_reads", "num_sweeps", "slices", "temperature", "schedule", "auto_scale", "seed", "threads")


class SchrodingerSampler(_Sampler):
    """A closed-system quantum anneal of ``anneal_time`` nanoseconds, by the Schrödinger equation.

    With ``num_reads`` it draws that many states. Without, it lists the states with their ``probability``.
    """

    _method = "schrodinger"
    _keywords = ("num_reads", "anneal_time", "schedule", "auto_scale", "seed", "threads")

    def _weigh(self, states: Any, weights: Any, settings: _Settings) -> tuple[Any, dict[str, Any]]:
        if settings.reads is None:
            return states, {"probability": weights}
        counts = np.random.default_rng(settings.seed).multinomial(settings.reads, weights / weights.sum())
        return states[counts > 0], {"num_occurrences": counts[counts > 0]}
