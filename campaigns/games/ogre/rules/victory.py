"""The end of the game: by the Command Post in the classic scenarios (rule 1), or by points."""

from campaigns.core.rules import Result
from campaigns.games.ogre.model.chart import Side, Trait
from campaigns.games.ogre.model.ground import Ground, Terrain
from campaigns.games.ogre.model.state import Position, Stage
from campaigns.games.ogre.model.terms import Goal, Objective

_GOALS = {
    Goal.DESTROY: "destroy {}",
    Goal.ESCAPE: "get {} off the map",
    Goal.ASSEMBLE: "have {} assembled, and not destroyed",
    Goal.HOLD: "be alone in {} at the end",
    Goal.WRECK: "turn {} to rubble",
}
_BRIDGE_GOAL = "bring down the bridge at {}"


def verdict(state: Position, is_time_up: bool = False) -> Result | None:
    if state.stage is Stage.SETUP or state.overrun:
        return None
    gone = [side for side in Side if _is_gone(state, side)]
    if state.terms.victory.by == "command-post":
        return _by_post(state, gone) if gone or is_time_up or _is_stalled(state) else None
    return _by_points(state) if gone or is_time_up else None


def score(state: Position, side: Side) -> int:
    """The side's victory points if the game ended now."""
    enemies = [it for it in (*state.units.values(), *state.departed.values()) if it.side != side]
    goals = [it for it in state.terms.victory.objectives if it.side is side and is_met(state, it)]
    damage = sum(unit.damage_points for unit in enemies)
    return state.losses[side.enemy] + damage + sum(goal.points for goal in goals)


def is_met(state: Position, objective: Objective) -> bool:
    if hex := objective.hex:
        if objective.goal is Goal.WRECK:
            return hex in state.ground.fallen or state.ground.terrain(hex) is Terrain.RUBBLE
        return {unit.side for unit in state.combatants(hex)} == {objective.side}
    id = objective.unit or ""
    unit = state.units.get(id) or state.departed.get(id)
    if objective.goal is Goal.DESTROY:
        return unit is None
    if objective.goal is Goal.ESCAPE:
        return id in state.departed
    return unit is not None and not unit.unfinished


def describe(ground: Ground, objective: Objective) -> str:
    is_bridge = objective.hex in (*ground.bridges, *ground.fallen)
    aim = _BRIDGE_GOAL if is_bridge and objective.goal is Goal.WRECK else _GOALS[objective.goal]
    what = aim.format(objective.unit or objective.hex)
    return f"{objective.side.capitalize()}, {objective.points} points: {what}"


def conditions(state: Position) -> list[str]:
    terms, turns = state.terms, state.options.turns
    if terms.victory.by == "command-post":
        return [
            "The attacker wins by destroying the Command Post: fully if the Ogre then escapes,"
            " completely if no defender is left.",
            "The defender wins by keeping it: fully if the Ogre is destroyed, completely with"
            f" {terms.victory.survivors} attack strength left.",
            f"An Ogre that is stranded, or still on the map after turn {turns}, counts as lost.",
        ]
    return [
        f"The game ends after turn {turns}, or when a side has nothing on the map. Each side"
        " scores what it destroys and its objectives. The higher score wins, decisively with a"
        f" lead of {terms.victory.decisive}.",
        *(f"{describe(state.ground, objective)}." for objective in terms.victory.objectives),
    ]


def _is_gone(state: Position, side: Side) -> bool:
    """Cargo does not keep a side in the game, and one that never had a unit has not lost any."""
    had_units = state.losses[side] or any(it.side is side for it in state.departed.values())
    return bool(had_units) and all(unit.has(Trait.CARGO) for unit in state.force(side))


def _is_stalled(state: Position) -> bool:
    """The attacker can never move again, and neither side can get a shot at the other."""
    attackers, defenders = state.force(Side.ATTACKER), state.force(Side.DEFENDER)
    if not attackers or any(
        unit.hex is None or (unit.speed and not unit.stuck) for unit in attackers
    ):
        return False
    if any(unit.hex is None or (unit.guns and unit.speed and not unit.stuck) for unit in defenders):
        return False
    return not any(
        one.at.distance(other.at) <= unit.kind.gun(weapon).range
        for one in attackers
        for other in defenders
        for unit in (one, other)
        for weapon in unit.guns
    )


def _by_post(state: Position, gone: list[Side]) -> Result:
    defenders = state.force(Side.DEFENDER)
    has_escaped = any(it.is_ogre and it.side is Side.ATTACKER for it in state.departed.values())
    fate = "has escaped" if has_escaped else "is destroyed" if gone else "is stranded"
    if Side.DEFENDER in gone:
        return _won(Side.ATTACKER, "complete", "every defender is destroyed")
    if not any(unit.has(Trait.POST) for unit in defenders):
        level = "standard" if has_escaped else "marginal"
        return _won(Side.ATTACKER, level, f"the Command Post has fallen, and the Ogre {fate}")
    left = sum(unit.strength for unit in defenders)
    level = "complete" if left >= state.terms.victory.survivors else "standard"
    reason = f"the Command Post stands, with {left} attack strength left, and the Ogre {fate}"
    return _won(Side.DEFENDER, "marginal" if has_escaped else level, reason)


def _by_points(state: Position) -> Result:
    winner, loser = sorted(Side, key=lambda side: -score(state, side))
    high, low = score(state, winner), score(state, loser)
    if high == low:
        return Result(None, f"The battle is a draw, at {high} points each.", score=0)
    level = "decisive" if high - low >= state.terms.victory.decisive else "marginal"
    return _won(winner, level, f"{high} points to {low}", high - low)


def _won(side: Side, level: str, reason: str, lead: int | None = None) -> Result:
    victory = "A victory" if level == "standard" else f"A {level} victory"
    return Result(side.value, f"{victory} for the {side}: {reason}.", level, lead)
