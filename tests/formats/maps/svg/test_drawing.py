"""Shapes and text land where a browser puts them."""

import pytest
from shapely import box

from drawings import square, svg

ASH = '<rect id="Ash" width="100" height="100"/>'
BIRCH = '<rect id="Birch" width="100" height="100" {}/>'
UNIT = '<defs><rect id="h" width="100" height="100"/></defs>'


@pytest.mark.parametrize(
    "body",
    [
        '<path id="Ash" d="M0 0H70V100H0Z M30 0H100V100H30Z"/>' + BIRCH.format('x="100"'),
        '<path id="Ash" d="M0 0H100V100H0Z M30 30H60V60H30Z"/>' + BIRCH.format('x="100"'),
        '<path id="Ash" d="M0 0H100V100H0V0H100V100H0Z"/>' + BIRCH.format('x="100"'),
        ASH + BIRCH.format('style="transform:translate(100px,0)" transform="scale(3)"'),
        ASH + BIRCH.format('style="transform: translateX(25%)"'),
        ASH + BIRCH.format('style="transform:rotate(0.5turn);transform-origin:100px 50px"'),
        ASH + BIRCH.format('style="transform:scaleX(-1);transform-origin:right;transform-box:fill-box"'),
        ASH + BIRCH.format('x="100" style="transform:none"'),
        ASH + BIRCH.format('x="75pt"'),
        ASH + BIRCH.format('x="5em" font-size="20"'),
        '<rect id="Ash" width="25%" height="50%"/><rect id="Birch" x="25%" width="25%" height="50%"/>',
        "<style>/* } */ g > .b { transform: translate(var(--by)) !important } rect:hover { display: none }"
        "@media print { rect { display: none } } svg { --by: 100px } #Birch { transform: none }</style>"
        f"""<g>{ASH}{BIRCH.format('class="a b"')}</g>""",
        f'{UNIT}<use id="Ash" xmlns:ns1="http://www.w3.org/1999/xlink" ns1:href="#h"/>'
        '<use id="Birch" x="100" href="#h"/>',
        ASH + '<svg x="25%" width="100" height="100" viewBox="0 0 2 2">'
        '<rect id="Birch" width="100%" height="2"/></svg>',
        ASH + '<symbol id="s" viewBox="0 0 1 1"><rect width="1" height="1"/></symbol>'
        '<use id="Birch" href="#s" x="100" width="100" height="100"/>',
        f'<clipPath id="c"><rect width="200" height="100"/></clipPath><g clip-path="url(#c)">{ASH}'
        '<rect id="Birch" x="100" width="300" height="300"/></g>',
        '<mask id="m"><rect width="400" height="100" fill="#fff"/>'
        '<rect x="200" width="200" height="100"/></mask>'
        f'{ASH}<rect id="Birch" x="100" width="300" height="300" mask="url(#m)"/>',
        f"""<switch><foreignObject requiredExtensions="x"/><g>{ASH}{BIRCH.format('x="100"')}</g>"""
        f"<g>{square(200)}</g></switch>",
        f"""<style>#Old{{display:none}}</style>{ASH}{BIRCH.format('x="100"')}{square(200, 'id="Old"')}""",
    ],
    ids=lambda _: "",
)
def test_two_whole_squares_side_by_side(read, body):
    found = read("m.svg", svg(body))
    assert found.names == ["Ash", "Birch"]
    assert found["Ash"].outline.equals(box(0, 0, 100, 100))
    assert found["Birch"].outline.equals(box(100, 0, 200, 100))


def test_the_even_odd_rule_is_inherited(read):
    body = '<g style="fill-rule:evenodd"><path d="M0 0H100V100H0Z M30 30H60V60H30Z"/></g>'
    assert read("m.svg", svg(body)).outlines[0].area == 9100


def test_a_path_is_drawn_up_to_its_error(read):
    found = read("m.svg", svg('<path id="Torn" d="M0 0H100V100H0Z M5 5 L7"/>'))
    assert found["Torn"].outline.area == 10_000
    assert "unreadable: Torn" in found.notes


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('<text x="20" y="50"><tspan>A</tspan><tspan>shford</tspan></text>', "Ashford"),
        (
            '<text transform="translate(20 50)"><tspan x="0" y="0">Bi</tspan><tspan x="12" y="0">r</tspan>'
            '<tspan x="16" y="0">chwood</tspan></text>',
            "Birchwood",
        ),
        ('<text><tspan x="20" y="40">Isle</tspan><tspan x="20" y="55">of Ash</tspan></text>', "Isle of Ash"),
        ('<text x="20" y="40">Isle<tspan x="20" dy="1em">of Ash</tspan></text>', "Isle of Ash"),
        ('<text x="10%" y="25%"><title>Hint</title>Ash</text>', "Ash"),
        ('<path id="w" fill="none" d="M10 50H90"/><text><textPath href="#w">Ash</textPath></text>', "Ash"),
        (
            '<switch><text x="20" y="50" systemLanguage="de">Esche</text>'
            '<text x="9" y="50">Ash</text></switch>',
            "Ash",
        ),
    ],
    ids=lambda _: "",
)
def test_text_reads_as_it_looks(read, text, name):
    assert read("m.svg", svg(square(0) + square(100) + text)).names == [name, "Province 2"]
