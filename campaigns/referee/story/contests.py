"""Opening a board game between two seats' players, with a stake in the campaign."""

from dataclasses import dataclass, replace

from campaigns.core.errors import Illegal
from campaigns.core.events import PUBLIC
from campaigns.core.game import AnyGame, Campaign
from campaigns.core.names import MAX_NAME_LENGTH, find, shorten
from campaigns.core.rules import Setup
from campaigns.core.story import Stakes
from campaigns.referee.flows import starting
from campaigns.referee.flows.secret_orders import contest_boards, interludes, resolution
from campaigns.referee.gm import edits
from campaigns.referee.messages import Channel, Code, Line, Post, Reply, reply, say
from campaigns.referee.people import Actor, seat_of, users
from campaigns.referee.referee import Referee
from campaigns.referee.seats import lobby
from campaigns.referee.sitting import Sitting
from campaigns.referee.story import prepared
from campaigns.store.tables import Contest, Match
from campaigns.store.values import ContestTerms, Phase, Seat, Verdict

_MOST_OPEN = 20


@dataclass(frozen=True, slots=True)
class Wanted:
    """As the GM gave it. What is left out follows from the prize."""

    game: AnyGame
    prize: str = ""
    challenger: str = ""
    holder: str = ""
    if_won: str = ""
    if_lost: str = ""
    if_drawn: str = ""
    scenario: str = ""
    side: str = ""
    schedule: str = ""


async def open_contest(
    referee: Referee, campaign_id: int, actor: Actor, wanted: Wanted
) -> tuple[int, Reply]:
    """The board stays out of sight until the campaign has taken the contest."""
    board = await referee.ask(campaign_id, actor, _board_for, wanted)
    await lobby.require_room(referee, actor, is_hosting=False)
    doubts = await referee.ask(campaign_id, actor, _doubts, wanted)
    async with referee.founding(board):
        terms = await referee.act(campaign_id, actor, _enter, wanted, board)
        async with referee.writing(board.id, actor) as s:
            s.open_thread()
            s.post(Post(terms))
            await starting.begin(s)
    return board.id, Reply([say("The contest is open, as game {}.", board.id), *doubts])


async def _doubts(s: Sitting, wanted: Wanted) -> list[Line]:
    """Whether an edit fits can be a secret, so a GM with a seat is not told."""
    _, stakes = await _stakes(s, wanted)
    cases = () if s.seat_held else (stakes.if_won, stakes.if_lost, stakes.if_drawn)
    found = [line for stake in cases if stake for line in await prepared.doubts(s, stake)]
    remedy = say("You can make the right edit yourself when the result is in the draft.")
    return [*found, remedy] if found else []


async def _stakes(s: Sitting, wanted: Wanted) -> tuple[str, Stakes]:
    s.require_gm()
    s.require_running()
    prizes, prize = s.campaign.prizes(await s.view(PUBLIC)), ""
    if wanted.prize:
        prize = find(wanted.prize, prizes, "besieged and uncontested place")
        stakes = prizes[prize]
    elif wanted.challenger and wanted.holder:
        stakes = Stakes("", "")
    else:
        raise Illegal("Name a besieged place to play for, or a challenger and a defender.")
    challenger = s.seat(wanted.challenger or stakes.challenger)
    holder = s.seat(wanted.holder or stakes.holder)
    if challenger is holder or not (challenger.person or holder.person):
        raise Illegal("A contest needs two different sides, and a player for at least one.")
    if (challenger.name, holder.name) != (stakes.challenger, stakes.holder):
        stakes = replace(stakes, if_won=(), if_lost=())
    return prize, replace(
        stakes,
        challenger=challenger.name,
        holder=holder.name,
        if_won=edits.read(s, wanted.if_won) or stakes.if_won,
        if_lost=edits.read(s, wanted.if_lost) or stakes.if_lost,
        if_drawn=edits.read(s, wanted.if_drawn),
    )


async def _board_for(s: Sitting, wanted: Wanted) -> Match:
    """Its first seat is the challenger's. Its GMs are those of the campaign who have no seat."""
    (prize, stakes), game = await _stakes(s, wanted), wanted.game
    if isinstance(game, Campaign):
        raise Illegal("A contest is one of the board games.")
    scenario = find(wanted.scenario or game.default_scenario, game.scenarios, "scenario")
    new = lobby.NewMatch(game, Setup(game.scenarios[scenario]), s.match.channel_id)
    name = shorten(
        f"Contest for {prize}" if prize else f"{stakes.challenger} v {stakes.holder}",
        MAX_NAME_LENGTH,
    )
    board = await lobby.unfounded(
        s.actor, replace(new, name=name, schedule=wanted.schedule or None)
    )
    sides = [seat.name for seat in board.seats]
    first = find(wanted.side or game.attacker or sides[0], sides, "side")
    board.seats = [
        Seat(side, s.seat(nation).person, deputy=s.seat(nation).deputy)
        for side, nation in zip(
            sorted(sides, key=first.__ne__), (stakes.challenger, stakes.holder), strict=True
        )
    ]
    board.gms = tuple(gm for gm in s.match.gms if not seat_of(gm, s.match))
    return board


async def _enter(s: Sitting, wanted: Wanted, board: Match) -> list[Line]:
    (prize, stakes), contests = await _stakes(s, wanted), await s.history.contests()
    if not s.at_opening:
        raise Illegal("Battles are being fought. Open the contest once the next turn opens.")
    if len(await interludes.open_contests(s)) >= _MOST_OPEN:
        raise Illegal(f"A campaign may have {_MOST_OPEN} contests at a time.")
    contest = Contest(
        match_id=s.match.id,
        number=1 + max((it.number for it in contests), default=0),
        terms=ContestTerms(wanted.game.title, prize, board.seats[0].name, stakes),
        board_id=board.id,
        opened_on=s.match.turn,
    )
    s.history.add(contest)
    terms = [say("### A contest in {}", s.match.name), *describe(contest)]
    s.announce(*terms, pings=users(board.seats))
    if stakes.at_once:
        await edits.edit(s, "\n".join(stakes.at_once))
    return terms


def describe(contest: Contest) -> list[Line]:
    stakes = contest.terms.stakes
    cases = {
        f"If {stakes.challenger} win": stakes.if_won,
        f"If {stakes.holder} win": stakes.if_lost,
        "If neither does": stakes.if_drawn,
    }
    return [
        say("{}.", interludes.title(contest)),
        *(
            say("- {}: {}", case, Code("; ".join(it)) if it else "nothing changes")
            for case, it in cases.items()
        ),
    ]


async def point_to_board(s: Sitting, thread_id: int) -> None:
    s.post(Post([say("The contest is played in {}.", Channel(thread_id))]))


async def decide(s: Sitting, number: int, verdict: Verdict) -> Reply:
    """The GM's word, in place of the board's."""
    s.require_gm()
    s.require_running()
    contest = next((it for it in await interludes.open_contests(s) if it.number == number), None)
    if contest is None:
        raise Illegal(f"No contest {number} is open. The GM's desk lists those that are.")
    contest.verdict, stakes = verdict, contest.terms.stakes
    winner = {Verdict.WON: stakes.challenger, Verdict.LOST: stakes.holder}.get(
        verdict, "neither side"
    )
    s.announce(say("{} decides for {}: {}.", s.actor.person, winner, interludes.title(contest)))
    contest_boards.call_off(s, contest, f"the GM has decided for {winner}")
    if s.match.phase is Phase.DRAFT:
        resolution.lock(s)
    return reply("The result comes into the next draft.")
