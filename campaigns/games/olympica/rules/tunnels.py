"""Placing tunnels (13.2), demolishing them (13.6) and drilling into them (17.3)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.blanks import Offer, OneOf
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Tunnel, Unit
from campaigns.games.olympica.rules import movement, offers
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame import blanks
from campaigns.wargame.blanks import AHex
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, costs
from campaigns.wargame.play import Effect, Fact

SUCCESS = 4
"""The least die that demolishes or drills."""
_PLACED = (Tunnel.MOUTH, Tunnel.DEEP)


def connected(
    tunnels: Mapping[Hex, Tunnel], start: Hex, is_free: Callable[[Hex], bool] = lambda hex: True
) -> set[Hex]:
    """The tunnel hexes that can be reached underground from `start`, itself included."""

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        return (Step(hex) for hex in here.neighbours() if hex in tunnels and is_free(hex))

    return set(costs([start], steps))


def clear_of_web(view: View, start: Hex) -> set[Hex]:
    """Those of them to which no Web unit may bar the way."""
    return connected(
        view.tunnels, start, lambda hex: not view.may_defend(Spot(hex).below, Side.WEB)
    )


def has_way_out(tunnels: Mapping[Hex, Tunnel], hex: Hex) -> bool:
    return any(tunnels[other].is_open for other in connected(tunnels, hex))


def why_not_dig(view: View, tunnel: Tunnel, hex: Hex) -> str | None:
    if view.stage is Stage.SETUP and not view.terms.tunnels_at_setup:
        return "In this scenario, tunnels are placed in a Tunnel Phase, not at set-up (rule 13.2)."
    if view.tunnels_left <= 0:
        return "The Web has no tunnel marker left (rule 13.1)."
    if hex in view.tunnels:
        return f"{hex} already has a tunnel (rule 13.2)."
    if any(unit.type is Kind.STRONGPOINT for unit in view.at(Spot(hex))):
        return f"A tunnel may not be placed under the Strongpoint at {hex} (rule 13.2)."
    if tunnel is Tunnel.MOUTH and not view.is_rough(Spot(hex)):
        return f"A Tunnel Mouth needs an incline or a cliff, and {hex} is clear (rule 13.2)."
    if tunnel is Tunnel.DEEP and not has_way_out({**view.tunnels, hex: tunnel}, hex):
        return (
            f"A Deep Tunnel must adjoin a tunnel that leads to a Mouth; {hex} does not (rule 13.2)."
        )
    return None


def may_go_under(view: View, hex: Hex) -> list[Unit]:
    """A captured Generator stays on the surface (19.4)."""
    return [] if view.holds(Spot(hex), Side.UN) else list(view.at(Spot(hex)))


def _kinds(view: View) -> Iterator[Offer]:
    return (Offer(tunnel, tunnel.label) for tunnel in _PLACED)


def _sites(view: View, tunnel: Tunnel) -> Iterator[Offer]:
    spots = (Spot(hex) for hex in view.ground if not why_not_dig(view, tunnel, hex))
    return (
        Offer(it.hex, "", offers.contents(view, it)) for it in offers.nearest_first(view, spots)
    )


def _descenders(view: View, hex: Hex) -> Iterator[Offer]:
    return (Offer(it.id, f"Take {offers.named(view, it)} down") for it in may_go_under(view, hex))


@order(
    "tunnel {tunnel} (at) {hex} [with {units}]",
    rule="13.2",
    help=["tunnel mouth|deep HEX [with UNIT ...]"],
    on_screen=True,
)
class Dig(OlympicaOrder):
    tunnel: Annotated[Tunnel, OneOf("kind of tunnel", _kinds, among=_PLACED)]
    hex: Annotated[Hex, AHex(offers=_sites, sure=True)]
    units: Annotated[tuple[str, ...], blanks.some_units(_descenders, sure=True)] = ()
    stages = (Stage.SETUP, Stage.TUNNEL)

    def check(self, view: View) -> Effect[Play]:
        hex = view.ground.require(self.hex)
        if reason := why_not_dig(view, self.tunnel, hex):
            raise Illegal(reason)
        going = [view.own(typed) for typed in self.units]
        for unit in going:
            if unit.hex != hex:
                raise Illegal(f"{unit.id} is at {unit.spot}, not at {hex} (rule 13.2).")
            if unit not in may_go_under(view, hex):
                raise Illegal(
                    "The Generator cannot go underground while the U.N. holds it (rule 19.4)."
                )
        return lambda play: _dig(play, self.tunnel, hex, going)


def _dig(play: Play, tunnel: Tunnel, hex: Hex, going: list[Unit]) -> None:
    play.state.tunnels[hex] = tunnel
    play.state.tunnels_dug += 1
    for unit in going:
        play.state.put(replace(unit, underground=True, dust=False))
    names = [unit.id for unit in going if not unit.hidden]
    if hidden := len(going) - len(names):
        names.append(offers.face_down(hidden))
    below = f", and takes {listing(names)} underground" if going else ""
    text = f"The Web places a {tunnel.label} at {hex}{below}."
    if play.state.now.phase == Stage.SETUP:
        play.tell(Side.WEB, Fact.SETUP, text, hex)
    else:
        play.say(Fact.WORK, text, Side.WEB, hex)


def why_not_demolish(view: View, unit: Unit) -> str | None:
    if not view.terms.options.demolition:
        return "Demolition (optional rule 13.6) is not in use in this game."
    if not unit.underground or not unit.fights or unit.moved or unit.spent:
        return "A demolisher must have spent its whole Movement Phase in the tunnel (rule 13.6)."
    if unit.fired:
        return f"{unit.id} has already fired or tried a demolition in this phase (rule 13.6)."
    if view.generator and view.generator.hex == unit.hex:
        return "The Generator's hex may not be demolished (rule 13.6)."
    left = without(view, unit.hex)
    for other in view.force(unit.side):
        below = other.underground and other.hex != unit.hex
        if below and has_way_out(view.tunnels, other.hex) and not has_way_out(left, other.hex):
            return f"That would cut {other.id} off from the surface (rule 13.6)."
    return None


def exits(view: View, unit: Unit) -> list[Spot]:
    """The free places in the next hexes to which a demolisher could withdraw."""
    left = without(view, unit.hex)
    return [
        spot
        for spot in movement.adjoining(view, unit, unit.spot)
        if spot.hex != unit.hex
        and not view.fighter(spot, unit.side)
        and not view.holds(spot, unit.side.enemy)
        and (not spot.underground or has_way_out(left, spot.hex))
    ]


def demolishers(view: View) -> list[Unit]:
    able = [unit for unit in view.force(view.side) if not why_not_demolish(view, unit)]
    return [unit for unit in able if exits(view, unit)]


def without(view: View, gone: Hex) -> dict[Hex, Tunnel]:
    return {hex: tunnel for hex, tunnel in view.tunnels.items() if hex != gone}


def _exits(view: View, unit: str) -> Iterator[Offer]:
    for spot in sorted(exits(view, demolisher := view.units[unit])):
        yield Offer(spot, offers.spot_label(spot), offers.outlook(view, demolisher, (spot,)))


@order("demolish {unit} (to|at) {spot}", rule="13.6", frequency=0.5, on_screen=True)
class Demolish(OlympicaOrder):
    unit: Annotated[str, offers.a_unit(demolishers)]
    spot: Annotated[Spot, offers.ASpot(offers=_exits, sure=True)]
    stages = (Stage.FIRE,)

    def check(self, view: View) -> Effect[Play]:
        unit = view.own(self.unit)
        if reason := why_not_demolish(view, unit):
            raise Illegal(reason)
        if self.spot not in (free := exits(view, unit)):
            choice = f"Choose {listing(map(str, free), 'or')}." if free else "It has none."
            raise Illegal(
                f"{unit.id} needs a free hex next door with a way to the surface (rule 13.6)."
                f" {choice}"
            )
        return lambda play: _demolish(play, unit, self.spot)


def _demolish(play: Play, unit: Unit, exit: Spot) -> None:
    unit = play.state.put(replace(play.show(unit), fired=True))
    for other in play.state.at(unit.spot.surface):
        if other.type is Kind.GENERATOR:
            # It is face-down. Refusing the order would have made it a free probe.
            play.revealed = play.could_reveal = True
            play.show(other)
            text = f"{unit.id}'s attempt is spent: the Generator's hex cannot be demolished."
            play.say(Fact.WORK, text, unit.side)
            return
    die = play.roll("demolition")
    tunnel = f"the tunnel at {unit.hex} (die {die})"
    if die < SUCCESS:
        play.say(Fact.WORK, f"{unit.id} fails to demolish {tunnel}.", unit.side, unit.hex)
        return
    play.say(Fact.WORK, f"{unit.id} demolishes {tunnel} and goes to {exit}.", unit.side, unit.hex)
    del play.state.tunnels[unit.hex]
    movement.travel(play, unit, (exit,), forced=False)
    for dummy in play.state.at(unit.spot):
        play.eliminate(dummy, "is buried")


def why_not_drill(view: View, unit: Unit) -> str | None:
    if unit.type is not Kind.BOAR:
        return "Only the BOAR can drill (rule 17.3)."
    if unit.dropped:
        return "The BOAR may not drill in the turn in which it drops (rule 17.3)."
    if view.tunnels.get(unit.hex) is not Tunnel.DEEP:
        return f"There is no Deep Tunnel under {unit.id} at {unit.hex} (rule 17.3)."
    if view.friends(unit, unit.spot):
        return f"Drilling ends a move, so {unit.id} must first have its hex to itself (rule 7.2)."
    if unit.id in view.progress.drilled or (unit.moved and view.progress.last_mover != unit.id):
        return "The BOAR drills once in a Movement Phase, straight after its move (rule 17.3)."
    return None


def drillers(view: View) -> list[Unit]:
    return [unit for unit in view.force(view.side) if not why_not_drill(view, unit)]


@order("drill {unit}", rule="17.3", on_screen=True)
class Drill(OlympicaOrder):
    unit: Annotated[str, offers.a_unit(drillers, "BOAR")]
    stages = (Stage.MOVE,)

    def check(self, view: View) -> Effect[Play]:
        unit = view.own(self.unit)
        if reason := why_not_drill(view, unit):
            raise Illegal(reason)
        return lambda play: _drill(play, unit)


def _drill(play: Play, unit: Unit) -> None:
    movement.finish_move(play, unit)
    progress = play.state.progress
    play.state.progress = replace(progress, drilled=(*progress.drilled, unit.id))
    die = play.roll("drill")
    if succeeds := die >= SUCCESS:
        play.state.tunnels[unit.hex] = Tunnel.DRILLED
    outcome = "drills a new Tunnel Mouth" if succeeds else "fails to break through"
    text = f"{unit.id} {outcome} at {unit.hex} (die {die})."
    play.say(Fact.WORK, text, unit.side, unit.hex, notable=succeeds)
