"""Lines over three by two provinces, each 100 wide."""

import pytest

NAMES = ["Ash", "Box", "Cedar", "Elm", "Fir", "Oak"]
LAND = "".join(
    f'<path id="{name}" fill="tan" d="M{at % 3 * 100} {at // 3 * 100}h100v100h-100z"/>'
    for at, name in enumerate(NAMES)
)
RIVER, ROAD = 'd="M110 200L120 120L105 70L115 30"', 'd="M50 50L100 60L150 50L250 45"'


@pytest.fixture
def drawn(read):
    def drawn(lines):
        found = read(
            "m.svg", f'<svg xmlns="http://www.w3.org/2000/svg"><g id="Provinces">{LAND}</g>{lines}</svg>'
        )
        assert found.names == NAMES
        return found.atlas

    return drawn


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        (f'<path class="river" stroke="black" {RIVER}/>', ""),
        (f'<path id="river-wend" fill="none" stroke="black" {RIVER}/>', "River Wend"),
        (f'<g id="Rivers" fill="none" stroke="black"><path id="Wend" {RIVER}/></g>', "Wend"),
        (
            f'<g id="Rivers" fill="none" stroke="black"><g id="Wend"><path id="path3" {RIVER}/></g></g>',
            "Wend",
        ),
        (
            f'<path fill="none" stroke="#38c" {RIVER}/><text x="115" y="150" font-size="8">Wend River</text>',
            "Wend River",
        ),
        (f'<path id="p1" fill="none" stroke="#38c" {RIVER}><title>Wend</title></path>', "Wend"),
        (
            f'<path id="path1" fill="none" stroke="#38c" {RIVER}/>'
            '<text><textPath href="#path1">Wend</textPath></text>',
            "Wend",
        ),
    ],
)
def test_a_river_runs_to_the_coast(drawn, lines, name):
    atlas = drawn(lines)
    [river] = atlas.rivers
    assert (river.points[0], river.points[-1]) == ((115, 30), (110, 200))
    assert river.name == name
    assert [(each.one, each.other) for each in atlas.crossings if each.river] == [(0, 1), (3, 4)]


def test_a_tributary_runs_into_its_river(drawn):
    atlas = drawn(
        f'<g id="Rivers" fill="none" stroke="blue"><path d="M120 120L180 130L260 150"/><path {RIVER}/></g>'
    )
    assert {river.points[-1] for river in atlas.rivers} == {(120, 120), (110, 200)}


@pytest.mark.parametrize(
    ("look", "name"),
    [
        ('id="Coast_Road" stroke="black"', "Coast Road"),
        ('stroke="black" stroke-dasharray="4 2"', ""),
        ('stroke="saddlebrown"', ""),
        ('class="road" id="Wend_River_Way" stroke="blue"', "Wend River Way"),
    ],
)
def test_a_road_joins_the_provinces_on_its_way(drawn, look, name):
    atlas = drawn(f'<path fill="none" {look} {ROAD}/>')
    assert [(one.one, one.other, one.road, one.road_name) for one in atlas.crossings] == [
        (0, 1, True, name),
        (1, 2, True, name),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        '<path stroke="red" stroke-dasharray="3" d="M101 0L99 90L101 101L200 99L201 200"/>',
        '<path stroke="blue" d="M0 0H300V200"/>',
        '<path stroke="blue" d="M100 0V99L101 200M200 0V99L201 200M0 100H150L300 101"/>',
        '<path stroke="blue" d="M0 40H300M0 80H300"/>',
        '<path stroke="gray" stroke-dasharray="2" d="M0 40H300M0 80H300M0 120H300"/>',
        '<path stroke="blue" d="M95 45l5 10l5-10"/>',
        f'<path stroke="black" {ROAD}/>',
        f'<path stroke="red" marker-end="url(#tip)" {ROAD}/>',
        f'<path stroke="blue" display="none" {RIVER}/>',
        f'<g id="Borders"><path stroke="blue" {RIVER}/></g>',
        f'<g id="River labels"><path stroke="blue" {RIVER}/></g>',
        f'<g id="Legend"><path class="river" stroke="blue" {RIVER}/></g>',
        f'<g id="Sea routes"><path stroke="brown" {ROAD}/></g>',
    ],
)
def test_other_lines_are_neither(drawn, lines):
    atlas = drawn(f'<g fill="none">{lines}</g>')
    assert (atlas.rivers, atlas.crossings) == ([], [])
