"""A figure's power is what it may perform now: its own ability or, by Mirror, the enemy's last."""

from campaigns.core.orders.grammar import Grammar
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.position import Action, Position
from campaigns.games.battle_for_olympus.rules import creatures, heroes
from campaigns.games.battle_for_olympus.rules.abilities import AbilityOrder
from campaigns.games.battle_for_olympus.rules.figure_orders import FigureOrder, figure_order

_BY_POWER = {kind.form.verb: kind for kind in Grammar[AbilityOrder](creatures, heroes).kinds}


def uses(position: Position, start: Square) -> list[Action]:
    """All that the figure on `start` can do with its power."""
    power = position.power(start)
    return list(_BY_POWER[power].actions(position, start)) if power else []


@figure_order("mirror FIGURE, then as for the ability copied", rule="Special Abilities")
class Mirror(AbilityOrder):
    actions = staticmethod(uses)

    @classmethod
    def performed(cls, position: Position, start: Square) -> type[FigureOrder]:
        super().performed(position, start)
        assert position.mirror, "A Mirror with nothing to copy has been refused."
        return _BY_POWER[position.mirror]
