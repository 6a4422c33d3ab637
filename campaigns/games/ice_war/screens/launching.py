"""The menus of the Missile and Satellite Search Phases."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu, chosen
from campaigns.core.names import counted
from campaigns.core.orders.choosing import giving, offering
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.terrain import Terrain
from campaigns.games.ice_war.rules.combat.missiles import (
    Cancel,
    Launch,
    Transfer,
    in_reach,
    ready_launchers,
    target_note,
    triangles,
)
from campaigns.games.ice_war.rules.secrecy import Search, idle_satellites
from campaigns.games.ice_war.rules.sequence import Done
from campaigns.games.ice_war.rules.standing import Standing
from campaigns.games.ice_war.screens.choices import unit_choice
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex, is_hex, labels
from campaigns.wargame.screens.picking import hex_choices


def launch_menu(view: View, path: Sequence[str]) -> Menu:
    ready = {piece.id: piece for piece in ready_launchers(view)}
    if not path:
        return _launch_root(view, list(ready.values()))
    if path[0] == ":pass":
        return Menu("Pass which missiles?", offering(view, *Transfer.candidates(view)))
    piece, rest = chosen(ready, path[0]), path[1:]
    if len(piece.missiles) == 1:
        return _target_menu(view, piece, next(iter(piece.missiles)), rest)
    if not rest:
        types = view.terms.types(view.side)
        kinds = [Choice(it, types[it].title, f"{n} left") for it, n in piece.missiles.items()]
        return Menu(f"{piece.id}: which missile?", kinds)
    missile = chosen({str(it): it for it in piece.missiles}, rest[0])
    return _target_menu(view, piece, missile, rest[1:])


def search_menu(view: View, path: Sequence[str]) -> Menu:
    idle = len(idle_satellites(view))
    if not idle:
        passing = [] if view.having(Side.US, Kind.SATELLITE) else _passing(view)
        return Menu("You have no satellite left to search with.", [giving(Done(), view), *passing])
    clue = f" The stack was at {view.clue.hex} in turn {view.clue.turn}." if view.clue else ""
    if not path:
        search = Choice("search", "Search", "One hex and the six around it")
        return Menu(
            f"You have {counted(idle, 'satellite')} left this turn.{clue}",
            [search, giving(Done(), view)],
        )
    choices = hex_choices(list(view.map), path[1:], lambda hex: giving(Search(hex), view))
    return Menu(f"Search around which hex?{clue}", choices, BOARD)


def _launch_root(view: View, ready: Sequence[Piece]) -> Menu:
    cancels = offering(view, *Cancel.candidates(view))
    choices = [*(unit_choice(view, piece) for piece in ready), *cancels]
    if offering(view, *Transfer.candidates(view)):
        choices.append(Choice(":pass", "Pass missiles between sleds"))
    choices.append(giving(Done(), view))
    if not ready and not cancels:
        return Menu(
            "You have nothing to launch, but skipping this phase would tell the enemy so.",
            [*choices, *_passing(view)],
        )
    warning = view.side is Side.ESA and view.raid_hidden
    return Menu("A launch tells the US which hex it came from." if warning else "", choices)


def _passing(view: View) -> list[Choice]:
    always = Standing(Topic.IDLE, Policy.PASS)
    if not always.is_legal(view) or not view.doctrine or view.doctrine.idle is Policy.PASS:
        return []
    return [Choice(":idle", "Pass such phases in future", "The enemy may notice", str(always))]


def _target_menu(view: View, piece: Piece, missile: Kind, path: Sequence[str]) -> Menu:
    def launch(hexes: tuple[Hex, ...], note: str = "") -> Choice:
        return Choice(labels(hexes), labels(hexes), note, str(Launch(piece.id, hexes, missile)))

    def choice(hex: Hex) -> Choice:
        aimed = launch((hex,), target_note(view, piece, missile, hex))
        return replace(aimed, order=None) if missile is Kind.SMALL_MIRV else aimed

    if missile is Kind.SMALL_MIRV and path and is_hex(path[-1]):
        patterns = triangles(view.map, Hex.parse(path[-1]))
        return Menu("Which three hexes?", [launch(hexes) for hexes in patterns])
    hexes = in_reach(view, piece, missile)
    wanted = view.side is Side.ESA
    likely = [
        hex
        for hex in hexes
        if hex in view.enemies or (wanted and view.map[hex] == Terrain.OILFIELD)
    ]
    prompt = f"{piece.id}: where shall the {view.terms.types(view.side)[missile].title} go?"
    return Menu(prompt, hex_choices(hexes, path, choice, likely), Subject("unit", piece.id))
