"""The rulesets. Each is a package that defines `RULESET`, loaded only when it is played."""

from importlib import import_module

from demesne.engine import Ruleset
from demesne.model import Refusal
from demesne.model.names import listed

RULESET_IDS = ("classic", "d20", "gold", "ruins", "kingdom")


def load_ruleset(id: str) -> Ruleset:
    if id not in RULESET_IDS:
        raise Refusal(f'There is no ruleset "{id}". Choose from {listed(RULESET_IDS, "or")}.')
    ruleset: Ruleset = import_module(f"{__name__}.{id}").RULESET
    return ruleset
