import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC
from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import copied, positions, ship, table


def two_fronts(**options):
    game = table(
        ship("Owl", "A", "Sparta", "destroyer", assault_pods=1),
        ship("Spear", "B", "Sparta", "destroyer"),
        ship("Tower", "B", "Sparta", defense=True),
        ship("Lark", "A", "Athens", "frigate"),
        ship("Sphinx", "C", "Athens", "frigate"),
        wars=["AB", "AC"],
        options=options,
    )
    return game.give("A", "siege Sparta")


def menu_orders(game, seat, planet):
    return [choice.order for choice in GAME.menu(game.view(seat), [planet]).choices]


def test_resolution_stops_after_movement():
    game = two_fronts(battles="live").give("A", "upgrade Athens").resolve()
    assert GAME.is_live(game.state)
    assert GAME.fronts(game.view(PUBLIC)) == {"Athens": "C", "Sparta": "A"}
    assert GAME.acting(game.state) == ("A", "C")
    assert (GAME.turn(game.state), game.planets["Athens"].skydock, game.dice.rolls) == (1, 3, [])
    assert "fixed" in game.refusal("A", "move Owl to Delos")


def test_a_battle_is_live_when_all_its_sides_prefer_it():
    game = two_fronts().give("A", "battles live").give("B", "battles live").resolve()
    assert GAME.fronts(game.view(PUBLIC)) == {"Sparta": "A"}


def test_the_menu_offers_shots_pods_retreat_and_hand_over():
    game = two_fronts(battles="live").resolve(1, 1, 1, 1)
    assert menu_orders(game, "A", "Sparta") == [
        "fire Owl at Spear",
        "fire Owl at Spear pods",
        "handover Sparta",
    ]
    assert menu_orders(game, "B", "Sparta") == ["handover Sparta"]
    assert menu_orders(game, "C", "Sparta") == menu_orders(game, PUBLIC, "Sparta") == []
    assert [c.value for c in GAME.choices(game.view("A"), ["fire", "owl", "at"])] == ["Spear"]
    game.apply("A", "fire owl at spear pods").apply("B", "fire Spear at Owl")
    assert menu_orders(game, "A", "Sparta") == [
        "fire Owl at Spear",
        "retreat Owl",
        "handover Sparta",
    ]
    assert game.apply("A", "retreat Owl").apply("B", "fire Spear at Owl").ships["Owl"].at == "East"


def test_the_siege_follows_the_battle_and_the_next_resolve_ends_the_turn():
    game = two_fronts(battles="live").resolve(8, 8, 6)
    game.apply("A", "fire Owl at Spear")
    assert menu_orders(game, "A", "Sparta")[0] == "fire Owl at Tower"
    game.apply("A", "fire Owl at Tower").apply("C", "handover Athens")
    assert (GAME.acting(game.state), game.planets["Sparta"].owner) == ((), "B")
    game.resolve()
    assert (GAME.is_live(game.state), GAME.turn(game.state)) == (False, 2)
    assert game.planets["Sparta"].owner == "A"


def test_a_side_may_hand_over_out_of_turn():
    game = two_fronts(battles="live").resolve(1, 1).apply("B", "handover Sparta")
    assert game.apply("A", "fire Owl at Spear").shots() == [("Owl", "Spear"), ("Spear", "Owl")]


def test_a_stamp_follows_one_battle_and_is_the_same_for_all():
    game = two_fronts(battles="live").resolve(1, 1)

    def stamps(planet):
        return {GAME.stamp(game.view(viewer), [planet]) for viewer in ("A", "B", PUBLIC)}

    sparta, athens = stamps("Sparta"), stamps("Athens")
    game.apply("A", "fire Owl at Spear")
    assert len(sparta) == 1
    assert stamps("Athens") == athens
    assert stamps("Sparta") != sparta


@pytest.mark.parametrize(
    ("seat", "order", "reason"),
    [
        ("B", "fire Spear at Owl", "belongs to Owl"),
        ("A", "fire Spear at Owl", "no ship of yours"),
        ("A", "fire Owl at Tower", "no target"),
        ("A", "retreat Owl", "round two"),
        ("C", "fire Sphinx at Lark pods", "no Assault Pods"),
        ("C", "handover Sparta", "no live battle"),
        ("A", "upgrade Athens", "fixed"),
    ],
)
def test_a_refused_choice_changes_nothing(seat, order, reason):
    game = two_fronts(battles="live").resolve()
    before = GAME.dump(game.state)
    with pytest.raises(Refusal, match=reason):
        game.apply(seat, order)
    assert (GAME.dump(game.state), game.dice.rolls) == (before, [])


def test_choices_belong_to_live_battles():
    game = two_fronts()
    assert "live battle" in game.refusal("A", "fire Owl at Spear")
    with pytest.raises(Refusal, match="not fighting"):
        game.apply("A", "fire Owl at Spear")


def outcome(state, dice):
    world = state.ships, state.planets, state.nations
    return world, sorted(dice.rolls, key=lambda roll: roll.label)


@pytest.mark.parametrize("seed", range(8))
def test_the_same_choices_give_the_same_result_and_dice_as_doctrine(seed):
    by_doctrine = two_fronts().resolve(seed=seed)
    live = two_fronts(battles="live").resolve(seed=seed)
    while fronts := GAME.fronts(live.view(PUBLIC)):
        planet = list(fronts)[-1]
        live.apply(fronts[planet], menu_orders(live, fronts[planet], planet)[0])
    GAME.resolve(live.state, {}, live.dice)
    assert outcome(live.state, live.dice) == outcome(by_doctrine.state, by_doctrine.dice)


@pytest.mark.parametrize("seed", range(3))
def test_finishing_the_fronts_gives_what_doctrine_would(seed):
    fought = 0
    for state, orders in positions(seed, 25, preset=("printed", "balanced")[seed % 2]):
        live, dice, live_dice = copied(state), LoadedDice(seed=seed), LoadedDice(seed=seed)
        live.options = live.options.changed({"battles": "live"})
        for each, its_dice in ((state, dice), (live, live_dice)):
            GAME.resolve(each, orders, its_dice)
            if GAME.is_live(each):
                fought += 1
                GAME.finish_fronts(each, its_dice)
                assert GAME.acting(each) == ()
                GAME.resolve(each, {}, its_dice)
        assert outcome(live, live_dice) == outcome(state, dice)
    assert fought
