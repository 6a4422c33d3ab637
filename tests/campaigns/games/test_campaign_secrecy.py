"""The secrecy check of every game, on a campaign."""

from campaigns.core.dice import LoadedDice
from campaigns.core.events import PUBLIC
from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME
from campaigns.sandbox.table import Table
from tests.campaigns.games.secrecy import assert_secret

PLOTTING = """
edit grant Athenians 11 metals
Athenians: design Nemesis destroyer lasers 5; build Nemesis at Athens name Ambush
Athenians: fleet Vanguard add Owl; doctrine Vanguard retreat always; battles live
"""


def after_a_turn(script):
    table = Table(GAME, Setup(GAME.scenarios["first-colony"]), LoadedDice())
    list(table.run(f"{script}\nresolve"))
    return table.state


def test_a_nation_that_plots_looks_like_one_that_sleeps():
    probes = ["build Nemesis at Sparta", "move Vanguard to Delos", "rename Spear to Ambush"]
    viewers = ["Spartans", PUBLIC]
    assert_secret(GAME, after_a_turn(PLOTTING), after_a_turn(""), viewers, orders=probes)
