"""The menus that bring things onto the map: set-up, drops, tunnels and reinforcements."""

from collections.abc import Sequence

from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import fold, listing
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Landing, Side, Spot, Tunnel
from campaigns.games.olympica.orders import Declare, Dig, Enter, Place, Recall, Substitute, Trade
from campaigns.games.olympica.rules import drops, reinforcements, tunnels
from campaigns.games.olympica.screens import wording
from campaigns.games.olympica.screens.picking import (
    CONFIRM,
    nearest_first,
    outlook,
    picked,
    spot_choice,
    stale,
    unit_choice,
)
from campaigns.games.olympica.setup import deployment
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex

_TRADES = {
    Trade.INFANTRY: "Two more Infantry and two more tunnels, for a Strongpoint and a dummy",
    Trade.STRONGPOINT: "One more Strongpoint and one more dummy, for two Infantry and two tunnels",
    Trade.NONE: "The force as the scenario lists it",
}


def substitute(view: View, words: Sequence[str]) -> Menu:
    if not view.terms.options.substitution:
        return Menu("", [])
    if view.side is Side.WEB:
        trades = [Choice(it, text, order=str(Substitute(it))) for it, text in _TRADES.items()]
        return Menu("Which force? Your set-up then starts afresh.", trades)
    if not words:
        return Menu("What is to change?", [Choice(Trade.LIGHT, "The number of Light Infantry")])
    total = deployment.infantry_total(view)
    splits = [
        Choice(str(n), f"{n} Light, {total - n} Heavy", order=str(Substitute(Trade.LIGHT, n)))
        for n in range(total + 1)
    ]
    return Menu("How many Light Infantry?", splits)


def place(view: View, words: Sequence[str]) -> Menu:
    counters = deployment.web_counters(view).values()
    if not words:
        choices = [unit_choice(view, view.units.get(it.id, it)) for it in counters]
        return Menu("Which counter? Those still to be placed come first.", choices, BOARD)
    counter = picked(words[0], counters)
    spots = [*map(Spot, view.ground), *(Spot(hex).below for hex in view.tunnels)]
    choices = [
        spot_choice(spot, _contents(view, spot), Place(counter.id, spot))
        for spot in nearest_first(view, spots)
        if not deployment.why_not_place(view, counter, spot)
    ]
    return Menu(f"{wording.named(view, counter)}: where?", choices, Subject("unit", counter.id))


def _contents(view: View, spot: Spot) -> str:
    found = [unit.id for unit in view.at(spot)]
    if spot in view.unknown:
        found.append(wording.face_down(view.unknown[spot]))
    return wording.ground(view, spot) + f"; holds {listing(found)}" * bool(found)


def recall(view: View, words: Sequence[str]) -> Menu:
    if view.stage is not Stage.SETUP:
        aimed = [
            Choice(drop[0].unit, drops.written(drop), order=str(Recall(drop[0].unit)))
            for drop in view.drops
        ]
        return Menu("Which drop is called off?", aimed, BOARD)
    dug = [
        Choice(str(hex), f"{tunnel.label} at {hex}", order=str(Recall(str(hex))))
        for hex, tunnel in view.tunnels.items()
        if not deployment.why_not_take_up(view, hex)
    ]
    counters = [unit_choice(view, unit, Recall(unit.id)) for unit in view.force(Side.WEB)]
    return Menu("What is taken up?", [*dug, *counters], BOARD)


def drop(view: View, words: Sequence[str]) -> Menu:
    """A unit and its hex, three times."""
    waiting = drops.undeclared(view)
    size = min(drops.SIZE, len(waiting))
    units = [picked(word, waiting) for word in words[::2]]
    hexes = [Hex.parse(word) for word in words[1::2]]
    if len(hexes) >= size:
        return Menu("", [])
    so_far = tuple(Landing(unit.id, hex) for unit, hex in zip(units, hexes, strict=False))
    prompt = f"So far: {drops.written(so_far)}.\n" * bool(so_far)
    if len(units) == len(hexes):
        choices = [unit_choice(view, counter) for counter in waiting if counter not in units]
        return Menu(f"{prompt}Which unit is number {len(units) + 1} of the drop?", choices, BOARD)
    unit, choices = units[-1], []
    for spot in nearest_first(view, map(Spot, drops.landing_hexes(view, hexes, size))):
        order = Declare((*so_far, Landing(unit.id, spot.hex))) if len(units) == size else None
        choices.append(spot_choice(spot, outlook(view, unit.at(spot), (spot,)), order))
    picture = Subject("board", str(hexes[0])) if hexes else BOARD
    return Menu(f"{prompt}Where does {wording.named(view, unit)} land?", choices, picture)


def tunnel(view: View, words: Sequence[str]) -> Menu:
    if not words:
        kinds = [kind for kind in (Tunnel.MOUTH, Tunnel.DEEP) if tunnels.sites(view, kind)]
        return Menu("Which kind of tunnel?", [Choice(kind, kind.label) for kind in kinds])
    if fold(words[0]) not in (Tunnel.MOUTH, Tunnel.DEEP):
        raise stale()
    kind = Tunnel(fold(words[0]))
    if len(words) == 1:
        choices = []
        for spot in nearest_first(view, map(Spot, tunnels.sites(view, kind))):
            order = None if tunnels.may_go_under(view, spot.hex) else Dig(kind, spot.hex)
            choices.append(spot_choice(spot, _contents(view, spot), order))
        return Menu(f"Where does the {kind.label} go?", choices, BOARD)
    hex = view.ground.require(Hex.parse(words[1]))
    able = tunnels.may_go_under(view, hex)
    going = [picked(word, able).id for word in " ".join(words[2:]).split() if fold(word) != "with"]
    dig = Dig(kind, hex, tuple(going))
    label = (
        f"Place it, with {listing(going)} underground" if going else "Place it; nobody goes down"
    )
    more = [
        Choice(f"with {it.id}" if not going else it.id, f"Take {wording.named(view, it)} down")
        for it in able
        if it.id not in going
    ]
    return Menu(f"Who goes underground at {hex}?", [Choice(CONFIRM, label, order=str(dig)), *more])


def enter(view: View, words: Sequence[str]) -> Menu:
    waiting = reinforcements.available(view)
    if not words:
        return Menu("Which unit returns?", [unit_choice(view, counter) for counter in waiting])
    counter = picked(words[0], waiting)
    ways = reinforcements.destinations(view, counter)
    choices = [
        spot_choice(spot, outlook(view, counter.at(spot), ways[spot]), Enter(counter.id, (spot,)))
        for spot in nearest_first(view, ways)
    ]
    prompt = f"{counter.id} enters from the {reinforcements.edge_name(view)}: where to?"
    return Menu(prompt, choices, Subject("unit", counter.id))
