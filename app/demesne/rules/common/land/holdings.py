"""Finding, capping and contesting holdings and provinces."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec.structs import replace

from demesne.engine import HOLDING_TYPES, Choice, Game, Ref
from demesne.engine.figures import ACTIONS
from demesne.engine.knowledge import knows_of
from demesne.engine.params import Args
from demesne.model import Holding, Province, Refusal
from demesne.model.names import counted

CONTESTED_BEFORE = "contested_before"
"""In rules that have this trait, whose contest goes on once the troops that took a holding have left."""


def land(game: Game, province: int) -> Province:
    found = game.world.provinces[province]
    if found.sea:
        raise Refusal(f"{found.name} is sea.")
    return found


def ruled_by(game: Game, regent: int, province: int) -> Province:
    found = land(game, province)
    if found.ruler != regent:
        raise Refusal(f"{game.regent_name(regent)} does not rule {found.name}.")
    return found


def holdings_in(game: Game, province: int, *types: str) -> list[Holding]:
    return [h for h in game.world.holdings.by("province", province) if not types or h.type in types]


def find_holding(game: Game, regent: int | None, province: int, type: str) -> Holding | None:
    for holding in game.world.holdings.by("province", province):
        if holding.regent == regent and holding.type == type:
            return holding
    return None


def holding_of(game: Game, regent: int, province: int, type: str) -> Holding:
    if holding := find_holding(game, regent, province, type):
        return holding
    raise Refusal(f"{game.regent_name(regent)} has no {type} holding in {game.province_name(province)}.")


def working_holding(game: Game, regent: int, province: int, type: str) -> Holding:
    holding = holding_of(game, regent, province, type)
    if holding.contested:
        raise Refusal(f"{game.regent_name(regent)}'s {type} in {game.province_name(province)} is contested.")
    return holding


def rival_holding(game: Game, regent: int, owner: int, province: int, type: str) -> Holding:
    """Another's holding. The refusal is the same whether there is none or it has not been found."""
    if owner == regent:
        raise Refusal("Choose another regent's holding.")
    holding = find_holding(game, owner, province, type)
    if holding and knows_of(game, regent, holding):
        return holding
    raise Refusal(f"{game.regent_name(owner)} has no known {type} holding in {game.province_name(province)}.")


def working_level(game: Game, regent: int | None, province: int, type: str) -> int:
    holding = find_holding(game, regent, province, type)
    return holding.level if holding and not holding.contested else 0


def working_holdings(game: Game, province: int, *types: str) -> list[Holding]:
    """A contested holding neither acts nor modifies a roll."""
    return [holding for holding in holdings_in(game, province, *types) if not holding.contested]


def strongest(holdings: Iterable[Holding]) -> Holding | None:
    return max(holdings, key=lambda holding: holding.level, default=None)


def best_holding(game: Game, regent: int | None, province: int, *types: str) -> Holding | None:
    return strongest(
        holding for holding in working_holdings(game, province, *types) if holding.regent == regent
    )


def concerned(game: Game, province: int) -> set[int]:
    """The ruler, and everyone with a holding there."""
    ruler = game.world.provinces[province].ruler
    return {holding.regent for holding in holdings_in(game, province)} | ({ruler} if ruler else set())


def known_in(game: Game, regent: int, province: int) -> set[int | None]:
    """Those whom the regent knows to rule it or to have a holding there."""
    holders = (holding.regent for holding in holdings_in(game, province) if knows_of(game, regent, holding))
    return {game.world.provinces[province].ruler, *holders}


def present_in(game: Game, regent: int, province: int) -> Province:
    found = land(game, province)
    if regent not in concerned(game, province):
        raise Refusal(f"{game.regent_name(regent)} neither rules {found.name} nor has a holding there.")
    return found


def rival_types(game: Game, regent: int, args: Args) -> list[str]:
    return list(
        dict.fromkeys(h.type for h in holdings_in(game, args.get("province", 0)) if h.regent != regent)
    )


def rival_owners(game: Game, regent: int, args: Args) -> list[int]:
    here = holdings_in(game, args.get("province", 0), args.get("type", ""))
    return [holding.regent for holding in here if holding.regent != regent]


def others_concerned(game: Game, regent: int, args: Args) -> list[int]:
    province = args.get("province", 0)
    return sorted(concerned(game, province) - {regent}) if province in game.world.provinces else []


RivalType = Annotated[str, Choice.rows("Holding", HOLDING_TYPES, among=rival_types, spread=True)]
RivalOwner = Annotated[int, Ref("Owner", "regents", among=rival_owners, spread=True)]


def holding_wordings(verb: str) -> tuple[str, ...]:
    """For an action against another regent's holding."""
    return (
        f"{verb} [the] {{type}} [holding] of {{owner}} in|at [province] {{province}}",
        f"{verb} {{owner}}'s {{type}} [holding] in|at [province] {{province}}",
    )


def magic_of(game: Game, province: Province) -> int:
    derived = max(game.terrain(province).magic - province.level, 0)
    return derived if province.magic is None else province.magic


def level_cap(game: Game, province: Province, type: str) -> int:
    """The levels of one type that the province can hold in all."""
    return magic_of(game, province) if type == "source" else province.level


def free_levels(game: Game, province: Province, type: str) -> int:
    taken = sum(holding.level for holding in holdings_in(game, province.id, type))
    return game.ruleset.holding_cap(game, province, type) - taken


def require_free_level(game: Game, province: Province, type: str) -> None:
    if free_levels(game, province, type) < 1:
        cap = game.ruleset.holding_cap(game, province, type)
        raise Refusal(f"{province.name} has no free {type} level: it holds {cap} in all.")


def change_province_level(game: Game, province: Province, by: int) -> None:
    """Magic moves the other way, and the largest holdings shrink to fit a cap that has dropped."""
    magic = None if province.magic is None else max(province.magic - by, 0)
    changed = game.world.update(province, level=max(province.level + by, 0), magic=magic)
    cap = game.ruleset.holding_cap
    for type in sorted({holding.type for holding in holdings_in(game, province.id)}):
        dropped = cap(game, province, type) - cap(game, changed, type)
        for _ in range(min(dropped, -free_levels(game, changed, type))):
            largest = max(holdings_in(game, province.id, type), key=lambda holding: holding.level)
            game.world.update(
                largest, level=largest.level - 1, fortified=min(largest.fortified, largest.level - 1)
            )
            owner = game.regent_name(largest.regent)
            text = f"{owner}'s {type} in {province.name} falls to {largest.level - 1}."
            game.tell(
                "holding_reduced",
                text,
                regent=largest.regent,
                province=province.id,
                headline=True,
                about=[largest],
            )


def contest(game: Game, holding: Holding, attacker: int) -> str:
    """Mark the holding contested, or destroy it if it has no level or was contested already."""
    if holding.contested or not holding.level:
        destroy_holding(game, holding)
        return "The holding is destroyed."
    mark_contested(game, holding, attacker)
    return "The holding is contested and earns nothing."


def mark_contested(game: Game, holding: Holding, attacker: int, by_troops: bool = False) -> None:
    traits = {**holding.traits, "contested_in": game.turn, "occupied": by_troops, "conquered": False}
    is_kept = any(field.name == CONTESTED_BEFORE for field in game.ruleset.fields[Holding])
    if is_kept and holding.contested_by and not is_occupied(holding):
        traits[CONTESTED_BEFORE] = holding.contested_by
    game.world.update(holding, contested=True, contested_by=attacker, traits=traits)


def end_contest(game: Game, holding: Holding) -> None:
    game.world.update(holding, contested=False, contested_by=None)
    if earlier := holding.traits.get(CONTESTED_BEFORE):
        game.set_traits(holding, occupied=False, **{CONTESTED_BEFORE: None})
        if is_occupied(holding) and earlier != holding.regent:
            game.world.update(holding, contested=True, contested_by=earlier)


def is_occupied(holding: Holding) -> bool:
    """Whether it is contested by troops rather than by influence."""
    return holding.contested and holding.contested_by is not None and bool(holding.traits.get("occupied"))


def conqueror(holding: Holding) -> int | None:
    """Who has stormed it, and so has its gold and pays for its walls while the occupation lasts."""
    return holding.contested_by if is_occupied(holding) and holding.traits.get("conquered") else None


def is_walled(holding: Holding) -> bool:
    """For rules in which walls that leave out any of its levels keep nobody out."""
    return holding.fortified >= max(holding.level, 1)


def without_gapped_walls(holding: Holding) -> Holding:
    """The holding as troops find it under those rules."""
    return holding if is_walled(holding) else replace(holding, fortified=0)


def destroy_holding(game: Game, holding: Holding) -> None:
    game.world.remove(holding)
    lift_abandoned_contests(game, holding.province)


def lift_abandoned_contests(game: Game, province: int) -> None:
    """A contest ends when its attacker has nothing left in the province, unless the rules let it stand."""
    if (terms := game.figures[ACTIONS].get("contest_holding")) and terms.figures.get("outlasts_foothold"):
        return
    present = {*concerned(game, province), game.world.provinces[province].occupier, None}
    for holding in holdings_in(game, province):
        if holding.contested_by not in present:
            end_contest(game, holding)


def cap_breaches(game: Game) -> Iterator[str]:
    totals: Counter[tuple[int, str]] = Counter()
    for holding in game.world.holdings:
        totals[holding.province, holding.type] += holding.level
    for (id, type), levels in totals.items():
        if levels > (cap := game.ruleset.holding_cap(game, game.world.provinces[id], type)):
            yield f"{game.province_name(id)} has {counted(levels, 'level')} of {type}, over its cap of {cap}."
