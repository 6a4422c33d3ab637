"""A position as a scenario file. Last turn's news, and the history, are left behind."""

from dataclasses import asdict
from typing import Any

import tomli_w

from campaigns.core.errors import Illegal
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.doctrine import DEFAULT_DOCTRINE
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.records import (
    Confidence,
    Deal,
    Goods,
    Planet,
    Proposal,
    Rally,
    Stance,
    Treaty,
)
from campaigns.games.return_to_olympus.model.state import Nation, Ship, State
from campaigns.games.return_to_olympus.model.work import Colony, Construction, Repair, Upgrade, Work
from campaigns.games.return_to_olympus.rules.diplomacy.treaties import MAKES, is_belied
from campaigns.games.return_to_olympus.rules.victory import eliminate
from campaigns.games.return_to_olympus.setup.scenario import GAME_ID

Table = dict[str, Any]
_MAKING = {stance: word for word, stance in MAKES.items()}


def write(state: State, title: str) -> str:
    if state.live:
        raise Illegal("Battles are being fought. A position can be saved once the next turn opens.")
    eliminate(state)
    nations, systems, options = state.nations.values(), state.systems.values(), state.options
    preset = Options().changed({"preset": options.preset})
    scenario = _table(
        game=GAME_ID,
        title=title,
        turn=state.turn,
        income_paid=True,
        gates=[[it.name, other] for it in systems for other in it.gates if it.name < other],
        options={"preset": options.preset, **options.differences(preset)},
        next_options=state.next_options and state.next_options.spelt(),
        systems=[{"name": it.name, "x": it.x, "y": it.y} for it in systems],
        nations=[_nation(state, it) for it in nations],
        planets=[_planet(state, planet) for planet in state.planets.values()],
        blueprints=[
            {"nation": it.name, **_design(design)}
            for it in nations
            for design in it.blueprints.values()
        ],
        ships=[_ship(state.nations[ship.nation], ship) for ship in state.ships.values()],
        fleets=[
            _table(
                name=name,
                nation=it.name,
                ships=fleet.ships,
                doctrine=fleet.doctrine and asdict(fleet.doctrine),
            )
            for it in nations
            for name, fleet in it.fleets.items()
        ],
        queue=[_work(state, it, work) for it in nations for work in it.queue],
        offers=[_between(it, give=_goods(it.given), get=_goods(it.wanted)) for it in state.offers],
        proposals=[_between(it, makes=_MAKING[it.stance]) for it in state.proposals],
        treaties=[_treaty(state, it) for it in state.treaties],
    )
    return tomli_w.dumps(scenario)


def _table(**values: Any) -> Table:
    """Without what goes without saying."""
    return {key: value for key, value in values.items() if value}


def _nation(state: State, nation: Nation) -> Table:
    def standing(stance: Stance) -> list[str]:
        return [other for other, held in nation.stances.items() if held is stance]

    def sharing(what: Confidence) -> list[str]:
        return [ally for ally, shared in nation.shares if shared is what]

    living = (it.name for it in state.nations.values() if it is not nation and not it.eliminated)
    return _table(
        name=nation.name,
        **asdict(nation.stock),
        wars=standing(Stance.WAR),
        allies=standing(Stance.ALLIED),
        peace=nation.pirate
        and not nation.eliminated
        and [it for it in living if it not in nation.stances],
        since={it: turn for it, turn in nation.stances_since.items() if turn > 1},
        sieges=nation.sieges,
        shares_designs=sharing(Confidence.DESIGNS),
        shares_routes=sharing(Confidence.ROUTES),
        pirate=nation.pirate,
        out=nation.eliminated,
        protected_until=nation.protected_until,
        live_battles=nation.prefers_live_battles,
        has_colonised=nation.has_colonised,
        **asdict(nation.face),
        designs_seen=list(map(_design, nation.known_designs)),
    ) | {"hulls_laid_down": nation.hulls_laid_down}


def _planet(state: State, planet: Planet) -> Table:
    rallies = state.nations[planet.owner].rallies if planet.owner else {}
    rally = rallies.get(planet.name, Rally(None, None))
    return _table(
        name=planet.name,
        system=planet.system,
        resources=str(planet.resources),
        owner=planet.owner,
        skydock=planet.skydock,
        besiegers=planet.besiegers,
        turns_besieged=planet.turns_defenseless,
        contested=planet.contested,
        rally_to=rally.place,
        rally_fleet=rally.fleet,
        description=planet.description,
        former_names=planet.former_names,
    )


def _design(design: Design, key: str = "name") -> Table:
    systems = _table(defense=design.defense, systems=dict(design.fittings))
    return {key: design.name, "class": design.hull_class, **systems}


def _built_to(nation: Nation, design: Design) -> Table:
    is_current = nation.blueprints.get(design.name) == design
    return {"blueprint": design.name} if is_current else _design(design, "blueprint")


def _ship(nation: Nation, ship: Ship) -> Table:
    stats, route, jump = ship.design.stats, ship.route, ship.jump
    fleet = next((it for it in nation.fleets.values() if ship.name in it.ships), None)
    usual = (fleet and fleet.doctrine) or DEFAULT_DOCTRINE
    table = _table(
        name=ship.name,
        nation=nation.name,
        registry=ship.registry,
        at=jump.origin if jump else ship.at,
        **_built_to(nation, ship.design),
        damage=stats.integrity - ship.hull,
        doctrine=ship.doctrine != usual and asdict(ship.doctrine),
        arrived=ship.arrived,
        has_fought=ship.has_fought,
        pods_lost=ship.pods_lost,
        former_names=ship.former_names,
        jumping_to=jump and jump.destination,
        time_left=ship.jump_time_left,
    )
    if ship.logistics < stats.logistics:
        table["logistics"] = ship.logistics
    if route:
        table |= _table(
            bound_for=route.destination,
            via=route.jumps,
            speed=route.speed,
            colonize=route.to_colonize,
        )
    return table


def _work(state: State, nation: Nation, work: Work) -> Table:
    paid = work.paid is not None and str(work.paid)
    table = _table(
        nation=nation.name, at=work.planet, turns_done=work.turns_done, pay=work.pay, paid=paid
    )

    def stalled(design: Design) -> Table:
        return _table(stalled=state.planets[work.planet].skydock < design.stats.logistics)

    match work:
        case Construction():
            hull = _table(name=work.ship, registry=work.registry, repeat=work.repeats)
            return table | hull | _built_to(nation, work.design) | stalled(work.design)
        case Repair():
            repair = {"repair": work.ship, "hull_points": work.hull_points}
            return table | repair | stalled(state.ships[work.ship].design)
        case Colony():
            return table | {"colonize_with": work.ship}
        case Upgrade():
            return table | {"upgrade": True}


def _between(dealing: Deal | Proposal | Treaty, **terms: Any) -> Table:
    return {"from": dealing.sender, "to": dealing.receiver, **_table(**terms)}


def _goods(goods: Goods) -> Table:
    return _table(**asdict(goods.resources), ships=goods.ships, planets=goods.planets)


def _treaty(state: State, treaty: Treaty) -> Table:
    makes = treaty.stance and not is_belied(state, treaty) and _MAKING[treaty.stance]
    table = _between(
        treaty, text=treaty.text, makes=makes, secret=treaty.secret, until=treaty.until
    )
    return table | {"signed_on": treaty.signed_on or 0}
