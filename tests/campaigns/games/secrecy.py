"""The secrecy check that every game with secrets must pass.

Make two states that differ only in one side's secrets, and name those who must not know them:

    assert_secret(GAME, here, there, viewers=["us", PUBLIC], reveals=lambda order: "0507" in order)
"""

import re
from collections import deque
from random import Random

import renderers
from campaigns.core.desk import Jottings
from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import BOARD, Subject, seen_by
from campaigns.core.game import Campaign

_STRING = re.compile(r'"([^"\\]{1,40})"')
_MENU_PICTURES = 2


def assert_secret(
    game, one, other, viewers, *, orders=(), reveals=lambda order: False, sample=20, draw=None
):
    """Nothing that the viewers can see or try tells the two states apart. Neither is changed.

    Each seat among the viewers tries `orders`, a `sample` of its own legal ones, and the same with
    words from the secrets put in. `reveals(text)` is true of orders that by the rules may uncover
    the secret: they must still be accepted or refused alike, and none may be free to undo.
    `draw(view, subject)` stands in for the game's renderer.
    """
    stored = game.dump(one), game.dump(other)
    assert stored[0] != stored[1], "The two states are the same, so this would prove nothing."
    draw = draw or (lambda view, subject: renderers.draw(game.id, view, subject))
    _assert_same("the game's progress", *(_progress(game, state) for state in (one, other)))
    for viewer in viewers:
        views = game.view(one, viewer), game.view(other, viewer)
        _assert_same(f"the view of {viewer}", *(_seen(game, view) for view in views))
        acts = viewer in game.acting(one) and not game.result(one)
        writes = isinstance(game, Campaign) and not game.is_live(one)
        shown = [_shown(game, view, draw, sample, acts, writes) for view in views]
        _assert_same(f"what {viewer} is shown", *shown)
        if isinstance(viewer, str):
            legal = [*shown[0]["own orders"], *_menu_orders(shown[0]["menus"], sample)]
            probes = _probes(legal, _secret_words(game, stored, views[0]), sample)
            for text in dict.fromkeys([*orders, *legal, *probes]):
                if writes:
                    tried = [_written(game, view, text) for view in views]
                else:
                    tried = [_applied(game, it, viewer, text, viewers) for it in stored]
                _compare(f'"{viewer}: {text}"', *tried, may_reveal=reveals(text))


def _assert_same(what, first, second):
    for key in dict.fromkeys([*first, *second]):
        assert first.get(key) == second.get(key), (
            f"A secret shows in {what}, in {key}:\n{_difference(first.get(key), second.get(key))}"
        )


def _difference(first, second):
    texts = repr(first), repr(second)
    start = next((n for n, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), 0)
    return "\n".join(text[max(0, start - 200) : start + 200] for text in texts)


def _progress(game, state):
    return {"turn": game.turn(state), "acting": game.acting(state), "result": game.result(state)}


def _seen(game, view):
    # The JSON's text is compared too, since `==` overlooks the order of a dict's keys.
    return {"view": view, "JSON": repr(game.view_json(view)), "stamp": game.stamp(view)}


def _shown(game, view, draw, sample, acts, writes):
    menus = _menus(game, view, 2 * sample)
    places = list(game.places(view))
    pictured = dict.fromkeys(menu.picture for menu in menus.values() if menu.picture)
    zooms = [Subject("board", place) for place in Random(0).sample(places, min(1, len(places)))]
    subjects = dict.fromkeys([BOARD, *zooms, *list(pictured)[:_MENU_PICTURES]])
    return {
        "status": game.status(view),
        "panel": game.panel(view),
        "house rules": game.house_rules(view),
        "places": places,
        "choices": _choices(game, view, 2 * sample),
        "menus": menus,
        "button ids": [game.stamp(view, path) for path in menus],
        "pictures": [draw(view, subject) for subject in subjects],
        "own orders": _own_orders(game, view, sample, writes) if acts else [],
        "the desk": _desk(game, view) if acts and game.takes_notes else None,
    }


def _desk(game, view):
    """With a note, and a suggested draft."""
    try:
        draft = tuple(game.redraft(view, (), ["suggest"], Random(0)))
    except Refusal as refusal:
        return str(refusal)
    return draft, game.board_desk(view, Jottings(draft, (("0101", "here?"),)), ())


def _explore(ask, onward, most):
    """Answers along a seeded sample of paths, a few from each answer."""
    chance, answers, waiting = Random(0), {}, deque([()])
    while waiting and len(answers) < most:
        path = waiting.popleft()
        answers[path] = ask(path)
        values = onward(answers[path])
        width = 2 if path else max(2, most // 4)
        waiting += [(*path, value) for value in chance.sample(values, min(width, len(values)))]
    return answers


def _menus(game, view, most):
    return _explore(
        lambda path: game.menu(view, path),
        lambda menu: [choice.value for choice in menu.choices if choice.order is None],
        most,
    )


def _choices(game, view, most):
    return _explore(
        lambda words: list(game.choices(view, words)),
        lambda choices: [choice.value for choice in choices],
        most,
    )


def _own_orders(game, view, sample, writes):
    if writes:
        found = [*game.computer_orders(view, Random(0)), *game.random_orders(view, Random(0))]
    else:
        found = [game.computer_order(view, Random(seed)) for seed in range(2)]
        found += [game.random_order(view, Random(seed)) for seed in range(sample)]
    return [str(order) for order in found]


def _menu_orders(menus, sample):
    orders = [choice.order for menu in menus.values() for choice in menu.choices if choice.order]
    return Random(0).sample(orders, min(sample, len(orders)))


def _secret_words(game, stored, view):
    """The names and places in which the states differ, then others that the view lacks."""
    first, second = (set(_STRING.findall(text)) for text in stored)
    unseen = (first & second) - set(re.findall(r"'([^']*)'", repr(game.view_json(view))))
    keys = set(re.findall(r'"([a-z_]+)":', stored[0]))
    return sorted(first ^ second), sorted(unseen - keys)


def _probes(legal, secret_words, sample):
    """Legal orders with one word swapped, as a player who fishes for secrets would try."""
    chance = Random(0)
    phrases = [words for order in legal if len(words := order.split()) > 1]
    for pool in filter(None, secret_words):
        for _ in range(sample if phrases else 0):
            words = chance.choice(phrases).copy()
            words[chance.randrange(1, len(words))] = chance.choice(pool)
            yield " ".join(words)


def _written(game, view, text):
    try:
        sheet = game.sheet(view).given(game.parse(text))
    except Refusal as refusal:
        return {"refusal": (type(refusal), str(refusal))}
    return {"orders": sheet.orders, "warnings": sheet.warnings(), **_seen(game, sheet.planned())}


def _applied(game, stored, seat, text, viewers):
    state, dice = game.load(stored), LoadedDice()
    before = _progress(game, state)
    try:
        outcome = game.apply(state, seat, game.parse(text), dice)
    except Refusal as refusal:
        return {"refusal": (type(refusal), str(refusal))}
    after = _progress(game, state)
    return {
        "refusal": None,
        "could_reveal": outcome.could_reveal,
        "free undo": not (outcome.could_reveal or dice.rolls or after != before),
        "revealed": outcome.revealed,
        "dice": dice.rolls,
        **after,
        **{f"the events for {viewer}": seen_by(viewer, outcome.events) for viewer in viewers},
        **{f"the view of {viewer}": _seen(game, game.view(state, viewer)) for viewer in viewers},
    }


def _compare(order, first, second, may_reveal):
    if may_reveal and first != second:
        assert not any(tried.get("free undo") for tried in (first, second)), (
            f"{order} uncovers a secret, and can then be undone."
        )
        first, second = (
            {key: tried.get(key) for key in ("refusal", "could_reveal")}
            for tried in (first, second)
        )
    _assert_same(order, first, second)
