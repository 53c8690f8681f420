import colorsys
from itertools import combinations

import numpy as np

from demesne.campaign import Campaign
from demesne.engine import View
from demesne.engine.records import create
from demesne.model import Regent
from demesne.render.arms import DEVICES, METALS, blazon, shield
from demesne.render.colours import regent_colours
from table import Table


def without_red_and_green(colour):
    """Roughly as a deuteranope sees it."""
    red, green, blue = bytes.fromhex(colour[1:])
    return np.array([0.37 * red + 0.63 * green, blue])


def test_no_two_regents_share_a_colour_and_none_has_the_seas():
    table = Table()
    for number in range(900):
        create(table.game, Regent, {"name": f"Regent {number}"})
    colours = list(regent_colours(table.world).values())
    hues = (colorsys.rgb_to_hsv(*bytes.fromhex(colour[1:]))[0] * 360 for colour in colours)
    assert len(set(colours)) == 903 and not any(170 < hue < 215 for hue in hues)


def test_those_who_meet_differ_even_for_the_colour_blind(game):
    world, colours = game.world, regent_colours(game.world)
    groups = [{p.ruler, *(h.regent for h in world.holdings.by("province", p.id))} for p in world.provinces]
    groups += [
        {p.ruler, world.provinces[other].ruler}
        for p in world.provinces
        for other in world.shapes[p.id].touching
    ]
    for one, other in {pair for group in groups for pair in combinations(group - {None}, 2)}:
        assert (
            np.linalg.norm(without_red_and_green(colours[one]) - without_red_and_green(colours[other])) > 15
        )


def test_a_colour_is_kept_once_its_regent_is_on_the_map_and_no_secret_sways_it(tmp_path):
    table = Table()
    before = regent_colours(table.world)
    table.hold("Duke", "guild", "Alder", 1, secret=True)
    assert regent_colours(table.world) == before
    with Campaign.create(tmp_path / "game", table.game) as campaign:
        with campaign.edit("Crown"):
            table.province("Alder", ruler="Wirt")
        first = table.regent("Wirt").colour
        with campaign.edit("Crown"):
            table.province("Birch", ruler="Bensien")
    assert first and (table.regent("Wirt").colour, table.regent("Duke").colour) == (first, "")
    assert regent_colours(View(table.game, None).world) == regent_colours(table.world)


def test_arms_are_generated_or_chosen():
    generated = {blazon(Regent(id=id, name="A"), "#aa0000") for id in range(1, 51)}
    assert len(generated) == 50
    assert blazon(Regent(id=1, name="A", arms="gold tower"), "#aa0000") == ("gold", "tower")
    assert all(len(shield("#aa0000", metal, device).parts) == 3 for metal in METALS for device in DEVICES)
