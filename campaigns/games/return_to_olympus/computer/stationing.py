"""Where the computer's ships wait: in dock if they need it, or else behind the front."""

from collections import defaultdict
from math import inf

from campaigns.games.return_to_olympus.computer.mind import Mind
from campaigns.games.return_to_olympus.computer.squads import Squad, together
from campaigns.games.return_to_olympus.computer.survey import prize
from campaigns.games.return_to_olympus.model.records import Planet, Stance
from campaigns.games.return_to_olympus.rules.economy.shipyard import Mend, repair_price, supports
from campaigns.games.return_to_olympus.view import ShipView

_LOGISTICS_TO_ATTACK = 2


def refit(mind: Mind, *, only_the_spent: bool) -> None:
    for squad in list(mind.roster.free):
        is_spent = not squad.logistics or all(map(_is_crippled, squad.ships))
        is_worn = squad.logistics < _LOGISTICS_TO_ATTACK or _is_damaged(squad)
        if (is_spent if only_the_spent else is_worn) and (dock := _nearest_dock(mind, squad)):
            mind.roster.send([squad], dock.name)
            for ship in squad.ships:
                if ship.at == dock.name and repair_price(ship).total:
                    mind.sheet.buy(Mend(ship.name), repair_price(ship))


def _is_crippled(ship: ShipView) -> bool:
    return bool(repair_price(ship).total) and 2 * (ship.hull or 0) <= ship.max_hull


def _is_damaged(squad: Squad) -> bool:
    return any(repair_price(ship).total for ship in squad.ships)


def _nearest_dock(mind: Mind, squad: Squad) -> Planet | None:
    """An ally's Skydock resupplies, but does not repair."""
    stances = {} if _is_damaged(squad) else mind.plan.nation.stances
    allies = (mind.view.nations[it] for it, stance in stances.items() if stance is Stance.ALLIED)
    friendly = [
        *mind.survey.realm,
        *(mind.view.planets[it] for ally in allies for it in ally.planets),
    ]
    docks = [
        planet
        for planet in friendly
        if all(supports(planet, ship.hull_class) for ship in squad.ships)
        and mind.roster.turns_to(squad, planet) < inf
    ]
    return min(
        docks,
        key=lambda it: (
            mind.roster.turns_to(squad, it),
            _danger(mind, it),
            not squad.is_at(it.name),
        ),
        default=None,
    )


def _danger(mind: Mind, planet: Planet) -> int:
    return sum(mind.survey.may_strike_now(ship.nation) for ship in mind.survey.near(planet))


def station(mind: Mind) -> None:
    """All together, in orbit if they could hold it and otherwise at its Gate."""
    survey, roster = mind.survey, mind.roster
    at_war = any(map(survey.is_enemy, survey.neighbours))
    base = _base(mind)
    if base is None or (mind.temperament.is_caretaker and not at_war):
        return
    enemy = survey.force(ship for ship in survey.near(base) if survey.may_strike_now(ship.nation))
    there = [squad for squad, place in roster.bound.items() if place == base.name]
    arriving = roster.within(1, base)
    is_safe = not enemy or survey.fight(together([*there, *arriving]), enemy).advantage >= 0
    roster.send(arriving, base.name if is_safe else base.system)
    roster.send(roster.free, base.system)


def _base(mind: Mind) -> Planet | None:
    """The best Skydock of the system that is nearest to all that is worth guarding or taking."""
    survey = mind.survey
    weights: defaultdict[str, float] = defaultdict(float)
    for planet in survey.planets_within(1):
        if planet.owner == survey.seat:
            weights[planet.system] += prize(planet) * survey.exposure(planet)
        elif survey.is_enemy(planet.owner):
            weights[planet.system] += prize(planet)

    def remoteness(planet: Planet) -> tuple[float, int, int]:
        jumps = survey.jumps_from(planet.system)
        far = sum(
            weight * jumps.get(it, len(mind.view.systems)) ** 2 for it, weight in weights.items()
        )
        return far, -planet.skydock, -prize(planet)

    return min(survey.realm, key=remoteness, default=None)
