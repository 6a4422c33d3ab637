"""Ready-made set-ups and drops, for a player to accept or adjust, and for the computer."""

from collections.abc import Iterator
from random import Random

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import order
from campaigns.games.olympica.model.phases import DROPPING, Stage
from campaigns.games.olympica.model.pieces import (
    FRAGILE,
    Counter,
    Drop,
    Kind,
    Landing,
    Side,
    Spot,
    Terrain,
    Tunnel,
)
from campaigns.games.olympica.rules import compulsion, drops, tunnels
from campaigns.games.olympica.rules.gate import OlympicaOrder
from campaigns.games.olympica.rules.play import Play
from campaigns.games.olympica.rules.tunnels import Dig
from campaigns.games.olympica.setup import deployment
from campaigns.games.olympica.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.paths import Step, reach
from campaigns.wargame.play import Effect, Fact

_PATTERNS = 256
_TURNS_TO_DRILL = 3
_DECOYS = (Kind.GENERATOR, Kind.DUMMY)
_ORDER_OF_LANDING = (
    Kind.LASER_TANK,
    Kind.LIGHT_INFANTRY,
    Kind.HEAVY_INFANTRY,
    Kind.BOAR,
    Kind.LIFTER,
)
_STAND_OFF = {Kind.LASER_TANK: 6.0, Kind.BOAR: 3.0, Kind.LIFTER: 2.0}
_INFANTRY_STAND_OFF = 4.5
"""How far from the objective each type likes to land."""


@order("suggest", rule="5.2", on_screen=True)
class Suggest(OlympicaOrder):
    stages = (Stage.SETUP, *DROPPING)

    def check(self, view: View) -> Effect[Play]:
        if view.stage is Stage.SETUP:
            if not _has_room(view):
                raise Illegal("This map is too crowded for a ready-made set-up. Use place.")
            return lambda play: _set_up(play, view)
        if not any(plan_drops(view)):
            raise Illegal(
                "There is no further drop to suggest. Aim one with drop, or end with done."
            )

        def aim(play: Play) -> None:
            for drop in plan_drops(view, play.state.seed % _PATTERNS):
                drops.aim(play, drop)

        return aim

    def caption(self, view: View) -> tuple[str, str]:
        if view.stage is Stage.SETUP:
            return "Lay out a suggested set-up", "You can adjust it"
        return "Aim the suggested drops", "You can adjust them"


def _free_hexes(view: View) -> list[Hex]:
    bare = (hex for hex in view.ground if hex not in view.fixed_tunnels)
    return [hex for hex in bare if not view.holds(Spot(hex), Side.UN)]


def _has_room(view: View) -> bool:
    """For the stacks in the zone and, besides those, a hex for every counter but their guards."""
    free, kinds = _free_hexes(view), [it.type for it in deployment.web_counters(view).values()]
    decoys = sum(kind in _DECOYS for kind in kinds)
    hideouts = min(decoys, len(set(free) & set(view.zone)))
    guards = min(decoys, kinds.count(Kind.INFANTRY))
    return (hideouts > 0 or not decoys) and len(free) - hideouts >= len(kinds) - guards


def _set_up(play: Play, view: View) -> None:
    """Guarded stacks in the zone, one with the Generator and the rest with dummies; then a ring.

    The U.N. will see which hexes are used, so those depend on only a few bits of the secret seed.
    """
    state = play.state
    pattern = Random(f"{state.seed % _PATTERNS} {state.suggestions}")
    secret = Random(f"{state.seed} {state.suggestions}")
    counters = list(deployment.web_counters(view).values())
    secret.shuffle(counters)
    decoys = [it for it in counters if it.type in _DECOYS]
    guards = [it for it in counters if it.type is Kind.INFANTRY][: len(decoys)]

    posts = sorted(
        _free_hexes(view), key=lambda hex: _unfitness(view, hex) + 2.5 * pattern.random()
    )
    hideouts = [hex for hex in posts if hex in view.zone][: len(decoys)]
    posts = [hex for hex in posts if hex not in hideouts]
    del decoys[len(hideouts) :]
    lairs = {counter: hideouts[place] for place, counter in enumerate(decoys)}
    lairs |= dict(zip(guards, hideouts, strict=False))
    lairs |= {it: hideouts[0] for it in counters if it.type is Kind.GENERATOR and it not in lairs}
    lairs |= dict(zip((it for it in counters if it not in lairs), posts, strict=False))

    state.suggestions += 1
    state.tunnels, state.tunnels_dug = dict(state.fixed_tunnels), 0
    state.reserve = [counter for counter in state.reserve if counter.type.side is Side.UN]
    for counter, hex in lairs.items():
        state.put(counter.at(Spot(hex), hidden=not view.terms.face_up))
    text = "A set-up is laid out. Adjust it with place, or accept it with done."
    play.tell(Side.WEB, Fact.SETUP, text)
    while view.terms.tunnels_at_setup and (dig := next_tunnel(view := play.view(Side.WEB))):
        dig.check(view)(play)


def _unfitness(view: View, hex: Hex) -> float:
    return view.centre.distance(hex) + 3 * (view.ground[hex] == Terrain.CLIFF)


def next_tunnel(view: View) -> Dig | None:
    """The next link of a tunnel to a hideout, if the markers left can reach one.

    The U.N. sees each link, so neither the goal nor the way depends on what lies face-down.
    """
    if view.generator is None:
        return None
    goals = [
        it for it in view.hideouts if it not in view.tunnels and tunnels.may_go_under(view, it)
    ]
    links = (link for goal in goals if (link := _link_towards(view, goal)))
    return min(links, key=lambda link: link[0], default=(0, None))[1]


def _link_towards(view: View, goal: Hex) -> tuple[int, Dig] | None:
    """With the number of markers that must follow it."""
    # A Strongpoint bars a tunnel (13.2), and any face-down counter might be one.
    barred = {unit.hex for unit in view.force(Side.WEB) if unit.type is Kind.STRONGPOINT}
    barred |= view.face_down_hexes - {*view.hideouts, *view.tunnels}

    def steps(here: Hex, spent: float) -> Iterator[Step[Hex]]:
        for hex in view.ground.neighbours(here):
            if hex not in barred:
                yield Step(hex, stops=hex in view.tunnels)

    if goal in barred:
        return None
    starts = {goal: ()} | {
        hex: way.path for hex, way in reach(goal, view.tunnels_left - 1, steps).items()
    }
    for tunnel in (Tunnel.DEEP, Tunnel.MOUTH):
        for hex in sorted(starts, key=lambda hex: len(starts[hex])):
            # A Mouth at a hideout would leave the Generator open to fire.
            exposed = tunnel is Tunnel.MOUTH and hex in view.hideouts
            if not exposed and not tunnels.why_not_dig(view, tunnel, hex):
                going = tuple(it.id for it in tunnels.may_go_under(view, hex))
                return len(starts[hex]), Dig(tunnel, hex, going)
    return None


def plan_drops(view: View, pattern: int = 0) -> Iterator[Drop]:
    """Land on clear ground round the objective, but keep back what would only be destroyed."""
    waiting = sorted(drops.undeclared(view), key=lambda it: _ORDER_OF_LANDING.index(it.type))
    goal = view.generator.hex if view.generator else view.centre
    barred = drops.taken(view) | {hex for hex in view.ground if view.holds(Spot(hex), Side.WEB)}
    chance = Random(pattern)
    for start in range(0, len(waiting), drops.SIZE):
        stick = waiting[start : start + drops.SIZE]
        if _is_premature(view, stick):
            continue
        if drop := _best_landing(view, stick, goal, barred, chance):
            yield drop
            barred.update(hex for _, hex in drop)


def _is_premature(view: View, stick: list[Counter]) -> bool:
    """Compulsion wrecks Lifters, and Strongpoints shoot the BOAR before it can drill."""
    if all(counter.type is Kind.LIFTER for counter in stick):
        return not view.disabled
    if any(counter.type is Kind.BOAR for counter in stick):
        guns = any(unit.type is Kind.STRONGPOINT for unit in view.units.values())
        time_to_wait = view.terms.turns - view.now.turn > _TURNS_TO_DRILL
        return time_to_wait and (guns or view.stage is Stage.INITIAL_DROP)
    return False


def _best_landing(
    view: View, stick: list[Counter], goal: Hex, barred: set[Hex], chance: Random
) -> Drop | None:
    fragile = any(counter.type in FRAGILE for counter in stick)
    wanted = _STAND_OFF.get(stick[-1].type, _INFANTRY_STAND_OFF)
    clear = {
        hex for hex in view.ground.within(goal, 9) if view.ground[hex] == Terrain.CLEAR
    } - barred
    if fragile and not view.disabled:
        hideouts = [goal] if view.generator else view.zone
        clear -= {hex for centre in hideouts for hex in centre.within(compulsion.GENERATOR_RANGE)}
    best = min(
        drops.triangles(clear),
        key=lambda hexes: (
            sum(abs(goal.distance(it) - wanted) for it in hexes) + 2 * chance.random()
        ),
        default=None,
    )
    if best is None:
        return None
    farthest_first = sorted(best, key=goal.distance, reverse=True)
    return tuple(Landing(it.id, hex) for it, hex in zip(stick, farthest_first, strict=False))
