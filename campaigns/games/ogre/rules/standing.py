"""Standing orders: for a side's overruns and its riders in them (rule 8), and empty phases."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from campaigns.core.orders.order import order
from campaigns.games.ogre.model.state import Idle, Policy, Riders
from campaigns.games.ogre.rules.gate import OgreOrder
from campaigns.games.ogre.rules.play import Play
from campaigns.games.ogre.view import View
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.standing import PATTERN, StandingOrder, standing_help

_POLICIES: Mapping[str, Mapping[str, str]] = {
    "overrun": {
        Policy.ASK: "you fire every round of every overrun yourself",
        Policy.DEFEND: "the referee fights overruns for you in the enemy's turn",
        Policy.AUTO: "the referee fights all overruns for you",
    },
    "riders": {
        Riders.DISMOUNT: "your riders get off when an overrun begins",
        Riders.STAY: "your riders stay aboard in an overrun",
    },
    "idle": {
        Idle.ASK: "the game waits for you in a phase that only you know to be empty",
        Idle.PASS: "a phase that only you know to be empty passes, though the enemy may notice",
    },
}
_FIELDS = {"overrun": "policy", "riders": "riders", "idle": "idle"}
"""Where a `Reserve` keeps each."""


@order(PATTERN, rule="8", help=standing_help(_POLICIES), frequency=0.05, on_screen=True)
class Standing(StandingOrder[View, Play], OgreOrder):
    policies = _POLICIES

    @classmethod
    def topics(cls, view: View) -> Iterable[str]:
        return ["overrun", "riders"] * view.options.overruns + ["idle"] * view.has_secrets

    def caption(self, view: View) -> tuple[str, str]:
        return f"{self.topic.capitalize()}: {self.policy}", self.meaning.capitalize()

    def check(self, view: View) -> Effect[Play]:
        def effect(play: Play) -> None:
            change = {_FIELDS[self.topic]: self.policy}
            play.state.reserves[view.side] = replace(view.reserves[view.side], **change)
            play.tell(view.side, Fact.STANDING_ORDER, f"From now on, {self.meaning}.")

        return effect


def in_force(view: View) -> str:
    kept = view.reserves[view.side]
    return "; ".join(_POLICIES[it][getattr(kept, _FIELDS[it])] for it in Standing.topics(view))
