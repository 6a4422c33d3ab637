"""Before and after a battle (rule 4): who fights, who fires first, and what it costs them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby

from campaigns.core.dice import Dice
from campaigns.core.events import Event
from campaigns.core.names import counted, listing
from campaigns.games.return_to_olympus.model.designs import Equipment
from campaigns.games.return_to_olympus.model.options import Battles, Fire
from campaigns.games.return_to_olympus.model.records import Fate
from campaigns.games.return_to_olympus.model.state import (
    Battle,
    Combatant,
    Nation,
    Ship,
    Side,
    State,
)
from campaigns.games.return_to_olympus.rules.battle.fight import Fight
from campaigns.games.return_to_olympus.rules.holdings import remove_ship, transfer_ship
from campaigns.games.return_to_olympus.rules.news import Kind, public

Forces = Mapping[str, Sequence[Ship]]
Declarations = Collection[tuple[str, str]]
"""Who declared war on whom this turn."""
Tie = tuple[str, tuple[str, ...]]
"""The line that tells of a roll, and the nations between which it decided."""

_LOSSES_NAMED = 6


def warships(state: State, ships: Iterable[Ship]) -> dict[str, list[Ship]]:
    """All but Planetary Defenses, by nation."""
    forces: dict[str, list[Ship]] = {}
    for ship in sorted(ships, key=lambda ship: state.nations[ship.nation].index):
        if not ship.design.defense:
            forces.setdefault(ship.nation, []).append(ship)
    return forces


def supplied(ships: Iterable[Ship]) -> list[Ship]:
    return [ship for ship in ships if ship.logistics]


def meet_in_orbit(
    state: State, planet: str, ships: Sequence[Ship], declarations: Declarations, dice: Dice
) -> Fight | None:
    """Enemies fight, unless neither has the Logistics to start a battle."""
    forces = warships(state, ships)
    if len(forces) < 2:
        return None
    hostile = {one: [it for it in forces if state.hostile_at(planet, one, it)] for one in forces}
    fighting = [
        one
        for one in forces
        if any(supplied((*forces[one], *forces[other])) for other in hostile[one])
    ]
    if not fighting:
        return None
    enemies = {one: [other for other in hostile[one] if other in fighting] for one in fighting}

    def aggression(nation: str) -> tuple[int, ...]:
        return (
            min(ship.arrived for ship in forces[nation]),
            any((nation, enemy) in declarations for enemy in enemies[nation]),
            state.planets[planet].owner != nation,
        )

    # A side with no Logistics cannot fire first, but if it is the intruder it is the one to leave.
    scores = {n: (bool(supplied(forces[n])), *aggression(n)) for n in fighting}
    order, rolls = rank(scores, planet, dice)
    sides = line_up(state, {nation: forces[nation] for nation in order}, enemies)
    aggressors = tuple(sorted(order, key=aggression, reverse=True))
    battle = Battle(planet, state.turn, siege=False, sides=sides, aggressors=aggressors)
    return open_battle(state, battle, dice, rolls)


def rank(
    scores: Mapping[str, tuple[int, ...]], planet: str, dice: Dice
) -> tuple[list[str], list[Tie]]:
    """Nations from the highest score down, and each tie that a die broke."""
    order, rolls = [], []
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    for _, group in groupby(ranked, key=scores.__getitem__):
        tied = list(group)
        while len(tied) > 1:
            first, line = draw_lots(tied, planet, dice)
            rolls.append((line, tuple(tied)))
            tied.remove(first)
            order.append(first)
        order += tied
    return order, rolls


def draw_lots(tied: Sequence[str], planet: str, dice: Dice) -> tuple[str, str]:
    face = dice.roll(len(tied), planet)
    line = f"A tie between {listing(tied)}: 1d{len(tied)} rolls {face}, for {tied[face - 1]}."
    return tied[face - 1], line


def line_up(state: State, forces: Forces, enemies: Mapping[str, Sequence[str]]) -> list[Side]:
    """`forces` is in order of fire. Within a side, the largest ships fire first."""
    live = state.options.battles is Battles.LIVE or all(
        state.nations[nation].prefers_live_battles for nation in forces
    )
    return [
        Side(
            nation,
            tuple(enemies[nation]),
            [_enter(ship) for ship in sorted(ships, key=lambda s: -s.design.stats.size)],
            by_doctrine=not live,
        )
        for nation, ships in forces.items()
    ]


def open_battle(state: State, battle: Battle, dice: Dice, rolls: Sequence[Tie]) -> Fight:
    """`rolls` are any that settled the order of fire."""
    for side in battle.sides:
        _reveal(state.nations[side.nation], [state.ships[ship.name] for ship in side.ships])
    state.battles.setdefault(battle.planet, []).append(battle)
    fight = Fight(state, battle, dice)
    heading = f"{_title(battle)}, turn {state.turn}"
    for ship in battle.ships():
        design = ship.design
        text = f"{ship.nation}: {ship.name}, {design.label}, "
        text += f"hull {ship.hull}/{design.stats.integrity}; {design.loadout}."
        fight.say(Kind.LINE_UP, text, ship.nation, heading=heading)
    for line, tied in rolls:
        fight.say(Kind.TIE, line, *tied, heading=heading)
    if state.options.fire is Fire.SIMULTANEOUS:
        fight.say(Kind.LINE_UP, "Fire is simultaneous.", heading=heading)
    else:
        first = battle.sides[0].nation
        fight.say(Kind.LINE_UP, f"First shot: {first}.", first, heading=heading)
    fight.advance()
    return fight


def _title(battle: Battle) -> str:
    return f"{'Assault on' if battle.siege else 'Battle of'} {battle.planet}"


def _reveal(nation: Nation, ships: Sequence[Ship]) -> None:
    """A design is public once it has fought."""
    for ship in ships:
        ship.has_fought = True
    designs = dict.fromkeys((*nation.known_designs, *(ship.design for ship in ships)))
    if len(designs) > len(nation.known_designs):
        # Sorted, so that it matters not which of two live battles began first.
        nation.known_designs = tuple(sorted(designs, key=lambda d: (d.name, d.label, d.fittings)))


def _enter(ship: Ship) -> Combatant:
    has_pods = bool(ship.design.rating_of(Equipment.ASSAULT_PODS)) and not ship.pods_lost
    return Combatant(ship.name, ship.nation, ship.design, ship.hull, ship.hull, ship.hull, has_pods)


def conclude(fight: Fight) -> Event:
    """Carry a finished battle's losses into the campaign. Returns its line for the digest."""
    state, battle = fight.state, fight.battle
    for combatant in battle.ships():
        ship = state.ships[combatant.name]
        ship.hull = combatant.hull
        if not ship.design.defense:
            ship.logistics = max(0, ship.logistics - 1)
        if combatant.fate is Fate.DESTROYED:
            remove_ship(state, ship)
        elif combatant.fate is Fate.CAPTURED and combatant.boarders:
            transfer_ship(state, ship, combatant.boarders)
            ship.hull, ship.logistics = 1, 0
        elif combatant.fate in (Fate.RETREATED, Fate.WITHDREW):
            ship.at = state.planets[battle.planet].system
    result = " ".join([battle.outcome or "", *filter(None, map(_losses, battle.sides))])
    nations = [side.nation for side in battle.sides]
    between = listing(nations) if len(nations) > 2 else " against ".join(nations)
    fight.say(Kind.OUTCOME, result, *nations, heading=f"{_title(battle)}: the outcome")
    kind = Kind.ASSAULT if battle.siege else Kind.BATTLE
    text = f"{_title(battle)} ({between}): {result}"
    return public(kind, text, *nations, place=battle.planet, notable=True)


def _losses(side: Side) -> str:
    lost = [
        ship.name + (" (captured)" if ship.fate is Fate.CAPTURED else "")
        for ship in side.ships
        if ship.fate in (Fate.DESTROYED, Fate.CAPTURED)
    ]
    if len(lost) > _LOSSES_NAMED:
        return f"{side.nation} lost {counted(len(lost), 'ship')}."
    return f"{side.nation} lost {listing(lost)}." if lost else ""
