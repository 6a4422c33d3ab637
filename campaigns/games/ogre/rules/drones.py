"""A Vulcan's control channels: Heavy Drones, combat drones and ducklings (rules 15.02.3-5)."""

from collections.abc import Iterator
from contextlib import suppress
from math import ceil
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.orders.blanks import Flag, Word
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.chart import Trait
from campaigns.games.ogre.model.state import Position, Stage
from campaigns.games.ogre.model.units import Berth, Link, Unit
from campaigns.games.ogre.rules.gate import BareUnitOrder, UnitId, UnitOrder, wrong_phase
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Effect

CHANNELS = 4
DUCKLINGS_A_CHANNEL = 4


def check_link(state: Position, unit: Unit, link: Link) -> None:
    vulcan = state.units[link.vulcan]
    if not vulcan.has(Trait.VULCAN) or vulcan.unfinished or vulcan.side is not unit.side:
        raise Illegal(f"{vulcan.name} is not a working Vulcan of that side (rule 15.02).")
    if not unit.crewless and not unit.has(Trait.DRONE):
        raise Illegal(f"{unit.id} is neither a Heavy Drone nor without a crew (rule 15.02.4).")
    if link.duckling and not _is_near(unit, vulcan):
        raise Illegal(f"A duckling must be within one hex of {vulcan.id} (rule 15.02.5).")
    links = [it.link for it in state.units.values() if it.link and it is not unit] + [link]
    kinds = [it.duckling for it in links if it.vulcan == vulcan.id]
    if kinds.count(False) + ceil(kinds.count(True) / DUCKLINGS_A_CHANNEL) > CHANNELS:
        raise Illegal(
            f"{vulcan.id}'s four channels are in use. Each controls one unit, or leads four"
            ' ducklings (rule 15.02.5). Free one with "release UNIT".'
        )


def adopt(state: Position, unit: Unit) -> None:
    """Give a Heavy Drone a free channel, of a Vulcan within one hex if there is one."""
    if not unit.has(Trait.DRONE):
        return
    vulcans = [it for it in state.force(unit.side) if it.has(Trait.VULCAN)]
    for vulcan in sorted(vulcans, key=lambda it: not _is_near(unit, it)):
        with suppress(Illegal):
            check_link(state, unit, link := Link(vulcan.id))
            unit.link = link
            return


@order("release {unit}", rule="15.02.5", frequency=0.1, on_screen=True)
class Release(BareUnitOrder):
    """Let go of a drone, or unhitch a towed vehicle (rule 15.04.8)."""

    # Which phases allow it depends on which of the two it is.
    stages = tuple(Stage)

    def caption(self, view: View) -> tuple[str, str]:
        unit = view.unit(self.unit)
        if unit.link and unit.berth is not Berth.TOW:
            return f"Release it from {unit.link.vulcan}'s control", ""
        return f"Unhitch it from {unit.carrier}", ""

    def check(self, view: View) -> Effect[Play]:
        unit = view.own(self.unit)
        if unit.berth is Berth.TOW:
            if view.stage not in (Stage.MOVE, Stage.FIRE):
                raise Illegal(wrong_phase(view, "Unhitching", Stage.MOVE))

            def unhitch(play: Play) -> None:
                play.work(unit, f"{unit.carrier} unhitches {unit.id}.")
                unit.carrier = unit.berth = None
                unit.activity.stopped = unit.activity.grounded = unit.activity.moved

            return unhitch
        Control.admit(view)
        if not (link := _unmoved(view, unit.id).link):
            raise Illegal(f"No Vulcan controls or tows {unit.id}.")

        def effect(play: Play) -> None:
            unit.link = None
            play.work(unit, f"{link.vulcan} releases {unit.id}.")

        return effect


@order("control {unit} with {vulcan} [{duckling}]", rule="15.02.5", frequency=0.3, on_screen=True)
class Control(UnitOrder):
    unit: UnitId
    vulcan: Annotated[str, Word("a unit")]
    duckling: Annotated[bool, Flag("duckling")] = False
    doing, stages = "Assigning a Vulcan's channels", (Stage.MOVE, Stage.SETUP)

    @classmethod
    def of(cls, view: View, unit: Unit) -> Iterator[Self]:
        for vulcan in view.force(unit.side) if unit.crewless or unit.has(Trait.DRONE) else ():
            if vulcan.has(Trait.VULCAN):
                yield from (cls(unit.id, vulcan.id), cls(unit.id, vulcan.id, duckling=True))

    def caption(self, view: View) -> tuple[str, str]:
        if self.duckling:
            return f"Follow {self.vulcan} as a duckling", "Four to a channel"
        return f"Put under {self.vulcan}'s active control", "Takes one channel"

    def check(self, view: View) -> Effect[Play]:
        unit = _unmoved(view, self.unit)
        link = Link(view.own(self.vulcan).id, self.duckling)
        if link == unit.link:
            raise Illegal(f"{link.vulcan} controls {unit.id} in that way already.")
        if view.is_recovery_over and not link.duckling:
            raise Illegal(
                "Active control is given as a turn begins, before anything moves (rule 15.02.5)."
            )
        check_link(view, unit, link)

        def effect(play: Play) -> None:
            unit.link = link
            how = "as a duckling" if link.duckling else "under active control"
            play.work(unit, f"{link.vulcan} takes {unit.id} {how}.")

        return effect


def is_guided(state: Position, drone: Unit) -> bool:
    """Whether a Vulcan is near enough to work through it."""
    link = drone.link
    return link is not None and not link.duckling and _is_near(drone, state.units[link.vulcan])


def tether(state: Position, unit: Unit) -> set[Hex] | None:
    """The hexes in which a duckling may end a move. None for any other unit."""
    if not unit.link or not unit.link.duckling:
        return None
    hex = state.units[unit.link.vulcan].hex
    return set(hex.within(1)) if hex else set()


def is_left_to_itself(state: Position, unit: Unit) -> bool:
    """Whether it is an overrun duckling that its Vulcan has not taken over, and so as disabled."""
    fight = state.overrun
    if fight is None or unit.side is state.phasing:
        return False
    return unit.is_duckling and unit.id not in fight.guided


def drop_strays(play: Play) -> None:
    """When a movement phase ends, a duckling that has not kept up is on its own."""
    for unit in play.state.force(play.state.phasing):
        link = unit.link
        if link and link.duckling and not _is_near(unit, play.state.units[link.vulcan]):
            unit.link = None
            play.work(unit, f"{unit.id} is more than a hex from {link.vulcan}, and out of control.")


def _is_near(unit: Unit, vulcan: Unit) -> bool:
    if unit.hex is None or vulcan.hex is None:
        return unit.hex is vulcan.hex
    return unit.hex.distance(vulcan.hex) <= 1


def _unmoved(view: View, typed: str) -> Unit:
    unit = view.own(typed)
    if unit.activity.moved:
        raise Illegal(
            f"Channels are assigned as a turn begins, and {unit.id} has moved (rule 15.02.5)."
        )
    return unit
