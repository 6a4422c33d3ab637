from campaigns.core.events import BOARD, PUBLIC, Subject
from campaigns.games.ogre.model.chart import CHART
from campaigns.wargame.hexes import Hex
from renderers import draw
from renderers.ogre.scene import scene
from tests.campaigns.games.ogre.positions import RIVER, Battle
from tests.renderers.checks import assert_postable


def marks(battle, viewer):
    return {(str(it.at), it.kind) for it in scene(battle.view(viewer), BOARD).markers}


def test_only_the_owner_sees_hidden_mines_and_pallets():
    battle = Battle("d L1 pallet 0303 hidden=true", more='mines = [{ hex = "0404" }]')
    assert marks(battle, "defender") == {("0404", "mine")}
    assert marks(battle, "attacker") == marks(battle, PUBLIC) == set()
    hidden = [
        [it.hex for it in scene(battle.view(viewer), BOARD).counters if it.concealed]
        for viewer in ("defender", "attacker")
    ]
    assert hidden == [[Hex(3, 3)], []]


def test_damage_and_works_appear_as_they_happen():
    units = ("a I1 infantry 0504", "a I2 infantry 0502", "a E1 combat-engineer 0303")
    battle = Battle(*units, ground=RIVER, phase="fire")
    battle.do("attack 0505 bridge with I1")
    battle.do("attack 0502 road with I2")
    battle.do("task entrench with E1", dice=[6])
    wanted = {("0505", "bridge-cut"), ("0502", "road-cut"), ("0303", "entrenchment")}
    assert marks(battle, PUBLIC) == wanted


def test_the_record_sheet_shows_what_is_left():
    (sheet,) = scene(Battle("a O1 mark-iii 0505 treads=30 secondary=1").view(PUBLIC), BOARD).panels
    assert [(row.label, row.left, row.total) for row in sheet.rows] == [
        ("Main", 1, 1),
        ("Secondary", 1, 4),
        ("AP", 8, 8),
        ("Missiles", 2, 2),
        ("Treads", 30, 45),
    ]


def test_a_selected_unit_shows_its_reach_then_its_targets():
    battle = Battle("a I1 infantry 0505", "d G1 gev 0506", "d G2 gev 0509")
    moving = scene(battle.view(), Subject("unit", "I1"))
    assert set(moving.reach) == set(Hex(5, 5).within(2)) - {Hex(5, 5), Hex(5, 6), Hex(5, 7)}
    battle.skip_to("attacker", "fire")
    assert scene(battle.view(), Subject("unit", "I1")).targets == [Hex(5, 6)]


def test_every_kind_of_unit_can_be_drawn():
    units = [f"a U{n} {type} {n % 12 + 1:02}{n // 12 + 1:02}" for n, type in enumerate(CHART)]
    for picture in draw("ogre", Battle(*units).view(PUBLIC), Subject("board", "u3")):
        assert_postable(picture, kibibytes=600)
