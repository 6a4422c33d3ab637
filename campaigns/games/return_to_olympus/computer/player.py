"""A computer nation's turn. It sees only its own view, and its orders meet the usual check."""

from collections.abc import Container
from random import Random

from campaigns.games.return_to_olympus.computer import (
    bargaining,
    operations,
    settling,
    spending,
    statecraft,
    stationing,
)
from campaigns.games.return_to_olympus.computer.mind import Mind
from campaigns.games.return_to_olympus.computer.temperament import Temperament
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder, why_no_orders
from campaigns.games.return_to_olympus.view import View


def write_orders(
    view: View, temperament: Temperament, chance: Random, spoken_for: Container[str] = ()
) -> list[CampaignOrder]:
    """Each step takes the ships and the resources that the ones before it leave."""
    if why_no_orders(view):
        return []
    mind = Mind(view, temperament, chance, spoken_for)
    if temperament.is_sovereign:
        bargaining.answer_offers(mind)
        statecraft.conduct_diplomacy(mind)
    settling.found_colonies(mind)
    operations.relieve(mind)
    if temperament.is_caretaker or not view.options.holdout:
        operations.guard(mind, against_raids=True)
    stationing.refit(mind, only_the_spent=True)
    settling.send_settlers(mind)
    operations.attack(mind)
    stationing.refit(mind, only_the_spent=False)
    operations.guard(mind, against_raids=False)
    stationing.station(mind)
    mind.roster.write(mind.sheet)
    spending.spend(mind)
    settling.try_crowded_planets(mind)
    bargaining.make_offer(mind)
    return mind.sheet.given
