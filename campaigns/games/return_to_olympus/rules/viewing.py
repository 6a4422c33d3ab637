"""Builds each view up from what its viewer may know."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from campaigns.core.events import ALL_SEEING, Viewer
from campaigns.games.return_to_olympus.model.hulls import Die
from campaigns.games.return_to_olympus.model.records import Confidence, Fate, Planet, Share, Treaty
from campaigns.games.return_to_olympus.model.resources import total
from campaigns.games.return_to_olympus.model.state import Battle, Combatant, Nation, Ship, State
from campaigns.games.return_to_olympus.rules.battle.fight import die_of, shooter
from campaigns.games.return_to_olympus.view import (
    BattleView,
    CombatantView,
    NationView,
    Secrets,
    ShipView,
    SideView,
    View,
)

Entry = TypeVar("Entry")


def view_of(state: State, viewer: Viewer) -> View:
    seat = viewer if isinstance(viewer, str) and viewer in state.nations else None
    navies, realms = state.navies(), state.realms()
    nations = {
        name: _public_nation(state, nation, navies[name], realms[name])
        for name, nation in state.nations.items()
    }
    trusted = {name for name in nations if viewer is ALL_SEEING or name == seat}
    for name in trusted:
        nations[name] = _with_secrets(state, nations[name])
    ships = {
        name: _own_ship(ship) if ship.nation in trusted else _foreign_ship(ship)
        for name, ship in state.ships.items()
    }
    for ally, what in _shown_to(state, seat) if seat else ():
        if what is Confidence.DESIGNS:
            nations[ally] = _with_designs(nations[ally], state.nations[ally], navies[ally])
        for ship in navies[ally]:
            ships[ship.name] = _allied_ship(ships[ship.name], ship, what)
    return View(
        seat=seat,
        turn=state.turn,
        result=state.result,
        live=state.live,
        options=state.options,
        next_options=state.next_options,
        systems=dict(state.systems),
        planets=dict(state.planets),
        nations=nations,
        ships=ships,
        moves=tuple(state.moves),
        battles=tuple(_battle(state, b) for fought in state.battles.values() for b in fought),
        conquests=tuple(state.conquests),
        new_colonies=tuple(state.new_colonies),
        treaties=_treaties(state, trusted),
    )


def _treaties(state: State, trusted: Collection[str]) -> tuple[Treaty, ...]:
    return tuple(
        treaty
        for treaty in state.treaties
        if (treaty.signed_on and not treaty.secret) or not treaty.parties.isdisjoint(trusted)
    )


def _shown_to(state: State, seat: str) -> tuple[Share, ...]:
    allies = filter(None, map(state.nations.get, state.nations[seat].stances))
    return tuple(Share(it.name, what) for it in allies for to, what in it.shares if to == seat)


def _with_designs(seen: NationView, nation: Nation, navy: list[Ship]) -> NationView:
    designs = (*seen.known_designs, *nation.blueprints.values(), *(it.design for it in navy))
    return replace(seen, known_designs=tuple(dict.fromkeys(designs)))


def _allied_ship(seen: ShipView, ship: Ship, what: Confidence) -> ShipView:
    if what is Confidence.DESIGNS:
        return replace(seen, design=ship.design)
    return replace(seen, route=ship.route)


def view_of_fronts(state: State, seat: str) -> View:
    """Only a seat's own affairs and live battles, so that no shot costs a whole galaxy's view."""
    battles = {
        battle.planet: [battle]
        for battle in state.live_battles()
        if any(side.nation == seat for side in battle.sides)
    }
    nations = {seat: state.nations[seat]} if battles else {}
    return view_of(State(state.options, nations=nations, battles=battles), seat)


@dataclass(frozen=True, slots=True)
class _Overlay(Mapping[str, Entry]):
    """Some entries replaced. Unlike a `ChainMap`, it knows its length without counting."""

    own: Mapping[str, Entry]
    public: Mapping[str, Entry]

    def __getitem__(self, name: str) -> Entry:
        return self.own[name] if name in self.own else self.public[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.public)

    def __len__(self) -> int:
        return len(self.public)


def seat_views(state: State, public: View, seats: Iterable[str]) -> Iterator[View]:
    """Many seats' views laid over one public view, so that the cost of all is that of one."""
    ships, nations = public.ships, public.nations
    for seat in seats:
        nation = nations[seat]
        own_ships = {name: _own_ship(state.ships[name]) for name in nation.ships}
        yield replace(
            public,
            seat=seat,
            nations=_Overlay({seat: _with_secrets(state, nation)}, nations),
            ships=_Overlay(own_ships, ships),
            treaties=_treaties(state, [seat]),
        )


def _public_nation(
    state: State, nation: Nation, navy: list[Ship], realm: list[Planet]
) -> NationView:
    return NationView(
        name=nation.name,
        index=nation.index,
        face=nation.face,
        pirate=nation.pirate,
        eliminated=nation.eliminated,
        protected_until=nation.protected_until,
        stances=dict(nation.stances),
        stances_since=dict(nation.stances_since),
        planets=tuple(planet.name for planet in realm),
        ships=tuple(ship.name for ship in navy),
        output=total(planet.output for planet in realm),
        known_designs=nation.known_designs,
        history=nation.history,
        stock_history=nation.stock_history if state.result else None,
    )


def _with_secrets(state: State, public: NationView) -> NationView:
    nation = state.nations[public.name]
    return replace(
        public,
        stock_history=nation.stock_history,
        metals=nation.stock.metals,
        volatiles=nation.stock.volatiles,
        secrets=Secrets(
            stock=nation.stock,
            blueprints=dict(nation.blueprints),
            queue=tuple(nation.queue),
            fleets=dict(nation.fleets),
            rallies=dict(nation.rallies),
            sieges=nation.sieges,
            prefers_live_battles=nation.prefers_live_battles,
            hulls_laid_down=nation.hulls_laid_down,
            ledger=nation.ledger,
            offers=tuple(o for o in state.offers if nation.name in (o.sender, o.receiver)),
            proposals=tuple(p for p in state.proposals if nation.name in (p.sender, p.receiver)),
            shares=nation.shares,
            shown=_shown_to(state, nation.name),
        ),
    )


def _foreign_ship(ship: Ship) -> ShipView:
    design = ship.design
    shown = design if ship.has_fought else None
    return ShipView(
        ship.name, ship.nation, design.hull_class, design.defense, ship.at, ship.jump, shown
    )


def _own_ship(ship: Ship) -> ShipView:
    return ShipView(
        name=ship.name,
        nation=ship.nation,
        hull_class=ship.design.hull_class,
        defense=ship.design.defense,
        at=ship.at,
        jump=ship.jump,
        design=ship.design,
        registry=ship.registry,
        hull=ship.hull,
        logistics=ship.logistics,
        pods_lost=ship.pods_lost,
        doctrine=ship.doctrine,
        route=ship.route,
        jump_time_left=ship.jump_time_left,
    )


def _battle(state: State, battle: Battle) -> BattleView:
    return BattleView(
        planet=battle.planet,
        turn=battle.turn,
        siege=battle.siege,
        sides=tuple(
            SideView(
                side.nation,
                tuple(_combatant(state, battle, ship) for ship in side.ships),
                side.enemies,
                side.by_doctrine,
            )
            for side in battle.sides
        ),
        round=battle.round,
        outcome=battle.outcome,
        victors=battle.victors,
        shooter=None if battle.outcome else _combatant(state, battle, shooter(battle)),
        last_shot=battle.last_shot,
    )


def _combatant(state: State, battle: Battle, ship: Combatant) -> CombatantView:
    if ship.present and battle.outcome is None:
        die: Die | None = die_of(ship, state.options)
    else:
        die = ship.design.stats.die_at(ship.hull) if ship.hull else None
    return CombatantView(
        name=ship.name,
        nation=ship.nation,
        design=ship.design,
        hull_before=ship.hull_before,
        hull=ship.hull,
        fate=ship.fate,
        captor=ship.boarders if ship.fate is Fate.CAPTURED else None,
        pods_ready=ship.pods_ready,
        damage_dealt=ship.damage_dealt,
        die=die,
    )
