"""The GM's edits. Each checks everything before it changes anything."""

from collections.abc import Callable
from functools import partial

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import Event
from campaigns.core.files import read_options
from campaigns.core.names import listing, lookup, new_name
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.edits import additions
from campaigns.games.return_to_olympus.edits import changes as edit_ships
from campaigns.games.return_to_olympus.edits.edit import (
    announce,
    last_number,
    read_nation,
    read_place,
    tell,
)
from campaigns.games.return_to_olympus.model.limits import MAX_BLUEPRINTS
from campaigns.games.return_to_olympus.model.naming import named
from campaigns.games.return_to_olympus.model.records import Stance
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resource, Resources
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.orders import STANCE_VERBS
from campaigns.games.return_to_olympus.parsing import GoodsReader, read_design, showing_form
from campaigns.games.return_to_olympus.rules.battle.siege import (
    drop_spent_orders,
    lift_empty_sieges,
)
from campaigns.games.return_to_olympus.rules.diplomacy.stances import STANCE_WORDS
from campaigns.games.return_to_olympus.rules.fleets.movement import reroute
from campaigns.games.return_to_olympus.rules.holdings import reconcile
from campaigns.games.return_to_olympus.rules.news import Heading, public
from campaigns.games.return_to_olympus.rules.sequence import record_standings
from campaigns.games.return_to_olympus.setup.galaxy import (
    add_nation,
    launch_unnamed,
    settle,
    starter_blueprints,
)

EDIT_NOTATION = (
    "grant|reward NATION 5 metals, 2 volatiles",
    "take NATION 5 metals, 2 volatiles",
    "stock NATION 20 metals, 10 volatiles",
    "ship NAME hull N | logistics N | at PLACE | owner NATION",
    "add ship NAME CLASS [defense] SYSTEM N ... for NATION at PLACE",
    "add blueprint NAME CLASS [defense] SYSTEM N ... for NATION",
    "queue NATION finish|cancel SHIP",
    "queue NATION progress SHIP to TURNS_DONE",
    "planet NAME owner NATION|none | skydock N | resources M/V",
    "add planet NAME in SYSTEM resources M/V",
    "add system NAME near SYSTEM",
    "system NAME position X Y",
    "remove ship|planet|system NAME",
    "add|remove gate SYSTEM to SYSTEM",
    "war|peace|ally NATION with NATION",
    "add nation NAME at FREE_PLANET",
    "add pirates NAME at PLACE [ships N]",
    "rule KEY=VALUE ...",
)

Edit = Callable[[State, Words], list[Event]]

_SAFE_IN_BATTLE = ("grant", "reward", "take", "stock", "rule")
_PIRATE_DESIGN = "Escort"
_MOST_PIRATES = 20


def edit(state: State, text: str) -> list[Event]:
    words = Words(text)
    verb = words.keyword(_EDITS, "edit")
    if state.result is not None:
        raise Illegal("The game is over. Roll back to an earlier turn to change it.")
    if state.live and verb not in _SAFE_IN_BATTLE:
        raise Illegal(
            "While battles are being fought, only stocks and rules can be edited. "
            "Make this edit once the next turn opens."
        )
    with showing_form(verb, EDIT_NOTATION):
        events = _EDITS[verb](state, words)
    if verb not in _SAFE_IN_BATTLE:
        events += reconcile(state) + reroute(state) + lift_empty_sieges(state)
        drop_spent_orders(state)
        record_standings(state)
    return events


def _change_stock(state: State, words: Words, how: str) -> list[Event]:
    reader = GoodsReader(words)
    nation = state.nations[named(reader.name("a nation"), state.nations, "nation")]
    amounts = reader.amounts()
    given = Resources(amounts.get(Resource.METALS, 0), amounts.get(Resource.VOLATILES, 0))
    before = nation.stock
    if how == "take":
        if before.lacks(given):
            raise Illegal("That is more than the nation has. To empty a pile, set it with: stock.")
        after = before - given
    elif how == "stock":
        after = Resources(
            amounts.get(Resource.METALS, before.metals),
            amounts.get(Resource.VOLATILES, before.volatiles),
        )
    else:
        after = before + given
    nation.credit("Reward" if how == "reward" else "From the GM", before.lacks(after))
    nation.debit("To the GM", after.lacks(before))
    news = {
        "grant": f"The GM granted you {given.in_words()}.",
        "reward": f"The GM rewarded you with {given.in_words()}.",
        "take": f"The GM took {given.in_words()} from you.",
        "stock": f"The GM changed your stock from {before}.",
    }
    return tell(nation, f"{news[how]} You now have {after}.")


def _set_stance(state: State, words: Words, stance: Stance) -> list[Event]:
    one = read_nation(state, words, until=["with"])
    words.expect("with")
    other = read_nation(state, words)
    words.end()
    if one is other:
        raise Illegal("Name two different nations.")
    state.set_stance(one.name, other.name, stance)
    pair = {one.name, other.name}
    state.proposals = [p for p in state.proposals if {p.sender, p.receiver} != pair]
    return announce(f"{one.name} and {other.name} are now {STANCE_WORDS[stance]}.")


def _add_blueprint(state: State, words: Words) -> list[Event]:
    design = read_design(words, until="for")
    words.expect("for")
    nation = read_nation(state, words)
    words.end()
    design.check(state.options)
    if lookup(design.name, nation.blueprints) or len(nation.blueprints) >= MAX_BLUEPRINTS:
        raise Illegal("The nation has a blueprint of that name already, or no room for another.")
    nation.blueprints[design.name] = design
    return tell(nation, f"The GM gave you the blueprint {design.name}: {design.loadout}.")


def _add_nation(state: State, words: Words) -> list[Event]:
    name = new_name(words.name("a name", until=["at"]), "nation")
    words.expect("at")
    home = state.planets[named(words.name("a planet"), state.planets, "planet")]
    words.end()
    if home.owner is not None:
        raise Illegal(f"{home.name} belongs to {home.owner}. A new nation needs a free planet.")
    settle(state, name, home).credit("Income", state.planets[home.name].output)
    return announce(f"A new nation has appeared: {name}, on {home.name}.", notable=True)


def _add_pirates(state: State, words: Words) -> list[Event]:
    name = new_name(words.name("a name", until=["at"]), "nation")
    words.expect("at")
    place = read_place(state, words, until=["ships"])
    ships = last_number(words, "ships", 1, _MOST_PIRATES) if words.accept("ships") else 2
    words.end()
    pirates = add_nation(state, name, NOTHING, pirate=True)
    pirates.blueprints = starter_blueprints()
    launch_unnamed(state, pirates, [pirates.blueprints[_PIRATE_DESIGN]] * ships, place)
    return announce(f"Pirates have appeared at {place}: {name}, at war with all.", notable=True)


def _rule(state: State, words: Words) -> list[Event]:
    typed = read_options([" ".join(words.rest())])
    if not typed or "nations" in typed:
        raise Unreadable("Name a rule and its new value, such as: rule max_rounds=10")
    announced = state.next_options or state.options
    changed = announced.changed(typed)
    changes = changed.differences(announced)
    if not changes:
        raise Illegal("That is the rule already.")
    state.next_options = changed if changed != state.options else None
    text = listing(f"{key}={value}" for key, value in changes.items())
    return [public(Heading.RULES, f"From turn {state.turn + 1}: {text}.", notable=True)]


def _one_of(edits: dict[str, Edit], what: str) -> Edit:
    return lambda state, words: edits[words.keyword(edits, what)](state, words)


_EDITS: dict[str, Edit] = {
    **{how: partial(_change_stock, how=how) for how in ("grant", "reward", "take", "stock")},
    **{verb: partial(_set_stance, stance=stance) for stance, verb in STANCE_VERBS.items()},
    "ship": edit_ships.change_ship,
    "queue": edit_ships.change_queue,
    "planet": additions.change_planet,
    "system": additions.change_system,
    "add": _one_of(
        {
            "ship": edit_ships.add_ship,
            "blueprint": _add_blueprint,
            "planet": additions.new_planet,
            "system": additions.new_system,
            "gate": additions.open_gate,
            "nation": _add_nation,
            "pirates": _add_pirates,
        },
        "thing to add",
    ),
    "remove": _one_of(
        {
            "ship": edit_ships.remove,
            "planet": additions.remove_planet,
            "system": additions.remove_system,
            "gate": additions.close_gate,
        },
        "thing to remove",
    ),
    "rule": _rule,
}
