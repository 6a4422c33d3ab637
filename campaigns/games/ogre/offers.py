"""The orders open to a unit besides moving and firing, for menus, autocomplete and random play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from campaigns.core.names import counted
from campaigns.games.ogre import orders
from campaigns.games.ogre.model.chart import PALLET, Mover, Trait
from campaigns.games.ogre.model.state import MOVING, Stage, View
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.orders import Order
from campaigns.games.ogre.rules import gate
from campaigns.games.ogre.rules.combat import ramming
from campaigns.games.ogre.rules.deployment import forces, placing
from campaigns.games.ogre.rules.movement import capacity
from campaigns.games.ogre.rules.movement.routes import Legs, immobile
from campaigns.games.ogre.rules.tasks.cargo import BERTHS
from campaigns.wargame.hexes import Hex

_MOST_STOCK_OFFERED = 24


@dataclass(frozen=True, slots=True)
class Offer:
    order: Order
    label: str
    detail: str = ""


def of_unit(view: View, unit: Unit) -> Iterator[Offer]:
    return (offer for offer in candidates(view, unit) if gate.is_legal(view, offer.order))


def candidates(view: View, unit: Unit) -> Iterator[Offer]:
    """Legal or not."""
    yield from _by_each_way(view, _rams(view, unit))
    yield from _regrouping(view, unit)
    yield from _machines(view, unit)
    if view.stage is Stage.SETUP:
        yield from _setting_up(view, unit)
    elif view.stage in MOVING:
        yield from _travel(view, unit)


def of_side(view: View) -> Iterator[Offer]:
    """Those that belong to no counter on the map."""
    hexes = dict.fromkeys(pallet.hex for pallet in view.pallets)
    unpackings = [
        Offer(orders.Unpack(str(hex)), f"Set up the hidden drone in {hex}", "It fires next turn")
        for hex in hexes
    ]
    return (offer for offer in unpackings if gate.is_legal(view, offer.order))


def ready_made(view: View) -> Iterator[Offer]:
    for name, force in view.army(view.side).forces.items():
        contents = ", ".join(f"{number} {type.replace('-', ' ')}" for type, number in force.items())
        yield Offer(orders.Force(name), name.replace("-", " ").capitalize(), contents)


def purchases(view: View, type: str) -> Iterator[Offer]:
    """Each number of them that the side can pay for."""
    for number in range(1, 100):
        if not gate.is_legal(view, order := orders.Buy(type, number)):
            return
        yield Offer(order, f"{number} × {view.terms.kind(type).title}")
        if not view.terms.kind(type).cost:
            return


def lifts(view: View) -> list[Offer]:
    hexes = {mine.hex for mine in view.mines if mine.side is view.side and not mine.found}
    hexes.update(pallet.hex for pallet in view.pallets)
    return [Offer(orders.Lift(hex), str(hex)) for hex in sorted(hexes)]


def free_sites(view: View, unit: Unit) -> Iterator[Hex]:
    hexes = [] if unit.is_fixed else placing.sites(view, unit)
    return (hex for hex in hexes if not placing.objection(view, unit, hex))


def placings(view: View, unit: Unit) -> dict[Hex, orders.Place]:
    return {hex: orders.Place(unit.id, str(hex)) for hex in free_sites(view, unit)}


def _by_each_way(view: View, offered: Iterable[Offer]) -> Iterator[Offer]:
    """Where the mover would be asked for the way, its answers stand in for the order."""
    for offer in offered:
        if dilemma := gate.dilemma(view, offer.order):
            for way in dilemma.options:
                yield Offer(orders.parse(way.order), f"{way.summary}: {offer.label}", offer.detail)
        else:
            yield offer


def _berths(carrier: Unit) -> tuple[Berth | None, ...]:
    return BERTHS if carrier.has(Trait.VULCAN) else (None,)


def _aboard(carrier: Unit, berth: Berth | None) -> str:
    return f"{carrier.id}'s {berth}" if berth else carrier.name


def _setting_up(view: View, unit: Unit) -> Iterator[Offer]:
    yield Offer(
        orders.Sell(unit.id), "Send it back", f"Refunds {forces.price(view, unit.type)} each"
    )
    for carrier in view.force(view.side):
        if carrier.has(Trait.VULCAN) or carrier.id != unit.carrier:
            for berth in _berths(carrier) if carrier.kind.seats or carrier.is_sapper else ():
                order = orders.Place(unit.id, carrier.id, berth)
                yield Offer(order, f"Start aboard {_aboard(carrier, berth)}")
    for missiles in range(min(_MOST_STOCK_OFFERED, capacity.most_missiles(view, unit)) + 1):
        if missiles != unit.missiles:
            label = f"Stock {counted(missiles, 'missile')}"
            yield Offer(orders.Stock(unit.id, missiles), label, "1 point each")


def _rams(view: View, unit: Unit) -> Iterator[Offer]:
    can_ram = view.stage in MOVING and not view.options.overruns and not immobile(view, unit)
    if unit.is_infantry or not unit.hex or not (can_ram or view.overrun):
        return
    for enemy in view.fielded(unit.side.enemy):
        if unit.hex.distance(enemy.at) <= (0 if view.overrun else unit.kind.move + 1):
            label = f"{'Rake' if enemy.is_infantry else 'Ram'} {enemy.name} in {enemy.hex}"
            yield Offer(orders.Ram(enemy.id, unit.id), label, ramming.outlook(unit, enemy))


def _regrouping(view: View, unit: Unit) -> Iterator[Offer]:
    if not unit.is_infantry:
        return
    for squads in range(1, unit.squads):
        yield Offer(orders.Split(unit.id, squads), f"Split off {counted(squads, 'squad')}")
    for other in view.force(unit.side):
        if other.hex == unit.hex and other.type == unit.type and other is not unit:
            yield Offer(orders.Join(unit.id, other.id), f"Take in {other.name}")


def _machines(view: View, unit: Unit) -> Iterator[Offer]:
    if unit.type == PALLET:
        yield Offer(orders.Unpack(unit.id), "Set up the drone", "It fires next turn")
    if unit.berth is Berth.TOW:
        yield Offer(orders.Release(unit.id), f"Unhitch it from {unit.carrier}")
    elif unit.link:
        yield Offer(orders.Release(unit.id), f"Release it from {unit.link.vulcan}'s control")
    for vulcan in view.force(unit.side) if unit.crewless or unit.has(Trait.DRONE) else ():
        if vulcan.has(Trait.VULCAN):
            active, duckling = (orders.Control(unit.id, vulcan.id, it) for it in (False, True))
            yield Offer(active, f"Put under {vulcan.id}'s active control", "Takes one channel")
            yield Offer(duckling, f"Follow {vulcan.id} as a duckling", "Four to a channel")


def _travel(view: View, unit: Unit) -> Iterator[Offer]:
    if not unit.hex:
        return
    yield Offer(orders.Exit(unit.id), "Leave the map", "It cannot come back")
    if unit.is_sapper:
        yield Offer(orders.Safe(unit.id), "Disarm your own mines here", "Free, and secret")
    stack = [other for other in view.stack(unit.hex, unit.side) if other is not unit]
    if unit.is_infantry:
        yield from _on_foot(view, unit, stack)
    if view.options.overruns and stack and unit.kind.mover is not Mover.FIXED:
        yield from _by_each_way(view, _overruns(view, unit, stack))


def _on_foot(view: View, unit: Unit, stack: list[Unit]) -> Iterator[Offer]:
    yield Offer(orders.Dismount(unit.id), f"Dismount from {unit.carrier}", "It cannot move further")
    for carrier in stack:
        for berth in _berths(carrier):
            order = orders.Mount(unit.id, carrier.id, berth)
            yield Offer(order, f"Mount {_aboard(carrier, berth)}", "Takes its whole move")
    pallets = [other.id for other in stack if other.type == PALLET]
    pallets += [str(unit.hex)] * any(hidden.hex == unit.hex for hidden in view.pallets)
    for pallet in pallets:
        for hex in view.ground.map.neighbours(unit.at):
            yield Offer(orders.Haul(pallet, hex, unit.id), f"Carry the pallet ({pallet}) to {hex}")


def _overruns(view: View, unit: Unit, stack: list[Unit]) -> Iterator[Offer]:
    held = {it.at for it in view.fielded(unit.side.enemy) if unit.at.distance(it.at) <= unit.speed}
    for hex in sorted(held & set(Legs(view, unit).ways) if held else ()):
        others = [other.id for other in stack if hex in Legs(view, other).ways]
        parties = dict.fromkeys([tuple(others), *((other,) for other in others)])
        for party in filter(None, parties):
            order = orders.Storm(hex, (unit.id, *party))
            yield Offer(order, f"Overrun {hex} together with {', '.join(party)}")
