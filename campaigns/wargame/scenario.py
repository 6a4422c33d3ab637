"""What every wargame's scenario file has."""

from typing import Generic, TypeVar

from campaigns.core.files import FileModel
from campaigns.wargame.map_files import MapFile
from campaigns.wargame.phases import Start
from campaigns.wargame.units import UnitEntry

Entry = TypeVar("Entry", bound=UnitEntry)


class BaseScenario(FileModel, Generic[Entry]):
    map: MapFile
    start: Start | None = None
    units: tuple[Entry, ...] = ()
