"""The suggested set-up: one order that buys, places and hides whatever is still to do."""

from contextlib import suppress

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import Mover, Side, Trait
from campaigns.games.ogre.model.ground import Terrain
from campaigns.games.ogre.model.state import HiddenPallet, Mine, Position, Stage, State
from campaigns.games.ogre.model.terrain import entering
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.deployment import forces, placing
from campaigns.games.ogre.rules.deployment.hiding import conceal
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.movement import capacity
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact

_HIDING_PLACES = 36
_LIKELY_PLACES = 18


@order("suggest", rule="1", on_screen=True)
class Suggest(OgreOrder):
    doing, stages = "A suggested set-up", (Stage.SETUP,)

    def caption(self, view: View) -> tuple[str, str]:
        detail = "Buys, places and hides whatever you have not; you can then adjust it"
        return "Use the suggested set-up", detail

    def check(self, view: View) -> Effect[Play]:
        side, army = view.side, view.army(view.side)

        def effect(play: Play) -> None:
            state = play.state
            if force := forces.default_force(state, side):
                forces.take(play, side, force)
            waiting = [unit for unit in state.force(side) if not unit.hex and not unit.carrier]
            for unit in sorted(waiting, key=_precedence):
                _position(state, unit)
            if placed := [
                f"{it.id} {it.carrier or it.hex}" for it in waiting if it.hex or it.carrier
            ]:
                play.say(Fact.SETUP, f"The {side} sets up: {listing(placed)}.", side)
            if army.mines > army.spare_mines or army.pallets:
                _hide_all(play, side)

        return effect


def dry_ground(state: Position, side: Side) -> list[Hex]:
    """Where the suggestion may hide things."""
    barred = (Terrain.WATER, Terrain.CRATER)
    held = {unit.at for unit in state.fielded(side.enemy)}
    hexes = [hex for hex in placing.zone(state, side) if hex not in held]
    return [hex for hex in hexes if state.ground.terrain(hex) not in barred]


def _precedence(unit: Unit) -> tuple[bool, bool, int]:
    """Posts first and cargo last. The quick come early, since the front may be limited."""
    return not unit.has(Trait.POST), unit.has(Trait.CARGO), -unit.kind.move


def _anchors(state: Position, side: Side) -> tuple[Hex, Hex]:
    """The base and the front."""
    army, ground = state.army(side), state.ground.map
    hexes = placing.zone(state, side) or list(ground.zone(army.enter or "") or ground)
    middle = hexes[len(hexes) // 2]
    return army.base or middle, army.front or middle


def _position(state: State, unit: Unit) -> None:
    if unit.has(Trait.CARGO):
        for carrier in state.force(unit.side):
            with suppress(Illegal):
                unit.berth = capacity.berth_for(state, carrier, unit)
                unit.carrier, unit.hex = carrier.id, carrier.hex
                return
    if state.army(unit.side).enter and unit.kind.move:
        return
    base, front = _anchors(state, unit.side)
    line = base.line(front)
    aim = base if not unit.guns else front if unit.kind.move else line[min(3, len(line) - 1)]
    taken = {other.hex for other in state.units.values()}

    def unease(hex: Hex) -> tuple[bool, int]:
        stride = entering(state.ground, unit.kind.mover, hex)
        is_awkward = unit.kind.mover is not Mover.FIXED and (not stride or bool(stride.halt))
        return hex in taken or is_awkward or state.ground.is_afloat(hex), hex.distance(aim)

    for hex in sorted(placing.sites(state, unit), key=unease):
        if not placing.objection(state, unit, hex):
            state.put(unit, hex)
            return


def _hide_all(play: Play, side: Side) -> None:
    """By the dice, or the enemy could ask for the same suggestion and learn where things are.

    As many are rolled whatever is left to hide.
    """
    state, army = play.state, play.state.army(side)
    base = _anchors(state, side)[0]
    ground, dry = state.ground, dry_ground(state, side)
    if not dry:
        return
    # Mines go on the enemy's way in, and not under the side's own units.
    threat, held = _anchors(state, side.enemy)[1], {unit.hex for unit in state.force(side)}
    paths = sorted(
        [hex for hex in dry if hex.distance(threat) < base.distance(threat)] or dry,
        key=lambda it: (
            it in held,
            it.distance(threat) + it.distance(base) - 3 * bool(ground.lines(it)),
        ),
    )[:_LIKELY_PLACES]
    nooks = sorted(
        dry, key=lambda it: it.distance(base) + 2 * (ground.terrain(it) is Terrain.CLEAR)
    )
    told = []
    for _ in range(army.mines - min(army.mines, army.spare_mines)):
        hex = _draw(play, paths)
        if state.reserves[side].mines > army.spare_mines:
            conceal(state, Mine(hex, side, on_road=bool(ground.lines(hex))))
            told.append(f"a mine in {hex}")
    for _ in range(army.pallets):
        hex = _draw(play, nooks)
        if state.reserves[side].pallets:
            conceal(state, HiddenPallet(hex, side))
            told.append(f"a pallet in {hex}")
    play.tell(side, Fact.SETUP, f"You hide: {listing(told)}.")


def _draw(play: Play, hexes: list[Hex]) -> Hex:
    return hexes[(play.dice.roll(_HIDING_PLACES, "Set-up") - 1) % len(hexes)]
