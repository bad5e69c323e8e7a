#!/usr/bin/env python3
"""Checks a solve of Microsoft's FreeCell deals against the published verdicts.

Usage: check_freecell.py VERDICTS_CSV MSFC32K_MIN_FC

The second file gives each deal's number and the fewest cells that win it. It is `msfc32k-min-fc`
of https://github.com/theodorepringle/MicrosoftFreeCell32000-minimal-freecells.
"""

import csv
import sys
from collections import Counter
from pathlib import Path


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    lines = map(str.split, Path(sys.argv[2]).read_text().splitlines())
    fewest_cells = {f"microsoft:{deal}": int(cells) for deal, cells in lines}
    counts: Counter[tuple[str, str]] = Counter()
    with open(sys.argv[1], newline="") as verdicts:
        for row in csv.DictReader(verdicts):
            if row["deck"] not in fewest_cells:
                sys.exit(
                    "a deal has no published verdict; solve --seeds microsoft:1..=32000 at most"
                )
            can_be_won = int(row["cells"]) >= fewest_cells[row["deck"]]
            if row["verdict"] == ("unwinnable" if can_be_won else "winnable"):
                sys.exit(f"{row['deck']} with {row['cells']} cells is not {row['verdict']}")
            counts[row["cells"], row["verdict"]] += 1
    for (cells, verdict), deals in sorted(counts.items()):
        print(f"cells={cells}: {deals} {verdict}")


if __name__ == "__main__":
    main()
