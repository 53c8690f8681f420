"""Large immutable content, such as a picture or a closed turn, read only when it is needed."""

from collections.abc import Callable
from hashlib import sha256


class Blob:
    """Bytes known by their digest."""

    def __init__(self, digest: str, read: Callable[[], bytes]) -> None:
        self.digest = digest
        self.read = read

    @classmethod
    def of(cls, content: bytes) -> "Blob":
        return cls(sha256(content).hexdigest()[:32], lambda: content)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and other.digest == self.digest

    def __hash__(self) -> int:
        return hash(self.digest)
