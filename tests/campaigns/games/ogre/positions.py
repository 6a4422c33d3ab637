"""Small positions for tests. Every order given here must also be reachable through the menus."""

from campaigns.games.ogre.game import GAME
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.board import Board

# So that no side is wiped out, and no phase passes by itself, while a test looks at something else.
BYSTANDERS = ["a ZA heavy-tank 0120", "d ZD heavy-tank 0220", "a ZB gev 0119", "d ZE gev 0219"]
ROAD = 'routes.road = ["0501 0502 0503 0504 0505 0506 0507 0508 0509"]'
RAIL = ROAD.replace("road", "rail")
RIVER = f'{ROAD}\nterrain.water = "0405 0505 0605"'
OVERRUNS = 'close_combat = "overrun"'
VULCAN = "a V1 vulcan 0505"
SWAMP = 'terrain.swamp = "0505 0506"'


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


def mined(*mines, side="defender"):
    """Each mine is a hex, with `r` after it if it is on the road."""
    tables = (
        f'{{ hex = "{it[:4]}", side = "{side}", road = {str("r" in it).lower()} }}' for it in mines
    )
    return f"mines = [{', '.join(tables)}]"


def drones(count):
    return [f"a D{n} heavy-drone 0505 vulcan=V1" for n in range(1, count + 1)]


def crew(count):
    return " ".join(["V1", *(f"D{n}" for n in range(1, count + 1))])


def working(*units, **keys):
    return Battle(*units, phase="fire", **keys)


class Battle(Board):
    def __init__(self, *units, text=None, **keys):
        super().__init__(GAME, text or scenario(*units, **keys))

    def __getitem__(self, id):
        return self.state.units[id]

    def __contains__(self, id):
        return id in self.state.units

    def at(self, id):
        return str(self[id].hex)

    def do(self, text, *, seat=None, dice=(), tap=True):
        """Give an order that rolls exactly these dice. Returns what the public is told."""
        order = GAME.parse(text)
        assert not tap or is_in_menus(self.view(seat), order), f"No menu gives {order}"
        told = super().do(text, seat=seat, dice=dice)
        assert GAME.load(GAME.dump(self.state)) == self.state
        assert all(event.kind and event.place in event.text for event in self.events)
        return told

    def refuses(self, text, reason, seat=None):
        """As a line of a script, since no menu gives an order that is refused."""
        super().refuses(f"{seat or self.acting}: {text}", reason)

    def skip_to(self, side, phase, dice=()):
        return super().skip_to(side, phase, dice)

    def reach(self, id):
        return set(self.suggested("move", id))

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


def situations():
    """Between them, every verb is legal."""
    army = (
        'defender = { armor = 6, mines = 2, pallets = 1, for_sale = ["truck"], deploy = ["north"],'
        " forces.lorries = { truck = 2 } }"
    )
    setting_up = Battle(phase="", more=army, ground="zones.north = { rows = [1, 2] }")
    yield setting_up
    yield setting_up.play("defender: buy 1 truck; mine 0303")
    squads = ("a I1 infantry 0505 squads=2", "a I2 infantry 0505", "a I3 infantry - carrier=T1")
    yield Battle(*squads, "a T1 gev-pc 0505", "a L1 pallet 0505")
    yield Battle(VULCAN, *drones(1), "d G1 gev 0506", more=mined("0505", side="attacker"))
    yield Battle(*squads[:2], more="works.entrenchments = { 0505 = 1 }")
    yield Battle("a O1 mark-iii 0520", "d CP command-post 0101")
    yield working(VULCAN, "d G1 gev 0506")
    tanks = ("a HT1 heavy-tank 0505", "a HT2 heavy-tank 0505", "d HT3 heavy-tank 0506")
    yield (overrun := Battle(*tanks, options=OVERRUNS))
    yield overrun.play("defender: standing overrun ask\nattacker: move HT1 0506")
