"""The front page: the nation at a glance, and what needs a decision."""

from collections.abc import Iterator
from itertools import islice

from campaigns.core.desk import Buttons, Note, Page, Part, Tap, Tone
from campaigns.core.events import BOARD
from campaigns.core.names import counted, some
from campaigns.games.return_to_olympus.model.resources import Price
from campaigns.games.return_to_olympus.model.work import Construction
from campaigns.games.return_to_olympus.rules.diplomacy.stances import TREATIES
from campaigns.games.return_to_olympus.rules.diplomacy.trade import terms
from campaigns.games.return_to_olympus.rules.economy.development import (
    Colonize,
    colony_cost,
    upgrade_cost,
)
from campaigns.games.return_to_olympus.screens import wording
from campaigns.games.return_to_olympus.screens.desk import fleets, planets, yards
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, giving

_MOST_DECISIONS = 5
_ROOMS = {
    "Planets": Room.PLANETS,
    "Fleets": Room.FLEETS,
    "Shipyards": Room.YARDS,
    "Designs": Room.DESIGNS,
    "Nations": Room.NATIONS,
}


def front_page(desk: Desk) -> Page:
    plan, view = desk.plan, desk.view
    left = f" · {desk.budget.spare()} unspent" if desk.is_open else ""
    terms_in_force = " ".join([view.options.victory_terms(), *wording.pace(plan.planned_view())])
    parts: list[Part] = [
        BOARD,
        Note(f"{plan.secrets.stock} · income {plan.nation.output}{left}", "Metals/Volatiles"),
        Note(terms_in_force, is_small=True),
    ]
    if desk.is_open:
        parts += list(islice(_decisions(desk), _MOST_DECISIONS)) or [Note("Nothing needs you.")]
    parts.append(Buttons([Tap(label, room()) for label, room in _ROOMS.items()]))
    return Page(f"{plan.seat}, turn {view.turn}", parts)


def _decisions(desk: Desk) -> Iterator[Note]:
    """The most pressing first, and one of each sort, so that none crowds out the others."""
    for sort in (_threats, _offers, _stalls, _colonies, _idle_ships, _empty_yards, _upgrades):
        yield from islice(sort(desk), 1)


def _threats(desk: Desk) -> Iterator[Note]:
    survey = desk.survey
    covered = {route.destination for ship in desk.plan.navy() if (route := desk.plan.route(ship))}
    realm = [planet for planet in survey.realm if planet.name not in covered]
    for planet in sorted(realm, key=lambda it: (not it.besieged, it.falls_on or 999)):
        enemies = sum(survey.is_enemy(ship.nation) for ship in survey.near(planet))
        defend = Tap(f"Defend {planet.name}", Room.PLANETS(planet.name), tone=Tone.DANGER)
        if planet.besieged:
            yield Note(f"is under siege, and {planet.siege_fate}.", planet.name, defend)
        elif enemies:
            yield Note(f"is in reach of {counted(enemies, 'enemy ship')}.", planet.name, defend)


def _offers(desk: Desk) -> Iterator[Note]:
    plan = desk.plan
    asked = [(it.sender, f"propose {TREATIES[it.stance]}.") for it in plan.secrets.proposals]
    asked += [(it.sender, f"offer {terms(it)}.") for it in plan.secrets.offers]
    for sender, what in asked:
        if sender not in (plan.seat, *plan.answers, *plan.stances):
            yield Note(what, sender, Tap(f"Answer {sender}", Room.NATIONS(sender)))
    for treaty in desk.view.treaties:
        sender = treaty.sender
        if (
            treaty == plan.treaty_from(sender)
            and treaty not in plan.signing
            and sender not in plan.answers
        ):
            yield Note(f"offer a {treaty.title}.", sender, Tap("Read it", Room.TREATIES(sender)))


def _stalls(desk: Desk) -> Iterator[Note]:
    for setback in desk.forecast.turns[0].setbacks:
        work = setback.work
        if isinstance(work, Construction):
            yield Note(
                f"stalls, {setback.reason}.",
                work.ship,
                Tap(f"See to {work.ship}", Room.WORK(work.ship)),
            )


def _colonies(desk: Desk) -> Iterator[Note]:
    for ship in desk.plan.mobile():
        planet = desk.view.planets.get(ship.at or "")
        if (
            planet
            and not planet.owner
            and (order := Colonize(planet.name, ship.name)).is_legal(desk.plan)
        ):
            cost = desk.cost(Price(colony_cost(planet)))
            text = f"can be settled. It yields {planet.resources}, for {cost}."
            yield Note(text, planet.name, giving(f"Settle {planet.name}", order, tone=Tone.MAIN))


def _idle_ships(desk: Desk) -> Iterator[Note]:
    if idle := [ship.name for ship in desk.plan.mobile() if fleets.is_idle(desk, ship)]:
        yield Note(f"{some(idle)}.", "Idle:", Tap("Send ships", Room.FLEETS()))


def _empty_yards(desk: Desk) -> Iterator[Note]:
    busy = {work.planet for work in desk.plan.constructions()}
    if empty := [yard.name for yard in yards.yards_of(desk) if yard.name not in busy]:
        yield Note(
            f"{some(empty)}.",
            "Building nothing:",
            Tap(f"Build at {empty[0]}", Room.YARDS(empty[0])),
        )


def _upgrades(desk: Desk) -> Iterator[Note]:
    for planet, tap in planets.upgrades(desk):
        if desk.budget.affords(Price(upgrade_cost(planet, desk.view.options))):
            yield Note(
                f"{tap.detail}.",
                f"{planet.name}:",
                Tap(f"Upgrade {planet.name}", orders=tap.orders),
            )
