"""Players' free-text requests, and the GM's answers."""

from campaigns.core.errors import Illegal
from campaigns.core.events import PUBLIC, Event
from campaigns.core.names import shorten
from campaigns.referee.flows.secret_orders import attendance
from campaigns.referee.gm import edits
from campaigns.referee.messages import Post, Prose, Reply, reply, say
from campaigns.referee.people import users
from campaigns.referee.sitting import Sitting
from campaigns.store.tables import Request
from campaigns.store.values import Deed

MAX_OPEN_REQUESTS = 5


async def request(s: Sitting, text: str) -> Reply:
    seat, _ = s.own_seat(), s.campaign
    s.require_running()
    asked = await s.history.requests()
    if sum(one.seat == seat.name and not one.answered for one in asked) >= MAX_OPEN_REQUESTS:
        raise Illegal(f"You have {MAX_OPEN_REQUESTS} requests waiting. Let the GM answer first.")
    if not s.has_unseated_gm:
        raise Illegal(
            "Every GM here holds a seat, so none may read a secret request. Ask in the post."
        )
    s.history.add(Request(match_id=s.match.id, number=len(asked) + 1, seat=seat.name, text=text))
    s.log(Deed.NOTE, events=(Event(f"You asked the GM: {text}", (seat.name,), "Requests"),))
    attendance.note_presence(s, seat)
    return reply("The GM will see this when reviewing the turn. The answer comes in your report.")


async def answer(
    s: Sitting, number: int, text: str, *, public: bool, effects: str | None, reason: str = ""
) -> Reply:
    """In public, the effects of a private answer look like any other edit with that `reason`."""
    s.require_unseated_gm()
    asked = next((one for one in await s.history.open_requests() if one.number == number), None)
    if asked is None:
        raise Illegal(f"No request {number} is waiting. /gm review lists those that are.")
    seat, asked.answered = s.seat(asked.seat), True
    private = f'You asked "{shorten(asked.text, 200)}". The GM answers: {text}'
    told = [Event(private, (seat.name,), "Requests")]
    if public:
        news = say("The GM answers {}: {}", seat.name, Prose(text))
        told.insert(0, Event(str(news), PUBLIC))
        s.post(Post([news], pings=users([seat])))
    elif seat.reports_by_dm:
        s.post(Post([say("{}: {}", s.match.name, private)], recipient=seat.user_id))
    s.log(Deed.ANSWER, events=tuple(told), requests=(number,))
    lines = [say("{} has your answer.", seat.name)]
    if effects:
        lines += await edits.make_for_request(s, effects, reason, number)
    return Reply(lines)
