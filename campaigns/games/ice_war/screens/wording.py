"""A view in words."""

from campaigns.core.events import Section
from campaigns.core.names import counted, listing
from campaigns.games.ice_war.model.chart import Side, points
from campaigns.games.ice_war.model.doctrine import POLICIES, Topic
from campaigns.games.ice_war.model.state import Stage, State
from campaigns.games.ice_war.model.terrain import DEADHORSE, Terrain, airfield
from campaigns.games.ice_war.rules import victory
from campaigns.games.ice_war.rules.describing import label, whereabouts
from campaigns.games.ice_war.rules.forces import purchase
from campaigns.games.ice_war.rules.standing import Standing
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import labels

_TASKS = {
    Stage.PREPARE: "Buy your force in secret",
    Stage.MISSILE: "Launch any missiles",
    Stage.SEARCH: "Search with any satellites",
    Stage.MOVE: "Move, load and unload",
    Stage.FIRE: "Attack, or convert terrain",
}
_QUESTIONS = {
    Topic.LOSSES: "choose its losses",
    Topic.ANTIMISSILES: "decide on anti-missile fire",
    Topic.VERTOLS: "decide whether to shoot a VERTOL",
}


def status(view: View) -> str:
    if view.result:
        return view.result.reason
    where = f"{f'Turn {view.now.turn}, ' if view.now.turn else ''}{view.phase_title}."
    if view.question:
        return f"{where} The {view.question.side.name} must {_QUESTIONS[view.question.topic]}."
    if view.may_act:
        setting_up = view.stage is Stage.PREPARE and view.seat is Side.US
        return f"{where} {_TASKS[view.stage]}{' and place it' * setting_up}."
    if view.stage is Stage.PREPARE or view.seat:
        return f"{where} Waiting for the {listing(side.name for side in view.acting)}."
    return f"{where} {victory.tally(view.map)}."


def panel(view: View) -> list[Section]:
    sections = [Section("The raid", tuple(_situation(view)))]
    for side in Side:
        pieces = [piece for piece in view.units.values() if piece.side is side]
        lines = [f"{label(view, piece)}: {whereabouts(view, piece)}" for piece in pieces]
        if side is Side.US:
            lines += [
                f"{counted(it.count, 'face-down unit')}: at {it.hex}" for it in view.face_down
            ]
        if lost := [loss.id for loss in view.losses if loss.side is side]:
            lines.append(f"Lost: {listing(lost)}")
        sections.append(Section(f"{side.name} forces", tuple(lines) or ("None in sight",)))
    if view.doctrine:
        policies = [(topic, view.doctrine.on(topic)) for topic in Standing.topics(view)]
        lines = [f"{topic} {policy}: {POLICIES[topic][policy]}" for topic, policy in policies]
        sections.append(Section("Your standing orders", tuple(lines)))
    return sections


def terms(state: State) -> list[str]:
    options = state.terms.options
    lines = [
        "Learning Scenario: no missiles, secrecy or reinforcements, and three units to a hex."
        if options.learning
        else "Standard Game: the ESA moves unseen until the US locates it.",
        f"Each side buys {options.budget} points of forces in secret."
        if state.preparing
        else "The scenario places the forces.",
        "Oilfields destroyed: 0 to 3 is a US victory, 4 a draw, 5 or more an ESA victory."
        " Destroying all on the map is decisive.",
        f"The raid ends after {counted(options.turns, 'turn')} at the latest.",
    ]
    if options.missile_types:
        lines.append("Small and improved missiles and MIRVs may be bought (rule 19.0).")
    if options.us_secrecy:
        lines.append("US units are face-down until they meet the ESA (rule 20.0).")
    return lines


def _situation(view: View) -> list[str]:
    intact = labels(view.map.having(Terrain.OILFIELD)) or "none"
    lines = [f"{victory.tally(view.map)}. Intact: {intact}."]
    if view.stage is Stage.PREPARE:
        if view.seat:
            left, budget = points(purchase.points_left(view)), view.terms.options.budget
            lines.append(f"You have {left} of {budget} points left.")
        return lines
    if not view.result:
        lines.append(f"If it ended now: {victory.verdict_text(view.map)}.")
    if view.raid_hidden:
        clue = f" It was at {view.clue.hex} in turn {view.clue.turn}." if view.clue else ""
        lines.append(f"The ESA stack has not been located.{clue}")
    if not view.in_command:
        lines.append("The ESA has no Command Sled: its attacks from several hexes shift left.")
    if (town := view.map.site(DEADHORSE)) and not view.terms.options.learning:
        state = "released" if view.released else "not yet released"
        count = "" if view.reinforcements is None else f"; {view.reinforcements} to come"
        lines.append(
            f"US reinforcements arrive at Deadhorse, {town}: {state}{count}."
            if airfield(view.map)
            else f"No US reinforcements can land at Deadhorse, {town}: it is {view.map[town]}."
        )
    return lines
