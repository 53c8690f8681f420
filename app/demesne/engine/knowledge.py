"""The one record of what a regent has found out. All espionage writes it, and their view reads it."""

from collections.abc import Iterable
from typing import Annotated

from demesne.engine.effects import ActiveEffect
from demesne.engine.game import Game
from demesne.engine.params import Flag, Ref, Text
from demesne.model import Holding, Route

Found = Annotated[tuple[int, ...], Ref("Holdings found", "holdings", many=True, hidden=True)]


class Dossier(ActiveEffect, frozen=True, kw_only=True):
    """The latest report on one topic, and all the secret things found while looking into it."""

    kind = "dossier"
    name = "Spies' report"

    regent: Annotated[int, Ref("Regent", "regents")]
    topic: Annotated[str, Text("Topic")]
    province: Annotated[int | None, Ref("Province", "provinces")] = None
    about: Annotated[int | None, Ref("About", "regents")] = None
    report: Annotated[str, Text("Report", long=True)] = ""
    turn: int = 0
    holdings: Found = ()
    routes: Annotated[tuple[int, ...], Ref("Routes found", "routes", many=True, hidden=True)] = ()
    """Known to pass through the province."""
    in_full: Annotated[bool, Flag("Knows levels and routes' ends there")] = False

    def describe(self, game: Game) -> str:
        when = f", turn {self.turn}" if self.turn else ""
        return f"{self.heading(game)}{when}: {self.report or 'Nothing was found.'}"

    def heading(self, game: Game) -> str:
        subject = game.regent_name(self.about) if self.about else game.province_name(self.province or 0)
        return f"{self.topic} {subject}"

    def concerns(self, game: Game) -> set[int]:
        return {self.regent}


def learn(
    game: Game,
    regent: int,
    topic: str,
    findings: Iterable[str],
    *,
    province: int | None = None,
    about: int | None = None,
    secrets: Iterable[Holding | Route] = (),
    in_full: bool = False,
) -> None:
    """File a report on a province or a regent. `topic` leads up to their name, as in "The court of"."""
    found = [thing for thing in secrets if thing.secret and thing.regent != regent]
    fresh = Dossier(regent=regent, topic=topic, province=province, about=about)
    filed = (one for one in Dossier.all(game, regent=regent) if one.topic == topic)
    dossier = next((one for one in filed if (one.province, one.about) == (province, about)), fresh)
    known = {
        table: tuple(sorted({*getattr(dossier, table), *(one.id for one in found if one.table == table)}))
        for table in ("holdings", "routes")
    }
    report = " ".join(f"{line.rstrip('.')}." for line in findings)
    dossier = dossier.save(game, report=report, turn=game.turn, in_full=in_full or dossier.in_full, **known)
    game.tell(Dossier.kind, dossier.describe(game), regent=regent, province=province, about=[dossier.row()])


def knows_of(game: Game, regent: int, thing: Holding | Route) -> bool:
    if not thing.secret or thing.regent == regent:
        return True
    return any(thing.id in getattr(dossier, thing.table) for dossier in Dossier.all(game, regent=regent))
