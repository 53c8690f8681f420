import pytest

from demesne.campaign.founding import found
from demesne.campaign.samples import samples
from demesne.engine.agreements import Offer
from demesne.engine.stewards import give_orders, income_of, propose
from demesne.engine.turn import play
from demesne.geo.generate import generate_world
from demesne.rules.kingdom.diplomacy.treaties import CounterOffer, Propose
from demesne.rules.kingdom.economy.census import census
from demesne.rules.kingdom.land.works import settlement_in


@pytest.fixture
def sample():
    game = next(one for one in samples() if one.ruleset == "kingdom").build()
    game.accepts_proposals = True
    return game


def test_a_kingdom_grows_and_spends(sample):
    sizes = []
    for _ in range(3):
        sizes.append(len(census(sample, 1).hexes))
        for _ in range(4):
            give_orders(sample, [1])
            play(sample)
    assert sizes[0] < sizes[1] < sizes[2]
    assert sample.funds(1, "build_points") < 6 * income_of(sample, sample.world.regents[1])


def test_a_steward_answers_an_offer_with_a_reason(sample):
    assert Offer.all(sample)
    answers = [one for one in propose(sample, 1) if one.order.action in ("accept", "decline")]
    assert [one.reason for one in answers] == ["Both kingdoms gain by it."]


def test_a_capital_that_the_map_puts_abroad_moves_to_the_first_town():
    atlas = generate_world(20, 1)
    atlas.realms[0].capital = atlas.realms[1].capital
    game, _ = found("Test", "kingdom", 1, atlas, populated=True)
    for regent in game.world.regents:
        assert game.world.provinces[regent.capital].ruler == regent.id
        assert settlement_in(game, regent.capital)


@pytest.mark.parametrize("action", [Propose, CounterOffer])
def test_the_form_leaves_out_what_these_rules_lack(action):
    shown = {name for name, param in action.params().items() if not param.hidden}
    assert {"trade", "cedes", "lends"} <= shown
    assert not shown & {"peace", "passage", "fealty", "hands", "wants_in"}
