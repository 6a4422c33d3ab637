"""Setting up a campaign from a scenario file: a generated galaxy, or one that the GM has drawn."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import islice
from typing import TypeVar

from campaigns.core.errors import Illegal
from campaigns.core.files import read_scenario
from campaigns.core.names import fold, listing, lookup
from campaigns.core.rules import Seating, Setup
from campaigns.games.return_to_olympus.model import limits
from campaigns.games.return_to_olympus.model.naming import NAMES, endless
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.rules.battle.siege import drop_spent_orders, review_sieges
from campaigns.games.return_to_olympus.rules.economy.payment import collect_income
from campaigns.games.return_to_olympus.rules.holdings import reconcile
from campaigns.games.return_to_olympus.rules.sequence import record_standings
from campaigns.games.return_to_olympus.setup import drawn_forces, drawn_map, drawn_nations
from campaigns.games.return_to_olympus.setup.generator import generate
from campaigns.games.return_to_olympus.setup.layout import lay_out
from campaigns.games.return_to_olympus.setup.scenario_file import Scenario, entry_for

GAME_ID = "return-to-olympus"
OPEN_SEATS = range(2, limits.MAX_NATIONS + 1)
_IN_A_DUEL = "alliance,85%,turn-40"
"""One of two nations can settle 60% of the planets before the truce is over."""

Entry = TypeVar("Entry")


def read(setup: Setup) -> tuple[Scenario, Options]:
    scenario = read_scenario(Scenario, setup.scenario, GAME_ID)
    options = Options().changed(scenario.options).changed(setup.options)
    if scenario.generate and scenario != Scenario(generate=True, options=scenario.options):
        raise Illegal("A scenario with generate = true may set only options.")
    if not scenario.generate and not (scenario.nations and scenario.planets):
        raise Illegal("A scenario needs [[nations]] and [[planets]], or else generate = true.")
    check_turn(scenario.turn, options)
    is_duel = scenario.generate and (len(setup.seats) or options.nations) == 2
    is_chosen = lookup("victory", [*scenario.options, *setup.options])
    if is_duel and options.truce and not is_chosen:
        options = options.changed({"victory": _IN_A_DUEL})
    return scenario, options


def check_turn(turn: int, options: Options) -> None:
    if turn > (last := options.victory.last_turn or turn):
        raise Illegal(
            f"The game would be over before turn {turn}: its last is {last}. "
            "Change the option victory, as in victory=alliance,60%"
        )


def seating(setup: Setup) -> Seating:
    scenario, options = read(setup)
    if scenario.generate:
        names = tuple(islice(endless(NAMES["nations"]), 2 * limits.MAX_NATIONS))
        return Seating(names[: options.nations], OPEN_SEATS, spare_names=names)
    nations = _drawn_galaxy(scenario, options).nations.values()
    return Seating(tuple(it.name for it in nations if not (it.pirate or it.eliminated)))


def start(setup: Setup) -> State:
    scenario, options = read(setup)
    if scenario.generate:
        nations = setup.seats or seating(setup).names
        if len(nations) not in OPEN_SEATS:
            raise Illegal(f"A generated galaxy seats 2 to {limits.MAX_NATIONS} nations.")
        state = State(options)
        generate(state, nations, setup.seed)
    else:
        state = _drawn_galaxy(scenario, options)
        if not drawn_map.positions_in(scenario):
            state.systems = lay_out(state.systems)
    if not scenario.income_paid:
        collect_income(state)
    record_standings(state)
    return state


def _drawn_galaxy(scenario: Scenario, options: Options) -> State:
    state = State(options)

    def add(what: str, entries: Iterable[Entry], one: Callable[[State, Entry], object]) -> None:
        for number, entry in enumerate(entries, start=1):
            with entry_for(f"{what} {getattr(entry, 'name', None) or number}"):
                one(state, entry)

    with entry_for("systems"):
        drawn_map.add_systems(state, scenario)
    add("nation", scenario.nations, drawn_nations.add_nation)
    add("nation", scenario.nations, drawn_nations.add_stances)
    # Only now, so that the stances date from the first turn.
    state.turn = scenario.turn
    if (announced := options.changed(scenario.next_options)) != options:
        state.next_options = announced
    add("planet", scenario.planets, drawn_map.add_planet)
    add("blueprint", scenario.blueprints, drawn_forces.add_blueprint)
    _refuse_twins(scenario)
    add("ship", scenario.ships, drawn_forces.add_ship)
    add("fleet", scenario.fleets, drawn_forces.add_fleet)
    # After the fleets, so that a ship's own doctrine prevails over its fleet's.
    for entry in scenario.ships:
        if entry.doctrine:
            state.ships[entry.name].doctrine = entry.doctrine.doctrine()
    _check_nations(state)
    add("queue", scenario.queue, drawn_forces.add_work)
    add("nation", scenario.nations, drawn_nations.add_dealings)
    add("planet", scenario.planets, drawn_nations.add_affairs)
    add("offer", scenario.offers, drawn_nations.add_offer)
    add("proposal", scenario.proposals, drawn_nations.add_proposal)
    add("treaty", scenario.treaties, drawn_nations.add_treaty)
    reconcile(state)
    review_sieges(state)
    drop_spent_orders(state)
    return state


def _refuse_twins(scenario: Scenario) -> None:
    names = Counter(fold(ship.name) for ship in scenario.ships)
    registries = Counter((fold(s.nation), fold(s.registry)) for s in scenario.ships if s.registry)
    for ship in scenario.ships:
        with entry_for(f"ship {ship.name}"):
            if names[fold(ship.name)] > 1:
                raise Illegal("Another ship has this name.")
            if registries[fold(ship.nation), fold(ship.registry or "")] > 1:
                raise Illegal("Another ship of its nation has this registry.")


def _check_nations(state: State) -> None:
    navies, realms = state.navies(), state.realms()
    out = {name for name, nation in state.nations.items() if nation.eliminated}
    empty = {name for name in state.nations if not navies[name] and not realms[name]}
    if lacking := sorted(empty - out):
        raise Illegal(
            f"Scenario: every nation needs a planet or a ship. Add one for {listing(lacking)}."
        )
    if alive := sorted(out - empty):
        raise Illegal(f"Scenario: {listing(alive)} cannot be out, with a planet or a ship left.")
    if any(len(navy) > limits.MAX_SHIPS_PER_NATION for navy in navies.values()):
        raise Illegal(f"Scenario: a nation may have {limits.MAX_SHIPS_PER_NATION} ships.")
