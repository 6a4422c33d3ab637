"""Play by tapping, and autocomplete."""

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games.ice_war.game import GAME
from tests.campaigns.games.ice_war.positions import FAR_RAIDER, new_game, position, stack


def tap(game, seat, *labels):
    """Choose by the start of each label. Plays the order reached, or returns the menu."""
    path = []
    for label in labels:
        choices = GAME.menu(game.view(seat), path).choices
        choice = next(choice for choice in choices if choice.label.startswith(label))
        if choice.order:
            game.play(f"{seat}: {choice.order}")
            return choice.order
        path.append(choice.value)
    return GAME.menu(game.view(seat), path)


def test_the_builder_shows_points_and_counter_limits():
    game = new_game()
    tap(game, "us", "Buy units", "Tank", "Tank ×8")
    shop = tap(game, "us", "Buy reinforcements")
    assert "Points left: 14 of 30" in shop.prompt
    assert (shop.choices[0].label, shop.choices[0].detail) == (
        "Tank 6-3 T",
        "1 point, 2 of 10 left",
    )
    assert len(tap(game, "us", "Buy reinforcements", "Tank").choices) == 2


def test_a_ready_made_force_is_taken_adjusted_and_confirmed():
    game = new_game()
    tap(game, "us", "Take a ready-made", "Garrison")
    assert (
        tap(game, "us", "Place, load", "T-a", "Place it", "Column 12", "1215") == "place T-a 1215"
    )
    assert tap(game, "us", "Place, load", "H-a", "Load I-a") == "load I-a on H-a"
    assert tap(game, "us", "Ready") == "done"


def test_the_public_has_no_menu_and_the_waiting_seat_only_standing_orders():
    game = position(*stack("0505"))
    assert not GAME.menu(game.view(PUBLIC), []).choices
    assert [choice.label for choice in tap(game, "us").choices] == ["Standing orders"]
    assert tap(game, "us", "Standing", "Losses: ask") == "standing losses ask"


def test_the_stacks_destinations_say_where_it_would_be_found():
    game = position(*stack("0503", "A armored-sled"), "us O outpost 0508")
    notes = {
        choice.value: choice.detail
        for choice in tap(game, "esa", "The hidden", "Column 05").choices
    }
    assert (notes["0505"], notes["0506"]) == (
        "ice, 2 hexes, unseen",
        "ice, 3 hexes, located by an outpost",
    )
    assert "leaves the stack" in tap(game, "esa", "A Armored").prompt


def test_a_unit_with_nowhere_to_go_is_not_offered():
    game = position("us T tank 0505", FAR_RAIDER, at="us move", tundra="0505")
    assert game.suggested("move") == []


def test_an_attack_shows_its_odds_and_chances_first():
    units = "us T tank 0505", "us I infantry 0507", "esa A armored-sled 0506"
    menu = tap(position(*units, at="us fire", tundra="0505"), "us", "T Tank", "0506", "Add I")
    assert "10 against 5, odds 2-1\n1–2: defenders eliminated (33%)" in menu.prompt
    assert "on 1–6 it is water (100%)" in menu.prompt


def test_a_stack_is_attacked_in_parts():
    attackers = [f"esa E{n} tank 0505" for n in (1, 2, 3)]
    defenders = "us T1 tank 0506", "us T2 tank 0506", "us H hovercraft 0506"
    game = position(*attackers, *defenders, at="esa fire", fill="mud")
    order = tap(game, "esa", "Attack a stack", "0506", "T1", "H", "Nobody", "T1", "Attack")
    assert order == "attack T1 T2 with E1 then H with E2"


def test_a_mirv_is_aimed_and_answered():
    units = "us P orbital-platform missiles.small-mirv=1", *stack("0505")
    game = position(*units, at="us missile", options="missile_types", dice=[1])
    tap(game, "esa", "Standing", "Antimissiles: ask")
    tap(game, "us", "P Orbital", "Column 05", "0505", "0505 0606 0506")
    tap(game, "us", "Launch 1")
    assert tap(game, "esa", "Add 0505", "Fire at 0505") == "intercept 0505"


def test_losses_are_picked_one_by_one():
    units = "esa A tank 0505", "us T tank 0506", "us I infantry 0506", "us H hovercraft 0506"
    game = position(*units, FAR_RAIDER, at="esa fire", fill="mud", dice=[4])
    game.play("us: standing losses ask\nesa: attack 0506 with A")
    assert tap(game, "us", "I Infantry", "H Hovercraft") == "lose I H"


@pytest.mark.parametrize(
    ("at", "words", "expected"),
    [
        ("missile", "launch", ["M"]),
        ("missile", "launch m", ["missile"]),
        ("missile", "launch m missile at 0506", []),
        ("move", "move", ["0505", "M", "S"]),
        ("move", "unload", ["S"]),
        ("move", "standing vertols", ["located", "always", "never", "ask"]),
        ("fire", "attack O with", ["M", "S"]),
        ("fire", "attack 0506 with M", ["S"]),
        ("fire", "move", []),
    ],
)
def test_autocomplete(at, words, expected):
    units = "esa M missile-sled 0505 missiles=1", "esa S sled-transport 0505", "us O outpost 0506"
    game = position(*units, "esa I infantry aboard=S", at=f"esa {at}")
    assert game.suggested(*words.split()) == expected
