"""Treaties with one nation, and what is shared with it."""

from collections import Counter
from collections.abc import Iterator

from campaigns.core.desk import (
    Answers,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Question,
    Tap,
    Tone,
    named_by,
)
from campaigns.core.errors import Unreadable
from campaigns.core.names import counted, some
from campaigns.games.return_to_olympus.model.limits import LONGEST_TREATY
from campaigns.games.return_to_olympus.model.records import Confidence
from campaigns.games.return_to_olympus.rules.diplomacy.sharing import BeginSharing, StopSharing
from campaigns.games.return_to_olympus.rules.diplomacy.trade import Decline
from campaigns.games.return_to_olympus.rules.diplomacy.treaties import (
    USUAL_TEXT,
    OfferTreaty,
    Renounce,
    Sign,
)
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, giving
from campaigns.games.return_to_olympus.screens.wording import describe_treaty

_KINDS = {
    "public": ("Public", "Everyone reads it"),
    "secret": ("Secret", "Everyone reads it only if it is broken"),
    "peace": ("Peace", "Public, and ends your war"),
    "alliance": ("Alliance", "Public, and makes you allies while it lasts"),
}
_PLANS_SHOWN = 5


def treaties_page(desk: Desk, word: str) -> Page:
    plan, name = desk.plan, named_by(word, desk.view.nations)
    parts: list[Part] = []
    if offer := plan.treaty_from(name):
        answers = desk.if_legal("Sign", Sign(name), tone=Tone.MAIN)
        answers = (
            [] if offer in plan.signing else [*answers, *desk.if_legal("Decline", Decline(name))]
        )
        parts += [Note(describe_treaty(offer)), Buttons(answers)]
    for treaty in plan.treaties_with(name):
        renounce = Tap(f"Renounce the {treaty.title}…", (*Room.TREATIES(name), str(treaty.secret)))
        parts.append(
            Note(describe_treaty(treaty), tap=None if treaty in plan.renouncing else renounce)
        )
    if ours := plan.treaties_offered.get(name):
        parts.append(Note(f"You are offering a {ours.title}, {ours.terms}"))
    parts += [Note(text, is_small=True) for text in _this_turn(desk, name)]
    taps = list(_sharing(desk, name))
    if OfferTreaty(name, USUAL_TEXT).is_legal(plan):
        taps.insert(0, Tap("Offer a treaty", form=_treaty_form(desk, name)))
    return Page(
        f"Treaties with {name}", [*(parts or [Note("None.")]), Buttons(taps)], Room.NATIONS(name)
    )


def _this_turn(desk: Desk, name: str) -> Iterator[str]:
    plan = desk.plan
    yield from (f"You sign the {it.title}." for it in plan.signing if name in it.parties)
    yield from (f"You renounce the {it.title}." for it in plan.renouncing if name in it.parties)
    yield from (f"You share {what} with them." for ally, what in plan.shares if ally == name)
    yield from (f"They share {what} with you." for ally, what in plan.secrets.shown if ally == name)


def _sharing(desk: Desk, name: str) -> Iterator[Tap]:
    for what in Confidence:
        yield from desk.if_legal(f"Share {what}", BeginSharing(what, name))
        yield from desk.if_legal(f"Stop sharing {what}", StopSharing(what, name))


def their_plans(desk: Desk, name: str) -> list[Note]:
    routes = (ship.route for ship in desk.survey.ships_of(name))
    goals = Counter((it.destination, it.arrival) for it in routes if it).most_common()
    told = [f"{counted(ships, 'ship')} to {place} by turn {turn}" for (place, turn), ships in goals]
    return [Note(f"{some(told, _PLANS_SHOWN)}.", "They plan")] if told else []


def breaches(desk: Desk, name: str) -> list[Note]:
    texts = (
        f"It breaks your {it.title}, which everyone will read."
        for it in desk.plan.treaties_with(name)
    )
    return list(map(Note, texts))


def confirm_renouncing(desk: Desk, word: str, secret: str) -> Page:
    name = named_by(word, desk.view.nations)
    order = Renounce(name, secret == str(True))
    renounce = desk.if_legal("Renounce", order, Room.TREATIES(name), Tone.DANGER)
    note = Note("Everyone will be told that you broke it, and will read its text.")
    return Page("Renounce the treaty?", [note, Buttons(renounce)], Room.TREATIES(name))


def _treaty_form(desk: Desk, name: str) -> Question:
    def offer(kind: str, text: str = USUAL_TEXT, until: int | None = None) -> OfferTreaty:
        makes = None if kind in ("public", "secret") else kind
        return OfferTreaty(name, text, makes, kind == "secret", until)

    kinds = tuple(Item(it, *words) for it, words in _KINDS.items() if offer(it).is_legal(desk.plan))
    fields = [
        Field("kind", "Kind", kinds, preset=("public",)),
        Field("text", "Its text", preset=(USUAL_TEXT,), max_length=LONGEST_TREATY),
        Field("until", "Its last turn, if it has one", max_length=4, required=False),
    ]

    def then(answers: Answers) -> Tap:
        if (until := answers.one("until")) and not until.isdecimal():
            raise Unreadable(f'Its last turn is a number, not "{until}".')
        return giving(
            "", offer(answers.one("kind"), answers.one("text"), int(until) if until else None)
        )

    return Question(f"A treaty with {name}", fields, then)
