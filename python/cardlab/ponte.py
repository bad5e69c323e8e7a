"""Ponte and Ponte++: games to step by hand, tournaments and comparisons."""

from cardlab._native import PonteGame as Game
from cardlab._native import PonteView as View

__all__ = ["Game", "View"]
