"""Small positions, written a unit to a line: `SIDE ID TYPE [HEX] [FLAG | KEY=VALUE ...]`."""

import json

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import ALL_SEEING, seen_by
from campaigns.core.rules import Setup
from campaigns.games.ice_war.game import GAME
from campaigns.sandbox.table import Table
from campaigns.wargame.hexes import Hex

FAR_RAIDER = "esa FAR armored-hovercraft 1401"
"""Keeps the game from ending when the other raiders are gone."""


class Game(Table):
    """A table that remembers the events of the last script it played."""

    def play(self, script):
        self.events = list(self.run(script))
        return self

    def told(self, viewer):
        return "\n".join(event.text for event in seen_by(viewer, self.events))

    def refuses(self, script, reason):
        """The order is refused for this reason, and changes nothing."""
        before = GAME.dump(self.state), len(self.dice.rolls)
        with pytest.raises(Refusal, match=reason):
            self.play(script)
        assert (GAME.dump(self.state), len(self.dice.rolls)) == before

    def skip_to(self, side, phase):
        """End phases until this one comes round."""
        self.events = []
        while True:
            self.events += self.run(f"{GAME.acting(self.state)[0]}: done")
            if self.phase == (side, phase):
                return self

    def where(self, viewer=ALL_SEEING):
        return {id: it["hex"] for id, it in GAME.view_json(self.view(viewer))["units"].items()}

    def terrain(self, hex):
        return self.state.map[Hex.parse(hex)]

    @property
    def phase(self):
        return self.state.now.side, self.state.now.phase

    @property
    def hidden(self):
        return self.view("us").raid_hidden

    @property
    def rolled(self):
        return [roll.value for roll in self.dice.rolls]


def scenario(*units, at="esa move", turn=2, fill="ice", deadhorse=None, **terrain):
    """A map of 14 by 14 with an oilfield in the south-east corner, unless others are given."""
    side, phase = at.split()
    kinds = {"oilfield": "1414"} | {kind.replace("_", "-"): it for kind, it in terrain.items()}
    lines = [
        'game = "ice-war"',
        f'start = {{ turn = {turn}, side = "{side}", phase = "{phase}" }}',
        f'[map]\ncolumns = 14\nrows = 14\nfill = "{fill}"',
        f'sites = {{ deadhorse = "{deadhorse}" }}' if deadhorse else "",
        "[map.terrain]",
        *(f'{kind} = "{hexes}"' for kind, hexes in kinds.items()),
    ]
    for unit in units:
        side, id, kind, *rest = unit.split()
        lines += ["[[units]]", f'side = "{side}"', f'id = "{id}"', f'type = "{kind}"']
        for word in rest:
            key, _, value = word.partition("=")
            if word.isdigit():
                lines.append(f'hex = "{word}"')
            else:
                lines.append(f"{key} = {value if value.isdigit() else json.dumps(value or True)}")
    return "\n".join(lines)


def position(*units, dice=(), options="", **details):
    chosen = dict.fromkeys(options.split(), "true")
    return Game(GAME, Setup(scenario(*units, **details), chosen), LoadedDice(dice))


def new_game(name="standard", dice=(), **options):
    chosen = {key: str(value) for key, value in options.items()}
    return Game(GAME, Setup(GAME.scenarios[name], chosen), LoadedDice(dice))


def stack(hex, *others):
    """A hidden Command Sled, CS, and others written as `ID TYPE [KEY=VALUE]`."""
    return [f"esa {unit} {hex} hidden" for unit in ("CS command-sled", *others)]
