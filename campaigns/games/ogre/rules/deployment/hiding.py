"""Laying mines and hiding pallets at set-up (rules 13.04 and 14.01)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import counted
from campaigns.core.orders.blanks import Flag, Offer
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import Mover, Side
from campaigns.games.ogre.model.state import HiddenPallet, Mine, Stage, State
from campaigns.games.ogre.model.terrain import may_stand
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.deployment import placing
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.blanks import AHex
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect, Fact


def hiding_places(view: View) -> Iterator[Offer]:
    kept = view.reserves[view.side]
    for hex in view.ground.map if kept.mines or kept.pallets else ():
        yield Offer(hex, detail=view.ground.terrain(hex))


@order("mine {hex} [{on_road}]", rule="13.04", on_screen=True)
class LayMine(OgreOrder):
    hex: Annotated[Hex, AHex(offers=hiding_places)]
    on_road: Annotated[bool, Flag("road", spellings=("rail",))] = False
    doing, stages = "Hiding mines", (Stage.SETUP,)

    def check(self, view: View) -> Effect[Play]:
        _check_hiding(view, self.hex, view.reserves[view.side].mines, "mines", "13.04")
        mines.check_site(view, self.hex, self.on_road)

        def effect(play: Play) -> None:
            conceal(play.state, Mine(self.hex, view.side, self.on_road))
            where = f"{'on the road in' if self.on_road else 'in'} {self.hex}"
            _confirm(play, view.side, f"You lay a mine {where}.", self.hex)

        return effect


@order("hide {hex}", rule="14.01", on_screen=True)
class Hide(OgreOrder):
    hex: Annotated[Hex, AHex(offers=hiding_places)]
    doing, stages = "Hiding pallets", (Stage.SETUP,)

    def check(self, view: View) -> Effect[Play]:
        _check_hiding(view, self.hex, view.reserves[view.side].pallets, "pallets", "14.01")
        if not any(self.hex in view.ground.map.zone(it) for it in view.army(view.side).deploy):
            raise Illegal(f"{self.hex} is outside your set-up area: {placing.area(view)}.")
        if not may_stand(view.ground, Mover.FIXED, self.hex):
            raise Illegal(
                f"A pallet cannot lie in the {view.ground.terrain(self.hex)} in {self.hex}."
            )

        def effect(play: Play) -> None:
            conceal(play.state, HiddenPallet(self.hex, view.side))
            _confirm(play, view.side, f"You hide a pallet in {self.hex}.", self.hex)

        return effect


@order("lift {hex}", rule="13.04", frequency=0.3, on_screen=True)
class Lift(OgreOrder):
    hex: Annotated[Hex, AHex()]
    doing, stages = "Taking back mines and pallets", (Stage.SETUP,)

    @classmethod
    def candidates(cls, view: View) -> list[Self]:
        hexes = {mine.hex for mine in view.mines if mine.side is view.side and not mine.found}
        return [cls(hex) for hex in sorted(hexes | {pallet.hex for pallet in view.pallets})]

    def caption(self, view: View) -> tuple[str, str]:
        return str(self.hex), ""

    def check(self, view: View) -> Effect[Play]:
        side, hex = view.side, self.hex
        laid = [it for it in view.mines if it.hex == hex and it.side is side and not it.found]
        hidden = [pallet for pallet in view.pallets if pallet.hex == hex]
        if not laid and not hidden:
            raise Illegal(f"You have hidden nothing in {hex}.")

        def effect(play: Play) -> None:
            state, kept = play.state, play.state.reserves[side]
            state.mines = tuple(mine for mine in state.mines if mine not in laid)
            state.pallets = tuple(pallet for pallet in state.pallets if pallet not in hidden)
            state.reserves[side] = replace(
                kept, mines=kept.mines + len(laid), pallets=kept.pallets + len(hidden)
            )
            _confirm(play, side, f"You take back what you hid in {hex}.", hex)

        return effect


def conceal(state: State, thing: Mine | HiddenPallet) -> None:
    """Move it from its side's reserve to the map."""
    kept = state.reserves[thing.side]
    if isinstance(thing, Mine):
        state.mines += (thing,)
        state.reserves[thing.side] = replace(kept, mines=kept.mines - 1)
    else:
        state.pallets += (thing,)
        state.reserves[thing.side] = replace(kept, pallets=kept.pallets - 1)


def _check_hiding(view: View, hex: Hex, left: int, what: str, rule: str) -> None:
    if not left:
        raise Illegal(f'You have no {what} left (rule {rule}). "lift HEX" takes one back.')
    if view.stack(view.ground.map.require(hex), view.side.enemy):
        raise Illegal(f"The enemy is in {hex}.")


def _confirm(play: Play, side: Side, text: str, at: Hex) -> None:
    kept = play.state.reserves[side]
    left = f"{counted(kept.mines, 'mine')} and {counted(kept.pallets, 'pallet')}"
    play.tell(side, Fact.SETUP, f"{text} In reserve: {left}.", at)
