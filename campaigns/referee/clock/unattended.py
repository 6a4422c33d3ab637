"""Work that no player asks for. The match stays free meanwhile; a change makes it `Stale`."""

from campaigns.referee import seals
from campaigns.referee.flows import moves
from campaigns.referee.flows.secret_orders import resolution
from campaigns.referee.referee import Referee
from campaigns.referee.workers import jobs
from campaigns.store.values import Phase


async def draft_turn(referee: Referee, match_id: int) -> None:
    async with referee.reading(match_id) as s:
        if s.match.phase is not Phase.LOCKED:
            return
        version, draft = s.match.version, await resolution.resolve(s)
    async with referee.writing(match_id, seen_version=version) as s:
        await resolution.keep(s, draft)


async def play_computer(referee: Referee, match_id: int) -> None:
    async with referee.reading(match_id) as s:
        if s.computer_to_move is None or s.match.pause:
            return
        version, seat, saved = s.match.version, s.computer_to_move.name, await s.saved()
        chance, dice = await seals.chance(s, seat), await seals.dice(s)
        step = await s.think(jobs.play_computer, s.game, saved, seat, chance, dice)
    async with referee.writing(match_id, seen_version=version) as s:
        s.match.failures = 0
        await moves.keep(s, seat, [step])
