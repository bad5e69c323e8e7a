"""CPU time of advice, a review and a training, which all rest on the networks."""

import statistics
import tempfile
from pathlib import Path

import measure

PRESETS = ["paciencia", "draw1", "draw3", "vegas1", "vegas3"]
OTHER_RULES = "draw3 --draw 2"
DEALS = 20
TRAINING = "train --rules draw3 --draw 2 --from draw3 --games 20k --test-deals 5k"


def seconds(cardlab: Path, arguments: str, *folders: str) -> float:
    return measure.run([cardlab, *arguments.split(), *folders]).cpu


def advice(cardlab: Path, rules: str) -> float:
    """The mean time for a deal's first move."""
    times = (seconds(cardlab, f"advise --rules {rules} --seed {seed}") for seed in range(DEALS))
    return statistics.mean(times)


def main() -> None:
    cardlab = measure.parser(__doc__).parse_args().cardlab
    times = {f"Advice, `{rules}`": advice(cardlab, rules) for rules in [*PRESETS, OTHER_RULES]}
    with tempfile.TemporaryDirectory() as folder:
        games = f"{folder}/games"
        seconds(cardlab, "run -s greedy --rules draw3 --seeds 0..1000 --out", games)
        review = seconds(cardlab, "review --out -", games)
        times["A review of 1,000 games of `greedy`, `draw3`"] = review
        times[f"`{TRAINING}`"] = seconds(cardlab, f"{TRAINING} --out", f"{folder}/training")
    rows = [[work, f"{time:.2f}"] for work, time in times.items()]
    measure.print_table(["Work", "CPU seconds"], rows)


if __name__ == "__main__":
    main()
