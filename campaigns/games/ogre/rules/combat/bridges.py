"""Attacks on stream and river bridges, and an Ogre's fall (rule 13.02)."""

from collections.abc import Sequence

from campaigns.core.errors import Illegal
from campaigns.games.ogre.model.chart import GUNS, Hit, Trait
from campaigns.games.ogre.model.ground import Bridge
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import damage, deck
from campaigns.games.ogre.rules.combat.cover import Defence
from campaigns.games.ogre.rules.combat.gunnery import Shot
from campaigns.games.ogre.rules.combat.strikes import (
    NINJA_NOTE,
    Strike,
    at_thing,
    column_of,
    one_lower,
)
from campaigns.games.ogre.rules.combat.targets import AtBridge
from campaigns.games.ogre.rules.combat.terrain_damage import point_blank
from campaigns.games.ogre.rules.play import Play, faces
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Fact

STREAM_BRIDGE_DEFENCE = 6
RIVER_BRIDGE_DEFENCE = 8
_FALL_DICE = 4


def aim(view: View, target: AtBridge, shots: Sequence[Shot], attack: float) -> Strike:
    if not view.options.bridge_damage:
        raise Illegal("Bridges cannot be attacked in this game: bridge_damage is off (rule 13.02).")
    if any(shot.unit.hex in target.hexes for shot in shots):
        return point_blank(target.title, "destroyed", lambda play: bring_down(play, target.bridge))
    return at_bridge(view, target.bridge, attack)


def at_bridge(state: Position, bridge: Bridge, attack: float) -> Strike:
    def effect(play: Play, hit: Hit) -> None:
        bring_down(play, bridge)

    defence = RIVER_BRIDGE_DEFENCE if isinstance(bridge.at, Hex) else STREAM_BRIDGE_DEFENCE
    name = AtBridge(bridge).title
    return at_thing(state, name, attack, Defence(defence), {Hit.X: "destroyed"}, effect)


def bring_down(play: Play, bridge: Bridge) -> None:
    state = play.state
    state.ground = state.ground.with_bridge(bridge.at, standing=False)
    play.then(f"The bridge at {bridge.at} is down.", notable=True)
    if not isinstance(bridge.at, Hex):
        return
    ogres = [unit for unit in state.stack(bridge.at) if unit.is_ogre]
    # Riders are set down as their vehicle goes, and then go too.
    while others := [unit for unit in state.stack(bridge.at) if not unit.is_ogre]:
        damage.destroy(play, others[0])
    for ogre in ogres:
        _fall(play, ogre)


def _fall(play: Play, ogre: Unit) -> None:
    """Rule 13.02.2."""
    dice = play.rolls(_FALL_DICE)
    play.say(Fact.LOSS, f"{ogre.id} falls into the river: {faces(dice)}.", ogre.side)
    damage.lose_treads(play, ogre, treads := sum(dice))
    column, cells = column_of(play.state.terms.table, 1, 1)
    if ogre.has(Trait.STEALTH):
        column, cells = f"{column} ({NINJA_NOTE})", one_lower(cells)
    for weapon, count in list(ogre.weapons.items()):
        if count and play.alive(ogre):
            dice = play.rolls(count)
            text = f"The fall attacks {ogre.id}'s {GUNS[weapon].plural} at {column}: {faces(dice)}."
            play.say(Fact.LOSS, text, ogre.side)
            for die in dice:
                if cells[die - 1] is Hit.X or (ogre.unfinished and cells[die - 1] is Hit.D):
                    damage.lose_weapon(play, ogre, weapon)
    deck.jolt(play, ogre, treads)
