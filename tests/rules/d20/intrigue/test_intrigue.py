from decimal import Decimal

import pytest

from demesne.engine import View


def known(table, name):
    """All the log that the regent, or the public, can read."""
    view = View(table.game, name and table.regent(name).id).world
    return "\n".join(line for entry in view.log for line in (entry.text, *entry.details))


def test_the_espionage_dc(table, terms):
    table.hold("Duke", "law", "Alder", 4)
    assert terms("Wirt", "Espionage in Alder") == (1, 0, 20 - 6 - 3 + 4)
    assert terms("Wirt", "Espionage in Alder, bid 1 GB and 2 RP") == (2, 2, 12)
    table.regent("Wirt", gather_information=3)
    assert terms("Wirt", "Espionage in Alder to reveal armies")[2] == 12
    assert terms("Wirt", "Espionage in Alder to hire an assassin")[2] == 15


def test_counter_espionage_lasts_the_turn_is_lost_unused_and_stays_secret(table, terms):
    table.order("Duke", "Counter espionage with 2 GB and 1 RP")
    assert terms("Wirt", "Espionage in Alder")[2] == 11 + 3
    table.order("Wirt", "Espionage in Alder, round 2")
    table.play("round")
    table.play("round")
    assert "counter-espionage" not in known(table, "Wirt").lower()
    table.play()
    assert table.ledger("Duke", "Counter") == -2
    assert terms("Wirt", "Espionage in Alder")[2] == 11


@pytest.mark.parametrize(("roll", "caught"), [(1, True), (2, False)])
def test_failing_by_10_names_the_spy_to_the_victim(table, roll, caught):
    table.order("Wirt", "Espionage in Alder")
    table.play("round", check=roll)
    assert ("Spies are caught. Wirt's agents" in known(table, "Duke")) == caught
    assert "agents" not in known(table, "Bensien")


@pytest.mark.parametrize(
    ("mission", "finding"),
    [
        ("survey the province", "Duke has a secret temple 2 in Alder"),
        ("reveal armies", "Knights in Elm (75% strong)"),
        ("reveal treaties", "Bensien may march through Duke's land"),
        ("investigate", "Bensien's agents were in Alder in Spring, year 1: reveal armies"),
    ],
)
def test_inquiries_report_to_their_master_alone(table, mission, finding):
    table.hold("Duke", "temple", "Alder", 2, secret=True)
    table.unit("Duke", "knights", "Elm", strength=75)
    table.order("Duke", "Grant passage to Bensien")
    table.order("Bensien", "Espionage in Alder to reveal armies")
    table.play()
    table.order("Wirt", f"Espionage in Alder to {mission}")
    table.play("round", check=11)
    assert finding in known(table, "Wirt")
    assert finding not in known(table, "Duke")


def test_a_created_event_does_not_name_its_maker(table):
    table.order("Wirt", "Espionage in Alder against Bensien to create an event, namely brigands")
    table.play("round", check=11, initiative=[1, 9, 1])
    assert "Brigands in Alder" in known(table, "Bensien")
    assert "Espionage" not in known(table, "Bensien")


def test_a_rumour_is_public_and_nameless(table):
    table.order("Wirt", "Instigate rumor: the duke is bald")
    table.play("round")
    entry = next(entry for entry in View(table.game, None).world.log if "bald" in entry.text)
    assert (entry.text, entry.regent, table.funds("Wirt")) == ("Rumour has it: the duke is bald", None, 99)


def test_a_spy_is_trained_sent_paid_and_heard(table, terms):
    assert "no spy to spare" in table.refusal("Wirt", "Send spy to Alder against Bensien")
    assert terms("Wirt", "Train spy") == (1, 1, 5)
    table.order("Wirt", "Train spy")
    table.play()
    assert (table.ledger("Wirt", "Spies"), table.ledger("Wirt", "Spies", "regency")) == (0, -1)
    assert terms("Wirt", "Send spy to Alder against Bensien") == (1, 0, 15 + 2 - 3)
    table.order("Wirt", "Send spy to Alder against Bensien")
    table.order("Bensien", "Train ambassador")
    table.play(check=14)
    assert (table.ledger("Wirt", "Spies"), table.ledger("Wirt", "Spies", "regency")) == (-1, -1)
    assert "Ordered: Train ambassador" in table.log()
    assert terms("Wirt", "Espionage in Alder against Bensien")[2] == 11 - 2
    table.order("Wirt", "Recall spy from Alder", "Dismiss spy")
    table.play()
    assert table.world.effects.by("kind", "spy") == []


def test_a_spy_on_guard_adds_2_and_leaves_when_unpaid(table, terms):
    table.order("Bensien", "Train spy", "Set spy to guard Alder")
    table.play()
    assert terms("Wirt", "Espionage in Alder")[2] == 13
    table.regent("Bensien", regency=Decimal(0))
    table.play()
    assert terms("Wirt", "Espionage in Alder")[2] == 11


def test_an_ambassador_rolls_only_on_a_dangerous_way_and_reports_each_season(table, terms):
    table.regent("Duke", capital="Alder")
    table.regent("Wirt", capital="Cedar")
    assert terms("Wirt", "Train ambassador") == (1, 1, 5)
    table.order("Wirt", "Train ambassador")
    table.play()
    assert table.ledger("Wirt", "Ambassadors", "regency") == -1
    assert terms("Wirt", "Move ambassador to Duke") == (0, 0, 5)
    for place in ("Birch", "Cedar"):
        table.province(place, ruler="Wirt")
    assert terms("Wirt", "Move ambassador to Duke") == (0, 0, None)
    table.order("Wirt", "Move ambassador to Duke")
    table.play()
    assert "Ambassador's report on Duke, turn 2: The court is at level 4" in table.log()
    assert table.quote("Wirt", "Recall ambassador from Duke").ok
