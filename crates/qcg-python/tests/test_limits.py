"""Limits, progress, Ctrl-C and the GIL. The searches here end only by being stopped."""

import pickle
import signal
import subprocess
import sys
import threading
from typing import Any

import pytest
import qcgames
from rulesets import HARD, nim


@pytest.mark.parametrize(
    ("limit", "error"),
    [
        ({"timeout": 0.05}, qcgames.TimeLimitError),
        ({"states": 100}, qcgames.StateLimitError),
        ({"memory_mb": 0}, qcgames.MemoryLimitError),
    ],
)
def test_a_limit_raises_its_own_exception(limit: Any, error: type[qcgames.LimitError]) -> None:
    with pytest.raises(error) as raised:
        qcgames.solve(HARD, **limit)
    again = pickle.loads(pickle.dumps(raised.value))
    assert (type(again), again.states, again.seconds) == (error, raised.value.states, raised.value.seconds)
    assert again.seconds > 0


def test_a_session_goes_on_after_a_limit() -> None:
    game, session = qcgames.Game(nim(7, 7)), qcgames.Session(states=500)
    with pytest.raises(qcgames.StateLimitError) as raised:
        session.solve(game, value=True)
    assert raised.value.states > 500
    session.limit()
    resumed, fresh = session.solve(game, value=True), qcgames.solve(game, value=True)
    assert resumed == fresh
    assert resumed.states < fresh.states


def test_a_search_counts_only_its_own_memory() -> None:
    ballast = b"x" * (200 << 20)
    assert qcgames.solve(nim(7, 7), value=True, memory_mb=100).nimber == 2
    del ballast


def test_progress_can_stop_a_search() -> None:
    reports: list[qcgames.Progress] = []

    def listen(progress: qcgames.Progress) -> None:
        reports.append(progress)
        if len(reports) > 1 and progress.states > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        qcgames.solve(HARD, progress=listen, threads=2)
    assert reports[0].seconds < reports[-1].seconds


def test_a_session_serves_one_call_at_a_time() -> None:
    session = qcgames.Session()
    session.limit(progress=lambda _: session.solve(nim(1)))
    with pytest.raises(RuntimeError, match="busy"):
        session.solve(HARD)


def test_the_timeout_ends_a_whole_check_of_a_reduction() -> None:
    report = qcgames.reductions.Reduction("twins").check(random=10**12, random_size=1, timeout=0.1)
    assert report.verdict == "undecided"


def test_the_interpreter_can_end_during_a_search() -> None:
    code = f"""
import threading, qcgames
searching = threading.Event()
threading.Thread(target=lambda: qcgames.solve({HARD}, progress=lambda _: searching.set()), daemon=True).start()
searching.wait()
"""
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)


def test_other_threads_run_during_a_search() -> None:
    """The interpreter is told not to switch threads unasked, so the search must let go of the GIL."""
    searching, noticed = threading.Event(), threading.Event()

    def notice() -> None:
        searching.wait()
        noticed.set()

    def listen(_: qcgames.Progress) -> None:
        if noticed.is_set():
            raise InterruptedError
        searching.set()

    usual, thread = sys.getswitchinterval(), threading.Thread(target=notice, daemon=True)
    sys.setswitchinterval(1000)
    try:
        thread.start()
        with pytest.raises(InterruptedError):
            qcgames.solve(HARD, progress=listen, timeout=120)
    finally:
        sys.setswitchinterval(usual)


@pytest.mark.parametrize(
    "call",
    [
        f"qcgames.solve({HARD})",
        "qcgames.table({'game': 'domineering', 'rows': 12, 'columns': 12})",
        "qcgames.reductions.Reduction('twins').check(random=10**12, random_size=1)",
        "qcgames.grover.scaling('hard', 64, runs=10**9)",
        "qcgames.tangled.Tangled('tesseract').choose('search:100000000')",
    ],
)
def test_ctrl_c(call: str) -> None:
    code = f"""
import os, signal, threading, qcgames
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    threading.Timer(0.3, os.kill, (os.getpid(), {int(signal.SIGINT)})).start()
    {call}
except KeyboardInterrupt:
    print(qcgames.solve({nim(3, 3)}, value=True).nimber)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True, timeout=120).strip() == "4"
