"""The built-in hardness reductions, and the harness that tests them on small instances."""

from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _native
from ._control import USUAL, Limits, control, from_json, optional_whole, whole
from ._game import GameLike, instance_json

__all__ = ["Reduction", "Report", "names"]


def names() -> list[str]:
    return _native.reductions()


@dataclass(frozen=True)
class Report:
    """The result of a check. It is true only if it passed."""

    #: "passed", "failed", "undecided", or "one-winner" if the same player won every instance.
    verdict: str
    text: str = field(repr=False)
    #: For each ``claim``, the instances ``checked``, ``failed`` and ``undecided``.
    rows: list[dict[str, Any]] = field(repr=False)
    #: The smallest source that was found to fail.
    counterexample: dict[str, Any] | None

    def __bool__(self) -> bool:
        return self.verdict == "passed"

    def __str__(self) -> str:
        return self.text


class Reduction:
    """A built-in reduction. Call it on an instance to get the instance that it is reduced to.

    ``flavor`` and ``width`` say how targets are played. If the reduction makes no claim about such play,
    ``claimed`` is false, and a check looks for a counterexample.
    """

    def __init__(self, name: str, *, flavor: str | None = None, width: int | None = None) -> None:
        self._choice = name, flavor, optional_whole("width", width)
        line = from_json(_native.Reducer(*self._choice).line(USUAL))
        self.name: str = line["name"]
        self.source: str = line["source"]
        self.target: str = line["target"]
        self.origin: str = line["origin"]
        self.claims: list[str] = line["claims"]
        self.claimed: bool = line["claimed"]

    def __call__(self, source: GameLike, **limits: Unpack[Limits]) -> dict[str, Any]:
        return from_json(_native.Reducer(*self._choice).reduce(instance_json(source), control(limits)))

    def check(
        self,
        *,
        size: int | None = None,
        random: int = 20,
        random_size: int | None = None,
        seed: int = 0,
        threads: int = 1,
        **limits: Unpack[Limits],
    ) -> Report:
        """Solves both sides of every source up to ``size``, and of ``random`` ones of ``random_size``.

        A limit makes the verdict "undecided". ``states`` and ``timeout`` apply to each search, and after
        ``timeout`` no further source is begun.
        """
        sizes = optional_whole("size", size), optional_whole("random_size", random_size)
        verdict, text, tallies, source = _native.Reducer(*self._choice).check(
            sizes, whole("random", random), whole("seed", seed), whole("threads", threads, 1, 16), control(limits)
        )
        rows = [dict(zip(("claim", "checked", "failed", "undecided"), it, strict=True)) for it in tallies]
        return Report(verdict, text, rows, None if source is None else from_json(source))

    def __repr__(self) -> str:
        return f"<Reduction {self.name}: {self.source} -> {self.target}>"
