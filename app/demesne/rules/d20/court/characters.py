"""What a regent or lieutenant does in person, and the GM rules on: adventure, research, hiring and travel."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from demesne.engine import (
    Action,
    ActiveEffect,
    Attempt,
    Choice,
    Flag,
    Game,
    Money,
    Number,
    Quote,
    Text,
    amounts,
    total,
)
from demesne.engine.action import RuledFailure, verdict
from demesne.engine.boons import Reward, ask_reward, reward_in
from demesne.engine.params import Ref
from demesne.model import Amounts, Order, Refusal
from demesne.rules.common.court import lieutenants
from demesne.rules.common.court.lieutenants import actor, whereabouts
from demesne.rules.common.court.succession import require_alive, risk_death
from demesne.rules.common.land.holdings import land
from demesne.rules.common.magic.spells import SPELLS, knows_spell, learn_spell, require_caster
from demesne.rules.common.refusals import require_other, require_text
from demesne.rules.common.vocabulary import ProvinceRef, RegentRef, other_regents
from demesne.rules.d20.checks import dc

Cost = Annotated[Amounts, Money("Cost agreed with the GM")]


class _Ending(StrEnum):
    SUCCESS = "It succeeds"
    LEVEL = "It succeeds, and brings a level"
    FAILURE = "It fails"
    PRIZE = "It succeeds, and wins a modifier, an income or a unit"
    PERIL = "It fails, at the risk of their life"


class Adventure(Action, frozen=True):
    id = "adventure"
    name = "Adventure"
    help = "Spend a month on an adventure, or on a killing by your own hand. The GM says how it ends."
    wordings = ("Adventure : {aim}", "Adventure to kill|assassinate {victim} [: {aim}]")
    example = "Adventure: hunt the wyrm of the fens"
    kind = "character"
    group = "In person"
    icon = "shield-sword"
    on = "regent"

    aim: Annotated[str, Text("Aim")] = ""
    victim: Annotated[int | None, Ref("To kill", "regents", among=other_regents)] = None

    def quote(self, game: Game, order: Order) -> Quote:
        if self.victim is None:
            require_text(self.aim, "Say what the adventure is for.")
        else:
            require_other(order, self.victim)
            require_alive(game.world.regents[self.victim])
        return Quote(game.terms(self).cost, notes=("The GM rules on the outcome.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        hero, terms, reward = actor(game, attempt.order), game.terms(self), Reward()
        victim = game.world.regents.get(self.victim)
        aim = f"to kill {victim.name}. {self.aim}".strip() if victim else self.aim
        with game.ruling(f"{hero.name} goes adventuring: {aim}") as form:
            ending = list(_Ending)[form.choose(list(_Ending))]
            treasure = amounts(gold=form.number(f"How many GB does {hero.name} bring home?"))
            if ending is _Ending.PRIZE:
                reward = reward_in(game, form, "The prize is won")
        title = f"{hero.name}'s adventure"
        game.receive(attempt.regent, treasure, title)
        said = [f"{ending}.", f"{hero.name} brings home {game.money(treasure)}."]
        said.append(reward.grant(game, attempt.regent, title, None) or form.note)
        if ending is _Ending.LEVEL:
            game.world.update(hero, level=hero.level + 1)
        if ending is _Ending.PERIL:
            risk_death(game, hero, "on an adventure", terms.whole("death_percent"))
        if ending in (_Ending.FAILURE, _Ending.PERIL):
            return RuledFailure(" ".join(said))
        if victim:
            is_killed = risk_death(game, victim, "by an assassin's hand", terms.whole("killing_percent"))
            said.append(f"{victim.name} {'is killed' if is_killed else 'survives'}.")
        return " ".join(filter(None, said))


class Discovery(ActiveEffect, frozen=True, kw_only=True):
    kind = "discovery"
    name = "Discovery or reform"
    reads = "Achieved: {what}"

    regent: RegentRef
    what: Annotated[str, Text("What")]


class Research(Action, frozen=True):
    id = "research"
    name = "Research"
    help = "Spend a month on a new spell, a magical item or a potion. The GM says whether it is finished."
    wordings = ("Research : {what}",)
    clauses = ("costing|cost {cost}",)
    example = "Research: a wand of frost, costing 3 GB"
    kind = "character"
    group = "In person"
    icon = "flask"
    on = "regent"

    what: Annotated[str, Text("What")]
    cost: Cost = {}

    def quote(self, game: Game, order: Order) -> Quote:
        require_text(self.what, "Say what is researched.")
        return Quote(total(game.terms(self).cost, self.cost), notes=("The GM rules on the outcome.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        finished, unfinished = "It is finished", ("It needs another month", "It fails")
        options = (finished, *unfinished, f"{finished}, and gives a modifier, an income, a unit or a sum")
        with game.ruling(f"{actor(game, attempt.order).name} researches: {self.what}") as form:
            choice = form.choose(options)
            words = f"{options[choice]}. {form.note}".strip()
            reward = Reward(is_granted=options[choice] != "It fails", words=words)
            if choice == len(options) - 1:
                reward = reward_in(game, form, finished)
        if options[choice] not in unfinished:
            Discovery(regent=attempt.regent, what=self.what).save(game)
        return reward.grant(game, attempt.regent, self.what, None)


class LearnSpell(Action, frozen=True):
    id = "learn_spell"
    name = "Research Realm Spell"
    help = "Spend a month learning a realm spell. The GM rules on it, and on a priest's spheres."
    wordings = ("Learn|Research [the] [realm] spell {spell}",)
    clauses = ("costing|cost {cost}",)
    example = "Learn spell ward"
    kind = "character"
    group = "Magic"
    icon = "book-open-variant"
    on = "regent"

    spell: Annotated[str, Choice.rows("Spell", SPELLS)]
    cost: Cost = {}

    def quote(self, game: Game, order: Order) -> Quote:
        student, spell = actor(game, order), game.figures[SPELLS][self.spell]
        require_caster(game, student, spell)
        if knows_spell(game, student, self.spell):
            raise Refusal(f"{student.name} knows {spell.name} already.")
        return Quote(total(game.terms(self).cost, self.cost), notes=("The GM rules on the outcome.",))

    def apply(self, game: Game, attempt: Attempt) -> str:
        student, name = actor(game, attempt.order), game.figures[SPELLS][self.spell].name
        options = ("It is learnt", "It needs another month", "It is beyond their spheres or skill")
        answer = game.ask(f"{student.name} studies {name}.", options)
        if answer.value == 0:
            learn_spell(game, student, name)
        return verdict(options, answer)


class Progress(Action, frozen=True):
    id = "progress"
    name = "Progress"
    help = (
        "Change the domain itself: a technology, a government, a new kind of building. Agree its terms first."
    )
    wordings = ("Progress at DC {difficulty} : {what}",)
    clauses = ("costing|cost {cost}",)
    example = "Progress at DC 15: crop rotation, costing 6 GB and 4 RP"
    icon = "lightbulb-on-outline"
    on = "regent"

    what: Annotated[str, Text("What")]
    difficulty: Annotated[int, Number("DC agreed with the GM", 0, 99)]
    cost: Cost = {}

    def quote(self, game: Game, order: Order) -> Quote:
        require_text(self.what, "Say what is to change.")
        note = "The GM rules on the effect of a success."
        return Quote(total(game.terms(self).cost, self.cost), dc(self.difficulty), notes=(note,))

    def apply(self, game: Game, attempt: Attempt) -> str:
        terms = f"at DC {self.difficulty}, for {game.money(self.cost)}"
        question = f"{game.regent_name(attempt.regent)} has achieved this {terms}: {self.what}"
        reward = ask_reward(game, question, None, "It takes effect", "These were not the terms agreed")
        if reward.is_granted:
            Discovery(regent=attempt.regent, what=self.what).save(game)
        return reward.grant(game, attempt.regent, self.what, None)


class HireLieutenant(lieutenants.HireLieutenant, frozen=True, kw_only=True):
    name = "Hire Lieutenant"
    help = "Spend a month finding and training a lieutenant. The GM rules on success and on the cost."
    group = "In person"

    def quote(self, game: Game, order: Order) -> Quote:
        return replace(super().quote(game, order), notes=("The GM rules on success and on the cost.",))

    def before_roll(self, game: Game, order: Order) -> str:
        usual = min(game.terms(self).whole("usual_gold"), int(game.funds(order.regent, "gold")))
        with game.ruling(f"Will {self.recruit} serve {game.regent_name(order.regent)}?") as form:
            declines = form.choose(("Yes", "No"))
            fee = (
                {}
                if declines
                else amounts(gold=form.number(f"How many GB does hiring {self.recruit} cost?", usual))
            )
        if declines:
            return f"{self.recruit} declines. {form.note}"
        if not game.can_pay(order.regent, fee):
            return f"{self.recruit} asks {game.money(fee)}, which the treasury does not hold."
        game.pay(order.regent, fee, f"Hiring {self.recruit}")
        return ""


class Travel(Action, frozen=True):
    id = "travel"
    name = "Travel"
    help = "Spend a month on a long journey. Taking the court along costs 0.1 GB for each of its levels."
    wordings = ("Travel|Go to {province}",)
    clauses = ("{with_court}",)
    example = "Travel to Cedar with the court"
    kind = "character"
    group = "In person"
    icon = "horse-variant"

    province: ProvinceRef
    with_court: Annotated[bool, Flag("With the court", "with the court|with court|with my court")] = False

    def quote(self, game: Game, order: Order) -> Quote:
        traveller, terms = actor(game, order), game.terms(self)
        if whereabouts(game, traveller) == land(game, self.province).id:
            raise Refusal(f"{traveller.name} is in {game.province_name(self.province)} already.")
        if self.with_court and order.agent is not None:
            raise Refusal("The court travels only with the regent.")
        levels = game.world.regents[order.regent].court * self.with_court
        return Quote(total(terms.cost, amounts(gold=levels * terms.figures["gold_per_court_level"])))

    def apply(self, game: Game, attempt: Attempt) -> str:
        return lieutenants.MoveCharacter(self.province).apply(game, attempt)
