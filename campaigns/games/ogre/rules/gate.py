"""What every order of Ogre's is, and how one is refused at the wrong moment (rule 4.02).

A `check` refuses on what the player knows, and changes nothing. Only its effect touches the state.
"""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, ClassVar, Self

from campaigns.core.orders.blanks import Word
from campaigns.games.ogre.model.state import STAGE_TITLES, Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.gate import WargameOrder

UnitId = Annotated[str, Word("a unit", shown="UNIT")]


class OgreOrder(WargameOrder[View, Play]):
    doing: ClassVar[str]
    """What a refusal calls it: "Moving"."""
    stages: ClassVar[tuple[Stage, ...]] = ()

    @classmethod
    def not_your_move(cls, view: View) -> str:
        what = "fire round in an overrun" if view.overrun else STAGE_TITLES[view.stage]
        return (
            f"It is the {view.acting}'s {what} (rule 4.02). Meanwhile you can give only standing"
            " orders."
        )

    @classmethod
    def answer_first(cls, view: View) -> str:
        assert view.overrun
        return (
            f"The overrun in {view.overrun.hex} comes first (rule 8). Attack, end the round"
            ' with "done", or say "fight" to have it fought out for you.'
        )

    @classmethod
    def out_of_phase(cls, view: View) -> str:
        return wrong_phase(view, cls.doing, cls.stages[0])


class UnitOrder(OgreOrder):
    """One that a unit's menu offers besides moving and firing."""

    @classmethod
    @abstractmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        """Those worth trying for this unit."""

    @classmethod
    def candidates(cls, view: View) -> Iterable[Self] | None:
        return (order for unit in view.force(view.side) for order in cls.of(view, unit))


@dataclass(frozen=True)
class BareUnitOrder(UnitOrder):
    """It names its unit and nothing else."""

    unit: UnitId

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        return [cls(unit.id)]


def wrong_phase(view: View, doing: str, proper: Stage) -> str:
    return (
        f"{doing} belongs to the {STAGE_TITLES[proper]}, and this is the"
        f" {STAGE_TITLES[view.stage]} (rule 4.02)."
    )
