"""The three reports: a regent's, the public gazette and the GM's.

The first two pass the period through the fog before they read anything.
"""

from collections.abc import Iterator
from dataclasses import replace

from demesne.engine import ActiveEffect, Clause, Game, Offer, total
from demesne.engine.agreements import agreements
from demesne.engine.drafts import answers_to
from demesne.engine.knowledge import Dossier
from demesne.engine.money import plain, times
from demesne.engine.planning import queued
from demesne.engine.wording import write_order
from demesne.model import Regent
from demesne.model.names import listed
from demesne.reports.document import Block, Report, Row, Weight, sections, table
from demesne.reports.happenings import Period, outlook_block
from demesne.reports.news import BEFELL, DOMAIN, FAR, GREAT, NEAR, ORDERS, gazette_blocks, regent_blocks
from demesne.reports.next_turn import order_blocks, to_spend
from demesne.reports.notes import notes
from demesne.reports.possessions import army_blocks, domain_blocks, domain_of, effect_row, lasting
from demesne.reports.readership import readership


def regent_report(period: Period, viewer: int, among: int | None = None) -> Report:
    """`among` is how many reports are being written, if not every regent's."""
    period = period.known_to(viewer)
    game, regent = period.now, period.now.world.regents[viewer]
    readers = readership(regent, among or len(game.world.regents))
    domain = domain_of(game, viewer)
    news = regent_blocks(period, viewer, domain)
    effects = [effect for effect in ActiveEffect.all(game) if viewer in effect.mentions("regents")]
    findings = [effect_row(game, effect, viewer) for effect in effects if isinstance(effect, Dossier)]
    affairs = [effect for effect in effects if not isinstance(effect, Dossier | Clause)]
    return Report(
        game,
        _with_realm(regent.name, regent),
        period.dateline,
        sections(
            ("Headlines", [*news[BEFELL], _awaiting(game, viewer)]),
            ("Results", [*news[ORDERS], *news[DOMAIN]]),
            ("Spies", [Block("What your spies found", findings, weight=Weight.RESULT)]),
            ("News", [*news[GREAT], *news[NEAR], *news[FAR]]),
            ("Accounts", [*period.ledgers(viewer), outlook_block(game, regent)]),
            ("Domain", domain_blocks(game, regent)),
            ("Armies", army_blocks(game, viewer)),
            ("Projects and affairs", [_agreements(game, viewer), *_effect_blocks(game, affairs, viewer)]),
            (f"Orders for turn {game.turn}", order_blocks(game, viewer, readers)),
        ),
        _summary(game, regent),
        [entry.text for entry in notes(game)],
        viewer,
        domain or frozenset(unit.province for unit in game.world.units.by("regent", viewer)),
        readership=readers,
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
            ("News", gazette_blocks(period)),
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
    log = (
        period.block(f"Everything, {when}", turn, turn.world.log, Weight.ROUTINE)
        for when, turn in period.turns()
    )
    return Report(
        game,
        "GM's report",
        period.dateline,
        sections(
            ("Regents", [table("", headers, rows), Block(f"Orders for turn {game.turn}", orders)]),
            ("Log", log),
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
    return (
        name
        if regent.realm in ("", regent.name) or f"({regent.realm}" in name
        else f"{name} ({regent.realm})"
    )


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
    if total(spendable := to_spend(game, regent.id), times(regent.treasury, -1)):
        funds.append(("To spend, after this turn's accounts", game.money(spendable)))
    return [*funds, *((name, count) for name, count in _counts(game, regent.id).items() if count)]


def _realm_row(game: Game, regent: Regent) -> Row:
    liege = game.regent_name(regent.liege) if regent.liege else ""
    counts = _counts(game, regent.id).values()
    seat = regent.capital or min(domain_of(game, regent.id), default=None)
    return Row(
        [_with_realm(game.regent_name(regent.id), regent), liege, *counts], province=seat, regent=regent.id
    )


def _awaiting(game: Game, regent: int) -> Block:
    """Offers, and troubles that do harm until they are answered."""
    rows = []
    for offer in Offer.all(game):
        if regent in offer.awaited:
            how = f"By the end of turn {offer.until}, write {_answers(game, regent, offer.id)}"
            rows.append(Row([f"{offer.describe(game)}."], how, effect=offer.id, aside=f"{how}."))
    for effect in ActiveEffect.answering(game, "foretell", [regent]):
        if threat := effect.foretell(game):
            row, answers = effect_row(game, effect, regent), _answers(game, regent, effect.id)
            how = answers and f"Write {answers}"
            rows.append(row._replace(cells=[f"{row.cells[0]}: {threat}."], note=how, aside=how and f"{how}."))
    return Block("Waiting for your answer", rows, weight=Weight.VITAL)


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
