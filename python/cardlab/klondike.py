"""Klondike: games to step by hand, and the view that a strategy is shown."""

from cardlab._native import Game, Move, Solution, View, action_names

__all__ = ["ACTIONS", "FOUNDATIONS", "TABLEAU", "Game", "Move", "Solution", "View"]

TABLEAU = ("t1", "t2", "t3", "t4", "t5", "t6", "t7")
FOUNDATIONS = ("fC", "fD", "fH", "fS")

ACTIONS = tuple(action_names())
"""What each action of `cardlab/Klondike-v0` does, such as "7H onto 8S"."""
