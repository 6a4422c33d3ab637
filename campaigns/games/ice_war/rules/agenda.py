"""What an order leaves to be done, and the questions at which that may stop."""

from campaigns.games.ice_war.model.doctrine import Topic
from campaigns.games.ice_war.model.state import Clash, Flight, Melting, Question, Task
from campaigns.games.ice_war.rules import sequence
from campaigns.games.ice_war.rules.combat import attacks, conversion, interception
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.movement import travel
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View, build_view
from campaigns.wargame.agenda import Agenda
from campaigns.wargame.play import Fact


class _Agenda(Agenda[View, Play, Task]):
    def tasks(self, play: Play) -> list[Task]:
        return play.state.agenda

    def asked_of(self, play: Play, task: Task) -> View | None:
        return build_view(play.state, task.side) if isinstance(task, Question) else None

    def standing_answer(self, view: View, question: Task) -> IceWarOrder | None:
        """None for a VERTOL: its policies act in flight, as hidden units may shoot unasked."""
        if view.asked is Topic.ANTIMISSILES:
            return interception.standing_answer(view)
        if view.asked is Topic.LOSSES:
            return attacks.standing_answer(view)
        return None

    def carry_out(self, play: Play, task: Task) -> None:
        match task:
            case Clash():
                attacks.roll(play, task)
            case Melting():
                conversion.attempt(play, task.hex, task.strength)
            case Flight():
                travel.go_openly(play, [play.state.unit(task.vertol)], task.path)
            case "end-phase":
                sequence.advance(play)


def work_through(play: Play) -> None:
    _Agenda().run(play)
    match play.state.question:
        case Question(Topic.LOSSES, side, strength=strength):
            text = f"The {side.name} must choose losses of strength {strength} or more."
            play.say(Fact.QUESTION, text, side)
        case Question(Topic.VERTOLS, side, units):
            hex = play.state.unit(units[0]).hex
            text = f"{units[0]} is in range at {hex}. The ESA may shoot it down."
            play.say(Fact.QUESTION, text, side, hex)
