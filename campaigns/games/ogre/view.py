"""What one viewer knows of the position."""

from dataclasses import dataclass, field, replace

from campaigns.core.errors import Illegal
from campaigns.core.events import Viewer
from campaigns.games.ogre.model.chart import Side
from campaigns.games.ogre.model.state import HiddenPallet, Mine, Position, Reserve, State
from campaigns.games.ogre.model.units import Unit
from campaigns.wargame.secrets import knows

OVERRUN = "overrun"
"""The one question that interrupts a phase: what a side does in its fire round."""


@dataclass(slots=True)
class View(Position):
    pallets: tuple[HiddenPallet, ...] = ()
    """The viewer's own, as are `reserves`."""
    reserves: dict[Side, Reserve] = field(default_factory=dict)
    seat: Side | None = None

    @property
    def side(self) -> Side:
        """The seat of a view that is known to have one."""
        assert self.seat is not None
        return self.seat

    @property
    def may_act(self) -> bool:
        return self.result is None and self.seat is self.acting

    @property
    def asked(self) -> str | None:
        return OVERRUN if self.overrun else None

    def own(self, typed: str) -> Unit:
        unit = self.unit(typed)
        if unit.side is not self.seat:
            raise Illegal(f"{unit.id} is the {unit.side}'s. Give orders to your own units.")
        return unit

    def own_infantry(self, typed: str) -> Unit:
        if not (unit := self.own(typed)).is_infantry:
            raise Illegal(f"{unit.name} is not infantry.")
        return unit


def sight(state: State | View, viewer: Viewer) -> View:
    """What the viewer knows, with the state's own units: every order is checked against this."""
    mines = [
        mine if knows(viewer, mine.side) else Mine(mine.hex, mine.side, mine.on_road, found=True)
        for mine in state.mines
        if mine.found or knows(viewer, mine.side)
    ]
    return View(
        terms=state.terms,
        ground=state.ground,
        moment=state.moment,
        units=state.units,
        departed=state.departed,
        losses=dict(state.losses),
        entrenchments=dict(state.entrenchments),
        revetments=dict(state.revetments),
        jobs=state.jobs,
        attempts=state.attempts,
        is_recovery_over=state.is_recovery_over,
        overrun=state.overrun,
        traces=list(state.traces),
        traces_are_old=state.traces_are_old,
        result=state.result,
        has_secrets=state.has_secrets,
        mines=tuple(sorted(mines)),
        pallets=tuple(sorted(it for it in state.pallets if knows(viewer, it.side))),
        reserves={side: kept for side, kept in state.reserves.items() if knows(viewer, side)},
        seat=Side(viewer) if isinstance(viewer, str) else None,
    )


def view_of(state: State | View, viewer: Viewer) -> View:
    """As `sight`, but sharing nothing that can change."""
    return replace(
        sight(state, viewer),
        units={id: unit.copy() for id, unit in state.units.items()},
        departed={id: unit.copy() for id, unit in state.departed.items()},
    )
