"""Embassies: a free diplomacy action each turn, and a pair of eyes at another court."""

from collections.abc import Sequence
from typing import Annotated

from demesne.engine import Action, ActiveEffect, Attempt, Clause, Flag, Game, Quote, Ref, amounts
from demesne.engine.knowledge import learn
from demesne.engine.params import Args
from demesne.model import Order, Refusal
from demesne.rules.classic.diplomacy.treaties import Negotiation
from demesne.rules.common.court.lieutenants import AnyLieutenant, Posting, lieutenant_of, lose_lieutenant
from demesne.rules.common.dice import D20
from demesne.rules.common.diplomacy.proposals import Proposal
from demesne.rules.common.ending import Ending
from demesne.rules.common.intrigue.findings import of_effects, of_units
from demesne.rules.common.intrigue.spying import Informant
from demesne.rules.common.land.random_events import Trouble
from demesne.rules.common.war.territory import troops_in


class Embassy(Clause, Informant, Posting, frozen=True, kw_only=True):
    """The regent's, at the partner's court."""

    kind = "embassy"
    name = "Embassy"
    ended_by = "recall_embassy"

    envoy: AnyLieutenant = None

    def describe(self, game: Game) -> str:
        envoy = f", led by {game.title('characters', self.envoy)}" if self.envoy else ""
        return f"{game.regent_name(self.regent)}'s embassy to {game.regent_name(self.partner)}{envoy}"

    def report(self, game: Game) -> None:
        """Of the host's court, and of troubles and troops in the capital."""
        host = game.world.regents[self.partner]
        found = [f"The court is at level {host.court}"]
        if host.capital:
            found += of_effects(game, Trouble.all(game, regent=host.id, province=host.capital))
            found += of_units(
                game, (unit for unit in troops_in(game, host.capital) if unit.regent == host.id)
            )
        learn(game, self.regent, "The ambassador to", found, about=host.id)

    def end(self, game: Game) -> None:
        super().end(game)
        if envoy := game.world.characters.get(self.envoy):
            game.world.update(envoy, province=None)


def embassy_of(game: Game, regent: int, host: int) -> Embassy:
    for embassy in Embassy.all(game, regent=regent):
        if embassy.partner == host:
            return embassy
    raise Refusal(f"{game.regent_name(regent)} has no embassy to {game.regent_name(host)}.")


class CreateEmbassy(Negotiation, Proposal, frozen=True):
    id = "create_embassy"
    name = "Create Embassy"
    help = (
        "Post an ambassador to a willing regent, for reports on their court. Once a turn, diplomacy with "
        "them then uses no action, though it costs the same. An embassy adds to the upkeep as a holding "
        "does."
    )
    wordings = ("Create|Open|Send [an] embassy to|with {partner}",)
    clauses = ("led by {envoy}",)
    example = "Create embassy to Duke"
    kind = "domain"
    icon = "bank"
    asks = ("Embassy",)
    makes = Embassy.kind
    needs_peace = False

    envoy: AnyLieutenant = None

    def agreed(self, game: Game, regent: int) -> list[Clause]:
        embassies, most = Embassy.all(game, regent=regent), game.terms(self).whole("ambassadors")
        if any(embassy.partner == self.partner for embassy in embassies):
            raise Refusal(f"There is an embassy to {game.regent_name(self.partner)} already.")
        posted = [embassy.envoy for embassy in embassies]
        if self.envoy is None and posted.count(None) >= most:
            raise Refusal(f"Beyond {most} ambassadors, an embassy must be led by a lieutenant.")
        if self.envoy is not None and lieutenant_of(game, regent, self.envoy).id in posted:
            raise Refusal(f"{game.title('characters', self.envoy)} leads an embassy already.")
        return [Embassy(regent=regent, partner=self.partner, envoy=self.envoy)]

    def apply(self, game: Game, attempt: Attempt) -> str:
        super().apply(game, attempt)
        if self.envoy is not None:
            game.world.update(
                game.world.characters[self.envoy], province=game.world.regents[self.partner].capital
            )
        return "The ambassador is received."


def _hosts(game: Game, regent: int, args: Args) -> list[int]:
    return [embassy.partner for embassy in Embassy.all(game, regent=regent)]


def _guests(game: Game, regent: int, args: Args) -> list[int]:
    return [embassy.regent for embassy in Embassy.all(game) if embassy.partner == regent]


class RecallEmbassy(Ending, frozen=True):
    id = "recall_embassy"
    name = "Recall Ambassador"
    help = "Close an embassy of yours."
    wordings = ("Recall [my|the] ambassador|embassy from|to {partner}",)
    example = "Recall ambassador from Duke"
    kind = "free"
    group = "Diplomacy"
    icon = "bank-off"
    on = "regent"
    nothing_to_end = "{regent} has no embassy to {partner}."

    partner: Annotated[int, Ref("From", "regents", among=_hosts)]

    def ending(self, game: Game, regent: int) -> Sequence[ActiveEffect]:
        return [one for one in Embassy.all(game, regent=regent) if one.partner == self.partner]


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
        embassy.end(game)
        if self.kill and envoy:
            if game.roll(D20, "escape") + envoy.level >= game.terms(self).whole("escape_target"):
                fate = "attacked, and escapes"
            else:
                lose_lieutenant(game, envoy)
        text = (
            f"{game.regent_name(self.partner)}'s ambassador to {game.regent_name(attempt.regent)} is {fate}."
        )
        about = [embassy.row(), *filter(None, [envoy])]
        game.tell(
            "embassy_ended",
            text,
            regent=attempt.regent,
            concerns=[self.partner],
            public=self.kill,
            headline=True,
            about=about,
        )
        return f"The ambassador is {fate}."
