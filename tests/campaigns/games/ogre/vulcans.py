"""A Vulcan and its drones, for tests."""

from tests.campaigns.games.ogre.positions import Battle

VULCAN = "a V1 vulcan 0505"
SWAMP = 'terrain.swamp = "0505 0506"'


def drones(count):
    return [f"a D{n} heavy-drone 0505 vulcan=V1" for n in range(1, count + 1)]


def crew(count):
    return " ".join(["V1", *(f"D{n}" for n in range(1, count + 1))])


def working(*units, **keys):
    return Battle(*units, phase="fire", **keys)
