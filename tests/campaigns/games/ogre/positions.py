"""Small positions for tests. Every order given here must also be reachable through the menus."""

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC, seen_by
from campaigns.core.rules import Setup
from campaigns.games.ogre.game import GAME
from campaigns.wargame.hexes import Hex

# So that no side is wiped out, and no phase passes by itself, while a test looks at something else.
BYSTANDERS = ["a ZA heavy-tank 0120", "d ZD heavy-tank 0220", "a ZB gev 0119", "d ZE gev 0219"]
ROAD = 'routes.road = ["0501 0502 0503 0504 0505 0506 0507 0508 0509"]'
RAIL = ROAD.replace("road", "rail")
RIVER = f'{ROAD}\nterrain.water = "0405 0505 0605"'
OVERRUNS = 'close_combat = "overrun"'


def unit_table(line):
    """`a HT1 heavy-tank 0505 stuck=true`: the side's initial, id, type, hex or `-`, and keys."""
    side, id, type, hex, *keys = line.split()
    side = {"a": "attacker", "d": "defender"}[side]
    table = [f'id = "{id}"', f'type = "{type}"', f'side = "{side}"']
    table += [f'hex = "{hex}"'] * (hex != "-")
    for key, value in (key.split("=") for key in keys):
        is_bare = value.isdigit() or value in ("true", "false")
        table.append(f"{key} = {value}" if is_bare else f'{key} = "{value}"')
    return "{ " + ", ".join(table) + " }"


def scenario(*units, phase="move", side="attacker", ground="", options="", more="", alone=False):
    start = f'start = {{ side = "{side}", phase = "{phase}" }}' if phase else ""
    tables = ", ".join(map(unit_table, [*units, *([] if alone else BYSTANDERS)]))
    return (
        f'game = "ogre"\n{start}\nunits = [{tables}]\n{more}\n'
        f"[map]\ncolumns = 12\nrows = 20\n{ground}\n[options]\n{options}\n"
    )


class Battle:
    def __init__(self, *units, text=None, **keys):
        self.state = GAME.start(Setup(text or scenario(*units, **keys)))
        self.outcome = None

    def __getitem__(self, id):
        return self.state.units[id]

    def __contains__(self, id):
        return id in self.state.units

    def at(self, id):
        return str(self[id].hex)

    def view(self, viewer=None):
        return GAME.view(self.state, viewer or GAME.acting(self.state)[0])

    def do(self, text, *dice, seat=None, tap=True):
        """Give an order that rolls exactly these dice. Returns what the public is told."""
        seat, order, rolled = seat or GAME.acting(self.state)[0], GAME.parse(text), LoadedDice(dice)
        assert not tap or is_in_menus(self.view(seat), order), f"No menu gives {order}"
        self.outcome = GAME.apply(self.state, seat, order, rolled)
        told = " ".join(event.text for event in seen_by(PUBLIC, self.outcome.events))
        assert len(rolled.rolls) == len(dice), told
        assert GAME.load(GAME.dump(self.state)) == self.state
        return told

    def refuses(self, text, reason, seat=None):
        before, dice = GAME.dump(self.state), LoadedDice()
        with pytest.raises(Refusal, match=reason):
            GAME.apply(self.state, seat or GAME.acting(self.state)[0], GAME.parse(text), dice)
        assert (GAME.dump(self.state), dice.rolls) == (before, [])

    def skip_to(self, phase, side="attacker", dice=()):
        """End phases until that one comes round."""
        rolled = LoadedDice(dice)
        for _ in range(7):
            GAME.apply(self.state, GAME.acting(self.state)[0], GAME.parse("done"), rolled)
            if (self.state.moment.side, self.state.moment.phase) == (side, phase):
                assert len(rolled.rolls) == len(dice)
                return
        pytest.fail(f"The {side}'s {phase} phase never came.")

    def reach(self, id):
        return {choice.value for choice in GAME.choices(self.view(), ["move", id])}

    def terrain(self, hex):
        return self.state.ground.map[Hex.parse(hex)]

    def lines(self, hex):
        return self.state.ground.lines(Hex.parse(hex))


def is_in_menus(view, order, path=()):
    """Follow only the choices that have to do with the order."""
    words = str(order).split()
    words += [word.partition(".")[0] for word in words]
    for choice in GAME.menu(view, path).choices:
        if choice.order is not None:
            if GAME.parse(choice.order) == order:
                return True
            continue
        is_named = set(choice.value.split()) <= set(words) or choice.value.startswith("+")
        is_column = choice.label.startswith("Column") and any(w[:2] == choice.value for w in words)
        is_wanted = not is_named if choice.label.startswith("Leave out") else is_named or is_column
        if is_wanted and is_in_menus(view, order, (*path, choice.value)):
            return True
    return False
