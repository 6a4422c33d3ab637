"""Placing tunnels (13.2), demolishing them (13.6) and drilling into them (17.3)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Kind, Side, Spot, Tunnel, Unit
from campaigns.games.olympica.orders import Demolish, Dig, Drill
from campaigns.games.olympica.rules import movement
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, costs

SUCCESS = 4
"""The least die that demolishes or drills."""


def connected(
    tunnels: Mapping[Hex, Tunnel], start: Hex, is_free: Callable[[Hex], bool] = lambda hex: True
) -> set[Hex]:
    """The tunnel hexes that can be reached underground from `start`, itself included."""

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        return (Step(hex) for hex in here.neighbours() if hex in tunnels and is_free(hex))

    return set(costs([start], steps))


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


def sites(view: View, tunnel: Tunnel) -> list[Hex]:
    return [hex for hex in view.ground if not why_not_dig(view, tunnel, hex)]


def may_go_under(view: View, hex: Hex) -> list[Unit]:
    """A captured Generator stays on the surface (19.4)."""
    return [] if view.holds(Spot(hex), Side.UN) else list(view.at(Spot(hex)))


def dig(play: Play, view: View, order: Dig) -> None:
    hex = view.ground.require(order.hex)
    if reason := why_not_dig(view, order.tunnel, hex):
        raise Illegal(reason)
    going = [view.own(typed) for typed in order.units]
    for unit in going:
        if unit.hex != hex:
            raise Illegal(f"{unit.id} is at {unit.spot}, not at {hex} (rule 13.2).")
        if unit not in may_go_under(view, hex):
            raise Illegal(
                "The Generator cannot go underground while the U.N. holds it (rule 19.4)."
            )
    play.state.tunnels[hex] = order.tunnel
    play.state.tunnels_dug += 1
    for unit in going:
        play.state.put(replace(unit, underground=True, dust=False))
    names = [unit.id for unit in going if not unit.hidden]
    if hidden := len(going) - len(names):
        names.append(counted(hidden, "face-down counter"))
    below = f", and takes {listing(names)} underground" if going else ""
    text = f"The Web places a {order.tunnel.label} at {hex}{below}."
    if view.stage is Stage.SETUP:
        play.whisper(Side.WEB, text)
    else:
        play.say(text)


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


def demolish(play: Play, view: View, order: Demolish) -> None:
    unit = view.own(order.unit)
    if reason := why_not_demolish(view, unit):
        raise Illegal(reason)
    if order.spot not in (free := exits(view, unit)):
        choice = f"Choose {listing(map(str, free), 'or')}." if free else "It has none."
        raise Illegal(
            f"{unit.id} needs a free hex next door with a way to the surface (rule 13.6). {choice}"
        )
    unit = play.state.put(replace(play.show(unit), fired=True))
    for other in play.state.at(unit.spot.surface):
        if other.type is Kind.GENERATOR:
            # It is face-down. Refusing the order would have made it a free probe.
            play.revealed = True
            play.show(other)
            play.say(f"{unit.id}'s attempt is spent: the Generator's hex cannot be demolished.")
            return
    die = play.roll("demolition")
    if die < SUCCESS:
        play.say(f"{unit.id} fails to demolish the tunnel at {unit.hex} (die {die}).")
        return
    play.say(f"{unit.id} demolishes the tunnel at {unit.hex} (die {die}) and goes to {order.spot}.")
    del play.state.tunnels[unit.hex]
    movement.travel(play, unit, (order.spot,), forced=False)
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


def drill(play: Play, view: View, order: Drill) -> None:
    unit = view.own(order.unit)
    if reason := why_not_drill(view, unit):
        raise Illegal(reason)
    movement.finish_move(play, unit)
    play.state.progress = replace(play.state.progress, drilled=(*view.progress.drilled, unit.id))
    die = play.roll("drill")
    if die >= SUCCESS:
        play.state.tunnels[unit.hex] = Tunnel.DRILLED
        play.say(f"{unit.id} drills a new Tunnel Mouth at {unit.hex} (die {die}).", notable=True)
    else:
        play.say(f"{unit.id} fails to break through at {unit.hex} (die {die}).")
