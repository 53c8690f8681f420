"""What regents and lieutenants do for themselves: seeking, training, research, and the bloodline."""

import re
from typing import Annotated

from demesne.engine import (
    Action,
    Attempt,
    Choice,
    Flag,
    Game,
    Modifier,
    Quote,
    Section,
    Text,
    amounts,
)
from demesne.engine.params import Args
from demesne.model import Character, Order, Refusal, Regent
from demesne.model.names import fold, listed
from demesne.rules.classic.checks import NeverCertain, d20
from demesne.rules.common.bands import Band, banded
from demesne.rules.common.court import affairs, lieutenants
from demesne.rules.common.court.lieutenants import actor, household
from demesne.rules.common.economy.regency import classes_of
from demesne.rules.common.magic.spells import SPELLS, knows_spell, learn_spell, require_caster
from demesne.rules.common.refusals import require_text
from demesne.rules.common.tally import add_to_tally, tally
from demesne.rules.common.war.battle import BATTLE
from demesne.rules.common.war.battle_spells import battle_entry, battle_spells

LEARNING = Section("learning", "Chance to learn a realm spell, by Intelligence", dict[Band, int])
INTELLIGENCE = 12

_SKILL = re.compile(r"([^\d,;:=()\s][^\d,;:=()]*?)[\s:=(]*(\d{1,3})")


def bloodline_of(who: Regent | Character) -> int:
    return who.bloodline if isinstance(who, Regent) else int(who.traits.get("bloodline", 0))


def skills_of(regent: Regent) -> dict[str, int]:
    """From the trait `skills`, written as "Administration 12, Law 9"."""
    return {name: int(score) for name, score in _SKILL.findall(str(regent.traits.get("skills", "")))}


class SeekLieutenant(lieutenants.HireLieutenant, frozen=True, kw_only=True):
    help = "Find someone to trust with your affairs. One of your own blood is harder to find."
    wordings = ("Seek|Hire|Recruit [a] [new] [{blooded}] [{calling}] lieutenant named|called {recruit}",)

    blooded: Annotated[bool, Flag("Blooded", "blooded")] = False

    def quote(self, game: Game, order: Order) -> Quote:
        cost = super().quote(game, order).cost
        if self.blooded and not game.world.regents[order.regent].bloodline:
            raise Refusal(f"{game.regent_name(order.regent)} has no blooded kin.")
        return Quote(cost, d20(game.terms(self).whole("blooded_target")) if self.blooded else None)

    def enlist(self, game: Game, regent: int) -> Character:
        recruit = super().enlist(game, regent)
        share = game.world.regents[regent].bloodline * game.terms(self).figures["bloodline_share"]
        traits = {**recruit.traits, "bloodline": max(int(share), 1)} if self.blooded else recruit.traits
        return game.world.update(recruit, traits=traits)


class Adventure(affairs.CatchAll, frozen=True):
    id = "adventure"
    name = "Adventure"
    help = "A character action that the rules do not cover. Its cost is charged, and the GM rules on it."
    wordings = ("Adventure : {what}",)
    example = "Adventure: hunt the wyvern, by Dan"
    kind = "character"
    icon = "compass-rose"


class Train(Action, frozen=True):
    id = "train"
    name = "Train"
    help = "Practise a skill that you have. It rises by one if a d20 beats its score."
    wordings = ("Train {skill} [NWP|proficiency]",)
    example = "Train Administration"
    kind = "character"
    icon = "school"
    on = "regent"

    skill: Annotated[str, Text("Skill")]

    def known(self, game: Game, regent: int) -> tuple[str, int]:
        skills = skills_of(game.world.regents[regent])
        for name, score in skills.items():
            if fold(name) == fold(self.skill):
                return name, score
        known = f"Choose from {listed(skills, 'or')}." if skills else "The GM has recorded none for them."
        raise Refusal(f'{game.regent_name(regent)} has no skill "{self.skill}". {known}')

    def quote(self, game: Game, order: Order) -> Quote:
        return Quote(game.terms(self).cost, d20(self.known(game, order.regent)[1] + 1))

    def apply(self, game: Game, attempt: Attempt) -> str:
        regent, (skill, score) = game.world.regents[attempt.regent], self.known(game, attempt.regent)
        written = _SKILL.sub(
            lambda found: found[0].removesuffix(found[2]) + str(score + 1) if found[1] == skill else found[0],
            str(regent.traits["skills"]),
        )
        game.set_traits(regent, skills=written)
        return f"{skill} rises to {score + 1}."


def _learnable(game: Game, regent: int, args: Args) -> list[str]:
    people = household(game, regent)
    return [
        key
        for key, spell in game.figures[SPELLS].items()
        if any(spell.caster in classes_of(game, who) and not knows_spell(game, who, key) for who in people)
    ]


class ResearchRealmSpell(Action, frozen=True):
    id = "research_spell"
    name = "Research Realm Spell"
    help = "Learn a realm spell, if you are blooded. Intelligence sets the chance, and each GB bid adds 5%."
    wordings = ("Research|Learn [the] [realm] [spell] {spell}",)
    example = "Research ward, bid 2 GB"
    kind = "character"
    group = "Magic"
    icon = "book-open-page-variant"
    on = "regent"

    spell: Annotated[str, Choice.rows("Spell", SPELLS, among=_learnable)]

    def quote(self, game: Game, order: Order) -> Quote:
        who, spell = actor(game, order), game.figures[SPELLS][self.spell]
        require_caster(game, who, spell)
        if not bloodline_of(who):
            raise Refusal(f"{who.name} is not blooded.")
        if knows_spell(game, who, self.spell):
            raise Refusal(f"{who.name} knows {spell.name} already.")
        chance = banded(game.figures[LEARNING], int(who.traits.get("intelligence", INTELLIGENCE))) or 0
        return Quote(game.terms(self).cost, NeverCertain(chance))

    def apply(self, game: Game, attempt: Attempt) -> str:
        who = actor(game, attempt.order)
        learn_spell(game, who, game.figures[SPELLS][self.spell].name)
        return f"{who.name} learns it."


class ResearchBattleSpell(Action, frozen=True):
    id = "research_battle_spell"
    name = "Research Battle Spell"
    help = "Learn a spell that shifts a rating in the battles where its caster is. The GM says how far."
    wordings = ("Research|Learn [the|a] battle spell|magic {spell}",)
    example = "Research battle spell Rolling Fire"
    kind = "character"
    group = "Magic"
    icon = "auto-fix"
    on = "regent"

    spell: Annotated[str, Text("Spell")]

    @property
    def title(self) -> str:
        """Without what would split it in the list of spells known."""
        return " ".join(re.split("[,;]", self.spell.strip()))

    def quote(self, game: Game, order: Order) -> Quote:
        who, terms = actor(game, order), game.terms(self)
        if not classes_of(game, who) & {"wizard", "priest"}:
            raise Refusal(f"{who.name} is neither a wizard nor a priest.")
        require_text(self.spell, "Name the spell.")
        if fold(self.title) in (fold(known.label) for known in battle_spells(who, 0)):
            raise Refusal(f"{who.name} knows it already.")
        skill = Modifier(f"level {who.level}", who.level // max(terms.whole("levels_per_point"), 1))
        return Quote(terms.cost, d20(terms.target, [skill]))

    def apply(self, game: Game, attempt: Attempt) -> str:
        who, usual = actor(game, attempt.order), game.figures[BATTLE].spell_rating
        options = (
            f"It adds {usual} to its own side's rating",
            "It adds another amount",
            "It lowers the enemy's rating",
        )
        with game.ruling(f"{who.name} learns the battle spell {self.title}. What does it do?") as form:
            choice = form.choose(options)
            size = form.number("By how much?", usual, 0, 99) if choice else usual
        learn_spell(game, who, battle_entry(self.title, -size if choice == 2 else size, usual))
        effect = f"takes {size} from the enemy's" if choice == 2 else f"adds {size} to their side's"
        return f"{who.name} learns it. In battle it {effect} rating. {form.note}"


class RaiseBloodline(Action, frozen=True):
    id = "raise_bloodline"
    name = "Raise Bloodline"
    help = "Gain a point of bloodline, once a turn, for regency equal to the new score."
    wordings = ("Raise|Increase [my] bloodline [strength]",)
    example = "Increase bloodline strength"
    kind = "free"
    icon = "water-plus"
    on = "regent"

    def quote(self, game: Game, order: Order) -> Quote:
        regent = game.world.regents[order.regent]
        if not regent.bloodline:
            raise Refusal(f"{regent.name} is not blooded.")
        if tally(game, "Bloodline gained", regent=regent.id).count:
            raise Refusal("A bloodline rises only one point a turn.")
        return Quote(amounts(regency=(regent.bloodline + 1) * game.terms(self).figures["regency_per_point"]))

    def apply(self, game: Game, attempt: Attempt) -> str:
        regent = game.world.regents[attempt.regent]
        add_to_tally(game, tally(game, "Bloodline gained", regent=regent.id))
        return f"It rises to {game.world.update(regent, bloodline=regent.bloodline + 1).bloodline}."
