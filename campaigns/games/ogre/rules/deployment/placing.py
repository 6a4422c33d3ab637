"""Placing units at set-up (rule 1)."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Offer, OneOf, Word
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import Side, Trait
from campaigns.games.ogre.model.state import Position, Stage
from campaigns.games.ogre.model.terrain import may_stand
from campaigns.games.ogre.model.units import VULCAN_BERTHS, Berth, Unit
from campaigns.games.ogre.rules.deployment import forces
from campaigns.games.ogre.rules.gate import UnitOrder
from campaigns.games.ogre.rules.movement import capacity, stacking
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.play import Effect, Fact


def has_choices(state: Position, side: Side) -> bool:
    army = state.army(side)
    return bool(army.armor or army.squads or army.mines or army.pallets or unplaced(state, side))


def unplaced(state: Position, side: Side) -> list[Unit]:
    """Those that must be put on the map, since they cannot come on later."""
    can_enter = state.army(side).enter is not None
    waiting = [unit for unit in state.force(side) if not unit.hex and not unit.carrier]
    return [unit for unit in waiting if not (can_enter and unit.kind.move)]


def zone(state: Position, side: Side) -> list[Hex]:
    names = state.army(side).deploy
    return sorted({hex for name in names for hex in state.ground.map.zone(name)})


def sites(state: Position, unit: Unit) -> list[Hex]:
    """Where a unit might be placed. In the classic scenarios a Command Post may go anywhere."""
    is_free = unit.has(Trait.POST) and state.terms.victory.by == "command-post"
    return list(state.ground.map) if is_free else zone(state, unit.side)


def objection(state: Position, unit: Unit, hex: Hex) -> str | None:
    """Why a unit may not be placed in one of its `sites`."""
    if not may_stand(state.ground, unit.kind.mover, hex):
        return f"{unit.id} cannot stand in the {state.ground.terrain(hex)} in {hex} (rule 5)."
    stack = [other for other in state.stack(hex) if other is not unit]
    if any(other.side is not unit.side for other in stack):
        return f"The enemy is in {hex}."
    if stacking.bulk([*stack, unit]) > stacking.limit(state):
        return f"{hex} is full. {stacking.rule(state)}."
    return _over_limit(state, [unit, *state.load(unit)], hex)


def free_sites(state: Position, unit: Unit) -> Iterator[Hex]:
    hexes = [] if unit.is_fixed else sites(state, unit)
    return (hex for hex in hexes if not objection(state, unit, hex))


def _places(view: View, unit: str) -> Iterator[Offer]:
    yield from (Offer(it.where) for it in Place.of(view, view.units[unit]))
    for hex in free_sites(view, view.units[unit]):
        yield Offer(str(hex), detail=view.ground.terrain(hex))


def _berths(view: View, where: str) -> Iterable[Berth]:
    return () if is_hex(where) else VULCAN_BERTHS


@order("place {unit} {where} [{berth}]", rule="1", frequency=2, on_screen=True)
class Place(UnitOrder):
    unit: Annotated[str, Word("a unit", lambda view: [it.id for it in view.force(view.side)])]
    where: Annotated[str, Word("a hex or carrier", _places, shown="HEX|CARRIER")]
    berth: Annotated[Berth | None, OneOf("berth", _berths, among=VULCAN_BERTHS)] = None
    doing, stages = "Placing units", (Stage.SETUP,)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterator[Self]:
        """Aboard a carrier. The unit's hexes are its main menu."""
        for it in view.force(view.side):
            if it.has(Trait.VULCAN) or (it.id != unit.carrier and (it.kind.seats or it.is_sapper)):
                yield from (cls(unit.id, it.id, berth) for berth in capacity.berths(it))

    @classmethod
    def candidates(cls, view: View) -> None:
        """They are too many, so its blanks offer their values one by one."""

    def caption(self, view: View) -> tuple[str, str]:
        if is_hex(self.where):
            return "", ""
        return f"Start aboard {capacity.berth_name(view.unit(self.where), self.berth)}", ""

    def check(self, view: View) -> Effect[Play]:
        unit = view.own(self.unit)
        if unit.is_fixed:
            raise Illegal(f"The scenario says where {unit.id} starts.")
        if not is_hex(self.where):
            return self._embark(view, unit)
        hex = view.ground.map.require(Hex.parse(self.where))
        if self.berth:
            raise Illegal(
                f"Only a Vulcan has a {self.berth} (rule 15.02.1). Name it in place of the hex, as"
                f' in "place {unit.id} VULCAN {self.berth}".'
            )
        if hex not in sites(view, unit):
            raise Illegal(f"{hex} is outside your set-up area: {area(view)}.")
        if reason := objection(view, unit, hex):
            raise Illegal(reason)

        def effect(play: Play) -> None:
            unit.carrier = unit.berth = None
            play.state.put(unit, hex)
            play.say(Fact.SETUP, f"{unit.name} sets up in {hex}.", unit.side, hex)

        return effect

    def _embark(self, view: View, unit: Unit) -> Effect[Play]:
        carrier = view.own(self.where)
        berth = capacity.berth_for(view, carrier, unit, self.berth)
        if carrier.is_aboard:
            raise Illegal(f"{carrier.id} is itself carried.")
        if reason := _over_limit(view, [unit], carrier.hex):
            raise Illegal(reason)

        def effect(play: Play) -> None:
            unit.carrier, unit.berth, unit.hex = carrier.id, berth, carrier.hex
            play.say(Fact.SETUP, f"{unit.name} starts aboard {carrier.id}.", unit.side)

        return effect


def check_complete(view: View) -> None:
    hint = '"suggest" does it for you.'
    if forces.default_force(view, view.side):
        raise Illegal(f"You have bought no force yet. {hint}")
    waiting = [
        unit
        for unit in unplaced(view, view.side)
        if any(not objection(view, unit, hex) for hex in sites(view, unit))
    ]
    if waiting:
        raise Illegal(f"Place {listing(unit.id for unit in waiting)} first. {hint}")


def area(view: View) -> str:
    names = view.army(view.side).deploy
    return f"the {listing(names)} zone{'s' * (len(names) > 1)}" if names else "you have none"


def _over_limit(state: Position, party: list[Unit], hex: Hex | None) -> str | None:
    limit = state.army(party[0].side).limit
    if not limit or hex not in (hexes := state.ground.map.zone(limit.zone)):
        return None
    ids = [unit.id for unit in party]
    others = [it for it in state.force(party[0].side) if it.id not in ids and it.hex in hexes]
    if (total := sum(unit.strength for unit in (*others, *party))) <= limit.attack:
        return None
    return f"The {limit.zone} zone may hold {limit.attack} attack strength, not {total} (rule 1)."
