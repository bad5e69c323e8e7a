"""The built-in `greedy` as a Python function, move for move."""

import cardlab
from cardlab.klondike import Move, View


def greedy(view: View) -> Move | None:
    # Moves come in the order that greedy prefers, except among tableau sources.
    whole_run: Move | None = None
    for move in view.moves():
        if move.kind == "tableau-to-tableau":
            is_new_source = whole_run is None or whole_run.source != move.source
            if is_new_source and move.card == view.face_up(move.source)[0]:
                whole_run = move
        elif move.kind != "worry-back":
            return whole_run or move
    return whole_run


if __name__ == "__main__":
    print(cardlab.run({"mine": greedy, "built-in": "greedy"}, seeds=range(10_000)))
