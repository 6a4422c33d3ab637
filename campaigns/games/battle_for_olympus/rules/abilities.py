"""Special Abilities: what holds for all of them.

Each is written for "the mover" and "the enemy", so a Mirror performs it unchanged from its own
square. Every use must change something (ruling).
"""

from collections.abc import Sequence
from typing import ClassVar

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.position import Position, Target
from campaigns.games.battle_for_olympus.rules.figure_orders import FigureOrder, written

_EXAMPLES = 4


class AbilityOrder(FigureOrder):
    """Its verb is the ability's name."""

    @classmethod
    def performed(cls, position: Position, start: Square) -> type[FigureOrder]:
        super().performed(position, start)
        piece, named = position.pieces[start], Ability(cls.form.verb)
        figure, own, power = piece.figure, piece.figure.ability, position.power(start)
        if not position.abilities:
            raise Illegal("This is the basic game, without abilities. Write: move FIGURE TO.")
        if own not in (named, Ability.MIRROR):
            raise Illegal(f"The ability of {figure} is {own.title()}, not {named.title()}.")
        if piece.spent:
            raise Illegal(
                f"{figure} has already used {own.title()}. An ability works once a game "
                "(Special Abilities), but the figure can still move."
            )
        if power is None:
            raise Illegal(
                f"{figure} can only copy an ability that the enemy has just used (Mirror)."
            )
        if named not in (own, power):
            raise Illegal(f"{figure} can copy {power.title()} now, not {named.title()} (Mirror).")
        return cls

    @classmethod
    def why_not(cls, position: Position, start: Square, named: Sequence[Target]) -> str:
        figure, ability = position.pieces[start].figure, Ability(cls.form.verb)
        rule = f"{ability.title()}: {ability.summary}"
        # The likeliest meanings come first: those that end where it ends, or share its squares.
        nearest = sorted(
            cls.actions(position, start),
            key=lambda it: (it.targets[-1:] != tuple(named[-1:]), -len({*it.targets} & {*named})),
        )
        if not nearest:
            return f"From {start}, {figure} has no way to {ability} that changes anything. {rule}"
        examples = listing((f'"{written(position, it)}"' for it in nearest[:_EXAMPLES]), "or")
        slips = cls.slips(position, [target for target in named if isinstance(target, Square)])
        slip = f": {slips[0]}" if slips else ""
        return f"{figure} cannot {ability} like that{slip}. {rule} Try {examples}."

    @staticmethod
    def slips(position: Position, named: Sequence[Square]) -> list[str]:
        """The commonest mistake: naming a square that does not hold what the ability needs."""
        return [f"{piece.figure} is on {at}" for at in named if (piece := position.pieces.get(at))]


class AimedAtEnemy(AbilityOrder):
    """Its first target is an enemy figure."""

    questions: ClassVar[Sequence[str]] = ("Which enemy?",)

    @staticmethod
    def slips(position: Position, named: Sequence[Square]) -> list[str]:
        enemies = position.squares_of(position.to_move.enemy)
        return [f"{at} has no enemy" for at in named[:1] if at not in enemies]
