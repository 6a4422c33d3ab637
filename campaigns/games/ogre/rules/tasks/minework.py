"""Placing, arming, detecting and disarming mines (rules 14.03 and 15.03.1 to 15.03.4)."""

from collections.abc import Iterable
from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.names import counted, find, listing
from campaigns.games.ogre.model.chart import Trait
from campaigns.games.ogre.model.state import Mine
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules import mines
from campaigns.games.ogre.rules.play import Play, faces
from campaigns.games.ogre.rules.tasks.crew import Crew, Plan, odds
from campaigns.games.ogre.rules.tasks.kinds import SAPPERS, Rule, TargetWords, Workers, neighbours
from campaigns.games.ogre.view import View
from campaigns.wargame.combat import DIE
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.play import Fact
from campaigns.wargame.traces import TraceKind

_NEEDED = 5
_VULCAN_SEARCH_DICE = 2
_SEARCHERS = Workers(
    "engineers, Vulcans and Mine-Detecting Hovertrucks",
    lambda unit: any(map(unit.has, (Trait.ENGINEER, Trait.VULCAN, Trait.DETECTOR))),
    need_arms=False,
)


def lay(crew: Crew, *words: str) -> Plan:
    """The enemy sees Sappers at work, but not whether they place or arm a mine, nor the dice."""
    view, side = crew.view, crew.lead.side
    hex = _site(crew, next(filter(is_hex, words), None))
    hows = [find(word, ["road", "arm"], "way to mine") for word in words if not is_hex(word)]
    is_arming, on_road = "arm" in hows, "road" in hows
    mines.check_site(view, hex, on_road)

    def is_safe(mine: Mine) -> bool:
        return mine.hex == hex and mine.side is side and not mine.armed

    if is_arming and not any(map(is_safe, view.mines)):
        raise Illegal(f"You have no disarmed mine in {hex} (rule 15.03.2).")
    if not is_arming and not view.reserves[side].mines:
        raise Illegal("You have no mines in reserve to place (rule 15.03.1).")

    def effect(play: Play) -> None:
        state, rolled = play.state, play.rolls(crew.dice)
        play.say(Fact.WORK, f"{crew.tries(f'mine {hex}')}.", side, hex)
        if is_arming:
            mines.alter(state, is_safe, lambda mine: replace(mine, armed=True))
            play.tell(side, Fact.WORK, f"Your mines in {hex} are armed again.", hex)
            return
        verdict = "No mine is placed."
        if max(rolled) >= _NEEDED:
            left = state.reserves[side].mines - 1
            state.reserves[side] = replace(state.reserves[side], mines=left)
            state.mines += (Mine(hex, side, on_road),)
            verdict = f"The mine is placed{' on the road' * on_road}; you have {left} more."
        text = f"Mining {hex}: {faces(rolled)}, needing {_NEEDED}. {verdict}"
        play.tell(side, Fact.WORK, text, hex)

    outlook = "arms your mines again" if is_arming else odds(crew.dice, _NEEDED)
    return Plan(f"mine {hex}", outlook, effect)


def search(crew: Crew, *words: str) -> Plan:
    for word in words:
        crew.hexside(word)
    hexes, side = sorted(set(map(Hex.parse, words))), crew.lead.side
    if len(hexes) >= DIE:
        raise Illegal(
            "The die must beat the number of hexes, so search five at most (rule 15.03.3)."
        )
    vulcans, detectors = len(crew.having(Trait.VULCAN)), len(crew.having(Trait.DETECTOR))
    dice = crew.squads + detectors + _VULCAN_SEARCH_DICE * vulcans

    def success(play: Play) -> None:
        play.trace(TraceKind.SEARCH, side, hexes)
        found = [hex for hex in hexes if mines.reveal(play, hex, side.enemy)]
        if not found:
            play.then("There are no hidden mines.")

    return crew.attempt(f"search {listing(map(str, hexes))}", dice, len(hexes) + 1, success)


def disarm(crew: Crew, place: str | None = None) -> Plan:
    hex, enemy = _site(crew, place), crew.lead.side.enemy
    if not any(mine.hex == hex and mine.side is enemy for mine in crew.view.mines):
        raise Illegal(f"No enemy mine has been found in {hex} (rule 15.03.4).")

    def success(play: Play) -> None:
        found = [it for it in play.state.mines if it.hex == hex and it.side is enemy and it.found]
        mines.take_up(play.state, max(found, key=lambda mine: mine.on_road))
        play.then(f"{hex} has {counted(len(found) - 1, 'known mine')} left.")

    return crew.attempt(f"disarm a mine in {hex}", crew.dice, _NEEDED, success)


def _site(crew: Crew, typed: str | None) -> Hex:
    """A Heavy Drone cannot swim, so it reaches the water from the bank (rule 13.04)."""
    hex = crew.view.ground.map.require(Hex.parse(typed)) if typed else crew.hex
    is_offshore = hex.distance(crew.hex) == 1 and crew.view.ground.is_afloat(hex)
    if hex != crew.hex and not (is_offshore and len(crew.having(Trait.DRONE)) == len(crew.members)):
        raise Illegal(
            "Sappers work on mines in their own hex (rule 15.03). Only Heavy Drones reach into"
            " the water next to them (rule 13.04)."
        )
    return hex


def _sites(view: View, unit: Unit) -> list[TargetWords]:
    return [(), *(neighbours(view, unit) if unit.has(Trait.DRONE) else ())]


def _minings(view: View, unit: Unit) -> Iterable[TargetWords]:
    return [(*site, *how) for site in _sites(view, unit) for how in ((), ("road",), ("arm",))]


RULES = (
    Rule("mine [HEX] [road|arm]", "15.03.1", SAPPERS, lay, _minings),
    Rule("search HEX [HEX...]", "15.03.3", _SEARCHERS, search, neighbours),
    Rule("disarm [HEX]", "15.03.4", SAPPERS, disarm, _sites),
)
