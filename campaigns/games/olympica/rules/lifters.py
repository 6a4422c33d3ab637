"""Lifters: flights, loads (18.1 to 18.3) and the evacuation of the Generator (18.4)."""

from dataclasses import dataclass, field, replace

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.games.olympica.model.pieces import Kind, Path, Side, Spot, Unit
from campaigns.games.olympica.orders import Evacuate, Leg, Lift, Load, Unload
from campaigns.games.olympica.rules import movement, tunnels, victory
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import reach
from campaigns.wargame.traces import TraceKind

CAPACITY = 50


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
            if isinstance(leg, Load):
                flight.load(view.own(leg.unit))
            elif isinstance(leg, Unload):
                flight.unload(view.own(leg.unit))
            else:
                flight.fly(view.ground.require(leg))
        return flight

    @property
    def here(self) -> Spot:
        return self.path[-1] if self.path else self.lifter.spot

    @property
    def fuel(self) -> int:
        return self.view.stats(self.lifter).movement - len(self.path)

    @property
    def weight(self) -> int:
        return sum(self.view.stats(unit).strength for unit in self.aboard)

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

    def _spot_of(self, unit: Unit) -> Spot:
        return Spot(self.delivered.get(unit.id, unit.hex))

    def _is_open_sky(self, spot: Spot) -> bool:
        return spot.hex in self.view.ground and not movement.meets_enemy(self.view, Side.UN, spot)


def lift(play: Play, view: View, order: Lift) -> None:
    flight = Flight.of(view, order.unit, order.legs)
    if reason := flight.why_not_land():
        raise Illegal(reason)
    for id, hex in flight.delivered.items():
        unit = view.units[id]
        play.state.put(replace(unit, hex=hex))
        play.say(f"{flight.lifter.id} carries {id} from {unit.hex} to {hex}.")
    movement.advance(play, flight.lifter, flight.path)


def standing_by(view: View) -> tuple[str, ...]:
    """The Lifters that are placed to evacuate a Generator that the U.N. holds."""
    if not victory.is_held(view):
        return ()
    lifters = [unit for unit in view.force(Side.UN) if unit.type is Kind.LIFTER]
    return tuple(lifter.id for lifter in lifters if _pickups(view, lifter))


def _pickups(view: View, lifter: Unit) -> list[Hex]:
    """The hexes beside or under a Lifter at which it could be handed the Generator."""
    if view.generator is None:
        return []
    mouths = [hex for hex, tunnel in view.tunnels.items() if tunnel.is_open]
    places = mouths if view.generator.underground else [view.generator.hex]
    return [hex for hex in places if hex.distance(lifter.hex) <= 1]


def escape(view: View, lifter: Unit) -> Path:
    """The way off the map with the Generator. Refuses if there is none."""
    generator = view.generator
    if generator is None or lifter.id not in view.standing_by:
        raise Illegal(
            "To evacuate, the U.N. turn must begin with a unit on the Generator and a Lifter next"
            " to it or, if it is underground, on or next to a Tunnel Mouth (rule 18.4)."
        )
    fuel = view.stats(lifter).movement
    if generator.underground:
        free = tunnels.connected(
            view.tunnels, generator.hex, lambda hex: not view.may_defend(Spot(hex).below, Side.WEB)
        )
        if free.isdisjoint(_pickups(view, lifter)):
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
    able = []
    for lifter in movement.movers(view):
        try:
            escape(view, lifter)
        except Illegal:
            continue
        able.append(lifter)
    return able


def evacuate(play: Play, view: View, order: Evacuate) -> None:
    lifter = movement.mover(view, order.unit)
    path = escape(view, lifter)
    play.trace(TraceKind.MOVE, Side.UN, [lifter.hex, *(spot.hex for spot in path)])
    for unit in view.units.values():
        if unit is lifter or unit.type is Kind.GENERATOR:
            del play.state.units[unit.id]
    play.say(f"{play.name(lifter)} flies the Generator off the map.", notable=True)
    play.state.result = victory.evacuation()
