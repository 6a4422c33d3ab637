"""What a GM may learn, and what the table is told of it."""

import json

import pytest

from tests.bot.table import CampaignTable, on_screen, public, said


@pytest.fixture
async def deputy(game):
    """A GM by role, who has done nothing yet."""
    role = game.stage.guild.create_role("Referees", mentionable=True)
    await game.slash(game.gm, "gm team", add=role)
    await game.slash(game.ann, "move", what="Owl", to="Delos")
    member = game.stage.guild.add_member(game.stage.env.create_user("deputy"), roles=[role])
    game.role = role
    return member


@pytest.mark.parametrize("look", ["game export", "gm review", "panel", "map", "game log"])
async def test_a_gm_by_role_who_has_only_looked_cannot_be_seated(game, deputy, look):
    await game.slash(deputy, look)

    refused = await game.says(game.gm, "gm replace", seat="Spartans", member=deputy)

    assert "secret" in refused
    assert (await game.match()).seats[1].user_id == game.bob.id


async def test_a_gm_by_role_who_has_seen_nothing_can_be_seated(game, deputy):
    await game.slash(game.gm, "gm replace", seat="Spartans", member=deputy)

    assert (await game.match()).seats[1].user_id == deputy.id


async def test_an_import_remembers_the_former_gms(game, deputy):
    await game.slash(deputy, "panel")
    archive = await game.export(game.gm)
    await game.eve.slash(game.stage.lounge, "game import", file=("game.json", archive))
    game.id = 2

    for former in (game.gm, deputy):
        assert "secret" in await game.says(game.eve, "gm replace", seat="Spartans", member=former)


async def test_a_gm_by_role_is_pinged_for_a_review(game, deputy):
    await game.draft()

    [call] = game.posts("please review")
    assert [role.id for role in call.role_mentions] == [game.role.id]


@pytest.mark.parametrize(
    "probe",
    ["take Spartans {} metals; stock", "take Spartans {} metals; take Nobody 1 metals"],
)
async def test_a_seated_gm_cannot_probe_a_rivals_stock(game, probe):
    await game.slash(game.gm, "gm team", add=game.ann)
    metals, _ = await game.stock("Spartans")

    answers = {
        await game.says(game.ann, "gm edit", change=probe.format(guess))
        for guess in (metals, metals + 1)
    }

    assert len(answers) == 1
    assert len(game.posts("tried an edit that failed")) == 2


async def test_a_seated_gm_is_not_told_who_has_saved_orders(game):
    await game.slash(game.gm, "gm team", add=game.ann)
    before = await game.says(game.ann, "gm review")

    await game.slash(game.bob, "move", what="Spear", to="Delos")

    assert await game.says(game.ann, "gm review") == before


async def test_the_effects_of_a_private_answer_look_like_any_edit(stage):
    answered, edited = [await CampaignTable(stage).begin() for _ in range(2)]
    change = "take Spartans 3 metals"

    await answered.slash(answered.ann, "request", text="Rob the Spartans")
    await answered.slash(answered.gm, "gm answer", request="1", text="It works", effects=change)
    await edited.slash(edited.gm, "gm edit", change=change)

    async def seen_by_rival(game):
        record = json.loads(await game.export(game.bob))
        log = [(entry["deed"], entry["events"], entry["requests"]) for entry in record["log"]]
        return len(public(game.post)), on_screen(await game.says(game.bob, "game log")), log

    assert await seen_by_rival(answered) == await seen_by_rival(edited)
    assert "It works" in said(await answered.slash(answered.ann, "report"))
