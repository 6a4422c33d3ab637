"""Lifters: flights, loads (18.1 to 18.3) and the evacuation of the Generator (18.4)."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Blank, Offer, Several, Surroundings, Word
from campaigns.core.orders.order import order
from campaigns.core.orders.words import Words, quote
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Kind, Path, Side, Spot, Unit
from campaigns.games.olympica.rules import movement, offers, tunnels, victory
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import reach
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.traces import TraceKind

CAPACITY = 50


class Transfer(NamedTuple):
    """To `load` is to fly to the unit and pick it up; to `unload`, to set it down here."""

    verb: str
    unit: str

    def __str__(self) -> str:
        return f"{self.verb} {quote(self.unit)}"


Leg = Hex | Transfer


class ALeg(Blank):
    def read(self, words: Words, around: Surroundings) -> Leg:
        words.accept("to")
        for verb in ("load", "unload"):
            if words.accept(verb):
                return Transfer(verb, words.word("a unit"))
        return Hex.parse(words.word("a hex"))


@dataclass(slots=True)
class Flight:
    """A Lifter's move, planned and checked leg by leg. It changes nothing until it is flown."""

    view: View
    lifter: Unit
    path: Path = ()
    aboard: list[Unit] = field(default_factory=list)
    delivered: dict[str, Hex] = field(default_factory=dict)

    @classmethod
    def of(cls, view: View, typed: str, legs: tuple[Leg, ...] = ()) -> "Flight":
        lifter = movement.mover(view, typed)
        if lifter.type is not Kind.LIFTER:
            raise Illegal(f"{lifter.id} is not a Lifter (rule 18.1). Use move.")
        flight = cls(view, lifter)
        for leg in legs:
            if isinstance(leg, Hex):
                flight.fly(view.ground.require(leg))
            elif leg.verb == "load":
                flight.load(view.own(leg.unit))
            else:
                flight.unload(view.own(leg.unit))
        return flight

    @property
    def here(self) -> Spot:
        return self.path[-1] if self.path else self.lifter.spot

    @property
    def fuel(self) -> int:
        return self.view.stats(self.lifter).movement - len(self.path)

    @property
    def weight(self) -> int:
        return self.view.strength(self.aboard)

    @property
    def has_met_enemy(self) -> bool:
        return bool(self.path) and movement.meets_enemy(self.view, Side.UN, self.here)

    def within_reach(self) -> dict[Spot, Path]:
        if self.has_met_enemy:
            return {}
        ways = reach(self.here, self.fuel, movement.steps(self.view, self.lifter))
        return {self.here: ()} | {spot: way.path for spot, way in ways.items()}

    def occupants(self, hex: Hex) -> list[Unit]:
        """The U.N. units, other than the Lifter, that the flight so far leaves on this surface."""
        staying = [
            unit
            for unit in self.view.friends(self.lifter, Spot(hex))
            if unit.id not in self.delivered and unit not in self.aboard
        ]
        return staying + [self.view.units[id] for id, at in self.delivered.items() if at == hex]

    def why_not_share(self, hex: Hex, *arriving: Unit) -> str | None:
        """A stack may stand until the phase ends (18.1), so all but one must be able to leave."""
        stuck = [
            unit.id
            for unit in (*self.occupants(hex), *arriving)
            if unit == self.lifter or movement.why_immobile(self.view, unit)
        ]
        if len(stuck) < 2:
            return None
        return (
            f"{listing(stuck)} would end the phase together at {hex}, with no move left to part"
            " them (rule 9.0). Use a free hex."
        )

    def fly(self, hex: Hex) -> None:
        if self.has_met_enemy:
            raise Illegal(f"{self.lifter.id} must stop at {self.here}, a Web hex (rule 18.1).")
        way: Path | None = tuple(map(Spot, self.here.hex.line(hex)[1:]))
        if way and not all(map(self._is_open_sky, way[:-1])):
            way = self.within_reach().get(Spot(hex))
        if way is None or len(way) > self.fuel:
            raise Illegal(
                f"{self.lifter.id} cannot fly on to {hex} with the {self.fuel} hexes that it has"
                " left, keeping clear of Web counters (rule 18.1)."
            )
        self.path += way
        if self.has_met_enemy and self.aboard:
            raise Illegal(f"Unload before entering {hex}, which the Web holds (rule 18.1).")

    def why_not_load(self, unit: Unit) -> str | None:
        if unit.type is Kind.LIFTER:
            return "One Lifter cannot carry another (rule 18.2)."
        if unit in self.aboard:
            return f"{unit.id} is already aboard."
        if unit.dropped:
            return f"{unit.id} dropped in this turn, and cannot be lifted yet (rule 14.4)."
        if unit.underground or self.view.is_rough(self._spot_of(unit)):
            return f"A Lifter loads only on clear ground, and {unit.id} is not on it (rule 18.3)."
        if (weight := self.weight + self.view.stats(unit).strength) > CAPACITY:
            return (
                f"With {unit.id} the load would be {weight}; the limit is {CAPACITY} (rule 18.2)."
            )
        return None

    def load(self, unit: Unit) -> None:
        if reason := self.why_not_load(unit):
            raise Illegal(reason)
        self.fly(self._spot_of(unit).hex)
        self.delivered.pop(unit.id, None)
        self.aboard.append(unit)

    def unload(self, unit: Unit) -> None:
        if unit not in self.aboard:
            raise Illegal(f"{unit.id} is not aboard. Write load {unit.id} first (rule 18.1).")
        if self.view.is_rough(self.here):
            raise Illegal(f"A Lifter unloads only on clear ground, not at {self.here} (rule 18.3).")
        self.aboard.remove(unit)
        self.delivered[unit.id] = self.here.hex

    def why_not_land(self) -> str | None:
        if self.aboard:
            aboard = listing(unit.id for unit in self.aboard)
            return f"The flight ends with {aboard} aboard. Unload everything first (rule 18.1)."
        for unit in self.occupants(self.here.hex):
            if unit.id not in self.delivered:
                return (
                    f"{self.lifter.id} may not land on {unit.id} (rule 7.2). Fly on to a free hex."
                )
        reasons = [self.why_not_share(hex) for hex in self.delivered.values()]
        if reason := next(filter(None, reasons), self.why_not_share(self.here.hex, self.lifter)):
            return reason
        if not self.path:
            return f"That flight goes nowhere. Name a hex for {self.lifter.id} to fly to."
        return (
            movement.why_not_stop(self.view, self.lifter, self.here) if self.has_met_enemy else None
        )

    def passengers(self) -> list[Unit]:
        """Those that it could pick up, and has not carried yet."""
        units = self.view.force(Side.UN)
        return [it for it in units if it.id not in self.delivered and not self.why_not_load(it)]

    def may_alight(self, spot: Spot) -> list[Unit]:
        if self.view.is_rough(spot) or movement.meets_enemy(self.view, Side.UN, spot):
            return []
        return [
            it for it in self.aboard if it.spot != spot and not self.why_not_share(spot.hex, it)
        ]

    def sharing(self, spot: Spot) -> str:
        ids = [unit.id for unit in self.occupants(spot.hex)]
        return f"Shared with {listing(ids)}: all but one must then move off." if ids else ""

    def _spot_of(self, unit: Unit) -> Spot:
        return Spot(self.delivered.get(unit.id, unit.hex))

    def _is_open_sky(self, spot: Spot) -> bool:
        return spot.hex in self.view.ground and not movement.meets_enemy(self.view, Side.UN, spot)


def _carriers(view: View) -> Iterator[Offer]:
    lifters = (unit for unit in movement.movers(view) if unit.type is Kind.LIFTER)
    return offers.of_units(view, (it for it in lifters if Flight(view, it).passengers()))


def next_legs(view: View, unit: str, legs: tuple[Leg, ...]) -> Iterator[Offer]:
    """Transfers, then the hexes to unload at or, with nobody aboard, to land on."""
    flight = Flight.of(view, unit, legs)
    ways = flight.within_reach()
    # Each unit aboard needs a hex of its own, and then so does the Lifter.
    spare = flight.fuel - len(flight.aboard)
    for it in flight.may_alight(flight.here):
        label = f"Unload {offers.named(view, it)} here"
        yield Offer(Transfer("unload", it.id), label, flight.sharing(flight.here))
    near = (it for it in flight.passengers() if it.spot in ways and len(ways[it.spot]) + 2 <= spare)
    for offer in offers.of_units(view, near):
        yield Offer(Transfer("load", offer.value), f"Load {offer.label}", offer.detail)
    for spot in offers.nearest_first(view, ways.keys() - {flight.here}) if legs else ():
        if flight.aboard:
            if len(ways[spot]) <= spare and flight.may_alight(spot):
                note = f"Fly {len(ways[spot])} on, to unload there. {flight.sharing(spot)}"
                yield Offer(spot.hex, detail=note.strip())
        elif not (flight.occupants(spot.hex) or _was_assaulted(view, spot)):
            yield Offer(spot.hex, detail=f"Land: {offers.outlook(view, flight.lifter, (spot,))}")


def _was_assaulted(view: View, spot: Spot) -> bool:
    return any(unit.assaulted and unit.side is Side.WEB for unit in view.at(spot))


@order(
    "lift {unit} {legs}",
    rule="18.1",
    help=["lift LIFTER load UNIT HEX unload UNIT HEX ..."],
    frequency=0.3,
    on_screen=True,
)
class Lift(OlympicaOrder):
    unit: Annotated[str, Word("a Lifter", _carriers, sure=True)]
    legs: Annotated[
        tuple[Leg, ...], Several(ALeg("a leg of the flight", next_legs, sure=True), repeats=True)
    ]
    stages = (Stage.MOVE,)

    def check(self, view: View) -> Effect[Play]:
        flight = Flight.of(view, self.unit, self.legs)
        if reason := flight.why_not_land():
            raise Illegal(reason)

        def fly(play: Play) -> None:
            for id, hex in flight.delivered.items():
                play.state.put(replace(unit := view.units[id], hex=hex))
                text = f"{flight.lifter.id} carries {id} from {unit.hex} to {hex}."
                play.say(Fact.MOVE, text, Side.UN, hex)
            movement.advance(play, flight.lifter, flight.path)

        return fly


def standing_by(view: View) -> tuple[str, ...]:
    """The Lifters that may evacuate in this turn. Their Mouth may be one that is yet to be dug."""
    if view.generator is None or not victory.is_held(view):
        return ()
    lifters = [unit for unit in view.force(Side.UN) if unit.type is Kind.LIFTER]
    return tuple(it.id for it in lifters if view.generator.underground or _pickups(view, it))


def _pickups(view: View, lifter: Unit) -> list[Hex]:
    """The hexes at which a Lifter could be handed the Generator."""
    if (generator := view.generator) is None:
        return []
    if not generator.underground:
        return [generator.hex] if generator.hex.distance(lifter.hex) == 1 else []
    mouths = (hex for hex, tunnel in view.tunnels.items() if tunnel.is_open)
    return [hex for hex in mouths if hex.distance(lifter.hex) <= 1]


def escape(view: View, lifter: Unit) -> Path:
    """The way off the map with the Generator. Refuses if there is none."""
    generator = view.generator
    pickups = _pickups(view, lifter)
    if generator is None or lifter.id not in view.standing_by or not pickups:
        raise Illegal(
            "To evacuate, the U.N. turn must begin with a unit on the Generator and a Lifter next"
            " to it or, if it is underground, on or next to a Tunnel Mouth (rule 18.4)."
        )
    if enemy := view.fighter(generator.spot, Side.WEB):
        raise Illegal(f"{enemy.id} has retaken the Generator, and bars the way (rule 18.4).")
    fuel = view.stats(lifter).movement
    if generator.underground:
        unblocked = (hex for hex in pickups if not view.may_defend(Spot(hex), Side.WEB))
        if tunnels.clear_of_web(view, generator.hex).isdisjoint(unblocked):
            raise Illegal(
                f"No Tunnel Mouth by {lifter.id} has a way to the Generator that is free of Web"
                " units (rule 18.4)."
            )
        ways = movement.way_off(view, lifter, lifter.spot, fuel)
    else:
        onward = movement.way_off(view, lifter, generator.spot, fuel - 1)
        ways = None if onward is None else (generator.spot, *onward)
    if ways is None:
        raise Illegal(f"{lifter.id} has no clear path off the map within {fuel} hexes (rule 18.4).")
    return ways


def evacuators(view: View) -> list[Unit]:
    return [view.units[id] for id in view.standing_by if Evacuate(id).is_legal(view)]


@order("evacuate {unit}", rule="18.4", frequency=20, on_screen=True)
class Evacuate(OlympicaOrder):
    unit: Annotated[str, offers.a_unit(evacuators, "LIFTER")]
    stages = (Stage.MOVE,)

    def check(self, view: View) -> Effect[Play]:
        lifter = movement.mover(view, self.unit)
        path = escape(view, lifter)

        def evacuate(play: Play) -> None:
            play.trace(TraceKind.MOVE, Side.UN, [lifter.hex, *(spot.hex for spot in path)])
            for unit in view.units.values():
                if unit is lifter or unit.type is Kind.GENERATOR:
                    del play.state.units[unit.id]
            text = f"{play.name(lifter)} flies the Generator off the map."
            play.say(Fact.END, text, Side.UN, notable=True)
            play.state.result = victory.evacuation()

        return evacuate
