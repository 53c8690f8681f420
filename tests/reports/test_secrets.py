"""Two games that differ only in what a regent may not know give that regent the same bytes."""

from decimal import Decimal

import pytest

from demesne.engine import View
from demesne.engine.planning import enqueue
from demesne.engine.turn import play
from demesne.formats.order_line import read_order
from demesne.model import Character, Holding, Order, Place, Refusal, Route
from demesne.reports.editions import regent_report
from demesne.reports.happenings import Period
from demesne.reports.notes import set_note
from demesne.reports.notices import notices
from demesne.rules import RULESET_IDS
from random_play import generated
from table import Table


def queue_examples(game, regent):
    """The orders that the regent's own report suggests, as far as they fit."""
    rows = regent_report(Period.of(game), regent).sections[-1].blocks[-2].rows[1:]
    accepted = [enqueue(game, read_order(game, regent, row.cells[0])).quote.ok for row in rows]
    assert accepted[0]


def keep_secrets(game, viewer, rival):
    world = game.world
    home, abroad = (world.provinces.by("ruler", regent)[0] for regent in (viewer, rival))
    game.receive(rival, {resource.id: Decimal(731) for resource in game.ruleset.resources}, "A hoard")
    world.update(world.regents[rival], email="rival@example.org", player="Someone")
    set_note(game, rival, "Your cousin is a traitor.")
    world.put(Place(name="Lair", at=world.shapes[home.id].outline.centroid.coords[0], secret=True))
    for province in (home, abroad):
        world.update(province, secret_note="A dragon sleeps here.")
    if Holding in game.ruleset.fields:
        world.put(Holding(regent=rival, province=home.id, type="guild", level=1, secret=True))
    if Route in game.ruleset.fields:
        world.put(Route(regent=rival, start=abroad.id, end=home.id, kind="ley", secret=True))
    for one in world.characters.by("regent", rival):
        world.update(one, traits={**one.traits, "spells": "Something dark"})
    for name in ("holdings", "routes", "effects", "orders", "log", "ledger"):
        world.tables[name].last_id += 7


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_secrets_change_no_byte_of_a_players_files_before_or_after_a_turn(ruleset, publish):
    def files(with_secrets):
        game = generated(ruleset, 20)
        viewer, rival = sorted({province.ruler for province in game.world.provinces} - {None})[:2]
        if with_secrets:
            keep_secrets(game, viewer, rival)
        first = publish(game, "txt", "eml", only=[viewer])
        queue_examples(game, viewer)
        play(game)
        if with_secrets:
            queue_examples(game, rival)
            set_note(game, rival, "Beware.")
        return first, publish(game, "txt", "eml", only=[viewer])

    for plain, secretive in zip(files(False), files(True), strict=True):
        assert plain.pop("gm.html") != secretive.pop("gm.html")
        assert len(plain) == 6
        assert [name for name in plain if plain[name] != secretive[name]] == []


def played(publish, arrange, **dice):
    """Wirt's page and the gazette after a turn in which Wirt rules Alder and holds its law."""
    table = Table()
    table.province("Alder", ruler="Wirt")
    table.hold("Wirt", "law", "Alder", 1)
    table.hold("Bensien", "guild", "Birch", 1)
    arrange(table)
    table.play(**dice)
    files = publish(table.game, only=[1])
    return files["regents/Wirt.html"].decode(), files["public.html"].decode()


def test_news_of_a_success_leaves_out_the_bid(publish):
    def after(bid):
        return played(publish, lambda table: table.order("Bensien", f"Rule guild in Birch{bid}"), check=15)

    assert after("") == after(", bid 4 RP")
    assert "builds up the guild holding in Birch" in after("")[1]


def test_a_failed_or_secret_order_is_not_heard_of(publish):
    def plot(table):
        table.order("Bensien", "Rule guild in Birch", "Create secret guild holding in Alder")

    assert played(publish, plot, check=[2, 19]) == played(publish, lambda table: None)


def test_a_secret_modifier_shows_neither_as_itself_nor_in_the_number_needed(publish):
    def rule(table):
        table.order("Wirt", "Rule law in Alder")

    def hinder(table):
        table.hold("Duke", "guild", "Alder", 0, secret=True)
        table.order("Duke", "Oppose Wirt in Alder, bid 3 RP")
        rule(table)

    assert played(publish, hinder, check=18) == played(publish, rule, check=18)
    assert "13, needed 12+ on d20, but something unseen tipped it" in played(publish, hinder, check=13)[0]


def test_a_route_opened_after_a_secret_one_does_not_betray_it_and_goes_by_its_ends(publish):
    def trade(table):
        table.province("Birch", terrain="hills", ruler="Bensien")
        table.border("Alder", "Birch", road=True)
        table.hold("Wirt", "guild", "Alder", 2)
        table.order("Wirt", "Trade route from Alder to Birch")

    def smuggle(table):
        table.route("Duke", "Gorse", "Ivy", secret=True)
        trade(table)

    page, gazette = played(publish, smuggle, check=19)
    assert (page, gazette) == played(publish, trade, check=19)
    assert ("Opened" in page, "opens a trade route from Alder to Birch." in gazette) == (True, True)

    table = Table()
    table.route("Duke", "Gorse", "Ivy", secret=True)
    route = table.route("Duke", "Alder", "Birch")
    assert read_order(table.game, 1, "Suppress route from Birch to Alder").args == {"route": route.id}
    with pytest.raises(Refusal, match="No route is"):
        read_order(table.game, 1, "Suppress route Gorse to Ivy")


def test_a_false_flag_looks_like_the_real_thing(publish):
    def disguise(table):
        table.unit("Duke", "infantry", "Birch")
        table.order("Duke", "Flag unit 1 as Bensien")

    assert played(publish, disguise) == played(
        publish, lambda table: table.unit("Bensien", "infantry", "Birch")
    )


def test_a_view_keeps_nothing_private_of_others(table):
    table.lieutenant("Bensien", "Dan", province="Cedar", level=5)
    table.order("Bensien", "Rule guild in Alder, bid 2 RP")
    view = View(table.game, 1).world
    assert (view.regents[2].treasury, list(view.orders), view.settings.seed) == ({}, [], 0)
    assert list(view.characters) == [Character(id=1, regent=2, name="Dan")]
    assert {line.regent for line in view.ledger} == {1}


def test_a_notice_tells_those_present_of_open_actions_alone(table):
    table.order("Bensien", "Rule guild in Alder, bid 7 RP", "Create law holding in Alder")
    table.order("Duke", "Create secret guild holding in Alder")
    [notice] = notices(table.game)
    assert notice.regent == table.regent("Wirt").id
    assert "Bensien intends: Rule guild in Alder\n" in notice.text
    assert not any(word in notice.text for word in ("7 RP", "Duke", "Create"))

    reply = next(line.strip() for line in notice.text.splitlines() if "Oppose" in line)
    assert isinstance(table.order("Wirt", f"{reply}, bid 5 RP"), Order)
    table.play("round", check=10)
    assert "Wirt opposes with 5 RP" in table.log()
    assert "Create law holding in Alder" in notices(table.game)[0].text


def test_an_order_about_a_route_is_echoed_without_its_number(publish):
    def suppress(table):
        table.border("Alder", "Birch", road=True)
        table.hold("Wirt", "guild", "Alder", 0)
        table.route("Bensien", "Alder", "Birch")
        table.order("Wirt", "Suppress route Alder to Birch")

    def smuggle(table):
        table.route("Duke", "Gorse", "Ivy", secret=True)
        suppress(table)

    assert played(publish, smuggle) == played(publish, suppress)
