"""A set of house rules as a TOML file."""

import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from demesne.engine import Game
from demesne.engine.house_rules import adopt
from demesne.formats.text import read_text
from demesne.model import Refusal
from demesne.model.names import fold

MAX_CHARACTERS = 1_000_000


def write_house_rules(game: Game) -> bytes:
    return tomli_w.dumps(
        {"ruleset": game.ruleset.id, **_without_blanks(game.world.settings.house_rules)}
    ).encode()


def import_house_rules(game: Game, path: Path) -> None:
    """They replace the campaign's own."""
    if len(text := read_text(path)) > MAX_CHARACTERS:
        raise Refusal(f"{path.name} is longer than the limit of {MAX_CHARACTERS:,} characters.")
    try:
        if not (rules := tomllib.loads(text)):
            raise Refusal("it is empty.")
        if fold(ruleset := str(rules.pop("ruleset", game.ruleset.id))) != game.ruleset.id:
            raise Refusal(f'it is for the "{ruleset}" rules, and this campaign plays "{game.ruleset.id}".')
        adopt(game, rules)
    except (ValueError, OverflowError, RecursionError, Refusal) as fault:
        raise Refusal(f"{path.name}: {fault}") from fault


def _without_blanks(tree: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null."""
    return {key: _without_blanks(v) if isinstance(v, dict) else v for key, v in tree.items() if v is not None}
