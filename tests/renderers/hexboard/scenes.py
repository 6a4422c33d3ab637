"""A busy scene for each look, which between them use everything that the looks have."""

from dataclasses import replace
from itertools import cycle

from campaigns.wargame.hexes import Hex, Hexside, labels
from campaigns.wargame.map_files import Atlas, MapFile
from campaigns.wargame.traces import Trace, TraceKind
from renderers.hexboard import (
    ARCTIC,
    BATTLEFIELD,
    MARS,
    Area,
    Army,
    Counter,
    Marker,
    Panel,
    Row,
    Scene,
)

at = Hex.parse


def hexes(text):
    return tuple(map(at, text.split()))


def ground(look, **table):
    letters = dict(zip(look.terrain, "abcdefghijklmnop", strict=False))
    return Atlas(letters, list(look.hexsides), list(look.routes)).build(MapFile(**table))


def trace(kind, side, path, label=""):
    return Trace(TraceKind(kind), side, hexes(path), label)


def empty(columns=26, rows=23, **more):
    bare = replace(mars(), map=ground(MARS, columns=columns, rows=rows))
    return replace(bare, **{"counters": (), "markers": (), "areas": (), "traces": (), **more})


def parade(look, sides, places):
    """One counter of each symbol."""
    symbols = [symbol for symbol in look.symbols if symbol != "blank"]
    return [
        Counter(hex, side, symbol, f"{symbol[0].upper()}{number}", "10-2-3")
        for number, (symbol, side, hex) in enumerate(zip(symbols, cycle(sides), places), start=1)
    ]


def mars():
    centre = at("1413")
    cliffs = {*centre.ring(8)[30:44], *hexes("1010 1818 1819 0808")}
    inclines = {*centre.ring(7)[22:], *centre.ring(9)[28:], *hexes("1011 1717 1718 1617")} - cliffs
    terrain = {"cliff": sorted(cliffs), "incline": sorted(inclines)}
    return Scene(
        MARS,
        ground(MARS, columns=26, rows=23, terrain=terrain),
        (Army("web", "Web", "14 units"), Army("un", "U.N.", "9 units")),
        "Olympica",
        "U.N. Ranged Combat Phase",
        "Turn 3",
        counters=[
            *parade(MARS, ["un", "web"], centre.ring(2)),
            *(Counter(hex, "web") for hex in hexes("1413 1413 1312 2008 1905")),
            Counter(at("1011"), "un", "heavy-infantry", "H12", "10-2-3", badges=("dust",)),
            Counter(at("1011"), "web", "infantry", "W12", "8-2-3", underground=True),
            Counter(at("1112"), "web", "infantry", "W13", "8-2-3", underground=True),
            Counter(at("1610"), "un", "lifter", "L2", "(10)-25", cargo=("heavy-infantry",)),
            Counter(at("1814"), "web", "strongpoint", "S2", "30-7-0", concealed=True),
            Counter(at("1711"), "un", "laser-tank", "T2", "25-6-2", spent=True),
        ],
        markers=[
            *(Marker(hex, "tunnel-mouth") for hex in hexes("1010 1011 1717 1818")),
            *(Marker(hex, "deep-tunnel") for hex in hexes("1111 1112 1617")),
            Marker(at("1216"), "dust"),
            Marker(at("1316"), "drop-point"),
        ],
        areas=[Area("Generator zone", centre.within(2))],
        traces=[
            trace("move", "un", "2107 2008 1908 1809 1709 1610"),
            trace("forced", "web", "1615 1715 1814"),
            trace("drop", "un", "1011"),
            trace("shot", "un", "1711 1513", "3-1: EX"),
            trace("loss", "web", "1513", "W4"),
        ],
        strengths="strength-range-move",
    )


def arctic():
    land = {Hex(c, r) for c in range(1, 25) for r in range(17 + c // 6, 23)} | {at("0815")}
    others = {
        "oilfield": hexes("0420 0721 1021 1322 1621"),
        "destroyed-oilfield": hexes("0919"),
        "mud": hexes("0819 1120"),
        "water": hexes("1016 1116 1217 0512"),
    }
    land -= {hex for listed in others.values() for hex in listed}
    convoy = ["command-sled", "missile-sled", *["armored-sled", "sled-transport"] * 8]
    return Scene(
        ARCTIC,
        ground(ARCTIC, columns=24, rows=22, terrain={"tundra": sorted(land), **others}),
        (Army("esa", "ESA"), Army("us", "US")),
        "Ice War",
        "ESA Movement Phase, as the ESA sees it",
        "Turn 5",
        counters=[
            *parade(ARCTIC, ["us", "esa"], at("1017").ring(3)),
            *(
                Counter(at("1210"), "esa", symbol, f"S{number}", "2-4", concealed=True)
                for number, symbol in enumerate(convoy, start=1)
            ),
            Counter(at("1018"), "esa", "sled-transport", "ST-a", "2-4", cargo=("infantry", "")),
            Counter(at("0819"), "esa", "armored-sled", "AS2", "5-4", badges=("stuck", "located")),
            Counter(at("1021"), "us", "tank", "T3", "6-3", badges=("out-of-command",)),
        ],
        markers=[Marker(at("1221"), "deadhorse", "Deadhorse"), Marker(at("1407"), "last-seen")],
        traces=[
            trace("search", "us", labels(at("1808").within(1))),
            trace("move", "esa", "1407 1307 1308 1309 1210"),
            trace("missile", "us", "0512"),
            trace("track", "us", "1210", "Stopped"),
            trace("missile", "esa", "1210 0919", "Hit"),
        ],
    )


def record_sheet(title, treads):
    rows = (
        Row("Main battery", "4/3 D4", 0, 1),
        Row("Secondary battery", "3/2 D3", 3, 4),
        Row("Missiles", "6/5 D3", 1, 2),
        Row("Antipersonnel", "1/1 D1", 8, 8),
        Row("Treads", f"{treads} left, move 2", treads, 45),
    )
    return Panel(title, rows, "attacker", "ogre")


def battlefield(columns=15):
    terrain = {
        "crater": "0303 1104 0607",
        "town": "0810 0910 0811",
        "damaged-town": "0911",
        "rubble": "1011",
        "forest": "0409 0410 0509 0510 0310",
        "damaged-forest": "0511",
        "swamp": "1208 1308 1209",
        "water": "0114 0215 0314 0415 0514 0615 0714 0815 0914 0915 1015 1016",
        "beach": "1114 1115",
    }
    road = "0801 0802 0803 0804 0805 0806 0807 0808 0809 0810 0811 0812 0712 0713 0714 0715 0716"
    side = Hexside.parse
    return Scene(
        BATTLEFIELD,
        ground(
            BATTLEFIELD,
            columns=columns,
            rows=22,
            terrain=terrain,
            hexsides={
                "ridge": "1212-1213 1213-1312 1312-1313 0305-0306 0306-0406",
                "stream": "0708-0709 0709-0809 0808-0809 0809-0908 0908-0909 0909-1009",
            },
            routes={
                "road": [road, "0810 0910 1011 1111 1212 1311", "0812 0912 0913 0914"],
                "rail": ["0112 0212 0312 0413 0414 0415 0416 0417"],
            },
        ),
        (Army("attacker", "Attacker"), Army("defender", "Defender")),
        "Ogre: River Crossing",
        "Defender's Movement Phase",
        "Turn 12",
        counters=[
            *parade(
                BATTLEFIELD,
                ["attacker", "defender"],
                hexes("0219") + at("0919").within(3)[:19] + at("0505").ring(1),
            ),
            *(Counter(at("0910"), "defender", "infantry", f"I{n}", "1/1 D1") for n in range(3)),
            Counter(at("0612"), "attacker", "ogre", "O1", "Mk III"),
            Counter(at("0612"), "defender", "gev", "G1", "2/2 D2", badges=("disabled",)),
            Counter(at("1110"), "defender", "heavy-tank", "H1", "4/2 D3", cargo=("infantry",)),
        ],
        markers=[
            Marker(at("0807"), "road-cut"),
            Marker(at("0212"), "rail-cut"),
            Marker(at("0415"), "bridge-cut"),
            Marker(side("0913-0914"), "ramp"),
            Marker(at("0713"), "mine"),
            Marker(at("1110"), "mine"),
            Marker(at("0513"), "detected-mine"),
            Marker(at("0910"), "entrenchment"),
            Marker(at("0710"), "entrenchment"),
            Marker(at("1110"), "revetment"),
            Marker(at("0610"), "small-revetment"),
            Marker(at("0609"), "work"),
        ],
        selected=hexes("1110"),
        reach=hexes("1109 1010 1111 1210 1211 1112 1212 1310"),
        risky=hexes("1209 1011"),
        targets=hexes("0612"),
        panels=[record_sheet("O1: Ogre Mark III", 28), record_sheet("O2: Ogre Mark III", 17)],
    )
