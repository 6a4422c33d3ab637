"""Several units of one stack making an overrun together (rule 8)."""

from collections.abc import Iterator
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import overrun
from campaigns.games.ogre.rules.movement import detours, march, stacking
from campaigns.games.ogre.rules.movement.detours import Assault
from campaigns.games.ogre.rules.movement.routes import Contact, Legs
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.blanks import AHex, some_units
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect


@order(
    "overrun {hex} with {units} [via {via}]",
    rule="8",
    help=["overrun HEX with UNIT [UNIT ...] [via HEX ...]"],
    on_screen=True,
)
class JointOverrun(Assault):
    hex: Annotated[Hex, AHex()]
    units: Annotated[tuple[str, ...], some_units()]
    doing = "An overrun"

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterator[Self]:
        if not view.options.overruns or not unit.hex:
            return
        stack = [other for other in view.stack(unit.hex, unit.side) if other is not unit]
        enemies = view.fielded(unit.side.enemy) if stack else ()
        held = {it.at for it in enemies if unit.at.distance(it.at) <= unit.speed}
        for hex in sorted(held & set(Legs(view, unit).ways) if held else ()):
            others = tuple(other.id for other in stack if hex in Legs(view, other).ways)
            parties = dict.fromkeys([others, *((other,) for other in others)])
            yield from (cls(hex, (unit.id, *party)) for party in parties if party)

    def caption(self, view: View) -> tuple[str, str]:
        return f"Overrun {self.hex} together with {', '.join(self.units[1:])}", ""

    def legs(self, view: View) -> list[Legs]:
        return [Legs(view, view.own(id)) for id in self.units]

    def check(self, view: View) -> Effect[Play]:
        if not view.options.overruns:
            raise Illegal("This game uses ramming, not overruns (rule 6).")
        units = [view.own(id) for id in self.units]
        if any(unit.hex != units[0].hex for unit in units):
            raise Illegal("Units that overrun together must start from one hex (rule 8).")
        routes = [legs.route((*self.via, self.hex)) for legs in self.legs(view)]
        if all(route[-1].contact is not Contact.OVERRUN for route in routes):
            raise Illegal(f"There is nothing in {self.hex} to overrun (rule 8).")
        stacking.check_room(view, units, self.hex)
        if not self.via:
            detours.check(view, self, routes)

        def effect(play: Play) -> None:
            arrived = []
            for unit, route in zip(units, routes, strict=True):
                if march.walk(play, unit, route):
                    arrived.append(unit)
                # The others' routes were laid before anything on the way was found or blown up.
                if unit.hex != self.hex or play.state.ground != view.ground:
                    break
            for unit in arrived:
                march.terrain_roll(play, unit)
            if arrived:
                overrun.begin(play, self.hex)

        return effect
