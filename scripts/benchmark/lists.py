"""What a priority list costs beside a built-in strategy, and beside the same list in Python.

The last comparison needs the Python package, and is left out without it.
"""

import importlib.util
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import measure

GREEDY = measure.ROOT / "examples" / "priorities" / "greedy.priorities"
TWELVE = Path(__file__).with_name("twelve.priorities")
# Each list with its rival and the rules.
CASES = [
    (GREEDY, "greedy", "paciencia"),
    (GREEDY, "greedy", "draw3"),
    (TWELVE, "heuristic", "paciencia"),
]
DEALS, PYTHON_DEALS = 200_000, 10_000
MOST_COST, LEAST_GAIN_OVER_PYTHON = 2.0, 10.0

PILES = [f"t{number}" for number in range(1, 8)]
RANKS = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
RANK = {name + suit: rank for rank, name in enumerate(RANKS, start=1) for suit in "CDHS"}
CARD = {(rank, card[-1]): card for card, rank in RANK.items()}
TWIN = {card: card[:-1] + "SHDC"["CDHS".index(card[-1])] for card in RANK}
CHILDREN = {
    card: [CARD[rank - 1, suit] for suit in ("DH" if card[-1] in "CS" else "CS") if rank > 1]
    for card, rank in RANK.items()
}


def twelve(view: Any) -> Any:
    """twelve.priorities under paciencia, where no move is a request or repeats a position."""
    offered = view.moves()
    moves = [move for move in offered if move.card]
    if not moves:
        return offered[0]
    home = dict(zip("CDHS", view.foundations, strict=True))
    runs = {pile: view.face_up(pile) for pile in PILES}
    covering = [runs[pile][0] for pile in PILES if view.face_down_count(pile)]
    tops = [view.top("waste"), *(run[-1] for run in runs.values() if run)]
    stacked = [card for run in runs.values() for card in run[1:]]
    up = [move for move in moves if move.target not in runs]
    waste = [move for move in moves if move.source == "waste"]
    down = [move for move in waste if move.target in runs]

    def gap(card: str) -> int:
        return RANK[card] - 1 - int(home[card[-1]])

    def is_head(card: str) -> bool:
        return any(run and run[0] == card for run in runs.values())

    def depth(move: Any) -> int:
        return int(view.face_down_count(move.source))

    def has_waiting_king() -> bool:
        return all(runs.values()) and any(
            card and RANK[card] == 13 for card in [*covering, tops[0]]
        )

    def is_face_up(card: str) -> bool:
        return gap(card) < 0 or card in stacked or is_head(card)

    def target_gap(move: Any) -> int:
        return gap(runs[move.target][-1]) if runs.get(move.target) else 0

    # The moves that a line may take, its condition on the card, and what it wants most of.
    lines: list[tuple[list[Any], Callable[[str], bool], Callable[[Any], int] | None]] = [
        (up, lambda card: RANK[card] <= 2 or all(gap(of) < 0 for of in CHILDREN[card]), None),
        (down, lambda card: any(of in covering for of in CHILDREN[card]), None),
        (up, covering.__contains__, depth),
        (moves, covering.__contains__, depth),
        (moves, lambda card: is_head(card) and has_waiting_king(), None),
        (up, lambda card: CARD.get((RANK[card] + 1, card[-1]), "") in tops, None),
        (up, lambda card: all(gap(of) <= 0 or of in stacked for of in CHILDREN[card]), None),
        (down, lambda card: is_face_up(TWIN[card]), None),
        (waste, bool, target_gap),
        (up, bool, lambda move: -RANK[move.card]),
    ]
    for choices, holds, key in lines:
        if fitting := [move for move in choices if holds(move.card)]:
            return max(fitting, key=key) if key else fitting[0]
    return moves[0] if offered[-1].card else offered[-1]


def seconds(cardlab: Path, strategy: str | Path, flags: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        flags += f" --seeds 0..{DEALS} --threads 1 --summary-only"
        return measure.run([cardlab, "run", "-s", strategy, *flags.split(), "--out", folder]).cpu


def gain_over_python() -> float:
    package = importlib.import_module("cardlab")
    times, games = [], []
    for strategy in [twelve, TWELVE]:
        start = time.process_time()
        result = package.run(strategy, seeds=range(PYTHON_DEALS), threads=1, progress=False)
        times.append(time.process_time() - start)
        games.append(result.games[["foundation", "moves", "cards_moved"]])
    if not games[0].equals(games[1]):
        sys.exit("the Python function does not play as the list does")
    return times[0] / times[1]


def main() -> None:
    parser = measure.parser(__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="runs of each (default: 5)")
    arguments = parser.parse_args()
    cardlab, rounds = arguments.cardlab, range(arguments.rounds)
    rows, is_met = [], True
    for path, rival, rules in CASES:
        for flags in [f"--rules {rules} --arena {arena}" for arena in ["garwick", "none"]]:
            # The runs take turns, so that a drift in the machine's speed hits both.
            ratio = statistics.median(
                seconds(cardlab, path, flags) / seconds(cardlab, rival, flags) for _ in rounds
            )
            is_met &= ratio <= MOST_COST
            rows.append([f"`{path.name}`", f"`{rival}`", f"`{flags}`", f"{ratio:.2f}"])
    measure.print_table(["List", "Beside", "Flags", "Ratio of CPU times"], rows)
    if importlib.util.find_spec("cardlab"):
        gain = statistics.median(gain_over_python() for _ in rounds)
        is_met &= gain >= LEAST_GAIN_OVER_PYTHON
        print(f"`{TWELVE.name}` is {gain:.1f} times as fast as the same list as a Python function.")
    if not is_met:
        sys.exit("a target is missed")


if __name__ == "__main__":
    main()
