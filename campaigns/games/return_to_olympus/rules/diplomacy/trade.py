"""Gifts and trades, which are settled whole or not at all."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar, Self

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.orders.blanks import Name, Offer
from campaigns.core.orders.order import order
from campaigns.core.orders.words import quote
from campaigns.games.return_to_olympus.model.limits import MAX_SHIPS_PER_NATION
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.records import Deal, Goods, Planet
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.model.state import Ship, State
from campaigns.games.return_to_olympus.rules.blanks import described
from campaigns.games.return_to_olympus.rules.diplomacy.goods import NameBeforeGoods, SomeGoods, lots
from campaigns.games.return_to_olympus.rules.diplomacy.stances import TREATIES, how_to_agree
from campaigns.games.return_to_olympus.rules.economy.development import skydock_holder
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder
from campaigns.games.return_to_olympus.rules.holdings import (
    defenses,
    transfer_planet,
    transfer_ship,
)
from campaigns.games.return_to_olympus.rules.news import Kind, private, public
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.view import NationView, ShipView

_SHORT = "{} could not deliver it all."


def _to_give(plan: Plan) -> Iterator[Goods]:
    promised = _promised(plan)
    return (goods for goods in lots(plan.view, plan.nation) if not _twice(goods, promised))


def _to_ask(plan: Plan, nation: str) -> Iterator[Goods]:
    return lots(plan.view, plan.view.nations[nation])


def _gifts(plan: Plan, nation: str) -> Iterator[Goods]:
    is_bartering = nation in plan.offers and not plan.offers[nation].is_gift
    return (it for it in _to_give(plan) if not (is_bartering and (it.ships or it.planets)))


def _barterers(plan: Plan) -> list[str]:
    return [it for it in plan.others() if not (it in plan.offers and plan.offers[it].is_gift)]


@order(
    "give {nation} {goods}",
    rule="on trade",
    help=["give NATION 5 metals, 2 volatiles, ship SHIP, planet PLANET"],
    frequency=0.1,
)
class Give(CampaignOrder):
    nation: Annotated[str, NameBeforeGoods("a nation", Plan.others, sure=True)]
    goods: Annotated[Goods, SomeGoods("the goods to give", _gifts, sure=True)]

    def check(self, plan: Plan) -> Deal:
        other = plan.other_nation(self.nation)
        deal = Deal(plan.seat, other.name, _own_goods(plan, self.goods))
        if deal.needs_consent:
            _check_one_offer(plan, deal)
        return deal

    def draw_in(self, plan: Plan) -> "Give":
        deal = self.check(plan)
        if not deal.needs_consent:
            plan.gifts.append(deal)
        elif earlier := plan.offers.get(deal.receiver):
            plan.offers[deal.receiver] = replace(deal, given=earlier.given + deal.given)
        else:
            plan.offers[deal.receiver] = deal
        return Give(deal.receiver, deal.given)


@order("offer {nation} {goods} for {wanted}", rule="on trade", frequency=0.3)
class Barter(CampaignOrder):
    decides = "offer"
    nation: Annotated[str, NameBeforeGoods("a nation", _barterers, sure=True)]
    goods: Annotated[Goods, SomeGoods("the goods to give", _to_give, sure=True)]
    wanted: Annotated[Goods, SomeGoods("the goods to ask for", _to_ask, sure=True, shown="GOODS")]

    def check(self, plan: Plan) -> Deal:
        other = plan.other_nation(self.nation)
        goods = _own_goods(plan, self.goods)
        deal = Deal(plan.seat, other.name, goods, _goods_of(plan, other, self.wanted))
        _check_one_offer(plan, deal)
        return deal

    def draw_in(self, plan: Plan) -> "Barter":
        deal = self.check(plan)
        if _mirror(deal) in plan.secrets.offers:
            plan.answers[deal.receiver] = True
        else:
            plan.offers[deal.receiver] = deal
        return Barter(deal.receiver, deal.given, deal.wanted)


def _check_one_offer(plan: Plan, deal: Deal) -> None:
    earlier = plan.offers.get(deal.receiver)
    if earlier and earlier.is_gift != deal.is_gift:
        raise Illegal(
            f"A gift of a ship or planet is an offer, and {deal.receiver} can answer only one "
            "from you in a turn. Put all the goods in one order."
        )


def _offerers(plan: Plan) -> Iterator[Offer]:
    yield from (described(deal.sender, terms(deal)) for deal in plan.secrets.offers)
    yield from (described(it.sender, TREATIES[it.stance]) for it in plan.secrets.proposals)
    yield from (described(it.sender, it.title) for it in plan.view.treaties if not it.signed_on)


@dataclass(frozen=True)
class _Answer(CampaignOrder):
    decides = "answer"
    accepts: ClassVar[bool]
    nation: Annotated[str, Name("a nation", _offerers)]

    def check(self, plan: Plan) -> str:
        other = plan.other_nation(self.nation).name
        deal = next((deal for deal in plan.secrets.offers if deal.sender == other), None)
        proposal = next((it for it in plan.secrets.proposals if it.sender == other), None)
        treaty = plan.treaty_from(other)
        if not (deal or proposal or treaty):
            raise Illegal(f"No offer from {other} stands this turn. You can make one with: offer.")
        if self.accepts and deal:
            _own_goods(plan, deal.wanted)
        elif self.accepts and proposal:
            raise Illegal(f"{other} proposed a treaty, not a trade. {how_to_agree(proposal)}")
        elif self.accepts:
            raise Illegal(f"{other} offered a treaty. To agree, order: sign {quote(other)}")
        return other

    def draw_in(self, plan: Plan) -> Self:
        other = self.check(plan)
        plan.answers[other] = self.accepts
        return replace(self, nation=other)


@order("accept {nation}", rule="on trade", help=["accept|decline NATION"], frequency=2)
class Accept(_Answer):
    accepts = True


@order("decline {nation}", rule="on trade", help=[])
class Decline(_Answer):
    accepts = False


def _promised(plan: Plan) -> list[Goods]:
    return [deal.given if deal.sender == plan.seat else deal.wanted for deal in plan.promised()]


def _twice(goods: Goods, promised: Iterable[Goods]) -> str | None:
    """A ship or planet among the goods that is promised already."""
    for other in promised:
        twice = [ship for ship in goods.ships if ship in other.ships]
        twice += [planet for planet in goods.planets if planet in other.planets]
        if twice:
            return twice[0]
    return None


def _own_goods(plan: Plan, typed: Goods) -> Goods:
    goods = _goods_of(plan, plan.nation, typed)
    if twice := _twice(goods, _promised(plan)):
        raise Illegal(f"Another of this turn's orders already hands over {twice}.")
    return goods


def _goods_of(plan: Plan, owner: NationView, typed: Goods) -> Goods:
    ships = [named(name, owner.ships, f"ship of {owner.name}") for name in typed.ships]
    planets = [named(name, owner.planets, f"planet of {owner.name}") for name in typed.planets]
    for ship in ships:
        if plan.view.ships[ship].defense:
            raise Illegal(
                f"{ship} is a Planetary Defense, and goes only with its planet (rule 2b)."
            )
    for planet in planets:
        if plan.view.planets[planet].besieged:
            raise Illegal(f"{planet} is under siege, and cannot be handed over.")
    return Goods(typed.resources, tuple(sorted(set(ships))), tuple(sorted(set(planets))))


def terms(deal: Deal) -> str:
    price = "as a gift" if deal.is_gift else f"for {deal.wanted.in_words()}"
    return f"{deal.given.in_words()} {price}"


def describe(deal: Deal) -> str:
    if deal.is_gift:
        return f"gift of {deal.given.in_words()} from {deal.sender} to {deal.receiver}"
    return f"trade of {terms(deal)} between {deal.sender} and {deal.receiver}"


def halves(deal: Deal) -> tuple[Deal, ...]:
    """The deal as each nation that gives something would put it."""
    return (deal,) if deal.is_gift else (deal, _mirror(deal))


def public_obstacle(
    half: Deal, ships: Mapping[str, Ship | ShipView], planets: Mapping[str, Planet]
) -> str | None:
    """Why its ships or planets cannot be handed over, as anyone can see."""
    goods = half.given
    sent = [ships.get(name) for name in goods.ships]
    ceded = [planets.get(name) for name in goods.planets]
    if not all(ship and ship.nation == half.sender for ship in sent) or not all(
        planet and planet.owner == half.sender for planet in ceded
    ):
        return _SHORT.format(half.sender)
    if besieged := [planet.name for planet in ceded if planet and planet.besieged]:
        return f"{besieged[0]} is under siege."
    navy = (ship for ship in ships.values() if ship.nation == half.receiver)
    sent += [it for it in ships.values() if it.at in goods.planets and _is_defense(it)]
    if sent and len([*navy, *sent]) > MAX_SHIPS_PER_NATION:
        return f"A nation may have {MAX_SHIPS_PER_NATION} ships."
    for planet in filter(None, ceded):
        realm = (p for p in planets.values() if p.owner == half.receiver)
        if skydock_holder(planet.skydock, (p for p in realm if p.name not in half.wanted.planets)):
            return f"{half.receiver} may have only one Skydock {planet.skydock} (rule 2a)."
    return None


def _is_defense(ship: Ship | ShipView) -> bool:
    return ship.design.defense if isinstance(ship, Ship) else ship.defense


def how_to_accept(deal: Deal) -> str:
    return f"To agree, use your desk, or order: {Accept(deal.sender)}"


def settle_trades(state: State, plans: Mapping[str, Plan]) -> list[Event]:
    """Accepted offers first, then offers that match each other, then gifts."""
    events, agreed = [], []
    fresh = [deal for plan in plans.values() for deal in plan.offers.values()]
    for deal in state.offers:
        plan = plans.get(deal.receiver)
        reply = plan.answers.get(deal.sender) if plan else None
        if reply:
            agreed.append(deal)
        else:
            verb = "let pass" if reply is None else "declined"
            text = f"{deal.receiver} {verb} your offer of {terms(deal)}."
            events.append(
                private(Kind.OFFER_REFUSED, text, deal.receiver, deal.sender, to=deal.sender)
            )
    state.offers, made = [], set(fresh)
    for deal in fresh:
        if _mirror(deal) not in made:
            events += _announce(state, deal)
        elif _mirror(deal) not in agreed:
            agreed.append(deal)
    state.cessions = [deal for deal in agreed if deal.has_planet]
    gifts = [gift for plan in plans.values() for gift in plan.gifts]
    return events + _settle(state, [deal for deal in agreed if not deal.has_planet] + gifts)


def settle_cessions(state: State) -> list[Event]:
    """After the sieges, so that no planet is given away to dodge one."""
    deals, state.cessions = state.cessions, []
    return _settle(state, deals)


def _settle(state: State, deals: Iterable[Deal]) -> list[Event]:
    market = _Market(state)
    return [event for deal in deals for event in market.settle(deal)]


def _mirror(deal: Deal) -> Deal:
    return Deal(deal.receiver, deal.sender, deal.wanted, deal.given)


def _announce(state: State, deal: Deal) -> list[Event]:
    state.offers.append(deal)
    what = f"{terms(deal)}. The offer stands for turn {state.turn + 1}."
    texts = {
        deal.sender: f"You offered {deal.receiver} {what}",
        deal.receiver: f"{deal.sender} offered you {what} {how_to_accept(deal)}",
    }
    return [private(Kind.OFFER, text, *texts, to=seat) for seat, text in texts.items()]


class _Market:
    """Nobody can pass on what they receive in the same turn, so no nation gains by its place."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._received: defaultdict[str, Resources] = defaultdict(Resources)

    def settle(self, deal: Deal) -> list[Event]:
        what, parties = describe(deal), (deal.sender, deal.receiver)
        for half in halves(deal):
            if reason := self._obstacle(half):
                told = "" if deal.needs_consent else deal.sender
                return [private(Kind.FAILURE, f"The {what} failed. {reason}", *parties, to=told)]
        kind = Kind.GIFT if deal.is_gift else Kind.TRADE
        events = [private(kind, f"The {what} went through.", *parties)]
        for half in halves(deal):
            events += self._deliver(half)
        return events

    def _obstacle(self, half: Deal) -> str | None:
        state = self._state
        held = state.nations[half.sender].stock - self._received[half.sender]
        if held.lacks(half.given.resources):
            return _SHORT.format(half.sender)
        return public_obstacle(half, state.ships, state.planets)

    def _deliver(self, half: Deal) -> list[Event]:
        state, goods = self._state, half.given
        state.nations[half.sender].debit(f"To {half.receiver}", goods.resources)
        state.nations[half.receiver].credit(f"From {half.sender}", goods.resources)
        self._received[half.receiver] += goods.resources
        ships = [state.ships[name] for name in goods.ships]
        for name in goods.planets:
            planet = state.planets[name]
            transfer_planet(state, planet, half.receiver, planet.skydock)
            ships += defenses(state.ships.values(), name)
        for ship in ships:
            transfer_ship(state, ship, half.receiver)
        if not (goods.ships or goods.planets):
            return []
        seen = Goods(ships=goods.ships, planets=goods.planets).in_words()
        text = f"{half.sender} handed {seen} to {half.receiver}."
        parties, place = (half.sender, half.receiver), next(iter(goods.planets), "")
        return [public(Kind.CESSION, text, *parties, place=place, notable=bool(place))]
