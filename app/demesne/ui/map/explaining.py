"""What to say about the spot under the pointer."""

from demesne.engine import ActiveEffect, Game, Spot
from demesne.engine.figures import HOLDING_TYPES
from demesne.engine.records import fields_of, shown_level, value_of
from demesne.engine.troops import ARMY, describe_troops
from demesne.model import Border, Province, Unit
from demesne.model.names import listed

_FACTS = ("terrain", "level", "ruler", "occupier", "loyalty", "prosperity")


def explain(game: Game, spot: Spot) -> list[str]:
    world = game.world
    if units := [unit for id in spot.units if (unit := world.units.get(id))]:
        return _of_an_army(game, units)
    if spot.across is not None and (features := border_features(world.border(spot.province, spot.across))):
        return [
            f"Between {game.province_name(spot.province)} and {game.province_name(spot.across)}",
            features,
        ]
    province, fields = world.provinces[spot.province], fields_of(game, Province)
    lines = [game.province_name(province.id)]
    for name in _FACTS if province.terrain and not province.sea else ():
        if name in fields and (value := value_of(game, province, name)) is not None:
            lines.append(f"{fields[name].param.label}: {fields[name].param.show(game, value)}")
    if province.castle:
        lines.append(f"Castle: {province.castle}")
    for type, kind in game.figures[HOLDING_TYPES].items():
        held = (one for one in world.holdings.by("province", province.id) if one.type == type)
        if holders := [
            f"{game.regent_name(h.regent)} {shown_level(game, h)}{' (contested)' * h.contested}" for h in held
        ]:
            lines.append(f"{kind.name}: {', '.join(holders)}")
    lines += [
        effect.describe(game) for effect in ActiveEffect.all(game, province=province.id) if effect.mark(game)
    ]
    return [*lines, *filter(None, [province.note])]


def border_features(border: Border) -> str:
    features = {
        f"{border.river} river": border.river,
        "bridge": border.bridge,
        "road": border.road,
        "impassable": border.blocked,
    }
    return listed(name for name, present in features.items() if present).capitalize()


def _of_an_army(game: Game, units: list[Unit]) -> list[str]:
    first, stance = units[0], fields_of(game, Unit)["stance"].param
    lines = [
        f"{game.regent_name(first.regent)}: {first.traits.get(ARMY) or 'forces'}",
        describe_troops(game, units),
    ]
    lines += [f"{game.type_name(unit)} at {unit.strength}%" for unit in units if unit.strength < 100]
    stances = dict.fromkeys(
        stance.write(game, unit.traits["stance"]) for unit in units if "stance" in unit.traits
    )
    return lines + [f"If attacked: {listed(stances, 'or')}"] * bool(stances)
