"""Saving in the background, so that the window never waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Event

from demesne.model import Refusal
from demesne.store.codec import Snapshot
from demesne.store.errors import Conflict
from demesne.store.folder import CampaignFolder

_LULL_SECONDS = 0.2
"""Encoding holds the interpreter, so the window gets to show the change first."""


class BackgroundWriter:
    """Commits in order on one thread. Each snapshot is whole, so one still waiting gives way to a newer."""

    def __init__(self, report: Callable[[Refusal | None], None]) -> None:
        """`report` is called from that thread after each commit, with the failure or with nothing."""
        self._report = report
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._hurry = Event()
        self._latest: Future[None] | None = None

    def submit(self, folder: CampaignFolder, snapshot: Snapshot) -> None:
        if self._latest:
            self._latest.cancel()
        self._hurry.clear()
        self._latest = self._thread.submit(self._commit, folder, snapshot)

    def wait(self) -> None:
        """Raise if the latest commit failed."""
        self._hurry.set()
        if self._latest:
            self._latest.result()

    def stop(self) -> None:
        self._hurry.set()
        self._thread.shutdown()

    def _commit(self, folder: CampaignFolder, snapshot: Snapshot) -> None:
        self._hurry.wait(_LULL_SECONDS)
        try:
            try:
                folder.commit(snapshot)
            except Conflict:
                # Both versions are on disk, whatever becomes of the window before the GM has chosen.
                folder.commit_own_copy(snapshot)
                raise
        except Refusal as failure:
            self._report(failure)
            raise
        self._report(None)
