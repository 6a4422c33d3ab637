"""The pictures of Battle for Olympus."""

from campaigns.core.events import Subject
from campaigns.core.names import find
from campaigns.games.battle_for_olympus.model.state import View
from campaigns.games.battle_for_olympus.orders import read_place
from campaigns.games.battle_for_olympus.screens.menus import Draft
from renderers.battle_for_olympus import board
from renderers.battle_for_olympus.marks import Selection
from renderers.picture import Picture


def draw(view: View, subject: Subject) -> list[Picture]:
    """The `board`, with a named figure's reach; or the `choice` after an order's first words."""
    if find(subject.kind, ("board", "choice"), "picture") == "choice":
        draft = Draft.read(view.position, subject.name.split())
        return [board.picture(view, Selection.of_draft(draft))]
    if subject.name:
        start = view.position.locate(read_place(subject.name))
        return [board.picture(view, Selection.of_figure(view.position, start))]
    return [board.picture(view)]
