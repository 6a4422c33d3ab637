"""Written treaties: offered, signed, and kept to their last turn or broken in public."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.orders.blanks import Flag, Name, Number, OneOf, Passage
from campaigns.core.orders.order import order
from campaigns.games.return_to_olympus.model.limits import LONGEST_TREATY, MAX_TURN
from campaigns.games.return_to_olympus.model.records import Stance, Treaty
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.diplomacy.stances import STANCE_WORDS, agree
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.plan import Plan

MAKES = {"peace": Stance.NEUTRAL, "alliance": Stance.ALLIED}
USUAL_TEXT = "Neither nation shall make war on the other."
_USUAL_LENGTHS = (5, 10)
_OTHERS = Name("a nation", lambda plan: plan.view.nations)


@order(
    "treaty {nation} [{makes}] [{secret}] [until {until}] text {text}",
    rule="on treaties",
    help=['treaty NATION [peace|alliance] [secret] [until TURN] text "TEXT"'],
    frequency=0.1,
)
class OfferTreaty(CampaignOrder):
    decides = "treaty"
    nation: Annotated[str, _OTHERS]
    text: Annotated[str, Passage("its text", lambda _: [USUAL_TEXT], limit=LONGEST_TREATY)]
    makes: Annotated[str | None, OneOf("kind of treaty", among=MAKES)] = None
    secret: Annotated[bool, Flag("secret")] = False
    until: Annotated[
        int | None,
        Number(
            "its last turn",
            lambda plan: [plan.view.turn + turns for turns in _USUAL_LENGTHS],
            within=range(1, MAX_TURN + 1),
        ),
    ] = None

    def check(self, plan: Plan) -> Treaty:
        other, stance = plan.other_nation(self.nation), MAKES.get(self.makes or "")
        held = plan.nation.stance(other.name)
        if other.pirate or plan.nation.pirate:
            raise Illegal("Pirates make no treaties.")
        if not self.text:
            raise Illegal("A treaty needs a text.")
        if stance and self.secret:
            raise Illegal("Peace and alliance are public, so a secret treaty can make neither.")
        if stance is Stance.NEUTRAL and held is not Stance.WAR:
            raise Illegal(f"You are already {STANCE_WORDS[held]} with {other.name}.")
        if self.until is not None and self.until <= plan.view.turn:
            raise Illegal(
                f"It can be signed on turn {plan.view.turn + 1}, so it cannot end before."
            )
        return Treaty(plan.seat, other.name, self.text, stance, self.secret, self.until)

    def draw_in(self, plan: Plan) -> "OfferTreaty":
        treaty = self.check(plan)
        plan.treaties_offered[treaty.receiver] = treaty
        return replace(self, nation=treaty.receiver)


@order("sign {nation}", rule="on treaties")
class Sign(CampaignOrder):
    decides = "signature"
    nation: Annotated[str, Name("a nation", lambda plan: (it.sender for it in plan.view.treaties))]

    def check(self, plan: Plan) -> Treaty:
        other = plan.other_nation(self.nation).name
        if treaty := plan.treaty_from(other):
            return treaty
        raise Illegal(f"{other} has offered you no treaty for this turn.")

    def draw_in(self, plan: Plan) -> "Sign":
        plan.signing.append(treaty := self.check(plan))
        return Sign(treaty.sender)


def _partners(plan: Plan) -> Iterator[str]:
    return (treaty.other_than(plan.seat) for treaty in plan.view.treaties)


@order("renounce {nation} [{secret}]", rule="on treaties", frequency=0.05)
class Renounce(CampaignOrder):
    nation: Annotated[str, Name("a nation", _partners)]
    secret: Annotated[bool, Flag("secret")] = False

    def check(self, plan: Plan) -> Treaty:
        other = plan.other_nation(self.nation).name
        held = [it for it in plan.treaties_with(other) if it.secret or not self.secret]
        if not held:
            raise Illegal(f"You have no {'secret ' * self.secret}treaty with {other}.")
        treaty = min(held, key=lambda it: it.secret)
        if treaty in plan.renouncing:
            raise Illegal(f"You are already renouncing your {treaty.title} with {other}.")
        return treaty

    def draw_in(self, plan: Plan) -> "Renounce":
        plan.renouncing.append(treaty := self.check(plan))
        return Renounce(treaty.other_than(plan.seat), treaty.secret)


def settle_treaties(state: State, plans: Mapping[str, Plan]) -> list[Event]:
    """After this turn's declarations: breaches, then signatures, then new offers."""
    events = []
    for treaty in [it for it in state.treaties if it.signed_on]:
        parties = (treaty.sender, treaty.receiver)
        if breakers := [it for it in parties if _breaks(treaty, plans.get(it))]:
            events += _break(state, treaty, breakers)
    for treaty in [it for it in state.treaties if not it.signed_on]:
        state.treaties.remove(treaty)
        events += _answer(state, treaty, plans)
    for treaty in (it for plan in plans.values() for it in plan.treaties_offered.values()):
        state.treaties.append(treaty)
        text = f"{treaty.sender} offered {treaty.receiver} a {treaty.title}, {treaty.terms}"
        stands = f"{text} It can be signed on turn {state.turn + 1}."
        events.append(private(Kind.PROPOSAL, stands, treaty.sender, treaty.receiver))
    return events


def _wish(treaty: Treaty, plan: Plan | None) -> Stance | None:
    return plan.stances.get(treaty.other_than(plan.seat)) if plan else None


def _breaks(treaty: Treaty, plan: Plan | None) -> bool:
    wish = _wish(treaty, plan)
    leaves_alliance = wish is Stance.NEUTRAL and treaty.stance is Stance.ALLIED
    return wish is Stance.WAR or leaves_alliance or bool(plan and treaty in plan.renouncing)


def _break(state: State, treaty: Treaty, breakers: list[str]) -> list[Event]:
    one, other = breakers[0], treaty.other_than(breakers[0])
    if breakers[1:]:
        text = f"{one} and {other} both broke their {treaty.title}, {treaty.terms}"
    else:
        text = f"{one} broke a {treaty.title} with {other}, {treaty.terms}"
    return [public(Kind.TREATY_BROKEN, text, one, other, notable=True), *_end(state, treaty)]


def _end(state: State, treaty: Treaty) -> list[Event]:
    """An alliance ends with the treaty that made it."""
    state.treaties.remove(treaty)
    one, other = treaty.sender, treaty.receiver
    if treaty.stance is state.nations[one].stances.get(other) is Stance.ALLIED:
        return agree(state, one, other, Stance.NEUTRAL)
    return []


def _answer(state: State, treaty: Treaty, plans: Mapping[str, Plan]) -> list[Event]:
    sender, receiver, answer = treaty.sender, treaty.receiver, plans.get(treaty.receiver)
    if not (answer and treaty in answer.signing):
        verb = "declined" if answer and answer.answers.get(sender) is False else "let pass"
        text = f"{receiver} {verb} your {treaty.title}."
        return [private(Kind.PROPOSAL, text, receiver, sender, to=sender)]
    if Stance.WAR in (_wish(treaty, plans.get(sender)), _wish(treaty, answer)):
        text = f"The {treaty.title} of {sender} and {receiver} was not signed: war was declared."
        return [private(Kind.FAILURE, text, receiver, sender)]
    signed = replace(treaty, signed_on=state.turn)
    put_in_force(state, signed)
    text = f"{sender} and {receiver} signed a {treaty.title}, {treaty.terms}"
    if treaty.stance and is_belied(state, signed):
        agree(state, sender, receiver, treaty.stance)
    return [_tell(treaty, Kind.TREATY, text)]


def is_belied(state: State, treaty: Treaty) -> bool:
    """It is signed, yet its parties have less than the peace or the alliance that it made."""
    stance = state.nations[treaty.sender].stances.get(treaty.receiver, Stance.NEUTRAL)
    return bool(treaty.signed_on and treaty.stance) and stance not in (treaty.stance, Stance.ALLIED)


def put_in_force(state: State, treaty: Treaty) -> None:
    """It replaces any like it between its parties."""
    like = (treaty.parties, treaty.secret)
    kept = (it for it in state.treaties if not it.signed_on or (it.parties, it.secret) != like)
    state.treaties = [*kept, treaty]


def _tell(treaty: Treaty, kind: Kind, text: str) -> Event:
    if treaty.secret:
        return private(kind, text, treaty.sender, treaty.receiver)
    return public(kind, text, treaty.sender, treaty.receiver, notable=kind is Kind.TREATY)


def expire_treaties(state: State) -> list[Event]:
    events = []
    for treaty in [it for it in state.treaties if it.until and it.until <= state.turn]:
        text = f"The {treaty.title} of {treaty.sender} and {treaty.receiver} has run its course."
        events += [_tell(treaty, Kind.TREATY_ENDED, text), *_end(state, treaty)]
    return events
