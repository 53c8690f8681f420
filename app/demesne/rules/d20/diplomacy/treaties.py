"""What alliances and trade agreements mean in these rules, and the deeds short of war that break them."""

from collections.abc import Iterable, Iterator

from demesne.engine import Action, Clause, Game, Modifier
from demesne.model import Order
from demesne.rules.common.diplomacy import clauses
from demesne.rules.common.diplomacy.bargains import Propose

_JOINT_TRADE = ("trade_route", "sea_trade_route", "trade_chain", "trade_service")


class Alliance(clauses.Alliance, frozen=True, kw_only=True):
    """Break Treaty ends it, like any other."""

    ended_by = ""


class TradePact(clauses.TradePact, frozen=True, kw_only=True):
    def modifiers(self, game: Game, order: Order, action: Action) -> Iterator[Modifier]:
        if action.id in _JOINT_TRADE and {order.regent, *action.named("regents")} == set(self.parties):
            yield Modifier("trade agreement", game.terms(Propose).whole("trade_bonus"))


AGAINST_RAIDS: tuple[type[Clause], ...] = (clauses.Peace, Alliance, TradePact)
AGAINST_BANS: tuple[type[Clause], ...] = (TradePact,)


def promises(
    game: Game, regent: int, victims: Iterable[int | None], kinds: tuple[type[Clause], ...]
) -> list[Clause]:
    """The regent's clauses of those kinds with any of the victims."""
    others = set(victims) - {regent}
    return [one for one in Clause.binding(game, regent) if isinstance(one, kinds) and others & {*one.parties}]


def breach_notes(game: Game, broken: Iterable[Clause]) -> tuple[str, ...]:
    return tuple(f"It breaks this: {clause.describe(game)}." for clause in broken)


def break_faith(game: Game, regent: int, broken: Iterable[Clause], how: str) -> None:
    """They stay in force: it is for the injured side to end them."""
    for clause in broken:
        clause.breach(game, regent, how)
