"""The three reports: a regent's, the public gazette and the GM's.

The first two pass the period through the fog before they read anything.
"""

from collections.abc import Iterator
from dataclasses import replace

from demesne.engine import ActiveEffect, Clause, Game, Offer
from demesne.engine.agreements import agreements
from demesne.engine.drafts import answers_to
from demesne.engine.execution import SKIPPED
from demesne.engine.knowledge import Dossier
from demesne.engine.money import plain
from demesne.engine.planning import queued
from demesne.engine.wording import write_order
from demesne.model import Event, Regent
from demesne.model.names import listed
from demesne.reports.document import Block, Report, Row, sections, table
from demesne.reports.happenings import Period, outlook_block
from demesne.reports.news import headline_blocks, is_news, lesser_blocks, makes_headlines
from demesne.reports.next_turn import order_blocks
from demesne.reports.notes import notes
from demesne.reports.possessions import army_blocks, domain_blocks, domain_of, effect_row, lasting

_BEFELL = "What befell you"


def regent_report(period: Period, viewer: int) -> Report:
    period = period.known_to(viewer)
    game, regent = period.now, period.now.world.regents[viewer]
    domain = domain_of(game, viewer)
    nearby = domain.union(*map(game.world.neighbours, domain))

    blows = {
        (event.regent, event.province)
        for _, turn in period.turns()
        for event in turn.world.log
        if event.headline and event.province and viewer in event.concerns
    }

    def heading(event: Event) -> str:
        is_cause = event.success and event.regent != viewer and (event.regent, event.province) in blows
        return _BEFELL if is_cause else _heading(game, event, viewer, nearby)

    def listing(title: str, folded: bool = False) -> Iterator[Block]:
        lasting = title == _BEFELL
        return period.log(title, lambda event: heading(event) == title, viewer, folded, lasting)

    effects = [effect for effect in ActiveEffect.all(game) if viewer in effect.mentions("regents")]
    dossiers = [effect for effect in effects if isinstance(effect, Dossier)]
    affairs = [effect for effect in effects if not isinstance(effect, Dossier | Clause)]
    return Report(
        game,
        _with_realm(regent.name, regent),
        period.dateline,
        sections(
            ("Headlines", [*listing(_BEFELL), _awaiting(game, viewer)]),
            ("Results", [*listing("Your orders"), *listing("Your domain")]),
            (
                "Spies",
                [
                    Block(
                        "What your spies found",
                        [effect_row(game, one, viewer) for one in dossiers],
                        urgent=True,
                    )
                ],
            ),
            (
                "News",
                [
                    *listing("Near your lands"),
                    *listing("Great events"),
                    *listing("Further afield", folded=True),
                ],
            ),
            ("Accounts", [*period.ledgers(viewer), outlook_block(game, regent)]),
            ("Domain", domain_blocks(game, regent)),
            ("Armies", army_blocks(game, viewer)),
            ("Projects and affairs", [_agreements(game, viewer), *_effect_blocks(game, affairs, viewer)]),
            (f"Orders for turn {game.turn}", order_blocks(game, viewer)),
        ),
        _summary(game, regent),
        [entry.text for entry in notes(game)],
        viewer,
        domain or frozenset(unit.province for unit in game.world.units.by("regent", viewer)),
    )


def gazette(period: Period) -> Report:
    period = period.known_to(None)
    game = period.now
    headers = ["Regent", "Liege", "Provinces", "Holding levels", "Units"]
    realms = [_realm_row(game, regent) for regent in _by_name(game)]
    affairs = [effect for effect in ActiveEffect.all(game) if getattr(effect, "province", None) is None]
    return Report(
        game,
        "Gazette",
        period.dateline,
        sections(
            ("News", [*headline_blocks(period), *lesser_blocks(period)]),
            ("Affairs", _effect_blocks(game, affairs)),
            ("Realms", [table("", headers, realms)]),
        ),
        notes=[entry.text for entry in notes(game)],
    )


def gm_report(period: Period) -> Report:
    game = period.now
    resources, regents = game.ruleset.resources, _by_name(game)
    headers = ["Regent", "Player", *(resource.unit for resource in resources), "Orders queued"]
    rows = [
        Row(
            [
                _with_realm(game.regent_name(regent.id), regent),
                regent.player,
                *(plain(game.funds(regent.id, resource.id)) for resource in resources),
                str(len(queued(game, regent.id)) or "none"),
            ]
        )
        for regent in regents
    ]
    orders = [
        Row([write_order(game, order)], f"Round {order.round}", label=game.regent_name(regent.id))
        for regent in regents
        for order in queued(game, regent.id)
    ]
    ledgers = [
        replace(block, title=f"{game.regent_name(regent.id)}: {block.title}", folded=True)
        for regent in regents
        for block in period.ledgers(regent.id)
    ]
    return Report(
        game,
        "GM's report",
        period.dateline,
        sections(
            ("Regents", [table("", headers, rows), Block(f"Orders for turn {game.turn}", orders)]),
            ("Log", period.log("Everything", lambda entry: True)),
            ("Secrets", _secret_blocks(game)),
            (
                "Affairs",
                [replace(block, folded=True) for block in _effect_blocks(game, ActiveEffect.all(game))],
            ),
            ("Accounts", ledgers),
        ),
        notes=[f"To {game.regent_name(e.regent) if e.regent else 'everyone'}: {e.text}" for e in notes(game)],
        complete=True,
    )


def _with_realm(name: str, regent: Regent) -> str:
    return name if regent.realm in ("", regent.name) else f"{name} ({regent.realm})"


def _by_name(game: Game) -> list[Regent]:
    return sorted(game.world.regents, key=lambda regent: regent.name.casefold())


def _counts(game: Game, regent: int) -> dict[str, str]:
    """Empty for none."""
    world, holdings = game.world, game.world.holdings.by("regent", regent)
    levels = sum(holding.level for holding in holdings)
    return {
        "Provinces": str(len(world.provinces.by("ruler", regent)) or ""),
        "Holding levels": str(levels or "") if all(game.knows(one, "level") for one in holdings) else "?",
        "Units": str(len(world.units.by("regent", regent)) or ""),
    }


def _summary(game: Game, regent: Regent) -> list[tuple[str, str]]:
    funds = [(r.name, f"{plain(game.funds(regent.id, r.id))} {r.unit}") for r in game.ruleset.resources]
    return [*funds, *((name, count) for name, count in _counts(game, regent.id).items() if count)]


def _realm_row(game: Game, regent: Regent) -> Row:
    liege = game.regent_name(regent.liege) if regent.liege else ""
    counts = _counts(game, regent.id).values()
    seat = regent.capital or min(domain_of(game, regent.id), default=None)
    return Row(
        [_with_realm(game.regent_name(regent.id), regent), liege, *counts], province=seat, regent=regent.id
    )


def _heading(game: Game, event: Event, reader: int, nearby: frozenset[int]) -> str:
    """Where the event belongs in the reader's report. What their own order did to others is in its result."""
    if event.regent == reader and (event.success is not None or event.kind == SKIPPED):
        return "Your orders"
    if reader in event.concerns and (event.headline or not event.success):
        return "" if event.kind == Dossier.kind else _BEFELL if event.headline else "Your domain"
    if event.regent == reader or not is_news(event):
        return ""
    if not event.public or event.province in nearby or reader in event.concerns:
        return "Near your lands"
    return "Great events" if makes_headlines(game, event) else "Further afield"


def _awaiting(game: Game, regent: int) -> Block:
    """Offers, and troubles that do harm until they are answered."""
    rows = [
        Row(
            [f"{offer.describe(game)}."],
            f"By the end of turn {offer.until}, write {_answers(game, regent, offer.id)}",
            effect=offer.id,
        )
        for offer in Offer.all(game)
        if regent in offer.awaited
    ]
    for effect in ActiveEffect.answering(game, "foretell", [regent]):
        if threat := effect.foretell(game):
            answers = _answers(game, regent, effect.id)
            row = effect_row(game, effect, regent)
            rows.append(
                row._replace(cells=[f"{row.cells[0]}: {threat}."], note=f"Write {answers}" if answers else "")
            )
    return Block("Waiting for your answer", rows, urgent=True)


def _answers(game: Game, regent: int, effect: int) -> str:
    orders = answers_to(game, regent, effect)
    return listed((f'"{write_order(game, order)}"' for order in orders), "or")


def _agreements(game: Game, regent: int) -> Block:
    """An offer that waits for them is among the headlines instead."""
    shown = (one for one in agreements(game, regent) if regent not in getattr(one.clauses[0], "awaited", ()))
    return Block(
        "Agreements", [Row([one.describe(game)], lasting(one.clauses[0]), effect=one.id) for one in shown]
    )


def _effect_blocks(game: Game, effects: list[ActiveEffect], reader: int | None = None) -> Iterator[Block]:
    for name in sorted({effect.name for effect in effects}):
        yield Block(name, [effect_row(game, effect, reader) for effect in effects if effect.name == name])


def _secret_blocks(game: Game) -> Iterator[Block]:
    world, owner, place = game.world, game.regent_name, game.province_name
    holdings = [
        Row(
            [f"{h.type.capitalize()} {h.level} in {place(h.province)}"], "", h.province, label=owner(h.regent)
        )
        for h in world.holdings.by("secret", True)
    ]
    yield Block("Holdings", holdings)
    routes = [
        Row([f"{place(r.start)} to {place(r.end)} ({r.kind})"], "", r.start, label=owner(r.regent))
        for r in world.routes.by("secret", True)
    ]
    yield Block("Routes", routes)
    noted = [province for province in world.provinces if province.secret_note]
    on_regents = [Row([r.secret_note], label=r.name) for r in world.regents if r.secret_note]
    yield Block("Notes", [*(Row([p.secret_note], province=p.id, label=p.name) for p in noted), *on_regents])
