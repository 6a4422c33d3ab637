"""Positions written in a line, on a clear 26 x 23 map with the zone round 1413."""

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import ALL_SEEING, PUBLIC, seen_by
from campaigns.core.rules import Setup
from campaigns.games.olympica.game import GAME
from campaigns.sandbox.table import Table

_TYPES = {
    "H": ("un", "heavy-infantry"),
    "L": ("un", "light-infantry"),
    "T": ("un", "laser-tank"),
    "F": ("un", "lifter"),
    "B": ("un", "boar"),
    "W": ("web", "infantry"),
    "S": ("web", "strongpoint"),
    "G": ("web", "generator"),
    "D": ("web", "dummy"),
}


class Match(Table):
    def __init__(self, scenario, dice=(), seed=0, options=()):
        chosen = dict.fromkeys(options, "true")
        super().__init__(GAME, Setup(scenario, chosen, seed=seed), LoadedDice(dice, seed))

    def do(self, *orders, seat=None):
        """Give each order as whoever is acting. Returns what the public reads."""
        events = [it for text in orders for it in self.order(seat or self.acting, text)]
        return " ".join(event.text for event in seen_by(PUBLIC, events))

    def refuses(self, text, reason, seat=None):
        before = GAME.dump(self.state), len(self.dice.rolls)
        with pytest.raises(Refusal, match=reason):
            self.do(text, seat=seat)
        assert (GAME.dump(self.state), len(self.dice.rolls)) == before

    def skip_to(self, side, phase):
        self.do("done")
        while (self.state.now.side, self.state.now.phase) != (side, phase):
            self.do("done")

    def finish(self):
        while not self.result:
            self.do("done")
        return self.result.winner, self.result.level

    def menu(self, *path, seat=None):
        return GAME.menu(self.view(seat or self.acting), path)

    def offered(self, *path):
        return [choice.value for choice in self.menu(*path).choices]

    def at(self, id):
        return str(unit.spot) if (unit := self.units.get(id)) else None

    @property
    def units(self):
        return self.view(ALL_SEEING).units

    @property
    def acting(self):
        return GAME.acting(self.state)[0]

    @property
    def phase(self):
        return f"{self.state.now.turn} {self.state.now.side} {self.state.now.phase}"


def _entry(text):
    """`W1 0506`; `0506u` is underground; then `hidden` or `dust`. A bare id is off the map."""
    id, *rest = text.split()
    side, kind = _TYPES[id[0]]
    keys = [f'id = "{id}"', f'type = "{kind}"', f'side = "{side}"']
    if rest:
        keys += [f'hex = "{rest[0][:4]}"', *(f"{flag} = true" for flag in rest[1:])]
        keys += ["underground = true"] * rest[0].endswith("u")
    return "{ " + ", ".join(keys) + " }"


def position(
    start, units, *, dice=(), options=(), turn=1, victory="introductory", spare=0, **ground
):
    """`ground` lists hexes by `cliff`, `incline`, `mouth`, `deep` and `drilled`."""
    side, phase = start.split()

    def listed(*kinds):
        return ", ".join(f'{kind} = "{ground.pop(kind, "")}"' for kind in kinds)

    scenario = f"""
        game = "olympica"
        victory = "{victory}"
        start = {{ turn = {turn}, side = "{side}", phase = "{phase}" }}
        tunnels = {{ {listed("mouth", "deep", "drilled")}, spare = {spare} }}
        units = [{", ".join(map(_entry, units.split(",")))}]
        [map]
        columns = 26
        rows = 23
        terrain = {{ {listed("cliff", "incline")} }}
        zones.generator = {{ centre = "1413", radius = 2 }}
    """
    assert not ground
    return Match(scenario, dice, options=options)


def scenario(name, *options, dice=(), seed=0):
    return Match(GAME.scenarios[name], dice, seed, options)
