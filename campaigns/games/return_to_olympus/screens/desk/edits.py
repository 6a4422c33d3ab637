"""The GM's everyday edits, each as a form."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from campaigns.core.desk import Answers, Buttons, Field, Item, Page, Question, Tap, one_of
from campaigns.core.errors import Unreadable
from campaigns.core.orders.words import always_quote
from campaigns.games.return_to_olympus.screens.desk.amounts import amounts, amounts_field
from campaigns.games.return_to_olympus.view import View

_STOCK_EDITS = (
    Item("grant", "Grant"),
    Item("take", "Take away"),
    Item("stock", "Set the stock to"),
)
_STANCES = (Item("war", "At war"), Item("peace", "At peace"), Item("ally", "Allied"))


def edit_page(view: View) -> Page:
    nations = [name for name, nation in view.nations.items() if not nation.eliminated]
    nation, place = (
        one_of("nation", "Nation", nations),
        one_of("place", "Planet or system", [*view.planets, *view.systems]),
    )
    ship = one_of("ship", "Ship", view.ships)
    planet = [
        one_of("planet", "Planet", view.planets),
        one_of("owner", "Its new owner", nations, required=False),
        one_of("skydock", "Its new Skydock", "123456", required=False),
    ]
    stock = [
        nation,
        Field("verb", "Edit", _STOCK_EDITS, preset=("grant",)),
        replace(amounts_field("amounts", "Metals/Volatiles"), required=True),
    ]
    stance = [nation, one_of("other", "And", nations), Field("verb", "Are now", _STANCES)]
    pirates = [Field("name", "Their name"), place, one_of("ships", "How many ships", "123456789")]
    taps = [
        _edit("Resources", stock, _stock),
        _edit("A planet", planet, _planet),
        _edit(
            "Move a ship",
            [ship, place],
            lambda it: [f"ship {_named(it, 'ship')} at {_named(it, 'place')}"],
        ),
        _edit("Remove a ship", [ship], lambda it: [f"remove ship {_named(it, 'ship')}"]),
        _edit(
            "War or peace",
            stance,
            lambda it: [f"{it.one('verb')} {_named(it, 'nation')} with {_named(it, 'other')}"],
        ),
        _edit(
            "Add pirates",
            pirates,
            lambda it: [
                f"add pirates {_named(it, 'name')} at {_named(it, 'place')} ships {it.one('ships')}"
            ],
        ),
    ]
    return Page("Edits", [Buttons(taps)])


def _edit(label: str, fields: Sequence[Field], edits: Callable[[Answers], Sequence[str]]) -> Tap:
    return Tap(label, form=Question(label, fields, lambda it: Tap("", orders=tuple(edits(it)))))


def _named(answers: Answers, key: str) -> str:
    return always_quote(answers.one(key))


def _stock(answers: Answers) -> list[str]:
    given = amounts(answers.one("amounts"))
    piles = f"{given.metals} metals, {given.volatiles} volatiles"
    return [f"{answers.one('verb')} {_named(answers, 'nation')} {piles}"]


def _planet(answers: Answers) -> list[str]:
    changes = {"owner": _named(answers, "owner"), "skydock": answers.one("skydock")}
    if not any(map(answers.one, changes)):
        raise Unreadable("Choose its new owner, its new Skydock, or both.")
    planet = _named(answers, "planet")
    return [
        f"planet {planet} {fact} {value}" for fact, value in changes.items() if answers.one(fact)
    ]
