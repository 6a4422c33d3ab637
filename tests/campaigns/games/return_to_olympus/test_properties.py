"""What must hold in any campaign, checked on seeded random ones."""

import os
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC, seen_by
from campaigns.core.orders.words import order_lines, quote
from campaigns.games.return_to_olympus.game import GAME
from campaigns.games.return_to_olympus.model.doctrine import Doctrine, Pods
from campaigns.games.return_to_olympus.model.records import Ledger
from campaigns.games.return_to_olympus.model.resources import NOTHING, Resources, total
from campaigns.games.return_to_olympus.rules.economy.forecast import Commitments, forecast
from campaigns.games.return_to_olympus.rules.plan import Plan
from tests.campaigns.games.return_to_olympus.positions import (
    copied,
    everyones_orders,
    generated,
    play_turn,
    positions,
    ship,
    table,
)

SEEDS = range(4)


@pytest.mark.parametrize("seed", SEEDS)
def test_resources_are_conserved(seed):
    """All stocks together change only by income, and by the price of the work that was done."""
    for state, orders in positions(seed, 25):
        before = total(nation.stock for nation in state.nations.values())
        play_turn(state, orders, seed)
        income = NOTHING if state.result else total(p.output for p in state.planets.values())
        entries = [entry for nation in state.nations.values() for entry in nation.ledger.entries]
        traded = [e.change for e in entries if e.label.startswith(("To ", "From "))]
        work = [e.change for e in entries if not e.label.startswith(("To ", "From ", "Income"))]
        assert total(traded) == NOTHING
        assert not NOTHING.lacks(total(work))
        assert total(n.stock for n in state.nations.values()) == before + income + total(work)
        for nation in state.nations.values():
            assert nation.ledger.closing == nation.stock
            assert not nation.stock.lacks(NOTHING)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
def test_the_order_of_submission_does_not_matter(seed):
    for state, orders in positions(seed, 20, nations=4):
        other = copied(state)
        backwards = dict(reversed(orders.items()))
        assert play_turn(state, orders, seed) == play_turn(other, backwards, seed)
        assert GAME.dump(state) == GAME.dump(other)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sheet_written_order_by_order_is_the_same_as_one_read_whole(seed):
    for state, orders in positions(seed, 20):
        for seat, given in orders.items():
            sheets, warned = [GAME.sheet(GAME.view(state, seat))], []
            for order in [*given, *given[::2]]:
                with suppress(Refusal):
                    sheets.append(sheets[-1].given(order))
                    warned.append(sheets[-1].warnings())
            for sheet, warnings in zip(sheets[1:], warned, strict=True):
                read = sheet.holding(GAME.parse(str(order)) for order in sheet.orders)
                assert (vars(sheet.plan), sheet.faults) == (vars(read.plan), read.faults)
                assert warnings == read.warnings()


def with_other_secrets(state, seat):
    twin = copied(state)
    twin.offers = [deal for deal in twin.offers if seat in (deal.sender, deal.receiver)]
    twin.proposals = [p for p in twin.proposals if seat in (p.sender, p.receiver)]
    for nation in twin.nations.values():
        if nation.name != seat:
            nation.stock += Resources(7, 11)
            nation.blueprints, nation.queue, nation.fleets = {}, [], {}
            nation.ledger, nation.sieges, nation.stock_history = Ledger(), (), ()
            nation.hulls_laid_down += 5
            nation.prefers_live_battles = not nation.prefers_live_battles
    for each in twin.ships.values():
        if each.nation != seat:
            each.route, each.registry, each.doctrine = None, "X", Doctrine(Pods.FIRST)
            each.hull, each.logistics, each.jump_time_left = 1, 0, 0.5
            if not each.has_fought:
                each.design = replace(each.design, name="Other", fittings=())
    return twin


@pytest.mark.parametrize("seed", SEEDS)
def test_no_view_depends_on_another_s_secrets(seed):
    """Choices, refusals, warnings, menus and the computer are all functions of the view."""
    for state, _ in positions(seed, 20):
        for viewer in (*state.nations, PUBLIC):
            assert GAME.view(state, viewer) == GAME.view(with_other_secrets(state, viewer), viewer)


def test_secret_orders_leave_no_trace_in_another_s_events():
    secret_orders = [
        "design Hammer destroyer lasers 5",
        "build Hammer at Sparta name Doom",
        "fleet Strike add Spear",
        "doctrine Strike retreat half",
        "battles live",
        "repair Spear",
        "give C 5 metals",
        "offer C 1 metals for 1 volatiles",
        "ally C",
    ]
    seen = []
    for orders in ([], secret_orders):
        game = table(ship("Owl", "A", "Athens"), ship("Spear", "B", "Sparta", damage=1))
        game.give("A", "design X corvette", "build X at Athens name Doom", "move Owl to Sparta")
        game.give("B", *orders).resolve()
        seen.append((seen_by("A", game.events), game.view("A")))
    assert seen[0] == seen[1]


@pytest.mark.parametrize("seed", SEEDS)
def test_forecasts_come_true_when_nobody_interferes(seed):
    for state, orders in positions(seed, 14, victory="none"):
        seat = "Athenians"
        for nation in state.nations.values():
            nation.stances, nation.sieges = {}, ()
            nation.queue = nation.queue if nation.name == seat else []
        state.offers = []
        if seat not in orders or any(planet.besieged for planet in state.planets.values()):
            continue
        pending = [order for order in orders[seat] if not str(order).startswith("war")]
        planned = GAME.sheet(GAME.view(state, seat), pending).planned()
        for outlook in forecast(planned, Commitments.of(Plan(planned))).turns:
            events = GAME.resolve(state, {seat: pending}, LoadedDice())
            pending = []
            assert state.nations[seat].stock == outlook.stock
            short = [event for event in seen_by(seat, events) if " short" in event.text]
            assert len(short) == sum("short" in setback.reason for setback in outlook.setbacks)
        for name, before in planned.ships.items():
            if before.nation == seat and before.route and before.route.arrival < state.turn:
                after = state.ships.get(name)
                assert not after or after.nation != seat or after.at == before.route.destination


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_campaigns_finish(seed):
    player = GAME.computer_orders if seed % 2 else GAME.random_orders
    preset, battles = ("printed", "balanced")[seed // 2 % 2], ("doctrine", "live")[seed % 3 == 0]
    state, chance = (
        generated(2 + seed % 3, seed, preset=preset, battles=battles).state,
        Random(seed),
    )
    for turn in range(40):
        if GAME.result(state) is None:
            play_turn(state, everyones_orders(state, chance, player), seed * 100 + turn)
    assert GAME.result(state) is not None
    assert GAME.dump(copied(state)) == GAME.dump(state)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
def test_four_computers_colonise_build_fight_and_conquer_within_25_turns(seed):
    state, chance, told = generated(4, seed, computer="hard").state, Random(seed), ""
    for turn in range(25):
        events = play_turn(state, everyones_orders(state, chance, GAME.computer_orders), turn)
        told += " ".join(event.text for event in events)
    assert all(deed in told for deed in ("founded", "commissioned", "fires on", "conquered"))


@pytest.mark.slow
def test_a_state_dumps_to_the_same_bytes_in_any_process():
    code = (
        "from tests.campaigns.games.return_to_olympus.positions import *\n"
        "print(GAME.dump(list(positions(1, 25, nations=4))[-1][0]))"
    )
    dumps = {
        subprocess.check_output(
            [sys.executable, "-c", code],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        )
        for seed in ("1", "2")
    }
    assert len(dumps) == 1


@pytest.mark.parametrize(
    "name", ["to", "Siege", 'The "Best"', "5", "a, b; #c", "@everyone", "pods"]
)
def test_awkward_names_stay_names(name):
    game = table().give("A", f"design {quote(name)} corvette")
    game.give("A", f"build {quote(name)} at Athens name {quote(name)}").resolve()
    game.give("A", GAME.phrase("move", name, "Delos"), f"fleet F add {quote(name)}")
    game.give("A", f"offer B 1 metals, ship {quote(name)}, planet Athens for 2 metals")
    pasted = "\n".join(game.orders("A"))
    assert [GAME.parse(line) for _, line in order_lines(pasted)] == game.pending["A"]
    assert game.resolve().ships[name].at == "Delos"
