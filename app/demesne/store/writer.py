"""Saving in the background, so that the window never waits for the disk."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from demesne.model import Refusal
from demesne.store.codec import Snapshot
from demesne.store.folder import CampaignFolder


class BackgroundWriter:
    """Commits in order on one thread. Each snapshot is whole, so one still waiting gives way to a newer."""

    def __init__(self, report: Callable[[str], None]) -> None:
        """`report` is called from that thread after each commit, with the failure or with nothing."""
        self._report = report
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._latest: Future[None] | None = None

    def submit(self, folder: CampaignFolder, snapshot: Snapshot) -> None:
        if self._latest:
            self._latest.cancel()
        self._latest = self._thread.submit(self._commit, folder, snapshot)

    def wait(self) -> None:
        """Raise if the latest commit failed."""
        if self._latest:
            self._latest.result()

    def stop(self) -> None:
        self._thread.shutdown()

    def _commit(self, folder: CampaignFolder, snapshot: Snapshot) -> None:
        try:
            folder.commit(snapshot)
        except Refusal as failure:
            self._report(str(failure))
            raise
        self._report("")
