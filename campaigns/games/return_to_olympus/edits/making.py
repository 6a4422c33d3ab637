"""All the GM's edits, and what follows each."""

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.orders.grammar import Grammar
from campaigns.games.return_to_olympus.edits import changes, nations, story, things
from campaigns.games.return_to_olympus.edits.edit import Edit
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.battle.siege import (
    drop_spent_orders,
    review_sieges,
)
from campaigns.games.return_to_olympus.rules.fleets.movement import reroute
from campaigns.games.return_to_olympus.rules.holdings import reconcile
from campaigns.games.return_to_olympus.rules.sequence import record_standings

EDITS: Grammar[Edit] = Grammar(nations, changes, things, story, what="edit", shows_form=True)


def make(state: State, text: str) -> list[Event]:
    edit = EDITS.parse(text)
    if state.result is not None:
        raise Illegal("The game is over. Roll back to an earlier turn to change it.")
    if edit.safe_in_battle:
        return edit.make(state)
    if state.live:
        raise Illegal(
            "While battles are being fought, only stocks and rules can be edited. "
            "Make this edit once the next turn opens."
        )
    events = edit.make(state) + reconcile(state) + reroute(state) + review_sieges(state)
    drop_spent_orders(state)
    record_standings(state)
    return events
