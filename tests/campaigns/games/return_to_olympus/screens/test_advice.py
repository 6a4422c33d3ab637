"""Autocomplete, menus, panels and the design builder's figures."""

import icepool
import pytest

from campaigns.core.errors import Stale
from campaigns.core.events import PUBLIC
from campaigns.core.orders.choosing import completions
from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.screens.appraisal import (
    appraise,
    can_hurt,
    duel,
)
from tests.campaigns.games.return_to_olympus.positions import ship, table


def design(text):
    return GAME.parse(f"design X {text}").design


def values(game, *words):
    return [choice.value for choice in GAME.choices(game.planned("A"), words)]


def test_choices_follow_the_pending_orders():
    game = table(ship("Owl", "A", "Delos"), ship("Lark", "A", "Athens"), ship("Foe", "B", "Delos"))
    game.give("A", "design Small corvette", "design Big cruiser")
    assert values(game, "build") == ["Small"]
    assert values(game, "build", "small", "at") == ["Athens"]
    assert values(game, "colonize") == ["Delos"]
    assert values(game, "colonize", "Delos") == ["Owl"]
    assert values(game, "move", "Lark")[:4] == ["West", "Delos", "Naxos", "Middle"]
    assert values(game, "doctrine", "Owl", "pods") == ["first", "kill", "never"]
    game.give("A", "colonize Delos with Owl", "upgrade Athens", "fleet F add Lark")
    assert values(game, "move") == ["F", "Lark"]
    assert values(game, "fleet", "F", "add") == ["Owl"]
    assert values(game, "upgrade") == values(game, "move", "Foe") == values(game, "dance") == []
    assert "siege" not in values(game)


def test_a_new_name_is_suggested_for_one_ship_only():
    game = table(ship("Owl", "A", "Athens"), ship("Lark", "A", "Athens"))
    name = values(game, "rename", "Owl")[0]
    assert name not in values(game.give("A", f"rename Owl to {name}"), "rename", "Lark")


def test_destinations_are_the_same_by_the_short_cut():
    view = table(ship("Owl", "A", "Delos")).view("A")
    offered = GAME.choices(view, ["move", "owl"])
    assert offered == completions(GAME.orders, GAME.context(view), ["move", "owl"])
    assert (offered[0].label, offered[0].typed) == ("Naxos: 2/1, free, arrives turn 1", "to Naxos")


def tap(game, *labels):
    path = []
    for label in labels:
        choices = GAME.menu(game.planned("A"), path).choices
        choice = next(choice for choice in choices if choice.label == label)
        path.append(choice.value)
    game.give("A", choice.order)
    return {name: fleet.ships for name, fleet in game.planned("A").secrets.fleets.items()}


def test_fleets_by_tapping():
    game = table(ship("Owl", "A", "Athens"), ship("Far Off", "A", "Far"))
    ships = "Owl: Corvette at Athens", "Far Off: Corvette at the Far Gate"
    formed = tap(game, "Fleet", "First Fleet: a new fleet", "add", *ships, "Give the order")
    assert formed == {"First Fleet": ("Owl", "Far Off")}
    tap(game, "Doctrine", "First Fleet: fleet of 2 ships", "retreat", "Half")
    assert game.resolve().ships["Far Off"].doctrine.retreat == "half"
    with pytest.raises(Stale):
        GAME.menu(game.view("A"), ["gone"])


def test_other_orders_by_tapping():
    game = table(ship("Owl", "A", "Athens"))
    design = "Design", "Peltast: a new blueprint", "corvette: Rating 6", "ablative 5", "lasers 1"
    tap(game, *design, "Give the order")
    tap(game, "Offer", "B", "ship Owl", "5 metals")
    assert game.orders("A") == [
        "design Peltast corvette lasers 1 ablative 5",
        "offer B ship Owl for 5 metals",
    ]


def test_the_panel_has_a_ledger_and_a_forecast():
    game = table(stock=(30, 0)).give("A", "design L destroyer ablative 5 point-defense 4")
    game.give("A", "build L at Athens name Swift Justice pay metals").resolve()
    game.edit("take A 25 metals")
    assert game.panel("A")["Ledger"] == (
        "39/9 in stock before",
        "−12/0 Swift Justice (Destroyer) at Athens",
        "+9/9 Income",
        "−25/0 To the GM",
        "11/18 in stock now (Metals/Volatiles)",
    )
    assert game.panel("A")["Forecast"] == (
        "Swift Justice stalls on turn 2, 1 Metal short.",
        "Swift Justice (Destroyer) at Athens is ready when turn 5 opens.",
        "Turn 3 opens with 20/27 in stock.",
    )


def test_the_public_panel_has_the_standings():
    standings, wars, _ = GAME.panel(table(wars=["BC"]).view(PUBLIC))
    assert standings.lines[2] == "C: 1 planet, output 1/1, 0 ships"
    assert wars.lines == ("War: B and C",)


def test_appraising_a_draft():
    view = table().view("A")
    fair = appraise(view, design("destroyer kinetics 3 ablative 5"))
    assert (fair.points_left, fair.yards, fair.faults) == (4, ("Athens",), ())
    assert (str(fair.cost_per_turn), str(fair.total_cost)) == (
        "5/3 + 3 of either",
        "15/9 + 9 of either",
    )
    assert appraise(view, design("cruiser")).yards == ()
    assert appraise(view, design("corvette lasers 5 bombers 5")).points_left == -4


def test_a_design_is_known_once_it_has_fought_even_if_lost():
    game = table(ship("Owl", "A", "Sparta"), ship("Spear", "B", "Sparta"))
    game.give("A", "design Mine frigate").give("B", "design Theirs frigate").resolve()
    assert list(game.view("A").designs()) == ["Mine", "Owl (A)"]
    game.give("A", "war B").resolve(4)
    assert list(game.view("A").designs()) == ["Mine", "Owl (A)", "Spear (B)"]


def test_duel_odds_by_hand():
    hulk, wall = design("corvette"), design("corvette ablative 4")
    # Each kills on 2 to 4; after two 1s, any roll kills.
    assert duel(hulk, hulk, Options(), firing_first=False) == (3 / 16, 13 / 16, 0, 0)
    assert duel(hulk, hulk, Options(fire="simultaneous")) == (3 / 16, 3 / 16, 10 / 16, 0)
    assert duel(hulk, hulk, Options(max_rounds=1)) == (3 / 4, 3 / 16, 0, 1 / 16)
    assert duel(wall, wall, Options()) == (0, 0, 0, 1)
    assert (can_hurt(hulk, wall), can_hurt(wall, hulk)) == (False, True)


def test_duel_odds_agree_with_icepool():
    d = icepool.d
    steps = [d(4), d(6), d(8), 2 @ d(4)]

    def shot(firer, target, net):
        return (target - (steps[(firer - 1) // 2] + net).clip(0)).clip(0)

    def fight_round(ours, theirs):
        if not (ours and theirs):
            return ours, theirs
        return shot(ours, theirs, 2 - 6).map(
            lambda left: shot(left, ours, 1 - 4).map(lambda us: (us, left)) if left else (ours, 0)
        )

    end = icepool.Die([(8, 6)]).map(fight_round, star=True, repeat=4)
    ours, theirs = (
        design("light-cruiser lasers 2 ablative 4"),
        design("destroyer missiles 1 reflective-coating 3"),
    )
    assert duel(ours, theirs, Options(max_rounds=4)).win == pytest.approx(
        float(end.marginals[1].probability(0))
    )
