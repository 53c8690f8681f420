"""Effects that last, such as projects, stances and spells, as typed structs."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import replace

from demesne.engine.declared import Declared
from demesne.model import Effect

if TYPE_CHECKING:
    from demesne.engine.game import Game


@dataclass(frozen=True)
class Mark:
    """How an effect shows on the map: an icon in one province, or a dotted line through several."""

    icon: str
    provinces: tuple[int, ...]
    caption: str = ""
    """Written under the name of its first province, where that has no other caption."""


class Ongoing(Declared, frozen=True, kw_only=True):
    """Subclass it and list the subclass in the ruleset's `effects`.

    Fields called `regent` and `province` are indexed. Declare every field that holds an id with a
    `Ref`, so that it follows merged provinces and ends with what it refers to.
    """

    kind: ClassVar[str]
    name: ClassVar[str]
    public: ClassVar[bool] = False
    intelligence: ClassVar[bool] = False
    """Whether reports list it among what the regent's spies have learned."""

    id: int = 0
    until: int | None = None
    """The last turn that it lasts through."""

    def describe(self, game: Game) -> str:
        return self.name

    def mark(self, game: Game) -> Mark | None:
        return None

    def known_to(self, game: Game, viewer: int | None) -> bool:
        """Whether this regent, or the public, knows of it."""
        return self.public or (viewer is not None and viewer == getattr(self, "regent", None))

    def save(self, game: Game, **changes: object) -> Self:
        """Start the effect, or store changes to it."""
        changed = replace(self, **changes)
        params = changed.to_args()
        columns = {name: params.pop(name) for name in ("id", "regent", "province") if name in params}
        return replace(changed, id=game.world.put(Effect(kind=self.kind, params=params, **columns)).id)

    def end(self, game: Game) -> None:
        if effect := game.world.effects.get(self.id):
            game.world.remove(effect)

    @classmethod
    def load(cls, effect: Effect) -> Self:
        columns = {"id": effect.id, "regent": effect.regent, "province": effect.province}
        return cls.from_args({**effect.params, **{k: v for k, v in columns.items() if v is not None}})

    @classmethod
    def all(cls, game: Game, *, regent: int | None = None, province: int | None = None) -> list[Self]:
        """The effects of this class and its subclasses, oldest first."""
        kinds: dict[str, type[Self]] = game.ruleset.effects_like(cls)
        table = game.world.effects
        if province is not None:
            rows = table.by("province", province)
        elif regent is not None:
            rows = table.by("regent", regent)
        else:
            rows = sorted((row for kind in kinds for row in table.by("kind", kind)), key=lambda row: row.id)
        if not rows:
            return []
        return [kinds[r.kind].load(r) for r in rows if r.kind in kinds and regent in (None, r.regent)]
