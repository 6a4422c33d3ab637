"""Set-up, creating and joining, and keeping games and servers apart."""

import discord

from tests.bot.table import CampaignTable, choose, last, public, said


async def test_setup_names_the_missing_permissions(stage):
    denied = discord.PermissionOverwrite(attach_files=False, manage_threads=False)
    channel = stage.guild.create_text_channel("bare", overwrites={stage.guild.default_role: denied})
    stage.env.backend.guilds[stage.guild.id].members[stage.bot.user.id].role_ids.clear()
    await stage.restart()
    answer = said(await stage.manager.slash(stage.lounge, "setup", channel=channel))
    assert "Attach Files" in answer
    assert "Manage Threads" in answer


async def test_a_host_role_limits_who_creates_games(stage):
    hosts = stage.guild.create_role("Hosts")
    await stage.manager.slash(stage.lounge, "setup", channel=stage.forum, hosts=hosts)
    assert "host role" in said(await stage.member("eve").slash(stage.lounge, "game new"))
    assert not stage.forum.threads


async def test_without_a_forum_a_game_is_a_thread(stage):
    await stage.manager.slash(stage.lounge, "setup", channel=stage.lounge)
    await stage.member("gm").slash(stage.lounge, "game new", name="Threaded")
    [thread] = stage.lounge.threads
    assert "waiting for players" in public(thread)[0].content


async def test_creating_shows_victory_and_offers_the_balanced_preset(stage):
    gm = stage.member("gm")
    created = await gm.slash(stage.lounge, "game new")
    assert "60%" in said(created)
    await choose(gm, last(created), "preset=balanced")
    await gm.slash(stage.post(1), "game start", computers=2)
    assert "balanced" in public(stage.post(1))[0].content


async def test_players_name_their_nations_in_a_generated_galaxy(stage):
    game = CampaignTable(stage)
    await game.create(game.gm)
    form = await game.ann.click(game.header, label="Join")
    await game.ann.submit_modal(form, {"text": "Héllas"})
    assert "already a nation" in await game.says(game.bob, "game join", name="HELLAS")
    assert "already play" in await game.says(game.ann, "game join", name="Other")
    assert "Wait for players" in await game.says(game.gm, "game start")
    await game.slash(game.eve, "game join", name="Fickle")
    await game.slash(game.eve, "game leave")
    await game.slash(game.bob, "game join", name="Troy")
    await game.slash(game.gm, "game start", computers=1)

    nations = list((await game.view("Troy"))["nations"])
    assert nations[:2] == ["Héllas", "Troy"]
    assert len(nations) == 3
    assert game.header.attachments


async def test_no_computer_s_name_echoes_a_player_s(stage):
    game = CampaignTable(stage)
    await game.create(game.gm)
    await game.slash(game.ann, "game join", name="Iron Sparta")
    await game.slash(game.bob, "game join", name="New Athens")
    await game.slash(game.gm, "game start", computers=4)

    view = await game.view("New Athens")
    assert list(view["nations"])[2:] == ["Thebans", "Corinthians", "Argives", "Cretans"]
    assert (view["options"]["preset"], view["options"]["computer"]) == ("standard", "normal")


async def test_a_faulty_galaxy_file_names_the_place_and_creates_nothing(stage):
    galaxy = b'game = "return-to-olympus"\n[[planets]]\nname = "A"\nsystem = "S"\nresorces = "1/1"'
    answer = said(await stage.member("gm").slash(stage.lounge, "game new", file=("g.toml", galaxy)))
    assert "planets 1" in answer
    assert "resources" in answer
    assert not stage.forum.threads


async def test_commands_work_outside_the_post_and_ask_when_two_games_fit(game):
    lounge = game.stage.lounge
    assert "Saved" in said(await game.ann.slash(lounge, "upgrade", planet="Athens"))
    other = CampaignTable(game.stage)
    other.ann = game.ann
    await other.begin(name="Ionian")

    assert "Which game" in said(await game.ann.slash(lounge, "orders"))
    assert "upgrade Athens" in said(await game.ann.slash(lounge, "orders", game="aegean"))
    assert "None yet" in await other.says(game.ann, "orders")


async def test_another_server_cannot_reach_a_game(game):
    elsewhere = game.stage.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("general")
    visitor = elsewhere.add_member(game.ann.user)
    await game.stage.env.settle()
    assert "has no game 1" in said(await visitor.slash(channel, "panel", game="1"))
    assert "no games yet" in said(await visitor.slash(channel, "game list"))


async def test_names_stay_text(stage):
    game = CampaignTable(stage)
    await game.create(game.gm, name="@everyone {0}")
    await game.slash(game.ann, "game join", name="**x** <@1> [a](b)")
    await game.slash(game.bob, "game join", name="@here `y` ||z||")
    await game.slash(game.gm, "game start")
    await game.finish_turn()
    shown = "\n".join(message.content for message in public(game.post))
    shown += (await game.slash(game.ann, "panel")).response.content
    for markup in ("@everyone", "@here", "**x**", "<@1>", "[a](b)", "||z||"):
        assert markup not in shown
    assert r"\*\*x\*\*" in shown


async def test_free_dice_are_public_and_help_needs_no_game(stage):
    ann = stage.member("ann")
    rolled = await ann.slash(stage.lounge, "roll", dice="2d6+3", reason="@everyone")
    assert not rolled.response.ephemeral
    assert "@everyone" not in rolled.response.content
    assert "Roll 1 to 100" in said(await ann.slash(stage.lounge, "roll", dice="101d6"))
    helped = last(await ann.slash(stage.lounge, "help"))
    assert "/colonize" in said(await ann.click(helped, label="Commands and notation"))
    assert "/gm rollback" in said(await ann.slash(stage.lounge, "help", gm=True))
