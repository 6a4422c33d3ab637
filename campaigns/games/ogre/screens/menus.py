"""Play by tapping. A path's values that begin with `+` are the menus' own, and never an id."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count

from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu, chosen, gone
from campaigns.core.names import counted, listing
from campaigns.core.orders.choosing import giving
from campaigns.games.ogre.model.state import MOVING, Stage
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.orders import ORDERS
from campaigns.games.ogre.rules.artillery_drone import Unpack
from campaigns.games.ogre.rules.combat.attack import Guns
from campaigns.games.ogre.rules.combat.overrun import Fight
from campaigns.games.ogre.rules.deployment import forces
from campaigns.games.ogre.rules.deployment.forces import Buy, Force
from campaigns.games.ogre.rules.deployment.hiding import Hide, LayMine, Lift, hiding_places
from campaigns.games.ogre.rules.deployment.placing import Place, free_sites
from campaigns.games.ogre.rules.deployment.suggestion import Suggest
from campaigns.games.ogre.rules.gate import OgreOrder, UnitOrder
from campaigns.games.ogre.rules.movement.detours import Journey
from campaigns.games.ogre.rules.movement.moves import Moves, destinations, unmoved_first
from campaigns.games.ogre.rules.sequence import Done
from campaigns.games.ogre.rules.standing import Standing, in_force
from campaigns.games.ogre.rules.tasks.catalogue import RULES, Task
from campaigns.games.ogre.screens import wording
from campaigns.games.ogre.view import View
from campaigns.wargame.hexes import Hex
from campaigns.wargame.screens.firing import attack_menu
from campaigns.wargame.screens.moving import move_menu
from campaigns.wargame.screens.picking import hex_choices, is_long, picked

_MOST_EXTRAS = 5
_HIDING: Mapping[str, tuple[str, Callable[[Hex], OgreOrder]]] = {
    "+mine": ("Lay a mine off the road", LayMine),
    "+road": ("Lay a mine on a road", lambda hex: LayMine(hex, on_road=True)),
    "+hide": ("Hide a drone pallet", Hide),
}


def menu(view: View, path: Sequence[str]) -> Menu:
    if view.seat is None:
        is_open = not (view.has_secrets or view.result or path)
        choices = _root(replace(view, seat=view.acting)) if is_open else []
        return Menu(wording.status(view), choices)
    if not path:
        return Menu(wording.status(view), _root(view), BOARD if view.has_secrets else None)
    if (unit := view.units.get(path[0])) and unit.side is view.seat and _listed(view, [unit]):
        return _unit(view, unit, path[1:])
    if picked(path[0], _root(view)).order:
        raise gone()
    if path[0] == "+standing":
        prompt = f"At present, {in_force(view)}."
        return Menu(prompt, _giving_each(view, Standing.candidates(view)))
    return _set_up(view, path)


def _root(view: View) -> list[Choice]:
    standing = [Choice("+standing", "Standing orders", "What the referee may do for you")]
    standing *= any(Standing.topics(view)) and not view.result
    if not view.may_act:
        return standing
    end = [giving(Done(), view, "done")] * Done().is_legal(view)
    units = _listed(view, view.force(view.side))
    if view.overrun:
        return [giving(Fight(), view, "+fight"), *units, *end, *standing]
    if view.stage is Stage.SETUP:
        return [*end, *_set_up_root(view), *units, *standing]
    hidden = (order for order in Unpack.hidden(view) if order.is_legal(view))
    return [*units, *_giving_each(view, hidden), *standing, *end]


def _listed(view: View, units: list[Unit]) -> list[Choice]:
    """Those of them that have something to do now."""
    if not view.may_act:
        return []
    if view.overrun or view.stage is Stage.FIRE:
        return _shooters(view, units)
    return list((_movers if view.stage in MOVING else _to_place)(view, units))


def _giving_each(view: View, orders: Iterable[OgreOrder]) -> list[Choice]:
    return [giving(order, view, f"+{n}") for n, order in enumerate(orders)]


def _extras(view: View, unit: Unit) -> Iterator[Choice]:
    """Its orders besides moving and firing. For one that raises a dilemma, each of the answers."""
    kinds = (it for it in ORDERS.kinds if issubclass(it, UnitOrder) and it.is_open(view))
    for order in (order for kind in kinds for order in kind.of(view, unit)):
        if order.is_legal(view):
            yield giving(order, view)
        elif isinstance(order, Journey) and (dilemma := order.dilemma(view)):
            plain = giving(order, view)
            for way in dilemma.options:
                yield replace(plain, label=f"{way.summary}: {plain.label}", order=way.order)


def _verbs(choices: Iterable[Choice]) -> list[str]:
    return list(dict.fromkeys(str(choice.order).split()[0] for choice in choices))


def _unit(view: View, unit: Unit, path: Sequence[str]) -> Menu:
    """A unit's main menu, headed by its other orders or, if they are many, by a way to them."""
    extras = [replace(it, value=f"+{n}") for n, it in enumerate(_extras(view, unit))]
    picture = Subject("unit", unit.id)
    rams = {it.value: it for it in extras if _verbs([it]) == ["ram"]}
    if path and (ram := rams.get(path[-1])) and set(path[:-1]) <= {"+more"}:
        return Menu(f"{ram.label}: {ram.detail}", [replace(ram, stands_out=True)], picture)
    verbs = _verbs(extras)
    extras = [
        replace(it, label=f"{it.label}…", order=None) if it.value in rams else it for it in extras
    ]
    if path and path[0] == "+more":
        return Menu(f"{unit.name}: what else?", extras, picture)
    if len(extras) > _MOST_EXTRAS:
        extras = [Choice("+more", "Other orders…", listing(verbs))]
    if view.stage is Stage.SETUP:
        places = {hex: Place(unit.id, str(hex)) for hex in free_sites(view, unit)}
        return _hexes(view, unit.name, places, path, extras, picture)
    is_moving = view.stage in MOVING and not view.overrun
    return (_move if is_moving else _fire)(view, unit, path, extras)


# Setting up


def _set_up_root(view: View) -> Iterator[Choice]:
    army = view.army(view.side)
    yield giving(Suggest(), view, "+suggest")
    if army.forces:
        yield Choice("+force", "Take a ready-made force…", listing(army.forces, "or"))
    if _shelf(view):
        yield Choice("+buy", "Buy units…", f"Left: {forces.purse(view, view.side)}")
    for value, (label, _) in _HIDING.items() if view.has_secrets else ():
        if _hidings(view, value):
            kept = view.reserves[view.side]
            left = kept.pallets if value == "+hide" else kept.mines
            yield Choice(value, f"{label}…", f"{left} left")
    if Lift.candidates(view):
        yield Choice("+lift", "Take back a mine or pallet…")


def _to_place(view: View, units: list[Unit]) -> Iterator[Choice]:
    for unit in sorted(units, key=lambda it: bool(it.hex or it.carrier)):
        if any(_extras(view, unit)) or any(free_sites(view, unit)):
            yield Choice(unit.id, unit.name, unit.whereabouts)


def _set_up(view: View, path: Sequence[str]) -> Menu:
    if path[0] == "+force":
        choices = _giving_each(view, offered := list(Force.candidates(view)))
        lines = ["{}: {}.".format(*force.caption(view)) for force in offered]
        return Menu("\n".join(["A force replaces whatever you have bought.", *lines]), choices)
    if path[0] == "+lift":
        choices = _giving_each(view, Lift.candidates(view))
        return Menu("Take back what you hid in which hex?", choices, BOARD)
    if path[0] in _HIDING:
        return _hexes(view, _HIDING[path[0]][0], _hidings(view, path[0]), path[1:])
    left = f"You have {forces.purse(view, view.side)} left."
    if len(path) > 1:
        return Menu(f"{left} How many?", _giving_each(view, _purchases(view, path[1])))
    return Menu(f"{left} Six points make an armor unit. Buy what?", _shelf(view))


def _hexes(
    view: View,
    label: str,
    orders: Mapping[Hex, OgreOrder],
    path: Sequence[str],
    extras: Sequence[Choice] = (),
    picture: Subject = BOARD,
) -> Menu:
    def choice(hex: Hex) -> Choice:
        return Choice(str(hex), str(hex), view.ground.terrain(hex), str(orders[hex]))

    hexes = sorted(orders)
    question = "to which column?" if is_long(hexes) and not path else "where to?"
    choices = [*(() if path else extras), *hex_choices(hexes, path, choice)]
    return Menu(f"{label}: {question}", choices, picture)


def _hidings(view: View, value: str) -> dict[Hex, OgreOrder]:
    orders = {it.value: _HIDING[value][1](it.value) for it in hiding_places(view)}
    return {hex: order for hex, order in orders.items() if order.is_legal(view)}


def _shelf(view: View) -> list[Choice]:
    kinds = {type: view.terms.kind(type) for type in view.army(view.side).for_sale}
    return [
        Choice(type, f"{kind.title}: {forces.price(view, type)}", wording.statistics(kind))
        for type, kind in kinds.items()
        if Buy(1, type).is_legal(view)
    ]


def _purchases(view: View, type: str) -> Iterator[Buy]:
    """Each number that the side can pay for. What is free is offered singly."""
    for number in count(1):
        if not (order := Buy(number, type)).is_legal(view):
            return
        yield order
        if not view.terms.kind(type).cost:
            return


# Moving


def _movers(view: View, units: list[Unit]) -> Iterator[Choice]:
    moves = Moves(view)
    for unit in unmoved_first(units):
        if choice := moves.mover(unit):
            yield choice
        elif extra := next(_extras(view, unit), None):
            yield Choice(unit.id, unit.name, f"{unit.whereabouts}: {extra.label}")


class _MovesOf(Moves):
    """One unit's. It has a menu even if it cannot move, for the sake of its other orders."""

    def __init__(self, view: View, unit: Unit, off_road: bool = False) -> None:
        super().__init__(view, off_road)
        self._mover = Choice(unit.id, unit.name + ", off the road" * off_road)

    def movers(self) -> Sequence[Choice]:
        return [self._mover]


def _move(view: View, unit: Unit, path: Sequence[str], extras: list[Choice]) -> Menu:
    if path and path[0] == "+offroad":
        moves = _MovesOf(view, unit, off_road=True)
        return move_menu(moves, [unit.id, *path[1:]], ending="offroad")
    if view.has_secrets and destinations(view, unit, off_road=True):
        extras = [*extras, Choice("+offroad", "Keep off the roads…", "Avoids mines laid on them")]
    moves = _MovesOf(view, unit)
    return move_menu(moves, [unit.id, *path], extras)


# Firing and working


def _shooters(view: View, units: list[Unit]) -> list[Choice]:
    """Those with an enemy in range come first."""
    guns = Guns(view)
    engaged: list[Choice] = []
    others: list[Choice] = []
    for unit in units:
        enemies = guns.enemies_of(unit)
        can = [f"can fire at {listing(enemies) if enemies else 'terrain'}"] * bool(guns.of(unit))
        can += dict.fromkeys(task.name for task in Task.led_by(view, unit))
        if can := can + [verb for verb in _verbs(_extras(view, unit)) if can or verb != "split"]:
            choice = Choice(unit.id, unit.name, f"{unit.whereabouts}: {'; '.join(can)}")
            (engaged if enemies else others).append(choice)
    return engaged + others


def _fire(view: View, unit: Unit, path: Sequence[str], extras: list[Choice]) -> Menu:
    guns, tasks = Guns(view), list(Task.led_by(view, unit))
    if path and path[0] == "+task":
        return _task(view, unit, tasks, path[1:])
    if tasks:
        names = listing(dict.fromkeys(task.name for task in tasks), "or")
        extras = [Choice("+task", "Do a task…", names), *extras]
    weapons = guns.of(unit)
    if len(weapons) == 1:
        path = [weapons[0].value, *path]
    elif not path:
        prompt = f"{unit.name}: {'with what?' if weapons else 'what is it to do?'}"
        return Menu(prompt, [*extras, *weapons], Subject("unit", unit.id))
    aimed = Guns(view, only=path[1]) if path[1:] else guns
    found = attack_menu(aimed, path, extras if len(weapons) == 1 else ())
    # An attack may be hopeless until more guns join it.
    useful = [it for it in found.choices if not it.order or ORDERS.parse(it.order).is_legal(view)]
    return replace(found, choices=useful)


def _task(view: View, unit: Unit, tasks: list[Task], path: Sequence[str]) -> Menu:
    """The path is a task, then hexes to add to a search and helpers to leave out."""
    named = {" ".join((task.name, *task.target)): task for task in tasks}
    picture = Subject("unit", unit.id)
    if not path:
        choices = [Choice(value, *task.caption(view)) for value, task in named.items()]
        return Menu(f"{unit.name}: which task?", choices, picture)
    task = chosen(named, path[0])
    for value in path[1:]:
        task = chosen(_variations(view, task), value)
    title, outlook = task.caption(view)
    crew = counted(len(task.crew), "unit")
    choices = [Choice("+go", f"Go ahead, with {crew}", outlook, str(task))]
    for value, other in _variations(view, task).items():
        label = f"Leave out {value}" if value in task.crew else f"Search {value} as well"
        choices.append(Choice(value, label, other.plan(view).outlook))
    prompt = f"{title}, with {listing(task.crew)} (rule {RULES[task.name].section}).\n{outlook}"
    return Menu(prompt, choices, picture)


def _variations(view: View, task: Task) -> dict[str, Task]:
    found = {
        id: replace(task, crew=tuple(it for it in task.crew if it != id)) for id in task.crew[1:]
    }
    if task.name == "search":
        around = map(str, view.ground.map.neighbours(view.units[task.crew[0]].at))
        found |= {
            it: replace(task, target=(*task.target, it)) for it in around if it not in task.target
        }
    return {value: other for value, other in found.items() if other.is_legal(view)}
