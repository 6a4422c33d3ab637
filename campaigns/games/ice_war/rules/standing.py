"""Standing orders: a player's answers, given in advance, to choices in the enemy's turn."""

from campaigns.core.errors import Illegal
from campaigns.core.names import listing
from campaigns.core.orders.order import order
from campaigns.games.ice_war.model.chart import Side
from campaigns.games.ice_war.model.doctrine import POLICIES, Topic
from campaigns.games.ice_war.rules.gate import IceWarOrder
from campaigns.games.ice_war.rules.play import Play
from campaigns.games.ice_war.view import View
from campaigns.wargame.play import Effect, Fact
from campaigns.wargame.standing import PATTERN, StandingOrder, standing_help


@order(PATTERN, rule="6.0", help=standing_help(POLICIES), frequency=0.05, on_screen=True)
class Standing(StandingOrder[View, Play], IceWarOrder):
    policies = POLICIES

    @classmethod
    def topics(cls, view: View) -> list[Topic]:
        options = view.terms.options
        if options.learning:
            return [Topic.LOSSES]
        if view.side is Side.ESA:
            return [Topic.LOSSES, Topic.ANTIMISSILES, Topic.VERTOLS, Topic.IDLE]
        return [Topic.LOSSES, *[Topic.OUTPOSTS] * options.us_secrecy, Topic.IDLE]

    def check(self, view: View) -> Effect[Play]:
        if self.topic not in (allowed := self.topics(view)):
            raise Illegal(f"In this game your standing orders cover only {listing(allowed)}.")

        def effect(play: Play) -> None:
            doctrines = play.state.doctrines
            doctrines[view.side] = doctrines[view.side].changed(self.topic, self.policy)
            play.tell(view.side, Fact.STANDING_ORDER, f"Standing order: {self.meaning}.")

        return effect

    def caption(self, view: View) -> tuple[str, str]:
        in_force = bool(view.doctrine and view.doctrine.on(self.topic) is self.policy)
        return f"{self.topic.capitalize()}: {self.policy}{' (in force)' * in_force}", self.meaning
