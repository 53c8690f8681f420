"""Large immutable content, such as a picture or a closed turn, read only when it is needed."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256


class Blob:
    """Bytes known by their digest."""

    def __init__(self, digest: str, read: Callable[[], bytes]) -> None:
        self._digest = digest
        self.read = read

    @property
    def digest(self) -> str:
        return self._digest

    @classmethod
    def of(cls, content: bytes) -> "Blob":
        return cls(sha256(content).hexdigest()[:32], lambda: content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)


class PendingBlob(Blob):
    """One that another thread is still packing. Only its digest and its content wait for that."""

    def __init__(self, pack: Callable[[], bytes]) -> None:
        thread = ThreadPoolExecutor(max_workers=1)
        self._packed = packed = thread.submit(lambda: Blob.of(pack()))
        self.read = lambda: packed.result().read()
        thread.shutdown(wait=False)

    @property
    def digest(self) -> str:
        return self._packed.result().digest
