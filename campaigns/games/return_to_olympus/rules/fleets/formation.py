"""Orders that group ships into fleets and give them doctrine. All take effect at once."""

from collections.abc import Collection
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import lookup
from campaigns.games.return_to_olympus.model.doctrine import DEFAULT_DOCTRINE, Retreat
from campaigns.games.return_to_olympus.model.limits import MAX_FLEETS
from campaigns.games.return_to_olympus.model.naming import named, regroup
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.model.records import Fleet
from campaigns.games.return_to_olympus.orders import Detach, Disband, Enlist, Prefer, SetDoctrine
from campaigns.games.return_to_olympus.rules.plan import Plan


def without(fleets: dict[str, Fleet], ships: Collection[str]) -> dict[str, Fleet]:
    """The fleets once these ships have left. A fleet ends with its last ship."""
    return {
        name: replace(fleet, ships=left)
        for name, fleet in fleets.items()
        if (left := tuple(ship for ship in fleet.ships if ship not in ships))
    }


def enlist(plan: Plan, order: Enlist) -> Enlist:
    name = lookup(order.fleet, plan.fleets) or order.fleet
    if name not in plan.fleets:
        plan.check_unused(name)
        if len(plan.fleets) >= MAX_FLEETS:
            raise Illegal(f"A nation may have {MAX_FLEETS} fleets. Disband one first.")
    fleet = plan.fleets.get(name, Fleet(()))
    ships = _listed(plan, order.ships)
    joining = tuple(ship for ship in ships if ship not in fleet.ships)
    if not joining:
        raise Illegal(f"{ships[0]} is already in {name}.")
    for ship in joining:
        if plan.view.ships[ship].defense:
            raise Illegal(f"{ship} is a Planetary Defense, and cannot join a fleet (rule 2b).")
    plan.fleets = without(plan.fleets, joining)
    plan.fleets[name] = replace(fleet, ships=fleet.ships + joining)
    if fleet.doctrine is not None:
        plan.doctrines |= dict.fromkeys(joining, fleet.doctrine)
    return Enlist(name, ships)


def detach(plan: Plan, order: Detach) -> Detach:
    name = named(order.fleet, plan.fleets, "fleet")
    ships = _listed(plan, order.ships)
    for ship in ships:
        if ship not in plan.fleets[name].ships:
            raise Illegal(f"{ship} is not in {name}.")
    plan.fleets = without(plan.fleets, ships)
    return Detach(name, ships)


def disband(plan: Plan, order: Disband) -> Disband:
    name = named(order.fleet, plan.fleets, "fleet")
    del plan.fleets[name]
    return Disband(name)


def set_doctrine(plan: Plan, order: SetDoctrine) -> SetDoctrine:
    name, ships = plan.force(order.force)
    setting = order.setting
    if isinstance(setting, Retreat) and setting is not Retreat.NEVER:
        if not plan.view.options.retreat:
            raise Illegal("No ship may retreat in this campaign (house rule retreat=false).")
        if ships[0].defense:
            raise Illegal(f"{name} is a Planetary Defense, and cannot retreat (rule 2b).")
    if fleet := plan.fleets.get(name):
        doctrine = (fleet.doctrine or DEFAULT_DOCTRINE).having(setting)
        plan.fleets[name] = replace(fleet, doctrine=doctrine)
    for ship in ships:
        current = plan.doctrines.get(ship.name) or ship.doctrine or DEFAULT_DOCTRINE
        plan.doctrines[ship.name] = current.having(setting)
    return replace(order, force=name)


def prefer(plan: Plan, order: Prefer) -> Prefer:
    plan.prefers_live_battles = order.battles is Battles.LIVE
    return order


def _listed(plan: Plan, typed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(plan.ship(name).name for name in regroup(typed, plan.nation.ships)))
