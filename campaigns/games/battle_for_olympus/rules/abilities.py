"""Special Abilities: every legal use of each, in the rulebook's order.

Each is written for "the mover" and "the enemy", so a Mirror performs it unchanged from its own
square.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple

from campaigns.games.battle_for_olympus.model.board import (
    DIAGONAL,
    STRAIGHT,
    Line,
    Square,
    neighbours,
    ray,
    squares,
)
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.position import Action, Position, Shift
from campaigns.games.battle_for_olympus.rules.movement import clear_part, slides, travel

HOWL_TOKENS = 3
QUEST_STEPS = 3


def uses(position: Position, start: Square) -> list[Action]:
    """All that the figure on `start` can do with its ability. Each changes something (ruling)."""
    ability = position.power(start)
    return list(_USES[ability](position, start)) if ability else []


class _Sighting(NamedTuple):
    """The first figure along a row or a column."""

    before: tuple[Square, ...]
    square: Square
    beyond: tuple[Square, ...]
    """The clear squares behind it."""
    is_enemy: bool


def _sightings(position: Position, start: Square) -> Iterator[_Sighting]:
    for direction in STRAIGHT:
        line = ray(position.size, start, direction)
        before = clear_part(line, position.pieces)
        if rest := line[len(before) :]:
            is_enemy = position.pieces[rest[0]].figure.side is not position.to_move
            yield _Sighting(before, rest[0], clear_part(rest[1:], position.pieces), is_enemy)


def _holds_tokens(position: Position, area: tuple[Square, ...]) -> bool:
    return any(not tokens.isdisjoint(area) for tokens in position.tokens.values())


def howl(position: Position, start: Square) -> Iterator[Action]:
    if enemy := sorted(position.tokens[position.to_move.enemy]):
        for chosen in combinations(enemy, min(HOWL_TOKENS, len(enemy))):
            yield Action(start, Ability.HOWL, chosen, claimed=chosen)


def shortcut(position: Position, start: Square) -> Iterator[Action]:
    yield from slides(position, start, DIAGONAL, Ability.SHORTCUT)


def jump(position: Position, start: Square) -> Iterator[Action]:
    for before, jumped, beyond, _ in _sightings(position, start):
        for steps in range(len(beyond)):
            action = travel((start, *before, jumped, *beyond[: steps + 1]), Ability.JUMP)
            yield action._replace(claimed=(start, *before, *beyond[:steps]))


def assault(position: Position, start: Square) -> Iterator[Action]:
    around = neighbours(position.size, start, STRAIGHT + DIAGONAL)
    if _holds_tokens(position, around):
        yield Action(start, Ability.ASSAULT, (), cleared=around)


def freeze(position: Position, start: Square) -> Iterator[Action]:
    for seen in _sightings(position, start):
        if seen.is_enemy and not position.pieces[seen.square].frozen:
            yield Action(start, Ability.FREEZE, (seen.square,), frozen=seen.square)


def outflank(position: Position, start: Square) -> Iterator[Action]:
    for direction in STRAIGHT:
        to_edge = ray(position.size, start, direction)
        from_edge = ray(position.size, start, direction.opposite)[::-1]
        way = clear_part(to_edge + from_edge, position.pieces)
        for steps in range(len(to_edge), len(way)):
            yield travel((start, *way[: steps + 1]), Ability.OUTFLANK)


def entice(position: Position, start: Square) -> Iterator[Action]:
    for pulled in (seen.square for seen in _sightings(position, start) if seen.is_enemy):
        occupied = position.pieces.keys() - {pulled}
        for direction in STRAIGHT:
            way = clear_part(ray(position.size, start, direction), occupied)
            for steps, end in enumerate(way):
                route, shifts = (
                    (start, *way[: steps + 1]),
                    (Shift(start, end), Shift(pulled, start)),
                )
                yield Action(
                    start, Ability.ENTICE, (pulled, end), route, way[:steps], (end,), shifts
                )


def curse(position: Position, start: Square) -> Iterator[Action]:
    row = tuple(Square(file, start.rank) for file in range(position.size))
    column = tuple(Square(start.file, rank) for rank in range(position.size))
    for line, area in ((Line.ROW, row), (Line.COLUMN, column)):
        if _holds_tokens(position, area):
            yield Action(start, Ability.CURSE, (line,), cleared=area)


def sing(position: Position, start: Square) -> Iterator[Action]:
    beside = neighbours(position.size, start, STRAIGHT)
    free = tuple(square for square in beside if square not in position.pieces)
    if not position.tokens[position.to_move].issuperset(free):
        yield Action(start, Ability.SING, (), claimed=free)


def hunt(position: Position, start: Square) -> Iterator[Action]:
    for before, prey, _, is_enemy in _sightings(position, start):
        if is_enemy:
            action = travel((start, *before, prey), Ability.HUNT)
            yield action._replace(shifts=(Shift(start, None), Shift(prey, None)))


def fly(position: Position, start: Square) -> Iterator[Action]:
    return (it for it in _flights(position.size, start) if it.route[-1] not in position.pieces)


@cache
def _flights(size: int, start: Square) -> list[Action]:
    return [travel((start, end), Ability.FLY) for end in squares(size)]


def quest(position: Position, start: Square) -> Iterator[Action]:
    occupied = position.pieces.keys()
    return (it for it in _quests(position.size, (start,)) if occupied.isdisjoint(it.targets))


@cache
def _quests(size: int, route: tuple[Square, ...]) -> list[Action]:
    """On an empty board, every quest that continues `route`. None visits a square twice."""
    found = []
    for step in neighbours(size, route[-1], STRAIGHT):
        if step not in route:
            longer = (*route, step)
            found.append(travel(longer, Ability.QUEST)._replace(targets=longer[1:]))
            found += _quests(size, longer) if len(route) < QUEST_STEPS else []
    return found


def push(position: Position, start: Square) -> Iterator[Action]:
    for before, pushed, beyond, _ in _sightings(position, start):
        for steps, shoved_to in enumerate(beyond):
            action = travel((start, *before, pushed, *beyond[:steps]), Ability.PUSH)
            yield action._replace(
                cleared=(*action.cleared, shoved_to),
                shifts=(*action.shifts, Shift(pushed, shoved_to)),
            )


def run(position: Position, start: Square) -> Iterator[Action]:
    for out in slides(position, start):
        if not position.tokens[position.to_move].issuperset(visited := out.route[1:]):
            yield Action(start, Ability.RUN, out.targets, out.route, claimed=visited)


_USES: Mapping[Ability, Callable[[Position, Square], Iterator[Action]]] = {
    Ability.HOWL: howl,
    Ability.SHORTCUT: shortcut,
    Ability.JUMP: jump,
    Ability.ASSAULT: assault,
    Ability.FREEZE: freeze,
    Ability.OUTFLANK: outflank,
    Ability.ENTICE: entice,
    Ability.CURSE: curse,
    Ability.SING: sing,
    Ability.HUNT: hunt,
    Ability.FLY: fly,
    Ability.QUEST: quest,
    Ability.PUSH: push,
    Ability.RUN: run,
}
