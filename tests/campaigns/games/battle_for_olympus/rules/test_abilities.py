"""Each ability is tried by its own figure and, on the same board, by the other side's Mirror."""

import re
from typing import NamedTuple

import pytest

from campaigns.games.battle_for_olympus.game import GAME
from campaigns.games.battle_for_olympus.model.board import Square
from campaigns.games.battle_for_olympus.rules.powers import uses
from campaigns.referee.queries.rules import look_up
from tests.campaigns.games.battle_for_olympus.positions import Squares

OWNERS = {
    **dict.fromkeys(["curse", "sing", "hunt", "fly", "quest", "push", "run"], "heroes"),
    **dict.fromkeys(["howl", "shortcut", "jump", "assault", "freeze"], "creatures"),
    **dict.fromkeys(["outflank", "entice"], "creatures"),
}
FIGURES = {
    **{"curse": "Paris", "sing": "Orpheus", "hunt": "Orion", "fly": "Medea", "quest": "Jason"},
    **{"push": "Heracles", "run": "Atalanta", "howl": "Cerberus", "shortcut": "Cyclops"},
    **{"jump": "Griffin", "assault": "Hydra", "freeze": "Medusa", "outflank": "Minotaur"},
    "entice": "Sirens",
}
MIRRORS = {"heroes": "Circe", "creatures": "Sphinx"}
EXTRAS = {"heroes": ("Paris", "Medea", "Jason"), "creatures": ("Hydra", "Medusa", "Sirens")}


class Layout(NamedTuple):
    """A 6×6 board. Me uses the ability, Pal is on its side, and Foe and Rival are not."""

    figures: str
    own: str = ""
    enemy: str = ""


def cast(verb, layout, mirrored):
    """The layout with real figures and colours, and the side that acts."""
    side, other = sorted(MIRRORS, key=lambda side: (side == OWNERS[verb]) == mirrored)
    me = MIRRORS[side] if mirrored else FIGURES[verb]
    pal = next(name for name in EXTRAS[side] if name != me)
    names = {"Me": me, "Pal": pal, "Foe": EXTRAS[other][0], "Rival": EXTRAS[other][1]}
    figures = re.sub("Me|Pal|Foe|Rival", lambda role: names[role[0]], layout.figures)
    tokens = {side: layout.own, other: layout.enemy}
    return (", ".join(sorted(figures.split(", "))), tokens["heroes"], tokens["creatures"]), side


def set_out(verb, layout, mirrored=False):
    pieces, side = cast(verb, layout, mirrored)
    board = Squares(*pieces, start=side)
    if mirrored:
        GAME.edit(board.state, f"mirror {verb}")
    return board


OPEN = Layout("Me c3, Foe f6")
CROSSROADS = Layout("Me c3, Pal a3, Foe c5, Rival c6")
LEGAL = {
    "howl c3 f1 a1 b5": (
        Layout("Me c3, Foe f6", "", "a1 a2 b5 f1"),
        Layout("Me c3 spent, Foe f6", "a1 b5 f1", "a2"),
    ),
    "howl c3 a1 a2": (
        Layout("Me c3, Foe f6", "", "a1 a2"),
        Layout("Me c3 spent, Foe f6", "a1 a2"),
    ),
    "shortcut a1 d4": (
        Layout("Me a1, Pal a2, Foe b1", "", "b2 d4"),
        Layout("Me d4 spent, Pal a2, Foe b1", "a1 b2 c3"),
    ),
    "jump a1 a5": (
        Layout("Me a1, Foe a3", "", "a4 a5"),
        Layout("Me a5 spent, Foe a3", "a1 a2 a4"),
    ),
    "jump a1 c1": (Layout("Me a1, Pal b1, Foe f6"), Layout("Me c1 spent, Pal b1, Foe f6", "a1")),
    "assault b2": (
        Layout("Me b2, Foe c2", "a1 b3 b4", "c3 d2"),
        Layout("Me b2 spent, Foe c2", "b4", "d2"),
    ),
    "freeze a1 a6": (
        Layout("Me a1, Foe a6", "", "a3"),
        Layout("Me a1 spent, Foe a6 frozen", "", "a3"),
    ),
    "outflank e2 b2": (
        Layout("Me e2, Foe c2", "", "a2 b2 d2"),
        Layout("Me b2 spent, Foe c2", "a2 e2 f2", "d2"),
    ),
    "outflank a1 a6": (Layout("Me a1, Foe f6"), Layout("Me a6 spent, Foe f6", "a1")),
    "entice c2 c5 e2": (
        Layout("Me c2, Foe c5", "c3", "c4 d2 e2"),
        Layout("Me e2 spent, Foe c2", "c3 d2", "c4"),
    ),
    "entice c2 c4 c6": (
        Layout("Me c2, Foe c4 frozen"),
        Layout("Me c6 spent, Foe c2 frozen", "c3 c4 c5"),
    ),
    "entice c2 c3 c3": (Layout("Me c2, Foe c3"), Layout("Me c3 spent, Foe c2")),
    "curse c3 row": (
        Layout("Me c3, Foe d3", "a3 c1", "c6 f3"),
        Layout("Me c3 spent, Foe d3", "c1", "c6"),
    ),
    "curse c3 c1": (
        Layout("Me c3, Foe d3", "a3 c1", "c6 f3"),
        Layout("Me c3 spent, Foe d3", "a3", "f3"),
    ),
    "sing c3": (
        Layout("Me c3, Foe d3", "c2", "b2 c4"),
        Layout("Me c3 spent, Foe d3", "b3 c2 c4", "b2"),
    ),
    "hunt a1 a4": (
        Layout("Me a1, Pal f1, Foe a4, Rival f6", "", "a2"),
        Layout("Pal f1, Rival f6", "a1 a2 a3"),
    ),
    "hunt a1 b1": (
        Layout("Me a1, Pal f1, Foe b1 frozen, Rival f6"),
        Layout("Pal f1, Rival f6", "a1"),
    ),
    "fly a1 a6": (
        Layout("Me a1, Foe a2", "", "a3 a6"),
        Layout("Me a6 spent, Foe a2", "a1", "a3"),
    ),
    "quest c3 c4 d4 d3": (
        Layout("Me c3, Foe f6", "d3", "d4"),
        Layout("Me d3 spent, Foe f6", "c3 c4 d4"),
    ),
    "quest c3 b3": (OPEN, Layout("Me b3 spent, Foe f6", "c3")),
    "push a1 a5": (
        Layout("Me a1, Foe a3 frozen", "a6", "a4 a5"),
        Layout("Me a5 spent, Foe a6 frozen", "a1 a2 a3 a4"),
    ),
    "push a1 b1": (Layout("Me a1, Pal b1, Foe f6"), Layout("Me b1 spent, Pal c1, Foe f6", "a1")),
    "run a1 a4": (
        Layout("Me a1, Foe f6", "a2", "a4 a5"),
        Layout("Me a1 spent, Foe f6", "a2 a3 a4", "a5"),
    ),
}
FOUR_TOKENS = Layout("Me c3, Foe f6", "b1", "a1 a2 a3 a4")
ILLEGAL = [
    ("howl c3 a1 a2", FOUR_TOKENS),
    ("howl c3 a1 a2 a2", FOUR_TOKENS),
    ("howl c3 a1 a2 b1", FOUR_TOKENS),
    ("howl c3", OPEN),
    ("shortcut c3 c4", OPEN),
    ("shortcut c3 f6", OPEN),
    ("shortcut a1 c3", Layout("Me a1, Foe b2")),
    ("jump c3 c4", CROSSROADS),
    ("jump c3 c6", CROSSROADS),
    ("jump a1 a5", Layout("Me a1, Foe a2, Rival a4")),
    ("jump a1 a4", Layout("Me a1, Foe a2, Rival a3")),
    ("assault c3", Layout("Me c3, Foe f6", "c5")),
    ("assault c3 c4", Layout("Me c3, Foe f6", "c4")),
    ("freeze c3 a3", CROSSROADS),
    ("freeze c3 c6", CROSSROADS),
    ("freeze c3 f6", OPEN),
    ("freeze c3 c5", Layout("Me c3, Foe c5 frozen")),
    ("outflank c3 c3", OPEN),
    ("outflank c3 d4", OPEN),
    ("outflank c3 b3", CROSSROADS),
    ("outflank c3 c4", CROSSROADS),
    ("entice c3 c5", CROSSROADS),
    ("entice c3 a3 d3", CROSSROADS),
    ("entice c3 c6 d3", CROSSROADS),
    ("entice c3 c5 c6", CROSSROADS),
    ("entice c3 c5 d4", CROSSROADS),
    ("curse c3 row", Layout("Me c3, Foe f6", "c1")),
    ("curse c3 d4", Layout("Me c3, Foe f6", "c1")),
    ("sing a1", Layout("Me a1, Foe a2", "b1")),
    ("hunt c3 a3", CROSSROADS),
    ("hunt c3 c4", CROSSROADS),
    ("hunt c3 c6", CROSSROADS),
    ("hunt c3 f6", OPEN),
    ("fly c3 c3", OPEN),
    ("fly c3 f6", OPEN),
    ("quest c3 d4", OPEN),
    ("quest c3 c4 c3", OPEN),
    ("quest c3 c4 d4 c4", OPEN),
    ("quest c3 c4 c5 d5", CROSSROADS),
    ("push c3 a3", CROSSROADS),
    ("push c3 c5", CROSSROADS),
    ("push c3 c4", CROSSROADS),
    ("push a1 a3", Layout("Me a1, Foe a2, Rival a4")),
    ("run c3 d4", OPEN),
    ("run c3 c5", CROSSROADS),
    ("run c3 c4", Layout("Me c3, Foe f6", "c4")),
]
either_figure = pytest.mark.parametrize("mirrored", [False, True], ids=["own", "mirrored"])


def test_every_ability_is_tried_both_ways():
    assert {order.split()[0] for order in LEGAL} == set(OWNERS)
    assert {order.split()[0] for order, _ in ILLEGAL} == set(OWNERS)


@either_figure
@pytest.mark.parametrize("order", LEGAL)
def test_a_legal_use(order, mirrored):
    verb, (before, after) = order.split()[0], LEGAL[order]
    board = set_out(verb, before, mirrored)
    board.after(order.replace(verb, "mirror") if mirrored else order)
    assert board.layout == cast(verb, after, mirrored)[0]


@either_figure
@pytest.mark.parametrize(("order", "layout"), ILLEGAL)
def test_an_illegal_use_is_refused_with_the_rule(order, layout, mirrored):
    verb = order.split()[0]
    set_out(verb, layout, mirrored).refuses(order, f"{verb.title()}: ")


@pytest.mark.parametrize(("flag", "reason"), [("spent", "once a game"), ("frozen", "is frozen")])
@pytest.mark.parametrize("order", LEGAL)
def test_a_spent_or_frozen_figure_has_no_ability(order, flag, reason):
    verb, square, *_ = order.split()
    board = set_out(verb, LEGAL[order][0])
    GAME.edit(board.state, f"set {square} {flag}")
    board.refuses(order, reason)


@pytest.mark.parametrize(
    ("verb", "count"),
    [
        ("howl", 4),  # 3 of 4 tokens
        ("shortcut", 2 + 2 + 2 + 2),
        ("outflank", 5 + 5),  # every other square of the row and the column
        ("fly", 36 - 2),
        ("quest", 4 + 4 * 3 + 4 * 3 * 3 - 2),  # but for three steps straight left or down
    ],
)
def test_how_many_uses_there_are(verb, count):
    assert len(uses(set_out(verb, FOUR_TOKENS).state.position, Square.read("c3"))) == count


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("quest c3 c5", 'Try "quest c3 c4 c5"'),
        ("fly c3 f6", "Hydra is on f6"),
        ("howl c3 a1 a2 b1", "b1 has no white token"),
        ("hunt c3 c5", "no way to hunt"),
    ],
)
def test_a_refusal_says_what_is_wrong_or_what_was_probably_meant(order, reason):
    set_out(order.split()[0], FOUR_TOKENS).refuses(order, reason)


def test_a_figure_has_only_its_own_ability_and_only_in_the_extended_game():
    Squares("Medea a1, Hydra f6").refuses("quest a1 a2", "is Fly, not Quest")
    Squares("Medea a1, Hydra f6").refuses("mirror a1 a2", "is Fly, not Mirror")
    Squares("Medea a1, Hydra f6", abilities=False).refuses("fly a1 c2", "basic game")


def test_a_spent_figure_still_moves():
    board = Squares("Medea a1, Hydra f6").after("fly a1 c2", "f6 f5", "c2 c3")
    assert board.layout[0] == "Hydra f5, Medea c3 spent"


@pytest.mark.parametrize(
    ("figure", "order", "laid"), [("Orpheus", "sing b2", "b3"), ("Atalanta", "run b2 e2", "c2")]
)
def test_an_ability_wins_with_as_many_tokens_as_are_left(figure, order, laid):
    eight = "a4 a5 b4 b5 c4 c5 d4 d5"
    board = Squares(f"{figure} b2, Hydra e5", white=eight, size=5).after(order)
    assert set(board.layout[1].split()) == {laid, *eight.split()}
    assert board.result.winner == "heroes"


MIRROR_MATCH = "Medea a1, Circe b1, Sphinx f6, Medusa b6"


def test_a_mirror_works_only_straight_after_the_enemys_ability():
    board = Squares(MIRROR_MATCH)
    board.refuses("mirror b1 c3", "has just used")
    board.after("fly a1 a3").refuses("quest f6 f5", "can copy Fly now, not Quest")
    board.after("b6 b5").refuses("mirror b1 c3", "has just used")
    board.after("a3 a4").refuses("mirror f6 c3", "has just used")


def test_a_mirror_of_a_mirror_copies_what_was_performed():
    board = Squares(MIRROR_MATCH).after("fly a1 a3", "fly f6 d3").after("mirror b1 e5")
    assert board.layout[0] == "Circe e5 spent, Medea a3 spent, Medusa b6, Sphinx d3 spent"
    assert board.told() == "Circe, mirroring, flies b1–e5: lays 1."
    board.refuses("mirror d3 a5", "already used Mirror")


def test_a_figure_just_frozen_or_hunted_cannot_mirror():
    Squares(MIRROR_MATCH, start="creatures").after("freeze b6 Circe").refuses(
        "mirror b1 b6", "frozen"
    )
    hunted = Squares("Orion f1, Paris a1, Sphinx f6, Hydra a6").after("hunt Orion Sphinx")
    hunted.refuses("mirror Sphinx a1", "not on the board")
    assert "mirror" not in GAME.status(hunted.view())


@pytest.mark.parametrize(
    ("order", "facts"),
    [
        ("howl c3 a1 a2", ("howl", ("creatures",), "a2")),
        ("curse c3 row", ("curse", ("heroes",), "c3")),
        ("entice c2 c5 e2", ("entice", ("creatures",), "e2")),
    ],
)
def test_an_event_says_what_was_done_by_whom_and_where(order, facts):
    (event,) = set_out(order.split()[0], LEGAL[order][0]).after(order).events
    assert (event.kind, event.nations, event.place) == facts


@pytest.mark.parametrize("name", ["Play", "Victory", "Special Abilities", "Mirror", *OWNERS])
def test_a_rule_that_is_cited_by_name_can_be_looked_up(name):
    headings = look_up(GAME, {}, name).lines[::2]
    assert any(name.title() in str(heading) for heading in headings)
