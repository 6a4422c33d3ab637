"""The computer, minding a nation whose player is away.

It grows the economy, defends, and fights the wars that it finds. It starts none, makes no deal,
and leaves blueprints, fleets, doctrine and the choice of the Skydocks 5 and 6 to the player.
"""

from collections.abc import Sequence
from random import Random

from campaigns.games.return_to_olympus.computer.player import Player, might
from campaigns.games.return_to_olympus.model.gates import distances
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.rules.economy.development import (
    UNIQUE_SKYDOCKS,
    Colonize,
    Develop,
)
from campaigns.games.return_to_olympus.rules.economy.forecast import forecast
from campaigns.games.return_to_olympus.rules.economy.shipyard import Build, Mend
from campaigns.games.return_to_olympus.rules.fleets.movement import Travel, next_system
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import ShipView, View

_ODDS_TO_ATTACK = 2
_JUMPS_OF_WARNING = 1


def caretaker_orders(view: View, chance: Random) -> list[CampaignOrder]:
    caretaker = _Caretaker(view, chance)
    caretaker.repair()
    caretaker.found_colonies()
    caretaker.deploy()
    caretaker.seek_colonies()
    caretaker.spend()
    return caretaker.given


def _setbacks(plan: Plan) -> int:
    return sum(len(outlook.setbacks) for outlook in forecast(plan).turns)


class _Caretaker(Player):
    def __init__(self, view: View, chance: Random) -> None:
        super().__init__(view, chance)
        self._setbacks_found = _setbacks(self.plan)
        enemies = [s for s in view.ships.values() if self._is_enemy(s.nation) and not s.defense]
        jumps = distances(view.systems, *(next_system(view, ship) for ship in enemies))
        self._threatened = {
            planet.name
            for planet in self.realm
            if planet.system in jumps and jumps[planet.system] <= _JUMPS_OF_WARNING
        }

    def attempt(self, order: CampaignOrder) -> bool:
        if isinstance(order, Build | Develop | Colonize | Mend):
            return self._is_harmless(order) and super().attempt(order)
        return super().attempt(order)

    def _is_harmless(self, work: CampaignOrder) -> bool:
        """It will stall nothing, and takes up neither of the unique Skydocks."""
        if not work.is_legal(self.plan):
            return False
        if isinstance(work, Develop):
            level = self.view.planets[work.planet].skydock + 1
            if level in UNIQUE_SKYDOCKS:
                return False
        trial = self.plan.fork()
        work.draw_in(trial)
        return _setbacks(trial) <= self._setbacks_found

    def deploy(self) -> None:
        """A fleet moves as one, or not at all. Only spare ships are left `idle`, to settle."""
        free = {ship.name: ship for ship in self.idle}
        for name, fleet in self.plan.fleets.items():
            ships = [free.pop(ship) for ship in fleet.ships if ship in free]
            if len(ships) == len(fleet.ships) and not self.refit(name, ships):
                self._send([name], ships)
        self.idle = [ship for ship in free.values() if not self.refit(ship.name, [ship])]
        for ships in self.squadrons():
            if self._send([ship.name for ship in ships], ships):
                self.idle = [ship for ship in self.idle if ship not in ships]

    def _send(self, forces: Sequence[str], ships: Sequence[ShipView]) -> bool:
        """To the relief of a planet, else against an enemy's. Says whether they now have a task."""
        if any(ship.at in self.plan.sieges for ship in ships):
            return True
        strength = might(ships)
        goal = self.nearest(ships[0], lambda planet: self._can_relieve(planet, strength))
        if not goal and any(ship.at in self._threatened for ship in ships):
            return True
        goal = goal or self.nearest(ships[0], lambda planet: self._can_take(planet, strength))
        if goal is None:
            return False
        for force in forces:
            self.attempt(Travel(force, goal.name, siege=goal.owner != self.nation.name))
        return True

    def _can_relieve(self, planet: Planet, strength: int) -> bool:
        return planet.owner == self.nation.name and 0 < self._opposition(planet) <= strength

    def _can_take(self, planet: Planet, strength: int) -> bool:
        hostile = planet.owner is not None and self._is_enemy(planet.owner)
        return hostile and self._opposition(planet) * _ODDS_TO_ATTACK <= strength

    def _opposition(self, planet: Planet) -> int:
        return might(ship for ship in self.garrisons[planet.name] if self._is_enemy(ship.nation))

    def _is_enemy(self, nation: str) -> bool:
        return self.plan.at_war(nation) and not self.is_shielded(nation)
