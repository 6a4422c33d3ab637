"""The GM's edits to ships and queues."""

from dataclasses import replace

from campaigns.core.errors import Illegal
from campaigns.core.events import Event
from campaigns.core.names import find, lookup
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus.edits.edit import (
    announce,
    last_number,
    read_nation,
    read_place,
    tell,
)
from campaigns.games.return_to_olympus.model.limits import MAX_SHIPS_PER_NATION
from campaigns.games.return_to_olympus.model.naming import folded, named
from campaigns.games.return_to_olympus.model.state import Nation, State
from campaigns.games.return_to_olympus.model.work import Construction, Repair
from campaigns.games.return_to_olympus.parsing import read_design
from campaigns.games.return_to_olympus.rules.economy.finished_work import finish
from campaigns.games.return_to_olympus.rules.holdings import launch, remove_ship, transfer_ship
from campaigns.games.return_to_olympus.setup.galaxy import check_defense_site

_SHIP_FACTS = ("hull", "logistics", "at", "owner")
_QUEUE_EDITS = ("finish", "cancel", "progress")


def add_ship(state: State, words: Words) -> list[Event]:
    design = read_design(words, until="for")
    words.expect("for")
    nation = read_nation(state, words, until=["at"])
    words.expect("at")
    place = read_place(state, words)
    words.end()
    design.check(state.options)
    if lookup(design.name, state.ships):
        raise Illegal(f"There is already a ship called {design.name}.")
    if design.defense:
        check_defense_site(state, nation.name, place)
    _check_room(state, nation)
    launch(state, nation, design, design.name, place)
    return [
        *announce(f"{nation.name} gained the {design.label} {design.name} at {place}."),
        *tell(nation, f"{design.name} carries {design.loadout}."),
    ]


def remove(state: State, words: Words) -> list[Event]:
    ship = state.ships[named(words.name("a ship"), state.ships, "ship")]
    words.end()
    remove_ship(state, ship)
    return announce(f"{ship.nation} lost the {ship.design.label} {ship.name}.")


def change_ship(state: State, words: Words) -> list[Event]:
    ship = state.ships[named(words.name("a ship", until=_SHIP_FACTS), state.ships, "ship")]
    owner, stats = state.nations[ship.nation], ship.design.stats
    match words.keyword(_SHIP_FACTS, "fact about a ship"):
        case "hull":
            ship.hull = last_number(words, "hull", 1, stats.integrity)
            return tell(owner, f"{ship.name} now has hull {ship.hull}/{stats.integrity}.")
        case "logistics":
            ship.logistics = last_number(words, "Logistics", 0, stats.logistics)
            return tell(owner, f"{ship.name} now has Logistics {ship.logistics}.")
        case "at":
            place = read_place(state, words)
            words.end()
            if ship.design.defense:
                check_defense_site(state, ship.nation, place)
            ship.at, ship.arrived = place, state.turn
            ship.route, ship.jump, ship.jump_time_left = None, None, 0.0
            return announce(f"{ship.name} ({ship.nation}) is now at {place}.")
        case _:
            nation = read_nation(state, words)
            words.end()
            if ship.design.defense:
                raise Illegal(
                    "A Planetary Defense goes with its planet: change the planet's owner."
                )
            _check_room(state, nation)
            transfer_ship(state, ship, nation.name)
            return announce(f"{ship.name} passed from {owner.name} to {nation.name}.")


def change_queue(state: State, words: Words) -> list[Event]:
    nation = read_nation(state, words, until=_QUEUE_EDITS)
    action = words.keyword(_QUEUE_EDITS, "edit to a queue")
    jobs = {work.ship: work for work in nation.queue if isinstance(work, Construction | Repair)}
    typed = words.name("a ship", until=["to"] if action == "progress" else [])
    # A GM may also play, so the refusal lists no other names from the queue.
    work = jobs[lookup(typed, jobs) or find(typed, [], "ship under construction or repair")]
    if action == "progress":
        words.expect("to")
        done = last_number(words, "turns done", 0, work.turns - 1)
        nation.queue[nation.queue.index(work)] = replace(work, turns_done=done)
        return tell(nation, f"{work} now has {done} of {work.turns} turns done.")
    words.end()
    if action == "finish":
        return finish(state, nation, work, folded(state.ships))
    nation.queue.remove(work)
    return tell(nation, f"The GM cancelled {work}.")


def _check_room(state: State, nation: Nation) -> None:
    if len(state.navies()[nation.name]) >= MAX_SHIPS_PER_NATION:
        raise Illegal(f"A nation may have {MAX_SHIPS_PER_NATION} ships.")
