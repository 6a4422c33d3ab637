"""Play by tapping, autocomplete, and the notation."""

from random import Random

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal, Stale
from campaigns.core.events import PUBLIC
from campaigns.games.olympica.game import GAME
from tests.campaigns.games.olympica.positions import position, scenario

WARREN = {"mouth": "1210", "deep": "1211 1212", "incline": "1210", "cliff": "1509"}
RAID = "T1 1408, H1 1410, H2 1210u, L1 1311, F1 1010, B1 1211, H3, H4, H5"
WEB = "G 1413 hidden, W1 1412, W2 1212u, S1 1513 hidden, W3 0205, W4"
ALL_RULES = ["umbrellas", "demolition", "ask"]


def tap(match, *path):
    *way, last = path
    (choice,) = [choice for choice in match.menu(*way).choices if choice.value == last]
    match.do(choice.order)
    return choice.order


@pytest.mark.parametrize(
    "text",
    [
        "move H1 1210u 1211u",
        "attack W1 W2 with T1 H1",
        "drop H1 0505 H2 0506 H3 0606",
        "lift F1 load T1 1615 unload T1 1315",
        "tunnel deep 1111 with G W1",
        "retreat",
        "retreat 0505 0506",
        "lose W1 W2",
        "demolish W1 0505u",
        "substitute light 0",
        "standing retreats my-turn",
    ],
)
def test_an_order_is_written_as_it_is_read(text):
    assert str(GAME.parse(text)) == text
    assert str(GAME.parse(text.upper())).lower() == text.lower()


@pytest.mark.parametrize(
    "text", ["", "move", "move H1 505", "drop H1", "lift F1", "tunnel drilled 0101", "stay put"]
)
def test_a_malformed_order_is_refused(text):
    with pytest.raises(Refusal):
        GAME.parse(text)


@pytest.mark.parametrize(
    "phase",
    [
        *(f"web {it}" for it in ("compulsion", "tunnel", "reinforcement", "move", "fire")),
        *(f"un {it}" for it in ("drop", "move", "fire", "second-move")),
    ],
)
def test_whatever_a_menu_offers_fits_a_select_and_is_accepted(phase):
    match = position(phase, f"{RAID}, {WEB}", spare=2, options=ALL_RULES, **WARREN)
    stored, chance, view = GAME.dump(match.state), Random(1), match.view(match.acting)
    for choice in GAME.menu(view, []).choices * 2:
        path = [choice.value]
        while not choice.order:
            choices = GAME.menu(view, path).choices
            assert len({it.value for it in choices}) == len(choices)
            assert all(0 < len(it.label) <= 100 and len(it.detail) <= 100 for it in choices)
            path.append((choice := chance.choice(choices)).value)
        GAME.apply(GAME.load(stored), match.acting, GAME.parse(choice.order), LoadedDice())


def test_the_public_is_offered_nothing_and_a_waiting_seat_its_standing_orders():
    match = position("un move", f"{RAID}, {WEB}", **WARREN)
    assert GAME.menu(match.view(PUBLIC), []).choices == []
    assert [choice.value for choice in match.menu(seat="web").choices] == ["standing"]
    with pytest.raises(Stale):
        match.menu("H1", seat="web")


def test_a_set_up_is_two_taps_and_can_be_adjusted():
    match = scenario("introductory")
    tap(match, "suggest")
    assert tap(match, "place", "W1", "03", "0307") == "place W1 0307"
    tap(match, "done")
    assert (match.moment, match.at("W1")) == ("1 un initial-drop", "0307")


def test_a_drop_a_flight_and_a_tunnel_can_be_tapped_out():
    drop = position("un drop", "H1, H2, H3")
    tapped = tap(drop, "drop", "H1", "05", "0505", "H2", "0506", "H3", "0606")
    assert tapped == "drop H1 0505 H2 0506 H3 0606"
    flight = position("un move", "F1 1010, T1 1011")
    tapped = tap(flight, "lift", "F1", "load T1", "1413", "unload T1", "1412")
    assert tapped == "lift F1 load T1 1413 unload T1 1412"
    dig = position("web tunnel", "G 1413, W1 1413", mouth="1412", spare=1)
    assert tap(dig, "tunnel", "deep", "1413", "G", "W1", "ok") == "tunnel deep 1413 with G W1"


def test_a_unit_shows_its_reach_with_the_risks():
    match = position("un move", "T1 0101, W1 0202", cliff="0102", mouth="0201")
    notes = {choice.value: choice.detail for choice in match.menu("T1").choices}
    assert set(notes) == {"0102", "0201", "0201u", "0202", "0301"}
    assert notes["0102"] == "cliff; 17% risk of avalanche"
    assert "assaults W1" in notes["0202"]


def test_an_attack_shows_its_odds_modifiers_and_real_chances():
    match = position("un fire", "T1 0502, W1 0506", cliff="0502")
    assert match.menu("T1", "W1").prompt.splitlines()[1:] == [
        "13 to 8, 1-1",
        "Modifiers: T1 halved on a cliff.",
        "1, 6: defender eliminated (33%)",
        "2: no effect (17%)",
        "3–4: defender pinned and halved (33%)",
        "5: defender retreats (17%)",
    ]


def test_an_attack_on_a_face_down_counter_shows_the_odds_for_what_it_may_be():
    prompt = position("un fire", "T1 0502, D1 0506 hidden").menu("T1", "0506").prompt
    assert "25 to 8, 3-1 if Web Infantry; 25 to 30, 1-2 if Strongpoint" in prompt


def test_autocomplete_follows_an_order_word_by_word():
    match = position("un move", f"{RAID}, {WEB}", **WARREN)
    assert {"move", "done", "drill", "lift", "standing"} == set(match.suggested()) - {"leave"}
    assert match.suggested("move") == ["B1", "F1", "H1", "H2", "L1", "T1"]
    assert "1211u" in match.suggested("MOVE", "h2", "to")
    assert match.suggested("standing", "losses") == ["auto", "ask"]
    for finished_or_senseless in ("standing losses ask", "drill B1", "lift F1 banana", "fly"):
        assert match.suggested(*finished_or_senseless.split()) == []
    match.do("done")
    assert match.suggested("attack", "W1", "with", "T1") == ["H1", "L1"]


def test_a_unit_with_nowhere_to_go_says_so():
    menu = position("un move", "H1 0505u", deep="0505").menu("H1")
    assert (menu.choices, menu.prompt.endswith("Go back a step.")) == ([], True)


@pytest.mark.parametrize(
    ("phase", "path"),
    [
        ("un drop", "drop T1"),
        ("un drop", "drop H3 0505 W1"),
        ("un move", "lift H1"),
        ("un move", "W1"),
        ("web compulsion", "compel B1"),
        ("web tunnel", "tunnel drilled"),
        ("web tunnel", "tunnel deep 0101"),
        ("web reinforcement", "enter W1"),
        ("un fire", "standing drops"),
    ],
)
def test_a_choice_that_is_not_on_offer_is_stale(phase, path):
    with pytest.raises(Stale):
        position(phase, f"{RAID}, {WEB}", spare=2, **WARREN).menu(*path.split())
