"""Positions written in a line, and played through the game's public interface."""

import json

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games.battle_for_olympus.game import GAME


def scenario(figures, white="", black="", start="heroes", size=6, abilities=True):
    """`figures` is such as "Medea b2, Hydra e5 spent"."""
    lines = ['game = "battle-for-olympus"', f'start = "{start}"']
    lines += ["[options]", f"size = {size}", f"abilities = {json.dumps(abilities)}", "[tokens]"]
    lines += [f"heroes = {json.dumps(white.split())}", f"creatures = {json.dumps(black.split())}"]
    for name, square, *flags in map(str.split, figures.split(",")):
        lines += ["[[figures]]", f'name = "{name}"', f'square = "{square}"']
        lines += [f"{flag} = true" for flag in flags]
    return "\n".join(lines)


class Board:
    def __init__(self, *args, **kwargs):
        self.state = GAME.start(Setup(scenario(*args, **kwargs)))

    def play(self, *orders):
        for order in orders:
            seat = self.state.position.to_move.value
            (event,) = GAME.apply(self.state, seat, GAME.parse(order), LoadedDice()).events
            self.told = event.text
        return self

    def refuses(self, order, reason):
        before = GAME.dump(self.state)
        with pytest.raises(Refusal, match=reason):
            self.play(order)
        assert GAME.dump(self.state) == before

    @property
    def view(self):
        return GAME.view(self.state, PUBLIC)

    @property
    def result(self):
        return GAME.result(self.state)

    @property
    def layout(self):
        """The figures, the white tokens and the black, written as `scenario` takes them."""
        shown = GAME.view_json(self.view)["position"]
        figures = sorted(
            " ".join([it["figure"], square, *(flag for flag in ("spent", "frozen") if it[flag])])
            for square, it in shown["pieces"].items()
        )
        white, black = (" ".join(shown["tokens"][side]) for side in ("heroes", "creatures"))
        return ", ".join(figures), white, black
