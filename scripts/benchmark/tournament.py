"""Speed and memory of `cardlab run`, beside lonelybot's simple player and another cardlab."""

import statistics
import tempfile
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import measure

PEER = ["random", "default", "0", "3"]
PEER_GAMES = 10_000
PEER_RUNS_PER_ROUND = 10
GAMES = 1_000_000


@dataclass(frozen=True)
class Work:
    """A row of the table. It has enough deals for a run's fixed costs not to count."""

    name: str
    arguments: str
    deals: int
    has_peer: bool = False


DRAW3 = "--rules draw3 --arena none"
STOCK = "--rules draw3 --sight stock"
LEARNED = "learned:network=draw3-v2"
DEEPER = "learned:network=draw3-wide,depth=1"
DEFAULT_JOB = Work("`greedy`, `paciencia`, `garwick`", "run -s greedy", 600_000, has_peer=True)
WORKLOADS = [
    DEFAULT_JOB,
    Work("`greedy`, `paciencia`, `tuned`", "run -s greedy --arena tuned", 600_000, has_peer=True),
    Work("`greedy`, `draw3`, `--arena none`", f"run -s greedy {DRAW3}", 800_000, has_peer=True),
    Work("`heuristic`, `draw3`, `--arena none`", f"run -s heuristic {DRAW3}", 120_000),
    Work("`rollout`, `draw3`, `stock`", f"run -s rollout {STOCK}", 4),
    Work(f"`{LEARNED}`, `draw3`, `stock`", f"run -s {LEARNED} {STOCK}", 2_000),
    Work(f"`{DEEPER}`, `draw3`, `stock`", f"run -s {DEEPER} {STOCK}", 200),
    Work("`solve`, `draw1`", "solve --rules draw1", 5_000),
]


def play(
    cardlab: Path, work: Work, deals: int, threads: int = 1, processes: int = 1
) -> measure.Cost:
    """The cost of `deals` in each process, with a run folder and its row for each deal."""
    command: measure.Command = [cardlab, *work.arguments.split(), "--seeds", f"0..{deals}"]
    with tempfile.TemporaryDirectory() as folder:
        return measure.run_together(
            [
                [*command, "--threads", str(threads), "--out", f"{folder}/{process}"]
                for process in range(processes)
            ]
        )


def speed(cardlab: Path, lonecli: Path, baseline: Path | None, rounds: int) -> None:
    """The programs take turns, so that a drift in the machine's speed hits them all.

    Each figure is the median over the rounds, and each ratio is taken within its round.
    """
    peer: list[float] = []
    ours: dict[Work, list[float]] = defaultdict(list)
    theirs: dict[Work, list[float]] = defaultdict(list)
    for _ in range(rounds):
        seconds = sum(measure.run([lonecli, *PEER]).cpu for _ in range(PEER_RUNS_PER_ROUND))
        peer.append(PEER_RUNS_PER_ROUND * PEER_GAMES / seconds)
        for work in WORKLOADS:
            ours[work].append(work.deals / play(cardlab, work, work.deals).cpu)
            if baseline:
                theirs[work].append(work.deals / play(baseline, work, work.deals).cpu)

    def ratio(rates: list[float], others: list[float]) -> str:
        if not others:
            return ""
        return f"{statistics.median(a / b for a, b in zip(rates, others, strict=True)):.2f}"

    rows = [
        [
            work.name,
            f"{statistics.median(rates):,.0f}",
            ratio(rates, peer if work.has_peer else []),
            ratio(rates, theirs[work]),
        ]
        for work, rates in ours.items()
    ]
    rows.append([f"`lonecli {' '.join(PEER)}`", f"{statistics.median(peer):,.0f}", "1", ""])
    header = ["Work", "Games per CPU second", "Times the peer", "Times the baseline"]
    measure.print_table(header, rows)


def scaling(cardlab: Path, rounds: int) -> None:
    threads, processes = [], []
    for _ in range(rounds):
        alone = play(cardlab, DEFAULT_JOB, GAMES).wall
        threads.append(alone / play(cardlab, DEFAULT_JOB, GAMES, threads=2).wall)
        processes.append(alone / play(cardlab, DEFAULT_JOB, GAMES // 2, processes=2).wall)
    measure.print_table(
        ["Against one thread, in wall time", "Median speed-up"],
        [
            ["Two threads", f"{statistics.median(threads):.2f}"],
            ["Two processes, half the deals each", f"{statistics.median(processes):.2f}"],
        ],
    )


def memory(cardlab: Path) -> None:
    rows = [
        [f"{deals:,}", f"{play(cardlab, DEFAULT_JOB, deals, threads=2).peak_mb:.0f}"]
        for deals in [GAMES, 10 * GAMES]
    ]
    measure.print_table(["Deals", "Peak memory, MB"], rows)


def main() -> None:
    parser = measure.parser(__doc__)
    parser.add_argument("lonecli", type=measure.program, help="lonelybot's lonecli binary")
    parser.add_argument("--baseline", type=measure.program, help="another cardlab to compare with")
    parser.add_argument("--rounds", type=int, default=9, help="turns each (default: 9)")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    speed(arguments.cardlab, arguments.lonecli, arguments.baseline, arguments.rounds)
    scaling(arguments.cardlab, arguments.rounds)
    memory(arguments.cardlab)


if __name__ == "__main__":
    main()
