"""Where the computer's warships go.

It plans afresh each turn, and enters a hostile orbit only with ships that all arrive in that turn.
Until they can, they gather at the system's Gate, where nobody can attack them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import inf

from campaigns.games.return_to_olympus.computer.estimates import Force, combined, scaled, worth
from campaigns.games.return_to_olympus.computer.mind import Mind
from campaigns.games.return_to_olympus.computer.squads import Squad, fewest, together
from campaigns.games.return_to_olympus.computer.standings import leader
from campaigns.games.return_to_olympus.computer.survey import prize
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.rules.battle.siege import turns_held
from campaigns.games.return_to_olympus.view import ShipView

_TURNS_OF_TRAVEL = (2, 3, 5, 20)
_TURNS_TO_RELIEVE = (1, 2, 3)
_TARGETS_WEIGHED = 12
_LIKELY_HELP = 0.4
"""The share of an enemy's ships in reach that turn up where it did not expect a fight."""
_PRIZES_WORTH_LOSING = 4
_MARGIN_IN_DEFENCE = 1.15


@dataclass(frozen=True)
class _Mission:
    planet: Planet
    guards: Force
    """The hostile ships in its orbit."""
    help: Force
    """Those that could join them this turn."""
    defenses: Force
    is_ours: bool


def _mission(mind: Mind, planet: Planet) -> _Mission:
    survey, is_ours = mind.survey, planet.owner == mind.plan.seat

    def hostile(ships: Iterable[ShipView]) -> Force:
        return survey.force(
            ship
            for ship in ships
            if survey.opposes(ship, planet) or (is_ours and survey.may_strike_now(ship.nation))
        )

    guards, help = hostile(survey.in_orbit(planet)), hostile(survey.approaching(planet))
    return _Mission(planet, guards, help, survey.force(survey.defenses(planet)), is_ours)


def _losses(mind: Mind, mission: _Mission, opposition: Force, force: Force) -> float | None:
    """What it would cost a force to succeed, if it would."""
    if not force:
        return None
    survey, margin = mind.survey, mind.temperament.margin
    if mission.is_ours:
        battle = survey.fight(force, scaled(opposition, min(margin, _MARGIN_IN_DEFENCE)))
        return battle.our_losses if battle.holds else None
    battle = survey.fight(force, scaled(opposition, margin))
    assault = survey.fight(battle.ours, scaled(mission.defenses, margin))
    return battle.our_losses + assault.our_losses if battle.wins and assault.wins else None


def _choose(mind: Mind, mission: _Mission, squads: Sequence[Squad], help: float) -> list[Squad]:
    """The smallest force that succeeds against that share of the help, and loses little more."""
    opposition = combined([mission.guards, scaled(mission.help, help)])
    least = _losses(mind, mission, opposition, together(squads))
    stake = worth(opposition) + worth(mission.defenses) * (not mission.is_ours)
    if least is None or least > stake + _PRIZES_WORTH_LOSING * prize(mission.planet):
        return []

    def suffices(force: Force) -> bool:
        losses = _losses(mind, mission, opposition, force)
        return losses is not None and losses <= 1.25 * least + prize(mission.planet) / 4

    return fewest(squads, suffices)


def _undertake(mind: Mind, mission: _Mission, turns: int, shares_of_help: Sequence[float]) -> bool:
    planet = mission.planet
    battles = 0 if mission.is_ours else bool(mission.guards) + bool(mission.defenses)
    logistics = min(2, 1 + battles) if mission.guards or not mission.is_ours else 0
    squads = mind.roster.within(turns, planet, logistics)
    for share in shares_of_help if mission.help else shares_of_help[:1]:
        if chosen := _choose(mind, mission, squads, share):
            mind.roster.send(chosen, planet.name if turns == 1 else planet.system)
            return True
    return False


def _by_prize(planets: Iterable[Planet]) -> list[Planet]:
    return sorted(planets, key=prize, reverse=True)


# Defending


def relieve(mind: Mind) -> None:
    survey = mind.survey
    for planet in _by_prize(survey.realm):
        if not survey.has_enemy_in_orbit(planet):
            continue
        mission = _mission(mind, planet)
        last = planet.falls_on - mind.view.turn + 1 if planet.falls_on else inf
        in_time = (turns for turns in _TURNS_TO_RELIEVE if turns <= last)
        if (
            next((it for it in in_time if _undertake(mind, mission, it, (1, _LIKELY_HELP, 0))), 0)
            != 1
        ):
            # Even a hopeless battle costs each besieger a point of Logistics.
            _risk_a_ship(mind, planet, prize(planet) / 3)


def guard(mind: Mind, *, against_raids: bool) -> None:
    """A raid is one planet's share of the ships that could come. Defenses may see to it."""
    survey, roster = mind.survey, mind.roster
    for planet in _by_prize(survey.realm):
        mission = _mission(mind, planet)
        if planet.name in roster.bound.values() or not (mission.help or mission.guards):
            continue
        share = _LIKELY_HELP if against_raids else 1
        raid = combined([mission.guards, scaled(mission.help, share)])
        if not survey.fight(mission.defenses, raid).wins:
            shares = (1, share, 1 / sum(mission.help.values(), 1)) if against_raids else (1,)
            _undertake(mind, mission, 1, shares)


# Attacking


def attack(mind: Mind) -> None:
    survey = mind.survey
    missions = [_mission(mind, planet) for planet in _targets(mind)]
    begun = []
    for mission in missions:
        planet = mission.planet
        is_expected = mind.plan.seat in planet.besiegers
        shares = (1,) if is_expected or not mind.temperament.raids else (1, _LIKELY_HELP)
        if _is_open(mind, planet) and _undertake(mind, mission, 1, shares):
            begun.append(mission)
    left = [mission for mission in missions if mission not in begun]
    for mission in begun:
        _hasten(mind, mission.planet)
    for mission in left:
        if mission.planet.owner and _is_open(mind, mission.planet):
            _raid(mind, mission)
    for turns in _TURNS_OF_TRAVEL:
        if turns <= survey.turns_left and mind.roster.free:
            left = [it for it in left if not _undertake(mind, it, turns, (1, _LIKELY_HELP))]


def _is_open(mind: Mind, planet: Planet) -> bool:
    """Whether fighting there can begin this turn."""
    there = [planet.owner] if planet.owner else [it.nation for it in mind.survey.in_orbit(planet)]
    return any(map(mind.survey.may_fight_now, there))


def _targets(mind: Mind) -> list[Planet]:
    """Enemy planets, and free ones on which an enemy has its eye."""
    survey, first = mind.survey, leader(mind.view)

    def appeal(planet: Planet) -> float:
        progress = 2 + planet.turns_defenseless if mind.plan.seat in planet.besiegers else 1
        threat = 1.5 if planet.owner == first else 1
        return prize(planet) * progress * threat / (2 + survey.jumps_from_us[planet.system])

    targets = [
        planet
        for planet in survey.planets_within(len(mind.view.systems))
        if survey.is_enemy(planet.owner) or (not planet.owner and survey.has_enemy_in_orbit(planet))
    ]
    return sorted(targets, key=appeal, reverse=True)[:_TARGETS_WEIGHED]


def _hasten(mind: Mind, planet: Planet) -> None:
    """A larger ship shortens the holdout."""

    def wait(squads: Iterable[Squad]) -> int:
        classes = (ship.hull_class for squad in squads for ship in squad.ships)
        return max(planet.turns_defenseless, turns_held(planet, classes, mind.view.options))

    sent = [squad for squad, place in mind.roster.bound.items() if place == planet.name]
    spare = mind.roster.within(1, planet, logistics=1) if planet.owner else []
    best = min(spare, key=lambda squad: (wait([squad]), squad.worth), default=None)
    if best and wait([best]) < wait(sent):
        mind.roster.send([best], planet.name)


def _raid(mind: Mind, mission: _Mission) -> None:
    """It stops an unguarded planet's output, or shows what the guards are made of."""
    survey, planet = mind.survey, mission.planet
    met = survey.in_orbit(planet) if mission.guards else survey.defenses(planet)
    hidden = worth(survey.force(ship for ship in met if ship.design is None))
    _risk_a_ship(mind, planet, hidden / 20 if met else planet.full_output.total)


def _risk_a_ship(mind: Mind, planet: Planet, stake: float) -> None:
    squads = mind.roster.within(1, planet, logistics=1) if mind.temperament.raids else ()
    cheapest = min(squads, key=lambda squad: squad.worth, default=None)
    if cheapest and cheapest.worth <= stake:
        mind.roster.send([cheapest], planet.name)
