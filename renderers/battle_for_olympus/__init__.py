"""The pictures of Battle for Olympus."""

from campaigns.core.events import Subject
from campaigns.core.names import find
from campaigns.games.battle_for_olympus.rules.blanks import read_place
from campaigns.games.battle_for_olympus.screens.selection import Selection
from campaigns.games.battle_for_olympus.view import View
from renderers.battle_for_olympus import board
from renderers.kit.drawing import Drawing


def draw(view: View, subject: Subject) -> list[Drawing]:
    """The `board`, with a named figure's reach; or a menu's `choice`."""
    find(subject.kind, ("board", "choice"), "picture")
    if isinstance(subject, Selection):
        return [board.picture(view, subject)]
    if subject.name:
        start = view.position.locate(read_place(subject.name))
        return [board.picture(view, Selection.of_figure(view.position, start))]
    return [board.picture(view)]
