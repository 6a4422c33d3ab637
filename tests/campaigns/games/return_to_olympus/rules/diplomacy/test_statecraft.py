"""Diplomacy, trade and victory."""

import pytest

from campaigns.core.errors import Illegal
from campaigns.core.events import PUBLIC
from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import Table, scenario, ship, table


def stance(game):
    nations = game.view(PUBLIC).nations
    assert nations["A"].stance("B") == nations["B"].stance("A")
    return nations["A"].stance("B")


@pytest.mark.parametrize(
    ("galaxy", "ours", "theirs", "after"),
    [
        ({}, "war B", None, "war"),
        ({}, "ally B", None, "neutral"),
        ({}, "ally B", "ally A", "allied"),
        ({}, "ally B", "war A", "war"),
        ({}, "war B", "ally A", "war"),
        ({"wars": ["AB"]}, "peace B", None, "war"),
        ({"wars": ["AB"]}, "peace B", "peace A", "neutral"),
        ({"wars": ["AB"]}, "ally B", "peace A", "neutral"),
        ({"allies": ["AB"]}, "peace B", None, "neutral"),
        ({"allies": ["AB"]}, "peace B", "war A", "war"),
    ],
)
def test_war_takes_one_side_and_treaties_take_both(galaxy, ours, theirs, after):
    game = table(**galaxy).give("A", ours).give("B", *filter(None, [theirs]))
    assert stance(game.resolve()) == after


@pytest.mark.parametrize(("wait", "after"), [(1, "allied"), (2, "neutral")])
def test_a_proposal_is_private_and_stands_for_one_turn(wait, after):
    game = table().give("A", "ally B").resolve()
    assert "ally A" in game.told("B")
    assert "alliance" not in game.told("C")
    assert stance(game.resolve(turns=wait - 1).give("B", "ally A").resolve()) == after


def test_a_gift_arrives_in_time_to_be_spent():
    game = table(stock=(0, 0)).give("A", "give B 9 metals, 9 volatiles")
    game.give("B", "upgrade Sparta").resolve()
    assert (game.stock("A"), game.stock("B")) == ((9, 9), (12, 12))
    assert "Metals" not in game.told(PUBLIC)


def accepted(game, sender, receiver, goods):
    """The turn after a gift was offered, with the receiver's consent written."""
    return (
        game.give(sender, f"give {receiver} {goods}").resolve().give(receiver, f"accept {sender}")
    )


def test_a_planet_goes_at_the_end_of_the_turn_with_its_defenses_but_not_its_queue():
    game = table(ship("Owl", "A", "Delos"), ship("Tower", "A", "Athens", defense=True))
    assert "only with its planet" in game.refusal("A", "give B ship Tower")
    accepted(game, "A", "B", "ship owl planet athens")
    game.give("A", "design X frigate", "build X at Athens", "move Owl to Naxos").resolve()
    assert [(each.nation, each.at) for each in game.ships.values()] == [
        ("B", "Naxos"),
        ("B", "Athens"),
    ]
    assert (game.planets["Athens"].owner, game.planets["Athens"].skydock) == ("B", 3)
    assert not game.queue("A")
    assert not game.queue("B")


@pytest.mark.parametrize("reply", [[], ["decline A"]])
def test_no_ship_or_planet_is_forced_on_anyone(reply):
    game = table(ship("Owl", "A", "Athens"), stock=(0, 0))
    game.give("A", "give B ship Owl, 5 metals", "give B planet Athens").resolve()
    assert "5 Metals, the ship Owl and the planet Athens as a gift" in game.told("B")
    game.give("B", *reply).resolve()
    assert (game.ships["Owl"].nation, game.planets["Athens"].owner) == ("A", "A")
    assert game.stock("A") == game.stock("B") == (27, 27)


def test_a_gift_that_needs_consent_is_the_one_offer_to_its_nation():
    game = table(ship("Owl", "A", "Athens")).give("A", "give B ship Owl", "give B 1 metals")
    assert "only one" in game.refusal("A", "offer B 1 metals for 1 volatiles")


@pytest.mark.parametrize(("delay", "owner"), [(0, "C"), (2, "A")])
def test_no_planet_is_given_away_to_dodge_a_siege(delay, owner):
    game = table(ship("Doom", "C", "West"), wars=["AC"], options={"siege_delay": delay})
    accepted(game, "A", "B", "planet Athens, 9 metals").give("C", "move Doom to Athens siege")
    assert game.resolve().planets["Athens"].owner == owner
    assert "failed" in game.told("B")
    assert game.stock("B") == (127, 127)


@pytest.mark.parametrize(("reply", "word"), [([], "let pass"), (["decline A"], "declined")])
def test_a_proposal_that_is_turned_down_is_answered(reply, word):
    game = table().give("A", "ally B").resolve()
    assert "ally A" in game.refusal("B", "accept A")
    assert f"B {word} your proposal of an alliance." in game.give("B", *reply).resolve().told("A")


def offered():
    return table(ship("Owl", "A", "Athens")).give("A", "offer B ship Owl, 1 volatile for 20 metals")


@pytest.mark.parametrize("reply", ["accept A", "offer A 20 metals for 1 volatile, ship Owl"])
def test_an_offer_is_shown_after_the_turn_and_stands_for_the_next(reply):
    game = offered()
    assert "No offer" in game.refusal("B", "accept A")
    game.resolve()
    assert "accept A" in game.told("B")
    assert "offer" not in game.told("C")
    game.give("B", reply).resolve()
    assert (game.ships["Owl"].nation, game.stock("A"), game.stock("B")) == (
        "B",
        (147, 126),
        (107, 128),
    )


@pytest.mark.parametrize(("orders", "word"), [([], "let pass"), (["decline A"], "declined")])
def test_an_offer_lapses(orders, word):
    game = offered().resolve().give("B", *orders).resolve()
    assert word in game.told("A")
    assert "No offer" in game.refusal("B", "accept A")


def test_matching_offers_settle_at_once():
    game = offered().give("B", "offer A 20 metals for ship Owl, 1 volatiles").resolve()
    assert (game.ships["Owl"].nation, game.stock("A")) == ("B", (138, 117))


def test_a_trade_is_settled_whole_or_not_at_all():
    game = offered().resolve().edit("stock B 19 metals").give("B", "accept A")
    assert "cannot pay" in game.warnings("B")[0]
    game.resolve()
    assert (game.ships["Owl"].nation, game.stock("A"), game.stock("B")) == (
        "A",
        (127, 127),
        (28, 127),
    )
    assert "19" not in game.told("A")


def test_nothing_is_passed_on_in_the_turn_it_is_received():
    game = table(stock=(0, 0)).give("A", "give B 9 metals").give("B", "give C 18 metals").resolve()
    assert game.stock("C") == (2, 2)


def test_nothing_is_given_twice_and_no_gift_makes_a_second_skydock_5():
    game = table(planets={"Athens": {"skydock": 5}, "Sparta": {"skydock": 5}})
    assert accepted(game, "A", "B", "planet Athens").resolve().planets["Athens"].owner == "A"
    game.give("B", "offer A 1 metals for planet Athens").resolve().give("A", "accept B")
    assert "already" in game.refusal("A", "give C planet Athens")


def test_a_nation_is_out_with_no_planet_and_no_ship():
    game = accepted(table(ship("Sphinx", "C", "Far")), "C", "A", "planet Thebes").resolve()
    assert GAME.acting(game.state) == ("A", "B", "C")
    accepted(game, "C", "A", "ship Sphinx").resolve()
    assert GAME.acting(game.state) == ("A", "B")
    assert "out of the game" in game.refusal("C", "war A")


def test_the_last_alliance_standing_wins():
    game = Table(scenario(allies=["AB", "AC", "BC"])).resolve()
    assert GAME.result(game.state) is None
    result = GAME.result(accepted(game, "C", "A", "planet Thebes").resolve().state)
    assert (result.winner, result.allies) == ("A", ("B",))
    assert GAME.acting(game.state) == ()
    with pytest.raises(Illegal, match="over"):
        game.resolve()


def test_sixty_percent_of_the_planets_wins():
    game = Table(scenario(ship("Owl", "A", "Naxos"), planets={"Delos": {"owner": "A"}})).resolve()
    assert GAME.result(game.state) is None
    assert GAME.result(game.give("A", "colonize Naxos with Owl").resolve().state).winner == "A"


@pytest.mark.parametrize(("orders", "winner"), [([], None), (["upgrade Sparta"], "B")])
def test_the_highest_output_after_turn_40_wins(orders, winner):
    game = Table(scenario()).resolve(turns=39)
    assert GAME.result(game.state) is None
    assert GAME.result(game.give("B", *orders).resolve().state).winner == winner


def test_victory_conditions_can_be_changed():
    game = Table(scenario(planets={"Delos": {"owner": "A"}}), victory="40%")
    assert GAME.result(game.resolve().state).winner == "A"


def test_an_offer_follows_a_ship_that_is_renamed():
    game = table(ship("Owl", "A", "Athens"), ship("Spear", "B", "Sparta"))
    game.give("A", "offer B ship Owl for ship Spear", "rename Owl to Hawk")
    game.give("B", "rename Spear to Lance").resolve().give("B", "accept A").resolve()
    assert (game.ships["Hawk"].nation, game.ships["Lance"].nation) == ("B", "A")


def test_the_forecast_knows_a_gift_that_the_skydock_limit_forbids():
    game = table(planets={"Athens": {"skydock": 5}, "Sparta": {"skydock": 5}})
    accepted(game, "A", "B", "planet Athens")
    assert "B may have only one Skydock 5" in game.warnings("B")[0]
    assert game.panel("B")["Forecast"][-1] == "Turn 3 opens with 145/145 in stock."
    assert game.resolve().stock("B") == (145, 145)


def test_the_forecast_counts_the_income_of_a_planet_that_is_ceded():
    game = accepted(table(), "A", "B", "planet Athens")
    assert game.panel("B")["Forecast"][-1] == "Turn 3 opens with 136/136 in stock."
    assert game.resolve().stock("B") == (136, 136)


def test_the_forecast_knows_an_offer_whose_goods_are_gone():
    game = table(ship("Owl", "A", "Athens"))
    game.give("A", "offer B ship Owl for 5 metals", "scrap Owl").resolve()
    assert "A could not deliver" in game.give("B", "accept A").warnings("B")[0]
    assert game.panel("B")["Forecast"][-1] == "Turn 3 opens with 127/127 in stock."
    assert game.resolve().stock("B") == (127, 127)


@pytest.mark.parametrize(
    ("goods", "work"),
    [("ship Owl", "Colony on Delos"), ("planet Athens", "Ram (Frigate) at Athens")],
)
def test_a_trade_that_ends_work_gets_a_warning(goods, work):
    game = table(ship("Owl", "A", "Delos")).give("B", f"offer A 1 metals for {goods}").resolve()
    game.give("A", "colonize Delos with Owl", "design X frigate", "build X at Athens name Ram")
    warnings = game.give("A", "accept B").warnings("A")
    assert [line.partition(" will be called off")[0] for line in warnings] == [work]


def test_paused_upgrades_are_reported_and_refunded_if_a_gift_takes_their_place():
    docks = {"Athens": {"skydock": 5}, "Delos": {"owner": "A", "skydock": 4}}
    docks |= {"Thebes": {"skydock": 6}}
    game = table(
        ship("Spear", "B", "Athens"), planets=docks, wars=["AB"], options={"siege_delay": 5}
    )
    game.give("A", "upgrade Athens", "upgrade Delos").give("B", "siege Athens").resolve()
    assert "Skydock 6 at Athens is paused by the siege." in game.told("A")
    assert "Skydock 5 at Delos is paused until Athens is no longer" in game.told("A")
    metals, volatiles = accepted(game, "C", "A", "planet Thebes").stock("A")
    game.resolve()
    assert not game.queue("A")
    # The refunds for Athens and Delos, then the income of Delos and Thebes.
    assert game.stock("A") == (metals + 30 + 8 + 4 + 6, volatiles + 30 + 16 + 8 + 6)


def test_a_planet_s_defenses_count_towards_the_limit_on_ships():
    towers = [ship(f"T{n}", "A", "Athens", defense=True) for n in range(300)]
    game = accepted(table(*towers, ship("Spear", "B", "Sparta")), "A", "B", "planet Athens")
    assert "may have 300 ships" in game.resolve().told("B")
    assert game.planets["Athens"].owner == "A"
