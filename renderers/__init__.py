"""A view in, a picture out. Each game's renderer is the module here that bears its name.

Its `draw(view, subject)` gives the whole board first, and draws each picture when it is asked for.
"""

from collections.abc import Iterator
from importlib import import_module

from campaigns.core.events import BOARD, Subject
from renderers.picture import Picture


def draw(game_id: str, view: object, subject: Subject = BOARD) -> list[Picture]:
    """The picture of `subject`, followed by a close-up where the board is large."""
    return list(_pictures(game_id, view, subject))


def overview(game_id: str, view: object) -> Picture:
    """The whole board, without the cost of its close-up."""
    return next(_pictures(game_id, view, BOARD))


def _pictures(game_id: str, view: object, subject: Subject) -> Iterator[Picture]:
    renderer = import_module(f"{__name__}.{game_id.replace('-', '_')}")
    yield from renderer.draw(view, subject)
