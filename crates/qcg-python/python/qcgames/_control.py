"""The limits and settings of a call, and the JSON in which data reaches the library."""

import json
import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, TypedDict

from . import _native
from ._nimber import Nimber
from ._sets import steady_list


@dataclass(frozen=True)
class Progress:
    """How far a search has come."""

    states: int
    seconds: float
    #: How many moves of the position asked about are settled, and how many are known, if the engine says.
    root_moves: tuple[int, int] | None = None
    #: In a search for a nimber, the least that has not been ruled out.
    least_nimber: int | None = None


class Limits(TypedDict, total=False):
    """The keywords that bound one call."""

    #: Seconds on the wall clock.
    timeout: float | None
    #: How far the process may grow during the call. By default, half of what the system can give.
    memory_mb: float | None
    #: Positions searched.
    states: int | None
    #: Called about ten times a second. An exception from it ends the call.
    progress: Callable[[Progress], object] | None


class Settings(Limits, total=False):
    """The keywords that choose how to search, and the limits."""

    #: "auto", "literal", "polyspace", "matching" or "grover".
    engine: str
    threads: int
    seed: int


def whole(name: str, value: Any, least: int = 0, bits: int = 64) -> int:
    """``value`` as an integer that the library can hold."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    number = operator.index(value)
    if not least <= number < 1 << bits:
        raise ValueError(f"{name} must be at least {least} and less than 2**{bits}, not {number}")
    return number


def optional_whole(name: str, value: Any, least: int = 0) -> int | None:
    return None if value is None else whole(name, value, least)


def amount(name: str, value: Any) -> float | None:
    if value is None:
        return None
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {value!r}")
    if not value >= 0:
        raise ValueError(f"{name} must be 0 or more, not {value!r}")
    return float(min(value, 1e12))


def refuse_others(given: Collection[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise TypeError(f"unexpected keyword argument {name!r}: expected {', '.join(known)}")


def control(limits: Limits, also: Collection[str] = ()) -> _native.Control:
    """The limits in the library's form. ``also`` names the other keywords that the caller takes."""
    refuse_others(limits, [*also, *Limits.__annotations__])
    memory, progress = amount("memory_mb", limits.get("memory_mb")), limits.get("progress")
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be a function, not {progress!r}")
    return _native.Control(
        amount("timeout", limits.get("timeout")),
        None if memory is None else int(memory * 2**20),
        optional_whole("states", limits.get("states")),
        None if progress is None else lambda *report: progress(Progress(*report)),
    )


USUAL = control({})


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range):
        return list(value)
    if isinstance(value, set | frozenset):
        return steady_list(value)
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    raise TypeError(f"an instance cannot hold {value!r}, of the type {type(value).__name__}")


def to_json(value: Any) -> str:
    try:
        return json.dumps(value, default=_plain, allow_nan=False)
    except RecursionError:
        raise ValueError("the instance is nested too deeply") from None
    except (TypeError, ValueError):
        for name, field in value.items() if isinstance(value, dict) else ():
            try:
                json.dumps(field, default=_plain, allow_nan=False)
            except (TypeError, ValueError) as error:
                raise type(error)(f"{name!r}: {error}") from None
        raise


def from_json(text: str | bytes) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(text)
    if type(fields.get("nimber")) is int:
        fields["nimber"] = Nimber(fields["nimber"])
    return fields


def present(fields: Mapping[str, Any]) -> dict[str, Any]:
    """The fields without those that are NaN, as the empty cells of a data frame are."""
    return {name: it for name, it in fields.items() if not (isinstance(it, Real) and it != it)}
