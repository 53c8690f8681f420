"""Who is at war with whom."""

from typing import Annotated

from demesne.engine import ActiveEffect, Game, Ref
from demesne.engine.params import Number
from demesne.rules.common.vocabulary import RegentRef


class War(ActiveEffect, frozen=True, kw_only=True):
    kind = "war"
    name = "War"
    public = True
    relation = "war"
    personal = True
    reads = "{regent} is at war with {enemy}"

    regent: RegentRef
    enemy: Annotated[int, Ref("Against", "regents")]
    quiet: Annotated[int, Number("Turns without fighting", 0, 10**6)] = 0


def enemies(game: Game, regent: int | None) -> set[int]:
    """Read from the stored rows: every war order asks, and loading each war would be slow."""

    def search() -> set[int]:
        wars = game.world.effects.by("kind", War.kind)
        attackers = {war.regent for war in wars if war.params["enemy"] == regent and war.regent}
        return attackers | {war.params["enemy"] for war in wars if war.regent == regent}

    return game.world.memo(("enemies", regent), search)
