"""What several test files need."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def command(*arguments: object) -> subprocess.CompletedProcess[str]:
    """Runs the `cardlab` command."""
    words = [sys.executable, "-m", "cardlab", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, check=False)
