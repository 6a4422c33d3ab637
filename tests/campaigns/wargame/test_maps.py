import pytest
from pydantic import TypeAdapter

from campaigns.core.errors import Unreadable
from campaigns.core.files import FileModel, read_scenario
from campaigns.wargame.hexes import Direction, Hex, Hexside, labels
from campaigns.wargame.map_files import Atlas, MapFile
from campaigns.wargame.maps import HexMap

ATLAS = Atlas({"clear": ".", "forest": "f", "deep-water": "w"}, ["ridge"], ["road", "rail"])
SIZE = "columns = 4\nrows = 3\n"
VALLEY = '''
drawing = """
    . F . .

    . . w .
    - . - .
"""
terrain = { "Deep Water" = "0401, 0402" }
zones = { Camp = { centre = "0101", radius = 1 }, south = { rows = [3, 3] }, ford = ["0302"] }
sites = { "Old Mill" = "0202" }
hexsides = { ridge = ["0102-0101"] }
routes = { road = ["0101 0102 0203 0302"], rail = [["0101", "0102"]] }
'''


class Scenario(FileModel):
    map: MapFile


def build(table, atlas=ATLAS):
    return atlas.build(read_scenario(Scenario, f'game = "x"\n[map]\n{table}', "x").map)


def test_a_drawing_and_lists_make_one_map():
    valley = build(VALLEY)
    assert (valley.columns, valley.rows, len(valley.terrain)) == (4, 3, 10)
    assert valley[Hex(2, 1)] == "forest"
    assert labels(valley.having("deep-water")) == "0302 0401 0402"
    assert labels(valley.edge(Direction.SOUTH)) == "0102 0203 0302 0403"
    assert labels(valley.zone("camp")) == "0101 0102 0201 0202"
    assert labels(valley.zone("south")) == "0203 0403"
    assert valley.site("old-mill") == Hex(2, 2)
    assert valley.between(Hex(1, 2), Hex(1, 1)) == ("ridge", "road", "rail")
    assert valley.between(Hex(1, 1), Hex(2, 1)) == ()


def test_a_map_that_has_been_used_is_stored_unchanged():
    valley, adapter = build(VALLEY), TypeAdapter(HexMap)
    stored = adapter.dump_json(valley)
    assert valley.hexsides("rail") == [Hexside.parse("0101-0102")]
    assert adapter.dump_json(valley) == stored
    assert {adapter.validate_json(stored)} == {valley}


def test_changes_make_a_new_map():
    valley, side = build(VALLEY), Hexside.parse("0102-0203")
    changed = valley.with_terrain({Hex(2, 1): "clear"}).with_route("road", side, present=False)
    changed = changed.with_border("ridge", side)
    assert (changed[Hex(2, 1)], changed.between(*side)) == ("clear", ("ridge",))
    assert list(map(str, changed.hexsides("road"))) == ["0101-0102", "0203-0302"]
    assert changed.with_route("rail", side).between(*side) == ("ridge", "rail")
    assert valley == build(VALLEY)


def test_a_scenario_adds_to_one_of_the_games_maps(tmp_path, monkeypatch):
    (tmp_path / "skirmish" / "data" / "maps").mkdir(parents=True)
    (tmp_path / "skirmish" / "__init__.py").touch()
    (tmp_path / "skirmish" / "data" / "maps" / "valley.toml").write_text(VALLEY)
    monkeypatch.syspath_prepend(tmp_path)
    atlas = Atlas(ATLAS.terrain, ATLAS.hexsides, ATLAS.routes, "skirmish")
    wooded = build('base = "Valley"\nterrain = { forest = ["0101"] }', atlas)
    assert wooded == build(VALLEY).with_terrain({Hex(1, 1): "forest"})
    assert atlas.build(MapFile.model_validate("valley")) == build(VALLEY)
    with pytest.raises(Unreadable, match="Did you mean valley"):
        build('base = "../valley"', atlas)


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("columns = 4", "Give its columns and rows"),
        ("columns = 61\nrows = 2", "columns: Input should be less than or equal to 60"),
        (SIZE + 'fill = "forrest"', "fill: .*Did you mean forest"),
        (SIZE + 'terrain.forest = ["0501"]', "terrain, forest: 0501 is not on the map"),
        (SIZE + 'terrain = { forest = "0101", clear = "0101" }', "0101 is also listed as forest"),
        (SIZE + "terrain.forest = [1203]", "forest 1: Write a hex in quotes"),
        ('drawing = """..\n..."""', "Row 2 has 3 hexes, not 2"),
        ('drawing = ".x"', 'Row 1 has "x". Use "." for clear'),
        ('drawing = "--"', "no hexes"),
        ('drawing = ""', "1 to 60 rows"),
        (SIZE + "zones.far = { rows = [7, 9] }", "zones, far: It holds no hex"),
        (SIZE + 'sites.mill = "0009"', "sites, mill: 0009 is not on the map"),
        (SIZE + 'hexsides.wall = ["0101-0102"]', "no kind of hexside"),
        (SIZE + 'routes.road = ["0101 0103"]', "road 1: 0101 and 0103 are not neighbours"),
        (SIZE + 'routes.road = ["0101", "0102"]', "chain of hexes"),
    ],
)
def test_a_fault_is_named_with_its_place(table, complaint):
    with pytest.raises(Unreadable, match=f"Scenario, map.*{complaint}"):
        build(table)
