"""Set-up, substitution and the sequence of play (5.0, 6.0)."""

from collections import Counter

import pytest

from campaigns.core.errors import Unreadable
from campaigns.core.events import PUBLIC
from campaigns.games.olympica.game import GAME
from campaigns.games.olympica.model.pieces import Side
from tests.campaigns.games.olympica.positions import position, scenario


def force(match, side):
    return Counter(counter.type for counter in match.view(side).waiting(Side(side)))


def test_5_0_the_web_sets_up_then_the_un_drops_then_turn_1_begins():
    match = scenario("introductory")
    match.refuses("drop H1 0505 H2 0506 H3 0606", "Web Set-up", seat="un")
    match.refuses("done", "16 counters still to set up")
    match.do("suggest", "done")
    assert match.moment == "1 un initial-drop"
    match.do("drop H1 0102 H2 0103 H3 0203", "done")
    assert match.moment == "1 web compulsion"


def test_5_2_where_the_web_may_set_up():
    match = scenario("advanced")
    match.refuses("place G 1410", r"dotted zone.*5\.2")
    match.do("place G 1411", "place W1 1411", "place D1 1411", "place W2 1717u", "place W3 0101")
    match.refuses("place W4 1411", r"9\.0")
    match.do("recall W1")
    match.refuses("place S1 1411", "Generator's hex")
    match.refuses("place S1 1818", "tunnel in 1818")
    match.refuses("tunnel deep 1111", "not at set-up")
    match.do("place S1 1413")
    match.refuses("place G 1413", "Generator's hex")


def test_5_2_set_up_is_silent_and_then_shows_only_how_many_counters_are_where():
    match = scenario("introductory")
    before = match.view(PUBLIC), match.view("un")
    assert match.do("suggest", "place W1 0101", "place D1 0101") == ""
    assert (match.view(PUBLIC), match.view("un")) == before
    match.do("done")
    view = match.view("un")
    assert (view.units, sum(view.unknown.values())) == ({}, 16)
    assert (str(view.face_down[0].hex), view.face_down[0].count) == ("0101", 2)


def test_5_2_a_counter_turns_up_when_it_moves_or_fires_and_stays_up():
    units = "W1 0505 hidden, D1 0505 hidden, W2 0808 hidden, W3 0909 hidden, T1 0809"
    match = position("web move", units, dice=[6])
    match.do("move W1 0504", "done", "attack T1 with W2", "done")
    assert list(match.view("un").units) == ["T1", "W1", "W2"]


def test_the_suggested_set_up_hides_the_generator_in_any_of_its_stacks():
    ranks = Counter()
    for seed in range(0, 256 * 40, 256):
        match = scenario("introductory", seed=seed)
        match.do("suggest", "done")
        stacks = [stack.hex for stack in match.view("un").face_down if stack.count == 2]
        ranks[stacks.index(match.units["G"].hex)] += 1
    assert sorted(ranks) == [0, 1, 2, 3]


def test_a_tunnel_placed_at_set_up_can_be_taken_up_again():
    match = scenario("short-advanced")
    match.do("tunnel deep 1111", "tunnel deep 1212", "place G 1212u")
    match.refuses("recall 1111", "cut off the tunnel at 1212")
    match.refuses("recall 1011", "placed no tunnel")
    match.do("recall 1212")
    assert (match.at("G"), match.view("web").tunnels_left) == (None, 3)


def test_5_3_initial_drops_are_optional_and_move_in_turn_1():
    match = scenario("introductory")
    match.do("suggest", "done", "drop H1 0102 H2 0103 H3 0203", "done")
    match.skip_to("un", "move")
    match.do("move H1 0101")
    assert (match.at("H1"), match.view("web").un_reserve) == ("0101", 12)


@pytest.mark.parametrize(
    ("trade", "infantry", "strongpoints", "dummies", "tunnels"),
    [("infantry", 19, 3, 3, 6), ("strongpoint", 15, 5, 5, 2), ("none", 17, 4, 4, 4)],
)
def test_5_4_the_webs_substitutions(trade, infantry, strongpoints, dummies, tunnels):
    match = scenario("advanced", "substitution")
    assert match.do("done", "substitute infantry", "suggest", f"substitute {trade}") == ""
    wanted = {"generator": 1, "infantry": infantry, "strongpoint": strongpoints, "dummy": dummies}
    assert (force(match, "web"), match.view("web").tunnels_left) == (wanted, tunnels)


def test_5_4_the_un_splits_its_23_infantry_before_the_web_sets_up():
    match = scenario("advanced", "substitution")
    match.refuses("substitute light 24", "0 to 23")
    match.refuses("substitute infantry", "other side's")
    match.do("substitute light 10", "done")
    assert [force(match, "un")[f"{it}-infantry"] for it in ("light", "heavy")] == [10, 13]
    assert (match.moment, match.view("web").waiting(Side.UN)) == ("1 web setup", [])


def test_5_4_is_optional_and_only_for_the_advanced_scenarios():
    scenario("advanced").refuses("substitute infantry", "not in use")
    with pytest.raises(Unreadable, match=r"5\.4"):
        scenario("introductory", "substitution")


def test_6_0_the_phases_come_in_order():
    match = position("web compulsion", "W1 0505, W2, L1 0506, H1", spare=1)
    seen = []
    for _ in range(10):
        seen.append(match.moment)
        match.do("done")
    assert seen == [
        *(f"1 web {it}" for it in ("compulsion", "tunnel", "reinforcement", "move", "fire")),
        *(f"1 un {it}" for it in ("drop", "move", "fire", "second-move")),
        "2 web compulsion",
    ]


def test_6_0_an_order_out_of_phase_or_out_of_turn_is_refused():
    match = position("un move", "T1 0502, W1 0506")
    match.refuses("attack W1 with T1", r"belongs in your Ranged Combat Phase \(rule 6\.0\)")
    match.refuses("move W1 0507", "U.N. Movement Phase", seat="web")
    match.refuses("move W1 0507", "W1 is a Web unit")
    match.refuses("stay", "nothing calls for")
    assert match.do("standing retreats ask", seat="web") == ""


@pytest.mark.parametrize(
    ("web", "stops"),
    [
        ("G 1413", ["un move"]),
        ("G 1413 hidden", ["web move", "un move"]),
        ("D1 0108 hidden", ["web move", "web fire", "un move"]),
    ],
)
def test_an_empty_phase_passes_unless_a_face_down_counter_could_use_it(web, stops):
    match = position("web compulsion", f"{web}, H1 0101")
    for stop in stops:
        match.do("done")
        assert match.moment == f"1 {stop}"


def test_the_status_says_whose_phase_it_is_and_what_can_be_done():
    match = position("un move", "T1 0502, H1 0505 dust, W1 0506", turn=2)
    now = "Turn 2 of 4, U.N. Movement Phase: "
    assert GAME.status(match.view("un")) == now + "1 unit may move."
    assert GAME.status(match.view(PUBLIC)) == now + "the U.N. is to play."
