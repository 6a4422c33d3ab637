"""A view in, a picture out. Each game's renderer is the module here that bears its name.

Its `draw(view, subject)` draws each picture when it is asked for. The first of `BOARD` is the whole
board, unless the module names another subject for that as its `OVERVIEW`.
"""

from importlib import import_module
from types import ModuleType

from campaigns.core.events import BOARD, Subject
from renderers.picture import Picture


def draw(game_id: str, view: object, subject: Subject = BOARD) -> list[Picture]:
    """The picture of `subject`. A large star map is followed by a close-up."""
    return list(_renderer(game_id).draw(view, subject))


def overview(game_id: str, view: object) -> Picture:
    """The whole board, in the same frame at every turn."""
    renderer = _renderer(game_id)
    picture: Picture = next(iter(renderer.draw(view, getattr(renderer, "OVERVIEW", BOARD))))
    return picture


def _renderer(game_id: str) -> ModuleType:
    return import_module(f"{__name__}.{game_id.replace('-', '_')}")
