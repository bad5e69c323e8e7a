"""A replay as HTML that steps through its moves.

It has no ids and needs no kernel, so it works in a saved notebook and beside other replays. Where
scripts are not allowed, it shows the move that it opens at.
"""

import json
from html import escape
from typing import Any

from cardlab._display import framed, moment_html

_STYLE = """
.cardlab .controls{display:flex;gap:.3em;align-items:center;max-width:34em;margin:.4em 0}
.cardlab .controls input{flex:1;min-width:4em}
.cardlab .controls button{min-width:2.4em}
.cardlab .sides{display:flex;flex-wrap:wrap;gap:0 2em;margin-bottom:1em}
.cardlab .side{flex:1 1 24em;min-width:0}
"""
_SCRIPT = """
const slider = this.querySelector('input'), {by, to} = event.target.dataset;
if (by || to) slider.value = to ?? +slider.value + +by;
else if (event.target != slider) return;
for (const side of this.querySelectorAll('.side')) {
  const [moments, tables] = side.parsed ??= JSON.parse(side.dataset.game);
  const [caption, table] = moments[Math.min(slider.value, moments.length - 1)];
  side.querySelector('.moment').innerHTML = caption;
  side.querySelector('.picture').innerHTML = tables[table];
}
"""


def replay_html(playback: dict[str, Any], losing_step: int | None, verdict: str) -> str:
    games = playback["games"]
    size = 2 if games[-1]["is_substitute"] else 1
    steppers = []
    for sides in (games[at : at + size] for at in range(0, len(games), size)):
        step, remark = sides[0]["first_difference"], ""
        if size == 2:
            remark = (
                f"The games first differ in move {step}." if step else "The games never differ."
            )
        steppers.append(
            _stepper(playback["game"], sides, step or losing_step, f"{remark} {verdict}")
        )
    return framed("".join(steppers), _STYLE)


def _stepper(game: str, sides: list[dict[str, Any]], step: int | None, remark: str) -> str:
    """It opens just before `step`, or at the start."""
    last = max(len(side["moments"]) for side in sides) - 1
    start = min(step - 1 - sides[0]["moments"][0]["step"], last) if step else 0
    controls = (
        '<button data-to=0 title="To the start">|&lt;</button>'
        '<button data-by=-1 title="Back">&lt;</button>'
        '<button data-by=1 title="Next move">&gt;</button>'
        f'<button data-to={last} title="To the end">&gt;|</button>'
        f'<input type=range min=0 max={last} value={start} autocomplete=off aria-label="Move" '
        "data-lm-suppress-shortcuts>"
    ) + (f"<button data-to={start}>Move {step}</button>" if step else "")
    return (
        f'<div onclick="{escape(_SCRIPT)}" oninput="this.onclick(event)">'
        f"<b>{escape(remark.strip())}</b><div class=controls>{controls}</div>"
        f"<div class=sides>{''.join(_side(game, side, start) for side in sides)}</div></div>"
    )


def _side(game: str, side: dict[str, Any], start: int) -> str:
    # Each table is kept once, since a game that goes round in circles has few that differ.
    tables: dict[str, int] = {}
    moments = []
    for index in range(len(side["moments"])):
        table = tables.setdefault(moment_html(game, side["moments"], index), len(tables))
        moments.append((escape(_caption(side["moments"], index)), table))
    caption, table = moments[min(start, len(moments) - 1)]
    data = json.dumps([moments, list(tables)], ensure_ascii=False)
    quoted = data.replace("&", "&amp;").replace("'", "&#39;")
    ending = "".join(f"<pre>{escape(text)}</pre>" for text in [side["ending"], *side["failures"]])
    return (
        f"<div class=side data-game='{quoted}'><b>{escape(side['title'])}</b>"
        f"<pre class=moment>{caption}</pre>"
        f"<div class=picture>{list(tables)[table]}</div>{ending}</div>"
    )


def _caption(moments: list[dict[str, Any]], index: int) -> str:
    """The move that led here, and the next one with its reasons."""

    def move(moment: dict[str, Any]) -> str:
        seat = f"seat {moment['seat']} plays " if len(moment["views"]) > 1 else ""
        return f"move {moment['step']}: {seat}{moment['played']}"

    before = f"After {move(moments[index])}" if index else "The start"
    if index + 1 == len(moments):
        return f"{before}\nThe end"
    following = moments[index + 1]
    return "\n  ".join([f"{before}\nNext, {move(following)}", *following["notes"]])
