"""A player's desk, by taps alone."""

from datetime import timedelta
from random import Random

import discord
import pytest

from tests.bot.table import controls, said
from tests.bot.thumb import Thumb, fields_of


async def orders(game, seat="Athenians"):
    async with game.stage.referee.reading(game.id) as s:
        return list((await s.history.sheet(s.match.turn, seat)).orders)


async def test_it_opens_on_the_nation_its_goal_and_what_needs_a_decision(desk):
    # 30/30 and an income of 12/12 + 1/2 + 4/4.
    for fact in (
        "Athenians, turn 1",
        "47/48 · income 17/18",
        "Deadline",
        "60% of the planets",
        "Idle:",
    ):
        assert fact in desk.text
    assert {"Defend Delos", "Send ships", "Build at Athens", "Upgrade Salamis"} <= set(desk.buttons)
    assert len(desk.message.message.attachments) == 1


async def test_a_usual_turn_takes_at_most_25_taps(war):
    await war.slash(war.ann, "move", what="Owl", to="Aegina")
    await war.finish_turn()
    desk = await Thumb.at_the_desk(war, war.ann)

    await desk.tap("Settle Aegina", "Upgrade Salamis")
    await desk.tap("Build at Athens", "Build Picket", "Build Escort", "Desk")
    await desk.tap("Fleets", "Lark", "Salamis", "Trident", "Athens", "Athena", "Delos", "Desk")
    await desk.tap("Orders (7)", "Ready")

    verbs = [line.split()[0] for line in await orders(war)]
    assert verbs == ["colonize", "upgrade", "build", "build", "move", "move", "move"]
    assert (await war.match()).seats[0].ready
    assert desk.taps <= 25


async def test_choices_show_their_cost_their_arrival_and_whether_they_can_be_afforded(war, desk):
    await war.slash(war.gm, "gm edit", change="stock Athenians 7 metals, 7 volatiles")
    await desk.tap("Planets")
    assert desk.items()["Salamis"].endswith("for 2/4, affordable")
    assert desk.items()["Athens"].endswith("for 24/24, beyond your means")
    await desk.tap("Desk", "Fleets", "Owl")
    assert desk.items()["Delphi"] == "Arrives turn 2. Yields 4/3, costs 8/6 the turn after"


@pytest.mark.parametrize(
    ("ship", "planet", "verdict"),
    [
        ("Owl", "Melos", "likely to lose every ship"),
        ("Trident", "Kythera", "Nothing there can fight"),
    ],
)
async def test_the_odds_come_before_an_attack(war, desk, ship, planet, verdict):
    await desk.tap("Fleets", ship, planet)
    assert verdict in desk.text
    assert not await orders(war)
    await desk.tap("Attack")
    assert await orders(war) == [f"move {ship} to {planet} siege"]


async def test_a_suggested_turn_has_reasons_adds_only_and_makes_no_war_or_deal(war, desk):
    await war.slash(war.ann, "move", what="Owl", to="Salamis")
    await desk.tap("Planets", "Desk", "Suggest my turn")
    suggested = await orders(war)
    assert suggested[0] == "move Owl to Salamis"
    assert {line.split()[0] for line in suggested} <= {"move", "design", "build", "upgrade"}
    assert "To settle it" in desk.text

    design = next(n for n, line in enumerate(suggested, 1) if line.startswith("design"))
    await desk.tap(
        f"Strike {design}" if f"Strike {design}" in desk.buttons else f"{design}. design"
    )
    left = await orders(war)
    assert [line.split()[0] for line in suggested if line not in left][:2] == ["design", "build"]


async def test_the_builder_goes_from_a_role_to_a_ship_on_the_ways(war, desk):
    await desk.tap("Designs", "Line ship")
    assert "A new Cruiser" in desk.text
    await desk.fill(
        "Weapons and armour",
        weapons=["lasers", "bombers"],
        weapons_points="7",
        armour=["ablative"],
        armour_points="5",
    )
    await desk.fill("One system", system="interceptors", rating="2")
    assert "6 of 20 points left" in desk.text
    await desk.fill("Build it", name="Hammer", copies="2")
    assert await orders(war) == [
        "design Hammer cruiser lasers 4 bombers 3 ablative 5 interceptors 2",
        "build 2 Hammer at Athens",
    ]


async def test_a_warning_is_shown_once_and_then_with_the_orders(war):
    first = await war.says(war.bob, "play", order="build 20 Escort at Sparta")
    later = await war.says(war.bob, "move", what="Spear", to="Delphi")
    assert ("stalls" in first, "stalls" in later) == (True, False)
    assert "stalls" in (await (await Thumb.at_the_desk(war, war.bob)).tap("Orders")).text


async def test_a_double_tap_gives_one_order(war, desk):
    await desk.tap("Build at Athens")
    twin = Thumb(war.ann, await war.slash(war.ann, "panel"))
    await twin.tap("Build at Athens")
    await desk.tap("Build Picket")
    await twin.tap("Build Picket")
    assert "out of date" in twin.text
    assert len(await orders(war)) == 1


async def test_a_refusal_is_shown_on_the_page(desk):
    await desk.tap("Nations", "Thebans")
    await desk.fill("Trade or give", give="lots")
    assert 'such as 5/0. Expected a number for an amount, but found "lots"' in desk.text
    assert "Trade or give" in desk.buttons


async def test_no_menu_has_the_values_of_the_one_before(desk):
    def values():
        return {it.value for menu in controls(desk.message) for it in getattr(menu, "options", ())}

    await desk.tap("Planets")
    before = values()
    await desk.tap("Desk", "Planets")
    assert before
    assert not before & values()


@pytest.mark.parametrize(
    "custom_id",
    ["ready:{}:7", "design:{}:corvette", "desk:{}:g,1,,,0,fleets.0badf00d", "desk:{}:?"],
)
async def test_any_button_that_is_out_of_date_leads_to_a_desk(war, custom_id):
    view = discord.ui.View().add_item(
        discord.ui.Button(label="Old", custom_id=custom_id.format(war.id))
    )
    view.stop()
    old = await war.stage.bot.get_partial_messageable(war.post.id).send("Long ago", view=view)
    desk = Thumb(war.ann, await war.ann.click(old, label="Old"))
    assert desk.message.ephemeral
    assert {"Planets", "Desk"} & set(desk.buttons)


async def test_a_locked_turn_can_be_read_but_not_ordered(war, desk):
    await war.draft()
    await desk.tap("Upgrade Salamis")
    assert "locked" in desk.text
    await desk.tap("Shipyards", "Athens")
    assert not [label for label in desk.buttons if label.startswith("Build")]


async def test_a_stranger_sees_only_the_standings(war):
    desk = await Thumb.at_the_desk(war, war.eve)
    assert "Standings" in desk.text
    assert "47/48" not in desk.text + (await desk.tap("In full")).text


def answer_at_random(field, chance):
    if options := field.get("options"):
        return [chance.choice(options)["value"]]
    if "5/0" in (field.get("placeholder") or ""):
        return "1/1"
    return field.get("value") or f"Name{chance.randrange(99)}"


@pytest.mark.slow
async def test_random_taps_meet_no_dead_end(war, desk):
    chance = Random(0)
    for _ in range(120):
        war.stage.clock.now += timedelta(seconds=2)
        control = chance.choice(controls(desk.message))
        if options := getattr(control, "options", None):
            value = chance.choice(options).value
            result = await war.ann.select(desk.message, [value], custom_id=control.custom_id)
        else:
            result = await war.ann.click(desk.message, custom_id=control.custom_id)
        if result.modal:
            answers = {it["custom_id"]: answer_at_random(it, chance) for it in fields_of(result)}
            result = await war.ann.submit_modal(result, answers)
        assert "went wrong" not in said(result)
        assert {"Desk", "Planets"} & set(desk.buttons)
