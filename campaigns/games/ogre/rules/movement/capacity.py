"""What each carrier has room for (rules 3.02.2, 5.11, 14.01, 14.03, 15.02.1 and 15.02.3)."""

from math import ceil

from campaigns.core.errors import Illegal
from campaigns.games.ogre.model.chart import CRATE, PALLET, Trait
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import VULCAN_BERTHS, Berth, Unit

MISSILES_A_SEAT = 5
"""Teams' missiles in a truck."""
DEPOT = 99
# A Vulcan's room is measured in Ogre missiles.
_VULCAN_ROOM = {Berth.HOLD: 12, Berth.DECK: 24}
_SQUAD_OR_PALLET = 2
_SIZE_POINT = 6
_PALLET_SEATS = 2


def berth_for(state: Position, carrier: Unit, cargo: Unit, wanted: Berth | None = None) -> Berth:
    """Where the cargo would go, or a refusal. A Vulcan fills its hold first."""
    if carrier.has(Trait.VULCAN):
        choices = [wanted] if wanted else [*VULCAN_BERTHS]
        rule = (
            "A Vulcan's hold takes 12 Ogre missiles, 6 squads or 6 pallets; its deck twice that,"
            " or vehicles of size 4 in all (rule 15.02.1)"
        )
    elif wanted:
        raise Illegal(f"Only a Vulcan has a {wanted} (rule 15.02.1).")
    elif carrier.has(Trait.DRONE):
        choices, rule = [Berth.SEAT], "A Heavy Drone carries one pallet or crate (rule 15.02.3)"
    else:
        choices = [Berth.SEAT]
        rule = f"It takes {carrier.kind.seats} squads (rule 5.11)"
        if carrier.has(Trait.TRUCK) and carrier.kind.seats:
            rule += "; five missiles fill a squad's place, and a pallet two"
    for berth in choices:
        if cargo is not carrier and _fits(state, carrier, berth, cargo):
            return berth
    raise Illegal(f"{carrier.name} has no room for {cargo.name}. {rule}.")


def berths(carrier: Unit) -> tuple[Berth | None, ...]:
    """Those that an order may choose between."""
    return VULCAN_BERTHS if carrier.has(Trait.VULCAN) else (None,)


def berth_name(carrier: Unit, berth: Berth | None) -> str:
    return f"{carrier.id}'s {berth}" if berth else carrier.name


def check_tow(state: Position, vulcan: Unit, unit: Unit) -> None:
    """Rule 15.04.8."""
    is_vehicle = (unit.is_armor or unit.is_ogre) and not unit.unfinished and unit is not vulcan
    if unit.stuck:
        raise Illegal(f"{unit.id} is stuck. Free it first (rule 15.04.1).")
    if not is_vehicle or unit.carrier or (unit.speed and not unit.is_disabled):
        raise Illegal(f"{unit.id} is not a disabled or immobile vehicle (rule 15.04.8).")
    is_hitched = vulcan.carrier or any(it.berth is Berth.TOW for it in state.load(vulcan))
    if not vulcan.has(Trait.VULCAN) or is_hitched:
        raise Illegal(f"{vulcan.id} has no free tow hitch: a Vulcan has one (rule 15.04.8).")


def most_missiles(state: Position, store: Unit) -> int:
    """The teams' missiles that a truck or post has room for, or the Ogre missiles in a crate."""
    if store.has(Trait.POST):
        return DEPOT
    if store.type == CRATE:
        carrier = state.units.get(store.carrier or "")
        if carrier and store.berth in _VULCAN_ROOM and store.berth:
            others = [
                it for it in state.load(carrier) if it.berth is store.berth and it is not store
            ]
            return _VULCAN_ROOM[store.berth] - sum(map(_vulcan_bulk, others))
        return _VULCAN_ROOM[Berth.DECK]
    if not store.has(Trait.TRUCK):
        return 0
    return MISSILES_A_SEAT * (store.kind.seats - sum(map(_seats, state.load(store))))


def _fits(state: Position, carrier: Unit, berth: Berth, cargo: Unit) -> bool:
    load = [it for it in state.load(carrier) if it.berth is berth and it is not cargo] + [cargo]
    if berth in _VULCAN_ROOM:
        is_vehicle = cargo.is_armor and berth is Berth.DECK and not state.load(cargo)
        is_cargo = is_vehicle or cargo.is_infantry or cargo.has(Trait.CARGO)
        return is_cargo and sum(map(_vulcan_bulk, load)) <= _VULCAN_ROOM[berth]
    if carrier.has(Trait.DRONE):
        return cargo.has(Trait.CARGO) and len(load) == 1
    if not cargo.is_infantry and not (cargo.type == PALLET and carrier.has(Trait.TRUCK)):
        return False
    stored = 0 if carrier.is_ogre else ceil(carrier.missiles / MISSILES_A_SEAT)
    return sum(map(_seats, load)) + stored <= carrier.kind.seats


def _seats(cargo: Unit) -> int:
    return cargo.squads if cargo.is_infantry else _PALLET_SEATS


def _vulcan_bulk(cargo: Unit) -> int:
    if cargo.type == CRATE:
        return cargo.missiles
    return cargo.kind.size * _SIZE_POINT if cargo.is_armor else cargo.squads * _SQUAD_OR_PALLET
