"""Embassies: a free diplomacy action each turn, and a pair of eyes at another court."""

from typing import Annotated

from demesne.engine import Action, Attempt, Flag, Game, Ongoing, Quote, Ref, amounts
from demesne.engine.params import Args
from demesne.model import Order, Refusal, Regent
from demesne.rules.classic.diplomacy.treaties import Negotiation
from demesne.rules.common.court.lieutenants import AnyLieutenant, lieutenant_of, lose_lieutenant
from demesne.rules.common.dice import D20
from demesne.rules.common.land.random_events import Trouble
from demesne.rules.common.vocabulary import OtherRegent, RegentRef
from demesne.rules.common.war.territory import troops_in


class Embassy(Ongoing, frozen=True, kw_only=True):
    kind = "embassy"
    name = "Embassy"

    regent: RegentRef
    host: Annotated[int, Ref("At the court of", "regents")]
    envoy: AnyLieutenant = None

    def describe(self, game: Game) -> str:
        envoy = f", led by {game.title('characters', self.envoy)}" if self.envoy else ""
        return f"{game.regent_name(self.regent)}'s embassy to {game.regent_name(self.host)}{envoy}"

    def known_to(self, game: Game, viewer: int | None) -> bool:
        return viewer in (self.regent, self.host)


def embassy_of(game: Game, regent: int, host: int) -> Embassy:
    for embassy in Embassy.all(game, regent=regent):
        if embassy.host == host:
            return embassy
    raise Refusal(f"{game.regent_name(regent)} has no embassy to {game.regent_name(host)}.")


def hear_ambassadors(game: Game, regent: Regent) -> None:
    """They tell of the host's court, and of troubles and troops in the capital."""
    for embassy in Embassy.all(game, regent=regent.id):
        host = game.world.regents[embassy.host]
        details = [f"The court is at level {host.court}"]
        if host.capital:
            details += [t.describe(game) for t in Trouble.all(game, regent=host.id, province=host.capital)]
            details += [
                f"Unit {game.title('units', unit.id)}, at {unit.strength}%{', unpaid' * unit.unpaid}"
                for unit in troops_in(game, host.capital)
            ]
        game.log(
            f"The ambassador to {host.name} reports.",
            regent=regent.id,
            province=host.capital,
            details=details,
        )


class CreateEmbassy(Negotiation, frozen=True):
    id = "create_embassy"
    name = "Create Embassy"
    help = "Post an ambassador to a willing regent: reports, and a free diplomacy action with them each turn."
    wordings = ("Create|Open|Send [an] embassy to|with {partner}",)
    clauses = ("led by {envoy}",)
    example = "Create embassy to Duke"
    kind = "domain"
    icon = "bank"
    asks = ("Embassy",)

    partner: OtherRegent
    envoy: AnyLieutenant = None

    def quote(self, game: Game, order: Order) -> Quote:
        embassies, most = Embassy.all(game, regent=order.regent), game.terms(self).whole("ambassadors")
        if any(embassy.host == self.partner for embassy in embassies):
            raise Refusal("There is one already.")
        posted = [embassy.envoy for embassy in embassies]
        if self.envoy is None and posted.count(None) >= most:
            raise Refusal(f"Beyond {most} ambassadors, an embassy must be led by a lieutenant.")
        if self.envoy is not None and lieutenant_of(game, order.regent, self.envoy).id in posted:
            raise Refusal(f"{game.title('characters', self.envoy)} leads an embassy already.")
        return self.bargain(game, order)

    def apply(self, game: Game, attempt: Attempt) -> str:
        Embassy(regent=attempt.regent, host=self.partner, envoy=self.envoy).save(game)
        if self.envoy is not None:
            game.world.update(
                game.world.characters[self.envoy], province=game.world.regents[self.partner].capital
            )
        return "The ambassador is received."


def _hosts(game: Game, regent: int, args: Args) -> list[int]:
    return [embassy.host for embassy in Embassy.all(game, regent=regent)]


def _guests(game: Game, regent: int, args: Args) -> list[int]:
    return [embassy.regent for embassy in Embassy.all(game) if embassy.host == regent]


class RecallEmbassy(Action, frozen=True):
    id = "recall_embassy"
    name = "Recall Ambassador"
    help = "Close an embassy of yours."
    wordings = ("Recall [my|the] ambassador|embassy from|to {partner}",)
    example = "Recall ambassador from Duke"
    kind = "free"
    group = "Diplomacy"
    icon = "bank-off"
    on = "regent"

    partner: Annotated[int, Ref("From", "regents", among=_hosts)]

    def quote(self, game: Game, order: Order) -> Quote:
        embassy_of(game, order.regent, self.partner)
        return Quote(game.terms(self).cost)

    def apply(self, game: Game, attempt: Attempt) -> str:
        _send_home(game, embassy_of(game, attempt.regent, self.partner))
        return "Recalled."


class ExpelEmbassy(Action, frozen=True):
    id = "expel_embassy"
    name = "Expel Ambassador"
    help = "Close another's embassy at your court. Killing the ambassador is an outrage that costs regency."
    wordings = (
        "Expel [the] ambassador|embassy of|from {partner}",
        "{kill} [the] ambassador of|from {partner}",
    )
    example = "Expel ambassador of Duke"
    kind = "free"
    group = "Diplomacy"
    icon = "bank-remove"
    on = "regent"

    partner: Annotated[int, Ref("Sent by", "regents", among=_guests)]
    kill: Annotated[bool, Flag("Kill", "kill|execute")] = False

    def quote(self, game: Game, order: Order) -> Quote:
        embassy_of(game, self.partner, order.regent)
        return Quote(amounts(regency=game.terms(self).figures["regency_for_killing"] * self.kill))

    def apply(self, game: Game, attempt: Attempt) -> str:
        embassy = embassy_of(game, self.partner, attempt.regent)
        envoy, fate = game.world.characters.get(embassy.envoy), "killed" if self.kill else "expelled"
        _send_home(game, embassy)
        if self.kill and envoy:
            if game.roll(D20, "escape") + envoy.level >= game.terms(self).whole("escape_target"):
                fate = "attacked, and escapes"
            else:
                lose_lieutenant(game, envoy)
        text = (
            f"{game.regent_name(self.partner)}'s ambassador to {game.regent_name(attempt.regent)} is {fate}."
        )
        game.log(text, regent=self.partner, public=self.kill)
        return f"The ambassador is {fate}."


def _send_home(game: Game, embassy: Embassy) -> None:
    embassy.end(game)
    if envoy := game.world.characters.get(embassy.envoy):
        game.world.update(envoy, province=None)
