"""Empty Missile and Satellite Search Phases (6.0)."""

import pytest

from tests.campaigns.games.ice_war.positions import new_game, position, stack

RAID = "esa: buy command-sled; done; move stack 0101; done; done"


def us_phases(game):
    """Those that wait for the US before it moves."""
    phases = []
    while game.phase != ("us", "move"):
        phases.append(game.phase[1])
        game.play("us: done")
    return phases


def bought(purchases, **options):
    return new_game(**options).play(f"us: {purchases}; deploy; done").play(RAID)


@pytest.mark.parametrize(
    ("tanks", "phases"), [(5, []), (3, ["search"]), (2, ["missile", "search"])]
)
def test_a_phase_passes_if_the_points_in_sight_leave_too_little_to_use_it(tanks, phases):
    assert us_phases(bought(f"buy {tanks} tank", points=10)) == phases


def test_face_down_units_count_as_the_cheapest():
    assert us_phases(bought("buy 5 tank", points=10, us_secrecy=True)) == ["missile", "search"]


def test_the_last_missile_that_the_points_allow_is_known_to_be_the_last():
    force = "buy tank; buy orbital-platform; buy 2 missile"
    game = bought(force, points=7)
    for _ in range(2):
        game.play("us: launch OWP-a at 1010; done").skip_to("esa", "fire").play("esa: done")
    assert "missile" not in us_phases(game)


def test_what_the_gm_puts_in_orbit_can_be_used():
    game = bought("buy 5 tank", points=10).play("edit place us recon-satellite")
    assert us_phases(game.skip_to("esa", "fire").play("esa: done")) == ["search"]


@pytest.mark.parametrize(
    ("orbit", "phases"),
    [
        ([], []),
        (["us P orbital-platform"], []),
        (["us P orbital-platform missiles=1"], ["missile"]),
        (["us S recon-satellite"], ["search"]),
    ],
)
def test_by_standing_order_the_us_passes_what_it_cannot_use(orbit, phases):
    game = position(*stack("0303"), "us I infantry 1212", *orbit, at="esa fire")
    assert game.play("us: standing idle pass").told("esa") == ""
    assert us_phases(game.play("esa: done")) == phases


@pytest.mark.parametrize(("missiles", "phase"), [(0, "move"), (1, "missile")])
def test_so_may_the_esa(missiles, phase):
    raid = stack("0303", f"M missile-sled missiles={missiles}")
    game = position(*raid, "us I infantry 1212", at="us fire")
    assert game.play("esa: standing idle pass\nus: done").phase == ("esa", phase)


@pytest.mark.parametrize("at", ["us missile", "us search"])
def test_an_empty_phase_offers_the_standing_order(at):
    game = position(*stack("0303"), "us I infantry 1212", at=at)
    assert "standing idle pass" in [choice.order for choice in game.menu().choices]
