import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.return_to_olympus.model.resources import Price, Resource, Resources
from tests.campaigns.games.return_to_olympus.positions import ship, table

BARREN = {"Athens": {"resources": "0/0"}}
FRIGATE = "design F frigate ablative 4"  # 4/0 and 2 of either, for two turns


@pytest.mark.parametrize(
    ("stock", "pay", "cost"),
    [
        ((20, 5), None, (12, 3)),
        ((12, 9), None, (9, 6)),
        ((11, 4), None, (11, 4)),
        ((10, 5), None, (10, 5)),
        ((20, 5), Resource.VOLATILES, (9, 6)),
    ],
)
def test_the_either_share(stock, pay, cost):
    assert Price(Resources(9, 3), 3).charge(Resources(*stock), pay) == Resources(*cost)


def test_a_stalled_ship_takes_nothing_and_keeps_its_progress():
    game = table(planets=BARREN, stock=(8, 0))
    game.give("A", FRIGATE, "build F at Athens name New pay metals")
    assert game.warnings("A") == ["New stalls on turn 2, 4 Metals short."]
    game.resolve(turns=3)
    assert (game.stock("A"), game.queue("A")[0].turns_done) == ((2, 0), 1)
    assert "stalled, 4 Metals short" in game.told("A")
    assert "New" in game.edit("grant A 4 metals").resolve().ships


@pytest.mark.parametrize(("orders", "built"), [([], "One"), (["prioritize Two"], "Two")])
def test_the_oldest_work_is_paid_first_unless_reordered(orders, built):
    game = table(planets=BARREN, stock=(18, 0))
    game.give("A", FRIGATE, "build F at Athens name One", "build F at Athens name Two").resolve()
    game.give("A", "design C corvette", "build C at Athens name Three", *orders).resolve()
    assert list(game.ships) == [built]


def test_an_unaffordable_order_is_kept_with_a_warning_then_fails():
    game = table(stock=(0, 20)).give("A", "upgrade Athens")
    assert game.warnings("A") == ["Skydock 4 at Athens fails on turn 1: 9 Metals short."]
    game.resolve()
    assert (game.stock("A"), game.planets["Athens"].skydock, game.queue("A")) == ((18, 38), 3, ())
    assert [event.audience for event in game.events if event.notable] == [("A",)]


def test_cancelling_refunds_nothing():
    game = table(planets=BARREN).give("A", FRIGATE, "build F at Athens name New").resolve()
    game.give("A", "cancel New").resolve()
    assert (game.stock("A"), game.ships) == ((96, 98), {})


def test_a_skydock_builds_only_up_to_its_rating():
    game = table(planets={"Delos": {"owner": "A"}}).give("A", "design Justice destroyer")
    assert game.refusal("A", "build Justice at Delos") == (
        "Justice is a Destroyer and needs Skydock 3 (rule 3a); Delos has Skydock 1. "
        "Athens can build it."
    )
    assert "Skydock 2" in game.give("A", "design C corvette").refusal("A", "build C at Delos")
    assert "not yours" in game.refusal("A", "build C at Sparta")


def test_slipways():
    orders = (FRIGATE, "build F at Athens", "build F at Athens")
    assert len(table().give("A", *orders).resolve(turns=2).ships) == 2
    assert "slipways" in table(options={"slipways": 1}).give("A", *orders[:2]).refusal(
        "A", orders[2]
    )


@pytest.mark.parametrize(
    ("design", "reason"),
    [
        ("corvette lasers 4 ablative 3", "Rating 6"),
        ("cruiser lasers 6", "1 to 5"),
        ("cruiser lasers 0", "1 to 5"),
        ("cruiser lasers 1 lasers 2", "twice"),
        ("cruiser lazers 1", "Did you mean lasers?"),
        ("gunboat lasers 1", "hull class must follow"),
    ],
)
def test_illegal_designs(design, reason):
    assert reason in table().refusal("A", f"design X {design}")


def test_the_armour_cap():
    game = table(options={"preset": "balanced"}).give("A", "design X corvette ablative 3")
    assert "armor_cap" in game.refusal("A", "design Y corvette ablative 4")
    game.give("A", "design Z corvette defense ablative 4")


def test_a_ship_keeps_the_design_it_was_laid_down_with():
    game = table().give("A", FRIGATE, "build F at Athens name New")
    assert "Withdraw" in game.refusal("A", "retire F")
    assert "Withdraw" in game.refusal("A", "design F frigate lasers 1")
    game.resolve().give("A", "design F frigate lasers 1")
    assert "replaces" in game.warnings("A")[0]
    assert game.resolve().ships["New"].design.loadout == "Ablative 4"
    assert not game.give("A", "retire F").resolve().view("A").secrets.blueprints


def test_names_and_registries_are_suggested_and_unique_in_a_nation():
    game = table(ship("Owl", "A", "Athens")).give("A", FRIGATE, *["build F at Athens"] * 2)
    first, second = game.pending["A"][1:]
    assert first.name != second.name
    assert (first.registry, second.registry) == ("FF-02", "FF-03")
    assert "already" in game.refusal("A", "build F at Athens name owl")
    assert "already" in game.refusal("A", "build F at Athens registry ff-02")


def test_a_name_that_a_foreign_ship_bears_gains_a_numeral():
    game = table()
    for seat, home in (("B", "Sparta"), ("A", "Athens")):
        game.give(seat, "design C corvette", f"build C at {home} name Argo")
    assert {n: s.nation for n, s in game.resolve().ships.items()} == {"Argo": "A", "Argo II": "B"}


def test_renaming_keeps_the_ship_in_its_fleet_and_dock():
    game = table(ship("Owl", "A", "Athens", damage=1))
    game.give("A", "fleet Home add Owl", "rename Owl to Night Owl", "repair Owl").resolve(turns=2)
    assert game.ships["Night Owl"].hull == 2
    assert game.view("A").secrets.fleets["Home"].ships == ("Night Owl",)


def test_repair_costs_two_a_die_step_once_and_takes_logistics_in_turns():
    game = table(ship("Owl", "A", "Athens", "destroyer", damage=5), planets=BARREN)
    game.give("A", "repair Owl pay volatiles").resolve()
    assert "in dock" in game.refusal("A", "move Owl to Delos")
    assert [game.resolve().ships["Owl"].hull for _ in range(2)] == [1, 6]
    assert game.stock("A") == (100, 96)


def test_repair_needs_damage_and_an_own_skydock_that_supports_the_class():
    game = table(
        ship("Big", "A", "Athens", "cruiser", damage=2),
        ship("Guest", "A", "Sparta", damage=1),
        ship("Whole", "A", "Athens"),
        allies=["AB"],
    )
    assert "needs Skydock 4" in game.refusal("A", "repair Big")
    assert "your Skydocks" in game.refusal("A", "repair Guest")
    assert "not damaged" in game.refusal("A", "repair Whole")


def test_resupply_at_own_and_allied_skydocks_that_support_the_class():
    game = table(
        ship("Home", "A", "Athens", logistics=0),
        ship("Ally", "A", "Sparta", logistics=0),
        ship("Big", "A", "Athens", "cruiser", logistics=0),
        ship("Gate", "A", "West", logistics=0),
        ship("Stranger", "C", "Athens", logistics=0),
        allies=["AB"],
    ).resolve()
    assert [each.logistics for each in game.ships.values()] == [2, 2, 0, 0, 0]


def great_docks():
    return table(
        planets={
            "Athens": {"skydock": 5},
            "Delos": {"owner": "A", "skydock": 4},
            "Naxos": {"owner": "A", "skydock": 4},
        }
    )


def test_one_skydock_5_and_one_6_with_pending_upgrades_counted():
    game = great_docks()
    assert "only one Skydock 5" in game.refusal("A", "upgrade Delos")
    game.give("A", "upgrade Athens", "upgrade Delos")
    assert "only one Skydock 5" in game.refusal("A", "upgrade Naxos")
    assert "one level a turn" in game.refusal("A", "upgrade Delos")
    game.resolve()
    assert [game.planets[name].skydock for name in ("Athens", "Delos")] == [6, 5]
    assert "only one Skydock 6" in game.refusal("A", "upgrade Delos")
    assert "highest" in game.refusal("A", "upgrade Athens")


def test_a_5_is_not_freed_by_an_upgrade_that_fails():
    game = great_docks().edit("stock A 20 metals, 20 volatiles")
    game.give("A", "upgrade Athens", "upgrade Delos").resolve()
    assert [game.planets[name].skydock for name in ("Athens", "Delos")] == [5, 4]


def test_colonising_needs_a_ship_that_is_there_and_stays():
    game = table(ship("Owl", "A", "Athens"), ship("Lark", "A", "Delos"))
    game.give("A", "move Owl to Delos")
    assert "when the turn opens" in game.refusal("A", "colonize Delos with Owl")
    assert "already belongs" in game.refusal("A", "colonize Athens with Owl")
    game.give("A", "move Lark to Naxos")
    assert "hold" in game.refusal("A", "colonize Delos with Lark")
    game.give("A", "hold Lark", "colonize Delos with Lark")
    assert "frozen" in game.refusal("A", "move Lark to Naxos")
    assert game.resolve().stock("A") == (109 - 2 + 10, 109 - 4 + 11)
    assert [event.audience for event in game.events if event.notable] == [PUBLIC]


def rivals(**galaxy):
    game = table(ship("Owl", "A", "Delos"), ship("Spear", "B", "Delos"), **galaxy)
    return game.give("A", "colonize Delos with Owl").give("B", "colonize Delos with Spear")


def test_rival_colonies_all_fail_and_are_refunded():
    game = rivals().resolve()
    assert (game.planets["Delos"].owner, game.stock("A"), game.stock("B")) == (
        None,
        (118, 118),
        (118, 118),
    )


def test_the_coloniser_that_survives_a_battle_gets_the_planet():
    game = rivals().give("B", "war A").resolve(4)
    assert (game.planets["Delos"].owner, game.stock("A")) == ("B", (118, 118))


def test_a_new_5_waits_while_the_old_one_s_upgrade_is_besieged():
    game = great_docks().edit("add ship Spear corvette for B at Athens", "rule siege_delay=5")
    game.resolve().give("A", "upgrade Athens", "upgrade Delos")
    game.give("B", "war A", "siege Athens").resolve()
    assert [game.planets[name].skydock for name in ("Athens", "Delos")] == [5, 4]
    game.give("B", "lift Athens").resolve()
    assert [game.planets[name].skydock for name in ("Athens", "Delos")] == [6, 5]


def test_a_ship_from_abroad_keeps_its_name_and_gets_a_registry_of_its_own():
    game = table(ship("Owl", "A", "Athens"), ship("Spear", "B", "Sparta"))
    game.give("A", "fleet Spear add Owl").give("B", "give A ship Spear").resolve()
    game.give("A", "accept B").resolve()
    assert [each.registry for each in game.ships.values()] == ["CV-01", "CV-02"]
    assert list(game.view("A").secrets.fleets) == ["Spear II"]


def test_an_unreadable_order_is_shown_its_form():
    assert table().refusal("A", "colonise Delos").endswith("Write: colonize PLANET with SHIP")
