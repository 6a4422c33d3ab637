"""A Vulcan's control channels: Heavy Drones, combat drones and ducklings (rules 15.02.3-5)."""

from contextlib import suppress
from math import ceil

from campaigns.core.errors import Illegal
from campaigns.games.ogre.model.chart import Trait
from campaigns.games.ogre.model.state import Stage, State, View
from campaigns.games.ogre.model.units import Berth, Link, Unit
from campaigns.games.ogre.orders import Control, Release
from campaigns.games.ogre.rules.play import Deed, Play

CHANNELS = 4
DUCKLINGS_A_CHANNEL = 4


def check_link(state: State, unit: Unit, link: Link) -> None:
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


def adopt(state: State, unit: Unit) -> None:
    """Give a Heavy Drone a free channel, of a Vulcan within one hex if there is one."""
    if not unit.has(Trait.DRONE):
        return
    vulcans = [it for it in state.force(unit.side) if it.has(Trait.VULCAN)]
    for vulcan in sorted(vulcans, key=lambda it: not _is_near(unit, it)):
        with suppress(Illegal):
            check_link(state, unit, link := Link(vulcan.id))
            unit.link = link
            return


def control(view: View, order: Control) -> Deed:
    unit = _unmoved(view, order.unit)
    link = Link(view.own(order.vulcan).id, order.duckling)
    if link == unit.link:
        raise Illegal(f"{link.vulcan} controls {unit.id} in that way already.")
    check_link(view, unit, link)

    def deed(play: Play) -> None:
        unit.link = link
        how = "as a duckling" if link.duckling else "under active control"
        play.say(f"{link.vulcan} takes {unit.id} {how}.")

    return deed


def release(view: View, order: Release) -> Deed:
    """Let go of a drone, or unhitch a towed vehicle (rule 15.04.8)."""
    unit = view.own(order.unit)
    if unit.berth is Berth.TOW:
        view.require("Unhitching", Stage.MOVE, Stage.FIRE)

        def unhitch(play: Play) -> None:
            play.say(f"{unit.carrier} unhitches {unit.id}.")
            unit.carrier = unit.berth = None
            unit.activity.stopped = unit.activity.grounded = unit.activity.moved

        return unhitch
    if not (link := _unmoved(view, unit.id).link):
        raise Illegal(f"No Vulcan controls or tows {unit.id}.")

    def deed(play: Play) -> None:
        unit.link = None
        play.say(f"{link.vulcan} releases {unit.id}.")

    return deed


def is_guided(state: State, drone: Unit) -> bool:
    """Whether a Vulcan is near enough to work through it."""
    link = drone.link
    return link is not None and not link.duckling and _is_near(drone, state.units[link.vulcan])


def drop_strays(play: Play) -> None:
    """When a movement phase ends, a duckling that has not kept up is on its own."""
    for unit in play.state.force(play.state.phasing):
        link = unit.link
        if link and link.duckling and not _is_near(unit, play.state.units[link.vulcan]):
            unit.link = None
            play.say(f"{unit.id} is more than a hex from {link.vulcan}, and out of control.")


def _is_near(unit: Unit, vulcan: Unit) -> bool:
    if unit.hex is None or vulcan.hex is None:
        return unit.hex is vulcan.hex
    return unit.hex.distance(vulcan.hex) <= 1


def _unmoved(view: View, typed: str) -> Unit:
    view.require("Assigning a Vulcan's channels", Stage.MOVE, Stage.SETUP)
    unit = view.own(typed)
    if unit.activity.moved:
        raise Illegal(
            f"Channels are assigned as a turn begins, and {unit.id} has moved (rule 15.02.5)."
        )
    return unit
