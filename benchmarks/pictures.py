"""Drawing and encoding the board after each move of a game, as delivery does."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import groupby, islice
from random import Random
from typing import Any

from PIL import Image

import renderers
from benchmarks import galaxies
from benchmarks.measure import chess_board, report, side_by_side
from campaigns.core.dice import LoadedDice
from campaigns.core.events import PUBLIC
from campaigns.core.game import Setup
from campaigns.games import DEFAULT_GAME, GAME_IDS, find_game
from campaigns.sandbox.simulation import play_out
from campaigns.sandbox.table import Table

_POSITIONS = 60
_TARGET = 0.5


def _views(game_id: str) -> Iterator[Any]:
    """Each position is new to the renderer, as it is in play."""
    if game_id == DEFAULT_GAME:
        table = galaxies.campaign()
        steps = islice(play_out(table, Random(0)), 9)
    else:
        game = find_game(game_id)
        table = Table(game, Setup(game.scenarios[game.default_scenario]), LoadedDice())
        steps = play_out(table, Random(0))
    return (view for view, _ in groupby(table.view(PUBLIC) for _ in steps))


def run() -> None:
    for game_id in GAME_IDS:
        first, *views = islice(_views(game_id), _POSITIONS)
        renderers.draw(game_id, first)
        drawn: list[list[renderers.Picture]] = []

        def draw(view: Any, game_id: str = game_id, drawn: list[Any] = drawn) -> None:
            drawn.append(renderers.draw(game_id, view))

        ours, theirs = side_by_side((partial(draw, view) for view in views), chess_board)
        size = "×".join(map(str, Image.open(BytesIO(drawn[-1][0].data)).size))
        largest = max(len(picture.data) for pictures in drawn for picture in pictures) // 1024
        close_up = ", with a close-up" if len(drawn[-1]) > 1 else ""
        report(f"Draw {game_id}", ours, theirs, _TARGET, note=f"{size}{close_up}, ≤{largest} KiB")
