"""Games per CPU second of the Python copy of `greedy`, counting cardlab and Python together.

Each turn passes between two processes. That is quick on a core that they share, as they do once
every core has a thread, and slow when it has to wake an idle core.
"""

import csv
import os
import shlex
import sys
import tempfile
from pathlib import Path

import measure

GREEDY = measure.ROOT / "examples" / "python" / "greedy.py"


def play(
    cardlab: Path, strategy: str, rules: str, games: int, threads: int
) -> tuple[measure.Cost, list[dict[str, str]]]:
    """The cost of a run, and its rows apart from the strategy's name."""
    with tempfile.TemporaryDirectory() as folder:
        rows = Path(folder) / "games.csv"
        options = [
            "--rules",
            rules,
            "--seeds",
            f"0..{games}",
            "--threads",
            str(threads),
            "--out",
            "-",
        ]
        cost = measure.run([cardlab, "run", "-s", strategy, *options], stdout=rows)
        with rows.open(newline="") as file:
            return cost, [{**row, "strategy": "", "entrant": ""} for row in csv.DictReader(file)]


def main() -> None:
    parser = measure.parser(__doc__)
    parser.add_argument("--games", type=int, default=5000, help="per rule set (default: 5000)")
    arguments = parser.parse_args()
    external = "exec:" + shlex.join([sys.executable, str(GREEDY)])
    table = []
    for rules in ["paciencia", "draw3"]:
        expected = play(arguments.cardlab, "greedy", rules, arguments.games, threads=1)[1]
        table.append([f"`{rules}`"])
        for threads in [os.cpu_count() or 1, 1]:
            cost, rows = play(arguments.cardlab, external, rules, arguments.games, threads)
            if rows != expected:
                sys.exit(f"{rules}: greedy.py and greedy gave different rows")
            table[-1].append(f"{len(rows) / cost.cpu:,.0f}")
    measure.print_table(["Rules", "A thread for each core", "One thread"], table)


if __name__ == "__main__":
    main()
