"""What a GM may add to a turn's draft: amendments, and narration."""

from campaigns.core.errors import Illegal
from campaigns.core.events import PUBLIC, Event
from campaigns.core.names import listing
from campaigns.core.sheet import AnySheet
from campaigns.referee.controls import Action, Form, long_text
from campaigns.referee.flows import phases
from campaigns.referee.flows.secret_orders import resolution, sheets
from campaigns.referee.gm import approval
from campaigns.referee.messages import Code, Reply, paragraphs, say
from campaigns.referee.sitting import Sitting
from campaigns.referee.workers import jobs
from campaigns.store.values import Deed, Phase


async def amend(s: Sitting, seat_name: str, strike: int | None, order: str | None) -> Reply:
    """Strike an order, add one, or both, which changes it in its place."""
    s.require_unseated_gm()
    seat, draft = s.seat(seat_name).name, await s.history.draft()
    if s.match.phase is not Phase.DRAFT or draft is None or not s.at_opening:
        raise Illegal("Orders can be amended while a turn's first draft awaits approval.")
    given = [s.game.parse(line) for line in draft.orders.get(seat, ())]
    if strike is None and not order:
        raise Illegal("Give the number of an order to strike, an order to add, or both.")
    if strike is not None and not 1 <= strike <= len(given):
        raise Illegal(f"{seat} has no order {strike}. /gm review numbers them.")

    before = s.campaign.sheet(await s.view(seat), given)
    amended, changes = await s.compute(_amended, s, before, strike, order)
    sheet = await s.history.sheet(s.match.turn, seat)
    sheet.amendment = tuple(map(str, amended.orders))
    s.history.add(sheet)
    told = Event(f"The GM {listing(changes)}.", (seat,), "Amended by the GM")
    seen = Event(f"{s.actor.person.name} amended the orders of {seat}.", PUBLIC)
    s.log(Deed.AMEND, events=(seen, told))
    resolution.lock(s)
    lines = [say("You {}. The turn is redrafted with the same dice.", listing(changes))]
    for failing, why in amended.faults_beyond(before).items():
        lines.append(say("⚠️ {} will now fail: {}", Code(str(failing)), why))
    return Reply(lines)


def _amended(
    s: Sitting, sheet: AnySheet, strike: int | None, order: str | None
) -> tuple[AnySheet, list[str]]:
    """An added order is given last, as a player's is, so it replaces any on the same matter."""
    kept = sheet if strike is None else sheet.without({strike})
    changes = [] if strike is None else [f'struck "{sheet.orders[strike - 1]}"']
    if not order:
        return kept, changes
    last = jobs.extended(s.campaign, kept, order)
    *others, added = last.orders
    changes += [f'struck "{one}"' for one in kept.orders if one not in others]
    changes.append(f'added "{added}"')
    if strike is None:
        return last, changes
    place = sum(one in others for one in sheet.orders[: strike - 1])
    in_place = next(sheets.promotions(last, len(others), top=place))
    overruled = in_place.planned() == sheet.holding(others).planned()
    return last if overruled else in_place, changes


async def narration_form(s: Sitting, review: int | None = None) -> Form:
    approval.require_verdict_due(s, review)
    s.require_unseated_gm()
    if s.match.phase is not Phase.DRAFT:
        raise Illegal("Narration goes with a campaign's draft.")
    turn = str(s.match.turn)
    title = f"Narration for turn {turn}"
    return Form(title, Action.NARRATED, turn, [long_text("It opens the digest", s.match.narration)])


async def narrate(s: Sitting, turn: int, text: str) -> Reply:
    s.require_unseated_gm()
    if await s.history.draft() is None or turn != s.match.turn:
        lost = say("Turn {} no longer has a draft. Here is your text, to use elsewhere:", turn)
        return Reply([lost, *paragraphs(text)])
    s.match.narration = text.strip()
    return Reply([say("The narration will open the digest.")], phases.verdicts(s))
