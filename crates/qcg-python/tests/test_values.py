"""Partizan values with Python's operators."""

import pickle
from fractions import Fraction
from typing import Any

import pytest
import qcgames
from qcgames import Value


def test_arithmetic() -> None:
    switch, up, star = Value("{3|1}"), Value("^"), Value("*")
    assert switch + switch == 4 == 2 * switch
    assert 2 - switch == Value.of([1], [-1]) == -(switch - 2)
    assert sum([up, up, star]) == Value("{0|^}") == up * 3 - up + star
    assert Value(Fraction(-3, 4)) + Fraction(1, 4) == Fraction(-1, 2)
    assert not star + star


def test_the_order_is_partial() -> None:
    up, star = Value("^"), Value("*")
    assert 0 < up <= up < Fraction(1, 1024)
    assert star.is_confused_with(0)
    assert [star < 0, star <= 0, star == 0, star >= 0, star > 0, star != 0] == [False] * 5 + [True]
    assert up != Fraction(1, 3)
    assert len({Value("{0|1}"), Fraction(1, 2), Value("1/2"), star, Value("{0|0}")}) == 2


def test_the_theory() -> None:
    value: Any = Value("{3|1}")
    assert (value.stops, value.mean, value.temperature, value.outcome) == ((3, 1), 2, 1, "L")
    assert (value.left_options, value.right_options, value.birthday) == ([3], [1], 4)
    assert value.cooled(1) == Value("2*")
    assert Value("2*").heated(1) == value
    assert value.thermograph().left == [(0, 3), (1, 2)]
    assert Value("^").atomic_weight() == 1 and value.atomic_weight() is None
    assert Value("Tiny(1)").atomic_weight() == 0 and Value("1/2").ordinal_sum("1/4") == Fraction(9, 16)
    assert Value("2*").reduced() == 2
    assert pickle.loads(pickle.dumps(value)) == value == Value(value.short())
    square = {"game": "domineering", "rows": 2, "columns": 2, "flavor": "classical"}
    assert qcgames.solve(square, value=True).value == value - 2


def test_bad_values() -> None:
    for bad in ("{1|", Fraction(1, 3), 10**50):
        with pytest.raises(ValueError):
            Value(bad)
    with pytest.raises(TypeError):
        Value(1) + 0.5  # type: ignore[operator]
    with pytest.raises(ValueError, match="more than -1"):
        Value(1).cooled(-1)


def test_a_float_is_compared_as_the_number_that_it_is() -> None:
    assert Value("1/2") == 0.5 and Value("1/2") != 0.1 and Value("*") != 0.0
    assert 0.0 < Value("^") < 0.25
    assert len({Value("1/2"), 0.5}) == 1


def test_a_vast_multiple_is_quick_or_refused() -> None:
    assert Value("*") * 10**30 == 0 and Value("{3|1}") * 10**15 == 2 * 10**15
    assert Value("*") * -(10**90 + 1) == Value("*")
    for value in ("^", "1v*", "Tiny(1)"):
        with pytest.raises(qcgames.SizeLimitError):
            Value(value) * 10**30


def test_a_nimber_is_never_taken_for_a_number() -> None:
    instance = {"game": "nim", "heaps": [3, 3]}
    answer: Any = qcgames.solve(instance, value=True)
    assert answer.value == Value("*4") == answer.nimber == 4 != answer.value
    assert Value("1/2") + answer.value == Value("1/2*4")
    proved: Any = qcgames.verify(qcgames.prove(instance, value=True)).nimber
    line, row = qcgames.batch([instance], value=True)[0], qcgames.table(instance, value=True)[-1]
    for nimber in (
        pickle.loads(pickle.dumps(answer)).nimber,
        answer.value.nimber,
        proved,
        line["nimber"],
        row["nimber"],
    ):
        for bare in (nimber, nimber ^ 1, sum([nimber, nimber]), -nimber):
            with pytest.raises(TypeError, match=r"answer\.value"):
                Value("1/2") + bare
            with pytest.raises(TypeError, match=r"answer\.value"):
                bare - Value("1/2")
    vast = qcgames.solve({"game": "nim", "heaps": [2**40], "flavor": "classical"}, value=True)
    assert (vast.nimber, vast.value) == (2**40, None)
    assert qcgames.solve(instance | {"misere": True}, value=True).value is None
