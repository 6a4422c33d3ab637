"""What each order is good for, be it a suggestion or the player's own."""

from campaigns.core.errors import Refusal
from campaigns.core.names import counted, some
from campaigns.games.return_to_olympus.computer.survey import Survey
from campaigns.games.return_to_olympus.model.work import Construction
from campaigns.games.return_to_olympus.rules.economy.blueprints import Adopt
from campaigns.games.return_to_olympus.rules.economy.development import (
    Colonize,
    Develop,
    colony_cost,
)
from campaigns.games.return_to_olympus.rules.economy.shipyard import Build, Mend
from campaigns.games.return_to_olympus.rules.fleets.movement import Travel
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.giving import TurnSheet
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.screens.desk import attack


def reasons(sheet: TurnSheet) -> list[str]:
    plan, survey, found = Plan(sheet.view), Survey(sheet.plan), []
    for order in sheet.orders:
        try:
            found.append(_reason(survey, plan, order.draw_in(plan)))
        except Refusal:
            found.append("")
    return found


def _reason(survey: Survey, plan: Plan, order: CampaignOrder) -> str:
    """Of an order that has just been drawn into `plan`. The survey is of the whole turn's."""
    view = survey.view
    match order:
        case Travel():
            return _journey(survey, plan, order)
        case Colonize(name):
            planet = view.planets[name]
            return f"It yields {planet.resources} a turn, for {colony_cost(planet)} once."
        case Develop(names):
            planets = [view.planets[name] for name in names]
            turns = view.options.upgrade_cost * max(planet.skydock for planet in planets)
            return f"More output, which repays its cost in {counted(turns, 'turn')}."
        case Build():
            work = plan.queue[-1]
            assert isinstance(work, Construction)
            return _hull(survey, work)
        case Adopt():
            return f"It costs {order.design.cost_per_turn} for each turn of building."
        case Mend():
            return "It regains its lost Die Steps."
    return ""


def _hull(survey: Survey, work: Construction) -> str:
    design = work.design
    if design.defense:
        purpose = f"Guards {work.planet} against a siege"
    elif not design.weapons and design.stats.size == 1:
        purpose = "A cheap ship to settle free planets"
    else:
        enemies = [nation for nation in survey.neighbours if survey.is_enemy(nation)]
        purpose = (
            f"For the war with {some(enemies)}"
            if enemies
            else "Keeps up with the neighbours' navies"
        )
    return f"{purpose}. Ready on turn {survey.view.turn + design.build_turns}."


def _journey(survey: Survey, plan: Plan, order: Travel) -> str:
    view, place = survey.view, order.destination
    ships = plan.party(order.party)[1]
    ships = [it for it in ships if survey.plan.route(it) == plan.route(it)]
    if not ships:
        return "Later orders replace this one."
    turn = max((route.arrival for route in map(plan.route, ships) if route), default=view.turn)
    planet = view.planets.get(place)
    together = attack.there_by(survey.plan, planet, turn) if planet else ships
    if planet is None:
        theirs = [
            it for it in view.systems[place].planets if survey.is_enemy(view.planets[it].owner)
        ]
        purpose = (
            f"Gathers in safety, to attack {some(theirs, 2)}."
            if theirs
            else "Waits where nobody can attack."
        )
    elif order.siege:
        purpose = f"Besieges it. {attack.verdict(survey, together, planet)}"
    elif any(survey.opposes(ship, planet) for ship in survey.in_orbit(planet)):
        purpose = f"Drives off the enemy. {attack.verdict(survey, together, planet)}"
    elif all(ship.name in survey.plan.scrapping for ship in ships):
        purpose = "You are scrapping it, so it does nothing there."
    elif not planet.owner:
        purpose = f"To settle it: it yields {planet.resources}."
    elif any(ship.hull != ship.max_hull for ship in ships):
        purpose = "To be repaired."
    elif any(ship.logistics != ship.hull_class.stats.logistics for ship in ships):
        purpose = "To resupply."
    else:
        purpose = "Stands guard there." if planet.owner == plan.seat else "A visit."
    return f"{purpose} Arrives on turn {turn}."
