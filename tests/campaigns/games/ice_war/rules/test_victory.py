"""Section 5: the end of the raid, and the seven results."""

import pytest

from tests.campaigns.games.ice_war.positions import FAR_RAIDER, position

FIELDS = [f"{column:02}14" for column in range(1, 10)]
MOAT = "1212 1213 1214 1312 1412"
"""Water here cuts the oilfield at 1414, and the three hexes beside it, off from the ice."""


def with_destroyed(count, *units, **details):
    return position(
        *units,
        destroyed_oilfield=" ".join(FIELDS[:count]),
        oilfield=" ".join(FIELDS[count:]),
        **details,
    )


@pytest.mark.parametrize(
    ("destroyed", "winner", "level"),
    [
        (0, "us", "decisive"),
        (1, "us", "substantial"),
        (2, "us", "marginal"),
        (3, "us", "marginal"),
        (4, None, "draw"),
        (5, "esa", "marginal"),
        (6, "esa", "marginal"),
        (7, "esa", "substantial"),
        (8, "esa", "substantial"),
    ],
)
def test_the_levels_of_victory(destroyed, winner, level):
    game = with_destroyed(destroyed, FAR_RAIDER).play("esa: call off")
    assert (game.result.winner, game.result.level, game.result.score) == (winner, level, destroyed)


@pytest.mark.parametrize("side", ["esa", "us"])
def test_the_ninth_oilfield_ends_it_at_once_whoever_converts_it(side):
    game = with_destroyed(8, FAR_RAIDER, f"{side} I infantry 0913", at=f"{side} fire", dice=[1])
    game.play(f"{side}: attack 0914 with I")
    assert (game.result.winner, game.result.level) == ("esa", "decisive")
    game.refuses("us: standing losses ask", "game is over")


def test_the_last_raider_ends_it_at_once():
    game = position("esa L light-hovercraft 0505", "us I infantry 0506", at="us fire", dice=[1])
    assert game.play("us: attack L with I").result.level == "decisive"


def test_only_the_esa_calls_off_the_raid():
    position(FAR_RAIDER, at="us missile").refuses("us: call-off", "Only the ESA")


def test_the_raid_is_scored_after_thirty_turns():
    assert not position(FAR_RAIDER, at="us fire", turn=29).play("us: done").result
    assert "last turn" in position(FAR_RAIDER, at="us fire", turn=30).play("us: done").result.reason


@pytest.mark.parametrize(
    ("units", "barrier", "goes_on"),
    [
        (["A armored-sled 0505"], "water", False),
        (["A light-hovercraft 0505"], "water", True),
        (["A infantry 0505"], "water", False),
        (["A infantry 0505"], "mud", True),
        (["A sled-transport 0505"], "mud", False),
        (["A sled-transport 0505", "I infantry aboard=A"], "mud", True),
        (["A missile-sled 0505"], "water", False),
        (["A missile-sled 0505 missiles=1"], "water", True),
        (["A missile-sled 0101 missiles=1"], "water", False),
        (["A missile-sled 0101 missiles=1", "B missile-sled 0505"], "water", False),
        (["A missile-sled 1409 missiles=1"], "water", True),
        (["A missile-sled 1408 missiles=1"], "water", False),
    ],
)
def test_the_raid_ends_when_terrain_and_lack_of_missiles_stop_it(units, barrier, goes_on):
    """Sleds at 0101, 1408 and 1409 are stuck in mud."""
    terrain = {"mud": "0101 1408 1409", "water": ""}
    terrain[barrier] += f" {MOAT}"
    game = position(*(f"esa {unit}" for unit in units), at="us fire", **terrain).play("us: done")
    assert (game.result is None) == goes_on


def test_a_stranded_tank_counts_if_a_transport_can_fetch_it():
    terrain = {"tundra": "0505 1211 1313", "mud": MOAT}
    tank = "esa T tank 0505"
    assert position(tank, at="us fire", **terrain).play("us: done").result
    ferried = position(tank, "esa S sled-transport 0101", at="us fire", **terrain)
    assert not ferried.play("us: done").result
