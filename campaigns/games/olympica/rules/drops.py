"""U.N. drops (5.3, 14.0)."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import find, listing, lookup
from campaigns.core.orders.blanks import Offer, Several, Word
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words
from campaigns.games.olympica.model.agenda import Arrive
from campaigns.games.olympica.model.phases import DROPPING, Stage
from campaigns.games.olympica.model.pieces import Counter, Drop, Landing, Side, Spot
from campaigns.games.olympica.rules import offers, terrain
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.traces import TraceKind

SIZE = 3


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


def triangles(hexes: Collection[Hex]) -> Iterator[tuple[Hex, Hex, Hex]]:
    """Each three of these that touch one another, once."""
    for hex in sorted(hexes):
        for one, other in pairwise(hex.neighbours()[1:4]):
            if one in hexes and other in hexes:
                yield hex, one, other


def written(drop: Drop) -> str:
    return listing(f"{unit} at {hex}" for unit, hex in drop)


def landings(words: Sequence[str]) -> Drop:
    """The units and hexes that stand by turns in an order. A last unit may still lack its hex."""
    return tuple(map(Landing, words[::2], map(Hex.parse, words[1::2])))


def size(view: View) -> int:
    return min(SIZE, len(undeclared(view)))


def next_words(view: View, words: tuple[str, ...]) -> Iterator[Offer]:
    waiting, hexes = undeclared(view), [hex for _, hex in landings(words)]
    if len(words) % 2:
        counter = next(it for it in waiting if it.id == words[-1])
        for spot in offers.nearest_first(view, map(Spot, landing_hexes(view, hexes, size(view)))):
            yield Offer(str(spot), detail=offers.outlook(view, counter.at(spot), (spot,)))
    elif len(hexes) < size(view):
        yield from offers.of_units(view, (it for it in waiting if it.id not in words))


@order(
    "drop {words}",
    rule="14.0",
    help=["drop UNIT HEX UNIT HEX UNIT HEX"],
    frequency=4,
    on_screen=True,
)
class AimDrop(OlympicaOrder):
    words: Annotated[tuple[str, ...], Several(Word("a unit or its hex", next_words, sure=True))]
    stages = DROPPING

    @classmethod
    def of(cls, units: Iterable[str], hexes: Iterable[Hex]) -> Self:
        pairs = zip(units, hexes, strict=True)
        return cls(tuple(word for unit, hex in pairs for word in (unit, str(hex))))

    @classmethod
    def read(cls, words: Words) -> Self:
        found: list[str] = []
        while words or not found:
            found.append(words.word("a unit"))
            words.accept("at", "to")
            found.append(str(Hex.parse(words.word("a hex"))))
        return cls(tuple(found))

    def check(self, view: View) -> Effect[Play]:
        for typed in self.words[::2]:
            if id := lookup(typed, (counter.id for counter in view.falling)):
                raise Illegal(f"{id} is already in a drop. To change that drop, first recall {id}.")
        ids = [counter.id for counter in undeclared(view)]
        drop = tuple(
            Landing(find(typed, ids, "U.N. unit waiting to drop"), view.ground.require(hex))
            for typed, hex in landings(self.words)
        )
        if not len(drop) == len({unit for unit, _ in drop}) == size(view):
            raise Illegal(
                "A drop is three different units, each with its hex (rule 14.1), as in:"
                " drop H1 0505 H2 0506 H3 0606."
            )
        for (_, one), (_, other) in combinations(drop, 2):
            if one.distance(other) != 1:
                raise Illegal(
                    f"Each unit of a drop must land next to the other two, and {one} is not next"
                    f" to {other} (rule 14.1)."
                )
        if clash := sorted(taken(view) & {hex for _, hex in drop}):
            raise Illegal(f"Another U.N. unit has {clash[0]}, and units may not stack (rule 9.0).")
        return lambda play: aim(play, drop)


def aim(play: Play, drop: Drop) -> None:
    play.state.drops.append(drop)
    play.say(Fact.ARRIVAL, f"The U.N. aims a drop: {written(drop)}.", Side.UN, drop[0].hex)


def call_off(play: Play, drop: Drop) -> None:
    play.state.drops.remove(drop)
    ids = listing(unit for unit, _ in drop)
    play.say(Fact.ARRIVAL, f"The U.N. calls off the drop of {ids}.", Side.UN)


def drop_of(view: View, typed: str) -> tuple[Drop, Landing]:
    id = find(typed, (counter.id for counter in view.falling), "unit in a drop")
    return next((drop, it) for drop in view.drops for it in drop if it.unit == id)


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
    play.say(Fact.ARRIVAL, f"The U.N. lands {listing(unit.id for unit in units)}.", Side.UN)
    play.first(*[Arrive(unit.id) for unit in units if terrain.survives(play, unit)])
