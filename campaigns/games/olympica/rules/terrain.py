"""What inclines and cliffs do to a unit that enters them (7.4, 17.1, 18.3)."""

from campaigns.games.olympica.model.pieces import FRAGILE, Path, Side, Spot, Terrain, Unit
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.play import Fact

AVALANCHE = 6


def is_cliff_to_cliff(view: View, here: Spot, there: Spot) -> bool:
    return view.terrain(here) is view.terrain(there) is Terrain.CLIFF


def peril(view: View, unit: Unit, path: Path) -> float:
    """The chance that the ground destroys a unit that is forced along this path."""
    if unit.side is Side.WEB:
        return 0
    if unit.type in FRAGILE:
        return float(any(map(view.is_rough, path)))
    return 1 - (5 / 6) ** sum(view.terrain(spot) is Terrain.CLIFF for spot in path)


def survives(play: Play, unit: Unit) -> bool:
    """Rolls for an avalanche on a cliff. Any rough ground wrecks the BOAR or a Lifter."""
    hex, ground = unit.hex, play.state.ground[unit.hex]
    if unit.side is Side.WEB or unit.underground or ground == Terrain.CLEAR:
        return True
    if unit.type in FRAGILE:
        play.eliminate(unit, f"is wrecked on the {ground} at {hex}", hex)
    elif ground == Terrain.CLIFF:
        die = play.roll("avalanche")
        if die == AVALANCHE:
            play.eliminate(unit, f"is lost in an avalanche at {hex} (die {die})", hex)
        else:
            text = f"{unit.id} sets off no avalanche at {hex} (die {die})."
            play.say(Fact.MOVE, text, unit.side, hex)
    return unit.id in play.state.units
