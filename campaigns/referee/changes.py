"""A match as a request found it, from which to tell what the request has changed."""

from dataclasses import fields
from operator import attrgetter

from campaigns.referee.people import users
from campaigns.store.tables import Match
from campaigns.store.values import Phase, Seat

_SEAT_FIELDS = attrgetter(*(field.name for field in fields(Seat)))


class Changes:
    def __init__(self, match: Match, *, header_shows_clock: bool) -> None:
        self._match, self._shows_clock = match, header_shows_clock
        self.gms_before = match.gms
        self._phase = match.phase
        self._seats = self._seat_facts()
        self._players = self._players_by_seat()
        self._members = set(self._thread_members())
        self._header = self._header_facts()
        self._picture = self._picture_facts()

    @property
    def to_seats(self) -> bool:
        return self._seat_facts() != self._seats

    @property
    def to_header(self) -> bool:
        return self._header_facts() != self._header

    @property
    def to_picture(self) -> bool:
        return self._picture_facts() != self._picture

    @property
    def end_the_game(self) -> bool:
        return self._match.phase is Phase.OVER and self._phase is not Phase.OVER

    @property
    def of_hands(self) -> set[str]:
        """The seats whose people have changed."""
        now = self._players_by_seat()
        return {name for name, players in now.items() if players != self._players.get(name)}

    @property
    def newcomers(self) -> list[int]:
        """Who now belongs in the match's thread, and did not."""
        return [user for user in self._thread_members() if user not in self._members]

    def note_new_thread(self) -> None:
        self._members = set()

    def _seat_facts(self) -> object:
        return list(map(_SEAT_FIELDS, self._match.seats))

    def _players_by_seat(self) -> dict[str, list[int]]:
        return {seat.name: [player.id for player in seat.players] for seat in self._match.seats}

    def _thread_members(self) -> list[int]:
        match = self._match
        return list(dict.fromkeys([*(gm.id for gm in match.gms), *users(match.seats)]))

    def _header_facts(self) -> object:
        match = self._match
        seats = [
            (seat.name, seat.person, seat.deputy, seat.computer, seat.invited)
            for seat in match.seats
        ]
        staff = (match.gms, match.gm_roles, match.settings, match.setup)
        clock = (match.phase, match.deadline) if self._shows_clock else None
        return match.pause, clock, seats, staff

    def _picture_facts(self) -> object:
        match = self._match
        return match.turn, match.phase is Phase.LOBBY, match.phase is Phase.OVER
