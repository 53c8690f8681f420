"""The one way to change a campaign: validate, save, remember for undo, and tell the views."""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import msgspec

from demesne.campaign.side_files import drop_unreadable, name_side_files
from demesne.engine import ActiveEffect, Game
from demesne.engine.consequences import tell_of_removals
from demesne.engine.rulings import file_answer
from demesne.engine.stewards import give_orders, idle_regents
from demesne.engine.turn import Stop, play, waiting_form
from demesne.model import Answer, ChangeSet, Entity, Refusal, World
from demesne.model.garbage import collect_seldom
from demesne.model.integrity import faults
from demesne.render.colours import settle_colours
from demesne.rules import load_ruleset
from demesne.store import CampaignFolder, Conflict, Damaged, SaveFailed
from demesne.store.backups import back_up, recover_last_saves, set_aside, set_aside_database
from demesne.store.codec import Snapshot, validate
from demesne.store.writer import BackgroundWriter

T = TypeVar("T")

_UNDO_STEPS = 200
_UNDO_CHANGES = 300_000
"""Bounds the memory that a long evening of large turns can hold."""


class Step(NamedTuple):
    label: str
    changes: ChangeSet


def read_game(path: Path) -> Game:
    """The campaign as last saved, to read. It works beside an open window."""
    return _load(CampaignFolder(path))


def on_saved(path: Path, work: Callable[..., T], *arguments: object) -> T:
    """For another process, which is handed the folder because a game does not pickle."""
    collect_seldom()
    return work(read_game(path), *arguments)


class Campaign:
    """A locked campaign. Use it as a context manager, or call `close`."""

    def __init__(self, folder: CampaignFolder, game: Game) -> None:
        self.folder = folder
        self.game = game
        self.listeners: list[Callable[[ChangeSet], None]] = []
        self.done: deque[Step] = deque(maxlen=_UNDO_STEPS)
        self.undone: list[Step] = []
        self._writer: BackgroundWriter | None = None

    @classmethod
    def create(cls, path: Path, game: Game) -> Self:
        _validate(game.world, [row for table in game.world.tables.values() for row in table])
        campaign = cls(CampaignFolder(path), game)
        with campaign.folder.creating():
            campaign.save()
            campaign.back_up("at the start")
        return campaign

    @classmethod
    def open(cls, path: Path) -> Self:
        folder = CampaignFolder(path)
        folder.require_campaign()
        folder.lock()
        try:
            campaign = cls(folder, _load(folder))
            recover_last_saves(folder)
            if folder.migrated:
                back_up(folder, "before an upgrade")
        except BaseException:
            folder.unlock()
            raise
        return campaign

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def world(self) -> World:
        return self.game.world

    @contextmanager
    def edit(self, label: str, backup: str = "") -> Iterator[Game]:
        """One undo step and one commit. If the block raises, nothing has changed.

        `backup` labels a backup of how things stood, which is taken if anything changes.
        """
        if backup:
            self.flush()
        with self.world.atomic() as start:
            with self.world.recording() as changes:
                yield self.game
                tell_of_removals(self.game, start)
                if self.world.regents.by("colour", "") and self.world.changes_since(start):
                    settle_colours(self.world)
            if not changes.changes:
                return
            _validate(self.world, [change.after for change in changes.changes if change.after])
            if backup:
                back_up(self.folder, backup)
            self.save()
        self.done.append(Step(label, changes))
        self.undone.clear()
        while len(self.done) > 1 and sum(len(step.changes.changes) for step in self.done) > _UNDO_CHANGES:
            self.done.popleft()
        self._notify(changes)

    def undo(self) -> None:
        if self.done:
            self.undone.append(self.done.pop())
            self._replay(self.undone[-1].changes.inverted())

    def redo(self) -> None:
        if self.undone:
            self.done.append(self.undone.pop())
            self._replay(self.done[-1].changes)

    def resolve(
        self,
        until: Stop = "turn",
        accept_proposals: bool = False,
        answer: Answer | None = None,
        stewards: bool = False,
        progress: Callable[[str, float], None] = lambda phase, share: None,
        stewarded: Collection[int] = (),
        waits_for_the_table: bool = False,
    ) -> None:
        """Play on, after answering the ruling that the turn waits for, if an answer is given.

        Stewards first give orders for the `stewarded` who have none, or with `stewards` for all such.
        """
        turn = self.game.turn
        label = f"Resolve turn {turn}" if until == "turn" else f"Play a {until} of turn {turn}"
        backup = nullcontext() if self.world.clock.phase else self._backing_up(f"before turn {turn}")
        self.game.accepts_proposals, self.game.waits_for_the_table = accept_proposals, waits_for_the_table
        try:
            with self.edit(label) as game, backup:
                if answer is not None:
                    file_answer(game.world, answer)
                if stewards or stewarded:
                    idle = [id for id in idle_regents(game) if stewards or id in stewarded]
                    give_orders(game, idle, partial(progress, "Stewards"))
                play(game, until, progress=progress)
        finally:
            self.game.accepts_proposals = self.game.waits_for_the_table = False

    def back_up(self, label: str) -> None:
        self.flush()
        back_up(self.folder, label)

    def lost(self) -> str:
        """What the last save or backup found no sound copy of, and so lacks."""
        return name_side_files(self.world, set(self.folder.side_files.lost))

    def overrule_conflict(self) -> None:
        """Save this version in place of another program's, which becomes a backup."""
        with suppress(SaveFailed):
            self.flush()
        set_aside_database(self.folder)
        self.save()
        self.flush()

    def yield_to_conflict(self) -> None:
        """Make this version a backup, if the other program's is whole. The campaign is then to be closed."""
        try:
            read_game(self.folder.path)
        except Damaged as fault:
            raise Refusal(f"The other version cannot be opened, or has not all arrived. {fault}") from fault
        try:
            self.flush()
        except Conflict:
            set_aside(self.folder, self.folder.own_copy)
        self.close()

    def save_in_background(self, report: Callable[[Refusal | None], None]) -> None:
        """From now on a failed save keeps the work in memory, and is reported from another thread."""
        self._writer = BackgroundWriter(report)

    def save(self) -> None:
        if self._writer:
            self._writer.submit(self.folder, Snapshot.of(self.world))
        else:
            self.folder.commit(Snapshot.of(self.world))

    def flush(self) -> None:
        """Wait until everything is on disk, saving again if the last save failed or has been spoilt."""
        if self._writer:
            with suppress(SaveFailed):
                self._writer.wait()
                if self.folder.is_as_saved():
                    return
            self.save()
            self._writer.wait()

    def move_to(self, path: Path) -> list[str]:
        """Save in a new folder and carry on there. It says what only the old one held, and has lost."""
        folder = CampaignFolder(path)
        with folder.creating(), self.world.recording() as changes:
            lost = drop_unreadable(self.world)
            folder.commit(Snapshot.of(self.world))
        self.folder.unlock()
        self.folder.side_files.fallback = folder.side_files
        self.folder = folder
        if lost:
            self.done.clear()
            self.undone.clear()
        self.save()
        self._notify(changes)
        return [f"{name.capitalize()} could not be read from the old folder." for name in lost]

    def close(self) -> None:
        if self._writer:
            self._writer.stop()
            self._writer = None
        self.folder.unlock()

    @contextmanager
    def _backing_up(self, label: str) -> Iterator[None]:
        """Back up what is on disk while the block, which must not save, runs. It raises if that fails."""
        self.flush()
        with ThreadPoolExecutor(max_workers=1) as thread:
            backup = thread.submit(back_up, self.folder, label)
            yield
            backup.result()

    def _replay(self, changes: ChangeSet) -> None:
        self.world.apply(changes)
        self.save()
        self._notify(changes)

    def _notify(self, changes: ChangeSet) -> None:
        for listener in self.listeners:
            listener(changes)


def _load(folder: CampaignFolder) -> Game:
    world = folder.load()
    game = Game(world, load_ruleset(world.settings.ruleset))
    try:
        game.figures_under(world.settings.house_rules)
        ActiveEffect.all(game)
        if folder.migrated and world.clock.ruling:
            _ask_again(game)
    except Refusal as fault:
        raise folder.damaged(str(fault)) from fault
    return game


def _ask_again(game: Game) -> None:
    """An upgrade leaves answers without their keys. Each goes to the question that it was given to."""
    world, answers = game.world, game.world.clock.answers
    world.update(world.clock, answers=())
    for answer in (*answers, None):
        need = waiting_form(game)
        world.update(world.clock, ruling=need.rulings[0] if need else None)
        if answer and need:
            file_answer(world, answer)


def _validate(world: World, entities: list[Entity]) -> None:
    try:
        validate(entities)
    except (msgspec.MsgspecError, UnicodeError) as error:
        raise Refusal(f"This cannot be stored: {error}.") from error
    for fault in faults(world, entities):
        raise Refusal(f"This would damage the campaign: {fault}.")
