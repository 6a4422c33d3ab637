"""What the computer will trade: it answers every offer by what the goods are worth to it."""

from campaigns.games.return_to_olympus.computer.mind import Mind
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.limits import MAX_SHIPS_PER_NATION
from campaigns.games.return_to_olympus.model.records import Deal, Goods
from campaigns.games.return_to_olympus.model.resources import Resources
from campaigns.games.return_to_olympus.rules.diplomacy.trade import Accept, Barter, Decline

_TURNS_OF_MEANS = 3
_TURNS_A_PLANET_REPAYS = 6
_MARKUP = 1.1
_MARKUP_ON_ITS_OWN = 3
"""For its own ships and planets, which also arm or enrich the buyer."""
_MOST_HULLS_TAKEN = 10
"""More could be junk, meant to fill its navy to the limit."""
_LEAST_OFFER = 5
_TURNS_BETWEEN_OFFERS = 4


def answer_offers(mind: Mind) -> None:
    for deal in mind.plan.secrets.offers:
        if deal.sender == mind.plan.seat:
            continue
        if _is_good(mind, deal) and mind.sheet.attempt(Accept(deal.sender)):
            mind.sheet.set_aside(deal.wanted.resources)
        else:
            mind.sheet.attempt(Decline(deal.sender))


def _is_good(mind: Mind, deal: Deal) -> bool:
    hulls = [
        it for it in mind.survey.ships_of(deal.sender) if it.defense and it.at in deal.given.planets
    ]
    if len(hulls) + len(deal.given.ships) > _MOST_HULLS_TAKEN:
        return False
    if deal.is_gift:
        return len(mind.plan.nation.ships) < MAX_SHIPS_PER_NATION // 3
    if mind.plan.at_war(deal.sender) or mind.sheet.spare().lacks(deal.wanted.resources):
        return False
    if len(deal.wanted.planets) > len(deal.given.planets):
        return False
    markup = 1 if mind.temperament.trades else _MARKUP
    gain = _value(mind, deal.given, _means(mind) + deal.given.resources, 1)
    cost = _value(mind, deal.wanted, _means(mind) - deal.wanted.resources, _MARKUP_ON_ITS_OWN)
    return gain >= markup * cost


def _means(mind: Mind) -> Resources:
    return mind.sheet.spare() + mind.plan.nation.output * _TURNS_OF_MEANS


def _value(mind: Mind, goods: Goods, means: Resources, markup: float) -> float:
    """Each resource counts for more the scarcer it would then be. An unseen ship may be empty."""
    view = mind.view
    metals = 0.5 + (max(0, means.volatiles) + 1) / (abs(means.metals) + abs(means.volatiles) + 2)
    ships = (view.ships[name] for name in goods.ships if name in view.ships)
    planets = (view.planets[name] for name in goods.planets if name in view.planets)
    hulls = sum((it.design or Design("", it.hull_class)).total_cost.total / 2 for it in ships)
    turns = min(_TURNS_A_PLANET_REPAYS, mind.survey.turns_left)
    yields = sum(planet.output.total * turns for planet in planets)
    resources = goods.resources.metals * metals + goods.resources.volatiles * (2 - metals)
    return resources + markup * (hulls + yields)


def make_offer(mind: Mind) -> None:
    """What it has left over, one for one, to the neighbour whose planets yield least of that."""
    view, spare = mind.view, mind.sheet.spare(_TURNS_OF_MEANS)
    amount = abs(spare.metals - spare.volatiles) // 2
    partners = [it for it in mind.survey.neighbours if not mind.plan.at_war(it)]
    is_due = mind.temperament.trades and not view.turn % _TURNS_BETWEEN_OFFERS
    if not (is_due and partners and amount >= _LEAST_OFFER):
        return
    lean = 1 if spare.metals > spare.volatiles else -1
    outputs = {name: view.nations[name].output for name in partners}
    partner = min(partners, key=lambda it: lean * (outputs[it].metals - outputs[it].volatiles))
    goods = [Goods(Resources(metals=amount)), Goods(Resources(volatiles=amount))]
    mind.sheet.attempt(Barter(partner, *goods[::lean]))
