"""The menus of compulsion, of the choices that combat calls for, and of standing orders."""

from collections.abc import Sequence

from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import fold, listing
from campaigns.games.olympica.model.agenda import WhereToRetreat, WhichToLose
from campaigns.games.olympica.model.pieces import Spot
from campaigns.games.olympica.model.terms import POLICIES, Matter
from campaigns.games.olympica.orders import Compel, Lose, Retreat, SetStanding
from campaigns.games.olympica.rules import compulsion, drops
from campaigns.games.olympica.rules.combat import retreats
from campaigns.games.olympica.screens import wording
from campaigns.games.olympica.screens.picking import (
    outlook,
    picked,
    spot_choice,
    stale,
    unit_choice,
)
from campaigns.games.olympica.view import View


def compel_unit(view: View, words: Sequence[str]) -> Menu:
    subjects = compulsion.subjects(view)
    if not words:
        return Menu("Which U.N. unit?", [unit_choice(view, unit) for unit in subjects], BOARD)
    unit = picked(words[0], subjects)
    choices = [
        spot_choice(spot, outlook(view, unit, path), Compel(unit.id, (spot,)))
        for spot, path in sorted(compulsion.destinations(view, unit).items())
    ]
    return Menu(f"{wording.located(view, unit)}: where to?", choices, Subject("unit", unit.id))


def compel_drop(view: View, words: Sequence[str]) -> Menu:
    if not words:
        choices = [Choice(drop[0].unit, drops.written(drop)) for drop in drops.in_range(view)]
        return Menu("Which drop?", choices, BOARD)
    drop, landing = drops.drop_of(view, words[0])
    choices = []
    for shifted in sorted(drops.shifts(view, drop)) if drop in drops.in_range(view) else ():
        spot = Spot(shifted[drop.index(landing)].hex)
        detail = ", ".join(f"{unit} {hex} {view.ground[hex]}" for unit, hex in shifted)
        choices.append(spot_choice(spot, detail, Compel(landing.unit, (spot,))))
    prompt = f"Where does {landing.unit} land instead? The rest of its drop keeps formation."
    return Menu(prompt, choices, Subject("unit", landing.unit))


def retreat(view: View, words: Sequence[str]) -> Menu:
    if not isinstance(view.question, WhereToRetreat):
        raise stale()
    unit = view.units[view.question.unit]
    choices = [
        spot_choice(spot, outlook(view, unit, path), Retreat((spot,)))
        for spot, path in retreats.ranked(view, unit).items()
    ]
    prompt = f"Where does {wording.located(view, unit)} retreat? The worst for it comes first."
    return Menu(prompt, choices, Subject("unit", unit.id))


def lose(view: View, words: Sequence[str]) -> Menu:
    if not isinstance(view.question, WhichToLose):
        raise stale()
    at_risk = [view.units[id] for id in view.question.units]
    lost = [picked(word, at_risk) for word in words]
    owed = view.question.owed - sum(view.stats(unit).strength for unit in lost)
    ids = [unit.id for unit in lost]
    choices = [
        unit_choice(view, it, Lose((*ids, it.id)) if view.stats(it).strength >= owed else None)
        for it in at_risk
        if it not in lost and owed > 0
    ]
    so_far = f" besides {listing(ids)}" if ids else ""
    return Menu(f"The exchange costs {owed} strength{so_far}. Which unit is lost?", choices)


def standing(view: View, words: Sequence[str]) -> Menu:
    if not words:
        choices = [
            Choice(matter, matter.title(), f"Now: {POLICIES[matter][policy]}")
            for matter, policy in view.standing.items()
        ]
        return Menu("Standing orders answer for you, so that play need not wait.", choices)
    if fold(words[0]) not in view.standing:
        raise stale()
    matter = Matter(fold(words[0]))
    choices = [
        Choice(policy, text[0].upper() + text[1:], order=str(SetStanding(matter, policy)))
        for policy, text in POLICIES[matter].items()
    ]
    return Menu(f"Now: {POLICIES[matter][view.standing[matter]]}.", choices)
