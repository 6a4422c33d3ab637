import asyncio
import re
from pathlib import Path

import bot
from campaigns import referee as referee_package
from campaigns.core.desk import Answers
from campaigns.core.errors import Stale
from campaigns.core.rules import Setup
from campaigns.games import DEFAULT_GAME, GAME_IDS, find_game
from campaigns.referee.desks import desk
from campaigns.referee.desks.pages import Move, Step
from campaigns.referee.seats import lobby
from tests.campaigns.referee.campaign import ANN, BOB, stored


async def test_two_clicks_at_once_make_one_move(referee):
    game = find_game("battle-for-olympus")
    setup = Setup(game.scenarios[game.default_scenario], {"abilities": "false"})
    match_id, _ = await lobby.create(referee, ANN, lobby.NewMatch(game, setup, channel_id=1))
    await referee.act(match_id, BOB, lobby.join, None)
    step = desk.FRONT_PAGE
    while step.move is not Move.DO:
        page = (await referee.ask(match_id, ANN, desk.show, step)).page
        step = Step.read(next(block for block in page if isinstance(block, tuple))[0].argument)
    clicks = [referee.act(match_id, ANN, desk.take, step, Answers()) for _ in range(2)]
    outcomes = await asyncio.gather(*clicks, return_exceptions=True)
    assert sum(isinstance(outcome, Stale) for outcome in outcomes) == 1
    assert (await stored(referee, match_id)).position == 2


def test_neither_the_referee_nor_the_bot_names_a_board_game():
    names = [game_id.replace("-", "[-_ ]") for game_id in GAME_IDS if game_id != DEFAULT_GAME]
    pattern = re.compile(rf"\b({'|'.join(names)})\b", re.IGNORECASE)
    for package in (referee_package, bot):
        for source in Path(package.__file__).parent.rglob("*.py"):
            assert not pattern.search(source.read_text("utf-8")), source
