from itertools import combinations

import pytest

from campaigns.core.errors import Refusal
from campaigns.core.names import fold
from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.model.gates import distances
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.setup.layout import crossings, lay_out
from tests.campaigns.games.return_to_olympus.positions import Table, generated, scenario, ship


def spots(systems):
    return {name: complex(system.x, system.y) for name, system in systems.items()}


@pytest.mark.parametrize("nations", [2, 3, 4, 5, 8, 9, 17, 80, 100])
def test_a_generated_galaxy_is_fair(nations):
    view = generated(nations, seed=nations).view()
    homes = [view.planets[nation.planets[0]].system for nation in view.nations.values()]
    wealth = set()
    for home in homes:
        jumps = distances(view.systems, home)
        assert len(jumps) == len(view.systems)
        assert min(jumps[other] for other in homes if other != home) == 4
        near = [(jumps[p.system], str(p.resources)) for p in view.planets.values()]
        wealth.add(tuple(sorted(planet for planet in near if planet[0] <= 2)))
    assert (len(homes), len(wealth)) == (nations, 1)
    names = [fold(name) for name in (*view.systems, *view.planets)]
    assert len(set(names)) == len(names)
    assert len(view.ships) == 2 * nations
    assert crossings(view.systems, spots(view.systems)) == 0
    assert min(abs(a - b) for a, b in combinations(spots(view.systems).values(), 2)) > 0.7


def test_the_default_start():
    game = Table(GAME.scenarios[GAME.default_scenario], seats=("Rome", "Carthage"))
    rome = game.view("Rome").nations["Rome"]
    home = game.planets[rome.planets[0]]
    assert (str(home.resources), home.skydock, game.stock("Rome")) == ("3/3", 2, (16, 16))
    assert [game.ships[name].hull_class for name in rome.ships] == ["corvette", "corvette"]
    assert not any(d.faults(Options(armor_cap="half")) for d in rome.secrets.blueprints.values())


def test_seating():
    seating = GAME.seating(Setup(GAME.scenarios["generated"]))
    assert (len(seating.names), seating.open[0], 80 in seating.open) == (4, 2, True)
    fixed = GAME.seating(Setup(GAME.scenarios["first-colony"]))
    assert (fixed.names, fixed.open) == (("Athenians", "Spartans"), None)


PACE = {"truce": "8", "war_notice": "true", "holdout": "true"}


def test_presets_and_options():
    text = scenario(options={"Preset": "Balanced", "max-rounds": 5})
    game = Table(text, siege_delay=2)
    assert GAME.house_rules(game.view()) == {
        "preset": "balanced",
        "armor_cap": "half",
        "fire": "simultaneous",
        "max_rounds": "5",
        "siege_delay": "2",
        **PACE,
    }
    assert GAME.house_rules(generated().view()) == {"preset": "standard", **PACE}
    assert GAME.house_rules(generated(preset="printed").view()) == {}
    assert GAME.house_rules(Table(scenario()).view()) == {}


def test_the_terms_name_the_pace_and_offer_what_is_missing():
    printed = " ".join(GAME.terms(Setup(scenario())))
    standard = " ".join(GAME.terms(Setup(GAME.scenarios["generated"])))
    assert all(it in printed for it in ("preset=standard", "armor_cap=half", "60% of the planets"))
    assert all(it in standard for it in ("before turn 9", "Notice", "rule 4b", "armor_cap=half"))


@pytest.mark.parametrize(
    "option", [{"fire": "wildly"}, {"nations": "1"}, {"victory": "101%"}, {"slipway": "2"}]
)
def test_bad_options(option):
    with pytest.raises(Refusal, match="Option"):
        GAME.seating(Setup(GAME.scenarios["generated"], option))


def test_each_option_that_a_rule_names_exists():
    assert {note.option for note in GAME.rule_notes} - {""} == set(Options().spelt())


def test_a_file_as_people_type_it_reads_like_a_clean_one():
    clean = GAME.scenarios["first-colony"]
    typed = clean.replace('"corvette"', "“Corvette”").replace('at = "Athens"', 'At = "ATHENS"')
    typed = typed.replace("bombers", "Bombers").replace('"1/2"', '"1 / 2"').replace("\n", "\r\n")
    assert Table(typed).state == Table(clean).state


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('game = "return-to-olympus"', "needs"),
        (scenario(generate=True), "only options"),
        (scenario(planets={"Delos": {"resources": "3"}}), "Metals/Volatiles"),
        (scenario(planets={"Delos": {"owner": "Z"}}), "planet Delos: There is no nation"),
        (scenario(planets={"Delos": {"skydock": 2}}), "needs an owner"),
        (scenario(planets={"west": {"system": "Far", "resources": "1/1"}}), "already"),
        (
            scenario(planets={"Athens": {"skydock": 6}, "Delos": {"owner": "A", "skydock": 6}}),
            "only one",
        ),
        (scenario(ship("Owl", "A", "Nowhere")), "ship Owl: There is no planet"),
        (scenario(ship("Owl", "A", "Athens", lasers=5, bombers=5)), "Rating 6"),
        (scenario(ship("Owl", "A", "Athens", phasers=1)), "phasers"),
        (scenario(ship("Owl", "A", "Athens", damage=2)), "damage"),
        (scenario(ship("Owl", "A", "Athens", logistics=3)), "Logistics 2"),
        (scenario(ship("Owl", "A", "Delos", defense=True)), "Defense"),
        (scenario(ship("Owl", "A", "Athens"), ship("owl", "B", "Athens")), "Another ship"),
        (scenario(gates=[["West", "west"]]), "itself"),
        (scenario(systems=[{"name": "West", "x": 1, "y": 2}]), "every system"),
        (scenario(wars=["AB"], allies=["BA"]), "both"),
        (scenario(planets={"Thebes": {"owner": "A"}}), "planet or a ship"),
    ],
    ids=lambda value: value[:18],
)
def test_faulty_files(text, reason):
    with pytest.raises(Refusal, match=reason):
        GAME.seating(Setup(text))


def test_given_positions_and_blueprints_are_kept():
    systems = [
        {"name": n, "x": i, "y": -i} for i, n in enumerate(("West", "Middle", "East", "Far"))
    ]
    blueprints = [
        {"name": "Common", "class": "frigate"},
        {"name": "Secret", "class": "Light Cruiser", "nation": "b"},
    ]
    game = Table(scenario(systems=systems, blueprints=blueprints))
    assert spots(game.view().systems)["Far"] == 3 - 3j
    assert [list(game.view(s).secrets.blueprints) for s in "AB"] == [
        ["Common"],
        ["Common", "Secret"],
    ]


@pytest.mark.parametrize("nations", [3, 4, 6])
def test_a_map_without_positions_is_laid_out_without_crossings(nations):
    systems = lay_out(generated(nations).view().systems)
    assert crossings(systems, spots(systems)) == 0
    assert min(abs(a - b) for a, b in combinations(spots(systems).values(), 2)) > 0.4


@pytest.mark.parametrize(
    ("nations", "options", "percent"),
    [(2, {}, 85), (3, {}, 60), (2, {"victory": "60%"}, 60), (2, {"preset": "printed"}, 60)],
)
def test_a_duel_with_a_truce_is_not_won_by_settling(nations, options, percent):
    assert generated(nations, **options).state.options.victory.percent_of_planets == percent
