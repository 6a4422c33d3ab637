"""Drawing and encoding the board after each move of a game, as delivery does."""

from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from itertools import groupby, islice
from random import Random
from typing import Any, NamedTuple

from PIL import Image

import renderers
from benchmarks import galaxies
from benchmarks.measure import chess_board, report, side_by_side
from campaigns.core.dice import LoadedDice
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games import DEFAULT_GAME, GAME_IDS, find_game
from campaigns.sandbox.simulation import play_out
from campaigns.sandbox.table import Table
from renderers.picture import Picture

_ORDERS = 120
_POSITIONS = 31
_TURNS = 9
_CAMPAIGNS = 11
_TARGET = 0.5


class Timing(NamedTuple):
    case: str
    board: float
    yardstick: float
    with_close_up: float
    """As a multiple of the yardstick."""
    pictures: list[Picture]


def _scenario(game_id: str, name: str) -> list[Any]:
    game = find_game(game_id)
    return _played(Table(game, Setup(game.scenarios[name]), LoadedDice()), _ORDERS)[-_POSITIONS:]


def _played(table: Table, steps: int, seed: int = 0) -> list[Any]:
    views = (table.view(PUBLIC) for _ in islice(play_out(table, Random(seed)), steps))
    return [view for view, _ in groupby(views)]


def _campaign_turns() -> Iterator[tuple[str, list[Any]]]:
    """The computer's wars thin the fleets quickly, so the first full turn is also timed apart."""
    games = [_played(galaxies.campaign(), _TURNS, seed) for seed in range(_CAMPAIGNS)]
    yield "turn by turn", [view for game in games[:2] for view in game]
    yield "all ships moving", [max(game, key=lambda it: len(it.moves)) for game in games[2:]]


def _time(game_id: str, case: str, views: Sequence[Any]) -> Timing:
    """The two figures take positions in turn, so that each is new to the renderer, as in play."""
    pictures, alone, paired = renderers.draw(game_id, views[0]), views[1::2], views[2::2]

    def overview(view: Any) -> None:
        pictures.append(renderers.overview(game_id, view))

    board, yardstick = side_by_side((partial(overview, it) for it in alone), chess_board)
    both, beside = side_by_side(
        (partial(renderers.draw, game_id, it) for it in paired), chess_board
    )
    return Timing(case, board, yardstick, both / beside, pictures)


def _report(game_id: str, timing: Timing) -> None:
    size = "×".join(map(str, Image.open(BytesIO(timing.pictures[-1].data)).size))
    largest = max(len(picture.data) for picture in timing.pictures) // 1024
    note = f"{size}, ≤{largest} KiB; with any close-up {timing.with_close_up:.2f}x"
    report(f"Draw {game_id}, {timing.case}", timing.board, timing.yardstick, _TARGET, note=note)


def run() -> None:
    """Reports each game's usual scenario, and its slowest."""
    for case, views in _campaign_turns():
        _report(DEFAULT_GAME, _time(DEFAULT_GAME, case, views))
    for game in (find_game(it) for it in GAME_IDS if it != DEFAULT_GAME):
        timings = [_time(game.id, name, _scenario(game.id, name)) for name in game.scenarios]
        slowest = max(timings, key=lambda it: it.board / it.yardstick)
        for timing in timings:
            if timing is slowest or timing.case == game.default_scenario:
                _report(game.id, timing)
