"""The GM's edits."""

import pytest

from campaigns.core.errors import Refusal
from campaigns.core.events import seen_by
from campaigns.games.ogre.game import GAME
from tests.campaigns.games.ogre.positions import RIVER, Battle


@pytest.mark.parametrize(
    ("edits", "line"),
    [
        ("place defender mark v 0707", "O2 (Ogre Mark V) in 0707"),
        ("move O1 to 0909", "O1 (Ogre Mark II) in 0909"),
        (
            "set O1 treads=7 main = 0",
            "main batteries 0/1, secondary batteries 2/2, AP guns 6/6, treads 7/30",
        ),
        ("set HT1 stuck=true crewless=true; set HT1 vulcan=V1", "stuck, controlled by V1"),
        ("set HT1 carrier=V1 berth=deck", "aboard V1: on deck"),
        ("set O1 assembly=5; work O1 2", "7 of 9 turns' work"),
        ("terrain 0303 damaged town", "Damaged: 0303"),
        ("cut road 0502", "Cut: road 0502"),
        ("clear bridge 0505", "Bridges down: 0505"),
        ("add stream 0303-0304; add bridge 0303-0304", "Bridges built: 0303-0304"),
        ("add ramp 0404-0405", "Ramps built: 0404-0405"),
        ("entrenchment 0303 2; revetment 0304 large", "Large revetments: 0304"),
        ("mine attacker 0502 road", "0502: 1 hidden mine of the attacker's, on the road"),
        ("pallet attacker 0303", "0303: a hidden drone pallet"),
        ("reserve attacker 3", "3 mines and 0 pallets in reserve"),
        ("points attacker 12; remove HT1", "Attacker: 12 points"),
    ],
)
def test_the_gms_edits(edits, line):
    battle = Battle("a O1 mark-ii 0202", "a V1 vulcan 0202", "a HT1 heavy-tank 0202", ground=RIVER)
    for text in edits.split(";"):
        assert GAME.edit(battle.state, text)
    assert line in " ".join(" ".join([it.heading, *it.lines]) for it in GAME.panel(battle.view()))


def test_a_refused_edit_changes_nothing_and_hidden_ones_are_not_announced():
    battle = Battle("a O1 mark-ii 0202")
    before = GAME.dump(battle.state)
    for text in ("set O1 treads=3 main=9", "move O1 0303 0404", "terrain 0202 crater"):
        with pytest.raises(Refusal):
            GAME.edit(battle.state, text)
    assert GAME.dump(battle.state) == before
    assert seen_by("attacker", GAME.edit(battle.state, "mine defender 0303")) == []
    assert (
        GAME.edit(battle.state, "sweep 0303")[0].text
        == GAME.edit(battle.state, "sweep 0303")[0].text
    )
    assert battle.state.mines == ()


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ("set I1 squads=2", "no room"),
        ("set I1 berth=hold", "Only a Vulcan"),
        ("set L berth=hold", "no room"),
        ("set T berth=deck", "needs a carrier"),
    ],
)
def test_an_edit_keeps_to_the_limits_of_a_berth(edit, reason):
    aboard = "a I1 infantry - carrier=T", "a L light-tank - carrier=V berth=deck"
    battle = Battle("a T heavy-tank 0505", "a V vulcan 0505", *aboard)
    with pytest.raises(Refusal, match=reason):
        battle.play(f"edit {edit}")


def test_an_edit_changes_a_berth_and_otherwise_leaves_it():
    battle = Battle("a V vulcan 0505", "a I1 infantry - carrier=V berth=hold")
    assert battle.play("edit set I1 berth=deck")["I1"].berth == "deck"
    assert battle.play("edit set I1 squads=3")["I1"].berth == "deck"
