"""Model-written lines in players' own words. `python tests/formats/test_own_words.py FILE` scores a file."""

import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from demesne.campaign.ordering import queue_written
from demesne.engine.wording import write_order
from demesne.formats.order_line import read_line, read_order
from demesne.formats.orders import read_orders
from demesne.formats.readings import likely_readings
from demesne.model import Refusal
from demesne.rules import RULESET_IDS
from table import Table

FOLDER = Path(__file__).parent / "own_words"


def seated(ruleset):
    table = Table(ruleset)
    world = table.world
    table.regent("Bensien", realm="Highmoor")
    world.put(replace(table.regent("Duke"), id=0, name="Mara Voss", realm="Fenmark"))
    for name in ("Dan", "Elsa Thorn"):
        table.lieutenant("Wirt", name)
    for name in ("Alder", "Damson", "Elm", "Gorse"):
        table.province(name, ruler="Wirt")
    if ruleset == "kingdom":
        world.update(table.province("Hazel"), name="0301")
        world.update(table.province("Ivy"), name="0302")
        table.order("Wirt", "Clear Alder")
        table.play()
        table.order("Wirt", "Found settlement Oakford in Alder")
        table.play()
        return table
    for name in ("Alder", "Damson", "Elm", "Gorse"):
        table.hold("Wirt", "law", name, 1)
    table.hold("Bensien", "guild", "Alder", 1)
    for type, province, count in (("knights", 1, 3), ("archers", 1, 2), ("pikemen", 5, 2)):
        for _ in range(count):
            world.put(world.units.kind(regent=1, province=province, type=type))
    return table


shared = cache(seated)


def verdicts(path, only=None, offers=True):
    """Each line as "right", "held" or "wrong"; or, if it must not be read, as "refused" or "wrong"."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            ruleset = line.strip("[]")
        elif not line.startswith("#") and only in (None, ruleset):
            game, (typed, meant) = shared(ruleset).game, line.split(" => ")
            try:
                orders = read_line(game, 1, typed) if meant in ("?", "unread") else taken_in(game, typed)
            except Refusal as refusal:
                offered = likely_readings(game, 1, typed) if meant == "?" and offers else []
                said = [write_order(game, order) for reading in offered for order in reading]
                yield "wrong" if offered else "refused" if meant == "?" else "held", typed, said or refusal
                continue
            expected = [
                read_order(game, 1, one) for one in meant.split(" | ") if meant not in ("?", "unread")
            ]
            is_right = [plain(game, one) for one in orders] == [plain(game, one) for one in expected]
            yield "right" if is_right else "wrong", typed, [write_order(game, one) for one in orders]


def taken_in(game, typed):
    """As the second line of a mail, with its labels."""
    lines = [one for one in read_orders(game, f"Regent: Wirt\nDeclare war on Duke\n{typed}") if one.line == 3]
    if not (lines and all(one.draft for one in lines)):
        raise Refusal(" ".join(one.problem for one in lines))
    return [one.draft for one in lines]


def plain(game, order):
    """Troops are compared as the units that they are now."""
    return write_order(game, replace(order, troops=None)), order.round


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_every_practice_line_is_read_rightly(ruleset):
    assert [one for one in verdicts(FOLDER / "practice.txt", ruleset) if one[0] in ("held", "wrong")] == []


def test_nothing_that_only_looks_like_an_order_is_read():
    assert [one for one in verdicts(FOLDER / "near_orders.txt", offers=False) if one[0] != "refused"] == []


def test_three_in_four_held_out_orders_are_read_and_none_wrongly():
    score = Counter(verdict for verdict, _, _ in verdicts(FOLDER / "held_out.txt", offers=False))
    assert not score["wrong"]
    assert score["right"] >= 3 * score["held"]


def test_an_answer_is_to_the_offer_that_it_describes():
    table = Table()
    table.regent("Duke", player="Bo", court=6)
    table.regent("Wirt", court=6)
    table.order("Wirt", "Offer Duke an alliance, I give 2 GB")
    table.play()
    assert "The offer that stands is another" in table.refusal("Duke", "Accept Wirt's peace offer")
    assert not table.refusal("Duke", "Yes to Wirt's alliance")
    assert not table.refusal("Duke", "Reject Wirt's terms")


def test_a_route_is_known_by_its_owner_or_its_ends():
    table = seated("gold")
    route = table.route("Bensien", "Alder", "Birch")
    for words in ("Bensien's route", "the Birch-Alder trade route"):
        order = read_order(table.game, 1, f"Put a toll of 2 gold a turn on {words} where it crosses Alder")
        assert (order.action, order.args["route"]) == ("tax_route", route.id)


def test_a_line_has_an_entry_for_each_order_but_is_held_back_as_one():
    text = "Regent: Wirt\nRule law in Alder and Elm\nRule law in Damson and Gorse?"
    lines = read_orders(shared("classic").game, text)
    assert [(one.line, one.draft and one.draft.args["province"]) for one in lines] == [
        (2, 1),
        (2, 5),
        (3, None),
    ]


def test_a_secret_route_reads_as_one_that_does_not_exist():
    def complaint():
        with pytest.raises(Refusal) as refusal:
            read_line(table.game, 1, "Suppress route 1")
        return str(refusal.value)

    table = seated("classic")
    before = complaint()
    table.route("Duke", "Birch", "Cedar", secret=True)
    assert complaint() == before


def test_a_shared_first_name_is_not_guessed():
    table = seated("classic")
    table.world.update(table.regent("Duke"), name="Mara Kell")
    with pytest.raises(Refusal, match='"Mara Kell" or "Mara Voss"'):
        read_line(table.game, 1, "Declare war on Mara")


def test_a_respelling_keeps_the_condition_bid_and_round():
    game, typed = shared("classic").game, "If Duke declares war: rule law in {}, 3 RP, round 2"
    assert likely_readings(game, 1, typed.format("Aldr")) == [read_line(game, 1, typed.format("Alder"))]


def test_a_condition_and_its_otherwise_can_share_a_line_but_a_letter_keeps_its_words():
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.hold("Wirt", "law", "Alder", 1)
    lines = [
        "If Bensien declares war on me, muster 2 infantry in Alder, otherwise rule law in Alder",
        "Letter to Duke: pay me, otherwise I march",
    ]
    first, second, letter = (
        one.order for one in queue_written(table.game, "\n".join(["Regent: Wirt", *lines]))
    )
    assert (first.action, second.action, second.branch) == ("muster", "rule_holding", "otherwise")
    assert (second.follows, second.condition) == (first.id, {})
    assert "pay me, otherwise I march" in letter.args.values()


def test_a_yes_that_may_answer_an_offer_is_not_taken_for_a_letter():
    table = Table()
    table.regent("Wirt", court=6)
    table.regent("Duke", player="Bo", court=6)
    table.order("Wirt", "Ally with Duke")
    table.play()
    assert "a letter or an answer" in table.refusal("Duke", "Tell Wirt: yes, that would suit us")
    assert read_line(table.game, table.regent("Duke").id, "Tell Wirt yes, we accept")[0].action == "accept"
    assert read_line(table.game, table.regent("Duke").id, "Yes to Wirt's offer")[0].action == "accept"


if __name__ == "__main__":
    found = list(verdicts(Path(sys.argv[1])))
    print(Counter(verdict for verdict, _, _ in found))
    for one in found:
        if one[0] in ("held", "wrong"):
            print(*one, sep=" | ")
