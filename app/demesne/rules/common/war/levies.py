"""Calling a province's people to arms, and sending them home."""

from demesne.engine import Attempt, Game, Quote
from demesne.model import Holding, Order, Province, Refusal, Unit
from demesne.model.names import counted
from demesne.rules.common.land.holdings import (
    change_province_level,
    free_levels,
    holdings_in,
    ruled_by,
    working_level,
)
from demesne.rules.common.land.rebellion import require_loyal
from demesne.rules.common.local import InRuledLand, Local
from demesne.rules.common.tally import LEVIED, add_to_tally, tally
from demesne.rules.common.vocabulary import ProvinceRef
from demesne.rules.common.war.troops import MUSTERED, UNITS, Levy

LEVY = "levy"


def _swap_mark(game: Game, holding: Holding, trait: str, levy: Levy, is_marked: bool) -> bool:
    """Set whether the trait lists this levy, known by its size, and say whether it did."""
    sizes, size = set(str(holding.traits.get(trait, "")).split()), str(levy.raised)
    game.set_traits(
        holding, **{trait: " ".join(sorted(sizes | {size} if is_marked else sizes - {size})) or None}
    )
    return size in sizes


def _empty_province(game: Game, levy: Levy) -> None:
    before = holdings_in(game, levy.province)
    change_province_level(game, game.world.provinces[levy.province], -1)
    for old in before:
        holding = game.world.holdings[old.id]
        _swap_mark(game, holding, "cut_by_levies", levy, holding.level < old.level)
        _swap_mark(game, holding, "walls_cut_by_levies", levy, holding.fortified < old.fortified)


def _repeople_province(game: Game, levy: Levy) -> None:
    """The holdings that shrank with it grow back."""
    change_province_level(game, game.world.provinces[levy.province], 1)
    province = game.world.provinces[levy.province]
    for holding in holdings_in(game, province.id):
        walls = _swap_mark(game, holding, "walls_cut_by_levies", levy, False)
        if (
            _swap_mark(game, holding, "cut_by_levies", levy, False)
            and free_levels(game, province, holding.type) > 0
        ):
            game.world.update(holding, level=holding.level + 1, fortified=holding.fortified + walls)
            name = f"{game.regent_name(holding.regent)}'s {holding.type} in {province.name}"
            text = f"{name} returns to {holding.level + 1}."
            game.tell("holding_restored", text, regent=holding.regent, province=province.id, headline=True)


class RaiseLevy(InRuledLand, frozen=True):
    id = "levy"
    name = "Raise Levy"
    help = "Arm a province's people: a unit for each level. It costs the province a level, and loyalty."
    wordings = ("Raise|Call [a|the] levy|levies in|of {province}", "Levy [province] {province}")
    example = "Raise levy in Alder"
    news = "{regent} calls out the levy of {province}. {result}"
    kind = "free"
    group = "Armies"
    icon = "pitchfork"
    public = True

    province: ProvinceRef

    def quote(self, game: Game, order: Order) -> Quote:
        province, law = ruled_by(game, order.regent, self.province), game.figures[UNITS][LEVY].law
        if province.occupier or not province.level:
            raise Refusal(
                f"{province.name} {'is occupied' if province.occupier else 'has no people to spare'}."
            )
        require_loyal(game, province, order.regent)
        if working_level(game, order.regent, self.province, "law") < law:
            raise Refusal(f"A levy needs a law holding of level {law} there.")
        if tally(game, MUSTERED, province=self.province).count:
            raise Refusal(f"{province.name} has raised troops this turn already.")
        note = f"Raises {counted(province.level, 'unit')}; the province falls to level {province.level - 1}."
        return Quote(game.terms(self).cost, notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        province = game.world.provinces[self.province]
        levy = Levy(regent=attempt.regent, province=self.province, raised=province.level).save(game)
        for _ in range(levy.raised):
            game.world.put(
                Unit(regent=attempt.regent, province=self.province, type=LEVY, traits={"levy": levy.id})
            )
        add_to_tally(game, tally(game, MUSTERED, province=self.province), levy.raised)
        add_to_tally(game, tally(game, LEVIED, province=self.province))
        _empty_province(game, levy)
        return f"It raises {counted(levy.raised, 'unit')} and falls to level {province.level - 1}."


class Unlevy(Local, frozen=True):
    id = "unlevy"
    name = "Send Levy Home"
    help = "Give a province back its level. Half its levy must be there, and none may have fallen elsewhere."
    wordings = ("Unlevy [province] {province}", "Send [the] levy|levies of|in {province} home")
    example = "Unlevy Alder"
    kind = "free"
    group = "Armies"
    icon = "home-import-outline"

    province: ProvinceRef

    def gives_up(self, game: Game, regent: int) -> bool:
        return True

    def levy(self, game: Game, regent: int) -> tuple[Levy, list[Unit]]:
        """The latest levy, and those of its units that are left."""
        for levy in reversed(Levy.all(game, regent=regent, province=self.province)):
            return levy, [u for u in game.world.units.by("regent", regent) if u.traits.get("levy") == levy.id]
        raise Refusal(f"{game.province_name(self.province)} has no levy out.")

    def quote(self, game: Game, order: Order) -> Quote:
        province, (levy, units) = ruled_by(game, order.regent, self.province), self.levy(game, order.regent)
        if levy.lost_abroad:
            raise Refusal("Some of the levy was lost outside the province.")
        if 2 * sum(unit.province == self.province for unit in units) < levy.raised:
            raise Refusal(f"At least half of the levy must be in {province.name}.")
        if province.level >= game.terrain(province).max_level:
            raise Refusal(f"{province.name} has no room for another level.")
        return Quote(game.terms(self).cost, notes=(f"The province returns to level {province.level + 1}.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        province, (levy, units) = game.world.provinces[self.province], self.levy(game, attempt.regent)
        units.sort(key=lambda unit: unit.province != self.province)
        for unit in units[: province.level + 1]:
            game.world.remove(unit)
        for unit in units[province.level + 1 :]:
            game.set_traits(unit, levy=None)
        levy.end(game)
        _repeople_province(game, levy)
        return f"The province returns to level {province.level + 1}."

    @classmethod
    def suits(cls, game: Game, regent: int, province: Province) -> bool:
        return bool(Levy.all(game, regent=regent, province=province.id))
