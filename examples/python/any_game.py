"""Random moves in any move-by-move game: -s 'exec:python3 any_game.py hearts'"""

import sys

from cardlab_strategy import play

play(sys.argv[1], lambda turn, game: game.random.choice(turn["moves"]))
