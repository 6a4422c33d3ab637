"""The navy, and where to send a part of it. A *party* is a fleet, a ship, or all at one place."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf

from campaigns.core.desk import Buttons, Note, Page, Part, Path, Pick, Tap, list_of, named_by
from campaigns.core.names import counted
from campaigns.games.return_to_olympus.model.gates import arrival_turn
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import Price
from campaigns.games.return_to_olympus.rules.battle.siege import Besiege
from campaigns.games.return_to_olympus.rules.economy.development import Colonize, colony_cost
from campaigns.games.return_to_olympus.rules.economy.shipyard import Mend, repair_price
from campaigns.games.return_to_olympus.rules.fleets.formation import Prefer
from campaigns.games.return_to_olympus.rules.fleets.movement import (
    Hold,
    Travel,
    journey_times,
    pace,
)
from campaigns.games.return_to_olympus.rules.plan import all_at
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, by_class, giving
from campaigns.games.return_to_olympus.view import ShipView


def is_idle(desk: Desk, ship: ShipView) -> bool:
    plan = desk.plan
    has_orders = ship.name in plan.routes or ship.name in plan.scrapping
    return not (has_orders or ship.route or ship.at in plan.sieges)


def parties(desk: Desk) -> dict[str, list[ShipView]]:
    """Those that can move, the idle ones first."""
    found = desk.plan.parties().items()
    return dict(sorted(found, key=lambda it: not all(is_idle(desk, ship) for ship in it[1])))


def party_named(desk: Desk, word: str) -> tuple[str, list[ShipView]]:
    """It may also be one that cannot move."""
    known = {name: desk.plan.ships_of(name) for name in desk.plan.forces} | desk.plan.parties()
    name = named_by(word, known)
    return name, known[name]


def label(party: str) -> str:
    return (
        party.replace(all_at(""), all_at("").capitalize(), 1)
        if party.startswith(all_at(""))
        else party
    )


def _state(desk: Desk, ships: Sequence[ShipView]) -> str:
    what = by_class(ships) if ships[1:] else ships[0].label
    if all(ship.name in desk.plan.scrapping for ship in ships):
        return f"{what}, to be scrapped at the end of the turn"
    goals = {
        (it.destination, it.arrival) if (it := desk.plan.route(ship)) else None for ship in ships
    }
    if len(goals) == 1 and (goal := goals.pop()):
        return f"{what}, reaching {goal[0]} on turn {goal[1]}"
    places = {desk.view.whereabouts(ship) for ship in ships}
    return f"{what} {places.pop() if len(places) == 1 else 'in several places'}"


def navy(desk: Desk) -> Page:
    plan, mobile = desk.plan, parties(desk)
    fixed = {name: plan.ships_of(name) for name in plan.forces if name not in mobile}
    movers, others = (
        [
            Tap(label(name), Room.FLEETS(name), detail=_state(desk, ships))
            for name, ships in it.items()
        ]
        for it in (mobile, fixed)
    )
    if plan.prefers_live_battles:
        fighting = giving("Leave battles to doctrine", Prefer(Battles.DOCTRINE))
    else:
        fighting = giving("Prefer live battles", Prefer(Battles.LIVE))
    parts = list_of("Ships and fleets…", movers) or [Note("No ship is free to move.")]
    return Page(
        "Fleets", [*parts, Pick("Defenses, and ships at work…", others), Buttons([fighting])]
    )


def party_page(desk: Desk, word: str) -> Page:
    name, ships = party_named(desk, word)
    first, plan = ships[0], desk.plan
    parts: list[Part] = [Note(f"{_state(desk, ships)}."), Note(_condition(ships), is_small=True)]
    if name in plan.parties():
        parts += _destinations(desk, name, ships)
    taps = [Tap("More…", Room.MANAGE(name))]
    if any(map(plan.route, ships)):
        taps.append(giving("Hold", Hold((name,))))
    if first.at and first.at in desk.view.planets:
        taps += desk.if_legal(f"Settle {first.at}", Colonize(first.at, first.name), Room.FLEETS())
        if first.at not in plan.sieges:
            taps += desk.if_legal(f"Besiege {first.at}", Besiege(first.at), Room.FLEETS())
    if repairs := [ship for ship in ships if Mend(ship.name).is_legal(plan)]:
        price = Price(either=sum(repair_price(ship).total for ship in repairs))
        mend = giving("Repair", *(Mend(ship.name) for ship in repairs), to=Room.FLEETS())
        parts.append(Note(f"A repair costs {desk.cost(price)}.", tap=mend))
    return Page(label(name), [*parts, Buttons(taps[::-1])], Room.FLEETS())


def _condition(ships: Sequence[ShipView]) -> str:
    ship = ships[0]
    if ships[1:]:
        damaged = sum(it.hull != it.max_hull for it in ships)
        battles = counted(min(it.logistics or 0 for it in ships), "battle")
        return f"{damaged} damaged. Logistics for {battles}."
    assert ship.design
    logistics = "" if ship.defense else f", Logistics {ship.logistics}"
    return f"Hull {ship.hull}/{ship.max_hull}{logistics}; {ship.design.loadout}."


def _destinations(desk: Desk, name: str, ships: Sequence[ShipView]) -> list[Part]:
    view, seat = desk.view, desk.plan.seat
    times = journey_times(view, ships)
    planets = [view.planets[it] for system in times for it in view.systems[system].planets]
    ways = [
        (it.owner, tap) for it in planets if (tap := _way(desk, name, ships, it, Room.FLEETS()))
    ]
    gates = []
    for system, time in times.items():
        if any(ship.at != system for ship in ships):
            turn = arrival_turn(view.turn, time, to_orbit=False)
            detail = f"Arrives turn {turn}. Nobody fights at a Gate"
            order = Travel((name,), system)
            gates.append(giving(f"{system} Gate", order, to=Room.FLEETS(), detail=detail))
    return [
        Pick("Settle a free planet…", [tap for owner, tap in ways if not owner]),
        Pick("Attack or visit…", [tap for owner, tap in ways if owner not in (None, seat)]),
        Pick("Go to your planet or a Gate…", [tap for owner, tap in ways if owner == seat] + gates),
    ]


def ways_to(desk: Desk, planet: Planet) -> Iterator[Tap]:
    """Each party that could go there, the soonest first."""
    by_time = sorted(parties(desk).items(), key=lambda it: arrival(desk, it[1], planet))
    for name, ships in by_time:
        if tap := _way(desk, name, ships, planet, None):
            yield replace(tap, label=f"{label(name)}: {by_class(ships)}")


def arrival(desk: Desk, ships: Sequence[ShipView], planet: Planet) -> float:
    speed = pace(ships)
    turns = max(desk.survey.turns_to(ship, planet, speed) for ship in ships)
    return desk.view.turn + turns - 1


def _way(
    desk: Desk, name: str, ships: Sequence[ShipView], planet: Planet, then: Path | None
) -> Tap | None:
    """Wherever there may be a fight, it leads to the odds first."""
    turn, survey = arrival(desk, ships, planet), desk.survey
    is_foreign = planet.owner not in (None, desk.plan.seat)
    if turn == inf or (all(ship.at == planet.name for ship in ships) and not is_foreign):
        return None
    there = [*survey.in_orbit(planet), *(survey.defenses(planet) if is_foreign else ())]
    when = f"Arrives turn {turn}"
    if is_foreign or any(survey.opposes(ship, planet) for ship in there):
        detail = f"{when}. {planet.owner or 'Free'}: {by_class(there) if there else 'unguarded'}"
        return Tap(planet.name, Room.ATTACK(name, planet.name), detail=detail)
    if not planet.owner:
        when += f". Yields {planet.resources}, costs {colony_cost(planet)} the turn after"
        when += ". A rival is there" * bool(there)
    order = Travel((name,), planet.name, colonize=not planet.owner)
    return giving(planet.name, order, to=then, detail=when)
