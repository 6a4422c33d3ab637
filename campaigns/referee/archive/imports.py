"""Taking in a game from another server or host, by its archive."""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from campaigns.core.names import new_name
from campaigns.games import find_game
from campaigns.referee import seals
from campaigns.referee.archive import layout, unpacking
from campaigns.referee.archive.unpacking import Unpacked
from campaigns.referee.clock import schedule
from campaigns.referee.flows import ending
from campaigns.referee.messages import Reply, each, say
from campaigns.referee.people import Actor
from campaigns.referee.referee import Referee
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers.pools import CLERKS
from campaigns.store import bulk
from campaigns.store.tables import (
    Contest,
    LogRow,
    Match,
    OrderSheet,
    PreparedEvent,
    Request,
    Secret,
    Snapshot,
)
from campaigns.store.values import Pause, Person, Phase, Seat

NOT_REPLAYED = (
    "It was played under an older version of the rules, so it was checked for sense but not "
    "replayed. Only its GM can vouch that it has not been changed."
)


async def import_archive(
    referee: Referee, actor: Actor, channel_id: int, data: bytes, filename: str
) -> tuple[int, Reply]:
    """The importer becomes the GM. The game arrives paused, with new dice."""
    await lobby.require_room(referee, actor)
    CLERKS.require_room()
    with TemporaryDirectory() as folder:
        file = Path(folder, "upload.gz" if layout.is_packed(filename) else "upload")
        await asyncio.to_thread(file.write_bytes, data)
        unpacked = await CLERKS.run(unpacking.unpack, file, Path(folder), layout.DISCORD_LIMITS)
        match = await take_in(referee, unpacked, actor.guild_id, channel_id, [actor.person], actor)
    lines = [say("{} is now game {} here.", match.name, match.id)]
    if match.pause:
        lines.append(say("It is paused. `/gm replace` changes players; `/gm resume` goes on."))
    if unpacked.walk.not_replayed:
        lines.append(say(NOT_REPLAYED))
    return match.id, Reply(lines)


async def take_in(
    referee: Referee,
    unpacked: Unpacked,
    guild_id: int,
    channel_id: int,
    gms: Sequence[Person],
    importer: Actor | None = None,
) -> Match:
    """Its history is stored page by page while it is out of sight, so no other game waits."""
    export, whole = unpacked.export, unpacked.whole
    match = Match(
        guild_id=guild_id,
        channel_id=channel_id,
        game_id=find_game(export.game).id,
        name=new_name(export.name, "game"),
        creator=gms[0],
        gms=tuple(gms),
        overseers=whole.overseers,
        settings=whole.settings,
        setup=whole.setup,
        phase=Phase.LOCKED,
        pause=Pause.BY_GM,
        position=unpacked.walk.current,
        opening=whole.opening,
        secret=len(export.dice),
        seats=[
            Seat(
                one.name,
                one.player,
                computer=one.caretaker or not one.player,
                since=one.since,
                deputy=one.deputy,
                former=one.former,
            )
            for one in export.seats
        ],
    )
    secrets = (
        {"number": number, "revealed": bool(one.secret), "counts": {}}
        | {"commitment": one.commitment, "secret": one.secret}
        for number, one in enumerate(export.dice, start=1)
    )
    requests = (
        {"number": number, "seat": one.seat, "text": one.text, "answered": one.answered}
        for number, one in enumerate(whole.requests, start=1)
    )
    async with referee.founding(match):
        for table, rows in (
            (Snapshot, unpacked.snapshots),
            (LogRow, unpacked.log),
            (OrderSheet, unpacked.sheets),
            (Secret, secrets),
            (Request, requests),
        ):
            await bulk.insert_rows(referee.database, table, match.id, rows)
        async with referee.writing(match.id, importer) as s:
            await _reopen(s, unpacked)
    return s.match


async def _reopen(s: Sitting, unpacked: Unpacked) -> None:
    await s.stand_at(s.match.position)
    s.open_thread()
    mine = s.match.id
    for number, event in enumerate(unpacked.whole.prepared_events, start=1):
        s.history.add(PreparedEvent(match_id=mine, number=number, **asdict(event)))
    for number, it in enumerate(unpacked.whole.contests, start=1):
        s.history.add(Contest(match_id=mine, number=number, **vars(it)))
    if rest_until := unpacked.whole.rest_until:
        s.match.rest_until = min(rest_until, s.now + schedule.LONGEST)
    is_held = not s.flow.needs_gm and (unpacked.whole.held or bool(s.match.result))
    result = unpacked.export.result or (None if is_held else s.match.result)
    if s.has_actor:
        news = [say("{} imported this game from an archive, and is its GM.", s.actor.person)]
    else:
        news = [each(s.match.gms, "The bot's host imported this game from an archive. GM: {}")]
    if s.seat_held and not result:
        news.append(say("⚠️ They hold a seat, and an archive shows every player's secrets."))
    if unpacked.walk.not_replayed:
        news.append(say(f"⚠️ {NOT_REPLAYED}"))
    if any(it.settled_on is None and not it.verdict for it in unpacked.whole.contests):
        news.append(say("A contest's board game has not come with it, so the GM gives its result."))
    if s.flow.needs_gm and not result:
        # An archive can be written by anyone, so it is no consent to direct messages.
        news.append(say("Reports by direct message are off. `/game notify` turns them on."))
    s.announce(*news, pings=[] if s.has_actor else s.gm_team)
    if result:
        await ending.finish(s, result, show_board=True)
        return
    await s.flow.take_over(s, seals.commit_secret(s), is_held=is_held)
