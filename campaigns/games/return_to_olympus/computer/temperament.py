"""How the computer plays a nation: as well as its level allows, and as its character likes."""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any

from campaigns.core.players import Level
from campaigns.games.return_to_olympus.view import View


class Character(StrEnum):
    TRADER = "trader"
    RAIDER = "raider"
    BUILDER = "builder"


@dataclass(frozen=True, slots=True)
class Temperament:
    settlers: int = 8
    """The most ships that it builds for settling."""
    races: bool = True
    """It settles first what a rival could take, and never gives way there."""
    counter_designs: bool = True
    raids: bool = True
    """It risks cheap ships, to blockade a planet or to learn the designs of its guards."""
    margin: float = 1.25
    """It attacks only if it would beat this many times what it expects to meet."""
    diligence: float = 1.0
    """The share of its means that it bothers to spend on ships and Defenses."""
    arms: float = 0.4
    """The share of its income that goes on ships before Skydocks, once war is near."""
    forts: float = 0.25
    """The share of what is left after Skydocks that goes on Defenses."""
    haste: float = 0.05
    """How much less it likes a ship for each turn of building."""
    patience: int = 0
    """The turns after the truce in which it starts no war."""
    edge: float = 0.3
    """The `Estimate.advantage` that it wants before it starts one."""
    word: int = 8
    """The turns for which it keeps any treaty."""
    trades: bool = False
    """It makes offers, and takes an alliance that it does not need."""
    is_sovereign: bool = True
    """If not, it makes no war or deal, and leaves the player's routes and blueprints alone."""
    is_caretaker: bool = False
    """It guards before all else, and leaves the Skydocks 5 and 6 to the player."""


ADVISER = Temperament(settlers=5, raids=False, is_sovereign=False)
CARETAKER = replace(ADVISER, settlers=2, races=False, margin=2, is_caretaker=True)

_CHARACTERS = {
    Character.TRADER: Temperament(trades=True, arms=0.5, edge=0.4, word=12),
    Character.RAIDER: Temperament(arms=0.6, forts=0.1, haste=0.08, edge=0.2, word=5),
    Character.BUILDER: Temperament(arms=0.45, forts=0.4, haste=0.03),
}
_HANDICAPS: dict[Level, dict[str, Any]] = {
    Level.HARD: {},
    Level.NORMAL: {
        "settlers": 3,
        "races": False,
        "raids": False,
        "margin": 2,
        "diligence": 0.55,
        "patience": 4,
    },
    Level.EASY: {
        "settlers": 2,
        "races": False,
        "counter_designs": False,
        "raids": False,
        "margin": 2,
        "diligence": 0.4,
        "patience": 10,
    },
}


def character_of(view: View, nation: str) -> Character:
    """It lasts the whole game, differs from galaxy to galaxy, and any three in a row differ."""
    deck = Random(next(iter(view.planets))).sample(list(Character), len(Character))
    holder = view.nations[nation]
    return Character.RAIDER if holder.pirate else deck[holder.index % len(deck)]


def temperament_of(character: Character, level: Level) -> Temperament:
    return replace(_CHARACTERS[character], **_HANDICAPS[level])


def temperament_in(view: View, nation: str, level: Level) -> Temperament:
    """Pirates raid at every level."""
    temperament = temperament_of(character_of(view, nation), level)
    return replace(temperament, raids=temperament.raids or view.nations[nation].pirate)
