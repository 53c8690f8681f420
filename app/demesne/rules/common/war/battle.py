"""The quick battle: each side's modifiers, the exact odds, and the fighting itself."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import accumulate
from typing import Annotated

from msgspec import Meta

from demesne.engine import Dice, Game, Modifier, Section
from demesne.engine.figures import FigureTable
from demesne.engine.money import plain
from demesne.engine.rulings import BattleCard, SideCard
from demesne.model import Holding, Province, Unit
from demesne.model.names import counted, listed
from demesne.rules.common.court.lieutenants import leaders_in
from demesne.rules.common.tally import VICTORIES, add_to_tally, tally
from demesne.rules.common.war.battle_spells import spells_cast
from demesne.rules.common.war.territory import castellan
from demesne.rules.common.war.troops import lose_unit, unit_type


class BattleFigures(FigureTable, frozen=True):
    ask_gm: bool
    """Whether each battle waits for the GM, who may enter its result from the table."""
    rating_per_point: Annotated[int, Meta(ge=1)]
    most_for_rating: Annotated[int, Meta(ge=0)]
    facing_archers: int
    facing_cavalry: int
    home_terrain: int
    fortified: int
    commander: int
    spell_rating: Annotated[int, Meta(ge=0, le=99)]
    """What a battle spell adds to a side's rating, unless the GM has ruled otherwise."""
    wall_rating: Annotated[int, Meta(ge=0)]
    """What each level of a fortified holding's walls is rated."""
    major_victory: Decimal
    """The rating of a beaten army that makes the victory a major one."""


BATTLE = Section("battle", "Battles", BattleFigures)

_DIE = Dice(1, 6)
_FATES = {"Unhurt": 0, "Loses a quarter": 25, "Loses half": 50, "Destroyed": 100}
_ROLL, _ATTACKER_WINS, _DEFENDER_WINS, _WITHDRAWAL = range(4)


def strength_after(strength: int, result: int) -> int:
    """What a unit's modified d6 leaves of it."""
    if result <= 0:
        return 0
    return strength if result >= 6 else max(strength - (50 if result == 1 else 25), 0)


def rating(game: Game, units: Sequence[Unit]) -> Decimal:
    return sum((unit_type(game, unit).rating * unit.strength for unit in units), Decimal()) / 100


def has_tag(game: Game, units: Sequence[Unit], *tags: str) -> bool:
    return any(tag in unit_type(game, unit).tags for unit in units for tag in tags)


@dataclass(frozen=True)
class Side:
    regents: Sequence[int]
    units: Sequence[Unit]
    shifts: Sequence[Modifier]
    """What spells or walls do to its rating."""
    modifiers: Sequence[Modifier] = ()
    """To each unit's roll."""

    @property
    def bonus(self) -> int:
        return sum(modifier.value for modifier in self.modifiers)

    def rated(self, of_units: Decimal) -> Decimal:
        return max(of_units + sum(shift.value for shift in self.shifts), Decimal())

    def rating_left(self, of_units: Decimal) -> Decimal:
        """Spells and walls hold nothing once no troops are left."""
        return self.rated(of_units) if of_units else of_units

    def describe(self, game: Game) -> str:
        names = listed(map(game.regent_name, self.regents))
        size = f"{counted(len(self.units), 'unit')} rated {plain(rating(game, self.units))}"
        parts = [size if self.units else "no troops", *(f"rating {shift}" for shift in self.shifts)]
        return f"{names}: {', '.join([*parts, *map(str, self.modifiers)])}."

    def prospects(self, game: Game) -> dict[Decimal, float]:
        """The chance of each rating that the side may be left with."""
        totals = {Decimal(): 1.0}
        for unit in self.units:
            faces = Counter(strength_after(unit.strength, face + self.bonus) for face in range(1, 7))
            worth, summed = unit_type(game, unit).rating, defaultdict[Decimal, float](float)
            for left, ways in faces.items():
                for so_far, chance in totals.items():
                    summed[so_far + worth * left] += chance * ways / 6
            totals = summed
        shifted = defaultdict[Decimal, float](float)
        for total, chance in totals.items():
            shifted[self.rating_left(total / 100)] += chance
        return shifted

    def card(self, game: Game, province: int) -> SideCard:
        def expected_loss(unit: Unit) -> float:
            return (
                unit.strength
                - sum(strength_after(unit.strength, face + self.bonus) for face in range(1, 7)) / 6
            )

        return SideCard(
            tuple(self.regents),
            [(unit, expected_loss(unit)) for unit in self.units],
            self.rated(rating(game, self.units)),
            [who.name for regent in self.regents for who in leaders_in(game, regent, province)],
            [*(f"Rating {shift}" for shift in self.shifts), *map(str, self.modifiers)],
        )

    def survivors(self, game: Game) -> list[Unit]:
        return [game.world.units[unit.id] for unit in self.units if unit.id in game.world.units]


@dataclass(frozen=True)
class Battle:
    """The side with the greater rating left wins; the defender wins a tie."""

    province: Province
    attacker: Side
    defender: Side
    is_public: bool = True

    @classmethod
    def between(
        cls, game: Game, province: Province, attack: Sequence[Unit], defence: Sequence[Unit]
    ) -> "Battle":
        one, other = _side(game, province, attack, defence), _side(game, province, defence, attack)
        walled = castellan(game, province) in other.regents
        return cls(province, _facing(game, province, one, other), _facing(game, province, other, one, walled))

    @classmethod
    def assault(cls, game: Game, holding: Holding, attack: Sequence[Unit]) -> "Battle":
        """Walls have no troops to lose, so they fall if any attacker is left."""
        province = game.world.provinces[holding.province]
        rated = Modifier("for the walls", holding.fortified * game.figures[BATTLE].wall_rating)
        walls = Side([holding.regent], (), [rated])
        stormers = _facing(game, province, _side(game, province, attack, ()), walls)
        return cls(province, stormers, walls, is_public=not holding.secret)

    def odds(self, game: Game) -> float:
        """The attacker's chance."""
        totals, chances = zip(*sorted(self.defender.prospects(game).items()), strict=True)
        below = [0.0, *accumulate(chances)]
        attack = self.attacker.prospects(game).items()
        return round(sum(chance * below[bisect_left(totals, total)] for total, chance in attack), 12)

    def describe(self, game: Game) -> tuple[str, ...]:
        chance = f"The attacker wins the quick battle {self.odds(game):.0%} of the time."
        losses = [
            sum(loss for _, loss in side.card(game, self.province.id).units) / 100
            for side in (self.attacker, self.defender)
        ]
        chance += f" Expected losses are {losses[0]:.1f} units against {losses[1]:.1f}."
        return self.attacker.describe(game), self.defender.describe(game), chance

    def card(self, game: Game) -> BattleCard:
        sides = (side.card(game, self.province.id) for side in (self.attacker, self.defender))
        return BattleCard(self.province, next(sides), next(sides), self.odds(game))

    def fight(self, game: Game, may_withdraw: bool = True) -> bool:
        """Deal the losses, tell of them, and say whether the attacker won."""
        details, (choice, losses, note) = list(self.describe(game)), self._ruling(game, may_withdraw)
        if choice == _WITHDRAWAL:
            tell_withdrawal(game, self.province, self.attacker.regents, self.defender.regents, note)
            return True
        for side in (self.attacker, self.defender):
            details += [self._suffer(game, side, unit, losses.get(unit.id)) for unit in side.units]
        left = [
            side.rating_left(rating(game, side.survivors(game))) for side in (self.attacker, self.defender)
        ]
        won = left[0] > left[1] if choice == _ROLL else choice == _ATTACKER_WINS
        self._announce(
            game, *((self.attacker, self.defender) if won else (self.defender, self.attacker)), details, note
        )
        return won

    def _ruling(self, game: Game, may_withdraw: bool) -> tuple[int, dict[int, int], str]:
        """How it is decided, each unit's loss if that is at the table, and the GM's words."""
        if not game.figures[BATTLE].ask_gm:
            return _ROLL, {}, ""
        options = ["Roll the quick battle", "The attacker won at the table", "The defender won at the table"]
        options += ["The defenders withdraw without a fight"] if may_withdraw else []
        text, losses = " ".join((f"Battle in {self.province.name}.", *self.describe(game))), {}
        sides = (*self.attacker.regents, *self.defender.regents)
        at_table = game.world.settings.players_roll and any(game.world.regents[id].player for id in sides)
        with game.ruling(text, self.province.id, f"battle in {self.province.id}", at_table) as form:
            form.battle = self.card(game)
            choice = form.choose(options, _ROLL)
            for side in (self.attacker, self.defender) if choice in (_ATTACKER_WINS, _DEFENDER_WINS) else ():
                has_lost = (choice == _ATTACKER_WINS) != (side is self.attacker)
                for unit in side.units:
                    fate = form.choose(
                        list(_FATES),
                        int(has_lost),
                        f"What became of {_title(game, unit)}?",
                        f"unit {unit.id}",
                    )
                    losses[unit.id] = list(_FATES.values())[fate]
        return choice, losses, form.note

    def _suffer(self, game: Game, side: Side, unit: Unit, loss: int | None) -> str:
        if loss is None:
            roll = game.roll(_DIE, "battle", unit.id)
            left, cause = strength_after(unit.strength, roll + side.bonus), f"rolls {roll}{side.bonus:+}"
        else:
            left, cause = max(unit.strength - loss, 0), "fights at the table"
        if not left:
            lose_unit(game, unit)
            return f"{_title(game, unit)} {cause} and is destroyed"
        game.world.update(unit, strength=left)
        game.set_traits(unit, flag=None, fought_in=game.turn)
        return f"{_title(game, unit)} {cause} and is at {left}%"

    def _announce(self, game: Game, winner: Side, loser: Side, details: list[str], note: str) -> None:
        is_major = rating(game, loser.units) >= game.figures[BATTLE].major_victory
        names = [listed(map(game.regent_name, side.regents)) for side in (winner, loser)]
        victory = f"a {'major ' * is_major}victory for {names[0]} over {names[1]}"
        tolls = [_toll(game, side, whose) for side, whose in ((winner, "victors"), (loser, "beaten"))]
        game.tell(
            "battle",
            " ".join(filter(None, [f"Battle in {self.province.name}: {victory}.", note, *tolls])),
            regent=self.attacker.regents[0],
            concerns=[*winner.regents, *loser.regents],
            province=self.province.id,
            details=details,
            winners=tuple(winner.regents),
            public=self.is_public,
            headline=True,
            about=[*winner.survivors(game), *loser.survivors(game)],
        )
        for regent in winner.regents if is_major else ():
            add_to_tally(game, tally(game, VICTORIES, regent=regent))


def tell_withdrawal(
    game: Game, province: Province, attackers: Sequence[int], defenders: Iterable[int], note: str = ""
) -> None:
    game.tell(
        "withdrawal",
        f"The defenders of {province.name} give way. {note}".strip(),
        regent=attackers[0],
        concerns=defenders,
        province=province.id,
        winners=tuple(attackers),
        public=True,
        headline=True,
    )


def _toll(game: Game, side: Side, whose: str) -> str:
    left = [game.world.units.get(unit.id) for unit in side.units]
    hurt = sum(bool(now and now.strength < was.strength) for was, now in zip(side.units, left, strict=True))
    counts = [
        f"{count} {fate}" for count, fate in ((left.count(None), "destroyed"), (hurt, "damaged")) if count
    ]
    return f"The {whose} had {counted(len(left), 'unit')}: {listed(counts) or 'no losses'}."


def _title(game: Game, unit: Unit) -> str:
    return f"{game.regent_name(unit.regent)}'s unit {unit.id} ({unit.name or game.type_name(unit)})"


def _regents(units: Sequence[Unit]) -> list[int]:
    return sorted({unit.regent for unit in units})


def _side(game: Game, province: Province, own: Sequence[Unit], foe: Sequence[Unit]) -> Side:
    usual = game.figures[BATTLE].spell_rating
    helping = (one for one in spells_cast(game, _regents(own), province.id, usual) if one.value > 0)
    harming = (one for one in spells_cast(game, _regents(foe), province.id, usual) if one.value < 0)
    return Side(_regents(own), own, [*helping, *harming])


def _facing(game: Game, province: Province, side: Side, enemy: Side, walled: bool = False) -> Side:
    """The side, with the modifiers to its rolls."""
    figures, own, foe = game.figures[BATTLE], side.units, enemy.units
    lead = int((side.rated(rating(game, own)) - enemy.rated(rating(game, foe))) / figures.rating_per_point)
    applying = {
        "for strength": max(min(lead, figures.most_for_rating), -figures.most_for_rating),
        "facing archers": figures.facing_archers
        * (has_tag(game, foe, "archers") and not has_tag(game, own, "cavalry")),
        "facing cavalry": figures.facing_cavalry
        * (has_tag(game, foe, "cavalry") and not has_tag(game, own, "pikes", "cavalry")),
        "on home terrain": figures.home_terrain * (province.ruler in side.regents),
        "fortified": figures.fortified * (walled and not has_tag(game, foe, "artillery")),
        "with a commander": figures.commander * any(leaders_in(game, id, province.id) for id in side.regents),
    }
    return replace(side, modifiers=[Modifier(label, value) for label, value in applying.items() if value])
