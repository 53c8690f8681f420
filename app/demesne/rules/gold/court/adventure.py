"""Adventures for gold or a relic, which keep the adventurer away for months."""

from decimal import Decimal
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from demesne.engine import (
    Action,
    ActiveEffect,
    Attempt,
    Dice,
    FigureTable,
    Flag,
    Game,
    Quote,
    Section,
    Text,
    amounts,
)
from demesne.engine.boons import ask_reward
from demesne.model import Order, Refusal
from demesne.model.names import counted, fold
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.court.lieutenants import AnyLieutenant, actor, lose_lieutenant
from demesne.rules.common.court.succession import Heir, is_dead
from demesne.rules.common.dice import D100
from demesne.rules.common.vocabulary import RegentRef

RelicName = Annotated[str, Text("Relic")]


class Result(FigureTable, frozen=True):
    gold: Decimal = Decimal()
    finds: Literal["nothing", "death", "clue", "cursed relic", "relic"] = "nothing"


class Adventuring(FigureTable, frozen=True):
    months: Dice
    clue_bonus: int
    """What each clue adds to later rolls for the same relic."""
    for_gold: dict[Band, Result]
    for_relic: dict[Band, Result]


ADVENTURE = Section("adventure", "Adventure", Adventuring)


class Quest(ActiveEffect, frozen=True, kw_only=True):
    kind = "quest"
    name = "Adventure"

    regent: RegentRef
    lieutenant: AnyLieutenant = None
    relic: RelicName = ""
    back: int = 0
    """The turn at whose end the adventurer returns."""

    def hero(self, game: Game) -> str:
        return game.title("characters", self.lieutenant) if self.lieutenant else game.regent_name(self.regent)

    def describe(self, game: Game) -> str:
        month = game.ruleset.calendar(self.back)
        return f"{self.hero(game)} seeks {self.relic or 'gold'} until the end of {month}"


class Clue(ActiveEffect, frozen=True, kw_only=True):
    kind = "clue"
    name = "Clue"
    reads = "Has a clue to {relic}"

    regent: RegentRef
    relic: RelicName


class Relic(ActiveEffect, frozen=True, kw_only=True):
    """Its powers are the GM's to say. Its owner is not told of a curse."""

    kind = "relic"
    name = "Relic"

    regent: RegentRef
    relic: RelicName
    cursed: Annotated[bool, Flag("Cursed")] = False

    def describe(self, game: Game) -> str:
        return f"Holds {self.relic}{' (cursed)' if self.cursed else ''}"

    def as_seen(self, game: Game, viewer: int | None) -> Self:
        return replace(self, cursed=False)


def quest_of(game: Game, regent: int, lieutenant: int | None) -> Quest | None:
    return next((quest for quest in Quest.all(game, regent=regent) if quest.lieutenant == lieutenant), None)


def _clues(game: Game, regent: int, relic: str) -> list[Clue]:
    return [clue for clue in Clue.all(game, regent=regent) if fold(clue.relic) == fold(relic)]


def end_quests(game: Game, regent: int) -> None:
    figures = game.figures[ADVENTURE]
    for quest in Quest.all(game, regent=regent):
        if quest.lieutenant is None and is_dead(game.world.regents[regent]):
            quest.end(game)
            continue
        if quest.back > game.turn:
            continue
        bonus = figures.clue_bonus * len(_clues(game, regent, quest.relic))
        terms = [f"{bonus:+} for clues"] * bool(bonus)
        roll = game.roll_for(regent, D100.sides, f"{quest.hero(game)}'s adventure", "adventure", 0, terms)
        result = banded(figures.for_relic if quest.relic else figures.for_gold, roll + bonus) or Result()
        hero, gold = quest.hero(game), amounts(gold=result.gold)
        quest.end(game)
        game.receive(regent, gold, f"{hero}'s adventure")
        dice = f"{hero}'s adventure: rolled {roll}{f'{bonus:+} for clues' if bonus else ''} on d100"
        found = result.finds if result.finds in ("nothing", "death") else f"a {result.finds}"
        # For the GM alone, because the roll would give a curse away.
        game.tell("adventure", f"{dice}, and found {found}." if quest.relic else f"{dice}.")
        if result.finds == "death":
            game.tell("death", f"{hero} dies on an adventure.", regent=regent, public=True, headline=True)
            _die(game, quest)
        else:
            prizes = [game.money(gold)] * bool(gold) + _finds(game, quest, result)
            game.tell(
                "adventure", f"{hero} comes home with {' and '.join(prizes) or 'nothing'}.", regent=regent
            )


def _finds(game: Game, quest: Quest, result: Result) -> list[str]:
    if result.finds == "nothing" or not quest.relic:
        return []
    if result.finds == "clue":
        Clue(regent=quest.regent, relic=quest.relic).save(game)
        return [f"a clue to {quest.relic}"]
    for clue in _clues(game, quest.regent, quest.relic):
        clue.end(game)
    relic = Relic(regent=quest.regent, relic=quest.relic, cursed=result.finds == "cursed relic").save(game)
    question = f"{quest.hero(game)} finds {quest.relic}{' (cursed)' * relic.cursed}. What are its powers?"
    powers = ask_reward(game, question, None, "It is kept").grant(game, quest.regent, quest.relic, None)
    game.tell("ruling", f"{quest.relic}: {powers}", regent=quest.regent)
    return [quest.relic]


def _die(game: Game, quest: Quest) -> None:
    regent = game.world.regents[quest.regent]
    if quest.lieutenant:
        lose_lieutenant(game, game.world.characters[quest.lieutenant])
        return
    question = f"{regent.name} has died and named no heir. What becomes of the domain?"
    options = ("A kinsman carries on in the same name", "It has no ruler")
    if Heir.all(game, regent=regent.id) or game.ask(question, options).value:
        game.set_traits(regent, dead=True)
    else:
        game.world.update(regent, level=1, traits={**regent.traits, "spells": ""})
        game.tell(
            "succession", f"A kinsman succeeds {regent.name}.", regent=regent.id, public=True, headline=True
        )


class Adventure(Action, frozen=True):
    id = "adventure"
    name = "Adventure"
    help = "Seek gold, or a named relic, for d6 months. If the regent goes, the domain is idle meanwhile."
    wordings = ("Adventure for gold|money", "Adventure for [the] [relic|artifact] {relic}", "Adventure")
    example = "Adventure for the Horn of Winter, by Dan"
    kind = "personal"
    icon = "compass-rose"
    on = "regent"

    relic: Annotated[str, Text("Relic (or none, for gold)")] = ""

    def quote(self, game: Game, order: Order) -> Quote:
        if len(self.relic) > 100:
            raise Refusal("Give the relic a name of at most 100 letters.")
        figures = game.figures[ADVENTURE]
        notes = [f"{actor(game, order).name} is away for {figures.months} months, counting this one."]
        if order.agent is None:
            notes.append("The domain takes no other action until then.")
        if clues := len(_clues(game, order.regent, self.relic)):
            notes.append(f"{counted(clues, 'clue')}: {clues * figures.clue_bonus:+} on the roll.")
        return Quote(game.terms(self).cost, notes=tuple(notes))

    def apply(self, game: Game, attempt: Attempt) -> str:
        back = game.turn + max(game.roll(game.figures[ADVENTURE].months, "months away"), 1) - 1
        quest = Quest(
            regent=attempt.regent, lieutenant=attempt.order.agent, relic=self.relic.strip(), back=back
        )
        return f"{quest.save(game).describe(game)}."
