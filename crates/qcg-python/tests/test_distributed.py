"""A real Dask cluster of two processes, on loopback and with no dashboard."""

import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
import qcgames
from distributed import Client, LocalCluster
from qcgames import Game, distributed
from qcgames._control import USUAL
from qcgames.distributed import _seats, _solve
from rulesets import HARD, Domineering, Wythoff, board, nim
from test_stored import ANSWERED, DATA

MEMORY = "the memory limit was reached"
BATCH = [nim(a, b, id=f"{a},{b}") for a in range(6) for b in range(4)]


@contextlib.contextmanager
def workers(client: Client, count: int, *more: str) -> Iterator[list[subprocess.Popen[bytes]]]:
    """More workers, with no nanny to restart them. Each ends by itself if it is left behind."""
    address, before = client.scheduler_info()["address"], len(client.nthreads())
    flags = "--no-nanny --no-dashboard --nthreads 1 --host 127.0.0.1 --death-timeout 120 --lifetime 1200"
    command = [sys.executable, "-m", "dask", "worker", address, *flags.split(), *more]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    started = [subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) for _ in range(count)]
    try:
        client.wait_for_workers(before + count, timeout=300)
        yield started
    finally:
        for process in started:
            process.kill()
            process.wait()


@contextlib.contextmanager
def without_workers() -> Iterator[Client]:
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0", "idle_timeout": "600s"}
    cluster = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=scheduler)
    with cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def client() -> Iterator[Client]:
    with without_workers() as client, workers(client, 2):
        yield client


def killer(worker: subprocess.Popen[bytes], after: int) -> Callable[[qcgames.Progress], None]:
    """A progress function that kills a worker after that many jobs."""
    reports = []

    def listen(progress: qcgames.Progress) -> None:
        reports.append(progress)
        if len(reports) == after:
            worker.kill()
            worker.wait()

    return listen


@pytest.fixture
def short_jobs(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(_solve, "_SHORTEST_SLICE", 64)


@pytest.mark.parametrize(
    ("game", "is_split"),
    [
        (Game(nim(8, 7)), True),
        (Game(nim(0, misere=True)), False),
        (Game(nim(4, 3, 3, misere=True, flavor="C")), True),
        (Game(nim(2, 2, budget=[1, 0], moves=[[[0, 1]]])), False),
        (Game({"game": "domineering", "rows": 3, "columns": 2}), False),
        (Game({"game": "cram", "rows": 3, "columns": 4, "flavor": "classical"}), False),
        (Game(Domineering(), board(1, 3)), False),
        (Game(Wythoff(), (6, 5)), True),
    ],
    ids=repr,
)
@pytest.mark.usefixtures("short_jobs")
def test_one_position_has_the_same_answer(client: Client, game: Game, is_split: bool) -> None:
    jobs: list[qcgames.Progress] = []
    for value in (False, True):
        found = distributed.solve(client, game, value=value, progress=jobs.append)
        alone = qcgames.solve(game, value=value)
        for name in ("outcome", "winner", "nimber", "value"):
            assert getattr(found, name) == getattr(alone, name)
        assert (found.move is None) == (alone.move is None)
        assert found.move is None or qcgames.solve(game.after(found.move)).winner is game.turn
        assert found.states == found.fields["states"] == jobs[-1].states
    assert len({it.states for it in jobs}) > 4 or not is_split


@pytest.mark.parametrize("game", [nim(8, 7), nim(4, 3, 3, flavor="C")], ids=repr)
@pytest.mark.usefixtures("short_jobs")
def test_the_driver_goes_on_from_its_checkpoint(client: Client, tmp_path: Path, game: dict[str, Any]) -> None:
    path, alone = tmp_path / "search.checkpoint", qcgames.solve(game, value=True)
    with pytest.raises(qcgames.StateLimitError):
        distributed.solve(client, game, value=True, checkpoint=path, states=alone.states // 2)
    assert qcgames.Session()._core.restore(Game(game)._core, path.read_bytes(), USUAL) > 0
    assert distributed.solve(client, game, value=True, checkpoint=path).nimber == alone.nimber
    again = distributed.solve(client, game, value=True, checkpoint=path)
    assert (again.nimber, again.states < 10) == (alone.nimber, True)
    saved = path.read_bytes()
    with pytest.raises(ValueError, match=r"search\.checkpoint: .*other rules"):
        distributed.solve(client, game | {"flavor": "A"}, checkpoint=path)
    with pytest.raises(ValueError, match="its code may change"):
        distributed.solve(client, Game(Wythoff(), (2, 1)), checkpoint=path)
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (saved, [path])


def test_finished_answers_are_kept_on_disk(client: Client, tmp_path: Path) -> None:
    path, games = tmp_path / "answers.jsonl", [*BATCH[:8], nim(-1)]
    expected = qcgames.batch(games, value=True)
    assert distributed.batch(client, games[:5], value=True, path=path) == expected[:5]
    path.write_bytes(path.read_bytes()[:-10])
    jobs: list[qcgames.Progress] = []
    assert distributed.batch(client, games, value=True, path=path, progress=jobs.append) == expected
    assert (len(jobs), len(path.read_text().splitlines())) == (5, 8)
    path.write_text("my notes")
    with pytest.raises(ValueError, match=r"answers\.jsonl:1"):
        distributed.batch(client, games, path=path)
    assert path.read_text() == "my notes"


@pytest.mark.parametrize("torn", [b"", b'{"ke', b'{"key": "py1-ab'])
def test_zeros_at_the_end_are_mended_and_an_unknown_is_tried_again(client: Client, tmp_path: Path, torn: bytes) -> None:
    path = tmp_path / "answers.jsonl"
    expected = distributed.batch(client, BATCH[5:6], path=path)
    whole = path.read_bytes()
    unknown = json.dumps({"key": json.loads(whole)["key"], "outcome": "unknown"}).encode() + b"\n"
    path.write_bytes(unknown + torn + bytes(100))
    assert distributed.batch(client, BATCH[5:6], path=path) == expected
    assert path.read_bytes() == unknown + whole


def test_the_released_answers_are_not_sought_again(client: Client, tmp_path: Path) -> None:
    path, released = tmp_path / "answers.jsonl", (DATA / "py1-answers.jsonl").read_bytes()
    path.write_bytes(released)
    lines = distributed.batch(client, ANSWERED, value=True, path=path)
    for kept, fresh in zip(lines, qcgames.batch(ANSWERED, value=True), strict=True):
        assert all(kept.get(name) == fresh.get(name) for name in ("outcome", "nimber", "value", "winner"))
    assert distributed.batch(client, ANSWERED[:1], engine="literal", seed=3, path=path)[0]["engine"] == "literal"
    assert distributed.table(client, nim(1, 1), path=path).rows == qcgames.table(nim(1, 1)).rows
    assert path.read_bytes() == released


def test_a_worker_keeps_to_its_own_memory_limit() -> None:
    vast = {"game": "hex", "rows": 40, "columns": 40, "flavor": "C"}
    with without_workers() as client, workers(client, 1, "--memory-limit", "200MB"):
        lines = distributed.batch(client, [vast, nim(3, 3), vast], value=True, chunk=3)
        assert [it.get("reason", it["outcome"]) for it in lines] == [MEMORY, "N", MEMORY]
        [(status, peak)] = client.run(
            lambda dask_worker: (dask_worker.status.name, max(dask_worker.monitor.quantities["memory"]))
        ).values()
        assert status == "running" and peak < 160e6


def test_a_table(client: Client) -> None:
    assert distributed.table(client, nim(3, 2), value=True).csv() == qcgames.table(nim(3, 2), value=True).csv()
    game = Game(Wythoff(), (0, 0))
    arguments: Any = lambda a: game.at((a, 2)), {"a": range(3)}
    assert distributed.table(client, *arguments, value=True).rows == qcgames.table(*arguments, value=True).rows


def test_a_limit_is_no_answer(client: Client) -> None:
    with pytest.raises(qcgames.StateLimitError):
        distributed.solve(client, nim(5, 5, flavor="C"), value=True, states=1)
    with pytest.raises(qcgames.TimeLimitError):
        distributed.solve(client, HARD, timeout=0.2)
    assert not any(client.run(lambda: _seats._KEPT).values())


def test_running_jobs_stop_when_they_are_not_wanted(client: Client) -> None:
    def stop(_: qcgames.Progress) -> None:
        raise InterruptedError

    with pytest.raises(InterruptedError):
        distributed.batch(client, [HARD, nim(1)], progress=stop, timeout=200)
    # Each worker has one thread, so these run only if the search has ended.
    for worker in client.nthreads():
        assert client.submit(abs, -1, workers=[worker], pure=False).result(timeout=120) == 1


@pytest.mark.usefixtures("short_jobs")
def test_the_answers_survive_a_killed_worker(client: Client) -> None:
    with workers(client, 2) as (first, second):
        lines = distributed.batch(client, BATCH, value=True, progress=killer(first, 3))
        assert (first.poll() is None, second.poll() is None) == (False, True)
        assert lines == qcgames.batch(BATCH, value=True)
        found = distributed.solve(client, nim(8, 8), value=True, progress=killer(second, 10))
        assert found.nimber == qcgames.solve(nim(8, 8), value=True).nimber
        assert second.poll() is not None
