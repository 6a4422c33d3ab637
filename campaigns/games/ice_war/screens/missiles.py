"""The menus of the Missile and Satellite Search Phases."""

from collections.abc import Sequence

from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.terrain import Terrain, terrain_name
from campaigns.games.ice_war.orders import Act, Launch, Search, Transfer, Verb
from campaigns.games.ice_war.rules import secrecy
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.screens.common import chosen, fitted, giving, hex_menu, unit_choice
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.hexes import Hex, is_hex, labels
from campaigns.wargame.menus import done


def launch_menu(view: View, path: Sequence[str]) -> Menu:
    ready = {piece.id: piece for piece in missiles.ready_launchers(view)}
    if not path:
        return _launch_root(view, list(ready.values()))
    if path[0] == ":pass":
        return Menu("Pass which missiles?", [c for it in view.own for c in transfers(view, it)])
    piece, rest = chosen(ready, path[0]), path[1:]
    if len(piece.missiles) == 1:
        return _target_menu(view, piece, next(iter(piece.missiles)), rest)
    if not rest:
        types = view.terms.types(view.side)
        kinds = [Choice(it, types[it].title, f"{n} left") for it, n in piece.missiles.items()]
        return Menu(f"{piece.id}: which missile?", kinds)
    return _target_menu(view, piece, chosen({it: it for it in piece.missiles}, rest[0]), rest[1:])


def search_menu(view: View, path: Sequence[str]) -> Menu:
    idle = len(secrecy.idle_satellites(view))
    if not idle:
        return Menu("You have no satellite left to search with.", [done()])
    clue = f" The stack was at {view.clue.hex} in turn {view.clue.turn}." if view.clue else ""
    if not path:
        search = Choice("search", "Search", "One hex and the six around it")
        return Menu(
            f"You have {counted(idle, 'satellite')} left this turn.{clue}", [search, done()]
        )
    return hex_menu(
        f"Search around which hex?{clue}",
        list(view.map),
        path[1:],
        lambda hex: giving(Search(hex), f"Around {hex}"),
    )


def transfers(view: View, giver: Piece) -> list[Choice]:
    return [
        giving(
            Transfer(count, kind, giver.id, taker.id),
            f"Pass {counted(count, kind)} from {giver.id} to {taker.id}",
        )
        for taker in missiles.takers(view, giver)
        for kind, held in giver.missiles.items()
        for count in sorted({1, (held + 1) // 2, held})
    ]


def targets(view: View, piece: Piece, missile: Kind) -> list[Hex]:
    """Every hex that the missile could hit."""
    if not piece.hex:
        return list(view.map)
    return sorted(view.map.within(piece.hex, missiles.longest_shot(missile))[1:])


def target_note(view: View, piece: Piece, missile: Kind, hex: Hex) -> str:
    there = [it.id for it in view.units.values() if it.hex == hex]
    what = f"{terrain_name(view.map, hex)}{f' with {listing(there)}' if there else ''}"
    if piece.hex:
        return fitted(f"{missiles.hit_chance(piece, missile, hex)}; {what}")
    return fitted(
        f"{'33% to hit, past anti-missiles; ' * bool(missiles.defenders(view, hex))}{what}"
    )


def _launch_root(view: View, ready: Sequence[Piece]) -> Menu:
    choices = [unit_choice(view, piece) for piece in ready]
    aimed = [(piece, piece.activity.aim) for piece in view.own if piece.activity.aim]
    for piece, aim in aimed:
        cancel = Act(Verb.CANCEL, piece.id)
        choices.append(giving(cancel, f"Cancel {piece.id}'s launch", f"at {labels(aim.targets)}"))
    if any(transfers(view, piece) for piece in view.own):
        choices.append(Choice(":pass", "Pass missiles between sleds"))
    choices.append(done(f"Launch {len(aimed)} and end the phase" if aimed else "End the phase"))
    if not ready and not aimed:
        return Menu(
            "You have nothing to launch, but skipping this phase would tell the enemy so.", choices
        )
    warning = view.side is Side.ESA and view.raid_hidden
    return Menu("A launch tells the US which hex it came from." if warning else "", choices)


def _target_menu(view: View, piece: Piece, missile: Kind, path: Sequence[str]) -> Menu:
    if missile is Kind.SMALL_MIRV and path and is_hex(path[-1]):
        patterns = missiles.triangles(view.map, Hex.parse(path[-1]))
        launches = [giving(Launch(piece.id, it, missile), labels(it)) for it in patterns]
        return Menu("Which three hexes?", launches)

    def choice(hex: Hex) -> Choice:
        note = target_note(view, piece, missile, hex)
        if missile is Kind.SMALL_MIRV:
            return Choice(str(hex), str(hex), note)
        return giving(Launch(piece.id, (hex,), missile), str(hex), note)

    hexes = targets(view, piece, missile)
    wanted = view.side is Side.ESA
    likely = [
        hex
        for hex in hexes
        if hex in view.enemies or (wanted and view.map[hex] == Terrain.OILFIELD)
    ]
    prompt = f"{piece.id}: where shall the {view.terms.types(view.side)[missile].title} go?"
    return hex_menu(prompt, hexes, path, choice, likely, Subject("unit", piece.id))
