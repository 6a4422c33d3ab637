"""What the desk must know of a seat's view."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaigns.games.olympica.model.phases import Stage
from campaigns.games.olympica.model.pieces import Counter, Kind, Side
from campaigns.games.olympica.model.state import State
from campaigns.games.olympica.model.terms import first_standing
from campaigns.games.olympica.rules import movement
from campaigns.games.olympica.rules.combat.ranged_combat import Attack
from campaigns.games.olympica.screens.firing import Shots
from campaigns.games.olympica.screens.moving import Moves
from campaigns.games.olympica.view import View
from campaigns.wargame.desk.hand import Hand
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import Volleys
from campaigns.wargame.screens.moving import Movement


@dataclass(frozen=True)
class OlympicaHand(Hand):
    view: View

    @property
    def is_in_play(self) -> bool:
        view = self.view
        is_set_up = view.stage not in (Stage.FORCES, Stage.SETUP)
        return is_set_up and view.may_act and not (view.question or view.result)

    def movement(self) -> Movement | None:
        return Moves(self.view) if movement.Move.is_open(self.view) else None

    def unmoved(self) -> Mapping[str, Hex | None]:
        movers = movement.movers(self.view) if self.movement() else ()
        return {unit.id: unit.hex for unit in movers}

    def roll_call(self) -> Sequence[str]:
        return [unit.id for unit in self.view.force(self.view.side)]

    def volleys(self) -> Volleys | None:
        return Volleys(Shots(self.view)) if Attack.is_open(self.view) else None

    def landmarks(self) -> Mapping[Hex, str]:
        view, found = self.view, dict[Hex, str]()
        if view.side is Side.UN:
            is_found = view.generator and not view.generator.hidden
            found = dict.fromkeys(view.hideouts, "the Generator" if is_found else "face-down")
        enemies = {it.hex: it.id for it in view.force(view.side.enemy) if it.hex not in found}
        return found | enemies

    def require(self, hex: Hex) -> None:
        self.view.ground.require(hex)

    def mock_up(self) -> State:
        """Whatever lies face-down is a dummy."""
        view = self.view
        unseen = [spot for spot, count in view.unknown.items() for _ in range(count)]
        dummies = [Counter(f"?{n}", Kind.DUMMY).at(spot, True) for n, spot in enumerate(unseen)]
        usual = first_standing(view.terms.options)
        known = dict.fromkeys([*view.reserve, *view.falling])
        unknown = view.un_reserve - sum(counter.type.side is Side.UN for counter in known)
        return State(
            view.terms,
            view.ground,
            view.now,
            seed=0,
            standing={side: usual | (view.standing if side is view.seat else {}) for side in Side},
            fixed_tunnels={
                hex: view.tunnels[hex] for hex in view.fixed_tunnels if hex in view.tunnels
            },
            tunnels=dict(view.tunnels),
            units={unit.id: unit for unit in (*view.units.values(), *dummies)},
            reserve=[*known, *(Counter(f"?H{n}", Kind.HEAVY_INFANTRY) for n in range(unknown))],
            tunnels_dug=view.terms.spare_tunnels - view.tunnels_left,
            drops=list(view.drops),
            progress=view.progress,
            reached=view.reached,
            disabled=view.disabled,
            standing_by=view.standing_by,
        )
