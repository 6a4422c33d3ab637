"""What the hex wargames share.

| Module | Gives |
|---|---|
| `game` | `Wargame`, the base of a game's own class |
| `gate` | `WargameOrder`: whose turn it is, in which phase, and what is being asked |
| `play` | `BasePlay`, in which an order's `Effect` changes the state and tells of it |
| `agenda`, `standing` | Questions to the waiting side, and its answers given in advance |
| `blanks`, `edits` | Hexes, paths and units in orders; the GM's common edits |
| `screens` | The menus and offers of moving and attacking; `Markup`, which writes on a picture |
| `scenario` | `BaseScenario` |
| `hexes` | `Hex` and `Hexside`: neighbours, distance, rings and lines |
| `paths` | `reach`: every place that a unit can get to, each by its safest way |
| `dilemmas` | `Dilemma`: the private question when a secret makes the usual way a bad one |
| `maps` | `HexMap`, the ground as a value to keep in states and views |
| `map_files` | `MapFile`, a scenario's `[map]`, and `Atlas`, which makes it a `HexMap` |
| `units` | `UnitType` and `unit_chart`; `UnitEntry`, one of a scenario's `[[units]]` |
| `combat` | `CombatTable`: odds columns, shifts, and each result's chance |
| `phases` | `TurnSequence`, the `Moment` that a game is at, and a scenario's `Start` |
| `secrets` | Who sees a side's secrets, and face-down counters |
| `traces` | `Trace`: a path, shot or loss, for a view to hold and a picture to show |

A game's scenario is a `FileModel` made of these parts:

>>> from campaigns.core.files import FileModel, read_scenario
>>> from campaigns.wargame.hexes import Hex
>>> from campaigns.wargame.map_files import Atlas, MapFile
>>> from campaigns.wargame.paths import Step, reach
>>> from campaigns.wargame.phases import Phase, Start, TurnSequence
>>> from campaigns.wargame.units import UnitEntry, check_units
>>> class Scenario(FileModel):
...     map: MapFile
...     start: Start | None = None
...     units: tuple[UnitEntry, ...] = ()
>>> scenario = read_scenario(Scenario, '''
... game = "skirmish"
... start = { side = "red", phase = "move" }
... map = { columns = 4, rows = 3, terrain = { marsh = ["0202"] } }
... units = [{ id = "T1", type = "Tank", side = "red", hex = "0102" }]
... ''', "skirmish")
>>> ground = Atlas(terrain={"clear": ".", "marsh": "m"}).build(scenario.map)
>>> check_units(scenario.units, ground, {"red": ["tank"], "blue": ["tank"]})
>>> sequence = TurnSequence(Phase("red", "move", "Movement"), Phase("blue", "move", "Movement"))
>>> sequence.after(sequence.moment(scenario.start))
Moment(turn=1, side='blue', phase='move')

Its rules of movement are one function, from which come reach, menus and the path to a hex:

>>> def steps(here, spent):
...     for there in ground.neighbours(here):
...         yield Step(there, cost=1, risk=1 if ground[there] == "marsh" else 0)
>>> reach(Hex(1, 2), 2, steps)[Hex(3, 2)].path
(Hex('0203'), Hex('0302'))

Its renderer turns its view into a `renderers.hexboard.Scene`.
"""
