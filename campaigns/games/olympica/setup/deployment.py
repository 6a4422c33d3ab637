"""Choosing forces (5.1, 5.4) and the Web's secret set-up (5.2)."""

from collections.abc import Iterable, Mapping
from random import Random

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, find, listing
from campaigns.games.olympica.model.pieces import Counter, Kind, Side, Spot, Unit, is_spot
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.model.terms import TRADED_TUNNELS, Terms
from campaigns.games.olympica.orders import Place, Recall, Reveal, Substitute, Trade
from campaigns.games.olympica.rules import tunnels
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.units import free_id

_FOR_INFANTRY = {Kind.INFANTRY: 2, Kind.STRONGPOINT: -1, Kind.DUMMY: -1}
_DIRECTIONS = {Trade.INFANTRY: 1, Trade.NONE: 0, Trade.STRONGPOINT: -1}


def muster(terms: Terms, force: Mapping[Kind, int], taken: Iterable[str] = ()) -> list[Counter]:
    """Counters for a force, with ids that are not `taken`."""
    ids = list(taken)
    counters = []
    for kind, number in force.items():
        for _ in range(number):
            prefix = terms.chart[kind].prefix
            alone = kind is Kind.GENERATOR and prefix not in map(str.upper, ids)
            ids.append(prefix if alone else free_id(prefix, ids))
            counters.append(Counter(ids[-1], kind))
    return counters


def trade_web_force(state: State, trade: Trade) -> None:
    """Ids are drawn from those of the largest force, so that none tells which trade was made."""
    chance = Random(f"ids {state.seed}")
    direction = _DIRECTIONS[trade]
    state.units, state.tunnels, state.tunnels_dug = {}, dict(state.fixed_tunnels), 0
    state.reserve = [counter for counter in state.reserve if counter.type.side is Side.UN]
    state.extra_tunnels = TRADED_TUNNELS * direction
    for kind, listed in state.listed_force.items():
        if kind.side is Side.WEB and listed:
            change = _FOR_INFANTRY.get(kind, 0)
            pool = muster(
                state.terms, {kind: listed + abs(change)}, (it.id for it in state.reserve)
            )
            state.reserve += chance.sample(pool, listed + change * direction)


def infantry_total(view: View) -> int:
    return sum(it.type in (Kind.HEAVY_INFANTRY, Kind.LIGHT_INFANTRY) for it in view.reserve)


def substitute(play: Play, view: View, order: Substitute) -> None:
    state = play.state
    if not view.terms.options.substitution:
        raise Illegal("Substitution (optional rule 5.4) is not in use in this game.")
    if (order.trade is Trade.LIGHT) != (view.side is Side.UN):
        usage = "light NUMBER" if view.side is Side.UN else "infantry, strongpoint or none"
        raise Illegal(f"That trade is the other side's (rule 5.4). Write: substitute {usage}.")
    if view.side is Side.WEB:
        trade_web_force(state, order.trade)
    else:
        total = infantry_total(view)
        if not 0 <= order.light <= total:
            raise Illegal(f"The U.N. has {total} infantry: 0 to {total} may be Light (rule 5.4).")
        split = {Kind.HEAVY_INFANTRY: total - order.light, Kind.LIGHT_INFANTRY: order.light}
        state.reserve = [counter for counter in state.reserve if counter.type not in split]
        taken = [*state.units, *(counter.id for counter in state.reserve)]
        state.reserve += muster(state.terms, split, taken)
    view = play.view(view.side)
    play.whisper(view.side, f"Your force is now {tally(view, view.waiting(view.side))}.")


def tally(view: View, counters: Iterable[Counter]) -> str:
    kinds = [counter.type for counter in counters]
    return listing(f"{kinds.count(it)} {view.terms.chart[it].title}" for it in Kind if it in kinds)


def web_counters(view: View) -> dict[str, Counter]:
    placed = [unit.counter for unit in view.force(Side.WEB)]
    return {counter.id: counter for counter in (*view.waiting(Side.WEB), *placed)}


def why_not_place(view: View, counter: Counter, spot: Spot) -> str | None:
    others = [unit for unit in view.at(spot) if unit.id != counter.id]
    kinds = {counter.type, *(unit.type for unit in others)}
    if counter.type is Kind.GENERATOR and spot.hex not in view.zone:
        return f"The Generator must be inside the dotted zone round {view.centre} (rule 5.2)."
    if {Kind.GENERATOR, Kind.STRONGPOINT} <= kinds:
        return "A Strongpoint may not share the Generator's hex (rule 5.2)."
    if counter.type is Kind.STRONGPOINT and spot.hex in view.tunnels:
        return f"A Strongpoint may not be placed at the tunnel in {spot.hex} (rules 5.2, 13.2)."
    for other in others:
        if other.side is Side.UN or (other.fights and counter.at(spot).fights):
            return f"{other.id} is at {spot}, and units may not stack (rule 9.0)."
    return None


def place(play: Play, view: View, order: Place) -> None:
    counters = web_counters(view)
    counter = counters[find(order.unit, counters, "Web counter")]
    if reason := why_not_place(view, counter, view.require(order.spot)):
        raise Illegal(reason)
    if counter in play.state.reserve:
        play.state.reserve.remove(counter)
    unit = play.state.put(counter.at(order.spot, hidden=not view.terms.face_up))
    play.whisper(Side.WEB, f"{play.name(unit)} is set up at {unit.spot}.")


def why_not_take_up(view: View, hex: Hex) -> str | None:
    if hex not in view.tunnels or hex in view.fixed_tunnels:
        return f"You have placed no tunnel at {hex}. To take up a counter, name it."
    left = tunnels.without(view, hex)
    for other in left:
        if other not in view.fixed_tunnels and not tunnels.has_way_out(left, other):
            return f"That would cut off the tunnel at {other} (rule 13.2). Recall that one first."
    return None


def recall(play: Play, view: View, order: Recall) -> None:
    """Take up a counter, or a tunnel and whatever is in it."""
    state = play.state
    if is_spot(order.unit):
        hex = Spot.parse(order.unit).hex
        if reason := why_not_take_up(view, hex):
            raise Illegal(reason)
        del state.tunnels[hex]
        state.tunnels_dug -= 1
        play.whisper(Side.WEB, f"The tunnel at {hex} is taken up.")
        lifted = view.at(Spot(hex).below)
    else:
        lifted = [view.own(order.unit)]
    for unit in lifted:
        state.reserve.append(state.units.pop(unit.id).counter)
        play.whisper(Side.WEB, f"{play.name(unit)} is taken up.")


def require_complete(view: View) -> None:
    if waiting := [counter.id for counter in view.waiting(Side.WEB)]:
        raise Illegal(
            f"The Web has {counted(len(waiting), 'counter')} still to set up: {listing(waiting)}"
            " (rule 5.2). Use place, or suggest for a ready-made set-up."
        )


def revealable(view: View) -> list[Unit]:
    own = view.force(view.side) if view.terms.options.umbrellas else []
    return [unit for unit in own if unit.type is Kind.STRONGPOINT and unit.hidden]


def reveal(play: Play, view: View, order: Reveal) -> None:
    """A Strongpoint shields nobody until it is face-up (16.2)."""
    unit = view.own(order.unit)
    if not view.terms.options.umbrellas:
        raise Illegal("Counters are turned up at will only with umbrellas (optional rule 16.2).")
    if unit not in revealable(view):
        raise Illegal("Only a face-down Strongpoint may be turned up at will (rule 16.2).")
    play.show(unit)
