"""What autocomplete may offer the asker."""

from collections.abc import Sequence

from campaigns.core.events import PUBLIC
from campaigns.core.menus import Choice
from campaigns.referee.clock import schedule
from campaigns.referee.gm import leading
from campaigns.referee.sitting import Sitting
from campaigns.referee.story import letters
from campaigns.store.values import Phase


async def choices(s: Sitting, words: Sequence[str]) -> Sequence[Choice]:
    s.own_seat()
    s.require_running()
    return await s.compute(s.game.choices, await s.flow.view(s), words)


async def places(s: Sitting) -> Sequence[Choice]:
    return [Choice(place, place) for place in s.game.places(await s.flow.view(s))]


async def free_seats(s: Sitting) -> Sequence[Choice]:
    joinable = s.match.seats if s.match.phase is Phase.LOBBY else []
    return [Choice(seat.name, seat.name) for seat in joinable if seat.is_free]


async def seats(s: Sitting) -> Sequence[Choice]:
    return [Choice(seat.name, seat.name) for seat in s.match.seats]


async def seats_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_gm()
    return await seats(s)


async def options_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_gm()
    return [Choice(option, f"{option}: {why}") for option, why in s.game.option_hints.items()]


async def schedules_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_gm()
    return [
        Choice(one, one) for one in dict.fromkeys([s.match.settings.schedule, *schedule.EXAMPLES])
    ]


async def requests_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_unseated_gm()
    waiting = await s.history.open_requests()
    return [Choice(str(one.number), f"{one.number}. {one.seat}: {one.text}") for one in waiting]


async def addressees(s: Sitting) -> Sequence[Choice]:
    return [Choice(party or "GM", party or "The GM") for party in letters.addressable(s)]


async def seats_to_lead(s: Sitting) -> Sequence[Choice]:
    return [Choice(seat.name, seat.name) for seat in leading.leaderless(s)]


async def prizes_for_gm(s: Sitting) -> Sequence[Choice]:
    s.require_gm()
    return [Choice(place, place) for place in s.campaign.prizes(await s.view(PUBLIC))]
