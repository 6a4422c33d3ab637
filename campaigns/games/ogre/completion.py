"""Autocomplete: the words that may follow an order's first words."""

from collections.abc import Iterable, Iterator, Sequence

from campaigns.core.game import Choice
from campaigns.core.names import fold, lookup, shorten
from campaigns.core.wargame.menus import complete_attack, complete_move
from campaigns.core.wargame.orders import Done
from campaigns.games.ogre import deployment, offers, orders, rulebook
from campaigns.games.ogre.offers import Offer
from campaigns.games.ogre.prospects import Guns, Moves
from campaigns.games.ogre.state import Policy, Stage, View
from campaigns.games.ogre.tasks import catalogue


def choices(view: View, words: Sequence[str]) -> Sequence[Choice]:
    if view.seat is None or view.result:
        return []
    if words and fold(words[0]) == "move":
        return _fitted(complete_move(Moves(view), words[1:]))
    if words and fold(words[0]) == "attack":
        return _fitted(complete_attack(Guns(view), words[1:]))
    found = {verb: Choice(verb, verb) for verb in _main_verbs(view) if not words}
    typed = _without_joints(words)
    for offer in _open(view, words):
        written = str(offer.order).split()
        if (word := _next_word(written, typed, words)) and word not in found:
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


def _main_verbs(view: View) -> list[str]:
    return ["move"] * bool(Moves(view).movers()) + ["attack"] * bool(Guns(view).attackers())


def _open(view: View, words: Sequence[str]) -> Iterator[Offer]:
    """Every other legal order that could begin with these words."""
    if view.may_act:
        simple = (Done(), orders.Fight(), orders.Suggest())
        yield from (Offer(order, "") for order in simple if rulebook.is_legal(view, order))
        force = view.force(view.side)
        yield from (offer for unit in force for offer in offers.of_unit(view, unit))
        yield from offers.of_side(view)
        if view.stage is Stage.SETUP:
            yield from _setting_up(view, words)
        elif view.stage is Stage.FIRE:
            for task in catalogue.offers(view, force):
                yield Offer(task, catalogue.plan(view, task).outlook)
    if view.options.overruns:
        yield from (Offer(orders.Standing(it), rulebook.POLICIES[it]) for it in Policy)


def _setting_up(view: View, words: Sequence[str]) -> Iterator[Offer]:
    yield from offers.ready_made(view)
    yield from offers.lifts(view)
    for type in view.army(view.side).for_sale:
        numbers = [
            word for word in words[1:2] if word.isascii() and word.isdigit() and len(word) < 3
        ]
        for number in map(int, numbers or "123"):
            if rulebook.is_legal(view, order := orders.Buy(type, number)):
                yield Offer(order, view.terms.kind(type).title)
    for unit in view.force(view.side):
        if len(words) > 1 and lookup(words[1], [unit.id]):
            yield from (Offer(order, "") for order in offers.placings(view, unit).values())
        elif len(words) < 2 and not unit.is_fixed:
            yield Offer(orders.Place(unit.id, "HEX"), "")
    for hex in deployment.hiding_places(view, view.side) if view.has_secrets else ():
        hidings = (orders.LayMine(hex), orders.LayMine(hex, on_road=True), orders.Hide(hex))
        yield from (
            Offer(it, view.ground.terrain(hex)) for it in hidings if rulebook.is_legal(view, it)
        )
