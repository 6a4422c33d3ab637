"""What the desk must know of a seat's view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaigns.core.names import listing
from campaigns.games.ice_war.model.chart import Kind, Side
from campaigns.games.ice_war.model.state import Stage, State, Unit
from campaigns.games.ice_war.model.terrain import Terrain
from campaigns.games.ice_war.rules.combat.guns import Guns
from campaigns.games.ice_war.rules.movement.mobility import STACK
from campaigns.games.ice_war.rules.movement.movers import Movers
from campaigns.games.ice_war.view import RELEASE_AT, Piece, View
from campaigns.wargame.desk.hand import Hand
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import Volleys
from campaigns.wargame.screens.moving import Movement


@dataclass(frozen=True)
class IceWarHand(Hand):
    view: View

    @property
    def is_in_play(self) -> bool:
        view = self.view
        return view.may_act and view.stage is not Stage.PREPARE and not view.question

    @cached_property
    def _movers(self) -> Movers | None:
        return Movers(self.view) if self.is_in_play and self.view.stage is Stage.MOVE else None

    def movement(self) -> Movement | None:
        return self._movers

    def unmoved(self) -> Mapping[str, Hex | None]:
        """The hidden stack counts as one, since a unit that moves alone leaves it."""
        parties = self._movers.parties.items() if self._movers else ()
        return {
            name: first.hex
            for name, party in parties
            if not (first := party.pieces[0]).activity.moved
            and (name == STACK or (name == first.id and first not in self.view.stack))
        }

    def roll_call(self) -> Sequence[str]:
        return [STACK, *(piece.id for piece in self.view.own)]

    def volleys(self) -> Volleys | None:
        if not (self.is_in_play and self.view.stage is Stage.FIRE):
            return None
        prizes = {*self.view.enemies, *(self._oilfields if self.view.side is Side.ESA else ())}
        return Volleys(Guns(self.view), lambda target: Hex.parse(target) in prizes)

    @property
    def _oilfields(self) -> Sequence[Hex]:
        return sorted(self.view.map.having(Terrain.OILFIELD))

    def landmarks(self) -> Mapping[Hex, str]:
        view = self.view
        enemies = {
            hex: listing(it.id for it in there) if there else "face-down"
            for hex, there in view.enemies.items()
        }
        clue = {view.clue.hex: "the last trace"} if view.clue and view.side is Side.US else {}
        oilfields = dict.fromkeys(self._oilfields, "an oilfield")
        return oilfields | enemies if view.side is Side.ESA else enemies | clue | oilfields

    def require(self, hex: Hex) -> None:
        self.view.map.require(hex)

    def mock_up(self) -> State:
        """What lies face-down is infantry, and an unseen raid is a sled that is nowhere."""
        view = self.view
        units = [_unit(view, piece) for piece in view.units.values() if not piece.aboard]
        backs = (it.hex for it in view.face_down for _ in range(it.count))
        units += [
            Unit(f"?{n}", Side.US, Kind.INFANTRY, hex, hidden=True) for n, hex in enumerate(backs)
        ]
        if view.raid_hidden and not view.stack:
            units.append(Unit("?", Side.ESA, Kind.COMMAND_SLED, hidden=True))
        state = State(
            view.terms,
            view.map,
            view.now,
            view.staged,
            units,
            losses=list(view.losses),
            located=RELEASE_AT * view.released,
            clue=view.clue,
            trail=list(view.trail),
            searched=list(view.searched),
            contested=list(view.contested),
        )
        state.doctrines[view.side] = view.doctrine or state.doctrines[view.side]
        return state


def _unit(view: View, piece: Piece) -> Unit:
    return Unit(
        piece.id,
        piece.side,
        piece.type,
        piece.hex,
        piece.alias,
        piece.hidden,
        piece.reinforcement,
        cargo=_unit(view, view.units[piece.cargo]) if piece.cargo else None,
        cargo_seen=piece.side is not view.seat,
        missiles=dict(piece.missiles),
        activity=piece.activity,
    )
