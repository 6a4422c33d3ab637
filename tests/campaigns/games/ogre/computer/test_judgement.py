"""The computer's choices in small positions."""

from random import Random

import pytest

from campaigns.games.ogre.game import GAME
from campaigns.games.ogre.rules.movement.moves import Move
from campaigns.wargame.dilemmas import Dilemma
from campaigns.wargame.hexes import Hex
from tests.campaigns.games.ogre.positions import ROAD, Battle

POST = "d CP command-post 0601"


def raid(*units, **keys):
    return Battle(POST, *units, alone=True, **keys)


def chosen(battle, seed=0):
    return str(GAME.computer_order(battle.view(), Random(seed)))


def played(battle):
    """The orders of a phase, up to `done`."""
    orders, moment = [], battle.state.moment
    while battle.state.moment == moment and not battle.result:
        orders.append(chosen(battle))
        battle.play(f"{battle.acting}: {orders[-1]}")
    return orders


def test_a_missile_goes_at_a_howitzer_and_none_at_a_gev():
    battle = raid("a O mark-iii 0615", "d G gev 0619", "d H howitzer 0610", phase="fire")
    assert played(battle) == ["attack H with O.missile", "done"]


def test_the_last_missile_is_kept_for_the_post():
    for hex, order in (("0615", "done"), ("0606", "attack CP with O.missile")):
        battle = raid(f"a O mark-iii {hex} missile=1", "d T missile-tank 0611", phase="fire")
        assert chosen(battle) == order


def test_an_ogre_takes_the_move_that_brings_the_post_in_range():
    battle = raid("a O mark-iii 0609", "d T heavy-tank 0612 disabled=true")
    played(battle)
    assert battle["O"].hex == Hex.parse("0606")


def test_the_defence_shoots_off_the_missile_that_would_reach_the_post():
    tanks = [f"d T{n} heavy-tank {hex}" for n, hex in enumerate(["0610", "0611", "0510", "0710"])]
    ogre = "a O mark-iii 0609 missile=1 main=0 secondary=0 ap=0 treads=32"
    assert chosen(raid(ogre, *tanks, side="defender", phase="fire")).startswith("attack O missile")


def test_the_defence_fires_at_treads_when_they_will_stop_the_ogre():
    ogre = "a O mark-iii 0612 missile=0 treads=4"
    battle = raid(ogre, "d T heavy-tank 0613", side="defender", phase="fire")
    assert chosen(battle) == "attack O treads with T"


@pytest.mark.parametrize("seed", range(3))
def test_a_gev_runs_to_where_the_ogre_is_not_going(seed):
    battle = raid("a O mark-iii 0612", "d G gev 0812", side="defender", phase="second-move")
    battle.play(f"defender: {chosen(battle, seed)}")
    assert battle["G"].hex.distance(Hex.parse("0609")) > 3


def test_a_lone_tank_waits_for_the_rest_of_the_defence():
    rest = [f"d R{n} heavy-tank 0{n}05" for n in range(3, 9)]
    battle = raid("a O mark-iii 0619", "d T heavy-tank 0614", *rest, side="defender")
    played(battle)
    assert battle["T"].hex.distance(battle["O"].hex) > 2


def test_it_keeps_off_a_road_on_which_the_enemy_may_have_laid_mines():
    def mined_hexes_entered(mines):
        army = f'defender = {{ mines = {mines}, deploy = ["north"] }}'
        ground = f"{ROAD}\nzones.north = {{ rows = [1, 7] }}"
        battle = Battle(
            "a T heavy-tank 0509", "d I infantry 0501", alone=True, more=army, ground=ground
        )
        return battle.do(chosen(battle), tap=False).count("→ 0507")

    assert (mined_hexes_entered(0), mined_hexes_entered(20)) == (1, 0)


def test_it_finishes_a_phase_that_a_person_began_with_the_last_unit():
    battle = raid("a O mark-iii 0611", "d T heavy-tank 0606", "d U gev 0706", side="defender")
    assert chosen(battle.play("defender: move U 0710")).startswith("move T")


def test_the_defence_spends_everything_and_puts_its_post_on_the_last_row():
    battle = Battle(text=GAME.scenarios["mark-iii-attack"])
    played(battle)
    assert sum(unit.worth for unit in battle.state.units.values() if unit.bought) == 12 * 6 + 20 * 2
    assert battle["CP"].hex.row == 1


def test_a_dilemma_with_no_options_does_not_stop_the_computer(monkeypatch):
    units = ("a A heavy-tank 0505", "a B heavy-tank 0506", "d T howitzer 0101")
    battle = Battle(*units, alone=True, options="stacking = 1").play("attacker: move B 0505")
    monkeypatch.setattr(Move, "dilemma", lambda order, view: Dilemma("There is no way."))
    battle.play(f"attacker: {chosen(battle)}")
    assert battle.at("A") != battle.at("B")
