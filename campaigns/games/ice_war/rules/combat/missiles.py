"""Heavy missiles and their interception (12.0), and the optional types (19.0)."""

from collections.abc import Collection, Sequence
from itertools import combinations, pairwise

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import LAUNCHERS, Kind, Side
from campaigns.games.ice_war.model.doctrine import Policy, Topic
from campaigns.games.ice_war.model.state import Aim, Clue, Question, State, Unit
from campaigns.games.ice_war.orders import Act, Intercept, Launch, Transfer
from campaigns.games.ice_war.rules.combat.conversion import convert, faces
from campaigns.games.ice_war.rules.play import Play, record
from campaigns.games.ice_war.rules.secrecy import locate
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex
from campaigns.wargame.maps import HexMap
from campaigns.wargame.traces import TraceKind

ANTIMISSILE_ROLL = 4
SMALL_MISSILE_RANGE = 3
_EASE_OF_INTERCEPTION = {Kind.SMALL_MISSILE: 1, Kind.IMPROVED_MISSILE: -1}


def interception_roll(missile: Kind, distance: int) -> int:
    """The highest roll on which the US stops an ESA missile (12.2.4, 19.1, 19.2)."""
    return min(DIE, distance + _EASE_OF_INTERCEPTION.get(missile, 0))


def longest_shot(missile: Kind) -> int:
    """The greatest range at which an ESA missile can hit."""
    if missile is Kind.SMALL_MISSILE:
        return SMALL_MISSILE_RANGE
    return DIE - 1 - _EASE_OF_INTERCEPTION.get(missile, 0)


def stock(unit: Unit, missile: Kind, change: int) -> None:
    counts = unit.missiles | {missile: unit.missiles.get(missile, 0) + change}
    unit.missiles = {kind: counts[kind] for kind in Kind if counts.get(kind)}


def magazine(view: View, piece: Piece) -> str:
    """Such as "3 Missiles and 1 Small MIRV"."""
    types = view.terms.types(piece.side)
    held = [counted(count, types[kind].title) for kind, count in piece.missiles.items()]
    return listing(held) if held else "no missiles"


def launcher(view: View, typed: str) -> Piece:
    piece = view.mine(typed)
    if piece.type not in LAUNCHERS:
        raise Illegal(f"{piece.id} is not a missile sled or orbital platform (rule 12.1).")
    return piece


def require_missiles(view: View, piece: Piece, missile: Kind, count: int = 1) -> None:
    if piece.missiles.get(missile, 0) < count:
        wanted = counted(count, missile)
        raise Illegal(
            f"That takes {wanted}, but {piece.id} carries {magazine(view, piece)} (rule 12.1)."
        )


def ready_launchers(view: View) -> list[Piece]:
    return [piece for piece in view.own if piece.missiles and not piece.activity.aim]


def launch(play: Play, view: View, order: Launch) -> None:
    """Nothing is announced until the phase ends, since all targets are named together (12.1)."""
    piece = launcher(view, order.launcher)
    if piece.activity.aim:
        raise Illegal(
            f"{piece.id} may launch one missile a turn (rule 12.1). To change its target,"
            f" first say: cancel {piece.id}."
        )
    only = next(iter(piece.missiles)) if len(piece.missiles) == 1 else Kind.MISSILE
    missile = order.missile or only
    require_missiles(view, piece, missile)
    targets = _warheads(view, missile, order.targets)
    if piece.hex == targets[0]:
        raise Illegal(f"{piece.id} cannot aim at its own hex (rule 12.2.3).")
    if missile is Kind.SMALL_MISSILE and _range(piece, targets[0]) > SMALL_MISSILE_RANGE:
        raise Illegal(f"A small missile reaches {SMALL_MISSILE_RANGE} hexes (rule 19.1).")
    unit = play.state.unit(piece.id)
    stock(unit, missile, -1)
    record(unit, aim=Aim(missile, targets))
    chance = f" ({hit_chance(piece, missile, targets[0])})" if piece.hex else ""
    hexes = listing(map(str, targets))
    play.tell(view.side, f"{piece.id} will launch at {hexes}{chance} when you end the phase.")


def triangles(ground: HexMap, corner: Hex) -> list[tuple[Hex, ...]]:
    """The patterns of a small MIRV that include this hex (19.3)."""
    ring = corner.neighbours()
    patterns = [(corner, *pair) for pair in pairwise([*ring, ring[0]])]
    return [hexes for hexes in patterns if all(hex in ground for hex in hexes)]


def hit_chance(piece: Piece, missile: Kind, target: Hex) -> str:
    distance = _range(piece, target)
    return f"range {distance}, {1 - interception_roll(missile, distance) / DIE:.0%} to hit"


def cancel(play: Play, view: View, order: Act) -> None:
    piece = launcher(view, order.unit)
    if not piece.activity.aim:
        raise Illegal(f"{piece.id} has no launch to cancel (rule 12.1).")
    unit = play.state.unit(piece.id)
    stock(unit, piece.activity.aim.missile, 1)
    record(unit, aim=None)
    play.tell(view.side, f"{piece.id} will not launch.")


def takers(view: View, giver: Piece) -> list[Piece]:
    """The sleds to which this one may pass missiles."""
    sleds = view.having(Side.ESA, Kind.MISSILE_SLED) if giver.type is Kind.MISSILE_SLED else []
    return [sled for sled in sleds if sled is not giver and sled.hex == giver.hex]


def transfer(play: Play, view: View, order: Transfer) -> None:
    giver, taker = launcher(view, order.giver), launcher(view, order.taker)
    if giver.type is Kind.PLATFORM:
        raise Illegal("Orbital platforms cannot pass missiles to each other (rule 12.3.1).")
    if taker not in takers(view, giver):
        raise Illegal("Missiles pass only between two missile sleds in one hex (rule 12.2.2).")
    require_missiles(view, giver, order.missile, order.count)
    stock(play.state.unit(giver.id), order.missile, -order.count)
    stock(play.state.unit(taker.id), order.missile, order.count)
    passed = counted(order.count, view.terms.types(Side.ESA)[order.missile].title)
    play.tell(Side.ESA, f"{giver.id} passes {passed} to {taker.id}.")


def fire_from_sleds(play: Play) -> None:
    """In order of hex, since the order of launching could tell which sled fired."""
    state, shots = play.state, []
    for unit in state.army(Side.ESA):
        if (aim := unit.activity.aim) and unit.hex:
            shots.append((unit.hex, aim.targets[0], aim.missile))
            record(unit, aim=None)
            play.count(unit)
            if unit.hidden:
                state.clue = Clue(unit.hex, state.now.turn)
    hits = []
    for origin, target, missile in sorted(shots):
        needed = interception_roll(missile, origin.distance(target))
        hit, report = _intercepted_on(play, needed)
        name = state.terms.types(Side.ESA)[missile].title
        play.say(f"ESA {name} from {origin}, aimed at {target}: {report}.")
        play.trace(TraceKind.MISSILE, Side.ESA, [origin, target], "hit" if hit else "stopped")
        hits += [target] * hit
    _strike(play, hits)


def fire_from_orbit(play: Play) -> None:
    """Announce the US launches, and resolve them unless the ESA is to be asked."""
    state = play.state
    aims = [unit.activity.aim for unit in state.army(Side.US) if unit.activity.aim]
    for unit in state.army(Side.US):
        record(unit, aim=None)
    for aim in sorted(aims, key=lambda aim: (aim.targets, aim.missile)):
        name = state.terms.types(Side.US)[aim.missile].title
        play.say(f"The US launches a {name} at {listing(map(str, aim.targets))}.")
    if not (targets := tuple(sorted(hex for aim in aims for hex in aim.targets))):
        return
    play.could_reveal = play.revealed = True
    policy = state.doctrines[Side.ESA].antimissiles
    seen = [hex for hex in targets if any(not it.hidden for it in _batteries(state, hex))]
    if policy is Policy.ASK and (seen or state.stack):
        state.question = Question(Topic.ANTIMISSILES, Side.ESA, hexes=targets)
        return
    guarding = policy is Policy.GUARD and state.stack_hex in targets and state.stack_hex not in seen
    if guarding or policy is Policy.ALWAYS:
        _defend(play, targets, [hex for hex in targets if _batteries(state, hex)])
    else:
        _defend(play, targets, [] if policy is Policy.NEVER else seen)


def defenders(view: View, hex: Hex) -> list[Piece]:
    """The ESA units known to be able to fire at a missile aimed here (12.3.3)."""
    return [
        piece
        for piece in view.units.values()
        if piece.side is Side.ESA and piece.type is not Kind.INFANTRY and piece.hex in hex.within(1)
    ]


def intercept(play: Play, view: View, order: Intercept) -> None:
    assert view.question
    for hex in order.hexes:
        if hex not in view.question.hexes:
            raise Illegal(f"No missile is aimed at {hex} (rule 12.3.3).")
        if not defenders(view, hex):
            raise Illegal(f"You have no unit but infantry in or beside {hex} (rule 12.3.3).")
    play.state.question = None
    _defend(play, view.question.hexes, order.hexes)


def _range(piece: Piece, target: Hex) -> int:
    return piece.hex.distance(target) if piece.hex else 0


def _warheads(view: View, missile: Kind, given: Sequence[Hex]) -> tuple[Hex, ...]:
    hexes = tuple(view.map.require(hex) for hex in given)
    if missile is Kind.SMALL_MIRV:
        if len(hexes) != 3 or any(a.distance(b) != 1 for a, b in combinations(hexes, 2)):
            raise Illegal("A small MIRV takes three hexes that all touch each other (rule 19.3).")
        return tuple(sorted(hexes))
    if len(hexes) != 1:
        raise Illegal("Name one target hex (rule 12.1); for a large MIRV, its center (rule 19.3).")
    return tuple(view.map.within(hexes[0], 1)) if missile is Kind.LARGE_MIRV else hexes


def _batteries(state: State, hex: Hex) -> list[Unit]:
    return [unit for unit in state.near(hex, Side.ESA) if unit.type is not Kind.INFANTRY]


def _defend(play: Play, targets: Sequence[Hex], fired_at: Collection[Hex]) -> None:
    """Every warhead is rolled for before any lands (19.3)."""
    if any(all(unit.hidden for unit in _batteries(play.state, hex)) for hex in fired_at):
        locate(play, "as it fires anti-missiles (rule 13.2 F)")
    hits = []
    for hex in targets:
        hit, report = _intercepted_on(play, ANTIMISSILE_ROLL if hex in fired_at else 0)
        play.say(f"US warhead at {hex}: {report}.")
        play.trace(TraceKind.MISSILE, Side.US, [hex], "hit" if hit else "stopped")
        hits += [hex] * hit
    _strike(play, hits)


def _intercepted_on(play: Play, needed: int) -> tuple[bool, str]:
    """Whether the missile gets through, and the story. No die is rolled for a certainty."""
    if needed <= 0:
        return True, "it hits unopposed"
    if needed >= DIE:
        return False, "at that range it is intercepted without a roll"
    hit = (die := play.roll("interception")) > needed
    return hit, f"interception needs {faces(needed)}, rolled {die}: {'hit' if hit else 'stopped'}"


def _strike(play: Play, hits: Sequence[Hex]) -> None:
    state = play.state
    for hex in sorted(set(hits)):
        if hex == state.stack_hex:
            state.clue, state.trail = None, []
        play.eliminate(state.at(hex), f"Destroyed at {hex}")
        convert(play, hex)
