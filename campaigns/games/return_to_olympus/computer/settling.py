"""The computer's colonies: founding them, sending ships to the next, and building more ships."""

from campaigns.games.return_to_olympus.computer.mind import Mind
from campaigns.games.return_to_olympus.computer.squads import Squad
from campaigns.games.return_to_olympus.model.designs import Design, Equipment, fit
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.model.resources import Price
from campaigns.games.return_to_olympus.model.work import Colony
from campaigns.games.return_to_olympus.rules.economy.development import Colonize, colony_cost
from campaigns.games.return_to_olympus.rules.economy.shipyard import supports

_RANGE = 4
"""In jumps from its own planets."""
_CHANCE_TO_GIVE_WAY = 0.3
_RACE, _SAFE, _LATE, _TAKEN = 2.0, 1.0, 0.4, 0.15
_PICKET_ARMOR = 4
"""No unarmed Corvette can hurt it."""


def found_colonies(mind: Mind) -> None:
    """A ship that must wait for the price stays where it is."""
    survey, roster = mind.survey, mind.roster
    places = dict.fromkeys(ship.at for squad in roster.free for ship in squad.ships)
    reached = [planet for planet in _free_planets(mind) if planet.name in places]

    def urgency(planet: Planet) -> tuple[bool, bool, int]:
        races = mind.temperament.races
        contested, at_risk = survey.in_orbit(planet), survey.approaching(planet)
        return races and bool(contested), races and bool(at_risk), planet.resources.total

    for planet in sorted(reached, key=urgency, reverse=True):
        here = [squad for squad in roster.free if squad.is_at(planet.name)]
        if here and not _gives_way(mind, planet):
            roster.send([min(here, key=lambda squad: squad.worth)], planet.name)
            if len({ship.nation for ship in survey.in_orbit(planet)}) < 2:
                _colonize(mind, planet)


def try_crowded_planets(mind: Mind) -> None:
    """Where rivals block each other, with only what is left over."""
    for planet in _free_planets(mind):
        _colonize(mind, planet)


def _colonize(mind: Mind, planet: Planet) -> None:
    staying = (squad for squad, place in mind.roster.bound.items() if place == planet.name)
    if settler := next((squad for squad in staying if squad.is_at(planet.name)), None):
        mind.sheet.buy(Colonize(planet.name, settler.ships[0].name), Price(colony_cost(planet)))


def _gives_way(mind: Mind, planet: Planet) -> bool:
    """Rival colonies all fail, until one of the rivals leaves or is driven off."""
    contested = mind.survey.in_orbit(planet) and not mind.temperament.races
    return bool(contested) and mind.chance.random() < _CHANCE_TO_GIVE_WAY


def _free_planets(mind: Mind) -> list[Planet]:
    if mind.plan.nation.pirate:
        return []
    settling = {work.planet for work in mind.plan.queue if isinstance(work, Colony)}
    near = [it for it in mind.survey.planets_within(_RANGE) if it.owner is None]
    if not near and not mind.survey.neighbours:
        near = [it for it in mind.survey.planets_within(len(mind.view.systems)) if it.owner is None]
    return [planet for planet in near if planet.name not in settling and planet.resources]


def send_settlers(mind: Mind) -> None:
    roster, survey = mind.roster, mind.survey
    claimed = {*roster.bound.values()}
    if not mind.temperament.is_sovereign:
        claimed |= {ship.route.destination for ship in mind.plan.navy() if ship.route}
    wanted = [
        planet
        for planet in _free_planets(mind)
        if planet.name not in claimed and not survey.has_enemy_in_orbit(planet)
    ]
    rivals = {planet.name: _rivals_turns(mind, planet) for planet in wanted}

    def appeal(planet: Planet, squad: Squad) -> float:
        turns, theirs = roster.turns_to(squad, planet), rivals[planet.name]
        odds = _TAKEN if not theirs else _LATE if turns > theirs else _SAFE
        if mind.temperament.races and 0 <= theirs - turns <= 1:
            odds = _RACE
        return planet.resources.total * odds / (1 + turns)

    settlers = [it for it in roster.free if it.size <= 2 and it.name not in mind.plan.fleets]
    pairs = [(appeal(planet, squad), planet, squad) for planet in wanted for squad in settlers]
    for value, planet, squad in sorted(pairs, key=lambda it: (-it[0], it[2].worth)):
        if value and planet in wanted and squad not in roster.bound:
            wanted.remove(planet)
            roster.send([squad], planet.name)
            if roster.turns_to(squad, planet) == 1 and rivals[planet.name] in (1, 2):
                mind.sheet.set_aside(colony_cost(planet), in_turns=1)
    _build_settlers(mind, [planet for planet in wanted if rivals[planet.name]])


def _rivals_turns(mind: Mind, planet: Planet) -> int:
    """How soon a foreign ship could be there: 0 if one is, and 4 if none is near."""
    if mind.survey.in_orbit(planet):
        return 0
    return next((turns for turns in (1, 2, 3) if mind.survey.approaching(planet, turns)), 4)


def _build_settlers(mind: Mind, wanted: list[Planet]) -> None:
    survey = mind.survey
    yards = [planet for planet in survey.realm if supports(planet, HullClass.CORVETTE)]
    if not (wanted and yards):
        return
    goal = max(wanted, key=lambda it: it.resources.total / (1 + survey.jumps_from_us[it.system]))
    jumps = survey.jumps_from(goal.system)
    yard = min(yards, key=lambda planet: jumps.get(planet.system, len(jumps)))
    design = Design("", HullClass.CORVETTE)
    if not survey.options.holdout and survey.is_war_near:
        armor = min(_PICKET_ARMOR, design.armor_limit(survey.options))
        design = Design("", HullClass.CORVETTE, fit({Equipment.ABLATIVE: armor}))
    sent = (mind.view.planets.get(place) for place in mind.roster.bound.values())
    afloat = sum(planet is not None and planet.owner is None for planet in sent)
    mind.sheet.build(design, yard, min(len(wanted), mind.temperament.settlers - afloat))
