"""A battle (rule 4) as a sequence of choices: each ship in turn fires or retreats.

Nothing here knows who chooses. `tactics` answers for doctrine, and `live` for players.
"""

from collections.abc import Iterable
from math import inf

from campaigns.core.dice import Dice
from campaigns.core.events import PUBLIC, Event
from campaigns.core.names import counted, listing
from campaigns.games.return_to_olympus.model.hulls import Die
from campaigns.games.return_to_olympus.model.options import Fire, Options
from campaigns.games.return_to_olympus.model.records import Fate, Shot
from campaigns.games.return_to_olympus.model.state import Battle, Combatant, State
from campaigns.games.return_to_olympus.model.work import Work, anchoring
from campaigns.games.return_to_olympus.rules.battle.firing_line import FiringLine
from campaigns.games.return_to_olympus.rules.battle.gunnery import intercepts, modifier
from campaigns.games.return_to_olympus.rules.news import Kind
from campaigns.games.return_to_olympus.view import CombatantView

FIRST_ROUND_OF_RETREAT = 2


def shooter(battle: Battle) -> Combatant:
    """The ship whose choice a live battle waits for."""
    return next(filter(_is_due, battle.sides[battle.side_to_act].ships))


def _is_due(ship: Combatant) -> bool:
    return ship.fate is Fate.FIGHTING and not ship.has_acted


def firing_hull(ship: Combatant, options: Options) -> int:
    """Under simultaneous fire, damage tells only when the round is over."""
    return ship.hull_at_round_start if options.fire is Fire.SIMULTANEOUS else ship.hull


def die_of(ship: Combatant, options: Options) -> Die:
    return ship.design.stats.die_at(firing_hull(ship, options))


def why_no_retreat(
    ship: Combatant | CombatantView, round_number: int, queue: Iterable[Work], options: Options
) -> str | None:
    if not options.retreat:
        return "No ship may retreat in this campaign (house rule retreat=false)."
    if ship.design.defense:
        return "A Planetary Defense cannot leave its planet (rule 2b)."
    if round_number < FIRST_ROUND_OF_RETREAT:
        return "A ship may retreat from round two on."
    if anchoring(queue, ship.name):
        return "A ship that is colonising or in dock cannot retreat."
    return None if ship.hull else "This ship is already lost, but has one last shot."


class Fight:
    """Moves one battle on, and collects the lines for its planet's post."""

    def __init__(self, state: State, battle: Battle, dice: Dice) -> None:
        self.state, self.battle, self.options = state, battle, state.options
        self.events: list[Event] = []
        self._dice = dice
        self._form_lines()

    def _form_lines(self) -> None:
        sides = self.battle.sides
        self._lines = {side.nation: FiringLine(side) for side in sides}
        self._foes = {
            side.nation: [self._lines[foe.nation] for foe in sides if foe.nation in side.enemies]
            for side in sides
        }

    @property
    def shooter(self) -> Combatant:
        ship = self._lines[self.battle.sides[self.battle.side_to_act].nation].next_in_line()
        assert ship is not None
        return ship

    def unlike_targets(self, nation: str) -> list[Combatant]:
        """The enemies that it can fire at, without any that is just like one before it."""
        return [ship for foe in self._foes[nation] for ship, _ in foe.kinds() if ship.hull]

    def is_outmatched(self, nation: str) -> bool:
        def hull_points(side: FiringLine) -> int:
            return sum(firing_hull(ship, self.options) * number for ship, number in side.kinds())

        return hull_points(self._lines[nation]) < sum(map(hull_points, self._foes[nation]))

    def say(self, kind: Kind, text: str, *nations: str, heading: str = "") -> None:
        battle = self.battle
        heading = heading or f"{'Siege, round' if battle.siege else 'Round'} {battle.round}"
        self.events.append(Event(text, PUBLIC, heading, battle.planet, kind=kind, nations=nations))

    def _say_lost(self, text: str, ship: Combatant, *firer: str) -> None:
        if ship.boarders:
            self.say(Kind.CAPTURE, text, ship.boarders, ship.nation)
        else:
            self.say(Kind.LOSS, text, ship.nation, *firer)

    def may_retreat(self, ship: Combatant) -> bool:
        queue = self.state.nations[ship.nation].queue
        return not why_no_retreat(ship, self.battle.round, queue, self.options)

    # Choices

    def fire(self, ship: Combatant, target: Combatant, pods: bool) -> None:
        die = die_of(ship, self.options)
        faces = [self._dice.roll(die.sides, self.battle.planet) for _ in range(die.count)]
        if pods:
            self._launch_pods(ship, target)
        bonus = modifier(ship.design, target.design, pods)
        damage = bonus.damage(sum(faces))
        ship.damage_dealt += min(damage, target.hull)
        effect = self._hit(target, damage)
        text = (
            f"{ship.name} fires on {target.name}: {die} rolls {'+'.join(map(str, faces))}{bonus}"
            f" = {damage or 'no'} damage.{effect}"
        )
        if target.present:
            self.say(Kind.SHOT, text, ship.nation, target.nation)
        else:
            self._say_lost(text, target, ship.nation)
        self.battle.last_shot = Shot(ship.name, target.name, damage)
        self._pass_turn(ship)

    def retreat(self, ship: Combatant) -> None:
        ship.fate = Fate.RETREATING
        text = f"{ship.name} turns for the Gate, and must outlast one parting volley."
        self.say(Kind.RETREAT, text, ship.nation)
        self._pass_turn(ship)

    def _launch_pods(self, ship: Combatant, target: Combatant) -> None:
        ship.pods_ready = self.battle.lull = False
        text = f"{ship.name} launches Assault Pods at {target.name}"
        if intercepts(target.design, ship.design):
            self.state.ships[ship.name].pods_lost = True
            text += ", but Interceptors shoot them down: there will be no prize."
        elif target.design.defense:
            text += ", though a Planetary Defense cannot be captured."
        else:
            target.boarders = ship.nation
            text += ". If it falls this round, it is a prize."
        self.say(Kind.PODS, text, ship.nation, target.nation)

    def _hit(self, target: Combatant, damage: int) -> str:
        if not damage:
            return ""
        stats = target.design.stats
        die_before = stats.die_at(target.hull)
        side = self._lines[target.nation]
        side.remove(target)
        target.hull = max(0, target.hull - damage)
        side.add(target)
        if target.hull:
            die = stats.die_at(target.hull)
            step = f", and drops to {die}" if die != die_before else ""
            return f" {target.name} has hull {target.hull}/{stats.integrity}{step}."
        if self.options.fire is Fire.SIMULTANEOUS:
            return f" {target.name} will not outlast this round."
        return " " + self._lose(target)

    def _lose(self, ship: Combatant) -> str:
        ship.fate = Fate.CAPTURED if ship.boarders else Fate.DESTROYED
        self._lines[ship.nation].remove(ship)
        if ship.boarders:
            return f"{ship.name} is captured by {ship.boarders}!"
        return f"{ship.name} is destroyed!"

    # Sequence

    def _pass_turn(self, ship: Combatant) -> None:
        self.battle.choices_made += 1
        ship.has_acted, ship.acted_at = True, self.battle.choices_made
        self._lines[ship.nation].rotate()
        self.battle.side_to_act += 1
        self.advance()

    def advance(self) -> None:
        """Go on to the next choice, or to the end."""
        self._release_retreaters()
        if self.battle.round and self._find_shooter():
            return
        self._end_round()
        if not self._contested():
            self._end()
        elif self.battle.round >= self.options.max_rounds + self._losses():
            self._end(f"After {counted(self.battle.round, 'round')}, nothing is decided.")
        elif self._can_do_damage(pods=False):
            self._begin_round(lull=False)
        elif not self.battle.lull and self._can_do_damage(pods=True):
            self._begin_round(lull=True)
        else:
            self._end("Nobody can do any damage.")

    def _losses(self) -> int:
        """Each lengthens the battle by a round, so that no swarm can outlast a stronger ship."""
        return sum(ship.fate in (Fate.DESTROYED, Fate.CAPTURED) for ship in self.battle.ships())

    def _find_shooter(self) -> bool:
        battle = self.battle
        for step in range(len(battle.sides)):
            index = (battle.side_to_act + step) % len(battle.sides)
            nation = battle.sides[index].nation
            ship = self._lines[nation].next_in_line()
            if ship and not ship.has_acted and any(foe.has_target for foe in self._foes[nation]):
                battle.side_to_act = index
                return True
        return False

    def _begin_round(self, *, lull: bool) -> None:
        self.battle.round += 1
        self.battle.side_to_act = 0
        self.battle.lull = lull
        for ship in self.battle.ships():
            if ship.present:
                ship.has_acted, ship.boarders, ship.hull_at_round_start = False, None, ship.hull
        self._form_lines()
        self._find_shooter()

    def _end_round(self) -> None:
        for ship in self.battle.ships():
            if ship.present and not ship.hull:
                self._say_lost(self._lose(ship), ship)
        self._release_retreaters()

    def _release_retreaters(self, *, at_once: bool = False) -> None:
        for nation, side in self._lines.items():
            if side.is_retreating:
                for ship in side.escapes(inf if at_once else self._volley_began(nation)):
                    ship.fate = Fate.RETREATED
                    self.say(Kind.ESCAPE, f"{ship.name} escapes to the Gate.", nation)

    def _volley_began(self, nation: str) -> float:
        """The latest choice from which on every enemy still fighting has had a shot."""
        waiting = (foe.next_in_line() for foe in self._foes[nation])
        return min((ship.acted_at for ship in waiting if ship), default=inf)

    def _contested(self) -> bool:
        return any(side.present and any(self.battle.enemies_of(side)) for side in self.battle.sides)

    def _can_do_damage(self, *, pods: bool) -> bool:
        return any(
            modifier(ship.design, enemy.design, launch).damage(
                ship.design.stats.die_at(ship.hull).highest
            )
            for side in self.battle.sides
            for enemy in self.unlike_targets(side.nation)
            for ship in side.ships
            if ship.fate is Fate.FIGHTING
            for launch in ((False, True) if pods and ship.pods_ready else (False,))
        )

    def _end(self, deadlock: str | None = None) -> None:
        battle = self.battle
        self._release_retreaters(at_once=True)
        if deadlock and self._contested():
            ending = "The Defenses hold." if battle.siege else self._withdraw_aggressors()
            battle.outcome = f"{deadlock} {ending}"
            return
        battle.victors = tuple(side.nation for side in battle.sides if side.present)
        if not battle.victors:
            battle.outcome = "Nobody is left in orbit."
        elif not battle.siege:
            battle.outcome = f"Victory for {listing(battle.victors)}."
        elif battle.sides[-1].present:
            battle.outcome = "The Defenses have broken the siege."
        else:
            battle.outcome = "The Defenses have fallen."

    def _withdraw_aggressors(self) -> str:
        """Until no two enemies are left: by aggression, the owner's allies last, and never it."""
        planet = self.state.planets[self.battle.planet]
        visitors = [nation for nation in self.battle.aggressors if nation != planet.owner]
        visitors.sort(key=lambda nation: self.state.defends(nation, planet.name))
        staying = [side.nation for side in self.battle.sides if side.present]
        withdrawn = []
        for side in map(self.battle.side, visitors):
            if side.nation in staying and any(enemy in staying for enemy in side.enemies):
                staying.remove(side.nation)
                queue = self.state.nations[side.nation].queue
                for ship in side.ships:
                    if ship.present and not anchoring(queue, ship.name):
                        ship.fate = Fate.WITHDREW
                        withdrawn.append(side.nation)
        if not withdrawn:
            return "All stay in orbit."
        return f"{listing(dict.fromkeys(withdrawn))} withdrew to the Gate."
