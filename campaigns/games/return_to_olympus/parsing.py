"""The order notation. Names are read as typed; the rules match them later, against a view."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.names import fold, listing, new_name
from campaigns.core.orders.words import Words
from campaigns.games.return_to_olympus import orders
from campaigns.games.return_to_olympus.model.designs import Design, Equipment, fit
from campaigns.games.return_to_olympus.model.doctrine import ASPECTS
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.limits import MAX_AMOUNT
from campaigns.games.return_to_olympus.model.options import Battles
from campaigns.games.return_to_olympus.model.records import Goods, Stance
from campaigns.games.return_to_olympus.model.resources import Resource, Resources
from campaigns.games.return_to_olympus.orders import Order

NOTATION = (
    "design NAME CLASS [defense] SYSTEM N ...",
    "retire BLUEPRINT",
    "build BLUEPRINT at PLANET [name NAME] [registry TEXT] [pay metals|volatiles]",
    "prioritize SHIP_UNDER_CONSTRUCTION",
    "cancel SHIP_UNDER_CONSTRUCTION_OR_REPAIR",
    "repair SHIP [pay metals|volatiles]",
    "rename SHIP to NAME",
    "upgrade PLANET",
    "colonize PLANET with SHIP",
    "move SHIP_OR_FLEET to PLANET_OR_SYSTEM [via SYSTEM ...] [siege]",
    "hold SHIP_OR_FLEET",
    "siege PLANET",
    "lift PLANET",
    "fleet NAME add|drop SHIP ...",
    "fleet NAME disband",
    "doctrine SHIP_OR_FLEET pods first|kill|never",
    "doctrine SHIP_OR_FLEET target soonest|weakest|largest|deadliest",
    "doctrine SHIP_OR_FLEET retreat never|damaged|half|outmatched|always",
    "battles live|doctrine",
    "war|peace|ally NATION",
    "give NATION 5 metals, 2 volatiles, ship SHIP, planet PLANET",
    "offer NATION GOODS for GOODS",
    "accept|decline NATION",
    "fire SHIP at TARGET [pods]",
    "retreat SHIP",
    "handover PLANET",
)

_OTHER_SPELLINGS = {"colonise": "colonize", "prioritise": "prioritize", "besiege": "siege"}
_CLASSES = {fold(each): each for each in HullClass} | {
    "battle cruiser": HullClass.BATTLECRUISER,
    "dreadnought": HullClass.DREADNAUGHT,
}
_CLASS_WORDS = (*_CLASSES, "light", "battle")
_GOODS_WORDS = ("ship", "planet", "for")


def parse(text: str) -> Order:
    words = Words(text)
    verb = words.keyword([*_PARSERS, *_OTHER_SPELLINGS], "order")
    verb = _OTHER_SPELLINGS.get(verb, verb)
    with showing_form(verb, NOTATION):
        order = _PARSERS[verb](words)
        words.end()
    return order


@contextmanager
def showing_form(verb: str, notation: Sequence[str]) -> Iterator[None]:
    """Adds the verb's patterns to a refusal of text that does not fit them."""
    try:
        yield
    except Unreadable as refusal:
        forms = [form for form in notation if verb in form.split()[0].split("|")]
        raise Unreadable(f"{refusal} Write: {'; or '.join(forms)}") from None


def read_design(words: Words, until: str | None = None) -> Design:
    """`NAME CLASS [defense] SYSTEM N ...`"""
    name, hull_class = _name_and_class(words)
    defense = words.accept("defense", "defence")
    ratings: dict[Equipment, int] = {}
    while words and not (until and words.at(until)):
        equipment = Equipment(words.keyword(Equipment, "weapon or armour"))
        if equipment in ratings:
            raise Illegal(f"{equipment.label} is listed twice; a design has each once (rule 3b).")
        ratings[equipment] = words.number(equipment.label)
    return Design(new_name(name, "design"), hull_class, fit(ratings), defense)


def _name_and_class(words: Words) -> tuple[str, HullClass]:
    """The name may itself hold such words, as in `Star Destroyer cruiser`."""
    name, tail = words.name("a name for the design", until=_CLASS_WORDS), []
    while words.at(*_CLASS_WORDS):
        whole_class = words.at(*_CLASSES)
        tail.append(words.word("a hull class"))
        if not whole_class and words and not words.at(*_CLASS_WORDS):
            tail.append(words.name("a hull class", until=_CLASS_WORDS))
    for length in (2, 1):
        if hull_class := _CLASSES.get(fold(" ".join(tail[-length:]))):
            return " ".join([name, *tail[:-length]]), hull_class
    if not words:
        raise Unreadable(f"A hull class must follow the name: {listing(HullClass, 'or')}.")
    return name, HullClass(words.keyword(HullClass, "hull class"))


def _resource(words: Words) -> Resource:
    if words.accept("metal"):
        return Resource.METALS
    if words.accept("volatile"):
        return Resource.VOLATILES
    return Resource(words.keyword(Resource, "resource"))


def _pay(words: Words) -> Resource | None:
    return _resource(words) if words.accept("pay") else None


def _build(words: Words) -> Order:
    blueprint = words.name("a blueprint", until=["at"])
    words.expect("at")
    clauses = ("name", "registry", "pay")
    planet = words.name("a planet", until=clauses)
    name = registry = pay = None
    while words.at(*clauses):
        if name is None and words.accept("name"):
            name = new_name(words.name("a name", until=clauses), "ship")
        elif registry is None and words.accept("registry"):
            registry = new_name(words.name("a registry", until=clauses), "registry")
        elif pay is None and words.at("pay"):
            pay = _pay(words)
        else:
            break
    return orders.Build(blueprint, planet, name, registry, pay)


def _rename(words: Words) -> Order:
    ship = words.name("a ship", until=["to"])
    words.expect("to")
    return orders.Rename(ship, new_name(words.name("the new name"), "ship"))


def _colonize(words: Words) -> Order:
    planet = words.name("a planet", until=["with"])
    words.expect("with")
    return orders.Colonize(planet, words.name("a ship"))


def _move(words: Words) -> Order:
    force = words.name("a ship or fleet", until=["to"])
    words.expect("to")
    destination = words.name("a planet or system", until=["via", "siege"])
    via = []
    if words.accept("via"):
        via.append(words.word("a system"))
        while words and not words.at("siege"):
            via.append(words.word("a system"))
    return orders.Travel(force, destination, tuple(via), words.accept("siege"))


def _fleet(words: Words) -> Order:
    actions = ("add", "drop", "disband")
    fleet = new_name(words.name("a fleet's name", until=actions), "fleet")
    action = words.keyword(actions, "fleet order")
    if action == "disband":
        return orders.Disband(fleet)
    ships = (words.word("a ship"), *words.rest())
    return orders.Enlist(fleet, ships) if action == "add" else orders.Detach(fleet, ships)


def _doctrine(words: Words) -> Order:
    force = words.name("a ship or fleet", until=ASPECTS)
    aspect = words.keyword(ASPECTS, "kind of doctrine")
    kind = ASPECTS[aspect]
    return orders.SetDoctrine(force, aspect, kind(words.keyword(kind, f"{aspect} doctrine")))


class GoodsReader:
    """Reads lists in which a number may be all that ends a name: `ship Old Owl, 5 metals`."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._amount: int | None = None

    def name(self, what: str) -> str:
        parts = [self._words.word(what)]
        while self._words and not self._words.at(*_GOODS_WORDS):
            with suppress(Unreadable):
                self._amount = self._words.number("an amount")
                break
            parts.append(self._words.word(what))
        return " ".join(parts)

    def goods(self) -> Goods:
        words = self._words
        amounts: Counter[Resource] = Counter()
        ships, planets = [], []
        while self._amount is not None or (words and not words.at("for")):
            if self._amount is None and words.accept("ship"):
                ships.append(self.name("a ship"))
            elif self._amount is None and words.accept("planet"):
                planets.append(self.name("a planet"))
            else:
                self._add_amount(amounts, least=1)
        if not (amounts or ships or planets):
            raise Unreadable("List the goods, such as: 5 metals, ship Owl, planet Delos.")
        resources = Resources(amounts[Resource.METALS], amounts[Resource.VOLATILES])
        return Goods(resources, tuple(ships), tuple(planets))

    def amounts(self) -> Counter[Resource]:
        """Resources alone, to the end of the order. Zero is allowed."""
        amounts: Counter[Resource] = Counter()
        while self._words or not amounts:
            self._add_amount(amounts, least=0)
        return amounts

    def _add_amount(self, amounts: Counter[Resource], least: int) -> None:
        amount = self._words.number("an amount") if self._amount is None else self._amount
        self._amount = None
        resource = _resource(self._words)
        amounts[resource] += amount
        if amount < least or amounts[resource] > MAX_AMOUNT:
            raise Unreadable(f"An amount must be from {least} to {MAX_AMOUNT:,}.")


def _give(words: Words) -> Order:
    reader = GoodsReader(words)
    return orders.Give(reader.name("a nation"), reader.goods())


def _offer(words: Words) -> Order:
    reader = GoodsReader(words)
    nation, goods = reader.name("a nation"), reader.goods()
    words.expect("for")
    return orders.Offer(nation, goods, reader.goods())


def _fire(words: Words) -> Order:
    ship = words.name("a ship", until=["at"])
    words.expect("at")
    return orders.Shoot(ship, words.name("a target", until=["pods"]), words.accept("pods"))


_PARSERS: dict[str, Callable[[Words], Order]] = {
    "design": lambda words: orders.Draft(read_design(words)),
    "retire": lambda words: orders.Retire(words.name("a blueprint")),
    "build": _build,
    "prioritize": lambda words: orders.Prioritize(words.name("a ship under construction")),
    "cancel": lambda words: orders.Cancel(words.name("a ship under construction")),
    "repair": lambda words: orders.Mend(words.name("a ship", until=["pay"]), _pay(words)),
    "rename": _rename,
    "upgrade": lambda words: orders.Develop(words.name("a planet")),
    "colonize": _colonize,
    "move": _move,
    "hold": lambda words: orders.Hold(words.name("a ship or fleet")),
    "siege": lambda words: orders.Besiege(words.name("a planet")),
    "lift": lambda words: orders.Lift(words.name("a planet")),
    "fleet": _fleet,
    "doctrine": _doctrine,
    "battles": lambda words: orders.Prefer(Battles(words.keyword(Battles, "way to fight"))),
    "war": lambda words: orders.Declare(Stance.WAR, words.name("a nation")),
    "peace": lambda words: orders.Declare(Stance.NEUTRAL, words.name("a nation")),
    "ally": lambda words: orders.Declare(Stance.ALLIED, words.name("a nation")),
    "give": _give,
    "offer": _offer,
    "accept": lambda words: orders.Answer(words.name("a nation"), accept=True),
    "decline": lambda words: orders.Answer(words.name("a nation"), accept=False),
    "fire": _fire,
    "retreat": lambda words: orders.Flee(words.name("a ship")),
    "handover": lambda words: orders.HandOver(words.name("a planet")),
}
