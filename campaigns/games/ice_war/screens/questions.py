"""The menus of a player whose standing order is to be asked."""

from collections.abc import Sequence

from campaigns.core.menus import Choice, Menu
from campaigns.core.names import listing
from campaigns.games.ice_war.model.doctrine import Topic
from campaigns.games.ice_war.model.state import Question
from campaigns.games.ice_war.orders import Act, Intercept, Lose, Verb
from campaigns.games.ice_war.rules.combat import attacks, missiles
from campaigns.games.ice_war.screens import wording
from campaigns.games.ice_war.screens.common import chosen, giving
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Hex

_MOST_PICKED = 16


def menu(view: View, path: Sequence[str]) -> Menu:
    assert view.question
    if view.question.topic is Topic.LOSSES:
        return _losses(view, view.question, path)
    if view.question.topic is Topic.ANTIMISSILES:
        return _antimissiles(view, view.question, path)
    vertol = view.units[view.question.units[0]]
    shoot, spare = (Act(verb, vertol.id) for verb in (Verb.SHOOT, Verb.SPARE))
    choices = [giving(shoot, "Shoot it down"), giving(spare, "Let it pass")]
    return Menu(f"{vertol.id} is at {vertol.hex}.", choices)


def _losses(view: View, question: Question, path: Sequence[str]) -> Menu:
    pieces = {id: view.units[id] for id in question.units}
    picked = [chosen(pieces, id) for id in path]
    owed = question.strength - attacks.strength(view.terms, picked)
    rest = [piece for piece in pieces.values() if piece not in picked]
    cheapest = attacks.cheapest(view.terms, rest, max(0, owed))
    choices = [giving(Lose((*path, *cheapest)), f"Lose {listing([*path, *cheapest])}", "Cheapest")]
    for piece in rest if len(path) < _MOST_PICKED else ():
        enough = view.spec(piece).strength >= owed
        order = str(Lose((*path, piece.id))) if enough else None
        choices.append(Choice(piece.id, wording.label(view, piece), f"at {piece.hex}", order))
    so_far = f" So far: {listing(path)}." if path else ""
    return Menu(f"The exchange takes strength {owed} more.{so_far}", choices)


def _antimissiles(view: View, question: Question, path: Sequence[str]) -> Menu:
    covered = {str(hex): hex for hex in question.hexes if missiles.defenders(view, hex)}
    picked = tuple(chosen(covered, value) for value in path)
    first = f"Fire at {listing(path)}" if picked else "Hold fire"
    choices = [giving(Intercept(picked), first)]
    rest = [hex for hex in covered.values() if hex not in picked]
    if rest:
        everything = Intercept(tuple(covered.values()))
        choices.append(giving(everything, "Fire at all in range", _cost(view, everything.hexes)))
    if len(rest) > 1 and len(path) < _MOST_PICKED:
        choices += [Choice(str(hex), f"Add {hex}", _cost(view, [hex])) for hex in rest]
    return Menu(f"Warheads are falling on {listing(map(str, question.hexes))}.", choices)


def _cost(view: View, hexes: Sequence[Hex]) -> str:
    betrays = any(all(it.hidden for it in missiles.defenders(view, hex)) for hex in hexes)
    return f"Stops each on 1–{missiles.ANTIMISSILE_ROLL}{'; locates your stack' * betrays}"
