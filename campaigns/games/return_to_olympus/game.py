"""Return to Olympus, as the referee sees it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from campaigns.core.desk import Page, Path
from campaigns.core.dice import Dice
from campaigns.core.errors import Illegal
from campaigns.core.events import Event, Section, Subject, Viewer
from campaigns.core.game import Campaign
from campaigns.core.menus import Choice, Menu
from campaigns.core.orders.words import quote
from campaigns.core.players import Level
from campaigns.core.presentation import Vocabulary
from campaigns.core.rules import Outcome, Result, Seating, Setup
from campaigns.core.story import Stakes
from campaigns.games.return_to_olympus.computer import advice
from campaigns.games.return_to_olympus.computer.player import write_orders
from campaigns.games.return_to_olympus.computer.sheet import random_orders
from campaigns.games.return_to_olympus.computer.temperament import CARETAKER, temperament_in
from campaigns.games.return_to_olympus.edits import making, story
from campaigns.games.return_to_olympus.model.options import Options
from campaigns.games.return_to_olympus.model.state import State
from campaigns.games.return_to_olympus.model.upgrades import date_the_sieges
from campaigns.games.return_to_olympus.orders import ORDERS
from campaigns.games.return_to_olympus.rules import sequence, viewing
from campaigns.games.return_to_olympus.rules.battle import fronts
from campaigns.games.return_to_olympus.rules.battle.live import HandOver
from campaigns.games.return_to_olympus.rules.diplomacy import sharing
from campaigns.games.return_to_olympus.rules.fleets.movement import Travel, destination_choices
from campaigns.games.return_to_olympus.rules.gate import CampaignOrder, why_no_orders
from campaigns.games.return_to_olympus.rules.giving import NationSheet, TurnSheet
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.screens import chronicle, menus, news, wording
from campaigns.games.return_to_olympus.screens.desk import pages
from campaigns.games.return_to_olympus.screens.desk.desk import Desk
from campaigns.games.return_to_olympus.screens.desk.edits import edit_page
from campaigns.games.return_to_olympus.screens.desk.reasons import reasons
from campaigns.games.return_to_olympus.setup import late_joiners, saving, scenario
from campaigns.games.return_to_olympus.view import View
from campaigns.players.random_play import random_order


class ReturnToOlympus(Campaign[State, CampaignOrder, View]):
    id = scenario.GAME_ID
    title = "Return to Olympus"
    rules_version = 2
    upgrades = (date_the_sieges,)
    default_scenario = "generated"
    levels = tuple(Level)
    orders = ORDERS
    edits = making.EDITS
    chronicle_picture = Subject("chart")
    option_hints: ClassVar[Mapping[str, str]] = {
        "preset=standard": "A truce, notice of war, and planets that hold out",
        "armor_cap=half": "As printed, all-armour ships can be impossible to hurt",
        "preset=balanced": "The standard pace, capped armour and simultaneous fire",
        "preset=printed": "The rulebook as it stands: a short, sharp game",
        "computer=hard": "Computer nations play to win",
        "computer=easy": "Computer nations are slow and careless",
        "battles=live": "Players fight every battle shot by shot",
        "victory=alliance,60%": "No last turn",
        "victory=none": "Only the GM ends the game",
    }
    vocabulary = Vocabulary(
        seat="nation",
        sample_seat="Athenians",
        world="galaxy",
        battle_sites="planets",
        half_way="the fleets move",
        stand_in="Doctrine",
        saving_orders="Fleets move with one order.",
    )
    state_type = State
    view_type = View

    # Before play

    def seating(self, setup: Setup) -> Seating:
        return scenario.seating(setup)

    def terms(self, setup: Setup) -> Sequence[str]:
        return scenario.read(setup)[1].terms()

    def start(self, setup: Setup) -> State:
        return scenario.start(setup)

    # The state

    def turn(self, state: State) -> int:
        return state.turn

    def acting(self, state: State) -> tuple[str, ...]:
        if state.result is not None:
            return ()
        if state.live:
            due = {battle.sides[battle.side_to_act].nation for battle in state.live_battles()}
            return tuple(name for name in state.nations if name in due)
        return tuple(name for name, nation in state.nations.items() if not nation.eliminated)

    def result(self, state: State) -> Result | None:
        return state.result

    def view(self, state: State, viewer: Viewer) -> View:
        return viewing.view_of(state, viewer)

    def resolve(
        self, state: State, orders: Mapping[str, Sequence[CampaignOrder]], dice: Dice
    ) -> Sequence[Event]:
        return sequence.resolve(state, orders, dice)

    def edit(self, state: State, text: str) -> Sequence[Event]:
        return making.make(state, text)

    def admit(self, state: State, seat: str) -> Sequence[Event]:
        return late_joiners.admit(state, seat)

    def seats(self, state: State) -> tuple[str, ...]:
        return tuple(state.nations)

    # Live battles

    def is_live(self, state: State) -> bool:
        return state.live

    def fronts(self, view: View) -> Mapping[str, str]:
        return {battle.planet: battle.shooter.nation for battle in view.battles if battle.shooter}

    def apply(self, state: State, seat: str, order: CampaignOrder, dice: Dice) -> Outcome:
        return Outcome(fronts.choose(state, seat, order, dice), could_reveal=True)

    def finish_fronts(self, state: State, dice: Dice) -> Sequence[Event]:
        return fronts.finish_fronts(state, dice)

    # A view

    def sheet(self, view: View, orders: Iterable[CampaignOrder] = ()) -> TurnSheet:
        return NationSheet(view, orders)

    def status(self, view: View) -> str:
        return wording.status(view)

    def panel(self, view: View) -> Sequence[Section]:
        return wording.panel(view)

    def house_rules(self, view: View) -> Mapping[str, str]:
        return view.options.differences(Options())

    def context(self, view: View) -> Plan | None:
        return Plan(view) if view.secrets else None

    def choices(self, view: View, words: Sequence[str]) -> Sequence[Choice]:
        asks_where = view.secrets and len(words) == 2 and words[0] == Travel.form.verb
        places = destination_choices(Plan(view), words[1]) if asks_where else []
        return places or super().choices(view, words)

    def places(self, view: View) -> Sequence[str]:
        return [*view.systems, *view.planets]

    def phrase(self, verb: str, *blanks: str) -> str:
        if verb == "move" and len(blanks) == 2:
            return str(Travel(blanks[:1], blanks[1]))
        if verb == "attack":
            return f"fire {quote(blanks[-1])} at {quote(blanks[0])}"
        return " ".join([verb, *map(quote, blanks)])

    def menu(self, view: View, path: Sequence[str]) -> Menu:
        return menus.menu(view, path)

    def stamp(self, view: View, path: Sequence[str] = ()) -> str:
        return menus.battle_stamp(view, path[0]) if view.live and path else super().stamp(view)

    # Desks and news

    def desk(self, sheet: TurnSheet, path: Path, *, is_open: bool) -> Page:
        return pages.page(Desk(sheet, is_open=is_open), path)

    def edit_desk(self, view: View) -> Page:
        return edit_page(view)

    def reasons(self, sheet: TurnSheet) -> Sequence[str]:
        return reasons(sheet)

    def headlines(self, view: View, events: Sequence[Event]) -> Sequence[Event]:
        return news.headlines(view, events)

    def standings(self, view: View) -> Sequence[str]:
        return news.standings(view)

    def report(self, events: Sequence[Event], seat: str) -> Sequence[Event]:
        return news.report(events, seat)

    def aftermath(self, view: View, topic: str) -> str:
        return news.aftermath(view, topic)

    def chapter(self, events: Sequence[Event]) -> Section:
        return chronicle.chapter(events)

    # Storytelling

    def write_scenario(self, state: State, title: str) -> str:
        return saving.write(state, title)

    def prizes(self, view: View) -> Mapping[str, Stakes]:
        return story.prizes(view)

    def keepsakes(self, left: View, restored: View) -> Sequence[str]:
        return list(story.keepsakes(left, restored))

    def card(self, view: View, seat: str) -> tuple[Subject, str]:
        return Subject("nation", seat), view.nations[seat].face.factbook

    def confiding(self, view: View) -> Sequence[str]:
        return sharing.confiding(view)

    def confided(self, view: View, theirs: TurnSheet) -> View:
        return sharing.confided(view, theirs.plan)

    # Players without a person

    def computer_orders(
        self, view: View, chance: Random, level: str = ""
    ) -> Sequence[CampaignOrder]:
        if view.seat is None:
            return ()
        temperament = temperament_in(view, view.seat, Level(level or view.options.computer))
        return write_orders(view, temperament, chance)

    def caretaker_orders(self, view: View, chance: Random) -> Sequence[CampaignOrder]:
        return write_orders(view, CARETAKER, chance)

    def suggested_orders(self, sheet: TurnSheet, chance: Random) -> Sequence[CampaignOrder]:
        return advice.suggest(sheet, chance)

    def random_orders(self, view: View, chance: Random) -> Sequence[CampaignOrder]:
        return () if why_no_orders(view) else random_orders(view, chance)

    def computer_order(self, view: View, chance: Random, level: str = "") -> CampaignOrder:
        """The computer has no choices to make that its doctrine would not."""
        for planet, seat in self.fronts(view).items():
            if seat == view.seat:
                return HandOver(planet)
        raise Illegal("No live battle is waiting for this nation.")

    def random_order(self, view: View, chance: Random) -> CampaignOrder:
        return random_order(ORDERS.kinds, Plan(view), chance)


GAME = ReturnToOlympus()
