"""Every page of the desk, walked without Discord."""

from collections import deque
from contextlib import suppress
from random import Random

import pytest

from campaigns.core.desk import MAX_ITEMS, Answers, Buttons, Note, Pick
from campaigns.core.errors import Refusal
from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.screens.desk.desk import Room
from tests.campaigns.games.return_to_olympus.positions import positions, ship, situations, table

LIVE_VERBS = {"fire", "retreat", "handover"}


def taps_of(page):
    for part in page.parts:
        if isinstance(part, Buttons | Pick):
            yield from part.taps
        elif isinstance(part, Note) and part.tap:
            yield part.tap


def answered(form, chance):
    assert 1 <= len(form.fields) <= 5
    assert all(len(field.items) <= MAX_ITEMS for field in form.fields)

    def answer(field):
        if not field.required and chance.random() < 0.3:
            return ()
        if field.items:
            return (chance.choice(field.items).value,)
        if any(field.preset) and chance.random() < 0.5:
            return field.preset
        return ("2/1" if "5/0" in field.hint else "7" if field.max_length < 5 else "Nonesuch",)

    return form.then(Answers({field.key: answer(field) for field in form.fields}))


def walk(sheet, most):
    """Each tap that gives orders, and whether a form led to it."""
    chance, paths, seen = Random(0), deque([()]), {()}
    for _ in range(most):
        if not paths:
            return
        for offered in taps_of(GAME.desk(sheet, paths.popleft(), is_open=True)):
            for _ in range(8 if offered.form else 1):
                with suppress(Refusal):
                    tap = answered(offered.form, chance) if offered.form else offered
                    if tap.orders:
                        yield tap, bool(offered.form)
                    elif (
                        tap.to and tap.to not in seen and (tap.to[0] != "builder" or len(seen) < 40)
                    ):
                        seen.add(tap.to)
                        paths.append(tap.to)


def given(sheet, tap):
    for line in tap.orders:
        sheet = sheet.given(GAME.parse(line))
    return sheet.orders


def test_every_verb_of_a_turn_can_be_reached():
    busy = next(situations())
    list(busy.run("A: build Big at Athens repeat; rally Athens to Delos"))
    taps = walk(GAME.sheet(GAME.view(busy.state, "A"), busy.pending["A"]), 300)
    verbs = {GAME.parse(line).form.verb for tap, _ in taps for line in tap.orders}
    assert {kind.form.verb for kind in GAME.orders.kinds} - verbs == LIVE_VERBS


@pytest.mark.parametrize("preset", ["printed", "standard"])
def test_no_button_or_menu_offers_an_order_that_is_refused(preset):
    for state, orders in list(positions(3, 12, preset=preset))[2::3]:
        sheet = GAME.sheet(GAME.view(state, "Athenians"), orders["Athenians"][:3])
        assert len(GAME.reasons(sheet)) == len(sheet.orders)
        for tap, is_from_a_form in walk(sheet, 120):
            if not is_from_a_form:
                assert given(sheet, tap)


def test_the_gm_s_forms_write_edits_that_can_be_read():
    view, chance = GAME.view(next(situations()).state, "A"), Random(0)
    forms = [tap.form for tap in taps_of(GAME.edit_desk(view))] * 3
    edits = [line for form in forms for line in answered(form, chance).orders]
    assert {"planet", "ship", "remove", "add"} <= {GAME.edits.parse(it).form.verb for it in edits}


def test_a_scattered_fleet_reaches_a_gate_when_its_last_ship_does():
    game = table(ship("Owl", "A", "Athens"), ship("Lark", "A", "Far"))
    game.give("A", "fleet Both add Owl, Lark").resolve()
    page = GAME.desk(game.sheet("A"), Room.FLEETS("Both"), is_open=True)
    [gate] = (tap for tap in taps_of(page) if tap.label == "West Gate")
    # Lark needs three jumps of half a turn: all of turn 2, and half of turn 3.
    assert gate.detail.startswith("Arrives turn 3.")
