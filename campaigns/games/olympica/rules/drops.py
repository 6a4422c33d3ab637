"""U.N. drops, and their compulsion (5.3, 14.0, 19.1)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from campaigns.core.errors import Illegal
from campaigns.core.names import find, listing, lookup
from campaigns.games.olympica.model.agenda import Arrive
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Counter, Drop, Landing, Side, Spot
from campaigns.games.olympica.orders import Compel, Declare, Recall
from campaigns.games.olympica.rules import movement
from campaigns.games.olympica.rules.combat import retreats
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import ZONE, View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.traces import TraceKind

SIZE = 3
GENERATOR_RANGE = 2
MOST_SHIFT = 3


def undeclared(view: View) -> list[Counter]:
    return [counter for counter in view.waiting(Side.UN) if counter not in view.falling]


def taken(view: View, but: Drop = ()) -> set[Hex]:
    """The surface hexes that U.N. units hold or are about to."""
    held = {unit.hex for unit in view.force(Side.UN) if not unit.underground}
    return held | {hex for drop in view.drops if drop != but for _, hex in drop}


def landing_hexes(view: View, chosen: Sequence[Hex], size: int) -> list[Hex]:
    """Where the next unit of a drop may land, so that the rest can still land beside it."""
    barred = taken(view)

    def options(hexes: Sequence[Hex]) -> Iterator[Hex]:
        for hex in view.ground.neighbours(hexes[0]) if hexes else view.ground:
            fits = hex not in barred and all(hex.distance(other) == 1 for other in hexes)
            if fits and (len(hexes) + 1 == size or any(options([*hexes, hex]))):
                yield hex

    return list(options(chosen))


def written(drop: Drop) -> str:
    return listing(f"{unit} at {hex}" for unit, hex in drop)


def declare(play: Play, view: View, order: Declare) -> None:
    for typed, _ in order.drop:
        if id := lookup(typed, (counter.id for counter in view.falling)):
            raise Illegal(f"{id} is already in a drop. To change that drop, first recall {id}.")
    ids = [counter.id for counter in undeclared(view)]
    drop = tuple(
        Landing(find(typed, ids, "U.N. unit waiting to drop"), view.ground.require(hex))
        for typed, hex in order.drop
    )
    if not len(drop) == len({unit for unit, _ in drop}) == min(SIZE, len(ids)):
        raise Illegal(
            "A drop is three different units, each with its hex (rule 14.1), as in:"
            " drop H1 0505 H2 0506 H3 0606."
        )
    for (_, one), (_, other) in combinations(drop, 2):
        if one.distance(other) != 1:
            raise Illegal(
                f"Each unit of a drop must land next to the other two, and {one} is not next to"
                f" {other} (rule 14.1)."
            )
    if clash := sorted(taken(view) & {hex for _, hex in drop}):
        raise Illegal(f"Another U.N. unit has {clash[0]}, and units may not stack (rule 9.0).")
    add(play, drop)


def add(play: Play, drop: Drop) -> None:
    play.state.drops.append(drop)
    play.say(f"The U.N. aims a drop: {written(drop)}.")


def drop_of(view: View, typed: str) -> tuple[Drop, Landing]:
    id = find(typed, (counter.id for counter in view.falling), "unit in a drop")
    return next((drop, it) for drop in view.drops for it in drop if it.unit == id)


def recall(play: Play, view: View, order: Recall) -> None:
    drop, _ = drop_of(view, order.unit)
    play.state.drops.remove(drop)
    play.say(f"The U.N. calls off the drop of {listing(unit for unit, _ in drop)}.")


def _near(drop: Drop, hexes: Iterable[Hex]) -> bool:
    return any(hex.distance(aim) <= GENERATOR_RANGE for hex in hexes for _, aim in drop)


def may_be_compelled(public: View) -> bool:
    """Whether the Web is asked. Judged on public facts, so that asking betrays nothing."""
    if public.disabled:
        return False
    hideouts = public.ground.zone(ZONE) or [spot.hex for spot in public.unknown]
    places = [public.generator.hex] if public.generator else hideouts
    return any(_near(drop, places) for drop in public.drops)


def in_range(view: View) -> list[Drop]:
    return [drop for drop in view.drops if view.generator and _near(drop, [view.generator.hex])]


def shifts(view: View, drop: Drop) -> list[Drop]:
    """Where a drop may be sent, in formation. Onto Web counters only if nowhere else is open."""
    barred = taken(view, but=drop)
    # Equal places on the rings round each unit are one and the same shift.
    around = zip(*(hex.within(MOST_SHIFT)[1:] for _, hex in drop), strict=True)
    possible = [
        tuple(Landing(unit, hex) for (unit, _), hex in zip(drop, hexes, strict=True))
        for hexes in around
        if all(hex in view.ground and hex not in barred for hex in hexes)
    ]
    clear = [it for it in possible if not any(view.holds(Spot(hex), Side.WEB) for _, hex in it)]
    return clear or possible


def expected_loss(view: View, drop: Drop) -> float:
    """The printed strength that the ground may be expected to destroy."""
    counters = {counter.id: counter for counter in view.falling}
    units = [counters[id].at(Spot(hex)) for id, hex in drop]
    return sum(view.stats(it).strength * retreats.peril(view, it, (it.spot,)) for it in units)


def worst_shift(view: View) -> Compel | None:
    """The compulsion that does most harm and, of equals, gains most distance from the zone."""

    def harm(drop: Drop, shifted: Drop) -> tuple[float, int]:
        gained = sum(
            view.centre.distance(there.hex) - view.centre.distance(here.hex)
            for here, there in zip(drop, shifted, strict=True)
        )
        return expected_loss(view, shifted) - expected_loss(view, drop), gained

    options = [(drop, shifted) for drop in in_range(view) for shifted in shifts(view, drop)]
    if not options:
        return None
    _, ((unit, hex), *_) = max(options, key=lambda option: harm(*option))
    return Compel(unit, (Spot(hex),))


def compelled(view: View, order: Compel) -> tuple[Drop, Drop]:
    """The drop that holds the order's unit, and that drop as it lands if the unit goes there."""
    drop, landing = drop_of(view, order.unit)
    if drop not in in_range(view):
        raise Illegal(
            f"No unit of {landing.unit}'s drop is aimed within two hexes of the Generator"
            " (rule 14.2). Compel another drop, or let them land with done."
        )
    for shifted in shifts(view, drop):
        if order.path == (Spot(shifted[drop.index(landing)].hex),):
            return drop, shifted
    raise Illegal(
        f"Name one hex, 1 to 3 from {landing.hex}. The whole drop moves with {landing.unit}, and"
        " must stay on the map and clear of other units (rule 14.2)."
    )


def shift(play: Play, drop: Drop, shifted: Drop) -> None:
    play.state.drops[play.state.drops.index(drop)] = shifted
    for here, there in zip(drop, shifted, strict=True):
        play.trace(TraceKind.FORCED, Side.UN, [here.hex, there.hex])
    play.say(f"The Web compels a drop, which now lands with {written(shifted)}.")


def land(play: Play) -> None:
    """Everything comes down at once. Avalanches are rolled first, then assaults (14.3)."""
    state = play.state
    late = state.now.phase == Stage.DROP
    units = []
    for drop in state.drops:
        play.trace(TraceKind.DROP, Side.UN, (hex for _, hex in drop))
        for id, hex in drop:
            units.append(
                state.put(replace(state.take_from_reserve(id).at(Spot(hex)), dropped=late))
            )
    state.drops = []
    play.say(f"The U.N. lands {listing(unit.id for unit in units)}.")
    play.first(*[Arrive(unit.id) for unit in units if movement.survives_ground(play, unit)])
