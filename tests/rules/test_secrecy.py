"""Two worlds that differ only in secrets look the same to a regent who does not know them."""

from decimal import Decimal
from random import Random

import pytest

from demesne.campaign.history import history
from demesne.cli.state import state_json
from demesne.engine import HOLDING_TYPES, View
from demesne.engine.knowledge import Dossier, learn
from demesne.engine.planning import known_quote, quote_draft
from demesne.engine.records import fields_of
from demesne.engine.turn import play
from demesne.engine.view import UNSEEN_OBSTACLE
from demesne.engine.wording import write_order
from demesne.model import Holding, Route
from demesne.reports.chat import write_chat
from demesne.reports.editions import gazette, regent_report
from demesne.reports.happenings import Period
from demesne.reports.page_plates import Draughtsman
from demesne.reports.pages import write_page
from demesne.reports.possessions import domain_of
from demesne.rules import RULESET_IDS
from demesne.rules.common.diplomacy.clauses import Passage
from demesne.rules.common.land.holdings import find_holding
from demesne.rules.common.tally import Tally
from random_play import played_game, random_drafts, random_order
from table import Table


def add_secrets(game, viewer, rival):
    """Of every kind that the rules have, and such that they seldom change an outcome."""
    world = game.world
    haunts = sorted(domain_of(game, viewer) | domain_of(game, rival))
    game.receive(rival, {resource.id: Decimal(731) for resource in game.ruleset.resources}, "A hoard")
    for id in haunts:
        world.update(world.provinces[id], secret_note="A dragon sleeps here.")
        for type in game.figures[HOLDING_TYPES] if "secret" in fields_of(game, Holding) else ():
            if not find_holding(game, rival, id, type):
                world.put(Holding(regent=rival, province=id, type=type, secret=True))
    for kind in game.ruleset.magic_routes:
        world.put(Route(regent=rival, start=haunts[0], end=haunts[-1], kind=kind, secret=True))
    if Dossier in game.ruleset.effects:
        learn(game, rival, "Spies in", ["Something"], province=haunts[0])
    for third in world.regents.ids - {viewer, rival}:
        Passage(regent=rival, partner=third).save(game)


def twins(ruleset):
    plain, secretive = played_game(ruleset), played_game(ruleset)
    viewer, rival = sorted(plain.world.regents.ids, key=lambda regent: not domain_of(plain, regent))[:2]
    add_secrets(secretive, viewer, rival)
    return plain, secretive, viewer, rival


def everything_read(game, viewer):
    period, draughtsman = Period.of(game), Draughtsman(game)
    report = regent_report(period, viewer)
    pages = [write_page(one, draughtsman).decode() for one in (report, gazette(period))]
    return [*pages, write_chat(report), state_json(game, viewer), history(game, viewer)]


def answer_to(game, draft):
    quote = quote_draft(game, draft).quote
    return () if quote.ok else known_quote(game, draft).refusals


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_pages_texts_and_json_are_the_same(ruleset):
    plain, secretive, viewer, rival = twins(ruleset)
    for game in (plain, secretive):
        # These take their numbers after the secret ones.
        if Route in game.ruleset.fields:
            game.world.put(Route(regent=viewer, start=1, end=2))
        Tally(what="Counted", regent=viewer).save(game)
    assert everything_read(plain, viewer) == everything_read(secretive, viewer)
    assert state_json(plain, rival) != state_json(secretive, rival)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_no_order_finds_a_secret_out_by_being_accepted_or_by_why_it_is_not(ruleset):
    """The orders are drawn from what the GM's menus offer, which know the secrets."""
    plain, secretive, viewer, _ = twins(ruleset)
    random, compared = Random(2), 0
    for action in secretive.actions.values():
        for draft in random_drafts(secretive, random, viewer, action, tries=6):
            answer = answer_to(secretive, draft)
            assert answer in (answer_to(plain, draft), (UNSEEN_OBSTACLE,)), write_order(secretive, draft)
            compared += 1
    assert compared > len(plain.actions)


@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_a_turn_reads_the_same_as_long_as_the_secrets_change_no_outcome(ruleset):
    plain, secretive, viewer, _ = twins(ruleset)
    random, compared = Random(3), 0
    for action in random.sample(list(plain.actions.values()), 15):
        if (
            "spy" in action.id
            or "espionage" in action.id
            or not (quoted := random_order(plain, random, viewer, action))
        ):
            continue
        with plain.world.trial(), secretive.world.trial():
            for game in (plain, secretive):
                game.world.put(quoted.order)
                play(game, "round")
            seen = [state_json(game, viewer) for game in (plain, secretive)]
            if seen[0]["regents"] == seen[1]["regents"] and seen[0]["orders"] == seen[1]["orders"]:
                assert seen[0] == seen[1], action.id
                compared += 1
    assert compared


def test_a_void_order_does_not_name_the_secret_holding_in_its_way():
    table = Table("d20")
    table.province("Alder", ruler="Duke", loyalty=3)
    table.hold("Wirt", "guild", "Alder", 2)
    table.order("Wirt", "Contest province Alder")
    table.hold("Duke", "law", "Alder", 2, secret=True)
    table.play("round")
    [heard] = View(table.game, 1).world.log.by("kind", "contest_province")
    assert (heard.text, heard.secrets) == (f"Contest province Alder: not carried out. {UNSEEN_OBSTACLE}", ())
    assert "law holding of level 2" in table.world.log.by("kind", "contest_province")[0].secrets[0]


def test_a_strike_on_a_secret_guild_is_news_without_its_owner():
    table = Table("gold")
    table.hold("Duke", "guild", "Alder", 1, secret=True)
    table.play(event=[100, 100, 37])
    public = state_json(table.game, 1)
    assert [(one["regent"], one["concerns"]) for one in public["events"] if one["kind"] == "strike"] == [
        (None, ())
    ]
    assert [effect["regent"] for effect in public["effects"]] == [None]


@pytest.mark.parametrize("ruleset", ["gold", "classic"])
def test_a_level_that_is_not_known_is_never_shown_as_0(ruleset):
    table = Table(ruleset)
    guild = table.hold("Duke", "guild", "Alder", 3, secret=ruleset == "classic")
    learn(table.game, 1, "Spies in", [], province=1, secrets=[guild])
    assert [holding["level"] for holding in state_json(table.game, 1)["holdings"]] == [None]
    page = write_page(regent_report(Period.of(table.game), 1), Draughtsman(table.game)).decode()
    assert "Duke (?" in page


def test_a_view_cannot_be_filtered_again():
    with pytest.raises(TypeError):
        View(View(Table().game, 1), None)
