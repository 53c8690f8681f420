"""The three reports: a regent's, the public gazette and the GM's.

The first two pass the period through the fog before they read anything.
"""

from collections.abc import Iterator
from dataclasses import replace

from demesne.engine import Game, Ongoing
from demesne.engine.money import plain
from demesne.engine.planning import queued
from demesne.engine.wording import write_order
from demesne.model import LogEntry, Regent
from demesne.reports.document import Block, Report, Row, sections, table
from demesne.reports.happenings import Period, outlook
from demesne.reports.next_turn import order_blocks
from demesne.reports.notes import notes
from demesne.reports.possessions import army_blocks, domain_blocks, domain_of, effect_row


def regent_report(period: Period, viewer: int) -> Report:
    period = period.known_to(viewer)
    game, regent = period.now, period.now.world.regents[viewer]
    domain = domain_of(game, viewer)
    nearby = domain.union(*map(game.world.neighbours, domain))

    def is_near(entry: LogEntry) -> bool:
        return not entry.public or entry.province in nearby

    results = [
        *period.log("Your orders", lambda e: e.regent == viewer and e.success is not None, viewer),
        *period.log("Your domain", lambda e: e.regent == viewer and e.success is None, viewer),
    ]
    news = [
        *period.log("Near your lands", lambda e: e.regent != viewer and is_near(e), viewer),
        *period.log("Further afield", lambda e: e.regent != viewer and not is_near(e), viewer, folded=True),
    ]
    effects = [effect for effect in Ongoing.all(game) if _concerns(effect, viewer)]
    affairs = [effect for effect in effects if not effect.intelligence]
    return Report(
        game,
        regent.name,
        period.dateline,
        sections(
            ("Results", results),
            ("News", news),
            ("Spies", [Block("", [effect_row(game, e, viewer) for e in effects if e.intelligence])]),
            ("Accounts", [*period.ledgers(viewer), outlook(game, regent)]),
            ("Domain", domain_blocks(game, regent)),
            ("Armies", army_blocks(game, viewer)),
            (
                "Projects and affairs",
                _effect_blocks(game, affairs, viewer),
            ),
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
    affairs = [effect for effect in Ongoing.all(game) if getattr(effect, "province", None) is None]
    return Report(
        game,
        "Gazette",
        period.dateline,
        sections(
            ("News", period.log("What happened", lambda entry: True)),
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
                game.regent_name(regent.id),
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
            ("Affairs", [replace(block, folded=True) for block in _effect_blocks(game, Ongoing.all(game))]),
            ("Accounts", ledgers),
        ),
        notes=[f"To {game.regent_name(e.regent) if e.regent else 'everyone'}: {e.text}" for e in notes(game)],
        complete=True,
    )


def _by_name(game: Game) -> list[Regent]:
    return sorted(game.world.regents, key=lambda regent: regent.name.casefold())


def _counts(game: Game, regent: int) -> dict[str, int]:
    world = game.world
    return {
        "Provinces": len(world.provinces.by("ruler", regent)),
        "Holding levels": sum(holding.level for holding in world.holdings.by("regent", regent)),
        "Units": len(world.units.by("regent", regent)),
    }


def _summary(game: Game, regent: Regent) -> list[tuple[str, str]]:
    funds = [(r.name, f"{plain(game.funds(regent.id, r.id))} {r.unit}") for r in game.ruleset.resources]
    return [*funds, *((name, str(count)) for name, count in _counts(game, regent.id).items() if count)]


def _realm_row(game: Game, regent: Regent) -> Row:
    liege = game.regent_name(regent.liege) if regent.liege else ""
    counts = (str(count or "") for count in _counts(game, regent.id).values())
    seat = regent.capital or min(domain_of(game, regent.id), default=None)
    return Row([game.regent_name(regent.id), liege, *counts], province=seat)


def _concerns(effect: Ongoing, regent: int) -> bool:
    named = (getattr(effect, name) for name in effect.references("regents"))
    return any(value == regent or (isinstance(value, tuple) and regent in value) for value in named)


def _effect_blocks(game: Game, effects: list[Ongoing], reader: int | None = None) -> Iterator[Block]:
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
    yield Block("Notes", [Row([p.secret_note], province=p.id, label=p.name) for p in noted])
