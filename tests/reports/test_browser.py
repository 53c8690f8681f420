"""A regent's page in a real browser, tapped on a phone's screen."""

import shutil
from decimal import Decimal
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect, sync_playwright

from demesne.campaign.ordering import queue_written
from demesne.engine.wording import write_order
from demesne.model import Regent, Unit
from demesne.reports.editions import regent_report
from demesne.reports.happenings import Period
from demesne.reports.page_orders import page_orders
from demesne.reports.page_plates import Draughtsman
from demesne.reports.pages import write_page
from demesne.rules import RULESET_IDS
from random_play import generated
from table import Table

BROWSER = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
HOSTILE = "</script><img src=x>"

pytestmark = pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome is installed")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a regent's page, and fails the test if its script or its security policy complains."""
    complaints, contexts = [], []

    def visit(game, regent=1, width=390):
        file = tmp_path / f"{len(contexts)}.html"
        file.write_bytes(write_page(regent_report(Period.of(game), regent), Draughtsman(game)))
        size = {"width": width, "height": 740}
        contexts.append(browser.new_context(viewport=size, has_touch=True, offline=True))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", complaints.append)
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(file.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not complaints


def tap(page, text):
    page.get_by_text(text, exact=True).locator("visible=true").first.tap()


def tap_province(page, index):
    page.evaluate("byId('map').scrollIntoView(), unchoose(), fit(data.whole), draw()")
    page.locator("#areas use").nth(index).tap()


def add_order(page):
    tap(page, "Add order")
    page.wait_for_function("() => history.state === null")


def as_shown(game, quote):
    price = game.money(quote.price) if quote.price else "no cost"
    return price + (f" · {quote.chance:.0%}" if quote.check or quote.odds < 1 else "")


@pytest.mark.parametrize("width", [390, 1280])
def test_the_map_answers_taps_and_searches_and_the_page_fits(table, visit, width):
    table.province("Birch", note=HOSTILE)
    table.order("Wirt", "Rule law in Alder")
    table.play(check=20)
    page = visit(table.game, width=width)
    expect(page.locator("#part1 h2")).to_be_in_viewport()
    expect(page.locator("#names .shown")).to_contain_text("Alder")
    expect(page.locator("#changed use")).not_to_have_count(0)
    tap_province(page, 0)
    for fact in ("Wirt (3), 1 free", "Bensien (1), 3 free", "Wirt: 1 infantry"):
        expect(page.locator("#details").get_by_text(fact)).to_be_in_viewport(ratio=1)
    page.fill("#search", "birc")
    page.locator("#found button").tap()
    expect(page.locator("#details")).to_contain_text(HOSTILE)
    before = page.evaluate("view.scale")
    page.tap("#in")
    page.select_option("#mode", "Terrain")
    assert page.evaluate("view.scale") == pytest.approx(before * 1.6)
    expect(page.locator("#areas use").first).not_to_have_attribute("fill", "transparent")
    assert page.evaluate("[document.images.length, document.documentElement.scrollWidth]") == [0, width]


def test_every_section_is_in_reach_on_a_phone_and_back_returns(table, visit):
    page = visit(table.game)
    tap(page, "Sections")
    expect(page.locator("#menu a").last).to_be_in_viewport(ratio=1)
    tap(page, "Armies")
    link = page.locator("section:has(h2:text-is('Armies')) a[data-province]")
    link.tap()
    expect(link).not_to_be_in_viewport()
    tap(page, "Orders here")
    page.evaluate("history.back()")
    expect(page.locator("#desk")).to_be_hidden()
    page.evaluate("history.back()")
    expect(link).to_be_in_viewport()


def test_a_turn_built_by_tapping_is_accepted_as_shown(table, visit):
    table.regent("Wirt", player="Ann")
    table.regent("Bensien", court=4)
    table.order("Bensien", "Offer Wirt an alliance")
    table.play(check=20)
    page = visit(table.game)
    tap(page, "Answer")
    page.locator(".entry", has_text="Accept").tap()
    expect(page.locator("#desk select:visible")).to_have_count(1)
    add_order(page)

    tap_province(page, 0)
    tap(page, "Orders here")
    tap(page, "Rule law")
    for _ in range(2):
        page.get_by_label("Bid more RP").tap()
    add_order(page)

    tap(page, "Orders here")
    tap(page, "Rule law")
    tap(page, "If, otherwise, every turn")
    page.get_by_label("When").first.select_option("If order 2 fails")
    expect(page.locator("#desk .doubt")).to_have_text(
        "Order 2 also concerns Alder, so this one's cost or odds may turn out different."
    )
    add_order(page)

    tap(page, "Write a letter")
    recipient = page.locator("#desk").get_by_label("Regent")
    assert recipient.locator("option").all_inner_texts() == ["Choose…", "Bensien", "Duke"]
    recipient.select_option("Duke")
    page.locator("#desk textarea").fill(f"Beware, #1\n{HOSTILE}")
    add_order(page)
    tap(page, "Standing defence")
    page.locator("#desk").get_by_label("RP").fill("5")
    add_order(page)

    page.reload()
    text = page.inner_text("#text")
    assert unquote(page.get_attribute("#mail", "href")).endswith(text.replace("\n", "\r\n"))
    with page.expect_download() as saving:
        tap(page, "Save as a file")
    assert saving.value.path().read_text() == text
    taken = queue_written(table.game, text)
    assert [write_order(table.game, one.order) for one in taken] == text.splitlines()[1:]
    assert [one.order.action for one in taken] == ["accept", *["rule_holding"] * 2, "letter", "defend"]
    assert taken[1].order.bid == {"regency": 2}
    assert page.locator("#lines b").all_inner_texts() == [as_shown(table.game, one.quote) for one in taken]
    spent = sum(one.quote.committed.get("gold", 0) for one in taken)
    expect(page.locator("#left")).to_contain_text(table.game.money({"gold": table.funds("Wirt") - spent}))
    expect(page.locator("#left")).to_contain_text("Domain action1 left")
    table.play()
    assert f"Beware, \uff031\n{HOSTILE}" in visit(table.game, table.regent("Duke").id).inner_text("#part1")


def test_accepting_an_alliance_takes_an_action_where_the_rules_say_so(visit):
    table = Table("classic")
    table.regent("Wirt", player="Ann", court=6)
    table.regent("Bensien", court=6)
    table.order("Bensien", "Ally with Wirt")
    table.play(check=20)
    page = visit(table.game)
    before = page.evaluate("tally([]).left")
    tap(page, "Answer")
    page.locator(".entry", has_text="Accept").tap()
    add_order(page)
    [taken] = queue_written(table.game, page.inner_text("#text"))
    assert taken.order.slots
    assert page.evaluate("tally(draft.lines).left") == {
        pool: left - (pool in taken.order.slots) for pool, left in before.items()
    }


def test_a_form_lists_likely_provinces_first_and_opens_on_what_is_in_force(table, visit):
    table.province("Alder", tax="severe")
    table.province("Damson", ruler="Wirt", tax="light")
    table.province("Birch", sea=True, ruler=None)
    table.regent("Wirt", court=7)
    page = visit(table.game)
    tap(page, "Add an order")
    tap(page, "Set Court")
    expect(page.locator("#desk [type=number]")).to_have_value("7")
    tap(page, "Back")
    page.locator(".entry", has_text="Set Tax").tap()
    province, rate = (page.locator("#desk select").nth(at) for at in (0, 1))
    assert not {"Birch", "Ivy"} & set(province.locator("option").all_inner_texts())
    for name, tax in (("Alder", "severe"), ("Damson", "light")):
        province.select_option(name)
        expect(rate).to_have_value(tax)
    province.select_option(label="Somewhere else…")
    assert {"Birch", "Ivy"} < set(province.locator("option").all_inner_texts())


@pytest.mark.parametrize("has", ["troops", "a liege", "nothing"])
def test_a_landless_regents_map_opens_where_they_are_with_its_names(visit, has):
    game = generated("classic", 30)
    ruler = min(one.ruler for one in game.world.provinces if one.ruler)
    place = game.world.provinces.by("ruler", ruler)[0]
    exile = game.world.put(Regent(name="Exile", liege=ruler if has == "a liege" else None))
    if has == "troops":
        game.world.put(Unit(regent=exile.id, province=place.id, type="infantry"))
    page = visit(game, exile.id)
    page.evaluate("byId('map').scrollIntoView()")
    names = page.locator("#names .shown text")
    if has == "nothing":
        assert page.evaluate("view.scale === scaleFor(data.home)") and names.count()
    else:
        expect(names.filter(has_text=place.name).first).to_be_in_viewport()


def test_an_otherwise_shares_its_action_and_an_order_too_many_is_stopped(table, visit):
    table.order("Wirt", "Rule province Alder", "Agitate in Alder for the ruler")
    page = visit(table.game)
    tap_province(page, 0)
    for field, choice in (("Condition", "If war is declared on me"), ("When", "Otherwise")):
        tap(page, "Orders here")
        tap(page, "Rule law")
        tap(page, "If, otherwise, every turn")
        page.get_by_label(field).first.select_option(choice)
        add_order(page)
    tap(page, "Orders here")
    tap(page, "Rule law")
    expect(page.locator("#desk .fault")).to_have_text("No action is left for it.")
    expect(page.get_by_text("Add order", exact=True)).to_be_disabled()
    assert [one.quote.ok for one in queue_written(table.game, page.inner_text("#text"))] == [True, True]


WRITTEN = "entries.map((entry) => deedText(book.forms[entry.form], entry.values))"
WITH_ALL_MEANS = """book.forms.flatMap((form, number) => {
  const own = entries.filter((one) => one.form === number && !one.refusal && !one.first && !one.isBlind);
  const entry = own.find((one) => one.backing.length) ?? own[0];
  if (!entry || !entry.ladder.length) return [];
  const line = newLine(number, entry.values, entry.units);
  line.bid = book.units.map((unit) => (form.bids?.includes(unit) ? 2 : 0));
  line.backing = entry.backing.map(([source]) => source);
  return [[`${book.heading}\\n${lineText(line)}`, quoteText(quoteOf(line))]];
})"""


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_the_page_writes_orders_and_adds_bids_as_the_engine_does(ruleset, visit):
    game = generated(ruleset, 12)
    regent = min(one.ruler for one in game.world.provinces if one.ruler)
    game.receive(regent, {resource.id: Decimal(200) for resource in game.ruleset.resources}, "A windfall")
    page = visit(game, regent)
    report = regent_report(Period.of(game), regent)
    entries = page_orders(report, game.world.provinces.ids, {}).entries
    assert page.evaluate(WRITTEN) == [write_order(report.game, entry.order) for entry in entries]
    lines = page.evaluate(WITH_ALL_MEANS)
    assert lines or ruleset == "kingdom"
    for text, shown in lines:
        with game.world.trial():
            [taken] = queue_written(game, text)
        assert (text, taken.quote.refusals, as_shown(game, taken.quote)) == (text, (), shown)
    page.evaluate("markPlace = showScreen = () => 0, book.forms.forEach((_, at) => openForm(newLine(at)))")


def test_an_invasion_with_no_quote_borrows_neither_a_war_nor_a_price_from_another(table, visit):
    table.province("Ivy", ruler="Duke")
    page = visit(table.game)
    quoted = """(to) => {
      const entry = entries.find((one) => book.forms[one.form].id === "invade" && one.first);
      const line = lineOf(entry);
      line.values.to = to;
      return [preludeOf(line, []).map(lineText), quoteText(quoteOf(line))];
    }"""
    assert page.evaluate(quoted, "Birch")[0] == ["Declare war on Bensien"]
    assert page.evaluate(quoted, "Somewhere far") == [[], "No quote"]
