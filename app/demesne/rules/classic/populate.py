"""A generated world's regents, with the means to use the whole of the rules from the first turn."""

from random import Random

from demesne.engine import Game
from demesne.engine.records import revise
from demesne.model import Regent, Unit
from demesne.rules.common.economy.regency import classes_of
from demesne.rules.common.economy.upkeep import surplus
from demesne.rules.common.land.waterways import is_port
from demesne.rules.common.magic.spells import SPELLS
from demesne.rules.common.populate import balance_books, endow_court, populate_realms

_SKILLS = ("Administration", "Diplomacy", "Law", "Strategy", "Intrigue")


def populate(game: Game, random: Random) -> None:
    populate_realms(game, random)
    for regent in game.world.regents:
        level, classes = random.randint(3, 7), classes_of(game, regent)
        spells = [
            s.name for s in game.figures[SPELLS].values() if s.caster in classes and s.caster_level <= level
        ]
        personal = {
            "level": level,
            "bloodline": random.randint(15, 40),
            "skills": ", ".join(f"{skill} {random.randint(8, 14)}" for skill in random.sample(_SKILLS, 2)),
            "spells": ", ".join(random.sample(spells, min(len(spells), 3))),
        }
        balance_books(game, revise(game, regent, personal))
    for regent in game.world.regents:
        _spend_surplus(game, regent)


def _spend_surplus(game: Game, regent: Regent) -> None:
    """Besides a court, a guild with gold to spare has a ship in its best port."""
    spare = surplus(game, regent)
    endow_court(game, regent)
    guilds = [
        h
        for h in game.world.holdings.by("regent", regent.id)
        if h.type == "guild" and is_port(game, h.province)
    ]
    if guilds and spare > 1:
        port = max(guilds, key=lambda guild: guild.level).province
        game.world.put(Unit(regent=regent.id, province=port, type="cog", ship=True))
