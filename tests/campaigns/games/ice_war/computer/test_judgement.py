"""The computer's choices in small positions."""

from random import Random

from campaigns.games.ice_war.game import GAME
from campaigns.games.ice_war.model.terrain import Mobility, Terrain, distances
from campaigns.sandbox.simulation import play_out
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ice_war.positions import (
    FAR_RAIDER,
    Raid,
    new_game,
    position,
    scenario,
    stack,
)

COAST = " ".join(f"{column:02}{row}" for column in range(1, 15) for row in (11, 12, 13, 14))


def coast(*oilfields):
    """Ice, with tundra from row 11."""
    tundra = " ".join(hex for hex in COAST.split() if hex not in oilfields)
    return {"tundra": tundra, "oilfield": " ".join(oilfields)}


def orders(game, seat, phases=1):
    given = []
    for _ in range(phases):
        now = game.state.now
        while game.state.now == now and not game.result:
            given.append(str(GAME.computer_order(game.view(seat), Random(0))))
            game.play(f"{seat}: {given[-1]}")
    return given


def test_the_us_attacks_a_raider_that_sits_on_an_oilfield():
    tanks = [f"us T{n} tank {hex}" for n, hex in enumerate(["0712", "0613", "0813"])]
    game = position("esa R armored-hovercraft 0713", *tanks, at="us fire", **coast("0713"))
    assert orders(game, "us")[0].startswith("attack 0713 with T")


def test_the_us_guards_the_oilfield_in_danger_and_does_not_chase():
    raiders = ("esa R armored-hovercraft 0305", "esa S light-hovercraft 1408")
    game = position(*raiders, "us T tank 0612", at="us move", **coast("0313"))
    orders(game, "us")
    assert Hex.parse(game.where()["T"]).distance(Hex.parse("0313")) == 1


def test_two_tanks_join_to_sink_a_sled():
    units = ("esa R armored-sled 0710", "us T tank 0512", "us U tank 0912", FAR_RAIDER)
    game = position(*units, at="us move", **coast("0713"))
    orders(game, "us", phases=2)
    assert "R" not in game.where()


def test_it_finishes_a_phase_that_a_person_began_with_the_last_unit():
    units = ("esa R armored-sled 0710", "us T tank 0512", "us U tank 0912")
    game = position(*units, at="us move", **coast("0713")).play("us: move U 0811")
    assert orders(game, "us")[0].startswith("move T")


def test_the_us_melts_the_gap_in_its_barrier():
    water = " ".join(f"{column:02}10" for column in range(1, 15) if column != 7)
    units = ("esa R armored-sled 0702", "us T tank 0512", "us U tank 0912")
    game = position(*units, at="us move", water=water, **coast("0713"))
    orders(game, "us", phases=2)
    assert game.terrain("0710") == "water"


def test_the_us_shuts_sleds_out_of_the_north_slope():
    game = new_game().play("esa: force spearhead; done\nus: force breakwater; done")
    for _ in play_out(game, Random(0)):
        if game.state.now.turn == 5:
            break
    fields = tuple(game.state.map.having(Terrain.OILFIELD))
    assert len(fields) == 9
    assert Hex(12, 1) not in distances(game.state.map, Mobility.SLED, fields)


def test_a_satellite_looks_only_where_the_stack_could_be():
    game = position(*stack("0203"), "us S recon-satellite", at="us search", turn=1, **coast("0713"))
    assert Hex.parse(orders(game, "us")[0].removeprefix("search ")).row <= 4


def test_a_missile_sled_behind_a_barrier_comes_to_its_best_range():
    water = " ".join(f"{column:02}10" for column in range(1, 15))
    game = position("esa M missile-sled 0706 missiles=2", water=water, **coast("0712"))
    orders(game, "esa")
    assert Hex.parse(game.where()["M"]).distance(Hex.parse("0712")) == 3


def test_the_hidden_stack_keeps_out_of_a_tanks_reach():
    sleds = stack("0706", "M missile-sled missiles=4", "N missile-sled missiles=4")
    game = position(*sleds, "us T tank 0512", "us U tank 0912", **coast("0712"))
    orders(game, "esa")
    assert game.hidden
    assert Hex.parse(game.where()["CS"]).row == 9


def test_an_unarmed_us_ends_its_move_where_no_field_is_threatened():
    units = ("esa R armored-sled 0101", "us H hovercraft 0808")
    cut_off = scenario(*units, at="us move", water="0102 0201 0202")
    game = Raid(cut_off + "\n[unit_types.us.hovercraft]\nstrength = 0\n")
    assert orders(game, "us")[-1] == "done"
