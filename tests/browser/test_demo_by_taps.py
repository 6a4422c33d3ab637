"""The demo as a visitor meets it. `make test-browser` runs these; they need Chromium."""

import re

import pytest

from tests.browser.phone import demo

MOST_TAPS = 200
WAYS_ON = ("Accept", "End ", "Done", "Ready", "Give the order", "Confirm", "Yes", "Pass")


def test_three_turns_of_the_campaign():
    with demo("return-to-olympus") as phone:
        phone.shows("You lead the Athenians")
        phone.tap("My desk")
        phone.tap("Settle Aegina")
        phone.tap("Fleets")
        phone.tap("Lark")
        phone.pick("Go to your planet", "Salamis")
        phone.tap("Trident")
        # The same place in the same menu as the last choice, which the preview would swallow.
        phone.pick("Go to your planet", "Athens")
        phone.shows("move Trident to Athens")
        phone.tap("Desk")
        phone.tap("Designs")
        phone.tap("Raider")
        phone.tap("Build it")
        phone.submit()
        phone.shows("build Peltast at Athens")
        phone.tap("Desk")
        reports = ""
        for turn in (3, 4, 5):
            phone.tap("Suggest my turn" if turn > 3 else "Orders")
            phone.tap("Ready")
            phone.shows(f"Athenians, turn {turn}")
            phone.shows_a_picture()
            phone.tap("My report")
            reports += phone.text()
            phone.tap("Desk")
        for news in ("colony on Aegina", "is ready at Athens", "on Melos|of Melos"):
            assert re.search(news, reports)


@pytest.mark.parametrize("game", ["battle-for-olympus", "olympica", "ice-war", "ogre"])
def test_a_turn_of_each_board_game(game):
    """A way on where there is one, and else the first choice, until the second turn comes."""
    with demo(game) as phone:
        phone.tap("Play")
        while (
            not phone.page.locator("article").filter(has_text=re.compile(r"Turn [2-9]\b")).count()
        ):
            assert phone.taps < MOST_TAPS, phone.text()
            phone.go_on(WAYS_ON)
