"""Unit charts, combat tables and the turn sequence."""

from fractions import Fraction

import pytest

from campaigns.core.errors import Unreadable
from campaigns.core.files import validate
from campaigns.wargame.combat import CombatFile
from campaigns.wargame.map_files import Atlas, MapFile
from campaigns.wargame.phases import Moment, Phase, Start, TurnSequence
from campaigns.wargame.units import UnitEntry, UnitType, check_units, id_order, unit_chart

RESULTS = ["AE", "--", "DE"]
ROWS = ["AE AE -- de", "AE -- DE DE*", "AE AE -- DE"] + ["AE -- -- DE"] * 3
TABLE = CombatFile(columns="1-3 1:2 1-1 2-1", rows=ROWS).table(RESULTS)
SEQUENCE = TurnSequence(*(Phase(side, name, name) for side in "ab" for name in ("move", "fire")))


class Kind(UnitType):
    strength: int
    move: int


CHART = {"laser-tank": {"title": "Tank", "strength": 25, "move": 2, "reconstructed": ["move"]}}


@pytest.mark.parametrize(
    ("attack", "defence", "shift", "column"),
    [
        (15, 8, 0, "1-1"),
        (16, 8, 0, "2-1"),
        (7, 8, 0, "1-2"),
        (4, 9, 0, "1-3"),
        (Fraction(3, 2), 3, 0, "1-2"),
        (1, 0, 0, "2-1"),
        (99, 1, -1, "1-1"),
        (1, 99, -1, "1-3"),
        (1, 99, 1, "1-2"),
    ],
)
def test_odds_round_towards_the_defender_and_are_clamped_first(attack, defence, shift, column):
    assert TABLE.column(attack, defence, shift) == column


def test_results_and_their_chances():
    assert TABLE.results("2-1") == ["DE"] * 6
    assert [TABLE.is_reconstructed("2-1", die) for die in (1, 2)] == [False, True]
    assert TABLE.chances("1-2") == {"AE": Fraction(1, 3), "--": Fraction(2, 3)}
    assert TABLE.describe("1-2", {"AE": "lost", "--": "nothing"}) == [
        "1, 3: lost (33%)",
        "2, 4, 5, 6: nothing (67%)",
    ]


@pytest.mark.parametrize(
    ("columns", "row", "complaint"),
    [
        ("1-1 1-2", "AE DE", "columns: List the odds from"),
        ("1-0 2-1", "AE DE", 'columns: "1-0" is not odds'),
        ("1-1 2-1", "AE", "rows 1: It has 1 results for 2 columns"),
        ("1-1 2-1", "AE XX", 'rows 1: "XX" is not a result'),
        ("1-1 2-1", "AE *", r'rows 1: "\*" is not a result'),
    ],
)
def test_a_faulty_combat_table_is_refused(columns, row, complaint):
    with pytest.raises(Unreadable, match=complaint):
        CombatFile(columns=columns, rows=[row] * 6).table(RESULTS)


def test_a_value_that_a_scenario_gives_is_no_longer_reconstructed():
    tank = unit_chart(Kind, CHART, {"Laser Tank": {"MOVE": 3}})["laser-tank"]
    assert (tank.strength, tank.move, tank.reconstructed) == (25, 3, ())
    assert unit_chart(Kind, CHART)["laser-tank"].reconstructed == ("move",)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"mech": {}}, "unit_types, mech: There is no unit type"),
        ({"laser-tank": {"strenght": 1}}, "Did you mean strength"),
        ({"laser-tank": {"move": "far"}}, "laser-tank, move: Input should be a valid integer"),
        ({"laser-tank": {"reconstructed": ["speed"]}}, "speed is marked reconstructed"),
    ],
)
def test_a_faulty_change_to_a_unit_type_is_refused(changes, complaint):
    with pytest.raises(Unreadable, match=complaint):
        unit_chart(Kind, CHART, changes)


@pytest.mark.parametrize(
    ("second", "complaint"),
    [
        ({"id": "t1"}, r"units 2 \(t1\): Another unit has this id"),
        ({"id": "0101"}, "cannot be an id"),
        ({"id": "With"}, "cannot be an id"),
        ({"side": "c"}, "no side called"),
        ({"side": "b"}, "no b unit type"),
        ({"hex": "0303"}, "0303 is not on the map"),
    ],
)
def test_a_faulty_unit_is_refused(second, complaint):
    first = {"id": "T1", "type": "Laser Tank", "side": "A", "hex": "0101"}
    ground = Atlas({"clear": "."}).build(MapFile(columns=2, rows=2))
    tables = first, first | {"id": "T2"} | second
    with pytest.raises(Unreadable, match=complaint):
        check_units(
            [validate(UnitEntry, it, "Unit") for it in tables], ground, {"a": CHART, "b": []}
        )


def test_ids_sort_by_number():
    assert sorted(["T10", "G", "t2"], key=id_order) == ["G", "t2", "T10"]


def test_the_last_phase_leads_to_the_next_turn():
    last = SEQUENCE.moment(Start(turn=3, side="B", phase="Fire"))
    assert SEQUENCE.after(last) == Moment(4, "a", "move") == SEQUENCE.first(4)
    with pytest.raises(Unreadable, match=r"start: .*Choose from move or fire"):
        SEQUENCE.moment(Start(side="a", phase="drop"))
