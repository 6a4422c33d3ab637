"""The shipyards: what each is building, and what it could."""

from campaigns.core.desk import (
    MAX_ITEMS,
    Answers,
    Buttons,
    Field,
    Item,
    Note,
    Page,
    Part,
    Pick,
    Question,
    Tap,
    Tone,
    list_of,
    named_by,
    one_of,
)
from campaigns.core.names import counted, some
from campaigns.games.return_to_olympus.model.designs import Design
from campaigns.games.return_to_olympus.model.hulls import HullClass
from campaigns.games.return_to_olympus.model.records import Planet
from campaigns.games.return_to_olympus.rules.economy.shipyard import (
    Build,
    Cancel,
    Prioritize,
    supports,
)
from campaigns.games.return_to_olympus.rules.economy.standing_orders import SetRally, Stop
from campaigns.games.return_to_olympus.screens import wording
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, giving

COPIES = Field(
    "copies", "How many", tuple(Item(str(n), str(n)) for n in range(1, 11)), preset=("1",)
)
_REPEAT = (Item("no", "Once"), Item("yes", "Again and again, until I stop it"))


def yards_of(desk: Desk) -> list[Planet]:
    """The best first."""
    able = (planet for planet in desk.plan.realm() if supports(planet, HullClass.CORVETTE))
    return sorted(able, key=lambda planet: -planet.skydock)


def offer(desk: Desk, design: Design) -> str:
    ready = desk.view.turn + design.build_turns
    cost = desk.cost(design.cost_per_turn, design.build_turns)
    return f"{design.label}, ready on turn {ready}: {cost}"


def _jobs(desk: Desk, planet: str | None = None) -> list[Tap]:
    return [
        Tap(work.ship, Room.WORK(work.ship), detail=wording.describe_work(desk.view, work))
        for work in desk.plan.jobs()
        if planet in (None, work.planet)
    ]


def all_yards(desk: Desk) -> Page:
    building = desk.plan.constructions()
    taps = []
    for yard in yards_of(desk):
        hulls = counted(sum(work.planet == yard.name for work in building), "hull")
        taps.append(
            Tap(
                yard.name,
                Room.YARDS(yard.name),
                detail=f"Skydock {yard.skydock}, {hulls} on the ways",
            )
        )
    none = Note("Building needs a planet with Skydock 2.", tap=Tap("Planets", Room.PLANETS()))
    return Page(
        "Shipyards",
        [
            *(list_of("Choose a yard…", taps) or [none]),
            Pick("Work under way…", _jobs(desk)),
        ],
    )


def yard_page(desk: Desk, word: str) -> Page:
    plan = desk.plan
    yard = desk.view.planets[named_by(word, plan.nation.planets)]
    name = yard.name
    able = [it for it in plan.blueprints.values() if Build(it.name, name).is_legal(plan)][::-1]
    hulls = [work.ship for work in plan.constructions() if work.planet == name]
    parts: list[Part] = [
        Note(f"{desk.budget.spare()} unspent. Building {some(hulls) if hulls else 'nothing'}.")
    ]
    if name in plan.rallies:
        parts.append(Note(f"{wording.describe_rally(name, plan.rallies[name])}.", is_small=True))
    parts += list_of(
        "Build…",
        [giving(it.name, Build(it.name, name), detail=offer(desk, it)) for it in able],
        verb="Build",
    )
    taps = [
        *([Tap("Build several", form=_build_form(desk, name, able))] if able else []),
        Tap("New design", Room.DESIGNS()),
        Tap("Rally point", form=_rally_form(desk, yard)),
        *desk.if_legal("Stop repeating", Stop("repeat", name)),
        *desk.if_legal("End the rally", Stop("rally", name)),
    ]
    parts += [Pick("Work under way…", _jobs(desk, name)), Buttons(taps)]
    return Page(f"The yard at {name}, Skydock {yard.skydock}", parts, Room.YARDS())


def _build_form(desk: Desk, yard: str, designs: list[Design]) -> Question:
    items = tuple(Item(it.name, it.name, offer(desk, it)) for it in designs[:MAX_ITEMS])
    fields = [
        Field("design", "What", items, preset=(items[0].value,)),
        COPIES,
        Field("repeat", "How often", _REPEAT, preset=("no",)),
        Field("name", "The first ship's name", hint="One is suggested", required=False),
    ]

    def then(answers: Answers) -> Tap:
        copies, repeat = int(answers.one("copies")), answers.one("repeat") == "yes"
        name = answers.one("name") or None
        return giving("", Build(answers.one("design"), yard, name, copies=copies, repeat=repeat))

    return Question(f"Build at {yard}", fields, then)


def _rally_form(desk: Desk, yard: Planet) -> Question:
    systems = (desk.view.systems[name] for name in desk.survey.jumps_from(yard.system))
    places = [place for system in systems for place in (*system.planets, system.name)]
    fields = [
        one_of("place", "New ships go to", places[:MAX_ITEMS], required=False),
        Field(
            "fleet",
            "And join this fleet",
            hint=some(list(desk.plan.fleets)) if desk.plan.fleets else "",
            required=False,
        ),
    ]

    def then(answers: Answers) -> Tap:
        return giving(
            "", SetRally(yard.name, answers.one("place") or None, answers.one("fleet") or None)
        )

    return Question(f"New ships from {yard.name}", fields, then)


def work_page(desk: Desk, word: str) -> Page:
    jobs = {it.ship: it for it in desk.plan.jobs()}
    work = jobs[named_by(word, jobs)]
    troubles = (text for text in desk.forecast.troubles() if work.ship in text)
    parts: list[Part] = [Note(f"{wording.describe_work(desk.view, work)}."), *map(Note, troubles)]
    parts.append(Note("Work is paid for in order. Cancelling refunds nothing.", is_small=True))
    taps = desk.if_legal("Pay for it first", Prioritize(work.ship))
    taps += desk.if_legal("Cancel it", Cancel(work.ship), Room.YARDS(), Tone.DANGER)
    return Page(work.ship, [*parts, Buttons(taps)], Room.YARDS())
