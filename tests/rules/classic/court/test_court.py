import pytest

from demesne.engine import ActiveEffect
from demesne.engine.agreements import agreements
from demesne.engine.records import create
from demesne.model import Regent
from table import Table

AGREES, REFUSES = range(2)


@pytest.fixture
def table():
    table = Table()
    table.province("Alder", ruler="Duke", level=6)
    table.province("Birch", ruler="Bensien")
    table.regent("Duke", court=6, capital="Alder")
    table.regent("Bensien", court=1, capital="Birch", player="Kim")
    return table


def effects(table):
    return [effect.describe(table.game) for effect in ActiveEffect.all(table.game)]


def test_diplomacy_costs_1_gb_and_1_rp_and_needs_a_court(table):
    assert table.quote("Duke", "Diplomacy with Wirt: a marriage").cost == {"gold": 1, "regency": 1}
    assert "needs a court" in table.refusal("Wirt", "Diplomacy with Duke: a marriage")


def test_a_player_is_not_bound_by_a_treaty_that_they_have_not_read(table):
    table.order("Duke", "Diplomacy with Bensien: a marriage")
    table.order("Bensien", "Agree to Duke's diplomacy")
    table.play()
    assert (table.ledger("Duke", "Diplomacy"), [one.status for one in agreements(table.game)]) == (
        -1,
        ["offered"],
    )
    table.order("Bensien", "Agree to Duke's diplomacy")
    table.play(answers=[0])
    assert effects(table) == ["Treaty between Duke and Bensien: a marriage"]


@pytest.mark.parametrize(("court", "roll"), [(1, 14), (3, 12), (6, 10), (8, 8)])
@pytest.mark.parametrize(("short", "proposal"), [(0, AGREES), (1, REFUSES)])
def test_the_court_sways_what_is_proposed_for_a_regent_with_no_player(table, court, roll, short, proposal):
    table.regent("Duke", court=court)
    assert table.quote("Duke", "Diplomacy with Wirt: a marriage").chance == (21 - roll) / 20
    table.order("Duke", "Diplomacy with Wirt: a marriage")
    table.play(reaction=roll - short)
    assert table.world.clock.ruling.proposed == proposal


def test_an_alliance_takes_both_regents_actions_and_opens_their_land(table):
    table.unit("Duke", "infantry", "Alder")
    table.order("Duke", "Ally with Bensien")
    table.play()
    assert not table.quote("Duke", "Move unit 1 to Birch").ok
    table.order("Bensien", "Ally with Duke")
    table.play()
    assert table.quote("Duke", "Move unit 1 to Birch").ok
    table.order("Bensien", "Break alliance with Duke")
    table.play()
    assert not table.quote("Duke", "Move unit 1 to Birch").ok


def test_a_vassal_pays_tribute_each_turn_until_the_oath_is_renounced(table):
    table.order("Bensien", "Swear fealty to Duke, paying 2 GB and 3 RP a turn")
    for answers in ([AGREES], []):
        table.play(answers=answers)
        assert (table.ledger("Duke", "Tribute"), table.ledger("Bensien", "Tribute", "regency")) == (2, -3)
    assert "owes fealty" in table.refusal("Duke", "Swear fealty to Bensien")
    table.order("Bensien", "Renounce fealty to Duke")
    table.play()
    assert (table.ledger("Duke", "Tribute"), table.regent("Bensien").liege) == (0, None)


@pytest.mark.parametrize(("most", "paid"), [(2, 0), (3, 3)])
def test_tribute_can_be_demanded_up_to_what_was_agreed(table, most, paid):
    table.order("Duke", "Demand tribute of 3 GB from Bensien")
    table.order("Bensien", f"Agree to Duke's tribute, paying at most {most} GB")
    table.play()
    assert table.ledger("Duke", "Tribute from") == paid


@pytest.fixture
def embassy(table):
    table.lieutenant("Duke", "Dan")
    table.order("Duke", "Create embassy to Wirt, led by Dan")
    table.play(answers=[AGREES])
    return table


def test_an_embassy_gives_one_free_diplomacy_reports_and_counts_as_a_holding(embassy):
    embassy.hold("Duke", "law", "Alder", 1)
    assert [embassy.order("Duke", "Diplomacy with Wirt: talks").round for _ in range(2)] == [1, 1]
    assert embassy.order("Duke", "Diplomacy with Wirt: talks").round == 2
    assert "away as an ambassador" in embassy.refusal("Duke", "Adventure: a quest, by Dan")
    embassy.play(answers=[AGREES] * 3)
    assert embassy.ledger("Duke", "Domain upkeep") == -1
    assert "The ambassador to Wirt, turn 2: The court is at level 0." in embassy.log()


@pytest.mark.parametrize(
    ("regent", "order", "escape", "lives"),
    [
        ("Duke", "Recall ambassador from Wirt", 1, True),
        ("Wirt", "Expel ambassador of Duke", 1, True),
        ("Wirt", "Kill the ambassador of Duke", 14, True),
        ("Wirt", "Kill the ambassador of Duke", 13, False),
    ],
)
def test_an_embassy_ends_at_either_sides_word(embassy, regent, order, escape, lives):
    embassy.order(regent, order)
    embassy.play(escape=escape)
    assert (agreements(embassy.game), bool(embassy.world.characters)) == ([], lives)


def test_a_sixth_embassy_needs_a_lieutenant(table):
    table.lieutenant("Duke", "Dan")
    for name in "ABCDE":
        create(table.game, Regent, {"name": f"Court {name}"})
        table.order("Duke", f"Create embassy to Court {name}")
        table.play(answers=[AGREES])
    assert "Beyond 5" in table.refusal("Duke", "Create embassy to Wirt")
    assert table.quote("Duke", "Create embassy to Wirt, led by Dan").ok


@pytest.mark.parametrize("status", ["official guild", "state religion", "court mage"])
def test_an_agreement_lends_the_provinces_level_within_the_realm(table, status):
    table.hold("Wirt", "guild", "Alder", 1)
    table.order("Duke", f"Make Wirt my {status}")
    table.play()
    assert (table.ledger("Duke", "Make"), table.ledger("Duke", "Make", "regency")) == (-1, -1)
    orders = (
        "Rule guild in Alder",
        "Create temple in Alder",
        "Create temple in Birch",
        "Create secret law in Alder",
    )
    assert [table.quote("Wirt", order).check.target for order in orders] == [6, 4, 10, 20]
    table.order("Duke", f"Abolish my {status}")
    table.play()
    assert table.quote("Wirt", "Rule guild in Alder").check.target == 12


def test_a_bloodline_of_25_rises_to_26_for_26_rp_once_a_turn(table):
    table.regent("Wirt", bloodline=25)
    table.order("Wirt", "Increase bloodline strength")
    assert "one point a turn" in table.refusal("Wirt", "Increase bloodline strength")
    table.play()
    assert (table.regent("Wirt").bloodline, table.funds("Wirt", "regency")) == (26, 74)


@pytest.mark.parametrize(("roll", "score"), [(12, 12), (13, 13)])
def test_a_skill_rises_when_the_roll_beats_it(table, roll, score):
    table.regent("Duke", skills="Law: 9, Administration 12")
    assert "no skill" in table.refusal("Duke", "Train Juggling")
    table.order("Duke", "Train administration NWP")
    table.play(check=roll)
    assert table.regent("Duke").traits["skills"] == f"Law: 9, Administration {score}"


def test_lieutenants_are_sought_sent_and_dismissed(table):
    table.order("Duke", "Seek lieutenant named Orla", "Seek a blooded wizard lieutenant named Tam")
    table.play(check=10)
    table.order("Duke", "Dismiss Orla", "Send Tam to Ivy")
    table.play()
    (tam,) = table.world.characters
    assert (tam.character_class, tam.traits["bloodline"], tam.province) == ("wizard", 10, 9)


def test_a_palace_saves_1_gb_of_court_for_each_6_spent_and_costs_1(table):
    table.order("Duke", "Build palace in Alder for 20 GB")
    table.play(building=20)
    assert [table.ledger("Duke", reason) for reason in ("Palace worth", "Court", "Palaces")] == [-20, -3, -1]


@pytest.mark.parametrize(("answer", "built"), [(0, ["Shipyard in Alder"]), (1, [])])
def test_a_building_is_agreed_with_the_gm_and_paid_by_instalments(table, answer, built):
    table.order("Duke", "Construct shipyard in Alder for 7 GB")
    table.play(answers=[answer], building=4)
    table.play(building=4)
    assert (effects(table), table.ledger("Duke", "Shipyard")) == (built, -3 * len(built))


def test_the_capital_moves_within_the_domain_and_the_court_is_paid_for(table):
    assert not table.quote("Duke", "Move capital to Birch").ok
    table.hold("Duke", "law", "Birch", 0)
    table.order("Duke", "Move capital to Birch", "Set court to 8")
    table.play()
    assert (table.regent("Duke").capital, table.ledger("Duke", "Court")) == (2, -8)
