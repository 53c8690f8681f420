"""After a gift, conquest, death, merge or deletion, each thing has passed on or ended, with an event."""

from itertools import pairwise

import pytest

from demesne.campaign import map_editing
from demesne.engine import ActiveEffect
from demesne.engine.accounts import outlook
from demesne.engine.agreements import agreements
from demesne.engine.consequences import follow_up, tell_of_removals
from demesne.rules import RULESET_IDS
from demesne.rules.common.court.succession import Heir, settle_succession
from demesne.rules.common.court.transfers import transfer_domain, transfer_holding, transfer_province
from demesne.rules.common.war.territory import garrison
from random_play import assert_no_reference_dangles, played_game
from table import Table

OWNED = ("holdings", "units", "routes", "characters", "effects")


def gift(game, one, other):
    transfer_domain(game, one, other.id)


def conquest(game, one, other):
    for province in game.world.provinces.by("ruler", one.id):
        transfer_province(game, province, other.id)
    for holding in game.world.holdings.by("regent", one.id):
        transfer_holding(game, holding, other.id)


def death(game, one, other):
    for earlier in Heir.all(game, regent=one.id):
        earlier.save(game, heir=other.id, lieutenant=None)
    if not Heir.all(game, regent=one.id):
        Heir(regent=one.id, heir=other.id).save(game)
    game.set_traits(one, dead=True)
    settle_succession(game, game.world.regents[one.id])


def merge(game, one, other):
    seat = game.world.provinces[one.capital or 1]
    near = [id for id in game.world.shapes[seat.id].touching if game.world.provinces[id].sea == seat.sea]
    map_editing.merge(game, [near[0], seat.id])


def deletion(game, one, other):
    for table in ("characters", "routes", "units"):
        for thing in game.world.tables[table].by("regent", other.id)[:1]:
            game.world.remove(thing)
    map_editing.delete(game, [other.capital or 1])
    game.world.remove(one)


@pytest.mark.parametrize("upheaval", [gift, conquest, death, merge, deletion])
@pytest.mark.parametrize("ruleset", RULESET_IDS)
def test_nothing_dangles_and_nothing_goes_in_silence(ruleset, upheaval):
    game = played_game(ruleset)
    if upheaval is death and Heir not in game.ruleset.effects:
        pytest.skip("nobody dies under these rules")
    regents, told = list(game.world.regents), 0
    for one, other in pairwise(regents):
        known = {effect.id for effect in ActiveEffect.all(game) if effect.audience(game)}
        with game.world.trial(), game.step("upheaval") as start:
            upheaval(game, one, other)
            tell_of_removals(game, start) if upheaval in (merge, deletion) else follow_up(game, start, None)
            assert_no_reference_dangles(game)
            about = {thing for event in game.world.log for thing in event.about}
            for table, id, before, after in game.world.changes_since(start):
                if table in OWNED and before and (after is None or after.regent != before.regent):
                    assert (table, id) in about or (table == "effects" and id not in known), before
                    told += 1
    assert told or ruleset == "kingdom"


@pytest.mark.parametrize(
    ("ruleset", "order"), [("classic", "Build palace in Alder for 6 GB"), ("gold", "Build palace in Alder")]
)
def test_an_heir_has_the_palace_and_its_upkeep(ruleset, order):
    table = Table(ruleset)
    table.province("Alder", ruler="Duke")
    table.order("Duke", order)
    for _ in range(2):
        table.play(check=1, building=30, price=6, event=99)
    Heir(regent=3, heir=1).save(table.game)
    table.regent("Duke", dead=True)
    table.play(event=99)
    assert [(palace.kind, palace.regent) for palace in table.world.effects.by("kind", "palace")] == [
        ("palace", 1)
    ]
    assert "Palaces" in [line.source for line in outlook(table.game, table.regent("Wirt"))]


def test_an_heir_owes_the_debts_and_is_owed_the_loans():
    table = Table("gold")
    table.province("Alder", ruler="Duke")
    table.order("Duke", "Lend 10 gold to Bensien", "Name Wirt as heir")
    table.order("Bensien", "Lend 4 gold to Duke")
    table.play(event=99)
    table.regent("Duke", dead=True)
    table.play(event=99)
    assert sorted(one.parties for one in agreements(table.game)) == [(1, 2), (2, 1)]


def test_a_garrison_follows_its_castle_into_a_merged_province():
    table = Table()
    table.province("Alder", ruler="Duke")
    table.province("Birch", ruler="Duke", castle=2)
    table.unit("Duke", "infantry", "Birch")
    table.order("Duke", "Garrison unit 1")
    table.play()
    map_editing.merge(table.game, [1, 2])
    assert [unit.id for unit in garrison(table.game, table.province("Alder"))] == [1]


def test_a_contested_holding_that_is_given_away_is_still_contested():
    table = Table()
    table.hold("Wirt", "guild", "Alder", 1)
    guild = table.hold("Bensien", "guild", "Alder", 2, contested=True, contested_by=1)
    transfer_holding(table.game, guild, 3)
    assert table.holding("Duke", "guild", "Alder").contested_by == 1
