"""Autocomplete: what may follow an order's first words."""

from collections.abc import Iterator, Sequence

from campaigns.core.menus import Choice
from campaigns.core.names import fold, lookup
from campaigns.games.ice_war.model.chart import Kind
from campaigns.games.ice_war.model.state import Stage
from campaigns.games.ice_war.model.terrain import terrain_name
from campaigns.games.ice_war.rules import secrecy
from campaigns.games.ice_war.rules.combat import missiles
from campaigns.games.ice_war.rules.forces import deployment, purchase
from campaigns.games.ice_war.screens import builder, combat, menus, movement
from campaigns.games.ice_war.screens.common import unit_choice
from campaigns.games.ice_war.screens.missiles import target_note, targets, transfers
from campaigns.games.ice_war.view import View
from campaigns.wargame.menus import complete_attack, complete_move

_JOINING = ("to", "at", "on", "from")


def choices(view: View, words: Sequence[str]) -> Sequence[Choice]:
    if view.seat is None or view.result:
        return []
    typed = [word for word in words if fold(word) not in _JOINING]
    open_ended = _open_ended_verbs(view)
    if typed and (verb := lookup(typed[0], open_ended)):
        return _open_ended(view, verb, typed[1:])
    found = {verb: Choice(verb, verb) for verb in open_ended if not typed}
    for choice in _listed(view):
        order = [word for word in str(choice.order).split() if word not in _JOINING]
        if len(order) > len(typed) and list(map(fold, order[: len(typed)])) == list(
            map(fold, typed)
        ):
            word, last = order[len(typed)], len(order) == len(typed) + 1
            found.setdefault(word, Choice(word, word, choice.label if last else ""))
    return list(found.values())


def _open_ended_verbs(view: View) -> list[str]:
    """The verbs with too many endings to list."""
    if view.seat not in view.acting or view.question:
        return []
    match view.stage:
        case Stage.PREPARE:
            placing = any(deployment.is_placeable(view, piece) for piece in view.own)
            return ["buy"] * bool(builder.wares(view)) + ["place", "move"] * placing
        case Stage.MISSILE:
            return ["launch"] * bool(missiles.ready_launchers(view))
        case Stage.SEARCH:
            return ["search"] * bool(secrecy.idle_satellites(view))
        case Stage.MOVE:
            return ["move"] * bool(movement.Movers(view).parties)
    return ["attack"] * bool(combat.Guns(view).arcs)


def _open_ended(view: View, verb: str, words: Sequence[str]) -> Sequence[Choice]:
    if verb == "buy":
        return _purchases(view, words)
    if view.stage is Stage.PREPARE:
        return _placements(view, words)
    if verb == "launch":
        return _launches(view, words)
    if verb == "search":
        return [] if words else [Choice(str(it), str(it), view.map[it]) for it in view.map]
    if verb == "move":
        movers = movement.Movers(view)
        return complete_move(movers, words, movers.dilemmas)
    target = [combat.hex_of(view, word) for word in words[:1]]
    return complete_attack(combat.Guns(view), [*target, *words[1:]])


def _purchases(view: View, words: Sequence[str]) -> list[Choice]:
    wares = builder.wares(view)
    if not words:
        return [builder.ware(view, spec) for spec in wares.values()]
    if len(words) > 1 or not (kind := lookup(words[0], wares)):
        return []
    return [Choice(str(n), str(n)) for n in range(1, purchase.most(view, wares[kind]) + 1)]


def _placements(view: View, words: Sequence[str]) -> list[Choice]:
    pieces = {it.id: it for it in view.own if deployment.is_placeable(view, it)}
    if not words:
        return [unit_choice(view, piece) for piece in pieces.values()]
    if len(words) > 1 or not (id := lookup(words[0], pieces)):
        return []
    hexes = deployment.sites(view, pieces[id])
    return [Choice(str(hex), str(hex), terrain_name(view.map, hex)) for hex in hexes]


def _launches(view: View, words: Sequence[str]) -> list[Choice]:
    pieces = {piece.id: piece for piece in missiles.ready_launchers(view)}
    if not words:
        return [unit_choice(view, piece) for piece in pieces.values()]
    if not (id := lookup(words[0], pieces)):
        return []
    piece = pieces[id]
    if len(words) == 1:
        return [Choice(kind, kind, f"{count} left") for kind, count in piece.missiles.items()]
    kind = next((kind for kind in piece.missiles if fold(kind) == fold(words[1])), None)
    if kind is None:
        return []
    given = words[2:]
    if len(given) >= (3 if kind is Kind.SMALL_MIRV else 1):
        return []
    hexes = [
        hex for hex in targets(view, piece, kind) if set(given) <= set(map(str, hex.neighbours()))
    ]
    return [Choice(str(hex), str(hex), target_note(view, piece, kind, hex)) for hex in hexes]


def _listed(view: View) -> Iterator[Choice]:
    """Every other order that is open, as the menus give it."""
    root = menus.menu(view, []).choices
    found = list(root)
    for branch in root:
        if branch.value in (menus.STANDING, menus.CALL_OFF, menus.REVEAL):
            found += menus.menu(view, [branch.value]).choices
    if view.seat in view.acting and not view.question:
        if view.stage is Stage.PREPARE:
            found += menus.menu(view, ["force"]).choices
            found += [it for piece in view.own for it in builder.adjustments(view, piece)]
        elif view.stage is Stage.MOVE:
            found += [it for piece in view.own for it in movement.actions(view, piece)]
        elif view.stage is Stage.MISSILE:
            found += [it for piece in view.own for it in transfers(view, piece)]
    return (choice for choice in found if choice.order)
