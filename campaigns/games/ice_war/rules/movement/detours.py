"""The way that a move takes in plain sight, which tells nothing of the stack or a face-down type.

Where the secret makes that way a bad one, the mover is asked (13.2 D, 20.2).
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from campaigns.core.orders.words import quote
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.terrain import PASSABLE, Terrain, terrain_name
from campaigns.games.ice_war.rules.movement import mobility
from campaigns.games.ice_war.rules.movement.mobility import Party
from campaigns.games.ice_war.view import View
from campaigns.wargame.dilemmas import Dilemma, Option
from campaigns.wargame.hexes import Hex, labels
from campaigns.wargame.paths import Way

_STEP = 1000
"""So great that no choice of terrain makes a longer way the better one."""


class Routes:
    """Where one party goes when an order names only the last hex."""

    def __init__(self, view: View, group: Party) -> None:
        self._view, self._group = view, group
        self._face_down = [it for it in group.pieces if it.hidden and it.side is Side.US]

    @cached_property
    def safest(self) -> Mapping[Hex, Way[Hex]]:
        """On all that the mover knows."""
        return mobility.ways(self._view, self._group)

    @cached_property
    def usual(self) -> Mapping[Hex, Way[Hex]]:
        """On what both sides know. A face-down unit may be unable to follow it."""
        view, group = self._view, self._group
        if not self._face_down:
            could_tell = not group.unseen and view.stack
            kinds = mobility.passable(view, group.pieces)
            return mobility.explore(view, group, kinds, {}) if could_tell else self.safest
        kinds = mobility.passable(view, [it for it in group.pieces if not it.hidden])
        # Of the shortest ways, the one that most types could take.
        barred = {kind: sum(kind not in it for it in PASSABLE.values()) for kind in Terrain}
        risks = {hex: _STEP + barred[Terrain(kind)] for hex, kind in view.map.terrain.items()}
        return mobility.explore(view, group, kinds, risks)

    def plain(self) -> list[Hex]:
        """The hexes that the party can be sent to with no question asked."""
        return [hex for hex in self.safest if not self._reason(hex)]

    def dilemmas(self, name: str) -> dict[Hex, Dilemma]:
        return {hex: found for hex in self.safest if (found := self.dilemma(name, hex))}

    def dilemma(self, name: str, hex: Hex) -> Dilemma | None:
        reason = self._reason(hex)
        return Dilemma(reason, list(self._options(name, hex))) if reason else None

    def _reason(self, hex: Hex) -> str | None:
        view, group, path = self._view, self._group, self.usual[hex].path
        # Whoever names the next hex has chosen the whole path.
        if group.unseen or len(path) == 1:
            return None
        for step in path:
            if view.stack and step == view.stack[0].hex:
                return (
                    f"The usual way to {hex} enters {step}, which would locate your hidden stack"
                    " (rule 13.2 D). The US will see the path, and may learn from a detour."
                )
            for piece in self._face_down:
                if not view.spec(piece).may_enter(view.map[step]):
                    return (
                        f"The usual way to {hex} crosses {step}, which is"
                        f" {terrain_name(view.map, step)} and closed to {piece.id} (rule 7.4)."
                        " The ESA will see the path, and may tell the type from a detour"
                        " (rule 20.2)."
                    )
        return None

    def _options(self, name: str, hex: Hex) -> Iterator[Option]:
        if not (way := self.safest[hex]).risk:
            yield Option("Go round", _spelt_out(name, way))
        if not self._face_down:
            yield Option("Go through", _spelt_out(name, self.usual[hex]), "locates your stack")


def path_of(view: View, group: Party, name: str, path: Sequence[Hex]) -> Sequence[Hex]:
    """The hexes that an order's path stands for, or a refusal."""
    if len(path) > 1 and path[0] == group.hex:
        path = path[1:]
    if len(path) > 1:
        return mobility.checked_path(view, group, path)
    routes, end = Routes(view, group), path[0]
    mobility.check_goal(view, group, end, routes.safest)
    if dilemma := routes.dilemma(name, end):
        raise dilemma
    return routes.usual[end].path


def _spelt_out(name: str, way: Way[Hex]) -> str:
    return f"move {quote(name)} {labels(way.path)}"
