"""Values of games under normal play."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from numbers import Number
from typing import Any, TypeAlias

from . import _native
from ._control import USUAL
from ._nimber import Nimber
from ._picture import Picture

_Operand: TypeAlias = "Value | int | Fraction"
#: So many copies of any value are 0, or else too large to hold.
_VAST = 2**125


@dataclass(frozen=True)
class Thermograph:
    """The corners of each wall as (temperature, stop), from temperature 0 to the foot of the mast."""

    left: list[tuple[Fraction, Fraction]]
    right: list[tuple[Fraction, Fraction]]
    picture: Picture = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.picture.svg


class Value:
    """A value in canonical form, from text such as ``{3|1} + ^*``, an integer or a dyadic fraction.

    Greater is better for Left. The order is partial: of two confused values, such as ``*`` and 0,
    every comparison but ``!=`` is false.
    """

    __slots__ = ("_core",)
    _core: _native.Value

    def __init__(self, value: "_Operand | str" = 0) -> None:
        if isinstance(value, Value):
            self._core = value._core
        elif isinstance(value, Nimber):
            raise TypeError(f"{value} comes from a nimber, and is no number: use answer.value, or Value('*{value}')")
        elif isinstance(value, str | int | Fraction) and not isinstance(value, bool):
            self._core = _native.Value.parse(str(value), USUAL)
        else:
            raise TypeError(f"a value is made from text, an integer or a Fraction, not {value!r}")

    @staticmethod
    def of(left: Iterable["_Operand | str"], right: Iterable["_Operand | str"]) -> "Value":
        """The value of the game ``{left | right}``."""
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError("each side is a list of values, and not one text")
        sides = [[Value(option)._core for option in side] for side in (left, right)]
        return wrapped(_native.Value.of(sides[0], sides[1], USUAL))

    @property
    def outcome(self) -> str:
        return self._core.outcome()

    @property
    def left_options(self) -> list["Value"]:
        return [wrapped(option) for option in self._core.options(False)]

    @property
    def right_options(self) -> list["Value"]:
        return [wrapped(option) for option in self._core.options(True)]

    @property
    def number(self) -> Fraction | None:
        """The number that this is, if it is one."""
        number = self._core.number()
        return None if number is None else Fraction(*number)

    @property
    def nimber(self) -> int | None:
        """The nimber that this is, if it is one."""
        nimber = self._core.nimber()
        return None if nimber is None else Nimber(nimber)

    @property
    def stops(self) -> tuple[Fraction, Fraction]:
        left, right = self._core.stops()
        return Fraction(*left), Fraction(*right)

    @property
    def temperature(self) -> Fraction:
        return Fraction(*self._core.temperature(USUAL))

    @property
    def mean(self) -> Fraction:
        return Fraction(*self._core.mean(USUAL))

    @property
    def birthday(self) -> int:
        return self._core.birthday(USUAL)

    def atomic_weight(self) -> "Value | None":
        """The atomic weight, or ``None`` if the value has none."""
        weight = self._core.atomic_weight(USUAL)
        return None if weight is None else wrapped(weight)

    def cooled(self, by: "_Operand | str") -> "Value":
        return wrapped(self._core.cooled(Value(by)._core, USUAL))

    def heated(self, by: "_Operand | str") -> "Value":
        return wrapped(self._core.heated(Value(by)._core, USUAL))

    def ordinal_sum(self, top: "_Operand | str") -> "Value":
        """The game in which a move in this one removes ``top``."""
        return wrapped(self._core.ordinal_sum(Value(top)._core, USUAL))

    def reduced(self) -> "Value":
        """The simplest game that differs from this one by an infinitesimal."""
        return wrapped(self._core.reduced(USUAL))

    def thermograph(self) -> Thermograph:
        walls, drawn = self._core.thermograph(USUAL)
        left, right = ([(Fraction(*heat), Fraction(*stop)) for heat, stop in wall] for wall in walls)
        return Thermograph(left, right, Picture(*drawn))

    def short(self) -> str:
        """The value in the short notation of the books."""
        return self._core.text(True, USUAL)

    def is_confused_with(self, other: _Operand) -> bool:
        """Whether the first player wins the difference."""
        return self._core.compare(Value(other)._core, USUAL) is None

    def _is(self, other: object, *orders: int) -> Any:
        other = Fraction(other) if isinstance(other, float) else other
        if not isinstance(other, Value | int | Fraction):
            return NotImplemented
        return self._core.compare(Value(other)._core, USUAL) in orders

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Number):
            return bool((self.nimber if isinstance(other, Nimber) else self.number) == other)
        return self._is(other, 0)  # type: ignore[no-any-return]

    def __lt__(self, other: "_Operand | float") -> bool:
        return self._is(other, -1)  # type: ignore[no-any-return]

    def __le__(self, other: "_Operand | float") -> bool:
        return self._is(other, -1, 0)  # type: ignore[no-any-return]

    def __gt__(self, other: "_Operand | float") -> bool:
        return self._is(other, 1)  # type: ignore[no-any-return]

    def __ge__(self, other: "_Operand | float") -> bool:
        return self._is(other, 0, 1)  # type: ignore[no-any-return]

    def __hash__(self) -> int:
        equal = self.nimber if self.number is None else self.number
        return hash((self.stops, self.outcome, self.birthday) if equal is None else equal)

    def __bool__(self) -> bool:
        return self.number != 0

    def __neg__(self) -> "Value":
        return wrapped(self._core.negative(USUAL))

    def __add__(self, other: _Operand) -> "Value":
        if not isinstance(other, Value | int | Fraction):
            return NotImplemented
        return wrapped(self._core.sum(Value(other)._core, USUAL))

    __radd__ = __add__

    def __sub__(self, other: _Operand) -> "Value":
        return self + -other

    def __rsub__(self, other: _Operand) -> "Value":
        return -self + other

    def __mul__(self, copies: int) -> "Value":
        """The sum of that many copies."""
        if not isinstance(copies, int):
            return NotImplemented
        count = copies if abs(copies) < _VAST else _VAST + copies % _VAST
        return wrapped(self._core.multiple(count, USUAL))

    __rmul__ = __mul__

    def __reduce__(self) -> tuple[type["Value"], tuple[str]]:
        return Value, (str(self),)

    def __str__(self) -> str:
        return self._core.text(False, USUAL)

    def __repr__(self) -> str:
        return f"Value({str(self)!r})"


def star(nimber: int | None) -> Value | None:
    """The value of a nimber, if there is one and a value can hold it."""
    return None if nimber is None or nimber >= 2**31 else Value(f"*{nimber}" if nimber else "0")


def wrapped(core: _native.Value) -> Value:
    value = object.__new__(Value)
    value._core = core
    return value
