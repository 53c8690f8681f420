from decimal import Decimal

from demesne.engine.stewards import give_orders, propose


def proposed(table, name, temperament="builder"):
    return [one.text for one in propose(table.game, table.regent(name).id, temperament)]


def fund(table, name, **treasury):
    table.regent(name, treasury={resource: Decimal(amount) for resource, amount in treasury.items()})


def test_a_sage_without_gold_earns_it_by_a_trade_service(table):
    table.province("Birch", ruler="Duke")
    table.hold("Bensien", "source", "Birch", 1)
    table.regent("Bensien", character_class="wizard", court=0)
    fund(table, "Bensien", regency=20)
    assert any("source with Duke's province in Birch" in text for text in proposed(table, "Bensien"))


def test_idle_regency_goes_on_contesting_a_rival_and_then_on_investing_the_holding(table):
    table.regent("Wirt", character_class="priest")
    fund(table, "Wirt", gold=10, regency=200)
    assert any(
        text.startswith("Contest guild of Bensien in Alder") for text in proposed(table, "Wirt", "schemer")
    )
    guild = table.holding("Bensien", "guild", "Alder")
    table.world.update(guild, contested=True, contested_by=table.regent("Wirt").id)
    assert any(text.startswith("Invest guild of Bensien in Alder") for text in proposed(table, "Wirt"))


def test_a_fortune_is_built_into_a_prestige_holding_turn_after_turn(table):
    fund(table, "Wirt", gold=900, regency=10)
    table.game.accepts_proposals = True
    give_orders(table.game, [table.regent("Wirt").id])
    table.play()
    assert sum(text.startswith("Continue") for text in proposed(table, "Wirt")) > 2


def test_a_beaten_steward_finds_a_priest_for_the_land_that_buys_peace(table):
    table.province("Birch", ruler="Duke", level=1)
    table.regent("Bensien", character_class="priest")
    table.province("Cedar", ruler="Wirt")
    table.unit("Wirt", "knights", "Cedar")
    table.unit("Wirt", "knights", "Cedar")
    table.order("Wirt", "Declare war on Duke")
    table.order("Wirt", "Invade Birch with everything")
    table.play()
    assert any(
        "I cede Birch" in text and "with Bensien officiating" in text for text in proposed(table, "Duke")
    )
