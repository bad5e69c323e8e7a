"""An experiment harness for card-game strategy research. See docs/python.md."""

from cardlab import envs, klondike, ponte
from cardlab._decisions import Decisions, decisions
from cardlab._entrants import Batched
from cardlab._native import VERSION as __version__

__all__ = ["Batched", "Decisions", "__version__", "decisions", "envs", "klondike", "ponte"]
