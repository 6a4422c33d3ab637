"""Each planet's fighting, run until it is over or a player must choose.

Planets share no ships and no dice, so their fronts can move side by side, in any order.
"""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.dice import Dice
from campaigns.core.errors import Illegal
from campaigns.core.events import Event, Subject
from campaigns.games.return_to_olympus.model.state import Ship, State
from campaigns.games.return_to_olympus.rules.battle.engagement import (
    Declarations,
    conclude,
    meet_in_orbit,
)
from campaigns.games.return_to_olympus.rules.battle.fight import Fight
from campaigns.games.return_to_olympus.rules.battle.live import NOT_FIGHTING, LiveOrder, own_battles
from campaigns.games.return_to_olympus.rules.battle.siege import assault, invest
from campaigns.games.return_to_olympus.rules.battle.tactics import act_by_doctrine
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind, public
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.rules.viewing import view_of_fronts


def open_fronts(state: State, declarations: Declarations, dice: Dice) -> list[Event]:
    events = []
    orbits = state.orbits()
    for planet in list(state.planets.values()):
        ships = orbits.get(planet.name, [])
        if not planet.besieged and all(ship.nation == planet.owner for ship in ships):
            continue
        fight = meet_in_orbit(state, planet.name, ships, declarations, dice)
        front = _run(fight, ships, dice) if fight else _besiege(state, planet.name, ships, dice)
        events += _pictured(front)
    events.sort(key=lambda event: not event.topic and event.kind != Kind.BATTLE)
    for battle in state.live_battles():
        text = f"Battle is joined at {battle.planet}, and will be fought live."
        nations = (side.nation for side in battle.sides)
        events.append(public(Kind.LIVE_BATTLE, text, *nations, place=battle.planet))
    return events


def _run(fight: Fight, ships: Sequence[Ship], dice: Dice) -> list[Event]:
    """`ships` are all that were in the orbit, whether they fight or not."""
    state, battle = fight.state, fight.battle
    while battle.outcome is None and battle.sides[battle.side_to_act].by_doctrine:
        act_by_doctrine(fight)
    if battle.outcome is None:
        return fight.events
    digest = conclude(fight)
    events = [*fight.events, digest]
    if battle.siege:
        return events
    left = [ship for ship in ships if ship.name in state.ships and ship.at == battle.planet]
    handed_over = [side.nation for side in battle.sides if side.by_doctrine]
    return events + _besiege(state, battle.planet, left, dice, handed_over if state.live else ())


def _besiege(
    state: State, planet: str, ships: Sequence[Ship], dice: Dice, handed_over: Sequence[str] = ()
) -> list[Event]:
    events = invest(state, state.planets[planet], ships)
    if fight := assault(state, state.planets[planet], ships, dice):
        for side in fight.battle.sides:
            side.by_doctrine |= side.nation in handed_over
        events += _run(fight, ships, dice)
    return events


def _pictured(events: list[Event]) -> list[Event]:
    """The last line for a planet's post carries its picture."""
    for index in reversed(range(len(events))):
        if topic := events[index].topic:
            events[index] = replace(events[index], picture=Subject("battle", topic))
            break
    return events


def finish_fronts(state: State, dice: Dice) -> list[Event]:
    events = []
    orbits = state.orbits()
    while battles := state.live_battles():
        for battle in battles:
            for side in battle.sides:
                side.by_doctrine = True
            events += _pictured(_run(Fight(state, battle, dice), orbits[battle.planet], dice))
        orbits = state.orbits()
    return events


def choose(state: State, seat: str, order: CampaignOrder, dice: Dice) -> list[Event]:
    """A player's choice in a live battle."""
    view = view_of_fronts(state, seat)
    if not own_battles(view):
        raise Illegal(NOT_FIGHTING)
    if not isinstance(order, LiveOrder):
        raise Illegal("This turn's orders are fixed. In battle you can fire, retreat or hand over.")
    fight = order.carry_out(Plan(view), lambda at: Fight(state, state.battles[at][-1], dice))
    return _pictured(_run(fight, state.orbits()[fight.battle.planet], dice))
