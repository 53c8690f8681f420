import pytest

from demesne.engine import View


def heard(table, viewer):
    table.game.world, now = table.records(), table.game.world
    try:
        log = View(table.game, table.regent(viewer).id).world.log
        return "\n".join(line for entry in log for line in (entry.text, *entry.details))
    finally:
        table.game.world = now


@pytest.fixture
def table(rivals):
    rivals.regent("Duke", capital="Alder")
    return rivals


@pytest.mark.parametrize("verb", ["Spy on", "Counterspy in"])
def test_four_provinces_cost_4_gold_at_50_percent_and_a_capital_costs_more(table, verb):
    quote = table.quote("Wirt", f"{verb} Birch, Cedar, Elm and Fir")
    assert (quote.cost, quote.chance) == ({"gold": 4}, 0.5)
    assert table.quote("Wirt", f"{verb} Alder").cost == {"gold": 2}


@pytest.mark.parametrize(("roll", "learns"), [(50, True), (51, False)])
def test_one_roll_decides_every_province(table, roll, learns):
    table.hold("Duke", "law", "Cedar", 4)
    table.unit("Duke", "knights", "Birch", strength=75)
    table.order("Duke", "Move unit 1 to Cedar")
    table.order("Wirt", "Spy on Birch and Cedar")
    table.play(check=roll, initiative=[10, 5, 1])
    news = heard(table, "Wirt")
    facts = ("Duke has law 4 in Cedar", "75% strong", "Duke marches 1 unit to Cedar")
    assert [fact in news for fact in facts] == [learns] * 3
    assert "Spy" not in heard(table, "Duke")


def test_a_watch_foils_and_names_spies_through_the_next_turn(table, effects):
    table.order("Duke", "Counterspy in Birch")
    table.play(check=50)
    table.order("Wirt", "Spy on Birch and Cedar")
    table.play(check=1)
    assert "Wirt's agents were in Birch" in heard(table, "Duke")
    assert not effects(table, "survey")
    assert not effects(table, "watch")


def test_an_incited_event_names_nobody_until_it_is_traced(table, effects):
    table.order("Wirt", "Incite heresy in Alder")
    table.play(check=1, initiative=[1, 5, 10])
    assert effects(table, "trouble") == ["Heresy in Alder"]
    assert "Wirt" not in heard(table, "Duke")
    table.order("Duke", "Trace espionage in Alder")
    table.play(check=1)
    assert "Wirt's agents were in Alder in January" in heard(table, "Duke")


def test_dealings_between_two_domains_are_revealed(table):
    table.order("Duke", "Ally with Bensien")
    table.play(answers=[0])
    assert "allied" not in heard(table, "Wirt")
    table.order("Wirt", "Reveal agreements between Duke and Bensien")
    table.play(check=1)
    assert "Duke is allied with Bensien" in heard(table, "Wirt")


class TestScouts:
    @pytest.fixture(autouse=True)
    def scouts(self, table):
        table.unit("Wirt", "scouts", "Alder")

    def test_only_scouts_sabotage_and_never_a_fortified_holding(self, table):
        table.hold("Duke", "law", "Alder", 2, fortified=2)
        table.unit("Bensien", "infantry", "Alder")
        assert "needs scouts" in table.refusal("Bensien", "Sabotage guild of Wirt in Alder")
        assert "fortified" in table.refusal("Wirt", "Sabotage law of Duke in Alder")
        table.order("Wirt", "Sabotage guild of Bensien in Alder")
        table.play(check=50)
        assert table.holding("Bensien", "guild", "Alder").level == 1

    @pytest.mark.parametrize(("roll", "gold", "units"), [(50, 3, 2), (51, 0, 1)])
    def test_a_raid_robs_the_ruler_or_loses_a_unit(self, table, roll, gold, units):
        table.unit("Duke", "infantry", "Alder")
        table.order("Wirt", "Raid Alder")
        table.play(check=roll, plunder=3)
        assert (table.ledger("Duke", "Raiders"), len(table.world.units)) == (-gold, units)


class TestMole:
    @pytest.fixture
    def disguised(self, table):
        table.lieutenant("Wirt", "Dan")
        assert "Disguise Dan first" in table.refusal("Wirt", "Plant Dan in Duke's court")
        table.order("Wirt", "Disguise Dan", "Plant Dan in Duke's court")
        return table

    @pytest.fixture
    def planted(self, disguised):
        disguised.order("Duke", "Hire a lieutenant named Orla")
        disguised.play(check=1)
        return disguised

    def test_it_needs_a_hiring_in_the_same_turn(self, disguised, effects):
        disguised.play(check=1)
        assert not effects(disguised, "mole")

    def test_the_mole_reports_the_hosts_orders_and_is_away_from_home(self, planted):
        assert planted.ledger("Wirt", "Dan") == -3
        assert "planted" in planted.refusal("Wirt", "Rule guild in Alder, by Dan")
        planted.order("Duke", "Spy on Elm, by Orla")
        planted.play()
        assert "Spy on Elm" in heard(planted, "Wirt")
        assert not View(planted.game, 3).world.effects.by("kind", "mole")

    def test_counter_espionage_at_the_capital_unmasks_it(self, planted):
        planted.order("Duke", "Counterspy in Alder", "Spy on Elm, by Orla")
        planted.play(check=1)
        assert "Orla is unmasked as Wirt's Dan" in heard(planted, "Duke")
        assert not planted.world.characters
