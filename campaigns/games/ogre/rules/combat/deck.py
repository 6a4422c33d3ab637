"""What a hit on a Vulcan does to the load on its deck (rule 15.02.1)."""

from campaigns.games.ogre.model.chart import Trait
from campaigns.games.ogre.model.units import Berth, Unit
from campaigns.games.ogre.rules.combat import damage, strikes
from campaigns.games.ogre.rules.combat.cover import groups
from campaigns.games.ogre.rules.play import Play


def lose_cargo(play: Play, vulcan: Unit) -> None:
    for unit in _on_deck(play, vulcan):
        if unit.has(Trait.CARGO):
            damage.destroy(play, unit)


def jolt(play: Play, vulcan: Unit, strength: float) -> None:
    """A hit that has no spillover of its own: a ram, a fall, or fire in an overrun."""
    lose_cargo(play, vulcan)
    state, units, half = play.state, _on_deck(play, vulcan), strength / 2
    squads = groups(state, [unit for unit in units if unit.is_infantry])
    found = [strikes.at_vehicle(state, it, half, spillover=True) for it in units if it.is_armor]
    found += [strikes.at_group(state, group, half) for group in squads]
    for strike in found:
        if (spilt := strike.spilt()).can_hurt:
            strikes.resolve(play, [spilt])


def _on_deck(play: Play, vulcan: Unit) -> list[Unit]:
    return [unit for unit in play.state.load(vulcan) if unit.berth is Berth.DECK]
