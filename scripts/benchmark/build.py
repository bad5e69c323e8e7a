"""CPU time of building and testing cardlab, beside another commit of it."""

import argparse
import os
import shutil
import tempfile
from pathlib import Path

import measure

BUILD = ["cargo", "build", "--release"]


def replace(path: Path, old: str, new: str) -> None:
    text = path.read_text()
    if old not in text:
        raise SystemExit(f"{path} no longer holds {old!r}")
    path.write_text(text.replace(old, new))


def costs(commit: str) -> dict[str, float]:
    """Seconds for each step, in a fresh clone."""
    with tempfile.TemporaryDirectory() as clone:
        os.chdir(clone)
        measure.run(["git", "clone", measure.ROOT, "."])
        measure.run(["git", "checkout", commit])
        measure.run(["cargo", "fetch"])
        seconds = {"`cargo test` on a fresh clone": measure.run(["cargo", "test"]).cpu}
        seconds["Clean release build"] = measure.run(BUILD).cpu

        folder = Path("strategies/klondike")
        shutil.copy("examples/strategy-file/digger.rs", folder)
        replace(folder / "mod.rs", "    greedy,\n", "    greedy,\n    digger,\n")
        seconds["Release build after adding a strategy"] = measure.run(BUILD).cpu

        replace(folder / "digger.rs", "self.weight * depth", "self.weight * depth * 2")
        seconds["Release build after editing it"] = measure.run(BUILD).cpu
        os.chdir(measure.ROOT)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", help="the commit to compare HEAD with")
    theirs, ours = costs(parser.parse_args().baseline), costs("HEAD")
    rows = [
        [work, f"{seconds:.1f}", f"{theirs[work]:.1f}", f"{seconds / theirs[work]:.2f}"]
        for work, seconds in ours.items()
    ]
    measure.print_table(["Work", "CPU seconds", "The baseline's", "Ratio"], rows)


if __name__ == "__main__":
    main()
