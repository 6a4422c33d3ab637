"""War, peace and alliance. One side declares war; peace and alliance need both."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.orders.blanks import Name, Offer
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.model.records import Proposal, Stance
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.blanks import described
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.plan import Plan

STANCE_WORDS = {Stance.WAR: "at war", Stance.NEUTRAL: "at peace", Stance.ALLIED: "allied"}
TREATIES = {Stance.NEUTRAL: "peace", Stance.ALLIED: "an alliance"}


def _stances(plan: Plan) -> Iterator[Offer]:
    for name in plan.view.nations:
        yield described(name, f"now {STANCE_WORDS[plan.nation.stance(name)]}")


@dataclass(frozen=True)
class _Declaration(CampaignOrder):
    decides = "stance"
    stance: ClassVar[Stance]
    nation: Annotated[str, Name("a nation", _stances)]

    def check(self, plan: Plan) -> str:
        other = plan.other_nation(self.nation)
        if plan.nation.stance(other.name) is self.stance:
            raise Illegal(f"You are already {STANCE_WORDS[self.stance]} with {other.name}.")
        if self.stance is Stance.WAR:
            if (truce := plan.view.options.truce) >= plan.view.turn:
                raise Illegal(
                    f"No war can be declared before turn {truce + 1} (house rule truce={truce})."
                )
            for nation in (other, plan.nation):
                if nation.protected_until >= plan.view.turn:
                    raise Illegal(
                        f"{nation.name} joined late, and can be in no war until turn "
                        f"{nation.protected_until + 1}."
                    )
        elif other.pirate or plan.nation.pirate:
            raise Illegal("Pirates make no treaties.")
        return other.name

    def draw_in(self, plan: Plan) -> Self:
        other = self.check(plan)
        plan.stances[other] = self.stance
        return replace(self, nation=other)


@order("war {nation}", rule="on diplomacy", help=["war|peace|ally NATION"], frequency=0.6)
class DeclareWar(_Declaration):
    stance = Stance.WAR


@order("peace {nation}", rule="on diplomacy", help=[], frequency=0.1)
class SeekPeace(_Declaration):
    stance = Stance.NEUTRAL


@order("ally {nation}", rule="on diplomacy", help=[], frequency=0.1)
class SeekAlliance(_Declaration):
    stance = Stance.ALLIED


def negotiate(state: State, plans: Mapping[str, Plan]) -> list[Event]:
    """Settle each pair of nations from what both want, so that it matters not who asked first."""
    fresh = {
        (seat, other): stance
        for seat, plan in plans.items()
        for other, stance in plan.stances.items()
    }
    wishes = {(old.sender, old.receiver): old.stance for old in state.proposals} | fresh
    unanswered = [old for old in state.proposals if (old.receiver, old.sender) not in fresh]
    events = [_turned_down(old, plans.get(old.receiver)) for old in unanswered]
    state.proposals = []
    settled = set()
    for (one, other), wish in fresh.items():
        if (other, one) in settled:
            continue
        reply = wishes.get((other, one))
        if reply is Stance.WAR and wish is not Stance.WAR:
            continue
        settled.add((one, other))
        if news := _settle(state, one, other, wish, reply):
            events.append(public(*news, one, other, notable=True))
        else:
            events += _propose(state, Proposal(one, other, wish))
    return events


def agree(state: State, one: str, other: str, stance: Stance) -> list[Event]:
    """Peace or an alliance, as if both had asked for it."""
    state.proposals = [it for it in state.proposals if {it.sender, it.receiver} != {one, other}]
    news = _settle(state, one, other, stance, stance)
    return [public(*news, one, other, notable=True)] if news else []


def _settle(
    state: State, one: str, other: str, wish: Stance, reply: Stance | None
) -> tuple[Kind, str] | None:
    was_allied = state.nations[one].stances.get(other) is Stance.ALLIED
    if wish is Stance.WAR:
        notice = state.options.war_notice
        state.set_stance(one, other, Stance.WAR, notice=notice)
        begins = f" Fighting begins on turn {state.turn + 1}." if notice else ""
        if reply is Stance.WAR:
            return Kind.WAR, f"{one} and {other} declared war on each other.{begins}"
        betrayal = "broke the alliance and " if was_allied else ""
        return Kind.WAR, f"{one} {betrayal}declared war on {other}.{begins}"
    if was_allied:
        state.set_stance(one, other, Stance.NEUTRAL)
        return Kind.ALLIANCE_ENDED, f"The alliance of {one} and {other} has ended."
    if reply is None:
        return None
    allied = wish is reply is Stance.ALLIED
    state.set_stance(one, other, Stance.ALLIED if allied else Stance.NEUTRAL)
    for nation, former_enemy in ((state.nations[one], other), (state.nations[other], one)):
        nation.sieges = tuple(p for p in nation.sieges if state.planets[p].owner != former_enemy)
    if allied:
        return Kind.ALLIANCE, f"{one} and {other} formed an alliance."
    return Kind.PEACE, f"{one} and {other} made peace."


def _turned_down(proposal: Proposal, plan: Plan | None) -> Event:
    sender, receiver = proposal.sender, proposal.receiver
    verb = "declined" if plan and plan.answers.get(sender) is False else "let pass"
    text = f"{receiver} {verb} your proposal of {TREATIES[proposal.stance]}."
    return private(Kind.PROPOSAL, text, receiver, sender, to=sender)


def agreeing(proposal: Proposal) -> CampaignOrder:
    kind = SeekAlliance if proposal.stance is Stance.ALLIED else SeekPeace
    return kind(proposal.sender)


def how_to_agree(proposal: Proposal) -> str:
    return f"To agree, use your desk, or order: {agreeing(proposal)}"


def _propose(state: State, proposal: Proposal) -> list[Event]:
    state.proposals.append(proposal)
    sender, receiver, treaty = proposal.sender, proposal.receiver, TREATIES[proposal.stance]
    stands = f"It stands for turn {state.turn + 1}."
    texts = {
        sender: f"You proposed {treaty} to {receiver}. {stands}",
        receiver: f"{sender} proposed {treaty}. {stands} {how_to_agree(proposal)}",
    }
    return [private(Kind.PROPOSAL, text, sender, receiver, to=seat) for seat, text in texts.items()]
