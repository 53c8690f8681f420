import pytest

from demesne.rules.kingdom.land.works import Building, Improvement, Settlement
from table import Table


class KingdomTable(Table):
    """Wirt rules Alder and Birch. No random event comes unless its roll is scripted."""

    def __init__(self, **house_rules):
        super().__init__("kingdom", **house_rules)
        self.rule("Alder", "Birch")

    def rule(self, *hexes):
        for hex in hexes:
            self.province(hex, ruler="Wirt")

    def settle(self, hex, *buildings, districts=1):
        id = self.province(hex).id
        Settlement(province=id, title=f"{hex}ton", districts=districts).save(self.game)
        for type in buildings:
            Building(province=id, type=type).save(self.game)

    def improve(self, hex, *types):
        for type in types:
            Improvement(province=self.province(hex).id, type=type).save(self.game)

    def play(self, *args, **dice):
        super().play(*args, **{"event_chance": 100, **dice})

    def sheet(self, title="Kingdom"):
        sheets = self.game.ruleset.regent_sheets(self.game, self.regent("Wirt"))
        return next((dict(sheet.rows) for sheet in sheets if sheet.title.startswith(title)), {})

    def attributes(self):
        return [
            self.quote("Wirt", f"Check {name}").check.bonus for name in ("economy", "loyalty", "stability")
        ]

    def cost(self, text):
        quote = self.quote("Wirt", text)
        assert quote.ok, quote.refusals
        return quote.cost.get("build_points", 0)

    def unrest(self):
        return self.regent("Wirt").traits.get("unrest", 0)

    def points(self, reason):
        return self.ledger("Wirt", reason, "build_points")


@pytest.fixture
def table(request):
    """Parametrise it indirectly to give it house rules."""
    return KingdomTable(**getattr(request, "param", {}))
