"""The menus of compulsion, of the choices that combat calls for, and of standing orders."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu, chosen
from campaigns.core.names import listing
from campaigns.games.olympica.model.agenda import WhereToRetreat
from campaigns.games.olympica.model.terms import POLICIES
from campaigns.games.olympica.rules import offers
from campaigns.games.olympica.rules.combat import combat_results
from campaigns.games.olympica.rules.combat.combat_results import Lose
from campaigns.games.olympica.rules.combat.retreats import Retreat
from campaigns.games.olympica.rules.compulsion import Compel
from campaigns.games.olympica.rules.gate import open_question
from campaigns.games.olympica.rules.standing import SetStanding
from campaigns.games.olympica.screens.picking import offered
from campaigns.games.olympica.view import View


def compel(view: View, words: Sequence[str]) -> Menu:
    choices = offered(Compel, view, words)
    if not words:
        return Menu("Which drop?" if view.question else "Which U.N. unit?", choices, BOARD)
    if view.question:
        prompt = f"Where does {words[0]} land instead? The rest of its drop keeps formation."
    else:
        prompt = f"{offers.located(view, view.units[words[0]])}: where to?"
    return Menu(prompt, choices, Subject("unit", words[0]))


def retreat(view: View, words: Sequence[str]) -> Menu:
    unit = view.units[open_question(view, WhereToRetreat).unit]
    prompt = f"Where does {offers.located(view, unit)} retreat? The worst for it comes first."
    return Menu(prompt, offered(Retreat, view, words), Subject("unit", unit.id))


def lose(view: View, words: Sequence[str]) -> Menu:
    choices = [
        replace(it, order=str(lost)) if (lost := Lose((*words, it.value))).is_legal(view) else it
        for it in offered(Lose, view, words)
    ]
    owed = combat_results.still_owed(view, words)
    so_far = f" besides {listing(words)}" if words else ""
    return Menu(f"The exchange costs {owed} strength{so_far}. Which unit is lost?", choices)


def standing_orders(view: View, words: Sequence[str]) -> Menu:
    now = {str(topic): f"Now: {POLICIES[topic][it]}" for topic, it in view.standing.items()}
    if words:
        return Menu(f"{chosen(now, words[0])}.", offered(SetStanding, view, words))
    topics = [Choice(topic, topic.title(), policy) for topic, policy in now.items()]
    return Menu("Standing orders answer for you, so that play need not wait.", topics)
