"""The games. Each is a package here with a `game.GAME`, and has a renderer of the same name."""

from importlib import import_module
from pkgutil import iter_modules

from campaigns.core.game import AnyGame
from campaigns.core.names import find

DEFAULT_GAME = "return-to-olympus"
GAME_IDS = tuple(package.name.replace("_", "-") for package in iter_modules(__path__))


def find_game(name: str) -> AnyGame:
    package = find(name, GAME_IDS, "game").replace("-", "_")
    game: AnyGame = import_module(f"{__name__}.{package}.game").GAME
    return game
