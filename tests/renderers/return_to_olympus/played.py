"""Campaigns that the computer plays."""

from random import Random

from campaigns.core.dice import LoadedDice
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME

NATIONS = ("Athenians", "Spartans", "Thebans", "Corinthians")
NATIONS += ("Argives", "Cretans", "Rhodians", "Macedonians")


def turns(nations, last_turn, seed=1):
    """The public view after each turn, with the first seat's plan for the next."""
    seats = (*NATIONS, *(f"League {number}" for number in range(9, nations + 1)))[:nations]
    state = GAME.start(Setup(GAME.scenarios[GAME.default_scenario], seats=seats, seed=seed))
    chance, dice = Random(seed), LoadedDice(seed=seed)
    while not GAME.result(state) and GAME.turn(state) <= last_turn:
        views = {seat: GAME.view(state, seat) for seat in GAME.acting(state)}
        orders = {seat: GAME.computer_orders(view, chance) for seat, view in views.items()}
        first = next(iter(views))
        yield GAME.view(state, PUBLIC), GAME.sheet(views[first], orders[first]).planned()
        GAME.resolve(state, orders, dice)
    ended = GAME.view(state, PUBLIC)
    yield ended, ended
