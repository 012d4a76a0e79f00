"""Nimbers as integers that are never taken for numbers."""

from collections.abc import Callable
from typing import Any


def _marking(operation: Callable[..., Any]) -> Callable[..., Any]:
    def marked(*operands: Any) -> Any:
        result = operation(*operands)
        return result if result is NotImplemented else Nimber(result)

    return marked


class Nimber(int):
    """The n of *n. It is an ordinary integer, but ``Value`` refuses it, and what is calculated from it."""

    __slots__ = ()
    __add__ = __radd__ = _marking(int.__add__)
    __mul__ = __rmul__ = _marking(int.__mul__)
    __xor__ = __rxor__ = _marking(int.__xor__)
    __sub__, __rsub__, __neg__ = _marking(int.__sub__), _marking(int.__rsub__), _marking(int.__neg__)
