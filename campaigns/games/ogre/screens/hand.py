"""What the desk must know of a seat's view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property

from campaigns.games.ogre.model.chart import Side
from campaigns.games.ogre.model.state import MOVING, Position, Reserve, Stage, State
from campaigns.games.ogre.rules.combat.attack import Guns
from campaigns.games.ogre.rules.movement.moves import Moves
from campaigns.games.ogre.rules.movement.stacking import would_overfill
from campaigns.games.ogre.view import View, view_of
from campaigns.wargame.desk.hand import Hand
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import Volleys
from campaigns.wargame.screens.moving import Movement


@dataclass(frozen=True)
class OgreHand(Hand):
    view: View

    @property
    def is_in_play(self) -> bool:
        view = self.view
        return view.may_act and view.stage is not Stage.SETUP and not view.overrun

    @cached_property
    def _moves(self) -> Moves | None:
        return Moves(self.view) if self.is_in_play and self.view.stage in MOVING else None

    def movement(self) -> Movement | None:
        return self._moves

    def unmoved(self) -> Mapping[str, Hex | None]:
        return {it.id: it.hex for it in self.view.force(self.view.side) if self.is_unmoved(it.id)}

    def is_unmoved(self, unit: str) -> bool:
        found = self.view.units.get(unit)
        return bool(found and self._moves and not found.activity.spent and self._moves.mover(found))

    def quiet_hexes(self, unit: str) -> list[Hex]:
        """Not a full hex, from which another unit would have to move on."""
        mover = self.view.units[unit]
        return [it for it in super().quiet_hexes(unit) if not would_overfill(self.view, mover, it)]

    def roll_call(self) -> Sequence[str]:
        return [unit.id for unit in self.view.force(self.view.side)]

    def volleys(self) -> Volleys | None:
        is_time = self.is_in_play and self.view.stage is Stage.FIRE
        return Volleys(Guns(self.view, spares_terrain=True)) if is_time else None

    def landmarks(self) -> Mapping[Hex, str]:
        enemies = self.view.fielded(self.view.side.enemy)
        found: dict[Hex, str] = {}
        for unit in sorted(enemies, key=lambda it: (not it.is_ogre, bool(it.kind.move))):
            found.setdefault(unit.at, unit.name)
        return found

    def require(self, hex: Hex) -> None:
        self.view.ground.map.require(hex)

    def mock_up(self) -> State:
        seen = view_of(self.view, self.view.side)
        reserves = {side: seen.reserves.get(side, Reserve()) for side in Side}
        known = {it.name: getattr(seen, it.name) for it in fields(Position)}
        return State(**known, pallets=seen.pallets, reserves=reserves)
