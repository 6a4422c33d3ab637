"""A view in, a picture out. Each game's renderer is the module here that bears its name."""

from importlib import import_module

from campaigns.core.events import BOARD, Subject
from renderers.picture import Picture


def draw(game_id: str, view: object, subject: Subject = BOARD) -> list[Picture]:
    """The picture of `subject`, followed by a close-up where the board is large."""
    renderer = import_module(f"{__name__}.{game_id.replace('-', '_')}")
    pictures: list[Picture] = renderer.draw(view, subject)
    return pictures
