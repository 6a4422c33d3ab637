"""The manual against the product: its links, its notation and its examples."""

import re
import sys
from pathlib import Path
from random import Random
from types import ModuleType

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.orders.grammar import Grammar
from campaigns.core.presentation import OTHER_ORDERS
from campaigns.core.rules import Setup
from campaigns.games import GAME_IDS, find_game
from campaigns.games.battle_for_olympus.game import BattleForOlympus
from campaigns.referee.queries.rules import notes_on
from campaigns.sandbox.table import Table
from tests.campaigns.games.battle_for_olympus.positions import Squares

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/adding-a-game.md"
every_page = pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name
)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@every_page
def test_links_and_pictures_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@every_page
def test_whole_scenario_files_can_be_played(page):
    for text, game in re.findall(r'```toml\n(game = "(.*?)".*?)```', page.read_text("utf-8"), re.S):
        assert Table(find_game(game), Setup(text), LoadedDice()).result is None


@pytest.mark.parametrize("game", [*map(find_game, GAME_IDS)], ids=GAME_IDS)
def test_every_verb_and_option_is_on_the_games_pages(game):
    page = ROOT / f"docs/games/{game.id}.md"
    text = page.read_text("utf-8")
    for shared in re.findall(r"\.\./(wargames.md|campaign-scenarios.md)", text):
        text += (ROOT / "docs" / shared).read_text("utf-8")
    verbs = {re.match(r"[\w-]+", line)[0] for line in (*game.notation, *game.edit_notation)}
    options = {hint.partition("=")[0] for hint in game.option_hints}
    written = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`+([^`]+)`+", text))))
    assert verbs | options | set(game.scenarios) <= written


@pytest.mark.parametrize("game", GAME_IDS)
def test_the_topics_that_a_games_page_names_can_be_looked_up(game):
    text = (ROOT / f"docs/games/{game}.md").read_text("utf-8")
    for table in re.findall(r"\| `/rules` \|\n(.*?)\n\n", text, re.S):
        for row in table.splitlines():
            for topic in re.findall(r"`(.*?)`", row.split("|")[-2]):
                assert topic in notes_on(find_game(game), topic)[0].title.lower()


@pytest.fixture
def board(monkeypatch):
    """A game of Battle for Olympus whose grammar also lists the page's example."""
    (example,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)
    monkeypatch.setitem(sys.modules, "house_rules", house_rules := ModuleType("house_rules"))
    exec(compile(example, PAGE, "exec"), vars(house_rules))
    game = BattleForOlympus()
    modules = dict.fromkeys(sys.modules[kind.__module__] for kind in game.orders.kinds)
    game.orders = Grammar(*modules, house_rules)
    return Squares("Medea a1, Hydra f6", white="b2", black="c3 d4", game=game)


def test_the_example_order_parses_and_prints(board):
    assert str(board.game.parse("SMITE at C3")) == "smite c3"


def test_it_is_in_help(board):
    assert "smite TOKEN" in board.game.notation


def test_it_autocompletes(board):
    assert board.suggested() == ["move", "fly", "smite"]
    assert board.suggested("smite") == ["c3", "d4"]


def test_it_is_reached_by_taps(board):
    assert board.offered() == ["a1", OTHER_ORDERS.value]
    assert board.offered(OTHER_ORDERS.value) == ["smite"]
    choices = board.menu(OTHER_ORDERS.value, "smite").choices
    assert [choice.order for choice in choices] == ["smite c3", "smite d4"]


def test_random_play_finds_it(board):
    found = {str(board.game.random_order(board.view(), Random(seed))) for seed in range(100)}
    assert {order for order in found if "smite" in order} == {"smite c3", "smite d4"}


def test_it_takes_effect(board):
    assert board.do("smite c3") == "The heroes smite c3."
    assert board.layout == ("Hydra f6, Medea a1", "b2", "d4")
    assert board.acting == "creatures"


def test_it_is_refused_against_its_rule_or_out_of_turn(board):
    board.refuses("smite b2", "no enemy token on b2")
    board.refuses("smite b2", "the heroes' move", seat="creatures")
