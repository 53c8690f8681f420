"""What a regent has, as tables whose columns are the ruleset's fields."""

from collections.abc import Iterable, Iterator, Sequence

from demesne.engine import ActiveEffect, Choice, Field, Game, Sheet
from demesne.engine.records import fields_of, known_value
from demesne.model import Character, Entity, Holding, Province, Regent, Route, Unit
from demesne.reports.document import Block, Row, table

_SAID_ELSEWHERE = {"name", "sea", "regent", "note", "secret_note", "player", "email"}


def columns(game: Game, kind: type[Entity], *without: str) -> list[Field]:
    left_out = {*_SAID_ELSEWHERE, *without}
    return [
        field for name, field in fields_of(game, kind).items() if field.is_reported and name not in left_out
    ]


def cell(game: Game, entity: Entity, field: Field) -> str:
    """Empty for a value that is not worth a mention, such as no castle."""
    value = known_value(game, entity, field.name)
    if value is None or value is False or value == "":
        return ""
    if value == 0 and not field.default and field.name != "level" and not isinstance(field.param, Choice):
        return ""
    return field.param.show(game, value)


def sheet_blocks(sheets: Iterable[Sheet]) -> Iterator[Block]:
    return (Block(sheet.title, [Row(row) for row in sheet.rows]) for sheet in sheets)


def domain_of(game: Game, regent: int) -> frozenset[int]:
    world = game.world
    ruled = (province.id for province in world.provinces.by("ruler", regent))
    return frozenset({*ruled, *(holding.province for holding in world.holdings.by("regent", regent))})


def heartland(game: Game, regent: int) -> frozenset[int]:
    """The provinces that they rule or, with none, where they hold."""
    return frozenset(one.id for one in game.world.provinces.by("ruler", regent)) or domain_of(game, regent)


def domain_blocks(game: Game, regent: Regent) -> Iterator[Block]:
    world = game.world
    ruled = world.provinces.by("ruler", regent.id)
    yield _listing(game, "Provinces", ruled, columns(game, Province, "ruler"))
    holdings = sorted(world.holdings.by("regent", regent.id), key=lambda h: game.province_name(h.province))
    yield _listing(game, "Holdings", holdings, columns(game, Holding, "province"))
    yield _routes(game, world.routes.by("regent", regent.id))
    yield _listing(
        game, "In your service", world.characters.by("regent", regent.id), columns(game, Character)
    )
    yield from sheet_blocks(game.ruleset.regent_sheets(game, regent))
    fields = columns(game, Regent, *(resource.id for resource in game.ruleset.resources))
    cells = [(field.param.label, cell(game, regent, field)) for field in fields]
    yield Block("Particulars", [Row(pair) for pair in cells if pair[1]])


def army_blocks(game: Game, regent: int) -> Iterator[Block]:
    fields = columns(game, Unit, "province")
    for title, noun, ships in (("Troops", "Unit", False), ("Ships", "Ship", True)):
        units = [unit for unit in game.world.units.by("regent", regent) if unit.ship == ships]
        rows = [
            Row(
                [_station(game, unit), str(unit.id), unit.name, *(_unit_cell(game, unit, f) for f in fields)],
                province=unit.province,
            )
            for unit in sorted(units, key=lambda unit: game.province_name(unit.province))
        ]
        yield table(title, ["Province", noun, "Name", *(field.param.label for field in fields)], rows)


def effect_row(game: Game, effect: ActiveEffect, reader: int | None = None) -> Row:
    owner = getattr(effect, "regent", None)
    label = game.regent_name(owner) if owner and owner != reader else ""
    place = getattr(effect, "province", None)
    return Row([effect.describe(game)], lasting(effect), place, label=label, effect=effect.id)


def lasting(effect: ActiveEffect) -> str:
    return f"Through turn {effect.until}" if effect.until else ""


def _listing(
    game: Game, title: str, entities: Sequence[Province | Holding | Character], fields: list[Field]
) -> Block:
    rows = []
    for entity in entities:
        place = entity.id if isinstance(entity, Province) else entity.province
        name = entity.name if isinstance(entity, Character) else game.province_name(place or 0)
        rows.append(Row([name, *(cell(game, entity, field) for field in fields)], province=place))
    first = "Province" if title == "Holdings" else "Name"
    return table(title, [first, *(field.param.label for field in fields)], rows)


def _routes(game: Game, routes: Sequence[Route]) -> Block:
    fields = columns(game, Route)
    rows = [
        Row(
            [f"route {game.route_name(route.id)}", *(cell(game, route, f) for f in fields)],
            game.ruleset.trace_route(game, route).problem,
            route.start,
        )
        for route in routes
    ]
    return table("Routes", ["In an order", *(field.param.label for field in fields)], rows)


def _station(game: Game, unit: Unit) -> str:
    return game.province_name(unit.province) + (f", aboard ship {unit.aboard}" if unit.aboard else "")


def _unit_cell(game: Game, unit: Unit, field: Field) -> str:
    return "" if field.name == "strength" and unit.strength == 100 else cell(game, unit, field)
