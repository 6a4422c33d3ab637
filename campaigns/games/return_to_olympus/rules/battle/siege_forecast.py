"""What a nation's sieges will bring, if nobody interferes."""

from collections.abc import Iterator

from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Planet, Stance
from campaigns.games.return_to_olympus.rules.battle.siege import bound_for, turns_held
from campaigns.games.return_to_olympus.rules.plan import Plan


def idle_sieges(plan: Plan) -> Iterator[str]:
    for planet in _targets(plan):
        if reason := _why_idle(plan, planet):
            yield f"The siege of {planet.name} {reason}."


def siege_dates(plan: Plan) -> Iterator[str]:
    for planet in _targets(plan):
        if _why_idle(plan, planet) or planet.contested:
            continue
        guards = (plan.view.ships[name] for name in plan.view.nations[planet.owner or ""].ships)
        cleared = ", if you win the first fight there" * any(it.at == planet.name for it in guards)
        yield f"{planet.name} falls to you at the end of turn {_fall(plan, planet)}{cleared}."


def _targets(plan: Plan) -> Iterator[Planet]:
    planets = (plan.view.planets[name] for name in plan.sieges)
    return (planet for planet in planets if planet.owner and bound_for(plan, planet.name))


def _why_idle(plan: Plan, planet: Planet) -> str | None:
    owner, view, arrivals = planet.owner or "", plan.view, _arrivals(plan, planet)
    if not plan.at_war(owner):
        truce = f", and the truce lasts to turn {view.options.truce}" * (
            view.turn <= view.options.truce
        )
        return f"cannot begin until you are at war with {owner}{truce}"
    if not arrivals:
        return "needs a ship with Logistics left"
    is_new = plan.nation.stance(owner) is not Stance.WAR
    if view.options.war_notice and is_new and any(turn == view.turn for turn, _ in arrivals):
        return (
            f"cannot begin before turn {view.turn + 1}, when the war does. "
            "Ships that are there this turn go to the Gate, and must be sent in again"
        )
    return None


def _arrivals(plan: Plan, planet: Planet) -> list[tuple[int, HullClass]]:
    return [
        (route.arrival if (route := plan.route(ship)) else plan.view.turn, ship.hull_class)
        for ship in bound_for(plan, planet.name)
        if ship.logistics
    ]


def _fall(plan: Plan, planet: Planet) -> int:
    arrivals = _arrivals(plan, planet)
    turn = min(arrival for arrival, _ in arrivals)
    held = planet.turns_defenseless if turn == plan.view.turn else 0
    while held < turns_held(
        planet, (it for then, it in arrivals if then <= turn), plan.view.options
    ):
        turn, held = turn + 1, held + 1
    return turn
