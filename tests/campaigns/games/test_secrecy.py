"""The secrecy check must catch each kind of leak, here planted in a game of hide and seek."""

from dataclasses import dataclass, field

import pytest

from campaigns.core.errors import Illegal
from campaigns.core.events import PUBLIC, Event
from campaigns.core.game import Game
from campaigns.core.menus import Choice, Menu
from campaigns.core.rules import Outcome
from campaigns.wargame.secrets import knows
from tests.campaigns.games.secrecy import assert_secret

ROOMS = ("attic", "cellar", "hall")


@dataclass
class House:
    hider: str | None
    rooms: dict[str, bool] = field(default_factory=lambda: dict.fromkeys(ROOMS, False))


class HideAndSeek(Game):
    """Anyone may `knock` at a room, which tells nothing, or `search` it."""

    state_type = view_type = House

    def __init__(self, leak=None):
        self.leak = leak

    def view(self, state, viewer):
        rooms = dict(state.rooms)
        if self.leak == "key order":
            rooms[state.hider] = rooms.pop(state.hider)
        return House(state.hider if knows(viewer, "hider") or self.leak == "view" else None, rooms)

    def acting(self, state):
        return ("hider",) if self.leak == "acting" and state.hider == "attic" else ("seeker",)

    def apply(self, state, seat, order, dice):
        verb, room = order.split()
        found = room == state.hider
        if room not in ROOMS or (found and self.leak == "refusal"):
            raise Illegal("The door is locked.")
        if verb == "search":
            state.rooms[room] = found
            flag = {"flag": found, "undo": False}.get(self.leak, True)
            return Outcome([Event("Found!" if found else "Empty.", PUBLIC)], could_reveal=flag)
        if found and self.leak == "dice":
            dice.roll(6, "nerves")
        heard = Event("A gasp.", PUBLIC if self.leak == "event" else ("hider",))
        return Outcome([heard] if found else [])

    def menu(self, view, path):
        if not path:
            return Menu("Do what?", [Choice("knock", "Knock"), Choice("search", "Search")])
        return Menu("Where?", [Choice(room, room, order=f"{path[0]} {room}") for room in ROOMS])

    def random_order(self, view, chance):
        return f"knock {chance.choice(ROOMS)}"

    def parse(self, text):
        return text

    def nothing(self, *_):
        return ()

    computer_order = random_order
    seating = terms = start = turn = result = edit = nothing
    status = panel = house_rules = choices = places = nothing


def check(game, one="attic", other="cellar", reveals=lambda order: "search" in order):
    viewers = ["seeker", PUBLIC]
    assert_secret(game, House(one), House(other), viewers, reveals=reveals, draw=lambda *_: [])


def test_a_tight_game_passes_only_with_its_revealing_orders_named():
    check(HideAndSeek())
    with pytest.raises(AssertionError, match="seeker: search"):
        check(HideAndSeek(), reveals=lambda order: False)


@pytest.mark.parametrize(
    ("leak", "complaint"),
    [
        ("view", "in view"),
        ("key order", "in JSON"),
        ("acting", "in acting"),
        ("refusal", "in refusal"),
        ("event", "in the events for seeker"),
        ("dice", "seeker: knock"),
        ("flag", "can then be undone"),
        ("undo", "can then be undone"),
    ],
)
def test_each_leak_is_caught(leak, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check(HideAndSeek(leak))


def test_two_like_states_prove_nothing():
    with pytest.raises(AssertionError, match="prove nothing"):
        check(HideAndSeek(), "attic", "attic")
