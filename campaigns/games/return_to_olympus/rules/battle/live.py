"""A player's choices in a live battle (rule 4). Each is carried out at once."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import find, lookup
from campaigns.core.orders.blanks import Flag, Name
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.records import Fate
from campaigns.games.return_to_olympus.rules.battle.fight import Fight, why_no_retreat
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import BattleView, CombatantView, View

NOT_FIGHTING = "You are not fighting a live battle."


def own_battles(view: View) -> list[BattleView]:
    """The live battles in which the viewer makes its own choices."""
    return [
        battle
        for battle in view.battles
        if battle.shooter
        and any(it.nation == view.seat and not it.by_doctrine for it in battle.sides)
    ]


def targets(battle: BattleView, nation: str) -> dict[str, CombatantView]:
    return {
        ship.name: ship
        for side in battle.sides
        if nation in side.enemies
        for ship in side.ships
        if ship.hull and ship.fate in (Fate.FIGHTING, Fate.RETREATING)
    }


def _due(plan: Plan) -> dict[str, tuple[BattleView, CombatantView]]:
    """The seat's ships that are to fire now, each with its battle."""
    return {
        ship.name: (battle, ship)
        for battle in own_battles(plan.view)
        if (ship := battle.shooter) and ship.nation == plan.seat
    }


def _check_due(plan: Plan, typed: str) -> tuple[BattleView, CombatantView]:
    due = _due(plan)
    if name := lookup(typed, due):
        return due[name]
    shooters = {
        ship.name: (battle.planet, battle.shooter)
        for battle in own_battles(plan.view)
        for side in battle.sides
        for ship in side.ships
        if battle.shooter and side.nation == plan.seat
    }
    planet, shooter = shooters[find(typed, shooters, "ship of yours in a live battle")]
    raise Illegal(f"The next shot at {planet} belongs to {shooter.name} ({shooter.nation}).")


class LiveOrder(CampaignOrder):
    @classmethod
    def admit(cls, plan: Plan, /) -> None:
        if not own_battles(plan.view):
            raise Illegal(NOT_FIGHTING)

    def draw_in(self, plan: Plan, /) -> Self:
        raise Illegal("That order is for a live battle. For other battles, set a doctrine.")

    @abstractmethod
    def carry_out(self, plan: Plan, fight_at: Callable[[str], Fight], /) -> Fight:
        """Do as `check` says, in the fight at its planet."""


def _targets(plan: Plan, ship: str) -> Iterable[str]:
    return targets(_due(plan)[ship][0], plan.seat)


@order("fire {ship} at {target} [{pods}]", rule="4", frequency=10)
class Shoot(LiveOrder):
    ship: Annotated[str, Name("a ship", _due, sure=True)]
    target: Annotated[str, Name("a target", _targets, sure=True)]
    pods: Annotated[bool, Flag("pods")] = False

    def check(self, plan: Plan) -> tuple[str, CombatantView, CombatantView]:
        battle, ship = _check_due(plan, self.ship)
        enemies = targets(battle, plan.seat)
        target = enemies[named(self.target, enemies, "target")]
        if self.pods and not ship.pods_ready:
            raise Illegal(f"{ship.name} has no Assault Pods to launch: once a battle (rule 3b).")
        return battle.planet, ship, target

    def carry_out(self, plan: Plan, fight_at: Callable[[str], Fight]) -> Fight:
        planet, _, target = self.check(plan)
        fight = fight_at(planet)
        hit = next(ship for ship in fight.battle.ships() if ship.name == target.name)
        fight.fire(fight.shooter, hit, self.pods)
        return fight


@order("retreat {ship}", rule="4")
class Flee(LiveOrder):
    ship: Annotated[str, Name("a ship", _due)]

    def caption(self, plan: Plan) -> tuple[str, str]:
        return f"Retreat {self.ship}", "Hold fire, and reach the Gate after one parting volley"

    def check(self, plan: Plan) -> str:
        battle, ship = _check_due(plan, self.ship)
        if reason := why_no_retreat(ship, battle.round, plan.queue, plan.view.options):
            raise Illegal(reason)
        return battle.planet

    def carry_out(self, plan: Plan, fight_at: Callable[[str], Fight]) -> Fight:
        fight = fight_at(self.check(plan))
        fight.retreat(fight.shooter)
        return fight


def _fronts(plan: Plan) -> list[str]:
    return [battle.planet for battle in own_battles(plan.view)]


@order("handover {planet}", rule="on doctrine")
class HandOver(LiveOrder):
    planet: Annotated[str, Name("a planet", _fronts, sure=True)]

    def caption(self, plan: Plan) -> tuple[str, str]:
        return "Hand over to doctrine", "Doctrine makes your remaining choices at this planet"

    def check(self, plan: Plan) -> str:
        return find(self.planet, _fronts(plan), "live battle of yours")

    def carry_out(self, plan: Plan, fight_at: Callable[[str], Fight]) -> Fight:
        fight = fight_at(self.check(plan))
        fight.battle.side(plan.seat).by_doctrine = True
        fight.say(Kind.HANDOVER, f"{plan.seat} left the rest to doctrine.", plan.seat)
        return fight
