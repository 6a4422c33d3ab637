"""Late joiners: a new home beyond the quietest system, a grant, and three protected turns."""

from math import dist
from random import Random
from statistics import fmean, median_low

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.games.return_to_olympus.model.gates import distances, link
from campaigns.games.return_to_olympus.model.limits import MAX_PLANETS, MAX_SYSTEMS
from campaigns.games.return_to_olympus.model.naming import NAMES, endless, folded, untaken
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.sequence import record_standings
from campaigns.games.return_to_olympus.setup.galaxy import (
    START,
    add_planet,
    add_system,
    check_new_nation,
    settle,
)
from campaigns.games.return_to_olympus.setup.generator import (
    APPROACH_WEALTH,
    HOME_WEALTH,
    draw_planets,
)
from campaigns.games.return_to_olympus.setup.layout import free_spot, position

PROTECTED_TURNS = 3


def admit(state: State, seat: str) -> list[Event]:
    if state.result is not None:
        raise Illegal("The game is over.")
    if state.live:
        raise Illegal("Battles are being fought. A nation can join once the next turn opens.")
    check_new_nation(state, seat)
    chance = Random(len(state.planets))
    approach = draw_planets(APPROACH_WEALTH, chance)
    home = [START.home, *draw_planets(HOME_WEALTH, chance)]
    if (
        len(state.systems) + 2 > MAX_SYSTEMS
        or len(state.planets) + len(approach + home) > MAX_PLANETS
    ):
        raise Illegal("The galaxy is as large as it may be, and has no room for another home.")
    grant, edge = _grant(state), _quietest_system(state)
    system = _extend(state, _extend(state, edge, approach), home)
    homeworld = state.systems[system].planets[0]
    nation = settle(state, seat, state.planets[homeworld])
    nation.protected_until = state.turn + PROTECTED_TURNS - 1
    nation.credit("Late joiner's grant", grant)
    nation.credit("Income", state.planets[homeworld].output)
    record_standings(state)
    news = (
        f"A new nation has appeared: {seat}, on {homeworld} in {system}, two Gates beyond {edge}. "
        f"It can be in no war until turn {nation.protected_until + 1}."
    )
    return [
        public(Kind.NEW_NATION, news, seat, place=homeworld, notable=True),
        *(private(Kind.LEDGER, line, seat) for line in nation.ledger.lines()),
    ]


def _grant(state: State) -> Resources:
    """The middle nation's output, which is public, for each protected turn."""
    outputs = [sum(p.output.total for p in realm) for realm in state.realms().values() if realm]
    each = median_low(outputs or [0]) * PROTECTED_TURNS // 2
    return Resources(each, each)


def _quietest_system(state: State) -> str:
    """Farthest from any owned planet; then the least developed; then the nearest the map's edge."""
    systems = state.systems.values()
    jumps = distances(state.systems, *(p.system for p in state.planets.values() if p.owner))
    centre = (fmean(system.x for system in systems), fmean(system.y for system in systems))
    return max(
        [system for system in systems if system.name in jumps] or systems,
        key=lambda system: (
            jumps.get(system.name, 0),
            -sum(state.planets[planet].skydock for planet in system.planets),
            round(dist(position(system), centre), 2),
        ),
    ).name


def _extend(state: State, beside: str, planets: list[Resources]) -> str:
    taken = folded((*state.systems, *state.planets))
    system = next(untaken(endless(NAMES["systems"]), taken))
    add_system(state, system, free_spot(state.systems, beside))
    link(state.systems, beside, system)
    names = untaken(endless(NAMES["planets"]), taken)
    for resources in planets:
        add_planet(state, next(names), system, resources)
    return system
