"""Drawing and encoding the board after each move of a game, as delivery does."""

import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from io import BytesIO
from itertools import groupby, islice
from random import Random
from typing import Any, NamedTuple

from PIL import Image

import renderers
from benchmarks import galaxies
from benchmarks.fields import largest_field
from benchmarks.fresh import in_a_fresh_process, processor_seconds
from benchmarks.measure import chess_board, report
from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC, Subject
from campaigns.core.game import AnyGame
from campaigns.core.rules import Setup
from campaigns.games import DEFAULT_GAME, GAME_IDS, find_game
from campaigns.referee import states
from campaigns.referee.queries.replays import MAX_FRAMES
from campaigns.referee.workers import jobs
from campaigns.sandbox.simulation import play_out
from campaigns.sandbox.table import Table
from campaigns.wargame.game import Wargame
from campaigns.wargame.screens.markup import Markup
from renderers.picture import Picture
from renderers.replay import film

_ORDERS = 120
_POSITIONS = 31
_TURNS = 12
_TURNS_OF_A_CROWD = 6
_TARGET = 0.4
_BUSY_TARGET = 0.5
_LARGEST_TARGET = 5
_REPLAY_TARGET = 31
_REPLAY_BYTES = 150 * 2**20


class Timing(NamedTuple):
    case: str
    median: float
    mean: float
    """It counts the posts for which a new frame must be painted."""
    yardstick: float
    pictures: list[Picture]


def _scenario(game_id: str, name: str) -> list[Any]:
    game = find_game(game_id)
    return _played(Table(game, Setup(game.scenarios[name]), LoadedDice()), _ORDERS)[-_POSITIONS:]


def _played(table: Table, steps: int) -> list[Any]:
    views = (table.view(PUBLIC) for _ in islice(play_out(table, Random(0)), steps))
    return [view for view, _ in groupby(views)]


def _scattered(start: Table, chance: Random) -> Any:
    """After a turn in which every ship sets off for some planet."""
    table = Table(start.game, galaxies.setup(1), LoadedDice())
    table.state = deepcopy(start.state)
    view = table.view(PUBLIC)
    for ship in view.ships.values():
        with suppress(Refusal):
            table.order(ship.nation, f'move "{ship.name}" to "{chance.choice([*view.planets])}"')
    table.resolve()
    return table.view(PUBLIC)


def _campaign_turns() -> Iterator[tuple[str, list[Any], float]]:
    table = galaxies.campaign()
    busy = [_scattered(table, Random(seed)) for seed in range(_TURNS)]
    yield "turn by turn", _played(table, _TURNS), _TARGET
    yield "all ships moving", busy, _BUSY_TARGET
    crowd = Table(table.game, Setup(galaxies.setup(1).scenario, {"nations": "100"}), LoadedDice())
    yield "100 nations", _played(crowd, _TURNS_OF_A_CROWD), _LARGEST_TARGET


def _largest_field() -> list[Any]:
    game = find_game("ogre")
    table, views = Table(game, Setup(largest_field()), LoadedDice()), []
    for number in range(_TURNS):
        table.order("attacker", f"move a{number} to {number + 1:02}09")
        views.append(table.view(PUBLIC))
    return views


def _report_replay(game: AnyGame) -> None:
    """A whole game between computers, thinned as the referee thins it."""
    table = Table(game, Setup(game.scenarios[game.default_scenario]), LoadedDice())
    positions = [states.save(game, table.state) for _ in play_out(table, Random(0))]
    positions = positions[:: -math.ceil(len(positions) / MAX_FRAMES)][::-1]
    seconds, peak, yardstick = in_a_fresh_process(
        partial(jobs.film, game, positions, film), game.id
    )
    verdict = "ok" if peak <= _REPLAY_BYTES else "MISSED"
    note = f"peak {peak // 2**20} MiB (target {_REPLAY_BYTES // 2**20}, {verdict})"
    what = f"Replay {game.id}, {len(positions)} positions"
    report(what, seconds, yardstick, _REPLAY_TARGET, note=note)


def _offers(game_id: str) -> Iterator[tuple[Any, Subject]]:
    """For each position, the first menu on the way to an order that offers hexes."""
    game = find_game(game_id)
    table = Table(game, Setup(game.scenarios[game.default_scenario]), LoadedDice())
    for _ in islice(play_out(table, Random(0)), _ORDERS):
        for view in map(table.view, game.acting(table.state)):
            onward = (it for it in game.menu(view, ()).choices if not it.order)
            subjects = (game.menu(view, [it.value]).picture for it in islice(onward, 3))
            yield from islice(((view, it) for it in subjects if isinstance(it, Markup)), 1)


def _time(case: str, drawings: Sequence[Callable[[], list[Picture]]]) -> Timing:
    """Each position is new to the renderer, as in play."""
    pictures = drawings[0]()

    def draw(drawing: Callable[[], list[Picture]]) -> None:
        pictures.extend(drawing())

    pairs = [
        (processor_seconds(partial(draw, it)), processor_seconds(chess_board))
        for it in drawings[1:]
    ]
    ours, theirs = zip(*pairs, strict=True)
    median, mean = statistics.median(ours), statistics.mean(ours)
    return Timing(case, median, mean, statistics.median(theirs), pictures)


def _posts(game_id: str, case: str, views: Sequence[Any]) -> Timing:
    return _time(case, [partial(renderers.draw, game_id, view) for view in views])


def _star_map(view: Any) -> list[Picture]:
    return [renderers.overview(DEFAULT_GAME, view)]


def _report(game_id: str, timing: Timing, target: float = _TARGET) -> None:
    size = "×".join(map(str, Image.open(BytesIO(timing.pictures[-1].data)).size))
    largest = max(len(picture.data) for picture in timing.pictures) // 1024
    note = f"{size}, ≤{largest} KiB; mean {timing.mean / timing.yardstick:.2f}x"
    report(f"Draw {game_id}, {timing.case}", timing.median, timing.yardstick, target, note=note)


def run() -> None:
    """Reports each game's usual scenario and its slowest, a wargame's menus, and replays."""
    for case, views, target in _campaign_turns():
        _report(DEFAULT_GAME, _time(case, [partial(_star_map, it) for it in views]), target)
        if target != _BUSY_TARGET:
            first = in_a_fresh_process(
                partial(renderers.overview, DEFAULT_GAME, views[-1]), DEFAULT_GAME
            )
            print(f"  with nothing cached: {first.seconds / first.yardstick:.1f}x", flush=True)
    for game in (find_game(it) for it in GAME_IDS if it != DEFAULT_GAME):
        timings = [_posts(game.id, name, _scenario(game.id, name)) for name in game.scenarios]
        slowest = max(timings, key=lambda it: it.median / it.yardstick)
        for timing in timings:
            if timing is slowest or timing.case == game.default_scenario:
                _report(game.id, timing)
        if isinstance(game, Wargame):
            menus = [partial(renderers.draw, game.id, *it) for it in _offers(game.id)]
            _report(game.id, _time("a menu of hexes", menus[-_POSITIONS:]))
    _report("ogre", _posts("ogre", "300 units", _largest_field()), _LARGEST_TARGET)
    for game_id in GAME_IDS:
        _report_replay(find_game(game_id))
