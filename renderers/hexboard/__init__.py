"""The one renderer of hex boards: a game describes a `Scene`, and `picture` frames and draws it.

The names that each look knows (a game adds its own with `Look.extended`):

MARS
    terrain: clear incline cliff
    symbols: heavy-infantry light-infantry laser-tank lifter boar infantry strongpoint generator
        dummy
    markers: tunnel-mouth drilled-mouth deep-tunnel dust drop-point
    badges: dust compelled
ARCTIC
    terrain: ice tundra water mud oilfield destroyed-oilfield
    symbols: tank infantry outpost hovercraft recon-sled vertol recon-satellite orbital-platform
        missile command-sled missile-sled sled-transport armored-sled hovercraft-transport
        armored-hovercraft light-hovercraft
    markers: deadhorse oilfield destroyed-oilfield last-seen
    badges: stuck located out-of-command
BATTLEFIELD
    terrain: clear crater town forest swamp water beach rubble damaged-town damaged-forest
    hexsides: ridge stream; routes: road rail (drawn as a bridge over a stream or water)
    symbols: heavy-tank missile-tank light-tank superheavy howitzer mobile-howitzer gev light-gev
        gev-pc missile-crawler truck hovertruck infantry marine heavy-weapons-team
        marine-heavy-weapons-team combat-engineer marine-engineer command-post mobile-command-post
        light-artillery-drone pallet heavy-drone ogre ninja vulcan
    markers: mine detected-mine entrenchment revetment small-revetment road-cut rail-cut work
        and, at a hex or a hexside, bridge bridge-cut ramp
    badges: disabled stuck submerged working towed empty entrenched
"""

from renderers.hexboard.board import picture
from renderers.hexboard.look import ARCTIC, BATTLEFIELD, MARS, Look
from renderers.hexboard.scene import Area, Army, Counter, Marker, Panel, Row, Scene

__all__ = [
    "ARCTIC",
    "BATTLEFIELD",
    "MARS",
    "Area",
    "Army",
    "Counter",
    "Look",
    "Marker",
    "Panel",
    "Row",
    "Scene",
    "picture",
]
