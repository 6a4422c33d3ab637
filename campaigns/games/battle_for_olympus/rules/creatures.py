"""Creature Abilities, in the rulebook's order."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from campaigns.games.battle_for_olympus.model.board import (
    DIAGONAL,
    STRAIGHT,
    Square,
    neighbours,
    ray,
)
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.position import Action, Position, Shift, Target
from campaigns.games.battle_for_olympus.rules.abilities import AbilityOrder, AimedAtEnemy
from campaigns.games.battle_for_olympus.rules.figure_orders import figure_order
from campaigns.games.battle_for_olympus.rules.routes import clear_part, sightings, slides, travel

RULE = "Creature Abilities"
HOWL_TOKENS = 3


@figure_order("howl FIGURE TOKEN TOKEN TOKEN", rule=RULE)
class Howl(AbilityOrder):
    telling = "howls at {targets}"
    questions = ("Which token first?", "Which token next?", "Which token last?")

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        if enemy := sorted(position.tokens[position.to_move.enemy]):
            for chosen in combinations(enemy, min(HOWL_TOKENS, len(enemy))):
                yield Action(start, Ability.HOWL, chosen, claimed=chosen)

    @staticmethod
    def following(action: Action, named: tuple[Target, ...]) -> tuple[Target, ...] | None:
        """The tokens may be named in any order."""
        rest = tuple(target for target in action.targets if target not in named)
        return rest if len(rest) + len(named) == len(action.targets) else None

    @staticmethod
    def slips(position: Position, named: Sequence[Square]) -> list[str]:
        enemy = position.to_move.enemy
        held = position.tokens[enemy]
        return [f"{at} has no {enemy.colour} token" for at in named if at not in held]


@figure_order("shortcut FIGURE TO", rule=RULE)
class Shortcut(AbilityOrder):
    telling = "takes a shortcut {start}–{end}"

    @staticmethod
    def actions(position: Position, start: Square) -> list[Action]:
        return slides(position, start, DIAGONAL, Ability.SHORTCUT)


@figure_order("jump FIGURE TO", rule=RULE)
class Jump(AbilityOrder):
    telling = "jumps {start}–{end}"

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        for before, jumped, beyond, _ in sightings(position, start):
            for steps in range(len(beyond)):
                action = travel((start, *before, jumped, *beyond[: steps + 1]), Ability.JUMP)
                yield action._replace(claimed=(start, *before, *beyond[:steps]))


@figure_order("assault FIGURE", rule=RULE)
class Assault(AbilityOrder):
    telling = "assaults around {start}"

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        around = neighbours(position.size, start, STRAIGHT + DIAGONAL)
        if position.has_tokens_in(around):
            yield Action(start, Ability.ASSAULT, (), cleared=around)


@figure_order("freeze FIGURE ENEMY", rule=RULE)
class Freeze(AimedAtEnemy):
    telling = "freezes {other} on {targets}"

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        for seen in sightings(position, start):
            if seen.is_enemy and not position.pieces[seen.square].frozen:
                yield Action(start, Ability.FREEZE, (seen.square,), frozen=seen.square)


@figure_order("outflank FIGURE TO", rule=RULE)
class Outflank(AbilityOrder):
    telling = "outflanks {start}–{end}"

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        for direction in STRAIGHT:
            to_edge = ray(position.size, start, direction)
            from_edge = ray(position.size, start, direction.opposite)[::-1]
            way = clear_part(to_edge + from_edge, position.pieces)
            for steps in range(len(to_edge), len(way)):
                yield travel((start, *way[: steps + 1]), Ability.OUTFLANK)


@figure_order("entice FIGURE ENEMY TO", rule=RULE)
class Entice(AimedAtEnemy):
    telling = "entices {other} to {start} and moves to {end}"
    questions = ("Pull which enemy?", "Then move where?")

    @staticmethod
    def actions(position: Position, start: Square) -> Iterator[Action]:
        for pulled in (seen.square for seen in sightings(position, start) if seen.is_enemy):
            occupied = position.pieces.keys() - {pulled}
            for direction in STRAIGHT:
                way = clear_part(ray(position.size, start, direction), occupied)
                for steps, end in enumerate(way):
                    route = (start, *way[: steps + 1])
                    shifts = (Shift(start, end), Shift(pulled, start))
                    yield Action(
                        start, Ability.ENTICE, (pulled, end), route, way[:steps], (end,), shifts
                    )
