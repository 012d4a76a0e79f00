"""The command's vectors, through the typed answers."""

import contextlib
import json
from pathlib import Path
from typing import Any

import pytest
import qcgames

VECTORS = Path(__file__).parents[2] / "qcg-cli/tests/data/vectors"


def differences(vector: dict[str, Any], states: int | None = None) -> list[str]:
    answer = qcgames.solve(vector, value="nimber" in vector or "value" in vector, move=False, states=states)
    expected: dict[str, Any] = {name: vector[name] for name in ("outcome", "nimber", "value") if name in vector}
    found: dict[str, Any] = {"outcome": answer.outcome, "nimber": answer.nimber, "value": answer.value}
    if "value" in expected:
        expected["value"] = qcgames.Value(expected["value"])
        found["value"] = found["value"] if answer.nimber is None else qcgames.Value(f"*{answer.nimber}")
    if "winner" in vector:
        expected["winner"], found["winner"] = vector["winner"], answer.fields["winner"]
    assert expected, vector
    return [f"{name}: {found[name]}" for name in expected if expected[name] != found[name]]


def read(name: str) -> list[dict[str, Any]]:
    vectors = [json.loads(line) for line in (VECTORS / f"{name}.jsonl").read_text().splitlines()]
    assert vectors
    return vectors


@pytest.mark.parametrize("name", ["lift", "lifts", "logic", "graphs", "hackenbush", "published"])
def test_the_vectors(name: str) -> None:
    for vector in read(name):
        assert differences(vector) == [], vector


def test_a_sample_of_the_vectors_of_mcgs() -> None:
    """An unoptimised build is slow, so the rest and the larger searches are left to the command's own test."""
    decided = 0
    for vector in read("mcgs")[::5]:
        with contextlib.suppress(qcgames.StateLimitError):
            assert differences(vector, states=500) == [], vector
            decided += 1
    assert decided >= 15


def test_the_vectors_of_tangled() -> None:
    """All those of the exact adjudicator, and the smallest anneals."""
    vectors = read("tangled")
    quick = [
        it for it in vectors if it["adjudicator"] == "exact" or (it["adjudicator"] != "sa" and it["vertices"] <= 3)
    ]
    assert len(quick) > 80
    for vector in quick:
        assert qcgames.check(vector) == [], vector
