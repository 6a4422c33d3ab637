"""The Web's plan: guard the Generator, bar the ways to it, and hunt the U.N.'s runners."""

from dataclasses import dataclass, replace
from random import Random

from campaigns.games.olympica.computer import guesses
from campaigns.games.olympica.computer.gunnery import WORTH
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Terrain, Unit
from campaigns.games.olympica.rules import movement, reinforcements
from campaigns.games.olympica.rules.movement import Move
from campaigns.games.olympica.rules.reinforcements import Enter
from campaigns.games.olympica.setup import suggestions
from campaigns.games.olympica.view import View
from campaigns.players.search import Search
from campaigns.wargame.phases import Moment
from campaigns.wargame.units import id_order

_WORTH_MOVING = 0.3
_OFFENCE = 0.08
"""Of being in range of a raider, for each point of its worth."""
_CORDON = 2.5
_TARGETS_EACH = 3


def is_well_hidden(view: View) -> bool:
    """False for a set-up in which the first tunnels would take only dummies underground."""
    view, dug = replace(view, now=Moment(1, Side.WEB, Stage.TUNNEL)), set(view.tunnels)
    while dig := suggestions.next_tunnel(view):
        dug.add(dig.hex)
        tunnels = {**view.tunnels, dig.hex: dig.tunnel}
        view = replace(view, tunnels=tunnels, tunnels_left=view.tunnels_left - 1)
    return not view.generator or view.generator.hex in dug or dug.isdisjoint(view.hideouts)


def reinforce(view: View) -> Enter | None:
    home = next(iter(guesses.suspects(view))).hex
    for counter in reinforcements.available(view)[:1]:
        ways = reinforcements.destinations(view, counter)
        free = [spot for spot in ways if not view.holds(spot, Side.UN)]
        if free:
            return Enter(counter.id, (min(free, key=lambda it: home.distance(it.hex)),))
    return None


def move(view: View, search: Search) -> Move | None:
    posts = _posts(view)
    spare = [unit for unit in movement.movers(view) if unit.spot not in posts]
    if order := _guard(view, spare, posts):
        return order
    for unit in sorted(spare, key=lambda it: id_order(it.id)):
        if (spot := _Cordon(view, unit).best(search)) != unit.spot:
            return Move(unit.id, (spot,))
    return None


def _posts(view: View) -> list[Spot]:
    """A dummy is guarded like a face-down Generator, or the guards would tell them apart."""
    if view.generator and not view.generator.hidden:
        return [view.generator.spot]
    return sorted({it.spot for it in view.force(Side.WEB) if not it.fights})


def _guard(view: View, spare: list[Unit], posts: list[Spot]) -> Move | None:
    """The farthest unit that can goes to an empty post, or assaults whoever has taken it."""
    for post in posts:
        near = [it for it in spare if it.hex.distance(post.hex) <= movement.allowance(view, it)]
        for unit in sorted(near, key=lambda it: -it.hex.distance(post.hex)):
            if not view.fighter(post, Side.WEB) and post in movement.destinations(view, unit):
                return Move(unit.id, (post,))
    return None


@dataclass(frozen=True, slots=True)
class _Reply:
    goal: Spot
    """Where the U.N. makes for."""
    guns: list[Unit]
    """Those that would fire at this unit, if they could."""


class _Cordon:
    """Scores each place that one spare unit could stand in."""

    def __init__(self, view: View, unit: Unit) -> None:
        self._view, self._unit, self._chances = view, unit, guesses.suspects(view)
        self._raiders = view.force(Side.UN)
        self._targets = len(view.force(Side.WEB))

    def best(self, search: Search) -> Spot:
        view, unit = self._view, self._unit
        spots = [it for it in movement.destinations(view, unit) if not view.holds(it, Side.UN)]
        merits = {spot: self._offence(spot) + search.chance.random() / 10 for spot in spots}
        # Moving turns a unit face-up, so a hidden one needs a better reason.
        merits[unit.spot] = self._offence(unit.spot) + _WORTH_MOVING * (1 + unit.hidden)
        goals = guesses.likeliest(self._chances)
        ranked = sorted(
            merits,
            key=lambda it: -merits[it] - sum(self._post(it, to) for to in goals) / len(goals),
        )
        return search.best(
            ranked,
            self._imagine,
            lambda spot, it: merits[spot] + self._post(spot, it.goal) - self._risk(spot, it),
            repeats=2,
        )

    def _imagine(self, chance: Random) -> _Reply:
        guns = [it for it in self._raiders if chance.random() * self._targets < _TARGETS_EACH]
        return _Reply(guesses.guess(self._chances, chance), guns)

    def _post(self, spot: Spot, goal: Spot) -> float:
        view, away = self._view, goal.hex.distance(spot.hex)
        if goal.underground:
            bars = spot.underground and away <= 3
        else:
            bars = away == 1 and not spot.underground
        can_relieve = away <= view.stats(self._unit).movement
        on_cliff = view.terrain(spot) is Terrain.CLIFF
        return _CORDON * bars + 2 * can_relieve - 0.7 * max(away, 1) - 2 * on_cliff

    def _offence(self, spot: Spot) -> float:
        reach = self._view.stats(self._unit).range
        near = (it for it in self._raiders if it.hex.distance(spot.hex) <= reach)
        return _OFFENCE * max(
            (WORTH[it.type] for it in near if it.type is not Kind.LASER_TANK), default=0
        )

    def _risk(self, spot: Spot, reply: _Reply) -> float:
        """The share of a sure kill that the guns could bring to bear."""
        view = self._view
        fire = sum(
            stats.strength
            for it in reply.guns
            if it.hex.distance(spot.hex) <= (stats := view.stats(it)).range + stats.movement
        )
        return 0 if spot.underground else min(1, fire / view.stats(self._unit).strength / 4)
