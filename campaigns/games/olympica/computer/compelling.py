"""The computer's compulsions: onto bad ground, and out of reach of the Generator."""

from campaigns.games.olympica.computer import guesses
from campaigns.games.olympica.computer.gunnery import WORTH
from campaigns.games.olympica.model.pieces import Drop, Kind, Path, Spot, Terrain, Unit
from campaigns.games.olympica.rules import compulsion, terrain
from campaigns.games.olympica.rules.compulsion import Compel
from campaigns.games.olympica.view import View
from campaigns.players.search import Search

_OUT_OF_PLAY = 0.4
"""A turn in which a unit cannot strike, as a share of its worth."""


def march(view: View, search: Search) -> Compel | None:
    chances = guesses.suspects(view)

    def harm(option: tuple[Unit, Path], goal: Spot) -> float:
        unit, path = option
        stranded = view.terrain(path[-1]) is Terrain.CLIFF
        moved = _menace(view, unit, unit.spot, goal, 1) - _menace(view, unit, path[-1], goal, 1)
        return WORTH[unit.type] * (terrain.peril(view, unit, path) + stranded / 10 + moved)

    likeliest = next(iter(chances))
    harms = {
        (unit, path): harm((unit, path), likeliest)
        for unit in compulsion.subjects(view)
        for path in compulsion.destinations(view, unit).values()
    }
    if not (options := sorted((it for it in harms if harms[it] > 0), key=lambda it: -harms[it])):
        return None
    unit, path = search.best(options, lambda chance: guesses.guess(chances, chance), harm)
    return Compel(unit.id, path[-1:])


def shift(view: View) -> Compel | None:
    """Only a drop near the Generator can be shifted, so this has no secret left to keep."""
    counters, generator = {it.id: it for it in view.falling}, view.generator

    def strength(drop: Drop) -> float:
        assert generator
        return sum(
            WORTH[(unit := counters[id].at(Spot(hex))).type]
            * (
                _menace(view, unit, unit.spot, generator.spot, 0)
                - terrain.peril(view, unit, (unit.spot,))
            )
            for id, hex in drop
        )

    harms = {
        shifted[0]: strength(drop) - strength(shifted)
        for drop in compulsion.drops_in_range(view)
        for shifted in compulsion.shifts(view, drop)
    }
    best = max(harms, key=harms.__getitem__, default=None)
    return best and Compel(best.unit, (Spot(best.hex),))


def _menace(view: View, unit: Unit, spot: Spot, goal: Spot, moves: int) -> float:
    """Of a unit that has this many moves before it fires."""
    stats, away = view.stats(unit), goal.hex.distance(spot.hex)
    last_step = stats.movement if unit.type is Kind.LIGHT_INFANTRY else stats.range
    return _OUT_OF_PLAY * (away <= moves * stats.movement + last_step) + 0.5 / (1 + away)
