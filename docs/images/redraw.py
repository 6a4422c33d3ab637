"""Redraws these pictures from games that the computer plays against itself.

Run `uv run python -m docs.images.redraw` in the project's folder.
"""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from campaigns.core.dice import LoadedDice
from campaigns.core.events import BOARD, PUBLIC, Subject
from campaigns.core.rules import Setup
from campaigns.games import DEFAULT_GAME, find_game
from campaigns.games.return_to_olympus.model.records import Fate
from campaigns.games.return_to_olympus.view import BattleView, View
from campaigns.sandbox.simulation import play_out
from campaigns.sandbox.table import Table
from campaigns.wargame.traces import TraceKind
from renderers import draw, ice_war, ogre, olympica, overview
from renderers.hexboard import Scene
from renderers.picture import Picture
from tests.renderers.return_to_olympus.played import turns


def map_appeal(view: View) -> int:
    """Something of everything, and not too much of anything."""
    news = (view.battles, view.conquests, view.new_colonies)
    return 5 * sum(map(bool, news)) + 20 * min(len(view.battles), 2) - len(view.moves) // 3


def battle_appeal(battle: BattleView) -> int:
    ships = [ship for side in battle.sides for ship in side.ships]
    classes = {ship.design.hull_class for ship in ships}
    afloat = sum(ship.fate is not Fate.DESTROYED for ship in ships)
    smaller = min(len(side.ships) for side in battle.sides)
    return (2 * len(classes) + afloat + 3 * smaller) * (len(battle.sides) == 2 and len(ships) <= 10)


def scene_appeal(scene: Scene, *wanted: TraceKind) -> tuple[int, int]:
    """What its caption promises, then many kinds of action among many counters."""
    kinds = {trace.kind for trace in scene.traces}
    promised = len(kinds.intersection(wanted)) + any(it.concealed for it in scene.counters)
    return promised, 5 * len(kinds) + len({it.hex for it in scene.counters})


def positions(game_id: str, scenario: str, seat: str | None = PUBLIC, seed: int = 0) -> list[Any]:
    game = find_game(game_id)
    table = Table(game, Setup(game.scenarios[scenario]), LoadedDice())
    return [table.view(seat) for _ in play_out(table, Random(seed))]


def boards() -> Iterator[tuple[str, Picture]]:
    squares = positions("battle-for-olympus", "large")
    raid = positions("olympica", "advanced")
    arctic = [it for seed in range(12) for it in positions("ice-war", "standard", "esa", seed)]
    night = [it for it in positions("ogre", "night-shift", "defender") if it.moment.turn == 4]
    hunted = TraceKind.MISSILE, TraceKind.SEARCH
    chosen = {
        "battle-for-olympus": squares[2 * len(squares) // 3],
        "olympica": max(raid, key=lambda it: scene_appeal(olympica.scene(it), TraceKind.SHOT)),
        "ice-war": max(arctic, key=lambda it: scene_appeal(ice_war.scene(it), *hunted)),
        "ogre": max(night, key=lambda it: scene_appeal(ogre.scene(it, BOARD))),
    }
    return ((game_id, draw(game_id, view)[0]) for game_id, view in chosen.items())


def campaign() -> Iterator[tuple[str, Picture]]:
    views = [public for public, _ in turns(nations=4, last_turn=40, seed=7)]
    fought, battle = max(
        ((view, battle) for view in views for battle in view.battles),
        key=lambda pair: battle_appeal(pair[1]),
    )
    designs = views[-1].designs()
    finest = max(designs, key=lambda name: designs[name].design.rating)
    yield "star-map", overview(DEFAULT_GAME, max(views, key=map_appeal))
    yield "battle", draw(DEFAULT_GAME, fought, Subject("battle", battle.planet))[0]
    yield "blueprint", draw(DEFAULT_GAME, views[-1], Subject("blueprint", finest))[0]


def main() -> None:
    for name, picture in (*campaign(), *boards()):
        Path(__file__).with_name(f"{name}.png").write_bytes(picture.data)
        print(f"{name}.png: {picture.alt}")


if __name__ == "__main__":
    main()
