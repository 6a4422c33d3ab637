"""Who a match's GMs are."""

from campaigns.core.errors import Illegal
from campaigns.referee.messages import Reply, Role, reply, say
from campaigns.referee.sitting import Sitting
from campaigns.store.values import Person

MAX_GMS = 10


async def change_team(
    s: Sitting,
    add: Person | Role | None = None,
    remove: Person | Role | None = None,
    *,
    cannot_ping: bool = False,
) -> Reply:
    """Add a GM, remove one, or both, which hands the game over.

    A server's managers may do this too, so that a game outlives a GM who vanishes.
    """
    if not s.actor.manages_server:
        s.require_gm()
    if not (add or remove):
        raise Illegal("Name a member or role to add, one to remove, or both.")
    team: dict[int, Person | Role] = {gm.id: gm for gm in s.match.gms}
    team |= {role: Role(role) for role in s.match.gm_roles}
    if remove and not team.pop(_id_of(remove), None):
        raise Illegal("That member or role is not a GM of this game.")
    if add:
        team[_id_of(add)] = add
    s.match.gms = tuple(gm for gm in team.values() if isinstance(gm, Person))
    s.match.gm_roles = tuple(gm.role_id for gm in team.values() if isinstance(gm, Role))
    if not s.match.gms and (s.flow.needs_gm or s.match.settings.approve_after_hours != 0):
        raise Illegal("This game needs a member as GM. Add the next one in the same command.")
    if len(team) > MAX_GMS:
        raise Illegal(f"A game may have {MAX_GMS} GMs.")
    if add:
        s.announce(say("{} made {} a GM.", s.actor.person, add))
    if remove:
        s.announce(say("{} is no longer a GM, by the word of {}.", remove, s.actor.person))
    unheard = " My calls will not notify that role until its settings allow anyone to mention it."
    return reply("The GM team is changed.{}", unheard if cannot_ping else "")


def _id_of(gm: Person | Role) -> int:
    return gm.id if isinstance(gm, Person) else gm.role_id
