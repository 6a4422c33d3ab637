"""Moving a game to another server or host, by its archive."""

import asyncio
import json
from typing import Any

from pydantic import ValidationError

from campaigns.core.errors import Illegal, Unreadable
from campaigns.core.events import BOARD, PUBLIC
from campaigns.core.files import explain
from campaigns.core.game import AnyGame
from campaigns.core.names import new_name
from campaigns.games import find_game
from campaigns.referee import deadlines, ending, fairness, lobby, moves, publication, verification
from campaigns.referee.exports import Export, Whole, decode
from campaigns.referee.messages import Post, Reply, reply, say
from campaigns.referee.referee import Referee
from campaigns.referee.schedule import read_schedule
from campaigns.referee.sitting import Actor, Sitting
from campaigns.store.tables import Match, OrderSheet, Request, Secret
from campaigns.store.values import Pause, Phase, Seat


async def import_archive(
    referee: Referee, actor: Actor, channel_id: int, data: bytes, filename: str
) -> tuple[int, Reply]:
    """The importer becomes the GM. The game arrives paused, with new dice."""
    await lobby.require_room(referee, actor)
    export = await asyncio.to_thread(decode, data, filename)
    if export.whole is None:
        raise Illegal("That is a record, which lacks the secrets. Only an archive can be imported.")
    game, whole = find_game(export.game), export.whole
    states = await asyncio.to_thread(_checked_states, game, export, whole)
    match = Match(
        guild_id=actor.guild_id,
        channel_id=channel_id,
        game_id=game.id,
        name=new_name(export.name, "game"),
        creator=actor.person,
        gms=(actor.person,),
        settings=whole.settings,
        setup=whole.setup,
        phase=Phase.LOCKED,
        pause=Pause.BY_GM,
        position=export.log[-1].position,
        opening=whole.opening,
        secret=len(export.dice),
        seats=[
            Seat(one.name, one.player, computer=not one.player, since=one.since)
            for one in export.seats
        ],
    )
    async with referee.writing(match, actor) as s:
        await _store_history(s, export, whole, states)
        await _reopen(s, export)
    told = (
        "{} is now game {} here, and paused. `/gm replace` changes players; `/gm resume` goes on."
    )
    return match.id, reply(told, match.name, match.id)


def _checked_states(game: AnyGame, export: Export, whole: Whole) -> list[tuple[str, int]]:
    """Each position as it will be stored, with its turn."""
    verification.check_dice(export)
    read_schedule(whole.settings.schedule)
    numbers = range(1, len(whole.positions) + 1)
    in_order = [at.number for at in whole.positions] == list(numbers)
    linked = all(0 <= at.parent < at.number for at in whole.positions)
    ends_well = export.log and export.log[-1].position in numbers and whole.opening in numbers
    if not (in_order and linked and ends_well):
        raise Unreadable("The archive's positions are not whole.")
    if verification.can_replay(export):
        verification.replay(export)
    try:
        states: list[Any] = [game.load(json.dumps(at.state)) for at in whole.positions]
    except ValidationError as error:
        raise Unreadable(explain(error, "A position")) from None
    seats = [seat.name for seat in export.seats]
    acting = game.acting(states[export.log[-1].position - 1])
    if len(set(seats)) < len(seats) or not set(acting) <= set(seats):
        raise Unreadable("The archive's seats are not its game's.")
    for sheets in whole.orders.values():
        for line in (line for given in sheets.values() for line in given):
            game.parse(line)
    return [(game.dump(state), game.turn(state)) for state in states]


async def _store_history(
    s: Sitting, export: Export, whole: Whole, states: list[tuple[str, int]]
) -> None:
    history, match_id = s.history, s.match.id
    for at, (state, turn) in zip(whole.positions, states, strict=True):
        await history.add_snapshot(state, turn, at.parent, at.rules_version)
    for entry in export.log:
        history.append(entry)
    for number, sealed in enumerate(export.dice, start=1):
        history.add(
            Secret(
                match_id=match_id,
                number=number,
                commitment=sealed.commitment,
                secret=sealed.secret,
                revealed=sealed.secret is not None,
            )
        )
    for turn, sheets in whole.orders.items():
        for seat, given in sheets.items():
            history.add(OrderSheet(match_id=match_id, turn=turn, seat=seat, orders=given))
    for number, asked in enumerate(whole.requests, start=1):
        history.add(
            Request(
                match_id=match_id,
                number=number,
                seat=asked.seat,
                text=asked.text,
                answered=asked.answered,
            )
        )


async def _reopen(s: Sitting, export: Export) -> None:
    s.stand_at(s.match.position, await s.state())
    s.refresh_header()
    s.announce(say("{} imported this game from an archive, and is its GM.", s.actor.person))
    if export.result:
        await ending.finish(s, export.result, show_board=True)
        return
    sealed = fairness.commit_secret(s)
    if not s.is_campaign:
        s.post(Post([sealed]))
        await moves.begin_player_turn(s)
    elif s.at_opening:
        s.post(Post([say("The galaxy as it stands.")], subjects=[BOARD]))
        publication.open_turn(s, say("### Turn {} is open", s.match.turn), [sealed])
    else:
        s.post(Post([sealed]))
        deadlines.enter(s, Phase.LIVE if s.match.acting else Phase.LOCKED)
        view = await s.view(PUBLIC)
        publication.post_topics(s, s.match.turn, (), s.campaign.fronts(view))
