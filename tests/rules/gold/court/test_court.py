from decimal import Decimal

import pytest

from demesne.engine import View


def test_a_turn_is_a_month_of_events_income_maintenance_and_then_actions(rivals):
    rivals.unit("Wirt", "infantry", "Alder")
    rivals.order("Wirt", "Rule guild in Alder")
    rivals.play(event=[20])
    phases = list(dict.fromkeys(entry.phase for entry in rivals.records().log))
    assert phases == ["Events", "Income", "Maintenance", "Initiative", "Actions"]
    assert rivals.game.ruleset.calendar(14) == "February, year 2"


def test_the_regent_and_each_lieutenant_take_one_action(bare):
    for name in ("Dan", "Eve"):
        bare.lieutenant("Wirt", name)
    bare.order("Wirt", "Create law holding in Alder", "Create law holding in Birch, by Dan")
    assert "No action for Dan" in bare.refusal("Wirt", "Create law holding in Elm, by Dan")
    bare.order("Wirt", "Create law holding in Cedar")
    assert "No action is left" in bare.refusal("Wirt", "Create law holding in Elm")
    assert "nor one of their lieutenants" in bare.refusal("Duke", "Create law holding in Elm, by Dan")


@pytest.mark.parametrize(
    "order",
    [
        "Hire a lieutenant named Dan, bid 9 gold",
        "hire a new lieutenant named Dan at a cost of 5 gold base + 9 gold "
        "to raise the success chance to 95%.",
    ],
)
def test_five_gold_and_nine_more_hire_a_lieutenant_at_95_percent(bare, order):
    quote = bare.quote("Wirt", order)
    assert (quote.cost, quote.chance) == ({"gold": 14}, 0.95)
    bare.order("Wirt", order)
    bare.play(check=95)
    assert [one.name for one in bare.world.characters] == ["Dan"]


def test_any_domain_may_bid_on_a_hiring(bare):
    bare.order("Duke", "Oppose Wirt's hiring, bid 3 gold")
    assert bare.quote("Wirt", "Hire a lieutenant named Dan").chance == 0.35


def test_there_are_never_more_than_ten_lieutenants(bare):
    for number in range(9):
        bare.lieutenant("Wirt", f"Aide {number}")
    bare.order("Wirt", "Hire a lieutenant named Dan")
    assert "at most 10" in bare.refusal("Wirt", "Hire a lieutenant named Eve")


class TestAdventure:
    @pytest.fixture
    def table(self, rivals):
        rivals.lieutenant("Wirt", "Dan")
        return rivals

    @pytest.mark.parametrize(
        ("roll", "gold"), [(5, 0), (6, 0), (50, 0), (51, 2), (85, 2), (86, 4), (90, 4), (91, 6), (100, 6)]
    )
    def test_seeking_gold(self, table, roll, gold):
        table.order("Wirt", "Adventure for money, by Dan")
        table.play(months_away=1, adventure=roll)
        assert (table.ledger("Wirt", "Adventure"), table.ledger("Wirt", "Dan's adventure")) == (-1, gold)
        assert len(table.world.characters) == (roll > 5)

    @pytest.mark.parametrize(
        ("roll", "gold", "found"),
        [
            (10, 0, ["Holds Horn (cursed)"]),
            (11, 0, []),
            (51, 2, ["Has a clue to Horn"]),
            (90, 4, ["Has a clue to Horn"]),
            (91, 0, ["Holds Horn"]),
        ],
    )
    def test_seeking_a_relic(self, table, effects, roll, gold, found):
        table.game.accepts_proposals = True
        table.order("Wirt", "Adventure for Horn, by Dan")
        table.play(months_away=1, adventure=roll)
        assert table.ledger("Wirt", "Dan's adventure") == gold
        assert effects(table, "relic") + effects(table, "clue") == found

    def test_a_clue_helps_and_a_curse_is_hidden(self, table, effects):
        table.game.accepts_proposals = True
        for relic, roll in (("Horn", 51), ("horn", 86), ("Crown", 1)):
            table.order("Wirt", f"Adventure for {relic}, by Dan")
            table.play(months_away=1, adventure=roll)
        assert effects(table, "relic") == ["Holds horn", "Holds Crown (cursed)"]
        assert "cursed" not in str(list(View(table.game, 1).world.effects))

    @pytest.mark.parametrize(("who", "reason"), [("", "domain is idle"), (", by Dan", "Dan is away")])
    def test_the_adventurer_is_gone_for_d6_turns(self, table, who, reason):
        table.order("Wirt", f"Adventure for gold{who}")
        for _ in range(2):
            table.play(months_away=3)
            assert reason in table.refusal("Wirt", "Rule guild in Alder, by Dan")
            assert table.quote("Wirt", "Rule guild in Alder").ok == bool(who)
        table.play()
        assert table.quote("Wirt", "Rule guild in Alder, by Dan").ok

    def test_a_named_heir_succeeds_a_regent_who_dies(self, table):
        table.order("Wirt", "Name Dan as heir", "Adventure for gold")
        table.play(months_away=1, adventure=1)
        assert table.world.regents[1].name == "Dan"

    def test_with_no_heir_the_gm_decides(self, table):
        table.order("Wirt", "Adventure for gold")
        table.play(months_away=1, adventure=1, answers=[1])
        assert "is dead" in table.refusal("Wirt", "Rule guild in Alder")


class TestGrants:
    @pytest.mark.parametrize(
        ("order", "cost", "chance"),
        [
            ("Grant 3 gold to Duke", {"gold": 3}, 0.35),
            ("Grant 5 gold in Alder to an orphanage", {"gold": 5}, 0.25),
            ("Grant Title at Noble of Province Alder.", {}, 0.45),
            ("Fund an expedition", {"gold": 1}, 0.45),
        ],
    )
    def test_each_gold_and_title_worsens_the_chance_by_5(self, rivals, order, cost, chance):
        quote = rivals.quote("Wirt", order)
        assert (quote.cost, (quote.check.base + quote.check.bonus) / 100) == (cost, chance)

    @pytest.mark.parametrize(("ruling", "troubles"), [(0, []), (2, ["Intrigue in Alder"])])
    def test_a_resented_gift_arrives_and_the_gm_says_if_trouble_follows(
        self, rivals, effects, ruling, troubles
    ):
        rivals.order("Wirt", "Grant 3 gold to Duke")
        rivals.play(check=36, answers=[ruling])
        assert (rivals.ledger("Duke", "Grant from Wirt"), effects(rivals, "trouble")) == (3, troubles)

    def test_an_expedition_brings_d3(self, bare):
        bare.order("Wirt", "Fund an expedition")
        bare.play(check=45, expedition=3)
        assert bare.funds("Wirt") == 102


class TestLoans:
    def test_ten_gold_come_back_as_eleven_after_a_year(self, bare):
        bare.order("Wirt", "loan 10gold at Duke")
        for _ in range(12):
            bare.play()
        assert (bare.funds("Wirt"), bare.funds("Duke")) == (90, 110)
        bare.play()
        assert (bare.funds("Wirt"), bare.funds("Duke")) == (101, 99)

    def test_dearer_terms_need_the_borrowers_consent(self, bare):
        bare.order("Wirt", "Lend 10 gold to Duke at 60% for 2 months")
        bare.play(answers=[1])
        assert (bare.funds("Wirt"), bare.funds("Duke")) == (100, 100)
        bare.order("Duke", "Agree to Wirt's loan, paying at most 11 gold")
        bare.order("Wirt", "Lend 10 gold to Duke at 60% for 2 months")
        bare.play()
        assert bare.quote("Duke", "Repay Wirt").cost == {"gold": 11}

    def test_the_moneylenders_shun_a_defaulter(self, bare):
        bare.game.accepts_proposals = True
        bare.order("Wirt", "Borrow 10 gold for 1 month")
        bare.play()
        bare.regent("Wirt", gold=Decimal(1))
        bare.order("Wirt", "Borrow 1 gold")
        bare.play()
        assert "Wirt defaults" in bare.log()
        assert bare.funds("Wirt") == 1


class TestDiplomacy:
    def test_a_trade_agreement_is_lasting_consent(self, rivals):
        rivals.order("Wirt", "Propose a trade agreement with Bensien")
        rivals.play(answers=[0])
        rivals.regent("Bensien", player="Kim")
        rivals.hold("Bensien", "guild", "Birch", 1)
        rivals.border("Alder", "Birch", road=True)
        rivals.play()
        assert rivals.quote("Wirt", "Trade route from Alder to Birch").chance == 1

    def test_concessions(self, rivals):
        rivals.order("Wirt", "Demand 2 gold each turn from Duke")
        rivals.order("Bensien", "Demand province Alder")
        rivals.play(answers=[0, 0])
        rivals.play()
        assert rivals.ledger("Wirt", "Tribute") == 2
        assert rivals.province("Alder").ruler == rivals.regent("Bensien").id


class TestMagic:
    @pytest.fixture
    def table(self, bare):
        bare.regent("Wirt", character_class="wizard", spells="Alchemy")
        bare.hold("Wirt", "source", "Alder", 5)
        return bare

    def test_three_spells_a_turn_at_50_percent(self, table):
        assert table.quote("Wirt", "Cast alchemy in Alder").chance == 0.5
        table.order("Wirt", *["Cast alchemy in Alder"] * 3)
        assert "only 3 spells" in table.refusal("Wirt", "Cast alchemy in Alder")
        table.play(check=[50, 51, 1], spell=5)
        assert table.funds("Wirt") == 100 - 6 + 10

    def test_it_needs_the_class_the_holding_and_the_regent(self, table):
        table.lieutenant("Wirt", "Dan", character_class="wizard")
        assert "source" in table.refusal("Wirt", "Cast alchemy in Birch")
        assert "wizard" in table.refusal("Duke", "Cast alchemy in Alder")
        assert "Only the regent" in table.refusal("Wirt", "Cast alchemy in Alder, by Dan")

    def test_forced_disbanding_takes_half(self, table):
        table.regent("Wirt", spells="Homesickness")
        for _ in range(2):
            table.unit("Duke", "infantry", "Alder")
        table.order("Duke", "Declare war on Wirt")
        table.play()
        table.order("Wirt", "Cast homesickness on Alder")
        table.play(check=1, forced_disbanding=[50, 51])
        assert [unit.id for unit in table.world.units] == [2]
