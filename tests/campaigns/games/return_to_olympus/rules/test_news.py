"""The facts that events carry."""

from campaigns.core.events import seen_by
from tests.campaigns.games.return_to_olympus.positions import ship, table


def facts(game, viewer):
    events = (event for event in seen_by(viewer, game.events) if event.kind != "ledger")
    return [(event.kind, "".join(event.nations), event.place) for event in events]


def test_a_war_from_its_declaration_to_a_conquest():
    game = table(ship("Lion", "A", "East", "destroyer"), ship("Spear", "B", "Sparta"))
    game.give("A", "war B", "move Lion to Sparta siege").resolve(8)
    assert facts(game, "C") == [
        ("war", "AB", ""),
        ("move", "A", "Sparta"),
        ("line_up", "A", ""),
        ("line_up", "B", ""),
        ("line_up", "A", ""),
        ("loss", "BA", ""),
        ("outcome", "AB", ""),
        ("battle", "AB", "Sparta"),
        ("conquest", "AB", "Sparta"),
        ("elimination", "B", ""),
    ]


def test_a_prize_is_its_captor_s_news():
    ships = ship("Lion", "A", "Sparta", "destroyer", assault_pods=1), ship("Spear", "B", "Sparta")
    game = table(*ships, wars=["AB"]).give("A", "doctrine Lion pods first").resolve(8)
    assert facts(game, "C")[3:5] == [("pods", "AB", ""), ("capture", "AB", "")]


def test_work_that_is_finished():
    game = table(ship("Owl", "A", "Delos"))
    game.give("A", "colonize Delos with Owl", "upgrade Athens", "design X corvette")
    game.give("A", "build X at Athens").resolve()
    seen = [("colony", "A", "Delos"), ("skydock", "A", "Athens"), ("commission", "A", "Athens")]
    assert facts(game, "B") == seen
    assert facts(game, "A") == [*seen, ("ship_ready", "A", "Athens")]


def test_dealings_name_both_nations_to_both_and_only_what_is_public_to_others():
    game = table().give("A", "ally B", "offer B 1 metals for planet Sparta").resolve()
    assert facts(game, "A") == facts(game, "B") == [("proposal", "AB", ""), ("offer", "AB", "")]
    assert facts(game, "C") == []
    game.give("B", "ally A", "accept A").resolve()
    assert facts(game, "C")[:2] == [("alliance", "BA", ""), ("cession", "BA", "Sparta")]
    assert ("trade", "AB", "") in facts(game, "A")


def test_an_edit_that_makes_news_has_that_kind():
    game = table().edit("war A with B", "add nation D at Delos", "planet Thebes owner A")
    assert facts(game, "C") == [
        ("war", "AB", ""),
        ("new_nation", "D", "Delos"),
        ("edit", "AC", "Thebes"),
    ]
