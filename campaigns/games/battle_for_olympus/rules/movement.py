"""The ordinary move (Play): along a row or a column, leaving tokens on the squares left behind."""

from collections.abc import Sequence

from campaigns.core.names import listing
from campaigns.games.battle_for_olympus.model.board import STRAIGHT, Square, ray
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.position import Action, Position, Target
from campaigns.games.battle_for_olympus.rules.figure_orders import (
    FigureOrder,
    figure_order,
    written,
)
from campaigns.games.battle_for_olympus.rules.powers import uses
from campaigns.games.battle_for_olympus.rules.routes import clear_part, slides


def moves(position: Position, start: Square) -> list[Action]:
    return [] if position.pieces[start].frozen else slides(position, start)


def first_move(position: Position) -> Action | None:
    starts = position.squares_of(position.to_move)
    return next((move for start in starts for move in moves(position, start)), None)


# Some six figures share this verb, where each ability has a verb to itself.
@figure_order("move a2 a4", "move FIGURE TO", rule="Play", frequency=6)
class Move(FigureOrder):
    telling = "moves {start}–{end}"
    actions = staticmethod(moves)

    @classmethod
    def why_not(cls, position: Position, start: Square, named: Sequence[Target]) -> str:
        figure = position.pieces[start].figure
        ends = sorted(str(action.route[-1]) for action in moves(position, start))
        advice = (
            f"{figure} can move to {listing(ends, 'or')}." if ends else f"{figure} is hemmed in."
        )
        if len(named) != 1 or not isinstance(end := named[0], Square):
            return f"A move names one square to go to. {advice}"
        by_ability = [it for it in uses(position, start) if it.route[-1:] == (end,)]
        if by_ability and by_ability[0].ability is not Ability.RUN:
            advice += f' Or spend the ability: "{written(position, by_ability[0])}".'
        return f"{_obstacle(position, start, end)} (Play). {advice}"


def _obstacle(position: Position, start: Square, end: Square) -> str:
    if end == start:
        return "A move goes at least one square"
    for direction in STRAIGHT:
        if end in (line := ray(position.size, start, direction)):
            blocked = line[len(clear_part(line, position.pieces))]
            blocker = position.pieces[blocked].figure
            return f"{blocker} is on {blocked}, and no move goes onto or over a figure"
    return f"A move follows one row or column, and {start} to {end} does not"
