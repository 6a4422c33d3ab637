"""Hero Abilities, in the rulebook's order."""

from collections.abc import Iterator, Sequence
from functools import cache

from campaigns.games.battle_for_olympus.model.board import (
    STRAIGHT,
    Line,
    Square,
    neighbours,
    squares,
)
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.position import Action, Position, Shift, Target
from campaigns.games.battle_for_olympus.rules.abilities import AbilityOrder, AimedAtEnemy
from campaigns.games.battle_for_olympus.rules.figure_orders import figure_order
from campaigns.games.battle_for_olympus.rules.routes import sightings, slides, travel

RULE = "Hero Abilities"
QUEST_STEPS = 3


@figure_order("curse FIGURE row|column", rule=RULE)
class Curse(AbilityOrder):
    telling = "curses the {targets} of {start}"
    questions = ("Which line?",)

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        row = tuple(Square(file, start.rank) for file in range(position.size))
        column = tuple(Square(start.file, rank) for rank in range(position.size))
        for line, area in ((Line.ROW, row), (Line.COLUMN, column)):
            if position.has_tokens_in(area):
                yield Action(start, Ability.CURSE, (line,), cleared=area)

    @staticmethod
    def meant_by(square: Square, start: Square) -> Target:
        """A square stands for its line."""
        if (square.rank == start.rank) == (square.file == start.file):
            return square
        return Line.ROW if square.rank == start.rank else Line.COLUMN

    @staticmethod
    def slips(position: Position, named: Sequence[Square]) -> list[str]:
        return []


@figure_order("sing FIGURE", rule=RULE)
class Sing(AbilityOrder):
    telling = "sings on {start}"

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        beside = neighbours(position.size, start, STRAIGHT)
        free = tuple(square for square in beside if square not in position.pieces)
        if not position.tokens[position.to_move].issuperset(free):
            yield Action(start, Ability.SING, (), claimed=free)


@figure_order("hunt FIGURE ENEMY", rule=RULE)
class Hunt(AimedAtEnemy):
    telling = "hunts {other} on {end}, and both leave the game"

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        for before, prey, _, is_enemy in sightings(position, start):
            if is_enemy:
                action = travel((start, *before, prey), Ability.HUNT)
                yield action._replace(shifts=(Shift(start, None), Shift(prey, None)))


@figure_order("fly FIGURE TO", rule=RULE)
class Fly(AbilityOrder):
    telling = "flies {start}–{end}"

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        return (it for it in _flights(position.size, start) if it.route[-1] not in position.pieces)


@cache
def _flights(size: int, start: Square) -> list[Action]:
    return [travel((start, end), Ability.FLY) for end in squares(size)]


@figure_order("quest FIGURE STEP [STEP [STEP]]", rule=RULE)
class Quest(AbilityOrder):
    telling = "quests {route}"
    questions = ("Where is the first step?", "And the second?", "And the third?")

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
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


@figure_order("push FIGURE TO", rule=RULE)
class Push(AbilityOrder):
    telling = "moves {start}–{end} and pushes {other} to {other_end}"
    questions = ("Where does your own figure stop?",)

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        for before, pushed, beyond, _ in sightings(position, start):
            for steps, shoved_to in enumerate(beyond):
                action = travel((start, *before, pushed, *beyond[:steps]), Ability.PUSH)
                yield action._replace(
                    cleared=(*action.cleared, shoved_to),
                    shifts=(*action.shifts, Shift(pushed, shoved_to)),
                )

    @staticmethod
    def slips(position: Position, named: Sequence[Square]) -> list[str]:
        return []


@figure_order("run FIGURE TURNING-SQUARE", rule=RULE)
class Run(AbilityOrder):
    telling = "runs {start}–{end} and back"
    questions = ("Turn back where?",)

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        for out in slides(position, start):
            if not position.tokens[position.to_move].issuperset(visited := out.route[1:]):
                yield Action(start, Ability.RUN, out.targets, out.route, claimed=visited)
