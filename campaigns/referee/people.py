"""Who asks, and who sits where."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaigns.store.tables import Match
from campaigns.store.values import Person, Seat


@dataclass(frozen=True, slots=True)
class Actor:
    person: Person
    guild_id: int
    role_ids: frozenset[int] = frozenset()
    manages_server: bool = False

    def is_gm_of(self, match: Match) -> bool:
        named = any(gm.id == self.person.id for gm in match.gms)
        return named or not self.role_ids.isdisjoint(match.gm_roles)

    def seat_in(self, match: Match) -> Seat | None:
        return seat_of(self.person, match)


def seat_of(person: Person, match: Match) -> Seat | None:
    """One whose own seat is out of the game may look after another, which then comes first."""
    held = (seat for seat in match.seats for player in seat.players if player.id == person.id)
    return min(held, key=lambda seat: seat.user_id == person.id, default=None)


def users(seats: Sequence[Seat]) -> list[int]:
    return [person.id for person in people(seats)]


def people(seats: Sequence[Seat]) -> list[Person]:
    return [person for seat in seats for person in seat.players]
