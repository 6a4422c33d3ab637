"""Autocomplete: what may legally follow an order's first words."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from campaigns.core.errors import Refusal
from campaigns.core.menus import Choice
from campaigns.core.names import counted, fold, lookup, shorten
from campaigns.games.return_to_olympus import orders
from campaigns.games.return_to_olympus.model.designs import MAX_SYSTEM_RATING, Equipment
from campaigns.games.return_to_olympus.model.doctrine import ASPECTS, MEANINGS, spell
from campaigns.games.return_to_olympus.model.gates import arrival_turn, distances
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.model.records import Stance
from campaigns.games.return_to_olympus.model.resources import Resource
from campaigns.games.return_to_olympus.model.work import Construction, Repair, anchoring
from campaigns.games.return_to_olympus.rules.diplomacy.stances import STANCE_WORDS
from campaigns.games.return_to_olympus.rules.diplomacy.trade import terms
from campaigns.games.return_to_olympus.rules.economy.development import colony_cost, upgrade_cost
from campaigns.games.return_to_olympus.rules.fleets.movement import check_mobile, next_system, pace
from campaigns.games.return_to_olympus.rules.giving import is_legal, why_no_orders
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.screens.menus import live_orders
from campaigns.games.return_to_olympus.screens.wording import whereabouts
from campaigns.games.return_to_olympus.view import View

MAX_LABEL_LENGTH = 100
_JOINING_WORDS = ("to", "at", "with")
_TAKE_A_NEW_NAME = ("design", "fleet")

Offers = Iterable[Choice]
Completer = Callable[[Plan, Sequence[str]], Offers]


def choices(view: View, words: Sequence[str]) -> list[Choice]:
    words = [word for i, word in enumerate(words) if i != 2 or fold(word) not in _JOINING_WORDS]
    if view.live:
        return _live(view, words)
    if why_no_orders(view):
        return []
    plan = Plan(view)
    if not words:
        return [
            Choice(verb, verb)
            for verb, complete in _COMPLETERS.items()
            if verb in _TAKE_A_NEW_NAME or any(complete(plan, []))
        ]
    try:
        return list(_COMPLETERS.get(fold(words[0]), lambda *_: ())(plan, words[1:]))
    except Refusal:
        return []


def _choice(value: str, detail: str = "") -> Choice:
    label = f"{value}: {detail}" if detail else value
    return Choice(str(value), shorten(str(label), MAX_LABEL_LENGTH))


def _live(view: View, words: Sequence[str]) -> list[Choice]:
    following = []
    for order in live_orders(view):
        if isinstance(order, orders.Shoot):
            spelt = ["fire", order.ship, order.target, *(["pods"] if order.pods else [])]
        elif isinstance(order, orders.Flee):
            spelt = ["retreat", order.ship]
        else:
            spelt = ["handover", order.planet]
        if [*map(fold, spelt[: len(words)])] == [*map(fold, words)]:
            following += spelt[len(words) : len(words) + 1]
    return [_choice(word) for word in dict.fromkeys(following)]


def _force(plan: Plan, name: str) -> Choice:
    if name in plan.fleets:
        return _choice(name, f"fleet of {counted(len(plan.fleets[name].ships), 'ship')}")
    ship = plan.view.ships[name]
    bound = f", bound for {ship.route.destination}" if ship.route else ""
    return _choice(name, f"{ship.label} {whereabouts(plan.view, ship)}{bound}")


def _forces(plan: Plan) -> tuple[str, ...]:
    return (*plan.fleets, *plan.nation.ships)


def _design(plan: Plan, words: Sequence[str]) -> Offers:
    if not words:
        return _retire(plan, words)
    if len(words) == 1:
        return [_choice(each, f"Rating {each.stats.rating}") for each in HullClass]
    if not lookup(words[1], HullClass):
        return []
    if lookup(words[-1], Equipment):
        return [_choice(str(rating)) for rating in range(1, MAX_SYSTEM_RATING + 1)]
    unused = [_choice(each) for each in Equipment if not lookup(each, words[2:])]
    return [_choice("defense"), *unused] if len(words) == 2 else unused


def _retire(plan: Plan, words: Sequence[str]) -> Offers:
    designs = (d for d in plan.blueprints.values() if d.name not in plan.blueprints_used)
    return () if words else [_choice(design.name, design.label) for design in designs]


def _build(plan: Plan, words: Sequence[str]) -> Iterator[Choice]:
    def yards(blueprint: str) -> Iterator[str]:
        return (p for p in plan.nation.planets if is_legal(plan, orders.Build(blueprint, p)))

    if not words:
        for design in plan.blueprints.values():
            if any(yards(design.name)):
                turns = counted(design.build_turns, "turn")
                yield _choice(design.name, f"{design.label}, {design.cost_per_turn} for {turns}")
    elif len(words) == 1:
        yield from (_choice(p, f"Skydock {plan.view.planets[p].skydock}") for p in yards(words[0]))
    elif fold(words[-1]) == "pay":
        yield from map(_choice, Resource)
    elif len(words) % 2 == 0 and is_legal(plan, orders.Build(words[0], words[1])):
        yield from (_choice(w) for w in ("name", "registry", "pay") if not lookup(w, words[2::2]))


def _queued(*kinds: type[Construction | Repair]) -> Completer:
    def complete(plan: Plan, words: Sequence[str]) -> Offers:
        return [
            _choice(work.ship, f"{work.kind} at {work.planet}, {work.turns_done}/{work.turns} done")
            for work in plan.queue
            if not words and isinstance(work, kinds)
        ]

    return complete


def _repair(plan: Plan, words: Sequence[str]) -> Offers:
    if not words:
        return (_force(plan, s) for s in plan.nation.ships if is_legal(plan, orders.Mend(s)))
    if not is_legal(plan, orders.Mend(words[0])) or len(words) > 2:
        return ()
    return map(_choice, Resource) if len(words) == 2 else [_choice("pay")]


def _rename(plan: Plan, words: Sequence[str]) -> Offers:
    return () if words else (_force(plan, ship) for ship in plan.nation.ships)


def _upgrade(plan: Plan, words: Sequence[str]) -> Iterator[Choice]:
    for name in () if words else plan.nation.planets:
        if is_legal(plan, orders.Develop(name)):
            planet = plan.view.planets[name]
            cost = upgrade_cost(planet, plan.view.options)
            yield _choice(name, f"to Skydock {planet.skydock + 1} for {cost}")


def _colonize(plan: Plan, words: Sequence[str]) -> Offers:
    able = {
        ship: at
        for ship in plan.nation.ships
        if (at := plan.view.ships[ship].at or "") in plan.view.planets
        and is_legal(plan, orders.Colonize(at, ship))
    }
    if not words:
        planets = (plan.view.planets[name] for name in dict.fromkeys(able.values()))
        return [_choice(p.name, f"yields {p.resources}, costs {colony_cost(p)}") for p in planets]
    return [_force(plan, s) for s, at in able.items() if len(words) == 1 and lookup(at, words)]


def _move(plan: Plan, words: Sequence[str]) -> Offers:
    if not words:
        return (
            _force(plan, name)
            for name in _forces(plan)
            if not any(s.defense or anchoring(plan.queue, s.name) for s in plan.force(name)[1])
        )
    if len(words) == 1:
        return _destinations(plan, words[0])
    place = plan.place(words[1])
    if fold(words[-1]) == "siege" or not any(
        c.value == place for c in _destinations(plan, words[0])
    ):
        return ()
    can_besiege = is_legal(plan, orders.Travel(words[0], place, siege=True))
    more = [_choice("via")] if len(words) == 2 else [*map(_choice, plan.view.systems)]
    return [*more, _choice("siege")] if can_besiege and fold(words[-1]) != "via" else more


def _destinations(plan: Plan, force: str) -> Iterator[Choice]:
    """Nearest first, each with the turn in which the last ship would arrive."""
    view = plan.view
    ships = plan.force(force)[1]
    check_mobile(plan, ships)
    starts = {(next_system(view, ship), ship.jump_time_left or 0): None for ship in ships}
    maps = [(distances(view.systems, system), under_way) for system, under_way in starts]
    speed, places = pace(ships), {ship.at for ship in ships}
    for system in maps[0][0]:
        if not all(system in jumps for jumps, _ in maps):
            continue
        for place in (*view.systems[system].planets, system):
            if places == {place}:
                continue
            planet = view.planets.get(place)
            turn = max(
                arrival_turn(view.turn, under_way, jumps[system], speed, planet is not None)
                for jumps, under_way in maps
            )
            what = f"{planet.resources}, {planet.owner or 'free'}" if planet else "Gate"
            yield _choice(place, f"{what}, arrives turn {turn}")


def _hold(plan: Plan, words: Sequence[str]) -> Offers:
    moving = (name for name in _forces(plan) if any(ship.route for ship in plan.force(name)[1]))
    return () if words else (_force(plan, name) for name in moving)


def _siege(plan: Plan, words: Sequence[str]) -> Offers:
    ships = (plan.view.ships[name] for name in plan.nation.ships)
    places = dict.fromkeys(ship.route.destination if ship.route else ship.at for ship in ships)
    return [
        _choice(place, f"held by {plan.view.planets[place].owner}")
        for place in filter(None, places)
        if not words and place in plan.view.planets and is_legal(plan, orders.Besiege(place))
    ]


def _fleet(plan: Plan, words: Sequence[str]) -> Offers:
    mobile = [name for name in plan.nation.ships if not plan.view.ships[name].defense]
    if not words:
        return [_force(plan, name) for name in plan.fleets]
    name = lookup(words[0], plan.fleets)
    if len(words) == 1:
        return map(_choice, ("add", "drop", "disband") if name else ("add",))
    members = plan.fleets[name].ships if name else ()
    ships = {"add": [s for s in mobile if s not in members], "drop": list(members)}
    return [_force(plan, s) for s in ships.get(fold(words[1]), ()) if not lookup(s, words[2:])]


def _doctrine(plan: Plan, words: Sequence[str]) -> Offers:
    if not words:
        return (_force(plan, name) for name in _forces(plan))
    force = plan.force(words[0])[0]
    if len(words) == 1:
        return map(_choice, ASPECTS)
    aspect = fold(words[1])
    return [
        _choice(setting, MEANINGS[spell(setting)])
        for setting in (ASPECTS.get(aspect, ()) if len(words) == 2 else ())
        if is_legal(plan, orders.SetDoctrine(force, aspect, setting))
    ]


def _declare(stance: Stance) -> Completer:
    return lambda plan, words: (
        _choice(name, f"now {STANCE_WORDS[plan.nation.stance(name)]}")
        for name in plan.view.nations
        if not words and is_legal(plan, orders.Declare(stance, name))
    )


def _goods(plan: Plan, words: Sequence[str]) -> Offers:
    view = plan.view
    if not words:
        return [
            _choice(n.name)
            for n in view.nations.values()
            if n.name != plan.seat and not n.eliminated
        ]
    other = plan.other_nation(words[0])
    owner = other if lookup("for", words[1:]) else plan.nation
    if len(words) > 1 and fold(words[-1]) == "ship":
        return [_choice(s, view.ships[s].label) for s in owner.ships if not view.ships[s].defense]
    if len(words) > 1 and fold(words[-1]) == "planet":
        return [_choice(name) for name in owner.planets if not view.planets[name].besieged]
    return map(_choice, Resource if len(words) > 1 and words[-1].isdigit() else ("ship", "planet"))


def _answer(accept: bool) -> Completer:
    return lambda plan, words: [
        _choice(deal.sender, terms(deal))
        for deal in plan.secrets.offers
        if not words and is_legal(plan, orders.Answer(deal.sender, accept))
    ]


_COMPLETERS: dict[str, Completer] = {
    "design": _design,
    "retire": _retire,
    "build": _build,
    "prioritize": _queued(Construction),
    "cancel": _queued(Construction, Repair),
    "repair": _repair,
    "rename": _rename,
    "upgrade": _upgrade,
    "colonize": _colonize,
    "move": _move,
    "hold": _hold,
    "siege": _siege,
    "lift": lambda plan, words: () if words else map(_choice, plan.sieges),
    "fleet": _fleet,
    "doctrine": _doctrine,
    "battles": lambda _, words: () if words else map(_choice, Battles),
    "war": _declare(Stance.WAR),
    "peace": _declare(Stance.NEUTRAL),
    "ally": _declare(Stance.ALLIED),
    "give": _goods,
    "offer": _goods,
    "accept": _answer(accept=True),
    "decline": _answer(accept=False),
}
