"""What a player does outside the order sheet, and so at any time in a turn."""

from collections.abc import Sequence
from functools import partial

from campaigns.core.desk import Buttons, Field, Item, Note, Page, Tap
from campaigns.core.menus import gone
from campaigns.referee.archive.layout import MAX_REQUEST_LENGTH
from campaigns.referee.controls import Action, Button, long_text
from campaigns.referee.desks.pages import Leaf, asking
from campaigns.referee.gm import requests
from campaigns.referee.messages import Line
from campaigns.referee.seats import absence
from campaigns.referee.sitting import Sitting
from campaigns.referee.story import voices
from campaigns.store.values import Person

MORE, GM = "more", "gm"
LENGTHS = tuple(Item(it, it) for it in ("12 hours", "1 day", "2 days", "4 days", "7 days"))


def _words(label: str, limit: int) -> list[Field]:
    return [long_text(label, max_length=limit, required=True)]


def leaf(s: Sitting) -> Leaf:
    seat, carry_out = s.own_seat(), None if s.match.result else partial(_carry_out, s)
    proclaim = asking(
        "Proclaim", _words("Everyone reads this", voices.MAX_PROCLAMATION_LENGTH), "proclaim"
    )
    notes = [Note("in your own name, to everyone and the chronicle.", "Proclaim", proclaim)]
    if s.led:
        return Leaf(Page("More", notes), "", carry_out)
    request = asking("Ask the GM", _words("Only the GM reads this", MAX_REQUEST_LENGTH), "request")
    notes.append(Note("for something outside the rules, in secret.", "Ask the GM", request))
    friend = Field(
        "friend", "Who looks after it, if not the computer", asks_for_member=True, required=False
    )
    is_away = seat.computer or seat.deputy
    time = [
        asking("Ask for more time", [Field("length", "How much more", LENGTHS)], "time"),
        Tap("I am back", orders=("back",))
        if is_away
        else asking("I will be away", [friend], "away"),
    ]
    buttons: list[Tap | Button] = [
        Button("Ledger and forecast", Action.PANEL, "all"),
        Button("Chronicle", Action.CHRONICLE),
        Button("Every order", Action.MENU),
        Button("Help", Action.HELP),
        *([Tap("The GM's desk", (GM,))] if s.actor.is_gm_of(s.match) else []),
    ]
    return Leaf(
        Page("More", [*notes, Buttons(time)] if carry_out else []), "", carry_out, closing=buttons
    )


async def _carry_out(s: Sitting, orders: Sequence[str]) -> Sequence[Line]:
    match orders:
        case ["proclaim", text]:
            return (await voices.proclaim(s, text)).lines
        case ["request", text]:
            return (await requests.request(s, text)).lines
        case ["time", length]:
            return (await absence.more_time(s, length)).lines
        case ["away"]:
            return (await absence.go_away(s, None)).lines
        case ["away", friend, name]:
            return (await absence.go_away(s, Person(int(friend), name))).lines
        case ["back"]:
            return (await absence.come_back(s)).lines
    raise gone()
