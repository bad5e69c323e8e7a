"""Games as HTML for notebooks, and as text. They show only what the view does.

Where a notebook is not trusted, it drops the style sheet. The markup can still be read without it.
"""

import re
from collections.abc import Container, Iterable, Sequence
from html import escape
from typing import Any

from cardlab import klondike, ponte

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_CARD = re.compile(r"(?:10|[2-9AJQK])[CDHS]")
_STYLE = """
.cardlab table{margin:.3em 0!important;width:auto;table-layout:auto;font-size:inherit;border:0}
.cardlab tr{background:none!important;border:0}
.cardlab td{text-align:left!important;vertical-align:top!important;padding:1px 4px 1px 0!important;
  line-height:1.7;border:0;max-width:none}
.cardlab td:first-child{white-space:nowrap}
.cardlab kbd{display:inline-block;width:2.5em;text-align:center;color:#111;--face:#fff;
  font:1em/1.45 system-ui,sans-serif!important;background:var(--face)!important;padding:0!important;
  border:1px solid #888!important;border-radius:4px;box-shadow:none!important}
.cardlab .red{color:#c01818}
.cardlab .down{--face:#c3d2e4}
.cardlab .back{--face:#56779e;color:#56779e}
.cardlab .moved{--face:#ffe9a0}
.cardlab pre{margin:.3em 0;padding:0;white-space:pre-wrap;overflow-wrap:anywhere;background:none;
  color:inherit;word-break:normal}
"""


def framed(markup: str, style: str = "") -> str:
    """The classes keep MathJax from reading a `$` in a user's text."""
    classes = "cardlab tex2jax_ignore mathjax_ignore"
    return f'<div class="{classes}"><style>{_STYLE}{style}</style>{markup}</div>'


def _card(card: str | None, moved: Container[str] = (), is_face_down: bool = False) -> str:
    if card is None:
        return "<kbd class=back>##</kbd>"
    name = card[:-1] + _SYMBOLS[card[-1]]
    classes = {"red": card[-1] in "DH", "down": is_face_down, "moved": name in moved}
    names = " ".join(name for name, applies in classes.items() if applies)
    return f'<kbd class="{names}">{name}</kbd>' if names else f"<kbd>{name}</kbd>"


def _cards(cards: Iterable[str], moved: Container[str] = ()) -> str:
    return " ".join(_card(card, moved) for card in cards)


def _hand(cards: Iterable[str]) -> str:
    """By suit. The cards come in the order of their ranks."""
    return _cards(sorted(cards, key=lambda card: card[-1]))


def _table(rows: Iterable[Iterable[str]]) -> str:
    body = "".join("<tr>" + "".join(f"<td>{cell}" for cell in row) for row in rows)
    return f"<table>{body}</table>"


def _face_down(known: Sequence[str] | None, count: int) -> list[str]:
    return [_card(card, is_face_down=True) for card in known] if known else [_card(None)] * count


def _klondike_table(
    foundations: Iterable[str],
    waste: Iterable[str],
    stock: str,
    tableau: Iterable[tuple[list[str], Iterable[str]]],
    moved: Container[str] = (),
) -> str:
    """`stock` is markup, and so are the face-down cards that come first in each tableau pile."""
    above = [("foundations", _cards(foundations, moved)), ("waste", _cards(waste, moved))]
    piles = [[*down, *(_card(card, moved) for card in up)] for down, up in tableau]
    # Columns of one height line up at the top even without the style sheet.
    height = max(map(len, piles))
    columns = ["<br>".join(pile + ["&nbsp;"] * (height - len(pile))) for pile in piles]
    return _table([*above, ("stock", stock)]) + _table([klondike.TABLEAU, columns])


def _stock(known: Sequence[str] | None, count: int) -> str:
    """The next card to be drawn comes first."""
    if count and not known:
        return f"{_card(None)} &times; {count}"
    return " ".join(reversed(_face_down(known, 0)))


def klondike_html(view: "klondike.View") -> str:
    table = _klondike_table(
        filter(None, map(view.top, klondike.FOUNDATIONS)),
        view.face_up("waste"),
        _stock(view.face_down("stock"), view.face_down_count("stock")),
        (
            (_face_down(view.face_down(pile), view.face_down_count(pile)), view.face_up(pile))
            for pile in klondike.TABLEAU
        ),
    )
    return framed(f"{view.rules}, sight {view.sight}, after {view.moves_made} moves{table}")


def _ponte_rows(view: "ponte.View") -> tuple[str, Sequence[tuple[str, Sequence[str]]]]:
    won = ", ".join(map(str, view.tricks_won))
    hands = dict(enumerate(view.hands)) if view.hands else {view.seat: view.hand}
    rows = [("trick", view.trick), *((f"seat {seat}", hand) for seat, hand in hands.items())]
    turn = f"seat {view.seat} to play" if view.hand else "finished"
    return f"{view.rules}, {turn}; tricks won: {won}", rows


def ponte_html(view: "ponte.View") -> str:
    caption, rows = _ponte_rows(view)
    cells = ((name, _cards(cards) if name == "trick" else _hand(cards)) for name, cards in rows)
    return framed(caption + _table(cells))


def ponte_text(view: "ponte.View") -> str:
    caption, rows = _ponte_rows(view)
    return "\n".join([caption, *(" ".join([f"{name}:", *cards]) for name, cards in rows)])


def moment_html(game: str, moments: list[dict[str, Any]], index: int) -> str:
    """A replay's table after a move. Its views have the fields that an `exec:` strategy is sent."""
    moment = moments[index]
    if game == "klondike":
        return _klondike_moment(moment["views"][0], moment["played"].split())
    if game == "ponte":
        return _ponte_moment(moment["views"], moments[max(index - (index - 1) % 4, 1) : index + 1])
    seat = moments[index + 1]["seat"] if index + 1 < len(moments) else 0
    caption = f"Seat {seat} sees" if len(moment["views"]) > 1 else ""
    return caption + _fields(moment["views"][seat])


def _klondike_moment(view: dict[str, Any], moved: list[str]) -> str:
    ranks = ["", "A", *map(str, range(2, 11)), "J", "Q", "K"]
    tops = zip(view["foundations"], _SYMBOLS, strict=True)
    down = map(_face_down, view["face_down"] or [None] * 7, view["face_down_sizes"])
    return _klondike_table(
        (ranks[rank] + suit for rank, suit in tops if rank),
        view["waste"],
        _stock(view["stock"], view["stock_size"]),
        zip(down, view["face_up"], strict=True),
        moved,
    )


def _ponte_moment(views: list[dict[str, Any]], trick: list[dict[str, Any]]) -> str:
    played = {moment["seat"]: moment["played"] for moment in trick}
    last = [card[:-1] + _SYMBOLS[card[-1]] for card in list(played.values())[-1:]]
    rows = [["seat&ensp;", "won&ensp;", "trick&emsp;", "hand"]]
    for seat, view in enumerate(views):
        card = (
            _card(played[seat], last) if seat in played else '<kbd style="visibility:hidden"></kbd>'
        )
        rows.append([str(seat), str(view["tricks_won"][seat]), card, _hand(view.get("hand", ()))])
    return _table(rows)


def _fields(value: Any) -> str:
    """Any view: a row for each field, and for each list in a list."""
    if isinstance(value, dict):
        return _table((escape(name), _fields(field)) for name, field in value.items())
    if isinstance(value, list):
        is_nested = any(isinstance(item, list | dict) for item in value)
        return (
            _fields({str(n): item for n, item in enumerate(value)})
            if is_nested
            else " ".join(map(_fields, value))
        )
    if isinstance(value, str) and _CARD.fullmatch(value):
        return _card(value)
    return "-" if value is None else escape(str(value))
