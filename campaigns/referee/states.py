"""A game's state on its way into storage, and back through the game's upgrade steps."""

import zlib
from typing import Any, NamedTuple, Self

from campaigns.core.errors import TooNew
from campaigns.core.game import AnyGame
from campaigns.core.rules import Result
from campaigns.store.values import SavedState


def save(game: AnyGame, state: Any) -> SavedState:
    return pack(game.dump(state), game.state_format, game.rules_version)


def pack(stored: str, state_format: int, rules_version: int) -> SavedState:
    return SavedState(state_format, rules_version, zlib.compress(stored.encode(), level=3))


def unpack(saved: SavedState) -> bytes:
    return zlib.decompress(saved.state)


def load(game: AnyGame, saved: SavedState) -> Any:
    require_known(game, saved.format, saved.rules_version)
    return game.load(unpack(saved), saved.format)


def require_known(game: AnyGame, state_format: int, rules_version: int) -> None:
    if state_format > game.state_format or rules_version > game.rules_version:
        raise TooNew(
            f"This game of {game.title} was played with a newer Olympus Referee (rules version "
            f"{rules_version}, state format {state_format}). The bot's host must upgrade."
        )


class Reached(NamedTuple):
    """A state as it is stored, with what the referee must know of it."""

    saved: SavedState
    turn: int
    acting: tuple[str, ...]
    result: Result | None

    @classmethod
    def of(cls, game: AnyGame, state: Any, saved: SavedState | None = None) -> Self:
        saved = saved or save(game, state)
        return cls(saved, game.turn(state), game.acting(state), game.result(state))


class PlayerTurn(NamedTuple):
    """Equal for all the positions of one player-turn."""

    turn: int
    seats: tuple[str, ...]

    @classmethod
    def of(cls, game: AnyGame, state: Any) -> Self:
        return cls(game.turn(state), () if game.result(state) else game.phasing(state))
