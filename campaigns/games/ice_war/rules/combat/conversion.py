"""Terrain conversion (11.0)."""

from bisect import bisect_right

from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.terrain import CONVERTED, DEADHORSE, Terrain, oilfields_lost
from campaigns.games.ice_war.rules.play import Play
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Fact

_LEAST_STRENGTH = (1, 3, 5, 6, 8, 10)
"""The Terrain Conversion Table: the strength with which each face of the die succeeds."""
SURE_STRENGTH = _LEAST_STRENGTH[-1]


def highest_roll(strength: int) -> int:
    """
    >>> highest_roll(4), highest_roll(10)
    (2, 6)
    """
    return bisect_right(_LEAST_STRENGTH, strength)


def faces(highest: int) -> str:
    return f"1–{highest}" if highest > 1 else "1"


def attempt(play: Play, hex: Hex, strength: int, secret: bool = False) -> None:
    """A secret attempt publishes its die, but not the strength behind it (20.2)."""
    if play.state.map[hex] not in CONVERTED:
        return
    die, needed = play.roll("conversion"), highest_roll(strength)
    terms = "" if secret else f" at strength {strength} needs {faces(needed)}"
    outcome = "success" if die <= needed else "fails"
    play.say(Fact.ATTACK, f"Conversion of {hex}{terms}: rolled {die}, {outcome}.", at=hex)
    if die <= needed:
        convert(play, hex)


def convert(play: Play, hex: Hex) -> None:
    state = play.state
    if (terrain := CONVERTED.get(state.map[hex])) is None:
        return
    state.map = state.map.with_terrain({hex: terrain})
    if terrain is Terrain.DESTROYED_OILFIELD:
        lost, total = oilfields_lost(state.map)
        text = f"The oilfield at {hex} is destroyed: {lost} of {total}."
        play.say(Fact.LOSS, text, at=hex, notable=True)
    else:
        play.say(Fact.ATTACK, f"{hex} melts to {terrain}.", at=hex)
    if hex == state.map.site(DEADHORSE) and not state.terms.options.learning:
        text = "Deadhorse is wrecked. No US reinforcements can arrive there."
        play.say(Fact.LOSS, text, Side.US, notable=True)
    caught = [it for it in state.at(hex) if not state.terms.spec(it).may_enter(terrain)]
    if terrain is Terrain.WATER:
        play.eliminate(caught, f"Sunk at {hex}", hex)
    elif caught:
        stuck = play.titled(sorted(caught, key=lambda it: it.id))
        play.say(Fact.ATTACK, f"Stuck in mud at {hex}: {stuck}.", at=hex)
