"""In every game, each verb can be reached by taps, and each rule that is cited can be looked up."""

import ast
from collections import deque
from importlib import import_module
from pathlib import Path

import pytest

from campaigns.core.orders.choosing import open_drafts
from campaigns.core.orders.citations import cited
from campaigns.core.presentation import OTHER_ORDERS
from campaigns.games import GAME_IDS, find_game
from campaigns.referee.queries import rules
from tests.recordings.recorder import load, table_for, told
from tests.recordings.test_recordings import FOLDER

MOST_MENUS, MOST_BRANCHES = 600, 4

pytestmark = pytest.mark.parametrize("game", [*map(find_game, GAME_IDS)], ids=GAME_IDS)


def moments(game):
    """The game's own `situations()`, then each verb's first use in the recorded games."""
    yield from import_module(f"{__package__}.{game.id.replace('-', '_')}.positions").situations()
    seen = set()
    for recording in load(FOLDER / f"{game.id}.json.xz"):
        table = table_for(game, recording)
        for line, _ in recording["steps"]:
            if (verb := line.partition(": ")[2].partition(" ")[0]) not in seen:
                seen.add(verb)
                yield table
            told(table, line)


def verbs_by_taps(game, view, wanted):
    found, paths = set(), deque([()])
    for _ in range(MOST_MENUS):
        if not paths or wanted <= found:
            break
        path, onward = paths.popleft(), []
        if path[1:] and path[0] == OTHER_ORDERS.value and path[1] not in wanted - found:
            continue
        for choice in game.menu(view, path).choices:
            if choice.order is None:
                onward.append((*path, choice.value))
            else:
                found.add(game.parse(f"{choice.order} {'Owl' * bool(choice.asks)}").form.verb)
        paths += onward if path in [(), (OTHER_ORDERS.value,)] else onward[:MOST_BRANCHES]
    return found


@pytest.mark.slow
def test_each_verb_can_be_reached_by_taps(game):
    left = {kind.form.verb: kind for kind in game.orders.kinds}
    for table in moments(game):
        for view in map(table.view, game.acting(table.state)):
            legal = {it.kind.form.verb for it in open_drafts(left.values(), game.context(view))}
            for verb in legal & verbs_by_taps(game, view, legal):
                del left[verb]

    assert not left


def texts_of(game):
    folder = Path(import_module(type(game).__module__).__file__).parent
    for file in folder.rglob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text("utf-8")))
        yield from (str(node.value) for node in nodes if isinstance(node, ast.Constant))
    yield from (file.read_text("utf-8") for file in folder.rglob("*.toml"))


def test_each_cited_rule_can_be_looked_up(game):
    numbers = {number for text in texts_of(game) for number in cited(text)}
    assert all(kind.rule for kind in game.orders.kinds)

    for number in numbers | {kind.rule for kind in game.orders.kinds}:
        notes = [note.text for note in game.rule_notes if number in note.sections]
        assert notes, f"No note explains rule {number}."
        assert notes[0] in "\n".join(map(str, rules.look_up(game, {}, number).lines)), number


def test_a_rules_table_keeps_its_lines(game):
    for note in game.rule_notes:
        shown = [str(line) for line in rules.look_up(game, {}, note.title).lines]
        assert set(note.text.splitlines()) <= set(shown)
