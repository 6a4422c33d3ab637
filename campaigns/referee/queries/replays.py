"""A finished match as an animation, made once however many ask for it."""

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from campaigns.core.errors import Illegal
from campaigns.referee.people import Actor
from campaigns.referee.referee import Referee
from campaigns.referee.workers import jobs, pools
from campaigns.store.tables import Replay
from campaigns.store.values import Phase

MAX_FRAMES = 150


class Film(Protocol):
    @property
    def filename(self) -> str: ...
    @property
    def data(self) -> bytes: ...
    @property
    def alt(self) -> str: ...


async def replay(
    referee: Referee, match_id: int, actor: Actor, camera: Callable[[str, Iterable[Any]], Film]
) -> Film:
    """`camera` is given the game's id and its public views, evenly thinned if there are many."""
    async with referee.filming[match_id]:
        async with referee.reading(match_id, actor) as s:
            last = s.match.position
            if s.match.phase is not Phase.OVER or not last:
                raise Illegal(
                    "A replay is made once a game has been played. /map shows any earlier turn."
                )
            if (kept := await s.history.replay()) and kept.position == last:
                return kept
            pools.CLERKS.require_room()
            numbers = [position.number for position in await s.history.lineage(last)]
            stride = -(-len(numbers) // MAX_FRAMES)
            positions = [await s.saved(number) for number in numbers[::-stride][::-1]]
        film = await pools.CLERKS.run(jobs.film, s.game, positions, camera)
        made = Replay(
            match_id=match_id, position=last, filename=film.filename, data=film.data, alt=film.alt
        )
        async with referee.database.writing() as session:
            await session.merge(made)
        return made
