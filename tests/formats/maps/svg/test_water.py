import pytest

from drawings import NAMES, PAIRS, six, square, svg, written


def middle(attributes, others='fill="#efe4c8"'):
    """Six squares, of which Birch and Elm have these attributes."""
    return six(**{name: attributes if name in ("Birch", "Elm") else others for name in NAMES})


@pytest.mark.parametrize(
    "body",
    [
        middle('class="water"'),
        middle('class="province seaZone"'),
        middle('data-type="sea"'),
        middle('fill="lightblue"'),
        middle('style="fill:rgb(40, 90, 200)"'),
        "<style>.st0{fill:#a9cfe8}</style>" + middle('class="st0"'),
        '<linearGradient id="g"><stop stop-color="#9cf"/><stop stop-color="#69c"/></linearGradient>'
        + middle('fill="url(#g)"'),
        six(Birch='class="water" fill="#9cf"', Elm='fill="#9cf"', Fir='fill="#36c"', Alder='fill="red"'),
        six() + written(["", "Grey Sea", "", "", "Gulf of Orm", ""]),
    ],
    ids=lambda _: "",
)
def test_water_is_recognised(read, body):
    assert read("m.svg", svg(body)).seas == ["Birch", "Elm"]


@pytest.mark.parametrize(
    "body",
    [
        middle('fill="blue"', 'fill="red"'),
        middle('fill="#9cf" class="land"'),
        six('id="{name}" fill="#9cf"'),
        six('id="{name}" fill="#{n}{n}f"', Fir='class="x"'),
        six('id="{name} Bay"'),
        square(0, 'fill="tan"') + square(100, 'fill="#69f"') + square(100, 'fill="tan"', y=300),
    ],
    ids=lambda _: "",
)
def test_blue_land_stays_land(read, body):
    assert read("m.svg", svg(body)).seas == []


@pytest.mark.parametrize("wrap", ["{}", '<g id="Background">{}</g>'])
def test_a_blue_page_is_a_sea_and_a_blue_realm_on_it_is_not(read, wrap):
    page = wrap.format('<rect x="-50" y="-50" width="400" height="300" fill="#9cf"/>')
    land = middle('fill="#36c"')
    found = read("m.svg", svg(f'{page}<g id="Territories">{land}</g>'))
    assert (found.names[1:], found.seas) == (NAMES, found.names[:1])
    assert {(one - 1, other - 1) for one, other in found.pairs if one} == PAIRS


def test_named_seas_show_which_paint_is_water_under_a_click_layer(read):
    body = f"""<g id="background"><rect width="300" height="200" fill="wheat"/>
        <path fill="khaki" d="M0 0h300v100H0z"/></g><g display="none">{six()}</g>"""
    assert read("m.svg", svg(body + written(["North Sea", "Grey Sea", "Narrows"]))).seas == NAMES[:3]


def test_a_group_of_seas_and_a_lake_on_the_land(read):
    body = f"""<g id="Land">{six()}</g><g id="sea_zones">{square(300)}{square(300, y=100)}</g>
        <g id="Lakes"><path id="Mere" d="M80 80h40v40H80z"/><path d="M20 20h2v2h-2z"/></g>"""
    assert read("m.svg", svg(body)).seas == ["Sea 7", "Sea 8", "Mere"]
