"""Which path leads to which page."""

from collections.abc import Callable

from campaigns.core.desk import Page, Path
from campaigns.core.menus import chosen
from campaigns.games.return_to_olympus.screens.desk import (
    attack,
    builder,
    designs,
    faces,
    fleets,
    front,
    nations,
    planets,
    ships,
    treaties,
    yards,
)
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room

_PAGES: dict[tuple[str, int], Callable[..., Page]] = {
    (Room.PLANETS, 0): planets.realm,
    (Room.PLANETS, 1): planets.planet_page,
    (Room.FLEETS, 0): fleets.navy,
    (Room.FLEETS, 1): fleets.party_page,
    (Room.ATTACK, 2): attack.attack_page,
    (Room.MANAGE, 1): ships.manage,
    (Room.SCRAP, 1): ships.confirm_scrapping,
    (Room.YARDS, 0): yards.all_yards,
    (Room.YARDS, 1): yards.yard_page,
    (Room.WORK, 1): yards.work_page,
    (Room.DESIGNS, 0): designs.all_designs,
    (Room.DESIGNS, 1): designs.blueprint_page,
    (Room.BUILDER, 1): builder.builder_page,
    (Room.BUILDER, 2): builder.builder_page,
    (Room.NATIONS, 0): nations.all_nations,
    (Room.NATIONS, 1): nations.nation_page,
    (Room.WAR, 1): nations.confirm_war,
    (Room.TREATIES, 1): treaties.treaties_page,
    (Room.TREATIES, 2): treaties.confirm_renouncing,
    (Room.FACE, 0): faces.own_page,
}


def page(desk: Desk, path: Path) -> Page:
    if not path:
        return front.front_page(desk)
    return chosen(_PAGES, (path[0], len(path) - 1))(desk, *path[1:])
