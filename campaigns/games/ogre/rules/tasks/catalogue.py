"""Every task, and the conditions that they share (rules 15.03 and 15.04)."""

from collections.abc import Iterator
from typing import Annotated, Self

from campaigns.core.errors import Illegal
from campaigns.core.names import capitalized, find
from campaigns.core.orders.blanks import Several, Word
from campaigns.core.orders.order import order
from campaigns.games.ogre.model.state import Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.rules.tasks import cargo, engineering, jobs, minework, vulcan
from campaigns.games.ogre.rules.tasks.crew import Crew, Plan, occupy, unfit
from campaigns.games.ogre.rules.tasks.kinds import Rule, unhandy
from campaigns.games.ogre.view import View
from campaigns.wargame.blanks import some_units
from campaigns.wargame.play import Effect

RULES = {
    rule.name: rule
    for module in (cargo, jobs, minework, engineering, vulcan)
    for rule in module.RULES
}


@order(
    "task {name} [{target}] with {crew}",
    rule="15.03",
    help=["task NAME [TARGET] with UNIT [UNIT ...]"],
    frequency=4,
    on_screen=True,
)
class Task(OgreOrder):
    name: Annotated[str, Word("a task")]
    crew: Annotated[tuple[str, ...], some_units()]
    target: Annotated[tuple[str, ...], Several(Word("a target"))] = ()
    doing, stages = "A task", (Stage.FIRE,)

    @classmethod
    def candidates(cls, view: View) -> Iterator[Self]:
        return (task for unit in view.force(view.side) for task in cls.led_by(view, unit))

    @classmethod
    def led_by(cls, view: View, unit: Unit) -> Iterator[Self]:
        """Those that are legal now, each with all who can help."""
        for rule in RULES.values():
            if _excuse(view, rule, unit):
                continue
            stack = [] if rule.is_solo else view.stack(unit.at, unit.side)
            helpers = [it for it in stack if it is not unit and not _excuse(view, rule, it)]
            alike = [it for it in helpers if it.is_infantry == unit.is_infantry]
            crews = dict.fromkeys(
                tuple(it.id for it in (unit, *more)) for more in (helpers, alike, [])
            )
            for target in rule.targets(view, unit):
                tasks = (cls(rule.name, crew, tuple(map(str, target))) for crew in crews)
                if task := next((it for it in tasks if it.is_legal(view)), None):
                    yield task

    def caption(self, view: View) -> tuple[str, str]:
        """With any words of its target that the public is not told."""
        plan = self.plan(view)
        untold = "".join(f" ({it})" for it in self.target if it not in plan.what)
        return capitalized(plan.what) + untold, plan.outlook

    def check(self, view: View) -> Effect[Play]:
        plan = self.plan(view)

        def effect(play: Play) -> None:
            occupy(map(view.unit, self.crew))
            play.state.attempts += (plan.what,)
            plan.effect(play)

        return effect

    def plan(self, view: View) -> Plan:
        rule = RULES[find(self.name, RULES, "task")]
        rule.check_target(self.target)
        members = tuple(view.own(id) for id in self.crew)
        for unit in members:
            if reason := _excuse(view, rule, unit):
                raise Illegal(f"{unit.id} {reason}.")
            if unit.hex != members[0].hex:
                raise Illegal(
                    f"A task's crew work in one hex, and {unit.id} is not in it (rule 15.03)."
                )
        if rule.is_solo and len(members) > 1:
            raise Illegal(f"One unit does this task, and others cannot help (rule {rule.section}).")
        planned: Plan = rule.plan(Crew(view, members), *self.target)
        if planned.what in view.attempts:
            raise Illegal(f"There may be one attempt a turn to {planned.what} (rule 15.03).")
        return planned


def _excuse(view: View, rule: Rule, unit: Unit) -> str | None:
    if not rule.workers.include(unit):
        return f"cannot do this: it is for {rule.workers.title} (rule {rule.section})"
    reason = unfit(view, unit, rule.after_moving, rule.workers.may_ride)
    return reason or unhandy(view, unit, rule.workers)
