"""Seats that change hands, or are left to the caretaker, around a lock or a rollback."""

import pytest

from campaigns.store.values import Pause, Phase
from tests.bot.table import CampaignTable, choose, last


async def ann_misses(game, turns):
    for _ in range(turns):
        await game.slash(game.bob, "ready")
        await game.reach_deadline()
        await game.slash(game.gm, "gm approve")


async def waits_for_ann(game):
    await game.slash(game.bob, "ready")
    return (await game.match()).phase is Phase.OPEN


async def drafted_orders(game):
    async with game.stage.referee.reading(game.id) as s:
        return (await s.history.draft()).orders["Athenians"]


@pytest.mark.parametrize("how", ["back", "substitute"])
async def test_a_redraft_keeps_the_orders_of_whoever_played_the_seat_at_the_lock(game, how):
    if how == "back":
        await game.slash(game.ann, "game away")
    else:
        await game.slash(game.gm, "gm replace", seat="Athenians")
    await game.slash(game.bob, "ready")
    before = await drafted_orders(game)

    if how == "back":
        await game.slash(game.ann, "game away", back=True)
    else:
        await game.slash(game.gm, "gm replace", seat="Athenians", member=game.eve)
    await game.slash(game.gm, "gm edit", change="grant Spartans 1 metals")

    assert before
    assert await drafted_orders(game) == before


async def test_a_substitute_has_not_missed_a_turn_that_was_locked_already(game):
    await game.draft()
    await game.slash(game.gm, "gm replace", seat="Athenians", member=game.eve)
    await game.slash(game.gm, "gm approve")
    await ann_misses(game, 1)
    assert await waits_for_ann(game)


async def test_coming_back_dismisses_the_caretaker_of_an_idle_friend(game):
    await game.slash(game.ann, "game away", friend=game.eve)
    await ann_misses(game, 2)
    assert "the computer looks after it" in await game.says(game.bob, "game status")
    await game.slash(game.ann, "game away", back=True)
    assert await waits_for_ann(game)


@pytest.mark.parametrize(
    ("is_away", "missed", "back_to", "waits"),
    [(False, 2, 1, True), (False, 2, 2, True), (False, 3, 3, False), (True, 2, 1, False)],
)
async def test_a_rollback_forgives_the_missed_turns_that_it_undoes(
    game, is_away, missed, back_to, waits
):
    if is_away:
        await game.slash(game.ann, "game away")
    for _ in range(missed):
        await game.slash(game.bob, "ready")
        await game.slash(game.gm, "gm resolve")
        await game.slash(game.gm, "gm approve")
    await game.roll_back(back_to)
    assert await waits_for_ann(game) is waits


async def test_an_idle_table_does_not_take_over_the_gm_s_pause(game):
    await game.reach_deadline()
    await game.slash(game.gm, "gm approve")
    await game.reach_deadline()
    await game.slash(game.gm, "gm pause")
    await game.slash(game.gm, "gm approve")
    await game.slash(game.ann, "upgrade", planet="Athens")
    assert (await game.match()).pause is Pause.BY_GM


async def test_an_old_confirmation_resigns_no_other_seat(game):
    asked = last(await game.slash(game.ann, "game resign"))
    await game.slash(game.gm, "gm replace", seat="Athenians")
    await game.slash(game.gm, "gm replace", seat="Spartans", member=game.ann)
    await choose(game.ann, asked, "Resign")
    assert [seat.user_id for seat in (await game.match()).seats] == [None, game.ann.id]


@pytest.fixture
async def fallen(stage):
    """The Spartans are out, and their player takes reports by direct message."""
    game = await CampaignTable(stage).begin(scenario="border-war")
    await game.slash(game.bob, "game notify", by_dm=True)
    ships = [f"remove ship {it}" for it in ("Wall", "Spear", "Shield")]
    planets = [f"planet {it} owner none" for it in ("Melos", "Sparta", "Kythera")]
    await game.slash(game.gm, "gm edit", change="; ".join(ships + planets))
    await game.finish_turn()
    return game


async def test_a_fallen_nation_is_shown_as_out_and_gets_no_more_reports(fallen):
    reports = fallen.direct_messages(fallen.bob)
    await fallen.finish_turn()
    assert fallen.direct_messages(fallen.bob) == reports
    assert "Spartans (out of the game)" in await fallen.says(fallen.ann, "game status")
    assert "out of the game" in await fallen.says(fallen.bob, "game away")


async def test_direct_messages_follow_a_player_to_a_new_nation_and_back(fallen):
    await fallen.slash(fallen.gm, "gm admit", member=fallen.bob, name="Argives")
    await fallen.finish_turn()
    assert "Argives, turn 2" in fallen.direct_messages(fallen.bob)[-1]
    await fallen.roll_back(1)
    await fallen.finish_turn()
    assert "Spartans, turn 1" in fallen.direct_messages(fallen.bob)[-1]


async def test_a_nation_that_a_rollback_undoes_leaves_nothing_to_a_namesake(fallen):
    await fallen.slash(fallen.gm, "gm admit", member=fallen.bob, name="Argives")
    await fallen.slash(fallen.ann, "letter", to="Argives", text="For Bob alone")
    await fallen.slash(fallen.bob, "request", text="a spy")
    await fallen.roll_back(1)

    refusal = await fallen.says(fallen.gm, "gm admit", member=fallen.eve, name="argives")

    assert "Choose another name" in refusal
    assert "a spy" not in await fallen.says(fallen.gm, "gm review")
    await fallen.imported()


async def test_a_late_joiner_s_own_words_outlast_a_rollback(stage):
    game = await CampaignTable(stage).begin(scenario="border-war")
    await game.finish_turn()
    await game.slash(game.gm, "gm admit", member=game.eve, name="Argives")
    await game.slash(game.eve, "play", order='factbook "A long history of Argos"')
    await game.slash(game.eve, "ready")
    await game.finish_turn()
    await game.roll_back(1)
    assert "history of Argos" in await game.says(game.ann, "nation", name="Argives")
