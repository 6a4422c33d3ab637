"""The computer player: an alpha-beta search that deepens until its budget of positions is spent.

It counts positions, not seconds, so a view and a seed give the same move on any machine.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from random import Random

from campaigns.core.players import Level
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.position import Action, Position
from campaigns.games.battle_for_olympus.orders import ORDERS
from campaigns.games.battle_for_olympus.rules.creatures import Howl
from campaigns.games.battle_for_olympus.rules.figure_orders import written
from campaigns.games.battle_for_olympus.rules.gate import TurnOrder
from campaigns.games.battle_for_olympus.rules.movement import moves
from campaigns.games.battle_for_olympus.rules.passing import Pass
from campaigns.games.battle_for_olympus.rules.powers import uses
from campaigns.games.battle_for_olympus.view import View

BUDGETS = {Level.EASY: 0, Level.NORMAL: 20_000, Level.HARD: 100_000}

_WIN = 1000.0
_DEEPEST = 12
_ABILITY_WORTH = 1.0
_FIGURE_WORTH = 2.0
_HOWLS_TRIED = 3
# Below the first move, only this many actions are followed: those that gain most at once.
_BREADTH = 8


class _OutOfBudget(Exception):
    pass


def best_order(view: View, chance: Random, budget: int) -> TurnOrder:
    position = view.position
    search = _Search(budget, view.drawing)
    actions = list(_candidates(position))
    if not actions:
        return Pass()
    chance.shuffle(actions)
    ranking = [action for _, action in _by_gain(position, actions)]
    with suppress(_OutOfBudget):
        for depth in range(1, _DEEPEST):
            if abs(search.rank(position, ranking, depth)) >= _WIN:
                break
    return ORDERS.parse(written(position, ranking[0]))


class _Search:
    """Scores are in tokens, for the side to move."""

    def __init__(self, budget: int, drawing: Collection[str]) -> None:
        self._budget = budget
        self._drawing = drawing

    def rank(self, position: Position, ranking: list[Action], depth: int) -> float:
        """Bring the best action to the front as soon as it is known, and return its score."""
        best = -2 * _WIN
        for action in list(ranking):
            after = position.after(action)
            if not after.supply(position.to_move):
                score = _WIN + _DEEPEST + after.supply(after.to_move)
            elif self._drawing and after.fingerprint() in self._drawing:
                score = 0
            else:
                score = -self._score(after, depth, -2 * _WIN, -best)
            if score > best:
                best = score
                ranking.remove(action)
                ranking.insert(0, action)
        return best

    def _score(self, position: Position, depth: int, floor: float, ceiling: float) -> float:
        gains = _by_gain(position, list(_candidates(position)))
        self._budget -= len(gains) + 1
        if self._budget < 0:
            raise _OutOfBudget
        if gains and gains[0][0] >= _WIN:
            return _WIN + depth
        if depth == 1 or not gains:
            return _standing(position) + (gains[0][0] if gains else 0)
        for _, action in gains[:_BREADTH]:
            floor = max(floor, -self._score(position.after(action), depth - 1, -ceiling, -floor))
            if floor >= ceiling:
                break
        return floor


def _candidates(position: Position) -> Iterator[Action]:
    for start in position.squares_of(position.to_move):
        yield from moves(position, start)
        if position.power(start) is Ability.HOWL:
            # There may be thousands, and all gain the same.
            yield from islice(Howl.actions(position, start), _HOWLS_TRIED)
        else:
            yield from uses(position, start)


def _standing(position: Position) -> float:
    side = position.to_move
    lead: float = len(position.tokens[side]) - len(position.tokens[side.enemy])
    for piece in position.pieces.values():
        if not piece.frozen:
            worth = _FIGURE_WORTH + (
                _ABILITY_WORTH if position.abilities and not piece.spent else 0
            )
            lead += worth if piece.figure.side is side else -worth
    return lead


def _by_gain(position: Position, actions: list[Action]) -> list[tuple[float, Action]]:
    """What each action adds to the mover's standing, best first, without playing it out."""
    side = position.to_move
    own, enemy, supply = position.tokens[side], position.tokens[side.enemy], position.supply(side)
    gains = []
    for action in actions:
        laid, gain = 0, 0.0
        for square in action.claimed:
            laid += square not in own
            gain += square in enemy
        for square in action.cleared:
            laid -= square in own
            gain += square in enemy
        if action.ability:
            gain += (_FIGURE_WORTH if action.frozen else 0) - _ABILITY_WORTH
        gains.append((_WIN if laid >= supply else gain + laid, action))
    return sorted(gains, key=itemgetter(0), reverse=True)
