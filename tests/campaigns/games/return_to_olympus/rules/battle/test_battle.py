import pytest

from campaigns.core.events import PUBLIC, Subject
from tests.campaigns.games.return_to_olympus.positions import ship, table

WALL = {"ablative": 5, "reflective_coating": 5}


def raid(*ships, **galaxy):
    """A's ships come from the Middle Gate to Delos, and so are the aggressors."""
    game = table(*ships, **{"wars": ["AB"]} | galaxy)
    return game.give("A", *(f"move {s['name']} to Delos" for s in ships if s["at"] == "Middle"))


def test_only_nations_at_war_fight():
    game = raid(ship("Owl", "A", "Middle"), ship("Spear", "B", "Delos"), wars=["AC"]).resolve()
    assert not game.view().battles


def test_the_later_arrival_fires_first_even_against_a_declaration():
    game = raid(ship("Owl", "A", "Middle"), ship("Spear", "B", "Delos"), wars=[])
    assert game.give("B", "war A").resolve(4).shots() == [("Owl", "Spear")]


def test_else_whoever_declared_war_even_at_its_own_planet():
    game = table(ship("Owl", "A", "Sparta"), ship("Spear", "B", "Sparta"))
    assert game.give("B", "war A").resolve(4).shots() == [("Spear", "Owl")]


def test_else_the_side_that_does_not_own_the_planet():
    game = table(ship("Owl", "A", "Athens"), ship("Spear", "B", "Athens"), wars=["AB"])
    assert game.resolve(4).shots() == [("Spear", "Owl")]


@pytest.mark.parametrize(("face", "first"), [(1, "Owl"), (2, "Spear")])
def test_else_by_a_roll(face, first):
    game = table(ship("Owl", "A", "Delos"), ship("Spear", "B", "Delos"), wars=["AB"])
    assert game.resolve(face, 4).shots()[0][0] == first


def test_sides_alternate_and_each_ship_fires_once_a_round():
    game = raid(
        *(ship(name, "A", "Middle", "destroyer") for name in ("A1", "A2", "A3")),
        *(ship(name, "B", "Delos", "destroyer") for name in ("B1", "B2")),
        options={"max_rounds": 1},
    ).resolve(1, 1, 1, 1, 1)
    assert [attacker for attacker, _ in game.shots()] == ["A1", "B1", "A2", "B2", "A3"]
    assert game.ships["A1"].at == "Middle"


def test_three_nations_rotate_and_fire_only_at_enemies():
    game = raid(
        ship("Owl", "A", "Middle", "frigate"),
        ship("Spear", "B", "Delos", "frigate"),
        ship("Sphinx", "C", "Delos", "frigate"),
        wars=["AB", "AC"],
    ).resolve(1, 1, 1, 1, 4, 4)
    assert game.shots() == [
        ("Owl", "Spear"),
        ("Spear", "Owl"),
        ("Sphinx", "Owl"),
        ("Owl", "Spear"),
        ("Sphinx", "Owl"),
    ]
    assert game.view().battles[0].victors == ("C",)


@pytest.mark.parametrize(("fire", "sides"), [("alternating", 4), ("simultaneous", 8)])
def test_a_die_step_is_lost_at_once_unless_fire_is_simultaneous(fire, sides):
    game = raid(
        ship("Owl", "A", "Middle"), ship("Spear", "B", "Delos", "destroyer"), options={"fire": fire}
    ).resolve(4, 4)
    assert [roll.sides for roll in game.dice.rolls] == [4, sides]


def test_simultaneous_fire_can_destroy_both():
    game = raid(
        ship("Owl", "A", "Middle"), ship("Spear", "B", "Delos"), options={"preset": "balanced"}
    )
    assert not game.resolve(2, 2).ships


def test_armour_never_heals():
    game = raid(ship("Owl", "A", "Middle"), ship("Spear", "B", "Delos", ablative=3)).resolve(1, 4)
    assert game.ships["Spear"].hull == 2


def test_when_nobody_can_do_damage_the_aggressor_withdraws():
    game = raid(ship("Owl", "A", "Middle", ablative=4), ship("Spear", "B", "Delos", ablative=4))
    game.resolve()
    assert [(each.at, each.logistics) for each in game.ships.values()] == [
        ("Middle", 1),
        ("Delos", 1),
    ]
    assert not game.dice.rolls


def test_a_battle_ends_after_twenty_rounds():
    game = raid(ship("Owl", "A", "Middle", ablative=3), ship("Spear", "B", "Delos", ablative=3))
    assert len(game.resolve(*[1] * 50).shots()) == 40
    assert game.ships["Owl"].at == "Middle"


def test_pods_that_stay_aboard_do_not_drag_out_a_deadlock():
    game = raid(
        ship("Owl", "A", "Middle", ablative=4, assault_pods=2),
        ship("Spear", "B", "Delos", ablative=4),
    )
    assert len(game.resolve().shots()) == 2


def test_without_logistics_a_ship_defends_but_starts_no_battle():
    spent = ship("Owl", "A", "Middle", logistics=0)
    assert not raid(spent, ship("Spear", "B", "Delos", logistics=0)).resolve().shots()
    game = raid(spent, ship("Spear", "B", "Delos")).resolve(1, 4)
    assert game.shots() == [("Spear", "Owl"), ("Owl", "Spear")]
    assert game.ships["Owl"].logistics == 0


def boarding(pods, *others, **defender):
    game = raid(
        ship("Owl", "A", "Middle", "frigate", assault_pods=2),
        ship("Spear", "B", "Delos", **defender),
        *others,
    )
    return game.give("A", f"doctrine Owl pods {pods}")


def test_a_kill_with_pods_is_a_prize_at_one_hull_and_no_logistics():
    game = boarding("first", interceptors=1).give("B", "fleet Guard add Spear").resolve(2)
    prize = game.ships["Spear"]
    assert (prize.nation, prize.hull, prize.logistics) == ("A", 1, 0)
    assert not game.view("B").secrets.fleets


def test_undeclared_pods_take_no_prize():
    assert "Spear" not in boarding("never").resolve(2).ships


def test_intercepted_pods_take_no_prize_and_are_gone_until_resupply():
    game = boarding("first", interceptors=2).resolve(4)
    assert "Spear" not in game.ships
    assert game.ships["Owl"].pods_lost
    assert not game.give("A", "move Owl to Athens").resolve().ships["Owl"].pods_lost


def test_pods_are_used_once_and_count_only_in_their_round():
    game = boarding("first", hull="frigate").resolve(1, 1, 1)
    assert game.told().count("launches") == 1
    assert "Spear" not in game.ships


def test_a_consort_s_kill_in_the_round_of_the_pods_is_a_capture():
    game = boarding("first", ship("Lark", "A", "Middle"), hull="frigate").resolve(1, 1, 1)
    assert game.shots()[-1] == ("Lark", "Spear")
    assert game.ships["Spear"].nation == "A"


def test_pods_kill_waits_for_a_shot_that_could_destroy():
    # 1d6 + 2 cannot take 10 hull, but can take the 4 that are left after a 6.
    game = boarding("kill", hull="cruiser").resolve(6, 1, 2)
    assert game.ships["Spear"].nation == "A"


def test_a_prize_takes_no_further_part():
    game = boarding("first", ship("Shield", "B", "Delos", "frigate")).resolve(1, 1, 6)
    assert game.shots() == [("Owl", "Spear"), ("Shield", "Owl"), ("Owl", "Shield")]


@pytest.mark.parametrize(
    ("mode", "target"),
    [("soonest", "Soft"), ("weakest", "Tough"), ("largest", "Large"), ("deadliest", "Fierce")],
)
def test_target_doctrine(mode, target):
    game = raid(
        ship("Owl", "A", "Middle", "frigate"),
        ship("Immune", "B", "Delos", "cruiser", damage=9, **WALL),
        ship("Tough", "B", "Delos", ablative=5),
        ship("Soft", "B", "Delos", "frigate"),
        ship("Large", "B", "Delos", "light-cruiser"),
        ship("Fierce", "B", "Delos", "destroyer", lasers=5),
    )
    if mode != "soonest":
        game.give("A", f"doctrine Owl target {mode}")
    assert game.resolve().shots()[0] == ("Owl", target)


def test_retreat_comes_from_round_two_after_one_parting_volley():
    game = raid(
        ship("Owl", "A", "Middle", "destroyer"),
        ship("B1", "B", "Delos", "frigate"),
        ship("B2", "B", "Delos", "frigate"),
    )
    game.give("A", "doctrine Owl retreat always").resolve(*[1] * 9)
    assert [attacker for attacker, _ in game.shots()] == ["Owl", "B1", "B2", "B1", "B2"]
    assert (game.ships["Owl"].at, game.ships["Owl"].hull) == ("Middle", 2)


@pytest.mark.parametrize(
    ("when", "shots"), [("damaged", 1), ("outmatched", 1), ("half", 3), ("never", 6)]
)
def test_retreat_doctrine(when, shots):
    game = raid(
        ship("Owl", "A", "Middle", "destroyer"), ship("Big", "B", "Delos", "cruiser", **WALL)
    )
    game.give("A", f"doctrine Owl retreat {when}").resolve(*[1] * 20)
    assert game.shots().count(("Owl", "Big")) == shots


def test_frozen_ships_stay():
    game = raid(ship("Owl", "A", "Middle", "frigate"), ship("Spear", "B", "Delos", "frigate"))
    game.give("B", "colonize Delos with Spear", "doctrine Spear retreat always").resolve(1, 1, 1, 4)
    assert game.planets["Delos"].owner == "B"


def test_retreat_can_be_ruled_out():
    game = raid(ship("Owl", "A", "Middle"), options={"retreat": "false"})
    assert "retreat=false" in game.refusal("A", "doctrine Owl retreat half")


def test_a_battle_is_told_in_its_planet_s_post_and_shows_the_designs():
    game = raid(ship("Owl", "A", "Middle", lasers=2), ship("Spear", "B", "Delos"))
    assert game.view(PUBLIC).ships["Owl"].design is None
    game.resolve(1)
    assert game.view(PUBLIC).ships["Owl"].design.loadout == "Lasers 2"
    post = [event for event in game.events if event.topic == "Delos"]
    assert [event.picture for event in post if event.picture] == [Subject("battle", "Delos")]
    assert [event.text for event in game.events if event.notable] == [
        "Battle of Delos (A against B): Victory for A. B lost Spear."
    ]


def test_an_intruder_without_logistics_cannot_drive_a_fleet_from_its_orbit():
    hulk = ship("Hulk", "A", "Middle", "destroyer", logistics=0, **WALL)
    game = raid(hulk, ship("Spear", "B", "Delos", "destroyer", **WALL)).resolve()
    assert (game.ships["Hulk"].at, game.ships["Spear"].at) == ("Middle", "Delos")


def test_among_like_targets_the_first_is_chosen_and_then_the_wounded():
    """Each shot does 1: a Frigate has 4, so the one already hit is the soonest destroyed."""
    ours = [ship(f"A{n}", "A", "Middle", "frigate") for n in range(3)]
    theirs = [ship(f"B{n}", "B", "Delos", "frigate") for n in range(3)]
    game = raid(*ours, *theirs).resolve(*[1] * 12)
    aimed_at = [target for attacker, target in game.shots() if attacker.startswith("A")]
    assert aimed_at[:6] == ["B0"] * 4 + ["B1"] * 2
