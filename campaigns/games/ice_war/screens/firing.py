"""The menu of a Combat Phase."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.menus import Choice, Menu, chosen, gone
from campaigns.core.names import fold, listing, lookup
from campaigns.core.orders.choosing import giving
from campaigns.games.ice_war.rules.combat.attacks import Attack
from campaigns.games.ice_war.rules.combat.guns import Guns
from campaigns.games.ice_war.rules.combat.odds import odds_of
from campaigns.games.ice_war.rules.describing import label
from campaigns.games.ice_war.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import Aim, attack_menu
from campaigns.wargame.screens.picking import done

_SPLIT = ":split"
_MOST_SPLIT = 18
"""Attackers and defenders, each of which may take a step of the menu's path."""
_UNUSED = ":none"


def menu(view: View, path: Sequence[str]) -> Menu:
    guns = Guns(view)
    stacks = {}
    for hex, defenders in sorted(view.enemies.items()):
        able = [id for id, arc in guns.arcs.items() if hex in arc]
        if min(len(able), len(defenders)) > 1 and len(able) + len(defenders) <= _MOST_SPLIT:
            stacks[str(hex)] = able
    if not path:
        if not guns.have_a_prize:
            return Menu("No enemy or oilfield is in reach.", [done(), *guns.attackers()])
        splits = [Choice(_SPLIT, "Attack a stack in parts", "Separate odds for each part")]
        return Menu("", [*guns.attackers(), *splits * bool(stacks), done()])
    if path[0] != _SPLIT:
        return attack_menu(guns, path)
    if len(path) == 1:
        return Menu("Which stack?", [Choice(hex, hex) for hex in stacks])
    return _split_menu(view, chosen(stacks, path[1]), path[1], path[2:])


def aimed_at_a_hex(view: View, words: Sequence[str]) -> Sequence[str]:
    """Autocomplete offers hexes as targets, so it takes a unit that is typed for its hex."""
    if len(words) < 2 or fold(words[0]) != Attack.form.verb:
        return words
    id = lookup(words[1], view.units)
    return [words[0], str(view.units[id].hex), *words[2:]] if id else words


def _split_menu(view: View, able: Sequence[str], hex: str, path: Sequence[str]) -> Menu:
    """The path assigns each attacker in turn to a defender, or to none.

    A defender that nobody is assigned to must then be joined to one that is attacked.
    """
    defenders = [piece.id for piece in view.enemies[Hex.parse(hex)]]
    if not set(path) <= {*defenders, _UNUSED}:
        raise gone()
    parts: dict[str, Aim] = {}
    for attacker, target in zip(able, path, strict=False):
        if target != _UNUSED:
            earlier = parts[target].units if target in parts else ()
            parts[target] = Aim(target=target, units=(*earlier, attacker))
    if len(path) < len(able):
        unit = label(view, view.units[able[len(path)]])
        choices = [Choice(id, label(view, view.units[id])) for id in defenders]
        spare = [Choice(_UNUSED, "Nobody")] if parts or len(path) + 1 < len(able) else []
        return Menu(f"{_plan(view, parts)}Whom does {unit} attack?", [*choices, *spare])
    left, joins = [id for id in defenders if id not in parts], path[len(able) :]
    for defender, part in zip(left, joins, strict=False):
        parts[part] = replace(chosen(parts, part), target=f"{parts[part].target} {defender}")
    if len(joins) < len(left) and len(parts) > 1:
        question = f"{left[len(joins)]} must be attacked too (rule 10.3). Along with whom?"
        return Menu(f"{_plan(view, parts)}{question}", [Choice(id, id) for id in parts])
    if len(parts) == 1:
        parts = {id: replace(it, target=" ".join(defenders)) for id, it in parts.items()}
    return Menu(_plan(view, parts).strip(), [giving(Attack.in_parts(*parts.values()), view)])


def _plan(view: View, parts: dict[str, Aim]) -> str:
    lines = []
    for part in parts.values():
        attackers = [view.units[id] for id in part.units]
        defenders = [view.units[id] for id in part.target.split()]
        odds = odds_of(view.terms, attackers, defenders, view.in_command)
        chances = view.terms.table.chances(odds.column).items()
        results = ", ".join(f"{result} {float(chance):.0%}" for result, chance in chances)
        lines.append(
            f"{listing(part.units)} on {listing(part.target.split())}: {odds} ({results})\n"
        )
    return "".join(lines)
