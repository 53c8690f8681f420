from decimal import Decimal

import pytest

from demesne.engine import Spot, View
from demesne.model import Answer
from table import Table


@pytest.fixture
def table():
    table = Table("ruins")
    table.province("Alder", level=6, magic=6, ruler="Duke")
    table.regent("Wirt", character_class="cleric/wizard", bloodline=20)
    table.hold("Wirt", "temple", "Alder", 5)
    table.hold("Wirt", "source", "Alder", 5)
    return table


def cast(table, name, **dice):
    table.order("Wirt", f"Prepare {name}", f"Cast {name} in Alder")
    table.play(**dice)


def test_preparing_takes_a_month_and_1_gb_a_level_and_casting_takes_1_rp(table):
    quote = table.quote("Wirt", "Prepare realm spell full cradles")
    assert (quote.cost, quote.chance) == ({"gold": 3}, 1)
    assert table.order("Wirt", "Prepare full cradles").slots == ("domain",)
    assert table.quote("Wirt", "Cast full cradles in Alder").cost == {"regency": 1}
    assert "not been prepared" in table.refusal("Wirt", "Cast full cradles in Alder, month 1")
    menu = table.game.actions["cast_spell"].offers(table.game, 1, Spot(1))
    assert list(menu) == [{"province": 1, "spell": "full_cradles"}]
    casting = table.order("Wirt", "Cast full cradles in Alder")
    assert (casting.round, casting.slots) == (2, ())
    table.play()
    assert table.province("Alder").traits["growth"] == 2
    assert "not been prepared" in table.refusal("Wirt", "Cast full cradles in Alder")


def test_one_spell_of_each_level_stays_prepared(table):
    table.order("Wirt", "Prepare omens", "Prepare holy peace")
    table.play()
    assert "already has a spell of level 1" in table.refusal("Wirt", "Prepare good harvest")
    assert "not been prepared" in table.refusal("Wirt", "Cast good harvest in Alder")
    assert table.quote("Wirt", "Cast omens in Alder").ok


@pytest.mark.parametrize("order", ["Prepare level 2 slot", "Prepare holy peace"])
def test_a_spontaneous_caster_prepares_a_slot_and_chooses_later(table, order):
    table.regent("Wirt", character_class="oracle")
    assert table.quote("Wirt", order).cost == {"gold": 2}
    table.order("Wirt", order)
    table.play()
    ready = [table.quote("Wirt", f"Cast {s} in Alder").ok for s in ("interdict", "omens", "leaden gold")]
    assert ready == [True, False, False]


@pytest.mark.parametrize(
    ("calling", "order", "reason"),
    [
        ("cleric", "Prepare level 2 slot", "must name the spell"),
        ("fighter", "Prepare omens", "casts no realm spells"),
        ("cleric", "Prepare withering", "does not cast from a source"),
        ("oracle", "Prepare level 6 slot", "temple holding of level 6"),
        ("cleric", "Prepare omens at level 2", "spell of level 1"),
    ],
)
def test_who_may_not_prepare(table, calling, order, reason):
    table.regent("Wirt", character_class=calling)
    assert reason in table.refusal("Wirt", order)


def test_regency_converts_at_4_to_1_for_magic_alone(table):
    table.regent("Wirt", gold=1)
    table.order("Wirt", "Convert 8 RP for magic")
    assert "needs 6 GB" in table.refusal("Wirt", "Rule temple in Alder")
    table.order("Wirt", "Prepare full cradles")
    table.play("round")
    assert table.regent("Wirt").treasury == {"regency": 92}
    assert "needs 1 GB" in table.refusal("Wirt", "Prepare omens")


def test_a_spell_on_income_lasts_its_season(table):
    cast(table, "good harvest")
    assert table.ledger("Duke", "Provinces") == Decimal("5.25")
    table.play()
    assert table.ledger("Duke", "Provinces") == Decimal("4.2")


def test_a_ward_hinders_all_but_its_caster(table):
    notes = table.quote("Wirt", "Prepare maze of mists").notes
    assert notes == ("Gives -4 on others' checks there, lasting 2 seasons.",)
    cast(table, "maze of mists")
    bonuses = [table.quote(who, "Create law holding in Alder").check.bonus for who in ("Wirt", "Duke")]
    assert bonuses == [0, -4]


def test_spells_that_work_at_once(table):
    cast(table, "withering")
    assert table.province("Alder").prosperity == -2
    cast(table, "anointing")
    assert table.regent("Duke").stability == 1
    cast(table, "leaden gold", spell=4)
    assert table.ledger("Wirt", "Leaden gold") == 4
    cast(table, "clay legion")
    assert [unit.type for unit in table.world.units] == ["heavy_infantry"] * 2


def test_what_the_gm_rules_of_a_spell_reaches_only_its_caster(table):
    table.order("Wirt", "Prepare far sight", "Cast far sight in Alder")
    table.play("round")
    table.play("round", answers=[Answer(0, "The duke is a changeling.")])
    logs = [View(table.game, table.regent(who).id).world.log for who in ("Wirt", "Duke")]
    assert [any("changeling" in entry.text for entry in log) for log in logs] == [True, False]
