"""Choosing who has the use of a hex's entrenchments or revetment (rules 15.03.5 and 15.04.7)."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from campaigns.core.errors import Illegal
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.state import Position, Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat.cover import entrenched, sheltered
from campaigns.games.ogre.rules.gate import BareUnitOrder
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.play import Effect


@order("shelter {unit}", rule="15.03.5", frequency=0.2, on_screen=True)
class Shelter(BareUnitOrder):
    """It costs nothing, and holds until the unit leaves the hex or another is named."""

    doing, stages = "Taking cover", tuple(Stage)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterable[Self]:
        return [cls(unit.id)] * bool(_works(view, unit))

    def caption(self, view: View) -> tuple[str, str]:
        return f"Take first place in the {_works(view, view.unit(self.unit))}", "Free"

    def check(self, view: View) -> Effect[Play]:
        unit = view.own(self.unit)
        if not (works := _works(view, unit)):
            raise Illegal(
                f"{unit.id} does not stand in a hex with entrenchments (rule 15.03.5) or a"
                " revetment (rule 15.04.7)."
            )
        claim = 1 + max(other.claim for other in view.stack(unit.at))
        trial = replace(view, units=view.units | {unit.id: replace(unit, claim=claim)})
        if not (places := _places(trial, unit)):
            raise Illegal(
                f"{unit.name} cannot use the {works} in {unit.hex} (rules 15.03.5 and 15.04.7)."
            )
        if places == _places(view, unit):
            raise Illegal(f"{unit.id} has all the room that it can use in the {works} already.")

        def effect(play: Play) -> None:
            unit.claim = claim
            play.work(unit, f"{unit.id} takes first place in the {works} in {unit.hex}.")

        return effect


def _works(state: Position, unit: Unit) -> str:
    if unit.is_aboard:
        return ""
    if unit.hex in state.entrenchments:
        return "entrenchments"
    return "revetment" if unit.hex in state.revetments else ""


def _places(state: Position, unit: Unit) -> int:
    dug_in = entrenched(state, unit.at, unit.side).get(unit.id, 0)
    return dug_in + (unit.id in sheltered(state, unit.at))
