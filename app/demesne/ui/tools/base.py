"""What every map tool has."""

from demesne.geo.patch import Coverage
from demesne.ui.map.pointer import REACH, PointerHandler
from demesne.ui.map.view import MapView
from demesne.ui.session import Session


class Tool(PointerHandler):
    def __init__(self, session: Session, view: MapView) -> None:
        self.view = view
        self.session = session

    @property
    def coverage(self) -> Coverage:
        return Coverage(self.session.game.world)

    @property
    def reach(self) -> float:
        return REACH / self.view.viewport.scale
