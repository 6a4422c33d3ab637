"""Every task, and the conditions that they share (rules 15.03 and 15.04)."""

from collections.abc import Iterable, Iterator

from campaigns.core.errors import Illegal, Refusal
from campaigns.core.names import find
from campaigns.games.ogre.model.state import Stage, View
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import Task
from campaigns.games.ogre.rules.play import Deed, Play
from campaigns.games.ogre.rules.tasks import cargo, engineering, jobs, minework, vulcan
from campaigns.games.ogre.rules.tasks.crew import Crew, Plan, Rule, occupy, unfit, unhandy

RULES = {
    rule.name: rule
    for module in (cargo, jobs, minework, engineering, vulcan)
    for rule in module.RULES
}


def task(view: View, order: Task) -> Deed:
    planned = plan(view, order)
    crew = [view.unit(id) for id in order.crew]

    def deed(play: Play) -> None:
        occupy(crew)
        play.state.attempts += (planned.what,)
        planned.deed(play)

    return deed


def plan(view: View, order: Task) -> Plan:
    rule = RULES[find(order.name, RULES, "task")]
    rule.check_target(order.target)
    view.require("A task", Stage.FIRE)
    members = tuple(view.own(id) for id in order.crew)
    for unit in members:
        if reason := _excuse(view, rule, unit):
            raise Illegal(f"{unit.id} {reason}.")
        if unit.hex != members[0].hex:
            raise Illegal(
                f"A task's crew work in one hex, and {unit.id} is not in it (rule 15.03)."
            )
    if rule.is_solo and len(members) > 1:
        raise Illegal(f"One unit does this task, and others cannot help (rule {rule.section}).")
    planned: Plan = rule.plan(Crew(view, members), *order.target)
    if planned.what in view.attempts:
        raise Illegal(f"There may be one attempt a turn to {planned.what} (rule 15.03).")
    return planned


def offers(view: View, units: Iterable[Unit]) -> Iterator[Task]:
    """The tasks that these units could lead now, each with all who can help."""
    for unit in units:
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
                orders = (Task(rule.name, tuple(map(str, target)), crew) for crew in crews)
                if order := next((it for it in orders if is_legal(view, it)), None):
                    yield order


def is_legal(view: View, order: Task) -> bool:
    try:
        plan(view, order)
    except Refusal:
        return False
    return True


def _excuse(view: View, rule: Rule, unit: Unit) -> str | None:
    if not rule.workers.include(unit):
        return f"cannot do this: it is for {rule.workers.title} (rule {rule.section})"
    reason = unfit(view, unit, rule.after_moving, rule.workers.may_ride)
    return reason or unhandy(view, unit, rule.workers)
