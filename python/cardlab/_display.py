"""Games as HTML for notebooks, and as text. They show only what the view does."""

from collections.abc import Iterable

from cardlab import klondike, ponte

_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_CARD = (
    "display:inline-block;width:2.6em;margin:1px;padding:2px 0;text-align:center;"
    "border:1px solid #888;border-radius:4px"
)
_CELL = "vertical-align:top;text-align:left;padding:2px 4px"


def _card(card: str | None, is_face_down: bool = False) -> str:
    if card is None:
        return f'<span style="{_CARD};background:#56779e">&nbsp;</span>'
    colour = "#c01818" if card[-1] in "DH" else "#111"
    background = "#c3d2e4" if is_face_down else "#fff"
    name = card[:-1] + _SYMBOLS[card[-1]]
    return f'<span style="{_CARD};color:{colour};background:{background}">{name}</span>'


def _cards(cards: Iterable[str]) -> str:
    return "".join(map(_card, cards))


def _table(rows: Iterable[Iterable[str]]) -> str:
    cells = ("".join(f'<td style="{_CELL}">{cell}</td>' for cell in row) for row in rows)
    body = "".join(f'<tr style="background:none">{row}</tr>' for row in cells)
    return f'<table style="margin-left:0">{body}</table>'


def klondike_html(view: "klondike.View") -> str:
    def face_down(pile: str) -> list[str]:
        known = view.face_down(pile)
        if known is None:
            return [_card(None)] * view.face_down_count(pile)
        return [_card(card, is_face_down=True) for card in known]

    tops = (view.top(pile) for pile in klondike.FOUNDATIONS)
    above = [
        ("foundations", _cards(top for top in tops if top)),
        ("waste", _cards(view.face_up("waste"))),
        ("stock", "".join(reversed(face_down("stock")))),
    ]
    columns = [
        "<br>".join([*face_down(pile), *map(_card, view.face_up(pile))])
        for pile in klondike.TABLEAU
    ]
    caption = f"{view.rules}, sight {view.sight}, after {view.moves_made} moves"
    return f"<div>{caption}{_table(above)}{_table([klondike.TABLEAU, columns])}</div>"


def _ponte_rows(view: "ponte.View") -> tuple[str, list[tuple[str, list[str]]]]:
    won = ", ".join(map(str, view.tricks_won))
    hands = dict(enumerate(view.hands)) if view.hands else {view.seat: view.hand}
    rows = [("trick", view.trick), *((f"seat {seat}", hand) for seat, hand in hands.items())]
    turn = f"seat {view.seat} to play" if view.hand else "finished"
    return f"{view.rules}, {turn}; tricks won: {won}", rows


def ponte_html(view: "ponte.View") -> str:
    caption, rows = _ponte_rows(view)
    return f"<div>{caption}{_table((name, _cards(cards)) for name, cards in rows)}</div>"


def ponte_text(view: "ponte.View") -> str:
    caption, rows = _ponte_rows(view)
    return "\n".join([caption, *(" ".join([f"{name}:", *cards]) for name, cards in rows)])
