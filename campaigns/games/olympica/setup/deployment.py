"""The Web's secret set-up (5.2), and taking back what has been placed or aimed."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import find
from campaigns.core.orders.blanks import Offer, Word
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.phases import DROPPING, Stage
from campaigns.games.olympica.model.pieces import Counter, Kind, Side, Spot, Unit, is_spot
from campaigns.games.olympica.rules import drops, offers, tunnels
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.play import Effect, Fact


def _placeable(view: View) -> list[Unit | Counter]:
    return [*view.waiting(Side.WEB), *view.force(Side.WEB)]


def web_counters(view: View) -> dict[str, Counter]:
    return {it.id: Counter(it.id, it.type) for it in _placeable(view)}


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


def _places(view: View, unit: str) -> Iterator[Offer]:
    counter = web_counters(view)[unit]
    spots = [*map(Spot, view.ground), *(Spot(hex).below for hex in view.tunnels)]
    for spot in offers.nearest_first(view, spots):
        if not why_not_place(view, counter, spot):
            yield Offer(spot, offers.spot_label(spot), offers.contents(view, spot))


@order("place {unit} (to|at) {spot}", rule="5.2", on_screen=True)
class Place(OlympicaOrder):
    unit: Annotated[str, offers.a_unit(_placeable)]
    spot: Annotated[Spot, offers.ASpot(offers=_places, sure=True)]
    stages = (Stage.SETUP,)

    def check(self, view: View) -> Effect[Play]:
        counters = web_counters(view)
        counter = counters[find(self.unit, counters, "Web counter")]
        if reason := why_not_place(view, counter, view.require(self.spot)):
            raise Illegal(reason)

        def place(play: Play) -> None:
            if counter in play.state.reserve:
                play.state.reserve.remove(counter)
            unit = play.state.put(counter.at(self.spot, hidden=not view.terms.face_up))
            text = f"{play.name(unit)} is set up at {unit.spot}."
            play.tell(Side.WEB, Fact.SETUP, text, unit.hex)

        return place


def _recallable(view: View) -> Iterator[Offer]:
    if view.stage in DROPPING:
        yield from (Offer(drop[0].unit, drops.written(drop)) for drop in view.drops)
        return
    yield from (Offer(str(hex), f"{it.label} at {hex}") for hex, it in view.tunnels.items())
    yield from offers.of_units(view, view.force(Side.WEB))


@order("recall {what}", rule="5.2", frequency=0.2, on_screen=True)
class Recall(OlympicaOrder):
    what: Annotated[str, Word("a unit", _recallable, shown="UNIT|HEX")]
    stages = (Stage.SETUP, *DROPPING)

    def check(self, view: View) -> Effect[Play]:
        if view.stage in DROPPING:
            return partial(drops.call_off, drop=drops.drop_of(view, self.what)[0])
        if not is_spot(self.what):
            return partial(_take_up, unit=view.own(self.what))
        hex = Spot.parse(self.what).hex
        if hex not in view.tunnels or hex in view.fixed_tunnels:
            raise Illegal(f"You have placed no tunnel at {hex}. To take up a counter, name it.")
        left = tunnels.without(view, hex)
        for other in left:
            if other not in view.fixed_tunnels and not tunnels.has_way_out(left, other):
                raise Illegal(
                    f"That would cut off the tunnel at {other} (rule 13.2). Recall that one first."
                )

        def fill_in(play: Play) -> None:
            del play.state.tunnels[hex]
            play.state.tunnels_dug -= 1
            play.tell(Side.WEB, Fact.SETUP, f"The tunnel at {hex} is taken up.", hex)
            for unit in view.at(Spot(hex).below):
                _take_up(play, unit)

        return fill_in


def _take_up(play: Play, unit: Unit) -> None:
    play.state.reserve.append(play.state.units.pop(unit.id).counter)
    play.tell(Side.WEB, Fact.SETUP, f"{play.name(unit)} is taken up.")
