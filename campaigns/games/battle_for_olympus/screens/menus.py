"""Building an order a word at a time, for the menus, autocomplete and the picture of a choice."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.core.errors import Refusal, Unreadable
from campaigns.core.events import Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import lookup
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.model.figures import Ability
from campaigns.games.battle_for_olympus.model.position import Action, Position, Target
from campaigns.games.battle_for_olympus.model.state import View
from campaigns.games.battle_for_olympus.orders import (
    MOVE,
    Pass,
    Play,
    order_for,
    plain_words,
    read_words,
)
from campaigns.games.battle_for_olympus.rules.abilities import uses
from campaigns.games.battle_for_olympus.rules.figure_orders import (
    mover,
    read_targets,
    still_to_name,
)
from campaigns.games.battle_for_olympus.rules.movement import may_pass, moves
from campaigns.games.battle_for_olympus.screens import wording

_PASS = Choice("pass", "Pass", "You have no ordinary move.", order=str(Pass()))
_QUESTIONS = {
    Ability.HOWL: ("Which token first?", "Which token next?", "Which token last?"),
    Ability.FREEZE: ("Which enemy?",),
    Ability.ENTICE: ("Pull which enemy?", "Then move where?"),
    Ability.CURSE: ("Which line?",),
    Ability.HUNT: ("Which enemy?",),
    Ability.QUEST: ("Where is the first step?", "And the second?", "And the third?"),
    Ability.PUSH: ("Where does your own figure stop?",),
    Ability.RUN: ("Turn back where?",),
}


@dataclass(frozen=True, slots=True)
class Draft:
    """The first words of an order, and the legal actions that begin so."""

    position: Position
    start: Square
    named: Sequence[Target]
    actions: Sequence[Action]

    @classmethod
    def read(cls, position: Position, words: Sequence[str]) -> "Draft":
        order = read_words(words)
        if isinstance(order, Pass):
            raise Unreadable("A pass names no figure.")
        start = mover(position, order)
        named = read_targets(position, start, order)
        possible = uses(position, start) if order.ability else moves(position, start)
        fitting = [action for action in possible if still_to_name(action, named) is not None]
        return cls(position, start, named, fitting)

    @property
    def complete(self) -> Action | None:
        """The action that these words name as they stand."""
        return next((it for it in self.actions if len(it.targets) == len(self.named)), None)

    def steps(self) -> dict[Target, list[Action]]:
        """Each word that may come next, and the actions that it leaves open."""
        steps: dict[Target, list[Action]] = {}
        for action in self.actions:
            rest = still_to_name(action, self.named) or ()
            for target in rest if action.ability is Ability.HOWL else rest[:1]:
                steps.setdefault(target, []).append(action)
        return {target: steps[target] for target in sorted(steps, key=str)}

    def step_choices(self) -> list[Choice]:
        choices = []
        for target, actions in self.steps().items():
            piece = self.position.pieces.get(target) if isinstance(target, Square) else None
            label = f"{target} ({piece.figure})" if piece else str(target)
            if len(actions) == 1 and len(actions[0].targets) == len(self.named) + 1:
                choices.append(self.finishing(str(target), label, actions[0]))
            else:
                choices.append(Choice(str(target), label))
        return choices

    def finishing(self, value: str, label: str, action: Action) -> Choice:
        label = f"{label}: {wording.forecast(self.position, action)}"
        return Choice(value, label, order=str(order_for(self.position, action)))


def choices(view: View, words: Sequence[str]) -> Sequence[Choice]:
    if not view.may_act:
        return []
    position = view.position
    starts = position.squares_of(position.to_move)
    able = {MOVE: [start for start in starts if moves(position, start)]}
    able |= {position.pieces[at].figure.ability.value: [at] for at in starts if uses(position, at)}
    if not (words := plain_words(words)):
        verbs = [_verb_choice(position, verb, who) for verb, who in able.items() if who]
        return [*verbs, _PASS] if may_pass(position) else verbs
    if not words[1:]:
        if position.mirror:
            able.setdefault(position.mirror, able.get(Ability.MIRROR, []))
        return [_figure_choice(position, at) for at in able.get(lookup(words[0], able) or "", [])]
    try:
        return Draft.read(position, words).step_choices()
    except Refusal:
        return []


def menu(view: View, path: Sequence[str]) -> Menu:
    """The path is a figure's square, then perhaps its ability and that ability's targets."""
    if not view.may_act:
        return Menu(wording.status(view), [])
    position = view.position
    if not path:
        figures = [
            _figure_choice(position, start)
            for start in position.squares_of(position.to_move)
            if moves(position, start) or uses(position, start)
        ]
        return Menu("Choose a figure.", [*figures, _PASS] if may_pass(position) else figures)
    square, *ability_words = path
    if not ability_words:
        return _figure_menu(Draft.read(position, [MOVE, square]))
    verb, *targets = ability_words
    return _ability_menu(Draft.read(position, [verb, square, *targets]))


def _figure_menu(draft: Draft) -> Menu:
    position, start = draft.position, draft.start
    figure, offered = position.pieces[start].figure, draft.step_choices()
    if uses(position, start):
        offered.append(_verb_choice(position, figure.ability.value, [start]))
    return Menu(f"{figure} on {start}: where to?", offered, Subject("board", figure.value))


def _ability_menu(draft: Draft) -> Menu:
    position, start = draft.position, draft.start
    ability = position.power(start)
    assert ability, "Draft.read refuses a figure that has nothing to perform."
    so_far = Play(position.pieces[start].figure.ability, start, tuple(draft.named))
    lines = [f"{_ability_name(position, start)}, once a game. {ability.summary}"]
    if draft.named:
        lines.append(f"So far: {so_far}.")
    if offered := draft.step_choices():
        lines.append(_QUESTIONS.get(ability, ("Where to?",))[len(draft.named)])
    if complete := draft.complete:
        label = f"Stop on {draft.named[-1]}" if draft.named else ability.title()
        offered.append(draft.finishing("go", label, complete))
    return Menu("\n".join(lines), offered, Subject("choice", str(so_far)))


def _ability_name(position: Position, start: Square) -> str:
    own, power = position.pieces[start].figure.ability, position.power(start)
    return f"Mirror {power.title()}" if power and power is not own else own.title()


def _verb_choice(position: Position, verb: str, starts: Sequence[Square]) -> Choice:
    if verb == MOVE or not (power := position.power(starts[0])):
        return Choice(MOVE, "Move", "Along a row or a column.")
    figure = position.pieces[starts[0]].figure
    return Choice(verb, f"{_ability_name(position, starts[0])} ({figure})", power.summary)


def _figure_choice(position: Position, start: Square) -> Choice:
    power = position.power(start)
    detail = (
        f"{_ability_name(position, start)}: {power.summary}"
        if power
        else wording.condition(position, start)
    )
    return Choice(str(start), f"{position.pieces[start].figure} on {start}", detail)
