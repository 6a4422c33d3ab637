"""Every GM command, button and suggestion refuses a player, and a GM of another campaign."""

import discord
import pytest

from campaigns.core.desk import Item
from campaigns.referee.controls import Action, Button, Select
from campaigns.referee.messages import Post
from tests.bot.table import CampaignTable, choose, said

GM_BUTTONS = {
    Action.START: "",
    Action.REVIEW: "",
    Action.APPROVE: "1",
    Action.REJECT: "1",
    Action.NARRATE: "1",
    Action.ROLLBACK: "1,1,1,why",
    Action.END: "",
    Action.EXTEND: "0,1 day",
    Action.ADMIT: "1,Thebans",
}


@pytest.fixture(params=["player", "gm of another campaign"])
async def outsider(request, game):
    await game.slash(game.ann, "request", text="A secret wish")
    await game.draft()
    if request.param == "player":
        return game.ann
    return (await CampaignTable(game.stage).begin(name="Ionian")).gm


def plausible(parameter, game):
    if parameter.type is discord.AppCommandOptionType.user:
        return game.eve
    if parameter.type is discord.AppCommandOptionType.integer:
        return 1
    return {"options": "max_rounds=5", "request": "1"}.get(parameter.name, "Spartans")


def gm_commands(game):
    return game.stage.bot.tree.get_command("gm").commands


async def test_every_command_refuses(game, outsider):
    version = (await game.match()).version
    for command in gm_commands(game):
        options = {one.name: plausible(one, game) for one in command.parameters if one.required}
        assert "Only a GM" in await game.says(outsider, command.qualified_name, **options), (
            command.name
        )
    assert (await game.match()).version == version


async def test_no_suggestion_tells_anything_of_the_game(game, outsider):
    checked = 0
    for command in gm_commands(game):
        for parameter in command.parameters:
            if parameter.autocomplete:
                where = (command.qualified_name, parameter.name)
                offered = set(await game.suggestions(outsider, *where))
                assert offered <= {"2"}, where  # the other GM's own game
                assert await game.suggestions(game.gm, *where), where
                checked += 1
    assert checked > len(gm_commands(game))


async def test_every_button_refuses(game, outsider):
    buttons = [Button(action, action, argument) for action, argument in GM_BUTTONS.items()]
    house_rule = Select("", Action.OPTION, (Item("preset=balanced", "balanced"),))
    async with game.stage.referee.writing(game.id) as s:
        s.post(Post(controls=[*buttons, house_rule]))
    await game.stage.tick()
    message, version = game.posts()[-1], (await game.match()).version

    for action in GM_BUTTONS:
        assert "Only a GM" in said(await outsider.click(message, label=action)), action
    assert "Only a GM" in said(await choose(outsider, message, "balanced"))
    assert (await game.match()).version == version


async def test_a_form_refuses_someone_who_is_no_longer_gm(game):
    await game.draft()
    form = await game.slash(game.gm, "gm narrate")
    await game.slash(game.gm, "gm team", add=game.eve, remove=game.gm)
    assert "Only a GM" in said(await game.gm.submit_modal(form, {"text": "Too late"}))
