"""Autocomplete: the words that may follow an order's first words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from campaigns.core.menus import Choice
from campaigns.core.names import fold, lookup, shorten
from campaigns.games.ogre import offers, orders
from campaigns.games.ogre.model.state import Stage, View
from campaigns.games.ogre.offers import Offer
from campaigns.games.ogre.rules import gate
from campaigns.games.ogre.rules.movement.moves import Guns, Moves
from campaigns.games.ogre.rules.tasks import catalogue
from campaigns.wargame.menus import complete_attack, complete_move


def choices(view: View, words: Sequence[str]) -> Sequence[Choice]:
    if view.seat is None or view.result:
        return []
    if words and fold(words[0]) == "move":
        moves = Moves(view)
        return _fitted(complete_move(moves, words[1:], moves.dilemmas))
    if words and fold(words[0]) == "attack":
        return _fitted(complete_attack(Guns(view), words[1:]))
    if not words:
        return [Choice(verb, verb) for verb in orders.READERS if _is_open(view, verb)]
    found: dict[str, Choice] = {}
    typed = _without_joints(words)
    for offer in _candidates(view, fold(words[0]), words[1:]):
        written = str(offer.order).split()
        word = _next_word(written, typed, words)
        if word and word not in found and gate.is_legal(view, offer.order):
            found[word] = Choice(word, word, offer.label if word == written[-1] else "")
    return _fitted(found.values())


def _fitted(found: Iterable[Choice]) -> list[Choice]:
    return [Choice(it.value, shorten(it.label, 100), shorten(it.detail, 100)) for it in found]


def _without_joints(words: Sequence[str]) -> list[str]:
    return [fold(word) for word in words if fold(word) != "with"]


def _next_word(written: list[str], typed: list[str], words: Sequence[str]) -> str | None:
    for place in range(len(written)):
        if _without_joints(written[:place]) == typed:
            is_typed = written[place] == "with" and fold(words[-1]) == "with"
            return written[place + is_typed]
    return None


def _is_open(view: View, verb: str) -> bool:
    if verb in ("move", "attack"):
        return bool(Moves(view).movers() if verb == "move" else Guns(view).attackers())
    return any(gate.is_legal(view, it.order) for it in _candidates(view, verb, ()))


def _candidates(view: View, verb: str, rest: Sequence[str]) -> Iterator[Offer]:
    """The orders with this verb that might be legal."""
    found: Iterable[Offer] = ()
    if verb == "standing" and view.options.overruns:
        found = (Offer(orders.Standing(it), text) for it, text in gate.POLICIES.items())
    elif not view.may_act:
        return
    elif verb in ("done", "fight", "suggest"):
        found = [Offer(orders.parse(verb), "")]
    elif verb == "task":
        tasks = catalogue.offers(view, view.force(view.side)) if view.stage is Stage.FIRE else ()
        found = (Offer(task, catalogue.plan(view, task).outlook) for task in tasks)
    elif verb in ("force", "lift", "buy", "mine", "hide"):
        found = _setting_up(view, verb, rest) if view.stage is Stage.SETUP else ()
    else:
        found = _of_units(view, verb, rest)
    yield from (offer for offer in found if str(offer.order).partition(" ")[0] == verb)


def _of_units(view: View, verb: str, rest: Sequence[str]) -> Iterator[Offer]:
    for unit in view.force(view.side):
        yield from offers.candidates(view, unit)
        if verb == "place" and view.stage is Stage.SETUP:
            is_named = bool(rest and lookup(rest[0], [unit.id]))
            hexes = offers.free_sites(view, unit)
            for hex in hexes if is_named else islice(hexes, 1):
                yield Offer(orders.Place(unit.id, str(hex)), view.ground.terrain(hex))
    yield from offers.of_side(view)


def _setting_up(view: View, verb: str, rest: Sequence[str]) -> Iterator[Offer]:
    yield from offers.ready_made(view)
    yield from offers.lifts(view)
    numbers = [word for word in rest[:1] if word.isascii() and word.isdigit() and len(word) < 3]
    for number in map(int, numbers or "123"):
        for type in view.army(view.side).for_sale:
            yield Offer(orders.Buy(type, number), view.terms.kind(type).title)
    for hex in view.ground.map if verb in ("mine", "hide") else ():
        hidings = (orders.LayMine(hex), orders.LayMine(hex, on_road=True), orders.Hide(hex))
        yield from (Offer(order, view.ground.terrain(hex)) for order in hidings)
