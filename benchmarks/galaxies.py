"""The usual campaign (8 nations, 60 planets, 200 ships), and multiples of it."""

from random import Random

from campaigns.core.dice import LoadedDice
from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME
from campaigns.sandbox.simulation import play_out
from campaigns.sandbox.table import Table

NATIONS, PLANETS, SHIPS = 8, 60, 200
# On the next turn both sizes fight in about the same proportion, which varies widely by turn.
_TURNS_PLAYED = 14
_DESIGNS = (
    "corvette lasers 3 ablative 2",
    "frigate missiles 4 point-defense 3",
    "destroyer kinetics 5 bombers 3 ablative 4",
    "cruiser lasers 5 missiles 5 interceptors 5",
)


def setup(scale: int) -> Setup:
    options = {"nations": str(NATIONS * scale), "victory": "none", "computer": "hard"}
    return Setup(GAME.scenarios[GAME.default_scenario], options)


def campaign(scale: int = 1) -> Table:
    """Played by the computer until the wars begin, then filled up to size, with orders written."""
    table, chance = Table(GAME, setup(scale), LoadedDice()), Random(0)
    for _ in zip(range(_TURNS_PLAYED), play_out(table, chance), strict=False):
        pass
    state = table.state
    for number in range(PLANETS * scale - len(state.planets)):
        GAME.edit(
            state, f'add planet P{number} in "{chance.choice(list(state.systems))}" resources 1/1'
        )
    owned = [planet for planet in state.planets.values() if planet.owner]
    for number in range(SHIPS * scale - len(state.ships)):
        home, design = chance.choice(owned), chance.choice(_DESIGNS)
        GAME.edit(state, f'add ship S{number} {design} for "{home.owner}" at "{home.name}"')
    for seat in GAME.acting(state):
        table.pending[seat] = GAME.computer_orders(GAME.view(state, seat), chance)
    return table
