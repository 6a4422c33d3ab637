"""Play by tapping. A path's values that begin with `+` are the menus' own, and never an id."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from campaigns.core.errors import Stale
from campaigns.core.events import BOARD, Subject
from campaigns.core.menus import Choice, Menu
from campaigns.core.names import counted, listing, shorten
from campaigns.games.ogre import offers, orders
from campaigns.games.ogre.model.state import MOVING, STAGE_TITLES, Stage, View
from campaigns.games.ogre.model.units import Unit
from campaigns.games.ogre.offers import Offer
from campaigns.games.ogre.orders import Order, Task
from campaigns.games.ogre.rules import gate
from campaigns.games.ogre.rules.deployment import forces
from campaigns.games.ogre.rules.movement.moves import Guns, Moves, whereabouts
from campaigns.games.ogre.rules.tasks import catalogue
from campaigns.games.ogre.screens import wording
from campaigns.wargame import menus as kit
from campaigns.wargame.hexes import Hex, is_hex
from campaigns.wargame.orders import Done

_LONGEST = 100
_MOST_EXTRAS = 5
_HIDING: Mapping[str, tuple[str, Callable[[Hex], Order]]] = {
    "+mine": ("Lay a mine off the road", orders.LayMine),
    "+road": ("Lay a mine on a road", lambda hex: orders.LayMine(hex, on_road=True)),
    "+hide": ("Hide a drone pallet", orders.Hide),
}


def menu(view: View, path: Sequence[str]) -> Menu:
    if view.seat is None:
        is_open = not (view.has_secrets or view.result or path)
        choices = _root(replace(view, seat=view.acting)) if is_open else []
        return Menu(wording.status(view), choices)
    if not path:
        return Menu(wording.status(view), _root(view), BOARD if view.has_secrets else None)
    if path[0] not in [choice.value for choice in _root(view) if not choice.order]:
        raise _stale()
    if path[0] == "+standing":
        return _standing(view)
    if path[0].startswith("+"):
        return _set_up(view, path)
    return _unit(view, view.units[path[0]], path[1:])


def _stale() -> Stale:
    return Stale("That choice is no longer open. Start again from the menu.")


def _choice(value: str, label: str, detail: str = "", order: Order | None = None) -> Choice:
    text = None if order is None else str(order)
    return Choice(value, shorten(label, _LONGEST), shorten(detail, _LONGEST), text)


def _choices(offered: Iterable[Offer]) -> list[Choice]:
    return [_choice(f"+{n}", it.label, it.detail, it.order) for n, it in enumerate(offered)]


def _root(view: View) -> list[Choice]:
    standing = [
        Choice("+standing", "Standing orders", "Who fights your overruns, and what riders do")
    ]
    standing *= view.options.overruns and not view.result
    if not view.may_act:
        return standing
    if view.overrun:
        fight = _choice(
            "+fight", "Have it fought out", "The referee picks your shots", orders.Fight()
        )
        return [fight, *_shooters(view), kit.done("End this fire round"), *standing]
    if view.stage is Stage.SETUP:
        return [*_set_up_root(view), *standing]
    units = Moves(view).movers() if view.stage in MOVING else _shooters(view)
    end = [kit.done(f"End the {STAGE_TITLES[view.stage]}")] * gate.is_legal(view, Done())
    fitted = [_choice(it.value, it.label, it.detail) for it in units]
    return [*end, *fitted, *_choices(offers.of_side(view)), *standing]


def _standing(view: View) -> Menu:
    texts, kept = gate.POLICIES, view.reserves[view.side]
    offered = [Offer(orders.Standing(it), it.capitalize(), texts[it].capitalize()) for it in texts]
    return Menu(f"At present, {texts[kept.policy]}, and {texts[kept.riders]}.", _choices(offered))


def _unit(view: View, unit: Unit, path: Sequence[str]) -> Menu:
    """A unit's main menu, headed by its other orders or, if they are many, by a way to them."""
    extras = _choices(offers.of_unit(view, unit))
    if path and path[0] == "+more":
        return Menu(f"{unit.name}: what else?", extras, Subject("unit", unit.id))
    if len(extras) > _MOST_EXTRAS:
        verbs = listing(dict.fromkeys((it.order or "").split()[0] for it in extras))
        extras = [_choice("+more", "Other orders…", verbs)]
    if view.stage is Stage.SETUP:
        places = offers.placings(view, unit)
        return _hexes(view, unit.name, places, path, extras, Subject("unit", unit.id))
    is_moving = view.stage in MOVING and not view.overrun
    return (_move if is_moving else _fire)(view, unit, path, extras)


@dataclass(frozen=True, slots=True)
class _Picker:
    """Lets the menu of moves choose a hex for any other order."""

    label: str
    notes: Mapping[Hex, str]

    def movers(self) -> Sequence[Choice]:
        return [Choice("it", self.label)]

    def destinations(self, unit: str) -> Mapping[Hex, str]:
        return self.notes


def _hexes(
    view: View,
    label: str,
    options: Mapping[Hex, Order],
    path: Sequence[str],
    extras: Sequence[Choice] = (),
    picture: Subject = BOARD,
) -> Menu:
    picker = _Picker(label, {hex: view.ground.terrain(hex) for hex in options})
    found = kit.move_menu(picker, ["it", *path])
    choices = [
        replace(it, order=str(options[Hex.parse(it.value)])) if it.order else it
        for it in found.choices
    ]
    return Menu(found.prompt, [*(() if path else extras), *choices], picture)


# Setting up


def _set_up_root(view: View) -> list[Choice]:
    army, force = view.army(view.side), view.force(view.side)
    suggest = "Buys, places and hides whatever you have not; you can then adjust it"
    choices = [_choice("+suggest", "Use the suggested set-up", suggest, orders.Suggest())]
    if gate.is_legal(view, Done()):
        choices.insert(0, kit.done("Finish setting up"))
    if army.forces:
        choices.append(_choice("+force", "Take a ready-made force…", listing(army.forces, "or")))
    if _shelf(view):
        choices.append(_choice("+buy", "Buy units…", f"Left: {forces.purse(view, view.side)}"))
    for value, (label, _) in _HIDING.items() if view.has_secrets else ():
        if _hidings(view, value):
            kept = view.reserves[view.side]
            left = kept.pallets if value == "+hide" else kept.mines
            choices.append(Choice(value, f"{label}…", f"{left} left"))
    if offers.lifts(view):
        choices.append(Choice("+lift", "Take back a mine or pallet…"))
    for unit in sorted(force, key=lambda it: bool(it.hex or it.carrier)):
        if any(offers.of_unit(view, unit)) or any(offers.free_sites(view, unit)):
            choices.append(_choice(unit.id, unit.name, whereabouts(unit)))
    return choices


def _set_up(view: View, path: Sequence[str]) -> Menu:
    if path[0] == "+force":
        offered = list(offers.ready_made(view))
        lines = [f"{offer.label}: {offer.detail}." for offer in offered]
        return Menu(
            "\n".join(["A force replaces whatever you have bought.", *lines]), _choices(offered)
        )
    if path[0] == "+lift":
        return Menu("Take back what you hid in which hex?", _choices(offers.lifts(view)), BOARD)
    if path[0] in _HIDING:
        return _hexes(view, _HIDING[path[0]][0], _hidings(view, path[0]), path[1:])
    left = f"You have {forces.purse(view, view.side)} left."
    if len(path) > 1:
        return Menu(f"{left} How many?", _choices(offers.purchases(view, path[1])))
    return Menu(f"{left} Six points make an armor unit. Buy what?", _shelf(view))


def _hidings(view: View, value: str) -> dict[Hex, Order]:
    kept, make = view.reserves[view.side], _HIDING[value][1]
    hexes = list(view.ground.map) if kept.mines or kept.pallets else []
    return {hex: make(hex) for hex in hexes if gate.is_legal(view, make(hex))}


def _shelf(view: View) -> list[Choice]:
    kinds = {type: view.terms.kind(type) for type in view.army(view.side).for_sale}
    return [
        _choice(type, f"{kind.title}: {forces.price(view, type)}", wording.statistics(kind))
        for type, kind in kinds.items()
        if any(offers.purchases(view, type))
    ]


# Moving


def _move(view: View, unit: Unit, path: Sequence[str], extras: list[Choice]) -> Menu:
    if path and path[0] == "+offroad":
        return _off_road(view, unit, path[1:])
    if view.has_secrets and Moves(view, use_lines=False).destinations(unit.id):
        extras = [*extras, Choice("+offroad", "Keep off the roads…", "Avoids mines laid on them")]
    moves = Moves(view)
    return kit.move_menu(moves, [unit.id, *path], extras, moves.dilemmas)


def _off_road(view: View, unit: Unit, path: Sequence[str]) -> Menu:
    moves = Moves(view, use_lines=False)
    picker = _Picker(f"{unit.name}, off the road", moves.destinations(unit.id))
    found = kit.move_menu(picker, ["it", *path], (), lambda it: moves.dilemmas(unit.id))
    choices = [
        replace(it, order=str(orders.OffRoad(unit.id, (Hex.parse(it.value),))))
        if it.order and is_hex(it.value)
        else it
        for it in found.choices
    ]
    return Menu(found.prompt, choices, Subject("unit", unit.id))


# Firing and working


def _tasks(view: View, unit: Unit) -> list[Task]:
    return list(catalogue.offers(view, [unit])) if not view.overrun else []


def _shooters(view: View) -> list[Choice]:
    """Those with an enemy in range come first."""
    guns = Guns(view)
    engaged: list[Choice] = []
    others: list[Choice] = []
    for unit in view.force(view.side):
        enemies = guns.enemies_of(unit)
        can = [f"can fire at {listing(enemies) if enemies else 'terrain'}"] * bool(guns.of(unit))
        can += dict.fromkeys(task.name for task in _tasks(view, unit))
        verbs = dict.fromkeys(str(it.order).split()[0] for it in offers.of_unit(view, unit))
        if can := can + [verb for verb in verbs if can or verb != "split"]:
            choice = _choice(unit.id, unit.name, f"{whereabouts(unit)}: {'; '.join(can)}")
            (engaged if enemies else others).append(choice)
    return engaged + others


def _fire(view: View, unit: Unit, path: Sequence[str], extras: list[Choice]) -> Menu:
    guns, tasks = Guns(view), _tasks(view, unit)
    if path and path[0] == "+task":
        return _task(view, unit, tasks, path[1:])
    if tasks:
        names = listing(dict.fromkeys(task.name for task in tasks), "or")
        extras = [_choice("+task", "Do a task…", names), *extras]
    weapons = guns.of(unit)
    if len(weapons) == 1:
        path = [weapons[0].value, *path]
    elif not path:
        prompt = f"{unit.name}: {'with what?' if weapons else 'what is it to do?'}"
        return Menu(prompt, [*extras, *weapons], Subject("unit", unit.id))
    found = kit.attack_menu(guns, path, extras if len(weapons) == 1 else ())
    useful = [
        replace(it, label=shorten(it.label, _LONGEST), detail=shorten(it.detail, _LONGEST))
        for it in found.choices
        if it.value != "fire" or gate.is_legal(view, orders.parse(it.order or ""))
    ]
    return replace(found, choices=useful)


def _task(view: View, unit: Unit, tasks: list[Task], path: Sequence[str]) -> Menu:
    """The path is a task, then hexes to add to a search and helpers to leave out."""
    named = {" ".join((task.name, *task.target)): task for task in tasks}
    picture = Subject("unit", unit.id)
    if not path:
        choices = [
            _choice(value, _task_title(view, task), catalogue.plan(view, task).outlook)
            for value, task in named.items()
        ]
        return Menu(f"{unit.name}: which task?", choices, picture)
    if (task := named.get(path[0])) is None:
        raise _stale()
    for value in path[1:]:
        if (changed := _variations(view, task).get(value)) is None:
            raise _stale()
        task = changed
    plan = catalogue.plan(view, task)
    choices = [
        _choice("+go", f"Go ahead, with {counted(len(task.crew), 'unit')}", plan.outlook, task)
    ]
    for value, other in _variations(view, task).items():
        label = f"Leave out {value}" if value in task.crew else f"Search {value} as well"
        choices.append(_choice(value, label, catalogue.plan(view, other).outlook))
    section = catalogue.RULES[task.name].section
    prompt = (
        f"{_task_title(view, task)}, with {listing(task.crew)} (rule {section}).\n{plan.outlook}"
    )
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
    return {value: other for value, other in found.items() if catalogue.is_legal(view, other)}


def _task_title(view: View, task: Task) -> str:
    """With any words of its target that the public is not told."""
    what = catalogue.plan(view, task).what
    return what[0].upper() + what[1:] + "".join(f" ({it})" for it in task.target if it not in what)
