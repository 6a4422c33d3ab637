"""Mines going off, being found and being avoided (rules 13.04, 15.03.2 and 15.03.3)."""

from collections.abc import Callable
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, lookup
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import PALLET, Side, Trait
from campaigns.games.ogre.model.ground import OCEAN, Terrain
from campaigns.games.ogre.model.state import HiddenPallet, Mine, Position, Stage, State
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.combat.bridges import bring_down
from campaigns.games.ogre.rules.combat.terrain_damage import cut
from campaigns.games.ogre.rules.gate import BareUnitOrder
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View, sight
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact

_SENSOR_SIZE = 8


def check_site(state: Position, hex: Hex, on_road: bool) -> None:
    if state.ground.terrain(state.ground.map.require(hex)) is Terrain.CRATER:
        raise Illegal(f"{hex} is a crater, which nothing can enter.")
    if on_road and not state.ground.lines(hex):
        raise Illegal(f"{hex} has no open road or railway to mine (rule 13.04).")


def has_sensors(unit: Unit) -> bool:
    """Rule 13.04.1."""
    is_special = unit.has(Trait.STEALTH) or unit.has(Trait.VULCAN)
    return unit.is_ogre and (is_special or unit.kind.size >= _SENSOR_SIZE)


def guide(state: Position, hex: Hex, side: Side) -> Unit | None:
    """A Sapper that can lead others through the detected mines of its hex."""
    return next(
        (
            unit
            for unit in state.stack(hex, side)
            if unit.is_sapper and not unit.is_disabled and not unit.activity.fired
            if unit.activity.guiding or not unit.activity.worked
        ),
        None,
    )


def threats(state: Position, unit: Unit, hex: Hex, by_line: bool) -> list[Mine]:
    """The mines that this unit could set off by entering, those on the road first."""
    if not (here := [mine for mine in state.mines if mine.hex == hex and mine.armed]):
        return []
    if state.ground.is_afloat(hex):
        is_deep = hex in state.ground.map.zone(OCEAN)
        here = [it for it in here if it.side is not unit.side and (unit.is_ogre or not is_deep)]
    if unit.is_sapper:
        here = [mine for mine in here if not mine.found and mine.side is not unit.side]
    live = (mine for mine in here if by_line or not mine.on_road)
    return sorted(live, key=lambda mine: (not mine.on_road, _is_own_secret(mine, unit)))


def foreseen(known: Position, unit: Unit, hex: Hex, by_line: bool) -> Mine | None:
    """The mine that the unit would tread on, as far as this view of the position shows."""
    live = threats(known, unit, hex, by_line)
    if live and guide(known, hex, unit.side):
        live = [mine for mine in live if not mine.found]
    return live[0] if live else None


def has_secret_mines(state: Position, side: Side) -> bool:
    """Whether the side has mines that are hidden, or that the enemy takes to be armed."""
    return any(it.side is side and not (it.found and it.armed) for it in state.mines)


def warns(play: Play, unit: Unit, hex: Hex) -> bool:
    """Whether the unit's sensors show something new in the hex that it is about to enter."""
    if not has_sensors(unit) or not _hides_something(play.state, hex, unit.side.enemy):
        return False
    play.say(Fact.DISCOVERY, f"{unit.id}'s sensors warn it short of {hex}.", unit.side, hex)
    _uncover(play, hex, unit.side.enemy)
    return True


def enter(play: Play, unit: Unit, hex: Hex, by_line: bool) -> bool:
    """Whatever is hidden in a hex meets the unit that has entered. True if anything did."""
    state = play.state
    live = threats(state, unit, hex, by_line)
    if (leader := guide(state, hex, unit.side)) and _fears_found_mines(state, unit, hex, by_line):
        leader.activity.worked = leader.activity.guiding = True
        text = f"{leader.id} guides {unit.id} through the mines in {hex}."
        play.say(Fact.WORK, text, unit.side, hex)
        live = [mine for mine in live if not mine.found]
    surprised = _hides_something(state, hex, unit.side.enemy)
    is_seen = bool(live) and _tread_on(play, unit, live[0])
    if surprised and not is_seen:
        play.say(Fact.DISCOVERY, f"{unit.id} searches {hex} as it enters.", unit.side, hex)
    _uncover(play, hex, unit.side.enemy)
    return surprised or is_seen


def reveal(play: Play, hex: Hex, side: Side) -> bool:
    """Show everyone that side's mines in a hex, if any were hidden."""
    state = play.state
    hidden = [it for it in state.mines if (it.hex, it.side, it.found) == (hex, side, False)]
    if hidden:
        alter(state, lambda mine: mine in hidden, lambda mine: replace(mine, found=True))
        on_road = sum(mine.on_road for mine in hidden)
        where = (
            f", {on_road} on the road"
            if on_road
            else ", off the road" * bool(state.ground.laid(hex))
        )
        play.then(f"{hex} holds {counted(len(hidden), 'mine')}{where}.")
        play.revealed = True
    return bool(hidden)


def uncover_pallet(state: State, pallet: HiddenPallet) -> Unit:
    place = state.pallets.index(pallet)
    state.pallets = state.pallets[:place] + state.pallets[place + 1 :]
    is_free = lookup(pallet.id, [*state.units, *state.departed]) is None
    return state.add(PALLET, pallet.side, pallet.hex, pallet.id if is_free else "")


def alter(state: State, chosen: Callable[[Mine], bool], change: Callable[[Mine], Mine]) -> None:
    state.mines = tuple(change(mine) if chosen(mine) else mine for mine in state.mines)


def take_up(state: State, mine: Mine) -> None:
    place = state.mines.index(mine)
    state.mines = state.mines[:place] + state.mines[place + 1 :]


@order("safe {unit}", rule="15.03.2", help=["safe SAPPER"], on_screen=True)
class Safe(BareUnitOrder):
    """It costs nothing, so it is done in secret."""

    doing, stages = "Disarming your own mines", (Stage.MOVE,)

    def caption(self, view: View) -> tuple[str, str]:
        return "Disarm your own mines here", "Free and secret, before anything moves"

    def check(self, view: View) -> Effect[Play]:
        sapper = view.own(self.unit)
        if not sapper.is_sapper or sapper.is_aboard or sapper.is_disabled or sapper.unfinished:
            raise Illegal("Your own mines are disarmed by a Sapper in their hex (rule 15.03.2).")
        if view.is_recovery_over or sapper.activity.moved:
            raise Illegal(
                "Your own mines are disarmed as your turn begins, before anything moves"
                " (rule 15.03.2)."
            )

        def is_here(mine: Mine) -> bool:
            return mine.hex == sapper.hex and mine.side is sapper.side and mine.armed

        if not any(map(is_here, view.mines)):
            raise Illegal(f"You have no armed mine in {sapper.id}'s hex (rule 15.03.2).")

        def effect(play: Play) -> None:
            alter(play.state, is_here, lambda mine: replace(mine, armed=False))
            text = f"Your mines in {sapper.hex} are safe until you arm them again."
            play.tell(sapper.side, Fact.WORK, text, sapper.hex)

        return effect


def _is_own_secret(mine: Mine, unit: Unit) -> bool:
    return mine.side is unit.side and not mine.found


def _fears_found_mines(state: State, unit: Unit, hex: Hex, by_line: bool) -> bool:
    """As far as its side knows: the enemy may have disarmed them in secret."""
    return any(mine.found for mine in threats(sight(state, unit.side), unit, hex, by_line))


def _hides_something(state: State, hex: Hex, side: Side) -> bool:
    hidden: list[Mine | HiddenPallet] = [
        *(mine for mine in state.mines if not mine.found),
        *state.pallets,
    ]
    return any(it.hex == hex and it.side is side for it in hidden)


def _uncover(play: Play, hex: Hex, side: Side) -> None:
    reveal(play, hex, side)
    for pallet in play.state.pallets:
        if pallet.hex == hex and pallet.side is side:
            play.then(f"{uncover_pallet(play.state, pallet).name} is hidden there.")
            play.revealed = True


def _tread_on(play: Play, unit: Unit, mine: Mine) -> bool:
    """False if nobody else can tell: the unit's own hidden mine has not gone off."""
    state, hex = play.state, mine.hex
    if mine.on_road:
        play.say(Fact.DISCOVERY, f"{unit.id} sets off a mine on the road in {hex}.", unit.side, hex)
    else:
        is_wary = has_sensors(unit) and (mine.found or mine.side is unit.side)
        needed = DIE - 1 if unit.is_ogre and not is_wary else DIE
        die = play.roll()
        verdict = "one goes off" if die >= needed else "none goes off"
        told = f"{unit.id} enters the mines in {hex}: die {die}, {verdict} (it takes {needed})."
        if die < needed and _is_own_secret(mine, unit):
            play.tell(unit.side, Fact.DISCOVERY, told, hex)
            return False
        play.say(Fact.DISCOVERY, told, unit.side, hex)
        if die < needed:
            return True
    play.revealed = True
    take_up(state, mine)
    if unit.is_ogre:
        die = play.roll()
        play.then(f"Die {die} for the damage.")
        damage.lose_treads(play, unit, die)
    else:
        damage.lose_squad(play, unit)
    for bridge in [bridge for bridge in state.ground.bridges.values() if hex in bridge.hexes]:
        bring_down(play, bridge)
    if mine.on_road:
        cut(play, hex, state.ground.lines(hex))
    return True
