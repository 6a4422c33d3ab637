"""The harness of every board game's tests. A game's subclass adds how its positions are written."""

import pytest

from campaigns.core.dice import LoadedDice
from campaigns.core.errors import Refusal
from campaigns.core.events import PUBLIC, seen_by
from campaigns.core.rules import Setup
from campaigns.sandbox.table import Table


class Board(Table):
    def __init__(self, game, scenario, options=None, dice=(), seed=0):
        super().__init__(game, Setup(scenario, options or {}, seed=seed), LoadedDice(dice, seed))
        self.events, self.outcome = [], None

    @property
    def acting(self):
        return self.game.acting(self.state)[0]

    @property
    def phase(self):
        return self.state.now.side, self.state.now.phase

    @property
    def rolled(self):
        return [roll.value for roll in self.dice.rolls]

    def view(self, viewer=None):
        return super().view(viewer or self.acting)

    def do(self, *orders, seat=None, dice=None):
        """Give each order, as whoever is acting. Returns what the public is told.

        With `dice`, the orders must roll exactly those.
        """
        rolling, self.events = self.dice if dice is None else LoadedDice(dice), []
        for text in orders:
            order = self.game.parse(text)
            self.outcome = self.game.apply(self.state, seat or self.acting, order, rolling)
            self.events += self.outcome.events
        assert dice is None or len(rolling.rolls) == len(dice), self.told()
        return self.told()

    def play(self, script):
        """Lines of `SEAT: ORDER` and `edit CHANGE`."""
        self.events = list(self.run(script))
        return self

    def told(self, viewer=PUBLIC):
        return " ".join(event.text for event in seen_by(viewer, self.events))

    def refuses(self, text, reason, seat=None):
        """An order, or a line of a script, is refused for this reason and changes nothing."""
        is_script = ":" in text or text.startswith("edit ")
        before = self.game.dump(self.state), len(self.dice.rolls)
        with pytest.raises(Refusal, match=reason):
            self.play(text) if is_script else self.do(text, seat=seat)
        assert (self.game.dump(self.state), len(self.dice.rolls)) == before

    def skip_to(self, side, phase, dice=None):
        """End phases until that one comes round."""
        rolling, events = self.dice if dice is None else LoadedDice(dice), []
        for _ in range(50):
            done = self.game.parse("done")
            events += self.game.apply(self.state, self.acting, done, rolling).events
            if self.phase == (side, phase):
                assert dice is None or len(rolling.rolls) == len(dice)
                self.events = events
                return self
        pytest.fail(f"The {phase} phase of {side} never came.")

    def menu(self, *path, seat=None):
        return self.game.menu(self.view(seat), path)

    def offered(self, *path, seat=None):
        return [choice.value for choice in self.menu(*path, seat=seat).choices]

    def suggested(self, *words, seat=None):
        return [choice.value for choice in self.game.choices(self.view(seat), words)]
