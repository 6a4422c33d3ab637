"""Redraws these pictures from a campaign of four computer players.

Run `uv run python -m docs.images.redraw` in the project's folder.
"""

from pathlib import Path

from campaigns.core.events import BOARD, Subject
from campaigns.games.return_to_olympus.records import Fate
from campaigns.games.return_to_olympus.view import BattleView, View
from renderers.return_to_olympus import draw
from tests.renderers.return_to_olympus.played import turns


def map_appeal(view: View) -> int:
    """Something of everything, and not too much of anything."""
    news = (view.battles, view.conquests, view.new_colonies)
    return 5 * sum(map(bool, news)) + min(len(view.battles), 2) - abs(len(view.moves) - 7)


def battle_appeal(battle: BattleView) -> int:
    ships = [ship for side in battle.sides for ship in side.ships]
    classes = {ship.design.hull_class for ship in ships}
    afloat = sum(ship.fate is not Fate.DESTROYED for ship in ships)
    smaller = min(len(side.ships) for side in battle.sides)
    return (2 * len(classes) + afloat + 3 * smaller) * (len(battle.sides) == 2 and len(ships) <= 10)


def main() -> None:
    views = [public for public, _ in turns(nations=4, last_turn=40, seed=7)]
    fought, battle = max(
        ((view, battle) for view in views for battle in view.battles),
        key=lambda pair: battle_appeal(pair[1]),
    )
    designs = views[-1].designs()
    finest = max(designs, key=lambda name: designs[name].design.rating)
    pictures = {
        "star-map": draw(max(views, key=map_appeal), BOARD),
        "battle": draw(fought, Subject("battle", battle.planet)),
        "blueprint": draw(views[-1], Subject("blueprint", finest)),
    }
    for name, (picture, *_) in pictures.items():
        Path(__file__).with_name(f"{name}.png").write_bytes(picture.data)
        print(f"{name}.png: {picture.alt}")


if __name__ == "__main__":
    main()
