"""The nation's planets, and any one planet."""

from collections.abc import Iterator
from itertools import groupby

from campaigns.core.desk import Buttons, Note, Page, Part, Pick, Tap, list_of, named_by
from campaigns.core.events import Subject
from campaigns.core.names import listing
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import Price
from campaigns.games.return_to_olympus.rules.battle.siege import Besiege, Lift
from campaigns.games.return_to_olympus.rules.economy.development import (
    Colonize,
    Develop,
    upgrade_cost,
)
from campaigns.games.return_to_olympus.rules.economy.shipyard import supports
from campaigns.games.return_to_olympus.screens.desk import faces, fleets
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, by_class, giving


def realm(desk: Desk) -> Page:
    own = [Tap(it.name, Room.PLANETS(it.name), detail=_yield(it)) for it in desk.plan.realm()]
    others = [
        Tap(it.name, Room.PLANETS(it.name), detail=f"{it.owner or 'Free'}: {_yield(it)}")
        for it in desk.survey.planets_within(len(desk.view.systems))
        if it.owner != desk.plan.seat
    ]
    parts = [
        Note(f"{desk.budget.spare()} unspent. Income {desk.plan.nation.output}."),
        *list_of("Your planets…", own),
        Pick("Raise a Skydock…", [tap for _, tap in upgrades(desk)]),
        Pick("Other planets…", others),
    ]
    return Page("Planets", parts)


def _yield(planet: Planet) -> str:
    if not planet.owner:
        return f"would yield {planet.resources}"
    made = f"{planet.resources} × Skydock {planet.skydock}"
    if not planet.besieged:
        return f"{made} = {planet.output}"
    return f"{made}, besieged by {listing(planet.besiegers)}: {planet.siege_fate}"


def upgrades(desk: Desk) -> Iterator[tuple[Planet, Tap]]:
    """The quickest to repay first."""
    for planet in sorted(desk.plan.realm(), key=lambda it: (it.skydock, -it.resources.total)):
        if tap := _upgrade(desk, planet):
            yield planet, tap


def _upgrade(desk: Desk, planet: Planet) -> Tap | None:
    order = Develop((planet.name,))
    if not order.is_legal(desk.plan):
        return None
    cost = desk.cost(Price(upgrade_cost(planet, desk.view.options)))
    detail = f"Skydock {planet.skydock + 1} adds {planet.resources} a turn, for {cost}"
    return giving(planet.name, order, detail=detail)


def planet_page(desk: Desk, word: str) -> Page:
    planet = desk.view.planets[named_by(word, desk.view.planets)]
    name, plan = planet.name, desk.plan
    there = sorted(
        (it for it in desk.view.ships.values() if it.at == name), key=lambda it: it.nation
    )
    parts: list[Part] = [
        Subject("board", name),
        *faces.planet_lines(desk, planet),
        Note(f"{_yield(planet)}.", f"{planet.owner or 'Free'}:"),
        *(
            Note(f"{by_class(ships)}.", f"{it}:")
            for it, ships in groupby(there, lambda it: it.nation)
        ),
    ]
    taps = [*desk.if_legal("Call off the siege", Lift(name))]
    if name not in plan.sieges:
        taps += desk.if_legal("Besiege", Besiege(name))
    settlers = (desk.if_legal("Settle", Colonize(name, ship.name)) for ship in there)
    taps += next(filter(None, settlers), [])
    if tap := _upgrade(desk, planet):
        parts.append(Note(f"{tap.detail}.", tap=Tap("Upgrade", orders=tap.orders)))
    if planet.owner == plan.seat and supports(planet, HullClass.CORVETTE):
        taps.append(Tap("Build here", Room.YARDS(name)))
    if planet.owner == plan.seat:
        taps.append(Tap("Name or describe", form=faces.planet_form(desk, planet)))
    parts += [Pick("Send ships here…", list(fleets.ways_to(desk, planet))), Buttons(taps)]
    return Page(f"{name}, in {planet.system}", parts, Room.PLANETS())
