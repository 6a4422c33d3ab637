"""Positions written in a line, and played through the game's public interface."""

import json

from campaigns.core.events import PUBLIC
from campaigns.games.battle_for_olympus.game import GAME
from campaigns.games.battle_for_olympus.model.figures import Ability, Figure
from tests.campaigns.games.board import Board


def scenario(figures, white="", black="", start="heroes", size=6, abilities=True):
    """`figures` is such as "Medea b2, Hydra e5 spent"."""
    lines = ['game = "battle-for-olympus"', f'start = "{start}"']
    lines += ["[options]", f"size = {size}", f"abilities = {json.dumps(abilities)}", "[tokens]"]
    lines += [f"heroes = {json.dumps(white.split())}", f"creatures = {json.dumps(black.split())}"]
    for name, square, *flags in map(str.split, figures.split(",")):
        lines += ["[[figures]]", f'name = "{name}"', f'square = "{square}"']
        lines += [f"{flag} = true" for flag in flags]
    return "\n".join(lines)


class Squares(Board):
    def __init__(self, *args, game=GAME, **kwargs):
        super().__init__(game, scenario(*args, **kwargs))

    def after(self, *orders):
        self.do(*orders)
        return self

    @property
    def layout(self):
        """The figures, the white tokens and the black, written as `scenario` takes them."""
        shown = GAME.view_json(self.view(PUBLIC))["position"]
        figures = sorted(
            " ".join([it["figure"], square, *(flag for flag in ("spent", "frozen") if it[flag])])
            for square, it in shown["pieces"].items()
        )
        white, black = (" ".join(shown["tokens"][side]) for side in ("heroes", "creatures"))
        return ", ".join(figures), white, black


def situations():
    """Each figure where its ability has a use, and a side that must pass."""
    for figure in Figure:
        enemy = next(it for it in Figure if it.side is not figure.side)
        board = Squares(f"{figure} c3, {enemy} c4", white="b3", black="d3", start=figure.side)
        yield board.play("edit mirror fly") if figure.ability is Ability.MIRROR else board
    yield Squares("Paris a1 frozen, Hydra f6")
