"""The computer player, and the caretaker of a player who is away."""

from random import Random

import pytest

from campaigns.games.return_to_olympus.computer.temperament import Character, character_of
from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.model.designs import Equipment
from tests.campaigns.games.return_to_olympus.positions import positions, ship, table

HARMLESS = ("design", "build", "upgrade", "colonize", "repair", "move")
ARMOURED = {"lasers": 2, "ablative": 5, "reflective-coating": 5}
"""A Destroyer that no Corvette can hurt, and that destroys one with each shot."""


def written(game, player=GAME.caretaker_orders, seat="A"):
    game.pending[seat] = player(game.view(seat), Random(0))
    return game.orders(seat)


def moves(game, player=GAME.caretaker_orders):
    return [order for order in written(game, player) if order.startswith("move")]


@pytest.mark.parametrize("seed", range(3))
def test_a_caretaker_s_orders_are_legal_and_give_nothing_up(seed):
    for state, _ in positions(seed, 14):
        for seat in GAME.acting(state):
            view, nation = GAME.view(state, seat), state.nations[seat]
            given = GAME.caretaker_orders(view, Random(seed))
            assert not GAME.sheet(view, given).faults
            assert all(order.form.verb in HARMLESS for order in given)
            after = GAME.sheet(view, given).planned().secrets
            assert after.fleets == nation.fleets
            assert nation.blueprints.items() <= after.blueprints.items()
            for planet in set(after.sieges) - set(nation.sieges):
                assert state.hostile(seat, state.planets[planet].owner)


def test_a_caretaker_grows_a_nation_and_leaves_its_neighbours_in_peace():
    game = table(ship("Owl", "A", "Athens"), ship("Lion", "A", "Athens", "cruiser", lasers=5))
    for _ in range(8):
        written(game)
        game.resolve()
    nation = game.view().nations["A"]
    assert nation.planets == ("Athens", "Delos", "Naxos")
    assert len(nation.ships) > 2
    assert not nation.stances
    assert game.planets["Athens"].skydock == 4


def test_a_caretaker_carries_on_a_war_with_a_fleet_kept_whole():
    game = table(ship("Owl", "A", "Athens"), ship("Lion", "A", "Athens", "cruiser"), wars=["AB"])
    game.give("A", "fleet Home add Owl Lion").resolve()
    assert moves(game) == ["move Home to East"]
    assert "move Home to Sparta siege" in moves(game.resolve(turns=2))


@pytest.mark.parametrize("player", [GAME.computer_orders, GAME.caretaker_orders])
def test_a_siege_is_relieved_before_anything_is_attacked(player):
    lion = ship("Lion", "A", "Middle", "destroyer", **ARMOURED)
    game = table(lion, ship("Spear", "B", "Athens"), wars=["AB"], options={"siege_delay": 3})
    game.give("B", "siege Athens").resolve()
    assert moves(game, player) == ["move Lion to Athens"]


def test_a_caretaker_keeps_the_guard_at_home_while_an_enemy_is_one_gate_away():
    def leaves(enemy_at):
        guard = ship("Lion", "A", "Athens", "destroyer", **ARMOURED)
        return moves(table(guard, ship("Spear", "B", enemy_at), wars=["AB"]))

    assert not leaves("Middle")
    assert leaves("Far") == ["move Lion to East"]


def test_a_caretaker_buys_nothing_that_would_stall_the_player_s_ship():
    """The ship takes 13/0 a turn against an income of 9/9, so the stock is needed later."""
    game = table(stock=(30, 30))
    game.give("A", "design X destroyer ablative 5 point-defense 5", "build X at Athens pay metals")
    game.resolve().edit("stock A 31 metals")
    assert "upgrade Athens" not in written(game)
    assert not game.warnings("A")


@pytest.mark.parametrize("player", [GAME.computer_orders, GAME.caretaker_orders])
def test_a_damaged_ship_goes_home_and_is_repaired(player):
    game = table(ship("Lion", "A", "Middle", "destroyer", damage=3))
    assert moves(game, player) == ["move Lion to Athens"]
    assert "repair Lion" in written(game.resolve(), player)


def hard(view, chance):
    return GAME.computer_orders(view, chance, "hard")


SETTLED = {name: {"owner": "C", "skydock": 1} for name in ("Delos", "Naxos")}


@pytest.mark.parametrize("level", GAME.levels)
@pytest.mark.parametrize("preset", ["printed", "standard"])
@pytest.mark.slow
def test_the_computer_s_orders_are_legal_and_fit_a_sheet_in_any_position(level, preset):
    for state, _ in positions(7, 16, preset=preset, slipways=2):
        for seat in GAME.acting(state):
            view = GAME.view(state, seat)
            given = GAME.computer_orders(view, Random(0), level)
            assert not GAME.sheet(view, given).faults
            assert [GAME.parse(str(order)) for order in given] == given


def test_it_sends_the_smallest_force_that_wins():
    lions = [ship(f"Lion{n}", "A", "East", "destroyer", **ARMOURED) for n in range(3)]
    game = table(*lions, ship("Spear", "B", "Sparta"), wars=["AB"], planets=SETTLED)
    assert [line for line in moves(game, hard) if "Sparta" in line] == [
        "move Lion0 to Sparta siege"
    ]


def seen_in_battle(game, *names):
    for name in names:
        game.state.ships[name].has_fought = True
    return game


def test_it_picks_no_fight_that_it_would_lose():
    guns = [ship(f"Gun{n}", "A", "East", lasers=5, missiles=1) for n in range(9)]
    game = table(*guns, ship("Wall", "B", "Sparta", "destroyer", **ARMOURED), wars=["AB"])
    assert not any("Sparta" in line for line in moves(seen_in_battle(game, "Wall"), hard))


@pytest.mark.parametrize(
    ("weapon", "armor"), [("bombers", "interceptors"), ("lasers", "reflective-coating")]
)
def test_it_designs_against_what_it_has_seen(weapon, armor):
    names = [f"Gun{n}" for n in range(12)]
    game = table(
        *(ship(name, "B", "Middle", **{weapon: 5}) for name in names), wars=["AB"], planets=SETTLED
    )
    written(seen_in_battle(game, *names), hard)
    queue = game.planned("A").secrets.queue
    armoured = [it.design for it in queue if it.kind == "construction" and it.design.armors]
    assert all(design.rating_of(Equipment(armor)) for design in armoured)
    assert any(design.defense for design in armoured)


def test_a_spent_ship_goes_to_resupply():
    game = table(ship("Lion", "A", "Middle", "destroyer", logistics=0), wars=["AB"])
    assert moves(game, hard) == ["move Lion to Athens"]


@pytest.mark.parametrize(("stronger", "answer"), [("B", "peace B"), ("A", "decline B")])
def test_it_accepts_only_a_peace_that_it_needs(stronger, answer):
    lions = [ship(f"Lion{n}", stronger, "Far", "destroyer", **ARMOURED) for n in range(4)]
    game = table(*lions, wars=["AB"]).give("B", "peace A").resolve()
    assert "peace B" not in written(game)
    assert answer in written(game, hard)


def test_it_keeps_its_word_for_five_to_twelve_turns():
    lions = [ship(f"Lion{n}", "A", "East", "destroyer", **ARMOURED) for n in range(4)]
    game = table(*lions, wars=["AB"]).edit("peace A with B", "remove planet Thebes")
    for _ in range(5):
        assert "war B" not in written(game, hard)
        game.pending.clear()
        game.resolve()
    assert "war B" in written(game.resolve(turns=7), hard)


@pytest.mark.parametrize(("suitor", "answer"), [("B", "ally B"), ("C", "decline C")])
def test_it_allies_against_a_runaway_leader_and_not_with_one(suitor, answer):
    game = table(planets={"Thebes": {"resources": "9/9", "skydock": 4}})
    assert answer in written(game.give(suitor, "ally A").resolve(), hard)


@pytest.mark.parametrize(
    ("offer", "answer"),
    [
        ("offer A 20 metals for 10 volatiles", "accept B"),
        ("offer A 10 metals for 20 volatiles", "decline B"),
        ("offer A 100 metals for planet Athens", "decline B"),
        ("offer A ship Hulk for 30 metals", "decline B"),
        ("give A ship Hulk", "accept B"),
    ],
)
def test_it_answers_an_offer_on_its_merits(offer, answer):
    game = table(ship("Hulk", "B", "Sparta", "cruiser")).give("B", offer).resolve()
    assert answer in written(game, hard)


def test_any_three_nations_have_three_characters():
    view = table().view()
    assert {character_of(view, nation) for nation in "ABC"} == set(Character)


def test_it_sees_the_lead_of_a_nation_that_has_not_yet_built():
    """C yields 14 to the others' 18, but could yield 56 to their 24."""
    game = table(planets={"Thebes": {"resources": "7/7"}})
    assert "ally B" in written(game.give("B", "ally A").resolve(), hard)


def test_it_takes_no_gift_that_would_fill_its_navy_with_junk():
    junk = [ship(f"Junk{n}", "C", "Thebes", defense=True) for n in range(11)]
    assert "decline C" in written(table(*junk).give("C", "give A planet Thebes").resolve(), hard)
