"""The other nations: war, treaties and trade."""

from campaigns.core.desk import (
    MAX_ITEMS,
    Answers,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Question,
    Tap,
    Tone,
    list_of,
    named_by,
)
from campaigns.core.errors import Unreadable
from campaigns.core.names import counted
from campaigns.games.return_to_olympus.model.records import Goods, Stance
from campaigns.games.return_to_olympus.rules.diplomacy.stances import (
    STANCE_WORDS,
    TREATIES,
    DeclareWar,
    SeekAlliance,
    SeekPeace,
    agreeing,
)
from campaigns.games.return_to_olympus.rules.diplomacy.trade import (
    Accept,
    Barter,
    Decline,
    Give,
    terms,
)
from campaigns.games.return_to_olympus.screens import wording
from campaigns.games.return_to_olympus.screens.desk import faces, treaties
from campaigns.games.return_to_olympus.screens.desk.amounts import amounts, amounts_field
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, by_class, giving
from campaigns.games.return_to_olympus.view import NationView

_INTENTIONS = {
    Stance.WAR: "declare war",
    Stance.NEUTRAL: "seek peace",
    Stance.ALLIED: "seek an alliance",
}


def _summary(desk: Desk, nation: NationView) -> str:
    stance = STANCE_WORDS[desk.plan.nation.stance(nation.name)].capitalize()
    return f"{stance}. {counted(len(nation.planets), 'planet')}, output {nation.output}"


def all_nations(desk: Desk) -> Page:
    others = sorted(desk.plan.others().values(), key=lambda nation: -nation.output.total)
    taps = [Tap(it.name, Room.NATIONS(it.name), detail=_summary(desk, it)) for it in others]
    pace = (Note(text, is_small=True) for text in wording.pace(desk.plan.planned_view()))
    return Page(
        "Nations",
        [*pace, *list_of("Choose a nation…", taps), Buttons([Tap("My nation", Room.FACE())])],
    )


def nation_page(desk: Desk, word: str) -> Page:
    plan = desk.plan
    name = named_by(word, plan.others())
    nation = desk.view.nations[name]
    parts: list[Part] = [
        *faces.card(name, nation.face),
        Note(f"{_summary(desk, nation)}."),
        Note(f"Ships: {by_class(desk.survey.ships_of(name))}."),
        *treaties.their_plans(desk, name),
    ]
    answers = []
    for deal in (it for it in plan.secrets.offers if it.sender == name):
        parts.append(Note(f"{terms(deal)}.", "They offer"))
        answers += desk.if_legal("Accept the offer", Accept(name), (), Tone.MAIN)
    for proposal in (it for it in plan.secrets.proposals if it.sender == name):
        parts.append(Note(f"{TREATIES[proposal.stance]}.", "They propose"))
        answers += desk.if_legal("Agree", agreeing(proposal), (), Tone.MAIN)
    answers += desk.if_legal("Decline", Decline(name), ())
    if name in plan.answers:
        parts.append(Note("You accept." if plan.answers[name] else "You decline."))
    is_ally = plan.nation.stance(name) is Stance.ALLIED
    if wish := plan.stances.get(name):
        is_leaving = is_ally and wish is Stance.NEUTRAL
        parts.append(
            Note(f"This turn you {'end the alliance' if is_leaving else _INTENTIONS[wish]}.")
        )
    taps = [
        Tap("Trade or give", form=_trade_form(desk, nation)),
        *desk.if_legal("End the alliance" if is_ally else "Propose peace", SeekPeace(name)),
        *desk.if_legal("Propose an alliance", SeekAlliance(name)),
        *([] if nation.pirate or plan.nation.pirate else [Tap("Treaties", Room.TREATIES(name))]),
    ]
    if DeclareWar(name).is_legal(plan) and not plan.at_war(name):
        taps.append(Tap("Declare war…", Room.WAR(name), tone=Tone.DANGER))
    return Page(name, [*parts, Buttons(answers), Buttons(taps)], Room.NATIONS())


def confirm_war(desk: Desk, word: str) -> Page:
    name = named_by(word, desk.plan.others())
    begins = desk.view.turn + desk.view.options.war_notice
    note = Note(f"Everyone is told when this turn resolves. Fighting can begin on turn {begins}.")
    war = desk.if_legal("Declare war", DeclareWar(name), Room.NATIONS(name), Tone.DANGER)
    return Page(
        f"War on {name}?", [note, *treaties.breaches(desk, name), Buttons(war)], Room.NATIONS(name)
    )


def _trade_form(desk: Desk, other: NationView) -> Question:
    fields = []
    for key, verb, owner in (("give", "you give", desk.plan.nation), ("ask", "you ask for", other)):
        planets = (it for it in owner.planets if not desk.view.planets[it].besieged)
        ships = (it for it in desk.survey.ships_of(owner.name) if not it.defense)
        things = [Item(f"p{it}", it, "Planet") for it in planets][: MAX_ITEMS // 2]
        things = [*things, *(Item(f"s{it.name}", it.name, it.label) for it in ships)][:MAX_ITEMS]
        fields.append(amounts_field(key, f"Metals/Volatiles that {verb}"))
        if things:
            label = f"Planets and ships that {verb}"
            fields.append(Field(f"{key} things", label, tuple(things), len(things), required=False))

    def goods(answers: Answers, key: str) -> Goods:
        things = answers.get(f"{key} things", ())
        ships, planets = (tuple(it[1:] for it in things if it[0] == kind) for kind in "sp")
        return Goods(amounts(answers.one(key)), ships, planets)

    def then(answers: Answers) -> Tap:
        given, wanted = goods(answers, "give"), goods(answers, "ask")
        if given == Goods():
            raise Unreadable("Put in something to give.")
        return giving(
            "", Give(other.name, given) if wanted == Goods() else Barter(other.name, given, wanted)
        )

    return Question(f"Trade with {other.name}", fields, then)
