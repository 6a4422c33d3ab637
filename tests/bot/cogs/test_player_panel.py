"""The panel, the ship builder, fleets and trades, as a player meets them."""

from campaigns.referee.gm import edits
from tests.bot.table import last, public, said
from tests.bot.thumb import Thumb


async def thumb(game, member, command, **options):
    return Thumb(member, await game.slash(member, command, **options))


async def in_full(game, member):
    return await (await thumb(game, member, "panel")).tap("More", "Ledger and forecast")


async def test_the_forecast_follows_the_current_orders(game):
    # 16 Metals and 6 more a turn; the hull takes 10 a turn, and the second Wall finds only 2.
    wall = "design Wall frigate ablative 5 reflective-coating 3"
    builds = "; ".join(
        f"build Wall at Sparta name {name} pay metals" for name in ("First", "Second")
    )
    await game.slash(game.bob, "play", order=f"{wall}; {builds}")
    assert "Second stalls on turn 1, 4 Metals short" in (await in_full(game, game.bob)).text
    await game.finish_turn()
    assert await game.stock("Spartans") == (16 - 10 + 6, 16 + 6)
    assert "Ledger" in (await in_full(game, game.bob)).text


async def test_only_the_private_map_shows_planned_moves(game):
    async def picture(member):
        return await last(await game.slash(member, "map")).attachments[0].read()

    before = [await picture(member) for member in (game.ann, game.bob, game.eve)]
    await game.slash(game.ann, "move", what="Owl", to="Kythera")
    after = [await picture(member) for member in (game.ann, game.bob, game.eve)]
    assert [old == new for old, new in zip(before, after, strict=True)] == [False, True, True]


async def test_the_builder_prices_a_design_and_saves_it(game):
    desk = await (await thumb(game, game.ann, "design")).tap("Destroyer")
    armour = {"armour": ["ablative", "point-defense"], "armour_points": "9"}
    await desk.fill("Weapons and armour", weapons="kinetics", weapons_points="3", **armour)
    # The rulebook's example: 9 Metals, 3 Volatiles and 3 of either, for three turns.
    for fact in ("0 of 12", "9/3 + 3 of either a turn for 3 turns", "27/9 + 9"):
        assert fact in desk.text

    await game.stage.restart()
    await desk.fill("Only save it", name="Lancer")
    assert "design Lancer destroyer kinetics 3 ablative 5 point-defense 4" in desk.text
    assert desk.message.attachments


async def test_the_builder_gives_odds_and_warns_of_a_harmless_design(game):
    await game.slash(game.ann, "play", order="design Rock corvette ablative 5")
    await game.slash(game.ann, "play", order="design Tin corvette")
    desk = await thumb(game, game.ann, "design")
    assert "cannot hurt Rock" in (await desk.tap("Rock")).text
    # 1d4 + 1 against hull 2 and no armour kills with the first shot.
    await desk.fill("One system", system="kinetics", rating="1")
    assert "Firing first: wins 100.0%" in (await desk.tap("Tin")).text


async def test_the_builder_does_not_offer_to_save_an_illegal_design(game):
    desk = await thumb(game, game.ann, "design")
    await desk.fill("Weapons and armour", weapons=["kinetics", "lasers"], weapons_points="10")
    assert "-4 of 6" in desk.text
    assert not {"Build it", "Only save it"} & set(desk.buttons)


async def test_a_fleet_is_formed_and_given_doctrine_by_taps(game):
    await game.slash(game.gm, "gm edit", change="add ship Hawk corvette for Athenians at Athens")
    desk = await (await thumb(game, game.ann, "fleet")).tap("All at Athens", "More")
    await desk.fill("Form a fleet")
    await (await desk.tap("More")).fill("Change doctrine", retreat="half")
    listed = await game.says(game.ann, "orders")
    for order in ('fleet "First Fleet" add Owl Hawk', 'doctrine "First Fleet" retreat half'):
        assert order in listed


async def test_a_trade_settles_whole(game):
    await game.slash(
        game.ann, "trade", action="offer", nation="Spartans", give="10 metals", get="ship Spear"
    )
    await game.finish_turn()
    assert "10 Metals" in await game.says(game.bob, "report")
    assert not game.posts("10 Metals")
    await game.slash(game.bob, "trade", action="accept", nation="Athenians")
    await game.finish_turn()
    assert await game.stock("Athenians") == (39 + 18 - 10, 19 + 18)
    assert (await game.view("Athenians"))["ships"]["Spear"]["nation"] == "Athenians"


async def test_the_chronicle_has_a_chart(game):
    await game.prepare_battle()
    await game.finish_turn()
    chronicle = await game.slash(game.eve, "game chronicle")
    assert "Delos" in said(chronicle)
    assert last(chronicle).attachments[0].description


async def test_a_nation_ten_times_the_usual_size_breaks_no_posting(game):
    ships = [f"add ship Trireme{n} corvette lasers 2 for Athenians at Delos" for n in range(250)]
    await game.stage.referee.act(
        game.id, game.stage.actor(game.gm), edits.edit, "\n".join(ships), "x"
    )
    moves = "\n".join(f"move Trireme{n} to Kythera" for n in range(250))
    await game.slash(game.ann, "game notify", by_dm=True)
    await game.slash(game.ann, "orders", file=("turn.txt", moves.encode()))
    whole = last((await in_full(game, game.ann)).result)
    assert "Trireme249" in (await whole.attachments[0].read()).decode()
    desk = await (await thumb(game, game.ann, "panel")).tap(
        "Orders", "More of them", "Desk", "Fleets"
    )
    assert "Trireme23" in (await desk.tap("More…")).items()
    await game.draft()
    await game.gm.click(last(await game.slash(game.gm, "gm review")), label="Approve")

    assert game.posts("Turn 2 is open")
    assert all(len(message.content) <= 2000 for message in public(game.post))
    assert "Spartans" in await game.says(game.bob, "report")
