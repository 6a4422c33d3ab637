"""Nations' faces, and planets' names."""

import pytest

import renderers
from campaigns.core.events import BOARD, PUBLIC, Subject
from campaigns.games.return_to_olympus.game import GAME
from tests.campaigns.games.return_to_olympus.positions import ship, table


def test_a_face_is_its_owners_at_once_and_everyones_after_the_turn():
    game = table().give("A", "color Silver", "emblem bolt", "motto Slow, but sure", 'leader "Ann"')
    assert game.planned("A").nations["A"].look == ("silver", "bolt")
    assert game.view("B").nations["A"].look == ("blue", "triangle")
    face = game.resolve().view(PUBLIC).nations["A"].face
    assert (face.colour, face.motto, face.leader) == ("silver", "Slow, but sure", "Ann")


def test_the_map_and_the_card_take_the_chosen_colour():
    plain, chosen = table().resolve(), table().give("A", "colour pink").resolve()
    for subject in (BOARD, Subject("nation", "A")):
        before, after = (
            renderers.draw(GAME.id, it.view(PUBLIC), subject)[0] for it in (plain, chosen)
        )
        assert before.data != after.data
    assert "a banner in pink, with a triangle" in after.alt


def test_no_two_nations_share_a_colour():
    game = table()
    assert "Another nation has amber" in game.refusal("A", "colour amber")
    game.give("A", "colour pink").give("B", "colour pink", "motto Ours").resolve()
    game.edit("add pirates P at Far")
    assert len({it.look.colour for it in game.view().nations.values()}) == 4
    assert game.view().nations["B"].face.motto == "Ours"


def test_text_past_its_limit_is_refused():
    assert "may have 100 characters, not 101" in table().refusal("A", "motto " + "x" * 101)


def test_a_renamed_planet_keeps_its_work_its_ships_and_those_bound_for_it():
    game = table(ship("Owl", "A", "Athens"), ship("Slow", "B", "Sparta", "dreadnaught"))
    game.give("A", "design F destroyer", "build F at Athens name Fox", "rally Athens to Delos")
    game.give("A", "name Athens as New Attica", "describe Athens as Olives, mostly.")
    game.give("B", "move Slow to Athens").resolve()
    assert game.planets["New Attica"].description == "Olives, mostly."
    assert "Athens" not in game.planets
    game.resolve(turns=4)
    assert [game.ships[it].at for it in ("Owl", "Slow", "Fox")] == ["New Attica"] * 2 + ["Delos"]


def test_an_edit_that_was_written_for_the_old_name_still_finds_the_planet():
    game = table().give("A", "name Athens as Attica").resolve()
    assert game.edit("conquer Athens for B").planets["Attica"].owner == "B"
    assert "is or was called" in game.refusal("C", "name Thebes as Athens")


def test_a_planet_that_is_fought_over_keeps_its_name():
    ships = ship("Owl", "A", "Athens", "cruiser"), ship("Foe", "B", "West")
    game = table(*ships, wars=["AB"]).give("A", "name Athens as Attica")
    assert "Athens keeps its name" in game.give("B", "move Foe to Athens").resolve().told("A")


def test_a_contested_planet_does_not_fall_until_its_siege_is_resumed():
    game = table(ship("Foe", "B", "Athens"), wars=["AB"]).edit("siege Athens stayed")
    game.give("B", "siege Athens").resolve(turns=3)
    assert (game.planets["Athens"].owner, game.planets["Athens"].besieged) == ("A", True)
    assert game.edit("siege Athens resumed").resolve().planets["Athens"].owner == "B"


def test_besiegers_that_withdraw_go_to_the_gate_and_stay_there():
    game = table(ship("Foe", "B", "Athens"), wars=["AB"]).edit("siege Athens stayed")
    game.give("B", "siege Athens").resolve().edit("siege Athens lifted").resolve()
    assert (game.ships["Foe"].at, game.planets["Athens"].besieged) == ("West", False)


@pytest.mark.parametrize("device", ["an hourglass", "bars"])
def test_a_cards_description_names_its_emblem_in_good_english(device):
    view = table().give("A", f"emblem {device.split()[-1]}").resolve().view(PUBLIC)
    assert f"with {device}." in renderers.draw(GAME.id, view, Subject("nation", "A"))[0].alt
