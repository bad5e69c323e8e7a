"""Checks that `fast` and `best` never play clearly worse than a player that they should match.

    python3 scripts/alias_grid.py path/to/cardlab order --deals 1000
    python3 scripts/alias_grid.py path/to/cardlab heuristic --deals 12800

`order` tries more sight, looser rules, and `best` in place of `fast`. Every cell plays the same
deals, and `best`, which is slow, a twentieth of them or 40.

`heuristic` compares `fast` with that strategy, in wins and in cards, for every draw, number of
passes and sight. A cell plays until both differences are known, or for `--deals` at most.
"""

import argparse
import csv
import itertools
import math
import statistics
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
STANDARD_ERRORS = statistics.NormalDist().inv_cdf(1 - CLEARLY)

DRAWS = range(1, 8)
PASSES = ["passes1", "passes2", "passes3", "unlimited"]
# The rest of the rules' names: those of `draw3`, and those of `paciencia`.
FAMILIES = ["partial-worry-noauto", "whole-noworry-auto"]
# The smallest differences that matter: a tenth of a card, and the same share of a win.
RESOLUTION = {"won": 0.1 / 52, "foundation": 0.1}
FIRST_DEALS = 100


class Cell(NamedTuple):
    rules: str
    sight: str
    strategy: str


class Difference(NamedTuple):
    mean: float
    margin: float
    verdict: str

    def __str__(self) -> str:
        return f"{self.mean:+.4f} +- {self.margin:.4f} {self.verdict}"


def comparisons() -> Iterator[tuple[Cell, Cell]]:
    """Pairs of cells, of which the second should be at least as strong."""
    for rule_sets, strategy in itertools.product(LOOSENINGS, ["fast", "best"]):
        for rules, (less, more) in itertools.product(rule_sets, itertools.pairwise(SIGHTS)):
            yield Cell(rules, less, strategy), Cell(rules, more, strategy)
        for (strict, loose), sight in itertools.product(itertools.pairwise(rule_sets), SIGHTS):
            yield Cell(strict, sight, strategy), Cell(loose, sight, strategy)
    for rules, sight in itertools.product(itertools.chain(*LOOSENINGS), SIGHTS):
        yield Cell(rules, sight, "fast"), Cell(rules, sight, "best")


def play(cardlab: str, cell: Cell, seeds: range) -> list[dict[str, str]]:
    """A row for each game."""
    command = [cardlab, "run", "--rules", cell.rules, "--sight", cell.sight, "-s", cell.strategy]
    command += ["--seeds", f"{seeds.start}..{seeds.stop}"]
    command += ["--arena", "none", "--strict", "--out", "-"]
    rows = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return list(csv.DictReader(rows.splitlines()))


def sign_test(losses: int, gains: int) -> float:
    """The chance of so many losses or more among the deals on which two equal players differ."""
    deals = losses + gains
    return sum(math.comb(deals, count) for count in range(losses, deals + 1)) / (1 << deals)


def check_order(cardlab: str, most: int) -> int:
    """The number of comparisons that go the wrong way."""
    deals = {"fast": most, "best": max(40, most // 20)}
    pairs = list(comparisons())
    wins = {}
    for cell in sorted(set(itertools.chain(*pairs))):
        wins[cell] = [row["won"] == "1" for row in play(cardlab, cell, range(deals[cell.strategy]))]
        print(*cell, f"{sum(wins[cell])} of {len(wins[cell])}", flush=True)
    failures = 0
    for weaker, stronger in pairs:
        results = list(zip(wins[weaker], wins[stronger], strict=False))
        losses, gains = results.count((True, False)), results.count((False, True))
        if sign_test(losses, gains) < CLEARLY:
            print(f"{stronger} is worse than {weaker}: it loses {losses} deals and gains {gains}")
            failures += 1
    print(f"{failures} of {len(pairs)} comparisons are clearly worse")
    return failures


def difference(metric: str, gains: list[int]) -> Difference:
    # As if one more deal differed by 1, so that a rare event that has not happened leaves a margin.
    variance = statistics.variance(gains) + 1 / len(gains)
    mean, margin = statistics.fmean(gains), STANDARD_ERRORS * math.sqrt(variance / len(gains))
    if abs(mean) > margin:
        return Difference(mean, margin, "ahead" if mean > 0 else "BEHIND")
    return Difference(mean, margin, "level" if margin < RESOLUTION[metric] else "open")


def race(cardlab: str, cell: Cell, most: int) -> tuple[int, list[Difference]]:
    """The deals played, and what `cell` gains on `heuristic` in wins and in cards."""
    gains: dict[str, list[int]] = {metric: [] for metric in RESOLUTION}
    played = 0
    while True:
        seeds = range(played, min(most, max(FIRST_DEALS, 2 * played)))
        games = [play(cardlab, of, seeds) for of in (cell, cell._replace(strategy="heuristic"))]
        for metric, so_far in gains.items():
            so_far += [int(a[metric]) - int(b[metric]) for a, b in zip(*games, strict=True)]
        played = seeds.stop
        found = [difference(metric, so_far) for metric, so_far in gains.items()]
        if played == most or all(of.verdict != "open" for of in found):
            return played, found


def check_heuristic(cardlab: str, most: int) -> int:
    """The number of cells in which `fast` is clearly behind."""
    cells = list(itertools.product(FAMILIES, DRAWS, PASSES, SIGHTS))
    failures = undecided = 0
    for family, draw, passes, sight in cells:
        cell = Cell(f"draw{draw}-{passes}-{family}", sight, "fast")
        deals, (wins, cards) = race(cardlab, cell, most)
        print(f"{cell.rules} {sight}, {deals} deals: wins {wins}, cards {cards}", flush=True)
        failures += "BEHIND" in (wins.verdict, cards.verdict)
        undecided += "open" in (wins.verdict, cards.verdict)
    print(f"{failures} of {len(cells)} cells are clearly behind, and {undecided} need more deals")
    return failures


def main() -> int:
    checks = {"order": check_order, "heuristic": check_heuristic}
    parser = argparse.ArgumentParser(description="Compare fast and best over rules and sights.")
    parser.add_argument("cardlab")
    parser.add_argument("check", nargs="?", choices=checks, default="order")
    parser.add_argument("--deals", type=int, default=1000)
    args = parser.parse_args()
    if args.check == "heuristic" and args.deals < FIRST_DEALS:
        parser.error(f"the margins need at least {FIRST_DEALS} --deals")
    return 1 if checks[args.check](args.cardlab, args.deals) else 0


if __name__ == "__main__":
    sys.exit(main())
