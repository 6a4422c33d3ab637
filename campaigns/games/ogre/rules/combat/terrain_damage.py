"""Fire at hexes, roads, railways and field works (rules 13.01, 15.03.5 and 15.04.7)."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.ogre.model.chart import Hit
from campaigns.games.ogre.model.ground import DAMAGED, Cut, Line, Terrain
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.rules.combat.cover import TOWN_COVER, Defence
from campaigns.games.ogre.rules.combat.gunnery import Shot
from campaigns.games.ogre.rules.combat.strikes import Manner, Strike, at_thing, column_of
from campaigns.games.ogre.rules.combat.targets import AtHex, Feature, is_breakable
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex

HEX_DEFENCE = 4
REVETMENT_DEFENCE = 2


def aim(view: View, target: AtHex, shots: Sequence[Shot], attack: float) -> Strike:
    if target.feature is Feature.REVETMENT:
        return _at_revetment(view, target, attack)
    if target.feature is Feature.ENTRENCHMENT:
        return _at_entrenchment(view, target, shots)
    if not view.options.terrain_damage:
        raise Illegal(
            "Terrain cannot be attacked in this game: terrain_damage is off (rule 13.01)."
        )
    if target.feature:
        return _at_line(view, target.hex, Line(target.feature), shots)
    if not is_breakable(view, target.hex) and not view.stack(target.hex, view.side.enemy):
        raise Illegal(f"{target.hex} has no town, forest, road or railway to damage (rule 13.01).")
    strike = at_hex(view, target.hex, attack)
    return _weakened(view, strike, shots[0]) if attack == 1 and len(shots) == 1 else strike


def at_hex(state: Position, hex: Hex, attack: float) -> Strike:
    meanings = {}
    if state.ground.terrain(hex) in DAMAGED:
        hurt = "rubble" if state.ground.is_damaged(hex) else "damaged"
        meanings = {Hit.D: hurt, Hit.X: "rubble"}
    elif is_breakable(state, hex):
        meanings = dict.fromkeys((Hit.D, Hit.X), f"{listing(state.ground.lines(hex))} cut")

    def effect(play: Play, hit: Hit) -> None:
        damage_hex(play, hex, hit)

    return at_thing(state, f"hex {hex}", attack, Defence(HEX_DEFENCE), meanings, effect)


def damage_hex(play: Play, hex: Hex, hit: Hit) -> None:
    ground = play.state.ground
    terrain = ground.terrain(hex)
    if terrain not in DAMAGED:
        cut(play, hex, ground.lines(hex))
    elif hit is Hit.X or ground.is_damaged(hex):
        play.state.ground = ground.with_terrain(hex, Terrain.RUBBLE)
        play.then(f"The {terrain} in {hex} is now rubble.")
    else:
        play.state.ground = ground.with_terrain(hex, DAMAGED[terrain])
        closed = f", which cuts the {listing(ground.lines(hex))}" if ground.lines(hex) else ""
        play.then(f"The {terrain} in {hex} is damaged{closed}.")


def scar(play: Play, hex: Hex) -> None:
    """An overrun damages a hex that was whole (rule 13.01.2)."""
    state = play.state
    if (
        state.options.terrain_damage
        and is_breakable(state, hex)
        and not state.ground.is_damaged(hex)
    ):
        damage_hex(play, hex, Hit.D)


def cut(play: Play, hex: Hex, lines: Sequence[Line]) -> None:
    for line in lines:
        play.state.ground = play.state.ground.with_cut(Cut(hex, line))
        play.then(f"The {line} in {hex} is cut.")


def point_blank(name: str, meaning: str, effect: Callable[[Play], None]) -> Strike:
    """An attack that needs no roll."""
    cells, meanings = (Hit.X,) * DIE, {Hit.X: meaning}
    strike = Strike(name, "point-blank", cells, meanings, lambda play, hit: effect(play))
    return replace(strike, manner=Manner.POINT_BLANK)


def _weakened(view: View, strike: Strike, shot: Shot) -> Strike:
    """Rule 13.01.1. `salvos.fire` notes the turn."""
    last = shot.unit.weak_attack
    if last is not None and view.moment.turn - last < 2:
        raise Illegal(
            f"{shot.unit.id} made a weak attack on terrain in turn {last}, and may make one only"
            " every second turn (rule 13.01.1)."
        )
    column, cells = column_of(view.terms.table, 1, 2)
    return replace(strike, odds=f"a weak attack, {column}", cells=cells, manner=Manner.WEAK)


def _at_line(view: View, hex: Hex, line: Line, shots: Sequence[Shot]) -> Strike:
    if hex in view.ground.bridges:
        raise Illegal(f'{hex} is a bridge. Attack "{hex} bridge" (rule 13.02.1).')
    if line not in view.ground.lines(hex):
        raise Illegal(f"{hex} has no open {line} (rule 13.01.3).")
    if any(shot.unit.hex != hex for shot in shots):
        raise Illegal(
            f"Only a unit in {hex} can cut its {line} outright (rule 13.01.3). From further off,"
            f' attack the hex: "attack {hex} with ...".'
        )
    return point_blank(f"the {line} in {hex}", "cut", lambda play: cut(play, hex, [line]))


def _at_entrenchment(view: View, target: AtHex, shots: Sequence[Shot]) -> Strike:
    hex = target.hex
    if hex not in view.entrenchments:
        raise Illegal(f"{hex} has no entrenchments.")
    if any(shot.unit.hex != hex for shot in shots) or view.stack(hex, view.side.enemy):
        raise Illegal(
            "Entrenchments can be destroyed only from within a hex that you control"
            " (rule 15.03.5). Attack the infantry in them."
        )

    def fill_in(play: Play) -> None:
        places = play.state.entrenchments.pop(hex)
        if (left := places - (target.places or places)) > 0:
            play.state.entrenchments[hex] = left
        play.then(f"{hex} has entrenchments for {left}." if left > 0 else "They are gone.")

    return point_blank(target.title, "destroyed", fill_in)


def _at_revetment(view: View, target: AtHex, attack: float) -> Strike:
    if target.hex not in view.revetments:
        raise Illegal(f"{target.hex} has no revetment.")
    defence = Defence(REVETMENT_DEFENCE)
    if view.ground.terrain(target.hex) is Terrain.TOWN:
        defence = Defence(REVETMENT_DEFENCE * TOWN_COVER, (f"town ×{TOWN_COVER}",))

    def effect(play: Play, hit: Hit) -> None:
        del play.state.revetments[target.hex]
        play.then("It is destroyed.")

    return at_thing(view, target.title, attack, defence, {Hit.X: "destroyed"}, effect)
