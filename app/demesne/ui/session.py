"""What the window's parts share: the campaign, who is acting, and what is selected."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from demesne.campaign import Campaign
from demesne.engine import Game, View
from demesne.engine.planning import has_ordered
from demesne.model import ChangeSet, Refusal, World
from demesne.model.errors import Withheld
from demesne.model.snapshot import past_world
from demesne.store import Damaged, SaveFailed
from demesne.ui.busy import BusyNotices


class Retry(NamedTuple):
    """What has not been done for want of a save or a backup, and how to do it."""

    undone: str
    again: Callable[[], object]


class Session(QObject):
    changed = Signal(set)
    """The names of the tables that changed in what is shown."""
    regent_changed = Signal()
    selection_changed = Signal()
    focus_wanted = Signal(list)
    """Provinces to bring into view."""
    ordered = Signal()
    """The GM has queued an order from a form."""
    said = Signal(str, bool)
    """A message for the GM, and whether it reports a problem."""
    saved = Signal(object)
    """After each save: the Refusal that says why it failed, or None."""
    held_up = Signal(object, object)
    """The Refusal with which the folder stopped some work, and the Retry."""
    damaged = Signal(str)
    """Which of the campaign's files cannot be read."""

    def __init__(self, campaign: Campaign, working: BusyNotices) -> None:
        super().__init__()
        self.campaign, self.working = campaign, working
        self.game: Game = campaign.game
        """The game as it is shown: the real one, a past turn, or what one regent knows."""
        self.unfogged = self.game
        """The same turn, with all that the GM knows."""
        self.regent: int | None = next((regent.id for regent in self.game.world.regents), None)
        self.provinces: tuple[int, ...] = ()
        self.units: tuple[int, ...] = ()
        self.fogged = False
        self.past_turn: int | None = None
        self.is_playing = False
        """Whether a turn is being resolved, while the window only repaints."""
        self.consulted: set[tuple[int, int]] = set()
        """Each turn and regent whose steward's proposals the GM has accepted or rejected."""
        self._staged: Game | None = None
        self._records: tuple[object, World] | None = None
        campaign.listeners.append(self._follow)
        campaign.save_in_background(self.saved.emit)

    def stewarded(self) -> list[int]:
        """As a turn begins: the regents who have no orders, and whose stewards the GM has not asked."""
        game = self.campaign.game
        regents = () if game.world.clock.phase else game.world.regents
        unasked = (one.id for one in regents if one.steward and (game.turn, one.id) not in self.consulted)
        return [id for id in unasked if not has_ordered(game, id)]

    @property
    def is_live(self) -> bool:
        return self.game is self.campaign.game

    @property
    def province(self) -> int | None:
        return self.provinces[-1] if self.provinces else None

    def turns(self) -> list[int]:
        """Those with records, latest first."""
        closed = [annal.id for annal in self.campaign.world.annals if annal.id < self.game.turn]
        return [self.game.turn, *reversed(closed)]

    def records(self, turn: int) -> World:
        """The world that holds that turn's log and ledger, under the same fog as the map."""
        if turn == self.game.turn:
            return self.game.world
        world, ruleset = self.campaign.world, self.game.ruleset

        def unpack() -> World:
            if self.fogged:
                return View(Game(past_world(world, turn), ruleset), self.regent).world
            return past_world(world, turn, only={"log", "ledger"})

        key = (world.annals[turn].close, self.regent if self.fogged else 0)
        if self._records is None or self._records[0] != key:
            self._records = key, unpack()
        return self._records[1]

    def edit(self, label: str, change: Callable[[Game], object], retry: Retry | None = None) -> bool:
        """Make one undoable change, or tell the GM why it was refused."""
        return self.attempt(lambda: self.commit(label, change), retry)

    def commit(self, label: str, change: Callable[[Game], object], backup: str = "") -> None:
        """As `edit`, for a caller that shows the Refusal itself."""
        self.require_live()
        with self.working(label), self.campaign.edit(label, backup) as game:
            change(game)

    def attempt(self, work: Callable[[], object], retry: Retry | None = None) -> bool:
        try:
            work()
        except Refusal as refusal:
            if isinstance(refusal, SaveFailed) and retry:
                self.held_up.emit(refusal, retry)
            else:
                self._tell_of(refusal)
            return False
        return True

    def require_live(self) -> None:
        if self._staged:
            raise Refusal('A turn is being played back. Press "Back to the present" to change anything.')
        if not self.is_live:
            raise Refusal("This view is read-only. Go back to the GM's view of this turn to change anything.")

    def say(self, text: str) -> None:
        self.said.emit(text, False)

    def act_for(self, regent: int | None) -> None:
        if regent != self.regent:
            self.regent = regent
            if self.fogged:
                self.look(self.fogged, self.past_turn)
            self.regent_changed.emit()

    def select(self, provinces: Sequence[int], units: Sequence[int] = ()) -> None:
        if (tuple(provinces), tuple(units)) != (self.provinces, self.units):
            self.provinces, self.units = tuple(provinces), tuple(units)
            self.selection_changed.emit()

    def go_to(self, province: int | None) -> None:
        if province is not None and province in self.game.world.provinces:
            self.select([province])
            self.focus_wanted.emit([province])

    def look(self, fogged: bool, past_turn: int | None) -> None:
        """Show only what the acting regent knows, or a past turn, or both."""
        self.fogged, self.past_turn = fogged, past_turn
        with self.working("Setting out the map", fogged, past_turn is None):
            self._show(set(self.campaign.world.tables))

    def stage(self, game: Game | None, tables: set[str] | None = None) -> None:
        """Show a game of the caller's, such as a step of a replay. With None, the campaign again."""
        if game or self._staged:
            self._staged = game
            self._show(set(self.campaign.world.tables) if tables is None else tables)

    def _tell_of(self, refusal: Refusal) -> None:
        if isinstance(refusal, Damaged) and not isinstance(refusal, Withheld):
            self.damaged.emit(str(refusal))
        else:
            self.said.emit(str(refusal), True)

    def _follow(self, changes: ChangeSet) -> None:
        self._staged = None
        self._show(changes.tables())

    def _show(self, tables: set[str]) -> None:
        game = self.campaign.game
        if self.past_turn not in game.world.annals:
            self.past_turn = None
        if self.past_turn is not None:
            try:
                game = Game(past_world(game.world, self.past_turn), game.ruleset)
            except Damaged as fault:
                self.past_turn = None
                self._tell_of(fault)
        game = self._staged or game
        if self.regent not in game.world.regents:
            self.regent = next((regent.id for regent in game.world.regents), None)
        self.unfogged = game
        if self.fogged:
            game = View(game, self.regent)
        tables = tables if game is self.game else set(game.world.tables)
        self.game = game
        self.provinces = tuple(id for id in self.provinces if id in game.world.provinces)
        self.units = tuple(id for id in self.units if id in game.world.units)
        self.changed.emit(tables)
