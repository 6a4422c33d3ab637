"""Carrying and aiming heavy missiles (12.0), and the optional types (19.0)."""

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise, permutations
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, listing
from campaigns.core.orders.blanks import Offer, Several
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import LAUNCHERS, Kind, Side
from campaigns.games.ice_war.model.state import Stage, Targeting, Unit
from campaigns.games.ice_war.model.terrain import terrain_name
from campaigns.games.ice_war.rules.blanks import AUnit, Count, a_missile
from campaigns.games.ice_war.rules.describing import label, magazine
from campaigns.games.ice_war.rules.gate import IceWarOrder, UnitOrder
from campaigns.games.ice_war.rules.play import Play, record
from campaigns.games.ice_war.view import Piece, View
from campaigns.wargame.blanks import AHex
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex, labels
from campaigns.wargame.maps import HexMap
from campaigns.wargame.play import Effect, Fact

SMALL_MISSILE_RANGE = 3
_EASE_OF_INTERCEPTION = {Kind.SMALL_MISSILE: 1, Kind.IMPROVED_MISSILE: -1}


def interception_roll(missile: Kind, distance: int) -> int:
    """The highest roll on which the US stops an ESA missile (12.2.4, 19.1, 19.2)."""
    return min(DIE, distance + _EASE_OF_INTERCEPTION.get(missile, 0))


def hit_chance(missile: Kind, distance: int) -> float:
    return 1 - interception_roll(missile, distance) / DIE


def longest_shot(missile: Kind) -> int:
    """The greatest range at which an ESA missile can hit."""
    if missile is Kind.SMALL_MISSILE:
        return SMALL_MISSILE_RANGE
    return DIE - 1 - _EASE_OF_INTERCEPTION.get(missile, 0)


def stock(unit: Unit, missile: Kind, change: int) -> None:
    counts = unit.missiles | {missile: unit.missiles.get(missile, 0) + change}
    unit.missiles = {kind: counts[kind] for kind in Kind if counts.get(kind)}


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


def batteries(view: View, hex: Hex) -> list[Piece]:
    """The ESA units known to be able to fire at a missile aimed here (12.3.3)."""
    return [
        piece
        for piece in view.units.values()
        if piece.side is Side.ESA and piece.type is not Kind.INFANTRY and piece.hex in hex.within(1)
    ]


def triangles(ground: HexMap, corner: Hex) -> list[tuple[Hex, ...]]:
    """The patterns of a small MIRV that include this hex (19.3)."""
    ring = corner.neighbours()
    patterns = [(corner, *pair) for pair in pairwise([*ring, ring[0]])]
    return [hexes for hexes in patterns if all(hex in ground for hex in hexes)]


def in_reach(view: View, piece: Piece, missile: Kind) -> list[Hex]:
    """Every hex that the missile could hit."""
    if not piece.hex:
        return list(view.map)
    return sorted(view.map.within(piece.hex, longest_shot(missile))[1:])


def target_note(view: View, piece: Piece, missile: Kind, hex: Hex) -> str:
    there = [it.id for it in view.units.values() if it.hex == hex]
    what = f"{terrain_name(view.map, hex)}{f' with {listing(there)}' if there else ''}"
    if piece.hex:
        return f"{_outlook(piece, missile, hex)}; {what}"
    return f"{'33% to hit, past anti-missiles; ' * bool(batteries(view, hex))}{what}"


def _launchers(view: View) -> list[Offer]:
    return [Offer(piece.id, label(view, piece)) for piece in ready_launchers(view)]


def _targets(view: View, unit: str, missile: Kind | None, targets: Sequence[Hex]) -> list[Hex]:
    if not missile or len(targets) >= (3 if missile is Kind.SMALL_MIRV else 1):
        return []
    hexes = in_reach(view, view.units[unit], missile)
    return [hex for hex in hexes if all(hex.distance(other) == 1 for other in targets)]


@order(
    "launch {unit} [{missile}] at? {targets}",
    rule="12.1",
    help=["launch LAUNCHER [MISSILE] at HEX [HEX HEX]"],
    frequency=2,
    on_screen=True,
)
class Launch(IceWarOrder):
    """Nothing is announced until the phase ends, since all targets are named together (12.1)."""

    unit: Annotated[str, AUnit("a launcher", _launchers, sure=True)]
    targets: Annotated[tuple[Hex, ...], Several(AHex(offers=_targets, sure=True))]
    missile: Annotated[Kind | None, a_missile(lambda view, unit: view.units[unit].missiles)] = None
    stages = (Stage.MISSILE,)

    def check(self, view: View) -> Effect[Play]:
        piece = launcher(view, self.unit)
        if piece.activity.aim:
            raise Illegal(
                f"{piece.id} may launch one missile a turn (rule 12.1). To change its target,"
                f" first say: cancel {piece.id}."
            )
        only = next(iter(piece.missiles)) if len(piece.missiles) == 1 else Kind.MISSILE
        missile = self.missile or only
        require_missiles(view, piece, missile)
        targets = _warheads(view, missile, self.targets)
        if piece.hex == targets[0]:
            raise Illegal(f"{piece.id} cannot aim at its own hex (rule 12.2.3).")
        if missile is Kind.SMALL_MISSILE and _range(piece, targets[0]) > SMALL_MISSILE_RANGE:
            raise Illegal(f"A small missile reaches {SMALL_MISSILE_RANGE} hexes (rule 19.1).")

        def effect(play: Play) -> None:
            unit = play.state.unit(piece.id)
            stock(unit, missile, -1)
            record(unit, aim=Targeting(missile, targets))
            chance = f" ({_outlook(piece, missile, targets[0])})" if piece.hex else ""
            hexes = listing(map(str, targets))
            text = f"{piece.id} will launch at {hexes}{chance} when you end the phase."
            play.tell(view.side, Fact.WORK, text, targets[0])

        return effect


@order("cancel {unit}", rule="12.1", help=["cancel LAUNCHER"], frequency=0.1, on_screen=True)
class Cancel(UnitOrder):
    stages = (Stage.MISSILE,)

    def check(self, view: View) -> Effect[Play]:
        piece = launcher(view, self.unit)
        if not (aim := piece.activity.aim):
            raise Illegal(f"{piece.id} has no launch to cancel (rule 12.1).")

        def effect(play: Play) -> None:
            unit = play.state.unit(piece.id)
            stock(unit, aim.missile, 1)
            record(unit, aim=None)
            play.tell(view.side, Fact.WORK, f"{piece.id} will not launch.")

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        aim = view.mine(self.unit).activity.aim
        return f"Cancel {self.unit}'s launch", f"at {labels(aim.targets)}" if aim else ""


@order(
    "transfer [{count}] [{missile}] from {giver} to? {taker}",
    rule="12.2.2",
    frequency=0.1,
    on_screen=True,
)
class Transfer(IceWarOrder):
    giver: Annotated[str, AUnit("a missile sled", shown="SLED")]
    taker: Annotated[str, AUnit("a missile sled", shown="SLED")]
    count: Annotated[int, Count("the count", shown="N")] = 1
    missile: Annotated[Kind, a_missile()] = Kind.MISSILE
    stages = (Stage.MISSILE, Stage.MOVE, Stage.PREPARE)

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        for giver, taker in permutations(view.having(view.side, Kind.MISSILE_SLED), 2):
            for kind, held in giver.missiles.items():
                for count in sorted({1, (held + 1) // 2, held}):
                    yield cls(giver.id, taker.id, count, kind)

    def check(self, view: View) -> Effect[Play]:
        giver, taker = launcher(view, self.giver), launcher(view, self.taker)
        if giver.type is Kind.PLATFORM:
            raise Illegal("Orbital platforms cannot pass missiles to each other (rule 12.3.1).")
        if taker is giver or taker.hex != giver.hex:
            raise Illegal("Missiles pass only between two missile sleds in one hex (rule 12.2.2).")
        require_missiles(view, giver, self.missile, self.count)

        def effect(play: Play) -> None:
            stock(play.state.unit(giver.id), self.missile, -self.count)
            stock(play.state.unit(taker.id), self.missile, self.count)
            passed = counted(self.count, view.terms.types(Side.ESA)[self.missile].title)
            play.tell(Side.ESA, Fact.WORK, f"{giver.id} passes {passed} to {taker.id}.")

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        return f"Pass {counted(self.count, self.missile)} from {self.giver} to {self.taker}", ""


def _outlook(piece: Piece, missile: Kind, target: Hex) -> str:
    distance = _range(piece, target)
    return f"range {distance}, {hit_chance(missile, distance):.0%} to hit"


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
