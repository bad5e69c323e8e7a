"""The Python blocks of the README, the tutorial and the package's pages run."""

import re
from pathlib import Path

import pytest
from support import ROOT


def run_examples(text: str) -> None:
    blocks = re.findall(r"^```python\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


PAGES = "python", "environments", "adding-a-game", "arena"


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{page}.md" for page in PAGES)])
def test_the_examples_run(page: str) -> None:
    run_examples((ROOT / page).read_text(encoding="utf-8"))


def test_the_tutorial_prints_the_win_rates_that_it_shows(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, capsys: pytest.CaptureFixture[str]
) -> None:
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    # The runs after the first sweep are cut short.
    run_examples(text.replace("200_000", "100_020").replace("range(100)", "range(3)"))
    win_rate = re.compile(r"(deepest|rightmost|shallowest) +([\d.]+%)")
    shown = win_rate.findall(text)[:3]
    assert len(shown) == 3
    assert win_rate.findall(capsys.readouterr().out)[:3] == shown
    assert (tmp_path / "python-figures/index.html").exists()
