"""War, peace and alliance. One side declares war; peace and alliance need both."""

from collections.abc import Mapping

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.orders.words import quote
from campaigns.games.return_to_olympus.model.records import Proposal, Stance
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.orders import STANCE_VERBS, Declare
from campaigns.games.return_to_olympus.rules.news import Heading, private, public
from campaigns.games.return_to_olympus.rules.plan import Plan

STANCE_WORDS = {Stance.WAR: "at war", Stance.NEUTRAL: "at peace", Stance.ALLIED: "allied"}
TREATIES = {Stance.NEUTRAL: "peace", Stance.ALLIED: "an alliance"}


def declare(plan: Plan, order: Declare) -> Declare:
    other = plan.other_nation(order.nation)
    if plan.nation.stance(other.name) is order.stance:
        raise Illegal(f"You are already {STANCE_WORDS[order.stance]} with {other.name}.")
    if order.stance is Stance.WAR:
        for nation in (other, plan.nation):
            if nation.protected_until >= plan.view.turn:
                raise Illegal(
                    f"{nation.name} joined late, and can be in no war until turn "
                    f"{nation.protected_until + 1}."
                )
    elif other.pirate or plan.nation.pirate:
        raise Illegal("Pirates make no treaties.")
    plan.stances[other.name] = order.stance
    return Declare(order.stance, other.name)


def negotiate(state: State, plans: Mapping[str, Plan]) -> list[Event]:
    """Settle each pair of nations from what both want, so that it matters not who asked first."""
    fresh = {
        (seat, other): stance
        for seat, plan in plans.items()
        for other, stance in plan.stances.items()
    }
    wishes = {(old.sender, old.receiver): old.stance for old in state.proposals} | fresh
    state.proposals = []
    events = []
    settled = set()
    for (one, other), wish in fresh.items():
        if (other, one) in settled:
            continue
        reply = wishes.get((other, one))
        if reply is Stance.WAR and wish is not Stance.WAR:
            continue
        settled.add((one, other))
        if news := _settle(state, one, other, wish, reply):
            events.append(public(Heading.DIPLOMACY, news, notable=True))
        else:
            events += _propose(state, Proposal(one, other, wish))
    return events


def _settle(state: State, one: str, other: str, wish: Stance, reply: Stance | None) -> str | None:
    was_allied = state.nations[one].stances.get(other) is Stance.ALLIED
    if wish is Stance.WAR:
        state.set_stance(one, other, Stance.WAR)
        if reply is Stance.WAR:
            return f"{one} and {other} declared war on each other."
        return f"{one} {'broke the alliance and ' if was_allied else ''}declared war on {other}."
    if was_allied:
        state.set_stance(one, other, Stance.NEUTRAL)
        return f"The alliance of {one} and {other} has ended."
    if reply is None:
        return None
    allied = wish is reply is Stance.ALLIED
    state.set_stance(one, other, Stance.ALLIED if allied else Stance.NEUTRAL)
    for nation, former_enemy in ((state.nations[one], other), (state.nations[other], one)):
        nation.sieges = tuple(p for p in nation.sieges if state.planets[p].owner != former_enemy)
    return f"{one} and {other} {'formed an alliance' if allied else 'made peace'}."


def how_to_agree(proposal: Proposal) -> str:
    return f"To agree, order: {STANCE_VERBS[proposal.stance]} {quote(proposal.sender)}"


def _propose(state: State, proposal: Proposal) -> list[Event]:
    state.proposals.append(proposal)
    sender, receiver, treaty = proposal.sender, proposal.receiver, TREATIES[proposal.stance]
    stands = f"It stands for turn {state.turn + 1}."
    return [
        private(Heading.DIPLOMACY, f"You proposed {treaty} to {receiver}. {stands}", sender),
        private(
            Heading.DIPLOMACY,
            f"{sender} proposed {treaty}. {stands} {how_to_agree(proposal)}",
            receiver,
        ),
    ]
