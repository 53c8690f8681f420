import gzip

import pytest

from demesne.model import Refusal
from drawings import square, svg


def test_names_come_from_labels_titles_ids_and_lettering(read):
    body = (
        square(0, 'id="path7" inkscape:label="Ash"')
        + square(100, 'id="b"', "<title>Birch</title>")
        + square(200, 'id="Tor_x27_s_Hold_1_"')
        + square(300, 'id="path9"')
        + square(400, 'id="XMLID_4_"')
        + '<text x="330" y="50"><tspan>Far</tspan><tspan>Dale</tspan></text>'
    )
    assert read("m.svg", svg(body)).names == ["Ash", "Birch", "Tor's Hold", "Far Dale", "Province 5"]


def test_a_symbol_is_fitted_flipped_and_moved(read):
    body = """<symbol id="Ash" viewBox="-5 -5 10 10"><polygon points="-5,-5 5,-5 -5,5"/></symbol>
        <g transform="translate(100)">
        <use xlink:href="#Ash" x="-10" y="-10" width="20" height="20" transform="matrix(1 0 0 -1 50 50)"/>
        </g>"""
    corners = read("m.svgz", gzip.compress(svg(body).encode()))["Ash"].outline.exterior.coords
    assert set(corners) == {(140, 60), (160, 60), (140, 40)}


def test_curves_and_holes_keep_their_area(read):
    body = '<path d="M0 0H100V100H0Z M30 50a20 20 0 0 0 40 0a20 20 0 0 0-40 0z"/>'
    assert read("m.svg", svg(body)).outlines[0].area == pytest.approx(10_000 - 1257, abs=10)


LAYERS = svg(
    '<style>.line{fill:none}</style><rect width="100%" height="100%"/>'
    f'<g inkscape:groupmode="layer" id="layer1">{square(0)}{square(100)}{square(200)}</g>'
    '<g id="Towns"><circle cx="50" cy="50" r="3"/><circle cx="150" cy="50" r="3"/></g>'
    '<g id="Ways"><path class="line" d="M0 0L50 90L250 20"/></g>'
    '<g id="Legend"><rect y="150" width="9" height="9"/><rect y="160" width="9" height="9"/></g>'
    f'<g inkscape:groupmode="layer" inkscape:label="Old" style="display:none">{square(300)}</g>'
)


def test_the_group_of_provinces_is_told_from_the_rest(read):
    found = read("m.svg", LAYERS)
    assert found.choices.chosen.groups == ("layer1",)
    assert found.pairs == {(0, 1), (1, 2)}


def test_the_user_chooses_groups(read):
    assert len(read("m.svg", LAYERS, groups=("layer1", "Old")).pairs) == 3
    with pytest.raises(Refusal, match=r"Did you mean layer1.* “Towns” \(2\), “Legend” \(2\) and “Old” \(1\)"):
        read("m.svg", LAYERS, groups=("layr1",))


def test_a_named_group_of_mainland_and_island_is_one_province(read):
    body = f"""<rect id="Grey_Sea" x="-50" y="-50" width="400" height="300"/>
        <g id="Ash">{square(0)}<rect y="150" width="20" height="20"/></g><g id="Birch">{square(100)}</g>"""
    found = read("m.svg", svg(body))
    assert (found.names, found.seas) == (["Grey Sea", "Ash", "Birch"], ["Grey Sea"])
    assert found["Ash"].outline.area == 10_400


def test_a_background_and_markers_among_the_provinces_are_left_out(read):
    body = '<rect width="400" height="200"/><circle cx="50" cy="50" r="9"/>'
    found = read("m.svg", svg(body + square(0, 'id="Ash"') + square(100, 'id="Birch"')))
    assert found.names == ["Ash", "Birch"]
    assert found["Ash"].outline.area == 10_000


def test_illustrators_entities_are_read_and_a_broken_path_is_named(read):
    body = square(0, 'id="&n;"') + '<path id="Torn" d="M0 0 L5"/>'
    found = read("m.svg", '<!DOCTYPE svg [<!ENTITY n "Ash">]>' + svg(body))
    assert found.names == ["Ash"]
    assert "unreadable: Torn" in found.notes


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + svg("&b;"), "entity “b”"),
        ('<!DOCTYPE svg [<!ENTITY a SYSTEM "other.txt">]>' + svg("&a;"), "entity “a”"),
        (svg("".join(f'<g id="a{n}">' + f'<use href="#a{n + 1}"/>' * 9 + "</g>" for n in range(9))), "limit"),
        (svg('<g id="a"><use href="#a"/></g>'), "copy of itself"),
        (svg("<g>"), "line 1"),
        (svg('<path fill="none" d="M0 0L9 9L20 0"/>'), "no closed shapes"),
    ],
    ids=range(6),
)
def test_refusals(read, content, cause):
    with pytest.raises(Refusal, match=cause):
        read("m.svg", content)


def test_stacked_texts_are_one_name_and_a_copys_label_yields_to_what_is_written(read):
    body = (
        square(0, "")
        + square(100, 'inkscape:label="path100 copy"')
        + square(200, 'inkscape:label="Birch copy 2"')
        + '<g font-size="12"><text x="30" y="45">High</text><text x="32" y="59">Fell</text>'
        + '<text x="130" y="50">Birch</text><text x="130" y="62" font-size="8">Burgh</text>'
        + '<text x="230" y="50">Cedar</text></g>'
    )
    assert read("m.svg", svg(body)).names == ["High Fell", "Birch", "Cedar"]


@pytest.mark.parametrize("sea", ["", '<path class="sea" fill="#8ad" d="M200,0H400V100H200Z"/>'])
def test_an_island_takes_the_name_beside_it_and_not_one_far_off(read, sea):
    islands = '<path d="M230,10h40v40h-40Z"/><path d="M340,10h40v40h-40Z"/>'
    names = '<text x="228" y="64">Gull Isle</text><text x="330" y="95">Whales</text>'
    body = f'{sea}<g fill="tan">{square(0, "")}{square(100, "")}{islands}</g><g font-size="12">{names}</g>'
    found = read("m.svg", svg(body))
    assert found["Gull Isle"].outline.bounds == (230, 10, 270, 50)
    assert ("Whales" in found.names) == ("Whales" in found.seas)
