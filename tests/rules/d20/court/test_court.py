import pytest

from demesne.rules.d20.court.characters import Discovery


@pytest.mark.parametrize(
    ("answers", "names", "gold"), [([0, 2], ["Orla"], 98), ([1], [], 100), ([0, 101], [], 100)]
)
def test_the_gm_rules_on_a_lieutenant_and_the_cost(table, answers, names, gold):
    table.order("Duke", "Hire lieutenant named Orla")
    table.play("round", answers=answers)
    assert ([one.name for one in table.world.characters], table.funds("Duke")) == (names, gold)


def test_progress_and_research_take_their_agreed_terms_and_are_recorded(table, terms):
    assert terms("Duke", "Progress at DC 15: crop rotation, costing 6 GB and 4 RP") == (6, 4, 15)
    table.order("Duke", "Progress at DC 15: crop rotation", "Research: a wand, costing 1 GB")
    table.play(answers=[0, 0], check=15)
    assert [one.what for one in Discovery.all(table.game)] == ["crop rotation", "a wand"]


@pytest.mark.parametrize(
    "order",
    [
        "Transfer 5 RP to Duke",
        "Swear fealty to Duke",
        "Name Duke as heir",
        "Invest guild of Bensien in Alder",
    ],
)
@pytest.mark.parametrize("calling", ["cleric", "paladin"])
def test_every_investiture_is_a_domain_action_that_needs_a_cleric_or_paladin(table, order, calling):
    assert "priest who officiates" in table.refusal("Wirt", order)
    table.regent("Bensien", character_class=calling)
    table.order("Bensien", "Officiate for Wirt")
    assert table.order("Wirt", order).slots == ("domain",)


@pytest.mark.parametrize(("answer", "moved"), [(0, 5), (1, 0)])
def test_regency_passes_only_if_the_priest_is_willing(table, answer, moved):
    table.regent("Bensien", character_class="cleric")
    table.order("Wirt", "Transfer 5 RP to Duke, with Bensien officiating")
    table.play("round", answers=[answer])
    assert [table.funds(name, "regency") for name in ("Wirt", "Duke")] == [100 - moved, 100 + moved]


def test_a_vassal_pays_tribute_and_an_heir_succeeds(table):
    table.regent("Wirt", character_class="cleric")
    table.order("Duke", "Agree to Wirt's fealty")
    table.order("Wirt", "Swear fealty to Duke, paying 2 RP", "Name Duke as heir")
    table.play()
    assert table.ledger("Duke", "Tribute", "regency") == 2
    table.regent("Wirt", dead=True)
    table.play()
    assert table.holding("Duke", "guild", "Alder").level == 3
