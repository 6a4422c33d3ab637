"""Before ships are sent against a planet: how the fight is likely to go, from what is known."""

from collections.abc import Iterator, Sequence

from campaigns.core.desk import Buttons, Note, Page, Part, Tap, Tone, named_by
from campaigns.core.names import counted
from campaigns.games.return_to_olympus.computer.estimates import Force, scaled
from campaigns.games.return_to_olympus.computer.survey import Survey
from campaigns.games.return_to_olympus.model.records import Planet, Stance
from campaigns.games.return_to_olympus.rules.battle.siege import bound_for, turns_held
from campaigns.games.return_to_olympus.rules.diplomacy.stances import DeclareWar
from campaigns.games.return_to_olympus.rules.fleets.movement import Travel
from campaigns.games.return_to_olympus.rules.plan import Plan
from campaigns.games.return_to_olympus.screens.desk import fleets, treaties
from campaigns.games.return_to_olympus.screens.desk.desk import Desk, Room, by_class, giving
from campaigns.games.return_to_olympus.view import ShipView

_CLEAR_MARGIN = 1.4


def attack_page(desk: Desk, party_word: str, planet_word: str) -> Page:
    name, ships = fleets.party_named(desk, party_word)
    planet = desk.view.planets[named_by(planet_word, desk.view.planets)]
    turn = fleets.arrival(desk, ships, planet)
    parts: list[Part] = [Note(f"{by_class(ships)}, arriving on turn {turn}.", "Yours:")]
    if beside := [it for it in there_by(desk.plan, planet, turn) if it not in ships]:
        parts.append(Note(f"{by_class(beside)}.", "There by then:"))
    parts += _prospects(desk, [*ships, *beside], planet)
    notes, taps = _choices(desk, name, planet, turn)
    return Page(
        f"{fleets.label(name)} against {planet.name}",
        [*parts, *notes, Buttons(taps)],
        Room.FLEETS(name),
    )


def there_by(plan: Plan, planet: Planet, turn: float) -> list[ShipView]:
    """The seat's ships that its orders will have brought there."""
    ships = (ship for ship in bound_for(plan, planet.name) if not ship.defense)
    return [it for it in ships if not (route := plan.route(it)) or route.arrival <= turn]


def opposition(survey: Survey, planet: Planet) -> tuple[list[ShipView], list[ShipView]]:
    """The ships, and the Defenses, that an attack would meet."""
    if planet.owner in (None, survey.seat):
        return [it for it in survey.in_orbit(planet) if survey.opposes(it, planet)], []
    friends = {planet.owner}
    friends.update(
        n for n, it in survey.view.nations[planet.owner].stances.items() if it is Stance.ALLIED
    )
    guards = [
        it for it in survey.in_orbit(planet) if it.nation in friends or survey.is_enemy(it.nation)
    ]
    return guards, survey.defenses(planet)


def verdict(survey: Survey, ships: Sequence[ShipView], planet: Planet) -> str:
    guards, defenses = map(survey.force, opposition(survey, planet))
    if not (guards or defenses):
        return "Nothing there can fight."

    def survivors(margin: float) -> Force | None:
        battle = survey.fight(survey.force(ships), scaled(guards, margin))
        assault = survey.fight(battle.ours, scaled(defenses, margin))
        return assault.ours if battle.wins and assault.wins else None

    if (left := survivors(1)) is not None:
        lost = len(ships) - round(sum(left.values()))
        odds = "You should win" if survivors(_CLEAR_MARGIN) else "You may win, narrowly"
        return f"{odds}, and lose {f'about {lost} of {len(ships)}' if lost else 'no ship'}."
    battle = survey.fight(survey.force(ships), guards)
    if battle.holds and survey.fight(battle.ours, defenses if battle.wins else {}).holds:
        result = (
            "which lifts any siege" if planet.owner == survey.seat else "and the planet will hold"
        )
        return f"Neither side is likely to destroy the other, {result}."
    return "You are likely to lose every ship."


def _prospects(desk: Desk, ships: Sequence[ShipView], planet: Planet) -> Iterator[Note]:
    survey = desk.survey
    guards, defenses = opposition(survey, planet)
    if met := [*guards, *defenses]:
        yield Note(f"{by_class(met)}.", "Theirs:")
    yield Note("", verdict(survey, ships, planet))
    if unseen := sum(ship.design is None for ship in met):
        yield Note(f"Guessed, for want of a fight: {counted(unseen, 'design')}.", is_small=True)
    near = survey.approaching(planet)
    if help := [it for it in near if it.nation == planet.owner or survey.is_enemy(it.nation)]:
        yield Note(f"{counted(len(help), 'more ship')} could join them in a turn.", is_small=True)
    if planet.owner not in (None, survey.seat):
        wait = turns_held(
            planet, (it.hull_class for it in ships if it.logistics), desk.view.options
        )
        yield Note(
            f"Once cleared, it falls after {counted(wait + 1, 'turn')} of siege.", is_small=True
        )


def _choices(desk: Desk, name: str, planet: Planet, turn: float) -> tuple[list[Note], list[Tap]]:
    plan, view, done = desk.plan, desk.view, Room.FLEETS()
    go, gather = Travel((name,), planet.name), Travel((name,), planet.system)
    wait = desk.if_legal("Wait at its Gate", gather, done)
    if planet.owner in (None, plan.seat):
        return [], [*desk.if_legal("Send them in", go, done, Tone.DANGER), *wait]
    owner, siege = planet.owner or "", Travel((name,), planet.name, siege=True)
    war = [] if plan.at_war(owner) else [DeclareWar(owner)]
    peaceful = [*desk.if_legal("Visit in peace", go, done), *wait] if war else wait
    if war and not war[0].is_legal(plan):
        truce = view.options.truce
        until = f"before turn {truce + 1}" if view.turn <= truce else "yet"
        return [Note(f"No war can be declared {until}.")], peaceful
    declare = f"Declare war on {owner} and " if war else ""
    if (
        view.options.war_notice
        and plan.nation.stance(owner) is not Stance.WAR
        and turn == view.turn
    ):
        orders = [*war, *([gather] if gather.is_legal(plan) else [])]
        notice = Note(
            f"Fighting can begin on turn {view.turn + 1}. Until then, ships wait at the Gate."
        )
        first = [giving(f"{declare}wait", *orders, to=done, tone=Tone.DANGER)] if war else []
        return [notice, *treaties.breaches(desk, owner)], [*first, *peaceful]
    label = f"{declare}attack" if war else "Attack"
    return treaties.breaches(desk, owner) if war else [], [
        giving(label, *war, siege, to=done, tone=Tone.DANGER),
        *peaceful,
    ]
