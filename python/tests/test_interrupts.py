"""Ctrl-C, in an interpreter of its own."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = """
import collections, functools, os, signal, sys, threading, time
import cardlab
from cardlab.klondike import Game

def busy(*_):
    while True:
        pass

class Busy:
    choose = busy

class Endless:
    metrics, max_moves = [cardlab.Metric("won")], 1_000_000
    View = collections.namedtuple("View", "")
    deal = turn = play = lambda *_: 0
    view = sample = lambda self, *_: self.View()
    moves = lambda *_: [1, 2]
    score = lambda *_: dict(won=0)

def sleepy(*_):
    time.sleep(0.2)

# A slow exit gives a thread that is still in Python the time to abort it.
sys.slow_exit = type("", (), dict(__del__=functools.partial(time.sleep, 0.3)))()
log = open(sys.argv[1], "w")
log.write("not yet flushed")
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    sys.exit(7)
"""


def log_after(call: str, folder: Path) -> str:
    words = [sys.executable, "-c", SCRIPT.format(call=call), str(folder / "log")]
    ended = subprocess.run(words, capture_output=True, text=True, timeout=60, check=False)
    assert ended.returncode == 7, ended.stderr
    return (folder / "log").read_text()


@pytest.mark.parametrize(
    "call",
    [
        "cardlab.run(busy, threads=2)",
        "cardlab.run(sleepy, threads=2)",
        "cardlab.run(cardlab.Batched(busy, 4), threads=2)",
        "cardlab.ponte.run([busy, Busy], threads=2)",
        "cardlab.decisions(busy, seeds=range(9))",
        "cardlab.decisions('rollout:samples=100000', seeds=range(9))",
        "cardlab.advise(Game(3, 'draw3'), strategy='heuristic', samples=1_000_000)",
        "cardlab.run(Busy, threads=2)",
        "cardlab.run('greedy', arena=busy, threads=2)",
        "cardlab.run('ismcts', game=Endless, threads=2)",
        "Endless.deal = busy; cardlab.run('random', game=Endless)",
        "result = cardlab.run(lambda _: None, seed=0); time.sleep(99)",
    ],
)
def test_ctrl_c_ends_a_script_cleanly(call: str, tmp_path: Path) -> None:
    assert log_after(call, tmp_path) == "not yet flushed"


def test_a_run_on_a_daemon_thread_does_not_abort_the_exit(tmp_path: Path) -> None:
    thread = "threading.Thread(target=cardlab.run, args=[sleepy], daemon=True)"
    log_after(f"{thread}.start(); time.sleep(99)", tmp_path)
