"""Drawings built as various programs and games build them."""

import pytest

from demesne.model import Refusal
from drawings import NAMES, PAIRS, six, square, svg, written

DOTS = "".join(f'<circle cx="{x}" cy="{y}" r="7.2"/>' for x in range(8, 300, 14) for y in range(8, 200, 14))
TREES = '<symbol id="tree"><path d="M0 0h16l-8-16z"/></symbol>' + "".join(
    f'<use href="#tree" x="{x}" y="{y}"/>' for x in range(0, 280, 14) for y in range(20, 200, 14)
)
GRID = "".join(
    f'<rect x="{x}" y="{y}" width="20" height="20"/>' for x in range(0, 300, 20) for y in range(0, 200, 20)
)
REALMS = '<path id="North" d="M0 0h300v100H0z"/><path id="South" d="M0 100h300v100H0z"/>'


def page(fill, attributes=""):
    return f'<rect x="-50" y="-50" width="400" height="300" fill="{fill}" {attributes}/>'


@pytest.mark.parametrize(
    "body",
    [
        f'<g id="a" display="none">{six()}</g><g id="grain"><rect id="Grain" width="300" height="200"/></g>',
        f'<g id="lands">{six()}</g><g id="rain" fill="#03c">{DOTS}</g>',
        f'<g id="lands">{six()}</g><g id="woods">{TREES}</g>',
        f'<g>{six()}</g><g fill="none" stroke="grey">{GRID}</g>',
        f"<g>{REALMS}</g><g>{six()}</g>",
        f"<g>{REALMS}</g><g>{six('')}</g>{written(NAMES)}",
        f'<g>{six("")}</g><g opacity="0">{six()}</g>',
        f'<g>{six()}</g><g id="Old" display="none">{six("")}</g>',
        f'{page("ivory")}{six()}<rect x="320" width="9" height="9"/><circle cx="325" cy="25" r="5"/>',
        f'<g>{six()}</g><g><path d="M320 0h5v5z"/><path d="M326 0h5v5z"/></g>',
        f"""<g id="Frame 1">{six('id="Vector_{n}"')}</g>{written(NAMES)}""",
    ],
    ids=lambda _: "",
)
def test_the_layer_that_tiles_the_land_is_chosen(read, body):
    found = read("m.svg", svg(body))
    assert (found.names, found.pairs, found.seas) == (NAMES, PAIRS, [])


def test_realms_of_provinces_are_read_together_and_chosen_by_the_group_around_them(read):
    body = f"""<g id="World"><g id="West">{square(0, 'id="Ash"')}{square(100, 'id="Box"')}</g>
        <g id="East">{square(200, 'id="Elm"')}{square(300, 'id="Fir"')}</g></g>"""
    assert read("m.svg", svg(body)).names == ["Ash", "Box", "Elm", "Fir"]
    assert read("m.svg", svg(body), groups=("world",)).names == ["Ash", "Box", "Elm", "Fir"]
    assert read("m.svg", svg(body), groups=("East",)).names == ["Elm", "Fir"]


def test_places_may_be_named_like_ornaments(read):
    body = f"""<g id="Centre">{six()}</g><g id="Cape_Town">{square(300)}<path d="M420 0h9v9h-9z"/></g>
        <g id="Far_Territories">{square(300, y=100)}<path d="M420 150h9v9h-9z"/></g>"""
    assert read("m.svg", svg(body)).names == [*NAMES, "Cape Town", "Far Territories"]


def test_painted_hexes_or_squares_are_provinces(read):
    assert len(read("m.svg", svg(f'<g fill="tan">{GRID}</g><g id="woods">{TREES}</g>')).names) == 150


def test_the_automatic_choice_can_be_given_back(read):
    body = svg(f'<g id="Map">{six()}<g id="Towns">{square(400)}{square(500)}</g></g>')
    chosen = read("m.svg", body).choices.chosen.groups
    assert read("m.svg", body, groups=chosen).names == NAMES


def test_only_a_drawing_has_groups(read):
    with pytest.raises(Refusal, match="Only a drawing has groups"):
        read("polygons.txt", "Ash < (0,0) (9,0) (9,9) >", groups=("Land",))


def test_symbols_on_an_ocean_do_not_outnumber_the_provinces(read):
    body = f'<g id="ocean">{page("#9cf")}</g><g id="lands">{six()}</g><g id="rain" fill="#03c">{DOTS}</g>'
    found = read("m.svg", svg(body))
    assert (found.names, found.seas) == (["ocean", *NAMES], ["ocean"])


def test_a_generators_export_has_one_ocean_that_ends_at_the_coast(read):
    body = f"""<defs><mask id="land"><path fill="white" d="M0 0h330v200H0z"/></mask></defs><g id="viewbox">
        <g id="ocean"><g id="oceanLayers">{page("#466eab", 'id="oceanBase"')}
          <path fill="#ecf2f9" fill-opacity=".2" d="M-20-20h360v240H-20z"/>
          <path fill="#ecf2f9" fill-opacity=".2" d="M-9-9h345v218H-9z"/></g>
          <g id="oceanPattern">{page("url(#waves)")}</g></g>
        <g id="landmass" mask="url(#land)">{page("#eef6fb")}</g>
        <g id="terrain">{TREES}</g>
        <g id="regions" opacity=".3"><g id="statesBody">{REALMS}</g></g>
        <g id="provs" opacity=".7"><g id="provincesBody">{six('id="province{n}" fill="#8ad"')}</g>
          <g id="provinceLabels" display="none">{written(NAMES)}</g></g>
        <g id="prec">{DOTS}</g><g id="burgLabels">{written(["A Town"] * 6)}</g></g>"""
    found = read("m.svg", svg(body))
    assert (found.names[1:], len(found.seas)) == (NAMES, 1)
    assert found.outlines[0].area == 400 * 300 - 330 * 200


def test_a_click_layer_is_sea_where_only_the_page_shows(read):
    body = f"""<g id="background"><rect width="300" height="200" fill="#d4d0ad"/>
        <path fill="#f4d7b5" d="M0 0h200v200H0z"/></g>
        <g id="provinces" style="display:none">{six()}</g><g id="supply-centers" fill="none">{DOTS}</g>"""
    found = read("m.svg", svg(body))
    assert (found.names, found.seas) == (NAMES, ["Cedar", "Fir"])


def test_a_click_layer_takes_its_water_from_the_paint_and_its_coasts_are_joined(read):
    paint = six('id="_{name}"', Elm='class="water"')
    coast = '<path id="spa-nc" d="M300 0h100v50H300z"/><path id="spa-sc" d="M300 50h100v50H300z"/>'
    body = f'<g id="MapLayer">{paint}{square(300)}</g><g id="MouseLayer" opacity="0">{six()}{coast}</g>'
    found = read("m.svg", svg(body))
    assert (found.names, found.seas) == ([*NAMES, "spa"], ["Elm"])
    assert found["spa"].outline.area == 10_000


def test_a_country_is_its_titled_group_or_its_class(read):
    isle = '<path {} d="M{} 150h20v20h-20z"/>'
    body = f"""<g id="fr"><title>Farland</title>{square(0, 'id="main"')}{isle.format('id="Isle"', 0)}
        <circle cx="9" cy="120" r="9" opacity="0"/></g>
        <g class="gr country">{square(100)}{isle.format("", 100)}</g>
        <g class="hr country">{square(200)}</g>"""
    found = read("m.svg", svg(body))
    assert found.names == ["Farland", "gr", "hr"]
    assert [outline.area for outline in found.outlines] == [10_400, 10_400, 10_000]
