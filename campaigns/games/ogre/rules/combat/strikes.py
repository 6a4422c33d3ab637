"""One attack's odds against one thing, and what each face of the die would do to it (rule 7)."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import lru_cache

from campaigns.core.names import counted, listing
from campaigns.games.ogre.model.chart import GUNS, Hit, Weapon
from campaigns.games.ogre.model.state import Position
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.rules.combat import damage
from campaigns.games.ogre.rules.combat.cover import (
    Defence,
    Squad,
    group_defence,
    in_town,
    unit_defence,
)
from campaigns.games.ogre.rules.play import Play
from campaigns.wargame.combat import DIE, CombatTable
from campaigns.wargame.hexes import Hex
from campaigns.wargame.play import Fact

EVEN = "1-1"
NINJA_NOTE = "Ninja: die −1"
_NO_EFFECT = "no effect"
_SPILT = {Hit.X: Hit.D, Hit.D: Hit.NE}


class Manner(Enum):
    ORDINARY = auto()
    UNOPPOSED = auto()
    """Against a defence of 0."""
    POINT_BLANK = auto()
    WEAK = auto()


@dataclass(frozen=True, slots=True)
class Strike:
    name: str
    odds: str
    """Such as "4 against 3, 1-1"."""
    cells: tuple[Hit, ...]
    """The table's result for each face of the die."""
    meanings: Mapping[Hit, str]
    """What the results that do anything will do."""
    effect: Callable[[Play, Hit], None]
    reading: Mapping[Hit, Hit] | None = None
    """Results that count as others."""
    notes: tuple[str, ...] = ()
    manner: Manner = Manner.ORDINARY
    victims: tuple[Unit, ...] = ()
    """The vehicle or squads that it falls on, if any."""

    @property
    def hits(self) -> list[Hit]:
        """What each face of the die comes to."""
        read = [self.reading.get(cell, cell) for cell in self.cells] if self.reading else self.cells
        return [hit if hit in self.meanings else Hit.NE for hit in read]

    @property
    def can_hurt(self) -> bool:
        return set(self.hits) != {Hit.NE}

    def chances(self) -> list[str]:
        table = CombatTable((EVEN,), tuple((hit,) for hit in self.hits))
        meanings: dict[str, str] = {Hit.NE: _NO_EFFECT}
        return table.describe(EVEN, meanings | {str(k): text for k, text in self.meanings.items()})

    def spilt(self) -> "Strike":
        """As spillover (rule 7.12), in which any attack still destroys what has no defence."""
        reading = None if self.manner is Manner.UNOPPOSED else _SPILT
        return replace(self, name=f"Spillover on {self.name}", reading=reading)

    def less_one(self) -> "Strike":
        """With 1 taken from the die."""
        return replace(self, cells=one_lower(self.cells), notes=(*self.notes, NINJA_NOTE))


def one_lower(cells: tuple[Hit, ...]) -> tuple[Hit, ...]:
    """A column as it is read when 1 is taken from the die (rule 14.02)."""
    return cells[0], *cells[:-1]


def resolve(play: Play, strikes: Sequence[Strike], lead: str = "", at: Hex | None = None) -> None:
    """Roll one die for all of these, unless their results are certain."""
    is_open = any(len(set(strike.hits)) > 1 for strike in strikes)
    die = play.roll() if is_open else DIE
    for strike in strikes:
        cell, hit = strike.cells[die - 1], strike.hits[die - 1]
        verdict = f"die {die}: {cell}" if is_open else f"automatic {cell}"
        if hit is not cell:
            verdict += ", no effect" if hit is Hit.NE else f", read as {hit}"
        odds = strike.odds + (f" ({', '.join(strike.notes)})" if strike.notes else "")
        told = f"{odds}, {verdict}" if strike.meanings else "only its spillover can do harm"
        play.say(Fact.ATTACK, f"{lead}{strike.name}: {told}.", play.state.acting, at)
        if hit is not Hit.NE:
            strike.effect(play, hit)
        lead = ""


def at_thing(
    state: Position,
    name: str,
    attack: float,
    defence: Defence,
    meanings: Mapping[Hit, str],
    effect: Callable[[Play, Hit], None],
) -> Strike:
    if not defence.strength:
        odds = f"{attack:g} against no defence"
        return Strike(name, odds, (Hit.X,) * DIE, meanings, effect, manner=Manner.UNOPPOSED)
    column, cells = column_of(state.terms.table, attack, defence.strength)
    odds = f"{attack:g} against {defence.strength}, {column}"
    return Strike(name, odds, cells, meanings, effect, notes=defence.notes)


def at_vehicle(state: Position, unit: Unit, attack: float, spillover: bool = False) -> Strike:
    def effect(play: Play, hit: Hit) -> None:
        if play.alive(unit):
            (damage.destroy if hit is Hit.X else damage.disable)(play, unit)

    meanings = {Hit.D: "destroyed" if unit.is_disabled else "disabled", Hit.X: "destroyed"}
    defence = unit_defence(state, unit, spillover=spillover)
    return replace(at_thing(state, unit.id, attack, defence, meanings, effect), victims=(unit,))


def at_group(state: Position, group: list[Squad], attack: float) -> Strike:
    def effect(play: Play, hit: Hit) -> None:
        if living := [squad for squad in group if play.alive(squad.unit)]:
            _hit_group(play, living, hit)

    many = len(group) > 1
    lost = "a squad is lost"
    meanings = {Hit.D: lost, Hit.X: f"all {len(group)} squads are lost" if many else lost}
    name = listing(dict.fromkeys(squad.unit.id for squad in group))
    strike = at_thing(state, name, attack, group_defence(state, group), meanings, effect)
    return replace(strike, victims=tuple(squad.unit for squad in group))


def at_weapon(state: Position, ogre: Unit, weapon: Weapon, attack: float) -> Strike:
    def effect(play: Play, hit: Hit) -> None:
        damage.lose_weapon(play, ogre, weapon)

    name, defence = f"{ogre.id}'s {GUNS[weapon].title}", unit_defence(state, ogre, weapon)
    return at_thing(state, name, attack, defence, {Hit.X: "destroyed"}, effect)


def at_treads(state: Position, ogre: Unit, attack: float) -> Strike:
    treads = max(1, int(attack))

    def effect(play: Play, hit: Hit) -> None:
        damage.lose_treads(play, ogre, treads)

    column, cells = column_of(state.terms.table, 1, 1)
    notes: tuple[str, ...] = ()
    if in_town(state, ogre):
        cells, notes = (*[Hit.NE] * (DIE - 1), Hit.X), ("town: only a 6 hits",)
    meanings = {Hit.X: f"{counted(treads, 'tread')} lost"}
    odds = f"strength {attack:g}, {column}"
    return Strike(f"{ogre.id}'s treads", odds, cells, meanings, effect, notes=notes)


def casualty(play: Play, group: list[Squad]) -> Unit:
    """Whose squad a D takes: one that is not entrenched, and by lot among different types."""
    exposed = [squad.unit for squad in group if not squad.entrenched] or [it.unit for it in group]
    if len({(unit.type, *unit.guns) for unit in exposed}) == 1:
        return exposed[-1]
    die = play.roll()
    play.then(f"Die {die} picks the squad.")
    return exposed[(die - 1) * len(exposed) // DIE]


def _hit_group(play: Play, group: list[Squad], hit: Hit) -> None:
    if hit is Hit.D or len(group) == 1:
        damage.lose_squad(play, casualty(play, group))
        return
    for squad in group:
        damage.destroy(play, squad.unit)


@lru_cache(maxsize=1024)
def column_of(table: CombatTable, attack: float, defence: int) -> tuple[str, tuple[Hit, ...]]:
    """The name of the column that these strengths give, and its results."""
    ours, theirs = map(int, table.columns[0].split("-"))
    if attack * theirs < defence * ours:
        return f"below {table.columns[0]}", (Hit.NE,) * DIE
    column = table.column(attack, defence)
    return column, tuple(map(Hit, table.results(column)))
