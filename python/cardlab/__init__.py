"""An experiment harness for card-game strategy research.

>>> import cardlab
>>> result = cardlab.run(["greedy", "fast"], seeds=range(1000), rules="draw3")
>>> result.games, result.summary, result.pairs  # DataFrames

Importing it registers the Gymnasium environments `cardlab/Klondike-v0` and `cardlab/Ponte-v0`.
"""

import typing as _typing

from cardlab import envs, klondike, ponte
from cardlab._advice import advise
from cardlab._cards import Card
from cardlab._deals import deal
from cardlab._decisions import Decisions, decisions
from cardlab._entrants import Batched, Priorities
from cardlab._experiments import discover, merge, resume, review, run, solve, train, tune, verify
from cardlab._games import Metric, assert_hidden
from cardlab._native import TRAINING_SEEDS_START, Collision, Layout
from cardlab._native import VERSION as __version__
from cardlab._parameters import parameter
from cardlab._replay import Replay, replay
from cardlab._results import Failure, Report, Results, RunError, compare, diff, load, report

__all__ = [
    "TRAINING_SEEDS_START",
    "Batched",
    "Card",
    "Collision",
    "Decisions",
    "Failure",
    "Layout",
    "Metric",
    "Priorities",
    "Replay",
    "Report",
    "Results",
    "RunError",
    "__version__",
    "advise",
    "assert_hidden",
    "compare",
    "deal",
    "decisions",
    "diff",
    "discover",
    "envs",
    "klondike",
    "load",
    "merge",
    "parameter",
    "ponte",
    "replay",
    "report",
    "resume",
    "review",
    "run",
    "solve",
    "train",
    "tune",
    "verify",
]

if not _typing.TYPE_CHECKING:

    def __getattr__(name):
        """`cardlab.sb3` is imported on first use, since it imports PyTorch."""
        if name != "sb3":
            raise AttributeError(f"module 'cardlab' has no attribute {name!r}")
        import cardlab.sb3

        return cardlab.sb3
