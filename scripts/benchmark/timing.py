"""Checks that an entrant's reported time is within 10% of its time alone, whoever else plays."""

import csv
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import measure

TOLERANCE = 0.10


@dataclass(frozen=True)
class Case:
    """The entrant labelled `it`, in a run with little or no company and in other runs."""

    command: str
    alone: str
    others: list[str]


CASES = [
    Case(
        "run --seeds 0..30k",
        "-s it=greedy",
        [
            "-s it=greedy -s b=greedy -s c=greedy",
            "-s a=greedy -s b=greedy -s it=greedy",
            "-s heuristic -s it=greedy",
        ],
    ),
    Case("run --seeds 0..1000", "-s it=greedy", ["-s rollout:samples=2 -s it=greedy"]),
    Case("run --seeds 0..1000", "-s it=fast", ["-s rollout:samples=2 -s a=fast -s it=fast"]),
    Case(
        "run --seeds 0..200",
        "-s it=rollout:samples=2",
        ["-s greedy -s a=rollout:samples=2 -s it=rollout:samples=2"],
    ),
    Case(
        "ponte run --seeds 0..1000",
        "-s it=cheap -s lowest",
        ["-s random -s counter -s it=cheap"],
    ),
]


def microseconds(cardlab: Path, arguments: str) -> float:
    """What timing.csv says of the entrant `it`, for one game."""
    with tempfile.TemporaryDirectory() as folder:
        measure.run([cardlab, *arguments.split(), "--threads", "1", "--out", folder])
        with open(f"{folder}/timing.csv", newline="") as file:
            row = next(row for row in csv.DictReader(file) if row["entrant"] == "it")
    return float(row["microseconds_per_game"])


def main() -> None:
    parser = measure.parser(__doc__)
    parser.add_argument("--rounds", type=int, default=25, help="runs of each (default: 25)")
    arguments = parser.parse_args()
    rows, worst = [], 0.0
    for case in CASES:
        # The runs take turns, so that a drift in the machine's speed hits all.
        rounds = [
            [
                microseconds(arguments.cardlab, f"{case.command} {entrants}")
                for entrants in [case.alone, *case.others]
            ]
            for _ in range(arguments.rounds)
        ]
        alone = statistics.median(times[0] for times in rounds)
        for index, entrants in enumerate(case.others, start=1):
            change = statistics.median(times[index] / times[0] for times in rounds) - 1
            worst = max(worst, abs(change))
            rows.append([f"`{case.command} {entrants}`", f"{alone:.2f}", f"{change:+.1%}"])
    measure.print_table(["Run", "Microseconds of `it` alone", "Median change in this run"], rows)
    if worst > TOLERANCE:
        sys.exit(f"a time is {worst:.1%} from that alone, and {TOLERANCE:.0%} is allowed")


if __name__ == "__main__":
    main()
