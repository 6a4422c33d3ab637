"""A view in, a picture out. Each game's renderer is the module here that bears its name.

Its `draw(view, subject)` makes each `Drawing` when it is asked for. The first of `BOARD` is the
whole board, unless the module names another subject for that as its `OVERVIEW`. Where `BOARD` has
several, `CLOSEST` is a subject for the last alone.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from campaigns.core.events import BOARD, Subject
from renderers.picture import Picture

if TYPE_CHECKING:
    from renderers.kit.drawing import Drawing


def draw(game_id: str, view: object, subject: Subject = BOARD) -> list[Picture]:
    """The picture of `subject`. A large star map is followed by a close-up."""
    return [drawing.picture() for drawing in _renderer(game_id).draw(view, subject)]


def closest(game_id: str, view: object, subject: Subject = BOARD) -> Picture:
    """The last of `draw`'s pictures, for where there is room for only one."""
    renderer = _renderer(game_id)
    subject = getattr(renderer, "CLOSEST", BOARD) if subject == BOARD else subject
    drawings: list[Drawing] = [*renderer.draw(view, subject)]
    return drawings[-1].picture()


def overview(game_id: str, view: object) -> Picture:
    """The whole board, in the same frame at every turn."""
    return overview_drawing(game_id, view).picture()


def overview_drawing(game_id: str, view: object) -> "Drawing":
    renderer = _renderer(game_id)
    drawing: Drawing = next(iter(renderer.draw(view, getattr(renderer, "OVERVIEW", BOARD))))
    return drawing


def _renderer(game_id: str) -> ModuleType:
    return import_module(f"{__name__}.{game_id.replace('-', '_')}")
