"""What differs only in one side's secrets looks the same to everyone else."""

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.olympica.game import GAME
from tests.campaigns.games.olympica.positions import position, scenario
from tests.campaigns.games.secrecy import assert_secret

RAIDERS = "T1 1408, H1 1410, L1 1211, F1 1010, H2, H3, H4"
LAYOUTS = [
    "G 1411 hidden, W1 1411 hidden, S1 1513 hidden, D1 1313u hidden",
    "D7 1411 hidden, S7 1411 hidden, W7 1513 hidden, G 1313u hidden",
]


def no_pictures(view, subject):
    return subject


@pytest.mark.parametrize("phase", ["un drop", "un move", "un fire", "web move"])
def test_face_down_counters_cannot_be_told_apart(phase):
    one, other = (
        position(phase, f"{RAIDERS}, {web}", mouth="1313", options=["umbrellas", "demolition"])
        for web in LAYOUTS
    )
    other.do("standing drops never", "standing tunnels retreat", seat="web")
    assert_secret(
        GAME,
        one.state,
        other.state,
        ["un", PUBLIC],
        orders=["attack G with T1", "attack S1 with T1", "move W1 1412", "lift F1 load W1"],
        reveals=lambda order: any(hex in order for hex in ("1411", "1513", "1313")),
        sample=6,
        draw=None if phase == "un fire" else no_pictures,
    )


@pytest.mark.parametrize("name", ["advanced", "short-advanced"])
def test_the_webs_set_up_and_substitution_are_unseen(name):
    one, other = (scenario(name, "substitution", seed=seed) for seed in (1, 2))
    one.do("done")
    other.do("done", "substitute infantry", "suggest")
    assert_secret(GAME, one.state, other.state, ["un", PUBLIC], draw=no_pictures)


def test_the_uns_substitution_is_unseen():
    one, other = (scenario("advanced", "substitution") for _ in range(2))
    one.do("done")
    other.do("substitute light 20", "done")
    assert_secret(GAME, one.state, other.state, ["web", PUBLIC], sample=3, draw=no_pictures)


def test_a_spent_tunnel_allowance_does_not_skip_the_phase_after_a_substitution():
    match = scenario("advanced", "substitution")
    match.do("done", "substitute strongpoint", "suggest", "done", "drop H1 0102 H2 0103 H3 0203")
    match.skip_to("web", "tunnel")
    match.do("tunnel mouth 0202", "tunnel mouth 0302")
    match.refuses("tunnel mouth 0203", "no tunnel marker left")
    match.skip_to("web", "tunnel")
    assert match.moment == "2 web tunnel"


@pytest.mark.parametrize("policy", ["ask", "auto"])
def test_a_drop_near_the_zone_is_never_a_free_probe(policy):
    acting = set()
    for web in ("G 1411 hidden, D1 1415 hidden", "D1 1411 hidden, G 1415 hidden"):
        match = position("un drop", f"H1, H2, H3, T1 0101, {web}")
        match.do(f"standing drops {policy}", seat="web")
        match.do("drop H1 1409 H2 1408 H3 1508")
        assert GAME.apply(match.state, "un", GAME.parse("done"), match.dice).could_reveal
        acting.add(match.acting)
    assert len(acting) == 1


def test_a_reveal_stops_a_pasted_batch():
    match = position("un move", "H1 0505, H2 0909, D1 0506 hidden")
    quiet, loud = (
        GAME.apply(match.state, "un", GAME.parse(order), match.dice)
        for order in ("move H2 0910", "move H1 0506")
    )
    assert (quiet.revealed, quiet.could_reveal) == (False, False)
    assert (loud.revealed, loud.could_reveal) == (True, True)


def test_a_retreat_by_standing_order_does_not_tell_a_dummy_from_a_unit():
    ends = set()
    for hidden in ("D1", "W2"):
        units = f"H1 1010u, W1 1011u, {hidden} 1010 hidden, T1 2020"
        match = position("un move", units, mouth="1010", deep="1011 1009", dice=[2, 4])
        match.do("standing tunnels retreat", "move H1 1011u")
        ends.add(match.at("H1"))
    assert ends == {"1009u"}
