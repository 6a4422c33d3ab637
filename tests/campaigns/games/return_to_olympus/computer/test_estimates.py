"""The estimate of a fight, beside the fights themselves."""

import pytest

from campaigns.games.return_to_olympus.computer.estimates import estimate, sort_of
from tests.campaigns.games.return_to_olympus.positions import ship, table

GUN = ("corvette", {"lasers": 5, "missiles": 1})
WALL = ("destroyer", {"kinetics": 2, "ablative": 5, "reflective-coating": 5})
CANNON = ("destroyer", {"missiles": 5, "bombers": 5, "particle-beams": 2})
HULK = ("corvette", {})


@pytest.mark.parametrize(
    ("winner", "winners", "loser", "losers"),
    [
        (WALL, 1, GUN, 30),
        (GUN, 6, CANNON, 1),
        (CANNON, 5, WALL, 3),
        (GUN, 8, HULK, 6),
        (GUN, 9, GUN, 5),
    ],
)
def test_the_estimate_names_the_side_that_wins_with_real_dice(winner, winners, loser, losers):
    ships = [ship(f"A{n}", "A", "Delos", winner[0], **winner[1]) for n in range(winners)]
    ships += [ship(f"B{n}", "B", "Delos", loser[0], **loser[1]) for n in range(losers)]
    before = table(*ships).ships
    ours, theirs = {sort_of(before["A0"].design): winners}, {sort_of(before["B0"].design): losers}
    assert estimate(ours, theirs, 20).wins
    assert not estimate(theirs, ours, 20).holds

    battles = [
        table(*ships, wars=["AB"]).resolve(seed=seed).view().battles[0] for seed in range(10)
    ]
    assert sum(battle.victors == ("A",) for battle in battles) >= 9


def test_a_stalemate_holds_but_does_not_win():
    wall = {sort_of(table(ship("Wall", "A", "Delos", WALL[0], **WALL[1])).ships["Wall"].design): 2}
    fight = estimate(wall, wall, 20)
    assert (fight.holds, fight.wins, fight.advantage) == (True, False, 0)
