"""A strategy with parameters: cardlab tune -s 'exec:python3 folk.py' --rules draw3"""

from cardlab_strategy import KlondikeGame, KlondikeTurn, Move, parameter, play_klondike


def choose(turn: KlondikeTurn, game: KlondikeGame) -> Move | None:
    def worth(move: Move) -> float:
        if move["uncovers"]:
            hidden = turn["face_down_sizes"][int(move["from"][1]) - 1]
            return float(100 + game.parameters["depth"] * hidden)
        if move["to"].startswith("f"):
            return float(game.parameters["home"])
        return 50 if move["kind"] == "waste-to-tableau" else 1 if move["card"] is None else 0

    useful = [move for move in turn["moves"] if worth(move) and not move["repeats"]]
    return max(useful, key=worth, default=None)


play_klondike(choose, parameters={"depth": parameter(5, -10, 10), "home": parameter(80.0, 2, 200)})
