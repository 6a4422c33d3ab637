"""What allies show each other. It ends with their alliance."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import fold
from campaigns.core.orders.blanks import Name, OneOf
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.model.records import Confidence, Share, Stance
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind, private
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import View


@dataclass(frozen=True)
class _Sharing(CampaignOrder):
    begins: ClassVar[bool]
    what: Annotated[Confidence, OneOf("thing to share", among=Confidence)]
    nation: Annotated[str, Name("a nation", lambda plan: plan.nation.stances)]

    @property
    def matter(self) -> Hashable:
        return self.what, fold(self.nation)

    def check(self, plan: Plan) -> Share:
        share = Share(plan.other_nation(self.nation).name, self.what)
        if plan.nation.stance(share.ally) is not Stance.ALLIED:
            raise Illegal(f"Only allies share {self.what}, and {share.ally} is not one.")
        if (share in plan.shares) == self.begins:
            state = "already share" if self.begins else "do not share"
            raise Illegal(f"You {state} {self.what} with {share.ally}.")
        return share

    def draw_in(self, plan: Plan) -> Self:
        share = self.check(plan)
        (plan.shares.append if self.begins else plan.shares.remove)(share)
        return replace(self, nation=share.ally)


@order(
    "share {what} with {nation}",
    rule="on sharing",
    help=["share|unshare designs|routes with NATION"],
    frequency=0.2,
)
class BeginSharing(_Sharing):
    begins = True


@order("unshare {what} with {nation}", rule="on sharing", help=[], frequency=0.05)
class StopSharing(_Sharing):
    begins = False


def adopt_shares(state: State, plans: Mapping[str, Plan]) -> Iterator[Event]:
    for seat, plan in plans.items():
        before, state.nations[seat].shares = state.nations[seat].shares, tuple(plan.shares)
        for ally, what in sorted(set(before) ^ set(plan.shares)):
            verb = "no longer shares" if (ally, what) in before else "now shares"
            yield private(Kind.SHARING, f"{seat} {verb} {what} with {ally}.", seat, ally)


def confiding(view: View) -> list[str]:
    shown = view.secrets.shown if view.secrets else ()
    return [ally for ally, what in shown if what is Confidence.ROUTES]


def confided(view: View, theirs: Plan) -> View:
    """An ally who is about to stop sharing, or to leave, shows no more of its plans."""
    seat = view.seat or ""
    if Share(seat, Confidence.ROUTES) not in theirs.shares or seat in theirs.stances:
        return view
    planned = {name: replace(view.ships[name], route=it) for name, it in theirs.routes.items()}
    return replace(view, ships={**view.ships, **planned})
