"""Keep a campaign of each ruleset in today's format, for later releases to open. It replaces none."""

import tempfile
from pathlib import Path

from demesne.campaign import Campaign
from demesne.campaign.founding import found
from demesne.engine.stewards import give_orders, idle_regents
from demesne.geo.generate import generate_world
from demesne.rules import RULESET_IDS
from demesne.store.archives import pack_campaign
from demesne.store.database import FORMAT

for ruleset in RULESET_IDS:
    archive = Path(__file__).parent / f"format-{FORMAT}" / f"{ruleset}.zip"
    if not archive.exists():
        game, _ = found("Kept", ruleset, 1, generate_world(8, 1), populated=True)
        with tempfile.TemporaryDirectory() as scratch, Campaign.create(Path(scratch), game) as campaign:
            for _ in range(2):
                campaign.resolve(accept_proposals=True, stewards=True)
            with campaign.edit("Orders"):
                give_orders(game, idle_regents(game))
            archive.parent.mkdir(exist_ok=True)
            archive.write_bytes(pack_campaign(campaign.folder))
