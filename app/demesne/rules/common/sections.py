"""The figures that the three Birthright games all read."""

from typing import Any

from demesne.engine.figures import Section
from demesne.rules.common.court import succession
from demesne.rules.common.economy import income, regency, upkeep
from demesne.rules.common.land import fortify, projects
from demesne.rules.common.war import battle, troops
from demesne.rules.common.war.recovery import RECOVERY

DOMAIN_FILES = ("common/land.toml", "common/armies.toml", "common/domain.toml", "common/war.toml")
DOMAIN_SECTIONS: tuple[Section[Any], ...] = (
    *(income.TAX, income.COLLECTIONS, income.LAW_CLAIMS, regency.CLASSES, upkeep.UPKEEP),
    *(troops.UNITS, troops.SHIPS, battle.BATTLE, projects.BUILDING, fortify.SPEEDS, succession.SUCCESSION),
    RECOVERY,
)
