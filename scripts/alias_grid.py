"""Checks that more sight, looser rules, or `best` in place of `fast` never plays clearly worse.

    python3 scripts/alias_grid.py path/to/cardlab --deals 1000

Every cell of the grid plays the same deals, and `best`, which is slow, a twentieth of them or 40.
"""

import argparse
import csv
import itertools
import math
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

SIGHTS = ["table", "stock", "all"]
# In each list, a rule set allows all that the one before it does.
LOOSENINGS = [
    ["paciencia", "vegas1", *(f"draw1-passes{n}-partial-worry-noauto" for n in (3, 1000)), "draw1"],
    ["draw3-passes1-partial-worry-noauto", "vegas3", "draw3-passes8-partial-worry-noauto", "draw3"],
    ["draw2-unlimited-whole-noworry-auto", "draw2-unlimited-partial-worry-noauto"],
]
# Two equal players are this far apart once in so many comparisons.
CLEARLY = 1 / 2000


class Cell(NamedTuple):
    rules: str
    sight: str
    strategy: str


def comparisons() -> Iterator[tuple[Cell, Cell]]:
    """Pairs of cells, of which the second should be at least as strong."""
    for rule_sets, strategy in itertools.product(LOOSENINGS, ["fast", "best"]):
        for rules, (less, more) in itertools.product(rule_sets, itertools.pairwise(SIGHTS)):
            yield Cell(rules, less, strategy), Cell(rules, more, strategy)
        for (strict, loose), sight in itertools.product(itertools.pairwise(rule_sets), SIGHTS):
            yield Cell(strict, sight, strategy), Cell(loose, sight, strategy)
    for rules, sight in itertools.product(itertools.chain(*LOOSENINGS), SIGHTS):
        yield Cell(rules, sight, "fast"), Cell(rules, sight, "best")


def play(cardlab: str, cell: Cell, deals: int) -> list[bool]:
    """Whether each deal was won."""
    command = [cardlab, "run", "--rules", cell.rules, "--sight", cell.sight, "-s", cell.strategy]
    command += ["--seeds", f"0..{deals}", "--arena", "none", "--strict", "--out", "-"]
    rows = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return [row["won"] == "1" for row in csv.DictReader(rows.splitlines())]


def sign_test(losses: int, gains: int) -> float:
    """The chance of so many losses or more among the deals on which two equal players differ."""
    deals = losses + gains
    return sum(math.comb(deals, count) for count in range(losses, deals + 1)) / (1 << deals)


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare fast and best over rules and sights.")
    parser.add_argument("cardlab")
    parser.add_argument("--deals", type=int, default=1000)
    args = parser.parse_args()
    deals = {"fast": args.deals, "best": max(40, args.deals // 20)}
    pairs = list(comparisons())
    wins = {}
    for cell in sorted(set(itertools.chain(*pairs))):
        wins[cell] = play(args.cardlab, cell, deals[cell.strategy])
        print(*cell, f"{sum(wins[cell])} of {len(wins[cell])}", flush=True)
    failures = 0
    for weaker, stronger in pairs:
        results = list(zip(wins[weaker], wins[stronger], strict=False))
        losses, gains = results.count((True, False)), results.count((False, True))
        if sign_test(losses, gains) < CLEARLY:
            print(f"{stronger} is worse than {weaker}: it loses {losses} deals and gains {gains}")
            failures += 1
    print(f"{failures} of {len(pairs)} comparisons are clearly worse")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
