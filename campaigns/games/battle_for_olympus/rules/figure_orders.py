"""From an order to the action that it names, or to the reason why there is none."""

from collections.abc import Sequence

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.battle_for_olympus.model.board import (
    STRAIGHT,
    Line,
    Square,
    ray,
    require_on_board,
)
from campaigns.games.battle_for_olympus.model.figures import Ability, Figure
from campaigns.games.battle_for_olympus.model.position import Action, Position, Target
from campaigns.games.battle_for_olympus.orders import PATTERNS, Play, order_for
from campaigns.games.battle_for_olympus.rules.abilities import uses
from campaigns.games.battle_for_olympus.rules.movement import clear_part, moves

_EXAMPLES = 4


def legal_actions(position: Position) -> list[Action]:
    return [
        action
        for start in position.squares_of(position.to_move)
        for action in moves(position, start) + uses(position, start)
    ]


def action_for(position: Position, order: Play) -> Action:
    start = mover(position, order)
    targets = read_targets(position, start, order)
    possible = uses(position, start) if order.ability else moves(position, start)
    for action in possible:
        if still_to_name(action, targets) == ():
            return action
    if order.ability and (ability := position.power(start)):
        raise Illegal(_why_not_use(position, start, ability, targets, possible))
    raise Illegal(_why_not_move(position, start, targets, possible))


def still_to_name(action: Action, named: Sequence[Target]) -> tuple[Target, ...] | None:
    """The action's targets after `named`, or None if it has others. A Howl's come in any order."""
    if action.ability is Ability.HOWL:
        rest = tuple(target for target in action.targets if target not in named)
        return rest if len(rest) + len(named) == len(action.targets) else None
    return action.targets[len(named) :] if action.targets[: len(named)] == tuple(named) else None


def mover(position: Position, order: Play) -> Square:
    """The square of the order's figure, which is free to act and has the ability named."""
    start = position.locate(order.who)
    piece, side = position.pieces[start], position.to_move
    if piece.figure.side is not side:
        own = listing(f"{position.pieces[at].figure} ({at})" for at in position.squares_of(side))
        raise Illegal(f"{piece.figure} on {start} is not yours. The {side} have {own}.")
    if piece.frozen:
        raise Illegal(f"{piece.figure} is frozen, and can never move or use an ability (Freeze).")
    if order.ability:
        _require_ability(position, start, order.ability)
    return start


def read_targets(position: Position, start: Square, order: Play) -> list[Target]:
    """A figure stands for its square and, in a Curse, a square for its line."""
    cursing = order.ability and position.power(start) is Ability.CURSE
    targets: list[Target] = []
    for named in order.targets:
        target = position.locate(named) if isinstance(named, Figure) else named
        if isinstance(target, Square):
            require_on_board(target, position.size)
            if cursing and (target.rank == start.rank) != (target.file == start.file):
                target = Line.ROW if target.rank == start.rank else Line.COLUMN
        targets.append(target)
    return targets


def _require_ability(position: Position, start: Square, named: Ability) -> None:
    piece = position.pieces[start]
    figure, power = piece.figure, position.power(start)
    if not position.abilities:
        raise Illegal(f"This is the basic game, without abilities. Write: {PATTERNS[None]}.")
    if named is not figure.ability and figure.ability is not Ability.MIRROR:
        raise Illegal(f"The ability of {figure} is {figure.ability.title()}, not {named.title()}.")
    if piece.spent:
        raise Illegal(
            f"{figure} has already used {figure.ability.title()}. An ability works once a game "
            "(Special Abilities), but the figure can still move."
        )
    if power is None:
        raise Illegal(f"{figure} can only copy an ability that the enemy has just used (Mirror).")
    if named not in (figure.ability, power):
        raise Illegal(f"{figure} can copy {power.title()} now, not {named.title()} (Mirror).")


def _why_not_use(
    position: Position,
    start: Square,
    ability: Ability,
    targets: Sequence[Target],
    possible: Sequence[Action],
) -> str:
    figure = position.pieces[start].figure
    rule = f"{ability.title()}: {ability.summary}"
    if not possible:
        return f"From {start}, {figure} has no way to {ability} that changes anything. {rule}"
    # The likeliest meanings come first: those that end where the order ends, or share its squares.
    nearest = sorted(
        possible,
        key=lambda it: (it.targets[-1:] != tuple(targets[-1:]), -len({*it.targets} & {*targets})),
    )
    examples = listing((f'"{order_for(position, it)}"' for it in nearest[:_EXAMPLES]), "or")
    fault = _wrong_occupant(position, ability, targets)
    return f"{figure} cannot {ability} like that{fault}. {rule} Try {examples}."


def _wrong_occupant(position: Position, ability: Ability, targets: Sequence[Target]) -> str:
    """The commonest slip: naming a square that does not hold what the ability needs."""
    enemy = position.to_move.enemy
    named = [target for target in targets if isinstance(target, Square)]
    if ability is Ability.HOWL:
        faults = [
            f"{at} has no {enemy.colour} token" for at in named if at not in position.tokens[enemy]
        ]
    elif ability in (Ability.FREEZE, Ability.HUNT, Ability.ENTICE):
        faults = [f"{at} has no enemy" for at in named[:1] if at not in position.squares_of(enemy)]
    elif ability in (Ability.PUSH, Ability.CURSE):
        faults = []
    else:
        faults = [f"{it.figure} is on {at}" for at in named if (it := position.pieces.get(at))]
    return f": {faults[0]}" if faults else ""


def _why_not_move(
    position: Position, start: Square, targets: Sequence[Target], possible: Sequence[Action]
) -> str:
    figure = position.pieces[start].figure
    ends = listing(sorted(str(action.route[-1]) for action in possible), "or")
    advice = f"{figure} can move to {ends}." if possible else f"{figure} is hemmed in."
    if len(targets) != 1 or not isinstance(end := targets[0], Square):
        return f"A move names one square to go to. {advice}"
    by_ability = [it for it in uses(position, start) if it.route[-1:] == (end,)]
    if by_ability and by_ability[0].ability is not Ability.RUN:
        advice += f' Or spend the ability: "{order_for(position, by_ability[0])}".'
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
