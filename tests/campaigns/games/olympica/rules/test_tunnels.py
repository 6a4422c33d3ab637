"""Tunnels and the BOAR (10.4.3, 10.4.4, 13.0, 17.0)."""

import pytest

from campaigns.wargame.hexes import Hex
from tests.campaigns.games.olympica.positions import position

WARREN = {"mouth": "0505", "deep": "0506 0507", "incline": "0505"}


def tunnel_at(match, label):
    return match.state.tunnels.get(Hex.parse(label))


def test_13_1_and_13_2_where_tunnels_may_be_placed():
    match = position("web tunnel", "S1 0504", spare=3, mouth="0505", cliff="0909", incline="0504")
    match.refuses("tunnel mouth 0808", "incline or a cliff")
    match.refuses("tunnel deep 0507", "leads to a Mouth")
    match.refuses("tunnel deep 0505", "already has")
    match.refuses("tunnel mouth 0504", "Strongpoint")
    match.do("tunnel deep 0506", "tunnel deep 0507", "tunnel mouth 0909")
    match.refuses("tunnel deep 0508", "no tunnel marker left")


def test_13_2_web_counters_may_go_down_as_a_tunnel_is_placed_and_lose_their_dust():
    units = "W1 1413 dust, G 1413 hidden, W2 1411, H1 1512"
    match = position("web tunnel", units, spare=3, mouth="1412")
    match.refuses("tunnel deep 1413 with W2", "not at 1413")
    match.refuses("tunnel deep 1512 with H1", "U.N. unit")
    text = match.do("tunnel deep 1413 with G W1", "tunnel deep 1411")
    assert "takes W1 and 1 face-down counter underground" in text
    assert [match.at(id) for id in ("W1", "G", "W2")] == ["1413u", "1413u", "1411"]
    assert not match.units["W1"].dust


def test_19_4_a_captured_generator_stays_on_the_surface():
    match = position("web tunnel", "G 0506, H1 0506", spare=1, mouth="0505")
    match.refuses("tunnel deep 0506 with G", r"19\.4")


def test_13_3_the_two_levels_are_separate_hexes():
    match = position("un move", "H1 0606, H2 0605, W1 0505u, G 0506u", turn=4, **WARREN)
    match.do("move H1 0506", "move H2 0505")
    assert (match.dice.rolls, match.at("W1")) == ([], "0505u")
    assert match.finish() == ("web", None)
    assert not match.state.disabled


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("0507u", "0506u"),
        ("0505u", "0506u"),
        ("0505u", "0505"),
        ("0505u", "0504"),
        ("0505", "0504"),
        ("0505", "0505u"),
        ("0504", "0505u"),
        ("0504", "0505"),
    ],
    ids=list("ABCDEFGH"),
)
def test_13_4_each_listed_move_costs_one_hex(start, end):
    match = position("web move", f"W1 {start}", **WARREN)
    match.do(f"move W1 {end} {start} {end}")
    assert match.at("W1") == end


@pytest.mark.parametrize(
    ("start", "path"),
    [
        ("0507u", "0507 0508"),
        ("0507u", "0508 0509"),
        ("0507", "0507u 0506u"),
        ("0505", "0506u 0507u"),
    ],
)
def test_7_4_1_and_13_1_a_deep_tunnel_has_no_door_to_the_surface(start, path):
    position("web move", f"W1 {start}", **WARREN).refuses(f"move W1 {path}", r"13\.4")


def test_13_4_the_surface_does_not_matter_underground():
    match = position("un move", "T1 0504, W1 0506", mouth="0505", deep="0506", cliff="0505 0506")
    match.do("move T1 0506u")
    assert (match.at("T1"), match.dice.rolls) == ("0506u", [])


def test_13_4_and_13_5_4_an_enemy_over_a_mouth_closes_it():
    outside = position("un move", "H1 0504, W1 0505, W2 0505u", **WARREN)
    outside.refuses("move H1 0505u", "no way")
    inside = position("web move", "W1 0505u, H1 0505", **WARREN)
    inside.refuses("move W1 0504 0503", r"13\.4")
    assert "assaults" in inside.do("move W1 0505")


def test_13_4_surface_units_pass_over_enemies_below():
    match = position("un move", "H1 0509, W1 0507u", **WARREN)
    match.do("move H1 0508 0507 0506")
    assert match.at("H1") == "0506"


@pytest.mark.parametrize("unit", ["F1", "B1"])
def test_13_4_lifters_and_the_boar_stay_above_ground(unit):
    match = position("un move", f"{unit} 0504", **WARREN)
    match.refuses(f"move {unit} 0505u", "may not go underground")


@pytest.mark.parametrize("tunnel", ["deep", "drilled"])
def test_10_4_4_and_13_5_1_and_17_3_no_fire_enters_or_leaves(tunnel):
    units = "W1 0505u, H1 0504"
    position("un fire", units, **{tunnel: "0505"}).refuses("attack W1 with H1", "No fire reaches")
    position("web fire", units, **{tunnel: "0505"}).refuses("attack H1 with W1", "cannot fire")


@pytest.mark.parametrize(
    ("side", "units", "order", "odds"),
    [
        ("un", "T1 0502, W1 0505u", "W1 with T1", "25 to 16"),
        ("web", "H1 0504, W1 0505u", "H1 with W1", "16 to 10"),
        ("un", "H1 0505u, W1 0504", "W1 with H1", "20 to 8"),
        ("un", "T1 0505u, W1 0504", "W1 with T1", "25 to 8"),
        ("un", "H1 0507u, W1 0505u", "W1 with H1", "10 to 8"),
    ],
)
def test_10_4_3_and_13_5_2_a_mouth_doubles_infantry_against_the_surface(side, units, order, odds):
    match = position(f"{side} fire", units, mouth="0505 0507", cliff="0505 0507")
    assert odds in match.do(f"attack {order}")


@pytest.mark.parametrize("unit", ["H1", "T1"])
@pytest.mark.parametrize("die", [3, 5], ids=["DUST", "DR2"])
def test_13_5_2_and_16_1_a_unit_under_a_mouth_ignores_dust_and_retreats(unit, die):
    match = position("web fire", f"S1 0502, {unit} 0505u", dice=[die], **WARREN)
    assert ", 1-1" in match.do(f"attack {unit} with S1")
    assert (match.at(unit), match.units[unit].dust) == ("0505u", False)


@pytest.mark.parametrize(("policy", "answers"), [("retreat", []), ("ask", ["retreat"])])
def test_12_3_2_the_owner_may_let_an_underground_unit_retreat(policy, answers):
    match = position("un fire", "T1 0502, W1 0505u", dice=[5], **WARREN)
    match.do(f"standing tunnels {policy}", seat="web")
    match.do("attack W1 with T1")
    match.do(*answers, seat="web")
    match.do("retreat 0507u", seat="un")
    assert match.at("W1") == "0507u"


def test_13_5_3_a_stack_is_attacked_on_top_or_as_a_whole():
    units = "T1 0502, T2 0503, W1 0505, W2 0505u"
    match = position("un fire", units, mouth="0505", cliff="0505", dice=[6])
    match.refuses("attack W2 with T1", r"13\.5\.3")
    assert "25 to 4" in match.menu("T1", "W1").prompt
    assert "50 to 20, 2-1" in match.do("attack W1 W2 with T1 T2")
    assert list(match.units) == ["T1", "T2"]


def test_13_5_3_enemies_in_one_hex_may_fire_at_each_other():
    units = "H1 0505, W1 0505u, T1 0502, W2 0506"
    raid = position("un fire", units, **WARREN)
    raid.refuses("attack W1 with H1 T1", "Only H1")
    assert "10 to 16" in raid.do("attack W1 with H1")
    assert "24 to 10" in position("web fire", units, **WARREN).do("attack H1 with W1 W2")


def test_13_5_4_both_sides_may_ignore_retreats_in_a_tunnel_assault():
    match = position("un move", "H1 0505u, W1 0506u", dice=[2, 2, 1, 5], **WARREN)
    match.do("move H1 0506u")
    assert (match.at("H1"), match.at("W1")) == ("0506u", None)


@pytest.mark.parametrize(("die", "tunnel", "end"), [(3, "deep", "0506u"), (4, None, "0505u")])
def test_13_6_demolition_needs_a_four_and_replaces_fire(die, tunnel, end):
    match = position("web fire", "W1 0506u, H1 0507u", options=["demolition"], dice=[die], **WARREN)
    match.refuses("demolish W1 0507u", "Choose 0505u")
    match.do("demolish W1 0505u")
    assert (tunnel_at(match, "0506"), match.at("W1"), match.at("H1")) == (tunnel, end, "0507u")
    match.refuses("demolish W1 0505u", "already")
    match.refuses("attack 0507u with W1", "No fire")
    assert match.units["W1"].fired


@pytest.mark.parametrize(
    ("others", "reason"),
    [("W2 0507u", "cut W2 off"), ("G 0506u", "Generator"), ("W2 0505u", "It has none")],
)
def test_13_6_when_demolition_is_forbidden(others, reason):
    match = position("web fire", f"W1 0506u, {others}", options=["demolition"], **WARREN)
    match.refuses("demolish W1 0505u", reason)


def test_13_6_is_optional_and_takes_the_whole_movement_phase():
    position("web fire", "W1 0506u", **WARREN).refuses("demolish W1 0505u", "not in use")
    match = position("web move", "W1 0507u, S1 0909, H1 0910", options=["demolition"], **WARREN)
    match.do("move W1 0506u", "done")
    match.refuses("demolish W1 0505u", "whole Movement Phase")


@pytest.mark.parametrize("terrain", ["incline", "cliff"])
def test_17_1_rough_ground_wrecks_the_boar(terrain):
    match = position("un move", "B1 0505, W1 0506", **{terrain: "0506"})
    match.do("move B1 0506")
    assert (list(match.units), match.dice.rolls) == (["W1"], [])


@pytest.mark.parametrize(
    ("target", "ground", "defence", "attack"),
    [
        ("W1 0505u", {"mouth": "0505"}, "25 to 8", "8 to 10"),
        ("S1 0505", {}, "25 to 15", "15 to 10"),
        ("S1 0505", {"cliff": "0505"}, "25 to 15", "15 to 10"),
    ],
)
def test_17_2_the_boar_weakens_its_neighbours(target, ground, defence, attack):
    units, id = f"{target}, B1 0506, T1 0502, H1 0504", target[:2]
    assert defence in position("un fire", units, **ground).do(f"attack {id} with T1")
    assert attack in position("web fire", units, **ground).do(f"attack H1 with {id}")


def test_17_3_a_drilled_mouth_can_be_used_at_once():
    match = position("un move", "B1 0509, H1 0607", dice=[4], **WARREN)
    match.refuses("drill B1", "no Deep Tunnel")
    match.do("move B1 0507", "drill B1", "move H1 0507u 0506u")
    assert (tunnel_at(match, "0507"), match.at("H1")) == ("drilled", "0506u")


def test_17_3_a_failed_drill_waits_for_the_next_turn():
    match = position("un move", "B1 0507", dice=[3, 6], **WARREN)
    match.do("drill B1")
    match.refuses("drill B1", "once in a Movement Phase")
    match.refuses("move B1 0508", "already moved")
    match.do("done", "drill B1")
    assert (match.moment, tunnel_at(match, "0507")) == ("2 un move", "drilled")


def test_17_3_the_boar_drills_straight_after_its_move_and_not_as_it_drops():
    late = position("un move", "B1 0509, H1 0909", **WARREN)
    late.do("move B1 0507", "move H1 0910")
    late.refuses("drill B1", "straight after")
    dropped = position("un drop", "B1, H1 0909", **WARREN)
    dropped.do("drop B1 0507", "done")
    dropped.refuses("drill B1", "in which it drops")


def test_13_6_a_face_down_generator_overhead_is_turned_up_and_foils_the_attempt():
    units = "H1 1413u, G 1413 hidden, W1 1413 hidden"
    match = position("un fire", units, options=["demolition"], mouth="1412", deep="1413", dice=[6])
    assert "spent" in match.do("demolish H1 1412u")
    assert (tunnel_at(match, "1413"), match.at("H1"), match.dice.rolls) == ("deep", "1413u", [])
    assert list(match.view("un").units) == ["G", "H1"]
    assert match.units["H1"].fired


def test_13_4_a_refusal_at_a_blocked_mouth_names_the_tunnel_rule():
    match = position("un move", "H1 0504, W1 0505", mouth="0505", deep="0506")
    for path in ("0505u", "0505u 0506u"):
        match.refuses(f"move H1 {path}", r"enemy above it.*13\.4")
