"""A campaign that comes from a spreadsheet on turn 23, and is played on as a story."""

import json
import tomllib
from copy import copy
from random import Random

import pytest

from campaigns.core.events import PUBLIC
from campaigns.games import find_game
from campaigns.referee.queries.reports import own_view
from tests.bot.table import CampaignTable, choose, last, on_screen, public, said
from tests.bot.thumb import Thumb

pytestmark = pytest.mark.slow

SCENARIO = """
game = "return-to-olympus"
turn = 23
gates = [["Attica", "Aegean"], ["Aegean", "Laconia"], ["Laconia", "Boeotia"]]
nations = [
    { name = "Athenians", metals = 90, volatiles = 90, wars = ["Spartans"] },
    { name = "Spartans" },
    { name = "Thebans" },
    { name = "Reavers", pirate = true },
]
planets = [
    { name = "Athens", system = "Attica", resources = "3/3", owner = "Athenians", skydock = 6 },
    { name = "Melos", system = "Aegean", resources = "1/2", owner = "Spartans", skydock = 4 },
    { name = "Delos", system = "Aegean", resources = "1/1" },
    { name = "Sparta", system = "Laconia", resources = "3/3", owner = "Spartans", skydock = 3 },
    { name = "Thebes", system = "Boeotia", resources = "2/2", owner = "Thebans" },
]
blueprints = [
    { name = "Titan", class = "dreadnaught", systems = { lasers = 5 }, nation = "Athenians" },
    { name = "Scout", class = "corvette" },
]
ships = [
    { name = "Owl", nation = "Athenians", blueprint = "Scout", at = "Melos" },
    { name = "Shark", nation = "Reavers", blueprint = "Scout", at = "Aegean" },
]
fleets = [{ name = "Blockade", nation = "Athenians", ships = ["Owl"] }]
queue = [
    { nation = "Athenians", blueprint = "Titan", at = "Athens", name = "Zeus", turns_done = 6 },
]
""".replace(
    'owner = "Spartans", skydock = 4', 'owner = "Spartans", skydock = 4, besiegers = ["Athenians"]'
)


@pytest.fixture
async def lobby(stage):
    table = CampaignTable(stage)
    await table.create(table.gm, name="Aegean", file=("aegean.toml", SCENARIO.encode()))
    return table


@pytest.fixture
async def game(lobby):
    """ann has the Athenians, bob the Spartans and eve the Thebans."""
    for nation, member in (
        ("Athenians", lobby.ann),
        ("Spartans", lobby.bob),
        ("Thebans", lobby.eve),
    ):
        await lobby.slash(lobby.gm, "story seat", nation=nation, member=member)
    await lobby.slash(lobby.gm, "game start")
    return lobby


async def draft(game):
    await game.slash(game.gm, "gm resolve")


async def finish_turn(game):
    await draft(game)
    assert "is approved" in await game.says(game.gm, "gm approve")


async def contest_for_melos(game, **options):
    board = copy(game)
    options = {"board": "battle-for-olympus", "planet": "Melos"} | options
    assert "The contest is open" in await game.says(game.gm, "story contest", **options)
    board.id = game.id + 1
    return board


async def resign(board, member):
    await choose(member, (await board.slash(member, "game resign")).response, "Resign")


async def melos(game):
    planet = (await game.view(PUBLIC))["planets"]["Melos"]
    return planet["owner"], planet["skydock"], planet["besieged"], planet["contested"]


async def saved(game):
    return await last(await game.slash(game.gm, "story save")).attachments[0].read()


async def imported(game):
    moved = await game.imported()
    await moved.slash(moved.gm, "gm resume")
    return moved


async def test_the_whole_story(game):
    ann, bob, eve, gm = game.ann, game.bob, game.eve, game.gm
    await game.slash(
        ann, "treaty", nation="Thebans", kind="secret", text="Sparta is yours.", until=30
    )
    await game.slash(ann, "letter", to="Thebans", text="Sign it, @everyone.")
    await game.slash(
        gm, "story prepare", turn=24, words="A **comet** falls.", edits="planet Delos resources 5/5"
    )
    await game.slash(gm, "story lead", nation="Reavers", order="move Shark to Delos")
    board = await contest_for_melos(game)
    await finish_turn(game)
    assert (await game.view(PUBLIC))["ships"]["Shark"]["at"] == "Delos"
    assert await melos(game) == ("Spartans", 4, True, True)
    assert not game.posts("comet")

    await (await Thumb.at_the_desk(game, eve)).tap("Read it", "Sign")
    await game.slash(gm, "story lead", nation="Reavers", order="hold Shark")
    await resign(board, bob)
    await draft(game)
    review = await game.says(gm, "gm review")
    assert "victory for Athenians" in review
    assert "A comet falls." in review
    await game.slash(gm, "gm approve")

    async def assert_all_has_happened(table):
        view = await table.view("Athenians")
        assert view["turn"] == 25
        assert view["ships"]["Zeus"]["hull_class"] == "dreadnaught"
        assert view["planets"]["Delos"]["resources"] == {"metals": 5, "volatiles": 5}
        assert [(it["text"], it["signed_on"]) for it in view["treaties"]] == [
            ("Sparta is yours.", 24)
        ]
        assert await melos(table) == ("Athenians", 2, False, False)
        assert not (await table.view("Spartans"))["treaties"]
        chronicle = await table.says(bob, "game chronicle")
        assert (chronicle.count("comet"), chronicle.count("victory for Athenians")) == (1, 1)
        assert "Sign it, @everyone." in await table.says(eve, "letter")

    await assert_all_has_happened(game)
    assert "A **comet** falls." in game.posts("comet")[0].content

    await game.roll_back(24)
    assert await melos(game) == ("Spartans", 4, True, True)
    moved = await imported(game)
    for table in (game, moved):
        await finish_turn(table)
        await assert_all_has_happened(table)
    await assert_all_has_happened(await imported(moved))


# Before the start


async def test_the_gm_sees_and_edits_the_galaxy_before_the_start(lobby):
    gm, ann = lobby.gm, lobby.ann
    assert last(await lobby.slash(gm, "map")).attachments
    await lobby.slash(ann, "game join", name="Athenians")
    assert "Zeus" not in await lobby.says(ann, "panel")
    edits = "stock Spartans 1 metals, 2 volatiles; turn 30; add nation Delians at Delos"
    assert "The change is made" in await lobby.says(gm, "gm edit", change=edits)
    assert await lobby.suggestions(ann, "game join", "name") == ["Spartans", "Thebans", "Delians"]
    assert "Only a GM" in await lobby.says(ann, "gm edit", change="turn 31")
    await lobby.slash(gm, "game start")
    assert ((await lobby.match()).turn, await lobby.stock("Spartans")) == (30, (1, 2))
    assert "only before the start" in await lobby.says(gm, "gm edit", change="turn 31")


async def test_a_mistyped_turn_can_be_set_back(lobby):
    for turn in (32, 23):
        assert "The change is made" in await lobby.says(lobby.gm, "gm edit", change=f"turn {turn}")
    assert b"turn = 23" in await saved(lobby)


@pytest.mark.parametrize(
    ("treaty", "fault"),
    [
        ('to = "Thebans", makes = "alliance", signed_on = 10', "It makes alliance, but"),
        ('to = "Spartans", makes = "peace", signed_on = 10', "It makes peace, but"),
        ('to = "Thebans", signed_on = 40', "signed after turn 23"),
    ],
)
async def test_a_treaty_that_the_position_belies_is_refused(stage, treaty, fault):
    text = f'{SCENARIO}treaties = [{{ from = "Athenians", text = "So.", {treaty} }}]'
    answer = await stage.manager.slash(stage.lounge, "game new", file=("a.toml", text.encode()))
    assert fault in said(answer)


async def test_a_save_loads_with_a_stalled_hull_and_without_its_contest(game):
    await game.slash(game.gm, "gm edit", change="planet Athens skydock 2")
    await contest_for_melos(game)
    loaded = copy(game)
    await loaded.create(game.gm, file=("saved.toml", await saved(game)))
    await loaded.slash(game.ann, "game join", name="Athenians")
    await loaded.slash(game.gm, "game start")
    assert await melos(loaded) == ("Spartans", 4, True, False)
    [hull] = tomllib.loads((await saved(loaded)).decode())["queue"]
    assert (hull["name"], hull["turns_done"], hull["stalled"]) == ("Zeus", 6, True)


async def test_seats_are_given_reserved_and_taken_away_by_taps(lobby):
    ann, bob, eve = lobby.ann, lobby.bob, lobby.eve
    await lobby.slash(eve, "game join", name="Athenians")
    desk = Thumb(lobby.gm, await lobby.slash(lobby.gm, "panel"))
    await desk.tap("Seats", "Athenians", "Put them out", "Spartans", "Reserve it", "Athenians")
    await desk.fill("Give it to", member=[ann])
    assert "has not given you a seat" in await lobby.says(eve, "game join", name="Thebans")
    assert "Spartans is taken" in await lobby.says(bob, "game join", name="Spartans")
    await lobby.slash(bob, "game join", name="Thebans")
    await lobby.slash(lobby.gm, "story seat", nation="Thebans", member=ann)
    seats = [(it.name, it.person and it.person.name) for it in (await lobby.match()).seats]
    assert seats == [("Athenians", "bob"), ("Spartans", None), ("Thebans", "ann")]


async def test_a_generated_galaxy_that_is_drawn_early_is_the_one_that_is_played(stage):
    table = CampaignTable(stage)
    await table.create(table.gm)
    await table.slash(table.ann, "game join", name="Owls")
    assert "/story draw" in await table.says(table.gm, "map")
    await table.slash(table.gm, "story draw", more=2)
    before = await last(await table.slash(table.gm, "story save")).attachments[0].read()
    await table.slash(table.gm, "game start")
    assert await last(await table.slash(table.gm, "story save")).attachments[0].read() == before
    assert [seat.computer for seat in (await table.match()).seats] == [False, True, True]
    assert (await table.view(PUBLIC))["options"]["truce"] == 8


# Contests


async def test_the_defender_who_wins_sees_the_besiegers_withdraw(game):
    board = await contest_for_melos(game, board="olympica")
    assert [(it.name, it.person.name) for it in (await board.match()).seats] == [
        ("un", "ann"),
        ("web", "bob"),
    ]
    await resign(board, game.ann)
    await finish_turn(game)
    assert await melos(game) == ("Spartans", 4, False, False)
    assert (await game.view(PUBLIC))["ships"]["Owl"]["at"] == "Aegean"


async def test_a_board_rolled_back_takes_its_result_out_of_the_draft(game):
    board = await contest_for_melos(game)
    await resign(board, game.bob)
    await draft(game)
    await board.roll_back(1)
    assert "has changed since that draft" in await game.says(game.gm, "gm approve")
    await game.slash(game.gm, "gm approve")
    assert ((await game.match()).turn, await melos(game)) == (24, ("Spartans", 4, True, True))


async def test_a_board_rolled_back_after_its_result_is_published_changes_nothing(game):
    board = await contest_for_melos(game)
    await resign(board, game.bob)
    await finish_turn(game)
    await board.roll_back(1)
    await resign(board, game.ann)
    await finish_turn(game)
    assert await melos(game) == ("Athenians", 2, False, False)


async def test_a_campaign_rolled_back_to_before_a_contest_forgets_it(game):
    board = await contest_for_melos(game, if_lost="grant Spartans 500 metals")
    await resign(board, game.ann)
    await game.roll_back(23)
    assert game.posts("no longer counts")
    assert await melos(game) == ("Spartans", 4, True, False)
    await finish_turn(game)
    assert (await game.stock("Spartans"))[0] < 500


async def test_the_board_changes_hands_with_the_nations(game):
    async def players():
        return [[it.name for it in seat.players] for seat in (await board.match()).seats]

    zed, yan = game.stage.member("zed"), game.stage.member("yan")
    await game.slash(game.ann, "game away", friend=zed)
    board = await contest_for_melos(game, board="olympica")
    assert await players() == [["ann", "zed"], ["bob"]]
    await game.slash(game.ann, "game away", back=True)
    await game.slash(game.gm, "gm replace", seat="Spartans", member=yan)
    assert await players() == [["ann"], ["yan"]]
    assert "You have no seat" in await board.says(zed, "play")
    await game.slash(game.gm, "gm replace", seat="Spartans")
    assert (await board.match()).seats[1].computer


@pytest.mark.parametrize("how", ["decided", "rolled back", "over"])
async def test_a_board_is_told_when_it_no_longer_counts(game, how):
    board = await contest_for_melos(game)
    if how == "decided":
        await game.slash(game.gm, "story decide", contest=1, challenger="lost")
    elif how == "over":
        await choose(game.gm, (await game.slash(game.gm, "gm end")).response, "End")
    else:
        await game.roll_back(23)
    await game.stage.tick()
    [notice] = board.posts("no longer counts")
    assert how in notice.content


async def test_the_computer_lets_nothing_be_taken_back_in_a_contest(game):
    await game.slash(game.gm, "gm replace", seat="Spartans")
    board = await contest_for_melos(game)
    rules = find_game("battle-for-olympus")
    while (await board.match()).turn < 3:
        view = await game.stage.referee.ask(board.id, game.stage.actor(game.ann), own_view)
        await board.slash(game.ann, "play", order=str(rules.computer_order(view, Random(0))))
    assert "gives no leave" in await board.says(game.ann, "undo")
    await game.slash(game.gm, "story decide", contest=1, challenger="lost")
    assert "Take back" in await board.says(game.ann, "undo")


async def test_the_gm_is_warned_of_a_stake_that_does_not_fit(game):
    options = {"board": "ogre", "planet": "Melos", "if_won": "conquer Thbes for Athenians"}
    assert "it would fail" in await game.says(game.gm, "story contest", **options)


async def test_an_imported_contest_is_decided_by_the_gm(game):
    await contest_for_melos(game)
    moved = await imported(game)
    await (await Thumb.at_the_desk(moved, game.gm)).tap("Story", "for Melos", "Athenians")
    await finish_turn(moved)
    assert await melos(moved) == ("Athenians", 2, False, False)


async def test_those_who_are_away_stay_so_through_an_import(game):
    await game.slash(game.ann, "game away")
    await game.slash(game.bob, "game away", friend=game.stage.member("zed"))
    seats = (await (await imported(game)).match()).seats[:3]
    assert [(it.computer, [one.name for one in it.players]) for it in seats] == [
        (True, ["ann"]),
        (False, ["bob", "zed"]),
        (False, ["eve"]),
    ]


async def test_a_stake_that_cannot_be_paid_changes_nothing(game):
    desk = await (await Thumb.at_the_desk(game, game.gm)).tap("Story")
    stake = "grant Thebans 9 metals\ntake Spartans 999 metals"
    answers = {"game": "ogre", "challenger": "Thebans", "holder": "Spartans"}
    await desk.tap("Open a contest")
    await game.gm.submit_modal(
        desk.result, {k: [v] for k, v in answers.items()} | {"if_won": stake}
    )
    await game.slash(game.gm, "story decide", contest=1, challenger="won")
    await finish_turn(game)
    assert game.posts("Its stake could not be paid")
    assert await game.stock("Thebans") == (4, 4)


# Prepared events, and pirates


async def test_an_event_can_be_changed_while_it_is_in_the_draft(game):
    desk = await (await Thumb.at_the_desk(game, game.gm)).tap("Story")
    await desk.fill("Prepare an event", text="Plague.", edits="remove ship Nobody")
    assert "it would fail" in desk.text
    await draft(game)
    assert "Prepared event 1 fails" in await game.says(game.gm, "gm review")
    await (await desk.tap("Turn 23: Plague.")).fill("Change it", edits="add pirates Rats at Delos")
    await game.slash(game.gm, "gm approve")
    assert game.posts("Plague.")
    assert (await game.match()).seats[-1].name == "Rats"


async def test_the_gm_leads_pirates_from_the_players_own_desk(game):
    desk = await Thumb.at_the_desk(game, game.gm)
    assert "Athenians" not in desk.items()
    await desk.tap("Reavers", "Fleets", "Shark", "Laconia Gate", "Desk")
    assert "Reavers, turn 23" in desk.text
    assert "Orders (1)" in desk.buttons
    assert "has a player" in await game.says(game.gm, "story lead", nation="Thebans")
    assert "Only a GM" in await game.says(game.ann, "story lead", nation="Reavers")
    await finish_turn(game)
    assert (await game.view(PUBLIC))["ships"]["Shark"]["at"] == "Laconia"
    assert (await game.match()).seats[-1].computer


async def test_a_fallen_player_comes_back_and_a_rollback_returns_their_old_nation(game):
    eve, gm = game.eve, game.gm
    assert "two seats" in await game.says(gm, "gm admit", member=eve, name="Exiles")
    await game.slash(gm, "gm edit", change="planet Thebes owner none")
    await finish_turn(game)
    await (await Thumb.at_the_desk(game, eve)).fill("Come back anew", text="Exiles")
    await choose(gm, game.posts("asks to join")[0], "Admit")
    assert "Exiles, turn 24" in await game.says(eve, "panel")
    await game.roll_back(23)
    assert "Thebans, turn 23" in await game.says(eve, "panel")
    assert "Exiles" not in (await game.view(PUBLIC))["nations"]


async def test_a_fallen_player_who_is_a_deputy_keeps_their_own_nation_for_a_rollback(game):
    await game.slash(game.gm, "gm edit", change="planet Thebes owner none")
    await finish_turn(game)
    await game.slash(game.ann, "game away", friend=game.eve)
    assert "Athenians, turn 24" in await game.says(game.eve, "panel")
    archive = ("game.json", await game.export(game.gm, kind="archive"))
    assert "game 2" in (await game.says(game.gm, "game import", file=archive)).lower()
    await game.roll_back(23)
    assert "Thebans, turn 23" in await game.says(game.eve, "panel")
    assert [seat.deputy for seat in (await game.match()).seats] == [None] * 4


async def test_colours_that_changed_places_outlast_a_rollback(game):
    for member, colour in ((game.ann, "silver"), (game.bob, "blue"), (game.ann, "amber")):
        assert "Saved" in await game.says(member, "play", order=f"colour {colour}")
        await finish_turn(game)
    await game.roll_back(23)
    nations = (await game.view(PUBLIC))["nations"]
    assert [nations[it]["face"]["colour"] for it in ("Athenians", "Spartans")] == ["amber", "blue"]


# Secrecy


async def test_no_rival_spectator_or_seated_gm_learns_a_secret_of_the_story(game):
    ann, bob, gm, watcher = game.ann, game.bob, game.gm, game.stage.member("watcher")
    await game.slash(gm, "gm team", add=bob)
    await game.slash(ann, "letter", to="Thebans, GM", text="Zanzibar by letter")
    await game.slash(gm, "letter", to="Thebans", text="Zanzibar from on high")
    await game.slash(ann, "treaty", nation="Thebans", kind="secret", text="Zanzibar by treaty")
    await game.slash(
        gm, "story prepare", turn=30, words="Zanzibar rises", edits="add pirates Zanzibar at Delos"
    )
    await game.slash(gm, "story prepare", words="Zanzibar fails", edits="remove ship Zanzibar")
    await finish_turn(game)
    await game.slash(game.eve, "play", order="sign Athenians")
    await finish_turn(game)
    await draft(game)

    asked = [
        *(
            (it, {})
            for it in ("panel", "letter", "game log", "game chronicle", "game status", "gm review")
        ),
        *((it, {}) for it in ("story prepare", "story save")),
        *(("report", {"turn": turn}) for turn in (23, 24)),
        ("treaty", {"nation": "Athenians"}),
        ("story prepare", {"event": 1, "turn": 31}),
        ("story lead", {"nation": "Reavers"}),
    ]
    for outsider in (bob, watcher):
        for command, options in asked:
            answer = await game.slash(outsider, command, **options)
            files = [await it.read() for it in last(answer).attachments]
            assert "Zanzibar" not in said(answer) + str(files), command
        record = await game.export(outsider)
        assert b"Zanzibar" not in record
        assert "letter" not in {entry["deed"] for entry in json.loads(record)["log"]}
    assert "Zanzibar" not in "".join(on_screen(it.content) for it in public(game.post))
    [notice] = game.posts("courier")
    assert not notice.mentions
    assert "Thebans" not in notice.content
    assert (await game.says(gm, "letter")).count("Zanzibar") == 2
    assert (await game.export(game.eve)).count(b"Zanzibar by letter") == 1


async def test_a_stake_follows_its_ship_to_a_new_name(game):
    await game.slash(
        game.gm,
        "story contest",
        board="battle-for-olympus",
        challenger="Athenians",
        defender="Spartans",
        if_lost="ship Owl owner Spartans",
    )
    await game.slash(game.ann, "play", order="rename Owl to Minerva")
    await finish_turn(game)
    await game.slash(game.gm, "story decide", contest=1, challenger="lost")
    await finish_turn(game)
    assert (await game.view("Spartans"))["ships"]["Minerva"]["nation"] == "Spartans"


async def test_the_lobbys_post_opens_the_gms_desk(stage):
    game = CampaignTable(stage)
    await game.create(game.gm)
    await game.slash(game.ann, "game join", name="Athenians")
    await (await Thumb.at_the_desk(game, game.gm)).tap("Start with 2 computers")
    assert len((await game.match()).seats) == 3


async def players_of(table):
    return [[person.name for person in seat.players] for seat in (await table.match()).seats]


async def test_a_friendly_costs_no_planet_when_the_campaign_s_end_is_rolled_back(game):
    board = await contest_for_melos(game)
    await finish_turn(game)
    await choose(game.gm, (await game.slash(game.gm, "gm end")).response, "End")
    await game.roll_back(24)
    await resign(board, game.bob)
    await finish_turn(game)
    assert (await melos(game))[0] == "Spartans"
    assert game.posts("the GM decides it")


async def test_a_board_follows_the_campaign_s_gms(game):
    board, heir = await contest_for_melos(game), game.stage.member("heir")
    await game.slash(game.gm, "gm team", add=heir, remove=game.gm)
    assert "Only a GM" in await board.says(game.gm, "gm extend", by="1 day")
    assert "Deadline" in await board.says(heir, "gm extend", by="1 day")


async def test_a_board_s_gm_gets_no_seat_on_it_through_the_campaign(game):
    board, judge = await contest_for_melos(game), game.stage.member("judge")
    await board.slash(game.gm, "gm team", add=judge)
    await game.slash(game.bob, "game away", friend=judge)
    assert await players_of(board) == [["ann"], ["bob"]]


async def test_a_board_keeps_its_own_substitute_when_another_nation_changes_hands(game):
    board, sub = await contest_for_melos(game), game.stage.member("sub")
    await board.slash(game.gm, "gm replace", seat="creatures", member=sub)
    await game.slash(game.eve, "game away", friend=game.stage.member("friend"))
    assert await players_of(board) == [["ann"], ["sub"]]


async def test_being_away_and_back_is_said_in_the_campaign(game):
    board = await contest_for_melos(game)
    assert "It plays no contest" in await game.says(game.bob, "game away")
    await game.slash(game.ann, "game away", friend=game.stage.member("friend"))
    assert "in the campaign's post" in await board.says(game.ann, "game away", back=True)
    await game.slash(game.ann, "game away", back=True)
    assert await players_of(board) == [["ann"], ["bob"]]


async def test_nobody_alone_pauses_a_contest_against_the_computer(game):
    await game.slash(game.gm, "gm replace", seat="Athenians")
    board = await contest_for_melos(game)
    assert "only a GM" in await board.says(game.bob, "game pause", length="90 days")
    assert (await board.match()).rest_until is None
