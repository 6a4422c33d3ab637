"""Small positions, written a unit to a line: `SIDE ID TYPE [HEX] [FLAG | KEY=VALUE ...]`."""

import json

from campaigns.core.events import ALL_SEEING
from campaigns.games.ice_war.game import GAME
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.board import Board

FAR_RAIDER = "esa FAR armored-hovercraft 1401"
"""Keeps the game from ending when the other raiders are gone."""


class Raid(Board):
    def __init__(self, scenario, options=None, dice=()):
        super().__init__(GAME, scenario, options, dice)

    def lines(self, viewer):
        return [event.text for event in self.events if event.reaches(viewer)]

    def where(self, viewer=ALL_SEEING):
        return {id: it["hex"] for id, it in GAME.view_json(self.view(viewer))["units"].items()}

    def terrain(self, hex):
        return self.state.map[Hex.parse(hex)]

    @property
    def hidden(self):
        return self.view("us").raid_hidden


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
    return Raid(scenario(*units, **details), chosen, dice)


def new_game(name="standard", dice=(), **options):
    chosen = {key: str(value) for key, value in options.items()}
    return Raid(GAME.scenarios[name], chosen, dice)


def stack(hex, *others):
    """A hidden Command Sled, CS, and others written as `ID TYPE [KEY=VALUE]`."""
    return [f"esa {unit} {hex} hidden" for unit in ("CS command-sled", *others)]


def asked_for_losses():
    """The US must match strength 6. The attack on T and the conversion roll are still to come."""
    units = "us T tank 0506", "us I infantry 0506", "us J infantry 0506", "us H hovercraft 0506"
    game = position(
        "esa A tank 0505", "esa B tank 0505", *units, at="esa fire", fill="tundra", dice=[4, 1, 1]
    )
    return game.play("us: standing losses ask\nesa: attack I J H with A then T with B")


def asked_for_antimissiles():
    game = position("us P orbital-platform missiles=1", *stack("0505"), at="us missile")
    return game.play("esa: standing antimissiles ask\nus: launch P at 0506; done")


def asked_about_a_vertol():
    game = position("us V vertol 0501", "esa A armored-sled 0603", at="us move")
    return game.play("esa: standing vertols ask\nus: move V 0502 0403 0303 0204")


def situations():
    yield from (asked_for_losses(), asked_for_antimissiles(), asked_about_a_vertol())
    yield new_game().play("us: buy tank; buy hovercraft")
    sleds = stack("0501", "M missile-sled missiles=2", "N missile-sled")
    yield position(*sleds, at="esa missile").play("esa: launch M at 0503")
    yield position(*sleds, "esa S sled-transport 0901", "esa I infantry aboard=S")
    units = FAR_RAIDER, "us I infantry 0505", "us O outpost 0909 hidden"
    yield position(*units, at="us move", options="us_secrecy")
