"""The menus of a player whose standing order is to be asked."""

from collections.abc import Sequence

from campaigns.core.menus import Choice, Menu, chosen
from campaigns.core.names import listing
from campaigns.core.orders.choosing import offering
from campaigns.games.ice_war.model.doctrine import Topic
from campaigns.games.ice_war.model.state import Question
from campaigns.games.ice_war.rules.combat.attacks import Lose
from campaigns.games.ice_war.rules.combat.interception import (
    ANTIMISSILE_ROLL,
    Intercept,
    betrays_stack,
    covered,
)
from campaigns.games.ice_war.rules.combat.odds import least_missed
from campaigns.games.ice_war.rules.describing import label, whereabouts
from campaigns.games.ice_war.rules.movement.vertols import Shoot, Spare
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
    return Menu(
        f"{vertol.id} is at {vertol.hex}.", offering(view, Shoot(vertol.id), Spare(vertol.id))
    )


def _losses(view: View, question: Question, path: Sequence[str]) -> Menu:
    pieces = {id: view.units[id] for id in question.units}
    picked = [chosen(pieces, id) for id in path]
    owed = question.strength - view.terms.strength(picked)
    rest = [piece for piece in pieces.values() if piece not in picked]
    lost = (*path, *least_missed(view.terms, rest, max(0, owed)))
    choices = [Choice(":cheapest", f"Lose {listing(lost)}", "Least missed", str(Lose(lost)))]
    for piece in rest if len(path) < _MOST_PICKED else ():
        enough = view.spec(piece).strength >= owed
        order = str(Lose((*path, piece.id))) if enough else None
        choices.append(Choice(piece.id, label(view, piece), whereabouts(view, piece), order))
    so_far = f" So far: {listing(path)}." if path else ""
    return Menu(f"The exchange takes strength {owed} more.{so_far}", choices)


def _antimissiles(view: View, question: Question, path: Sequence[str]) -> Menu:
    in_range = covered(view)
    picked = tuple(chosen({str(hex): hex for hex in in_range}, value) for value in path)
    first = f"Fire at {listing(path)}" if picked else "Hold fire"
    choices = [Choice(":picked", first, order=str(Intercept(picked)))]
    if rest := [hex for hex in in_range if hex not in picked]:
        everything = str(Intercept(in_range))
        choices.append(Choice(":all", "Fire at all in range", _cost(view, in_range), everything))
    if len(rest) > 1 and len(path) < _MOST_PICKED:
        choices += [Choice(str(hex), f"Add {hex}", _cost(view, [hex])) for hex in rest]
    return Menu(f"Warheads are falling on {listing(map(str, question.hexes))}.", choices)


def _cost(view: View, hexes: Sequence[Hex]) -> str:
    betrays = betrays_stack(view, hexes)
    return f"Stops each on 1–{ANTIMISSILE_ROLL}{'; locates your stack' * betrays}"
