import pytest

from campaigns.core.errors import Refusal
from campaigns.core.rules import Setup
from campaigns.games.return_to_olympus.game import GAME


def with_gate(gate):
    scenario = GAME.scenarios["first-colony"]
    return Setup(scenario.replace("gates = [", f"gates = [{gate}, "))


def test_a_misspelt_gate_is_not_taken_for_a_new_system():
    with pytest.raises(Refusal, match="Did you mean Laconia"):
        GAME.start(with_gate('["Attica", "Lacnoia"]'))


def test_a_dead_end_and_numbered_systems_are_systems():
    gates = '["Attica", "Void"], ["Attica", "Sector 1"], ["Attica", "Sector 2"]'
    assert {"Void", "Sector 1", "Sector 2"} <= set(GAME.start(with_gate(gates)).systems)
