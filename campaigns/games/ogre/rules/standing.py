"""Standing orders: who fights a side's overruns, and what its riders do in them (rule 8)."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from campaigns.core.orders.order import order
from campaigns.games.ogre.model.state import Policy, Reserve, Riders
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
}


@order(PATTERN, rule="8", help=standing_help(_POLICIES), frequency=0.05, on_screen=True)
class Standing(StandingOrder[View, Play], OgreOrder):
    policies = _POLICIES

    @classmethod
    def topics(cls, view: View) -> Iterable[str]:
        return cls.policies if view.options.overruns else ()

    def caption(self, view: View) -> tuple[str, str]:
        return self.policy.capitalize(), self.meaning.capitalize()

    def check(self, view: View) -> Effect[Play]:
        def effect(play: Play) -> None:
            change = {"riders" if self.topic == "riders" else "policy": self.policy}
            play.state.reserves[view.side] = replace(view.reserves[view.side], **change)
            play.tell(view.side, Fact.STANDING_ORDER, f"From now on, {self.meaning}.")

        return effect


def in_force(kept: Reserve) -> str:
    return f"{_POLICIES['overrun'][kept.policy]}, and {_POLICIES['riders'][kept.riders]}"
