"""Offers, their answers, and the end of agreements."""

import pytest

from demesne.engine import View
from demesne.engine.agreements import agreements
from demesne.rules.gold.diplomacy.loans import Lend
from table import Table


def players(ruleset="classic"):
    table = Table(ruleset, event_roll={"most_unanswered": 0}) if ruleset != "gold" else Table(ruleset)
    for name, seat in (("Wirt", "Alder"), ("Bensien", "Birch"), ("Duke", "Cedar")):
        table.province(seat, ruler=name)
        table.regent(name, player="Someone", court=0 if ruleset == "gold" else 6, character_class="priest")
    return table


def standing(table, viewer=None):
    game = View(table.game, viewer) if viewer else table.game
    return [(one.kind, one.status) for one in agreements(game)]


def headlines(table, regent):
    return [event.text for event in table.records().log if event.headline and regent in event.concerns]


def test_an_offer_reaches_its_target_with_its_terms_and_nobody_else():
    table = players()
    table.order("Wirt", "Demand tribute of 2 GB from Bensien")
    table.play()
    assert headlines(table, 2) == [
        "Wirt's offer to Bensien: Bensien pays Wirt 2 GB a turn. It stands until the end of turn 2."
    ]
    assert [standing(table, viewer) for viewer in (1, 2, 3)] == [[("tribute", "offered")]] * 2 + [[]]


@pytest.mark.parametrize(
    "answer", ["Accept Wirt's offer", "Agree to Wirt's demand tribute", "Accept Wirt's tribute"]
)
def test_an_accepted_offer_is_carried_out_and_paid_for_only_once(answer):
    table = players()
    table.order("Wirt", "Demand tribute of 2 GB from Bensien")
    table.play()
    table.order("Bensien", answer)
    table.play()
    assert standing(table) == [("tribute", "active")]
    assert (table.ledger("Wirt", "Tribute from Bensien"), table.ledger("Wirt", "Demand")) == (2, 0)
    assert "Bensien accepts Wirt's offer" in headlines(table, 1)[0]


@pytest.mark.parametrize(("answer", "news"), [("Decline Wirt's offer", "has declined"), (None, "unanswered")])
def test_an_offer_that_is_declined_or_left_for_a_turn_is_gone(answer, news):
    table = players()
    table.order("Wirt", "Demand tribute of 2 GB from Bensien")
    table.play()
    table.order("Bensien", *filter(None, [answer, "Set court to 6"]))
    table.play()
    assert (standing(table), news in " ".join(headlines(table, 1))) == ([], True)
    assert "No such offer" in table.refusal("Bensien", "Accept Wirt's offer")


@pytest.mark.parametrize(
    ("consent", "demand", "status"),
    [
        ("", 15, "offered"),
        (" of 2 GB", 15, "offered"),
        (" of 2 GB", 2, "active"),
        (", paying at most 3 GB", 2, "active"),
    ],
)
def test_consent_covers_only_what_it_states(consent, demand, status):
    table = players()
    table.order("Bensien", f"Agree to Wirt's demand tribute{consent}")
    table.order("Wirt", f"Demand tribute of {demand} GB from Bensien")
    table.play()
    assert standing(table) == [("tribute", status)]


def test_an_acceptance_does_not_pass_to_an_offer_that_has_taken_the_place_of_the_one_seen():
    table = players()
    table.order("Wirt", "Demand tribute of 2 GB from Bensien")
    table.play()
    table.order("Bensien", "Accept Wirt's offer, in round 2")
    table.order("Wirt", "Demand tribute of 15 GB from Bensien")
    table.play()
    assert standing(table) == [("tribute", "offered")]


def test_of_several_offers_the_one_must_be_named():
    table = players()
    table.order("Wirt", "Demand tribute of 2 GB from Bensien", "Trade agreement with Bensien")
    table.play()
    assert "Accept Wirt's offer of trade agreement" in table.refusal("Bensien", "Accept Wirt's offer")
    table.order("Bensien", "Accept Wirt's offer of trade agreement")
    table.order("Wirt", "Withdraw offer of tribute to Bensien")
    table.play()
    assert standing(table) == [("trade_pact", "active")]


def test_accepting_an_alliance_is_taking_the_same_action():
    table = players()
    table.order("Wirt", "Ally with Duke")
    table.play()
    assert table.order("Duke", "Accept Wirt's offer").action == "ally"
    table.play()
    assert (standing(table, 2), table.ledger("Duke", "Ally")) == ([("alliance", "active")], -1)


def test_a_loan_stays_with_the_lender_until_it_is_accepted():
    table = players("gold")
    table.order("Wirt", "Lend 10 gold to Duke")
    table.play(event=100)
    assert (table.ledger("Wirt", "Lend"), table.ledger("Duke", "Loan")) == (
        -table.game.terms(Lend).cost.get("gold", 0),
        0,
    )
    table.order("Duke", "Accept Wirt's offer")
    table.play(event=100)
    assert (table.ledger("Wirt", "Lend"), table.ledger("Duke", "Loan")) == (-10, 10)
    assert "Only Wirt can end it" in table.refusal("Duke", "Cancel debt to Wirt")


def test_a_cession_is_not_carried_out_once_the_province_has_another_ruler():
    table = players("gold")
    table.order("Wirt", "Demand province Birch")
    table.play(event=100)
    table.order("Bensien", "Accept Wirt's offer")
    table.province("Birch", ruler="Duke")
    table.play(event=100)
    assert (table.province("Birch").ruler, standing(table)) == (3, [])


def test_a_joint_route_is_accepted_by_making_the_other_half():
    table = players("d20")
    table.province("Birch", terrain="hills")
    table.border("Alder", "Birch", road=True)
    table.hold("Wirt", "guild", "Alder", 2)
    table.hold("Bensien", "guild", "Birch", 2)
    table.order("Wirt", "Trade route from Alder to Birch with Bensien, keeping 75%")
    table.play(check=20)
    table.order("Bensien", "Accept Wirt's offer")
    table.play(check=20)
    assert [table.ledger(name, "Trade routes") for name in ("Wirt", "Bensien")] == [1.5, 0.5]


@pytest.mark.parametrize(
    ("order", "ending"),
    [
        ("Diplomacy with Duke: a marriage", "Break treaty with Wirt"),
        ("Trade agreement with Duke", "End trade agreement with Wirt"),
        ("Demand tribute of 1 GB from Duke", "Renounce tribute to Wirt"),
        ("Swear fealty to Duke, paying 1 GB", "End fealty with Wirt"),
        ("Create embassy to Duke", "Expel ambassador of Wirt"),
    ],
)
def test_the_other_side_can_end_any_agreement_and_so_does_war(order, ending):
    for last in (ending, "Declare war on Wirt"):
        table = players()
        table.order("Wirt", order)
        table.play()
        table.order("Duke", "Accept Wirt's offer")
        table.play(answers=[0] * order.startswith("Diplomacy"))
        assert [status for _, status in standing(table)] == ["active"]
        table.order("Duke", last)
        table.play()
        assert (standing(table), table.regent("Wirt").liege) == ([], None)
        assert any(
            "no longer holds" in text or "put an end" in text or "expelled" in text
            for text in headlines(table, 1)
        )


def test_a_debt_survives_a_war():
    table = players("gold")
    table.order("Wirt", "Lend 10 gold to Duke at 0%")
    table.order("Duke", "Declare war on Wirt")
    table.play(event=100)
    assert standing(table) == [("loan", "active")]


def test_a_liege_set_by_the_gm_is_an_agreement_too():
    table = players()
    table.regent("Wirt", liege="Duke")
    assert standing(table, 2) == [("fealty", "active")]
    table.regent("Wirt", liege=None)
    assert standing(table) == []
