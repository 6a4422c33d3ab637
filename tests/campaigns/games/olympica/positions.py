"""Positions written in a line, on a clear 26 x 23 map with the zone round 1413."""

from campaigns.core.events import ALL_SEEING
from campaigns.games.olympica.game import GAME
from tests.campaigns.games.board import Board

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


class Match(Board):
    def __init__(self, scenario, dice=(), seed=0, options=()):
        super().__init__(GAME, scenario, dict.fromkeys(options, "true"), dice, seed)

    def finish(self):
        while not self.result:
            self.do("done")
        return self.result.winner, self.result.level

    def at(self, id):
        return str(unit.spot) if (unit := self.units.get(id)) else None

    @property
    def units(self):
        return self.view(ALL_SEEING).units

    @property
    def moment(self):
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


def situations():
    """Between them, the rarer orders are legal."""
    yield scenario("advanced", "substitution")
    yield position("un move", "F1 1412, H1 1413, G 1413, B1 0909, H2 0101", deep="0909")
    yield position("un drop", "H1, W1 0909")
    yield position("web move", "S1 0505 hidden, H1 0909", options=["umbrellas"])
    yield position("web fire", "W1 0505u, H1 0909", mouth="0505", options=["demolition"])
    exchange = position("un fire", "H1 0505, H2 0605, W1 0506", options=["ask"], dice=[5])
    yield exchange.play("un: attack W1 with H1 H2")
    beaten = position("un fire", "T1 0502, W1 0506u", mouth="0506", options=["ask"], dice=[5])
    yield beaten.play("un: attack W1 with T1")
