"""Keep a campaign of each ruleset in today's format, for later releases to open. It replaces none.

Run it with `tests` on the path. Each campaign has been played with every action that would go through, and is
stopped at a ruling with orders waiting. Beside it lies what `demesne show --json` said of it.
"""

import gzip
import subprocess
import sys
import tempfile
from collections import Counter
from decimal import Decimal
from pathlib import Path
from random import Random

from msgspec.structs import replace

from demesne.campaign import Campaign
from demesne.engine.stewards import give_orders, idle_regents
from demesne.model import Answer, Place
from demesne.model.migrations import FORMAT
from demesne.rules import RULESET_IDS
from demesne.store.archives import pack_campaign
from random_play import generated, random_order

TURNS = 5
UNDOING = ("break", "make_peace", "recall", "expel", "renounce", "repay", "revoke", "suppress", "dismiss")


def order_everything(game, random, tried):
    """Rich and lucky regents try the actions that have been tried least."""
    for regent in game.world.regents:
        game.receive(regent.id, {resource.id: Decimal(120) for resource in game.ruleset.resources}, "A gift")
        for action in sorted(game.actions.values(), key=lambda action: (tried[action.id], random.random())):
            is_wanted = game.turn <= 4 or not action.id.startswith(UNDOING)
            if is_wanted and (quoted := random_order(game, random, regent.id, action)):
                check = quoted.quote.check
                best = check and max((1, check.sides), key=lambda die: check.judge(die).success)
                game.world.put(replace(quoted.order, die=best))
                tried[action.id] += 1


def play_to_a_ruling(campaign, random):
    tried = Counter()
    while campaign.game.turn < 2 * TURNS:
        with campaign.edit("Orders") as game:
            order_everything(game, random, tried)
            give_orders(game, idle_regents(game))
        campaign.resolve()
        while (clock := campaign.world.clock).ruling:
            if clock.turn > TURNS and clock.phase.startswith("round"):
                return
            agrees = clock.ruling.options[:1] == ("Agrees",)
            campaign.resolve(answer=Answer(0 if agrees else clock.ruling.proposed))


for ruleset in RULESET_IDS:
    archive = Path(__file__).parent / f"format-{FORMAT}" / f"{ruleset}-played.zip"
    if archive.exists():
        continue
    game = generated(ruleset, provinces=30)
    game.accepts_proposals = False
    game.world.put(Place(name="The Barrow", at=(10.0, 10.0), note="A lich sleeps here.", secret=True))
    game.world.update(game.world.provinces[1], note="Good grazing.", secret_note="Silver lies under it.")
    for holding in list(game.world.holdings)[::4]:
        game.world.update(holding, secret=True)
    with tempfile.TemporaryDirectory() as scratch:
        with Campaign.create(Path(scratch), game) as campaign:
            play_to_a_ruling(campaign, Random(1))
            archive.parent.mkdir(exist_ok=True)
            archive.write_bytes(pack_campaign(campaign.world))
        shown = subprocess.check_output([sys.executable, "-m", "demesne", "show", scratch, "--json"])
    archive.with_suffix(".json.gz").write_bytes(gzip.compress(shown, mtime=0))
