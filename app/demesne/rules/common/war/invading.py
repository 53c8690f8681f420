"""One order that marches, fights whoever is there, and then occupies or besieges."""

from collections.abc import Sequence
from dataclasses import replace as amend
from typing import Annotated, Any, NamedTuple, Self

from msgspec.structs import replace

from demesne.engine.action import Action, Attempt
from demesne.engine.checks import Outcome
from demesne.engine.conditions import relied_on
from demesne.engine.execution import quote_order
from demesne.engine.game import Game
from demesne.engine.params import Ref
from demesne.engine.quote import Quote
from demesne.model import Order, Refusal
from demesne.rules.common.land.holdings import land
from demesne.rules.common.vocabulary import OwnTroops, PathRef, Waypoints
from demesne.rules.common.war.declarations import WAR, DeclareWar, Manoeuvre, WarMoves, defenders
from demesne.rules.common.war.enemies import enemies
from demesne.rules.common.war.fighting import Attack
from demesne.rules.common.war.occupation import Occupy
from demesne.rules.common.war.sieges import Besiege
from demesne.rules.common.war.territory import castellan, holder
from demesne.rules.common.war.war_marches import ONLY_MARCHES

DOMAIN = ("domain",)


class _Part(NamedTuple):
    """One of the ruleset's own orders, as the invasion gives it."""

    action: Action
    attempt: Attempt

    @property
    def quote(self) -> Quote:
        return self.attempt.quote

    def apply(self, game: Game) -> str:
        return self.action.apply(game, self.attempt)


class Invade(Manoeuvre, frozen=True, kw_only=True):
    id = "invade"
    name = "Invade"
    help = "March on a province, fight any enemy in the field, and then occupy it and besiege its castle."
    wordings = (
        "Invade|Conquer|Retake|Liberate {to} with {units}",
        "Invade|Conquer|Retake|Liberate {to} {units}",
    )
    clauses = ("via|through {via}",)
    example = "Invade Birch with everything in Alder"
    news = "{regent} invades {to}. {result}"
    kind = WAR
    group = "Armies"
    icon = "sword-cross"
    on = "units"
    public = True

    units: OwnTroops
    to: Annotated[int, Ref("Province", "provinces")]
    via: Waypoints = ()
    path: PathRef = ()

    def is_war_move(self, game: Game, order: Order) -> bool:
        return True

    def where(self, game: Game) -> int | None:
        return self.to

    def enemy(self, game: Game, regent: int) -> int | None:
        """Whoever holds the province; or in the regent's own, an enemy who stands there."""
        province = game.world.provinces[self.to]
        present = [unit.regent for unit in defenders(game, regent, province)]
        keeper = castellan(game, province) if castellan(game, province) in enemies(game, regent) else None
        return next((id for id in (holder(province), *present, keeper) if id not in (None, regent)), None)

    def prelude(self, game: Game, order: Order, earlier: Sequence[Order]) -> Action | None:
        """A war that is under way is pressed on, as war moves come only with a declaration.

        A conditional invasion cannot know its enemy beforehand, and takes the declaration's action itself.
        """
        enemy = self.enemy(game, order.regent)
        has_declared = any(issubclass(game.actions.get(one.action, Action), DeclareWar) for one in earlier)
        if enemy is None or enemy not in enemies(game, order.regent) or has_declared or order.is_conditional:
            return None
        return DeclareWar(enemy, is_renewal=True) if self.kind == WAR else None

    def settle(self, game: Game, order: Order) -> Self:
        with game.world.trial():
            self._gain_war_moves(game, order)
            march = self._march(game, order, afresh=True)
        return replace(self, path=march.quote.path if march else ())

    def quote(self, game: Game, order: Order) -> Quote:
        with game.world.trial():
            self._gain_war_moves(game, order)
            return self._quote(game, order)

    def _gain_war_moves(self, game: Game, order: Order) -> None:
        """It only presses on a war, and never begins one."""
        if self.kind == WAR and order.slots == DOMAIN and not WarMoves.all(game, regent=order.regent):
            moves = game.terms(DeclareWar).whole("war_moves")
            WarMoves(regent=order.regent, moves=moves, until=game.turn).save(game)

    def needs_own_action(self, game: Game, order: Order) -> bool:
        follows = any(isinstance(game.action_of(one), DeclareWar) for one in relied_on(game, order))
        return order.is_conditional and not follows

    def _quote(self, game: Game, order: Order) -> Quote:
        province, enemy = land(game, self.to), self.enemy(game, order.regent)
        if enemy is None:
            raise Refusal(f"No other regent holds {province.name}. March there instead.")
        if enemy not in enemies(game, order.regent):
            reason = f"Declare war on {game.regent_name(enemy)} first."
            return Quote(refusals=(reason,), suggestions=(DeclareWar(enemy),))
        march = self._march(game, order)
        if march and not march.quote.ok:
            return amend(
                march.quote,
                suggestions=tuple(
                    filter(None, [self.prelude(game, order, game.world.orders.by("regent", order.regent))])
                ),
            )
        quote = march.quote if march else Quote()
        quote = amend(quote, notes=tuple(note for note in quote.notes if note != ONLY_MARCHES))
        with game.rehearsal():
            if march:
                march.apply(game)
            if attack := self._attack(game, order):
                if not attack.quote.ok:
                    return self._stopping(quote, attack.quote, bool(march))
                quote = amend(quote, odds=attack.quote.odds, notes=(*quote.notes, *attack.quote.notes))
                attack.apply(game)
            is_taken, result = self._take(game, order)
        if not (is_taken or march or attack):
            raise Refusal(result)
        return amend(
            quote, notes=(*quote.notes, f"{'If it wins with no unit lost' if attack else 'Then'}: {result}")
        )

    def before_roll(self, game: Game, order: Order) -> str:
        self._gain_war_moves(game, order)
        if march := self._march(game, order):
            march.apply(game)
        if (attack := self._attack(game, order)) and attack.quote.ok:
            if defeat := attack.action.before_roll(game, attack.attempt.order):
                return defeat
            attack.apply(game)
        return ""

    def apply(self, game: Game, attempt: Attempt) -> str:
        """A rehearsal comes here without the march and the battle, and takes that as won."""
        order = attempt.order
        self._gain_war_moves(game, order)
        if march := self._march(game, order):
            march.apply(game)
        if (attack := self._attack(game, order)) and attack.quote.ok:
            attack.apply(game)
        elif attack:
            return f"It has arrived, but cannot fight yet. {' '.join(attack.quote.refusals)}"
        return self._take(game, order)[1]

    def _stopping(self, quote: Quote, attack: Quote, has_marched: bool) -> Quote:
        if not has_marched:
            return attack
        return amend(
            quote,
            notes=(*quote.notes, f"It gets there, but cannot fight this turn. {' '.join(attack.refusals)}"),
        )

    def _left(self, game: Game) -> list[int]:
        return [id for id in self.units if id in game.world.units]

    def _march(self, game: Game, order: Order, afresh: bool = False) -> _Part | None:
        if self.units and all(game.world.units[id].province == self.to for id in self._left(game)):
            return None
        assert game.ruleset.march
        args = {"units": self.units, "to": self.to, "via": self.via, "path": () if afresh else self.path}
        return self._part(game, order, game.ruleset.march.id, args)

    def _attack(self, game: Game, order: Order) -> _Part | None:
        if not defenders(game, order.regent, game.world.provinces[self.to]):
            return None
        return self._part(game, order, Attack.id, {"province": self.to, "units": self._left(game)})

    def _take(self, game: Game, order: Order) -> tuple[bool, str]:
        """Whether it could occupy or besiege, and what came of it. Its own province is simply freed."""
        province = game.world.provinces[self.to]
        parts = [(Occupy.id, {"province": self.to})] * (
            holder(province) != order.regent and province.ruler != order.regent
        )
        parts += [(Besiege.id, {"province": self.to})] * (
            castellan(game, province) in enemies(game, order.regent)
        )
        done, reasons = [], list[str]()
        for id, args in parts:
            if (part := self._part(game, order, id, args)).quote.ok:
                done.append(part.apply(game))
            reasons += part.quote.refusals
        opening = ["It cannot take the province yet."] if reasons and not done else []
        return bool(done), " ".join([*done, *opening, *reasons]) or f"{province.name} is free of the enemy."

    def _part(self, game: Game, order: Order, id: str, args: dict[str, Any]) -> _Part:
        own = Order(
            id=order.id,
            regent=order.regent,
            action=id,
            args=args,
            round=order.round,
            slots=order.slots,
            position=order.position,
        )
        return _Part(game.action_of(own), Attempt(own, quote_order(game, own), Outcome()))
