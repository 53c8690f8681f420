"""The cascade: each element's properties from its attributes, the style sheets and its own style."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
from tinycss2.color3 import RGBA, parse_color

from demesne.formats.maps.svg.figures import Colour

Style = dict[str, str]
_Declaration = tuple[bool, str, str]
"""Whether it is important, a property and its value."""

_INHERITED = frozenset(
    ("fill", "fill-opacity", "fill-rule", "clip-rule", "color", "visibility", "font-size", "text-anchor")
) | {"stroke", "stroke-opacity", "stroke-dasharray", "marker-end"}
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,([^)]*))?\)")


class Styles:
    def __init__(self, root: Element) -> None:
        matcher = cssselect2.Matcher()
        for sheet in root.iter("style"):
            for rule in tinycss2.parse_stylesheet("".join(sheet.itertext()), True, True):
                if rule.type == "qualified-rule":
                    declarations = _declarations(tinycss2.serialize(rule.content))
                    with suppress(cssselect2.SelectorError):
                        for selector in cssselect2.compile_selector_list(rule.prelude):
                            matcher.add_selector(selector, declarations)
        wrappers = cssselect2.ElementWrapper.from_xml_root(root).iter_subtree() if matcher.order else ()
        self._from_sheets: dict[Element, list[_Declaration]] = {
            wrapper.etree_element: [
                each for *_, pseudo, found in matcher.match(wrapper) if not pseudo for each in found
            ]
            for wrapper in wrappers
        }

    def of(self, element: Element, parent: Style) -> Style:
        declared = [*self._from_sheets.get(element, ()), *_declarations(element.get("style", ""))]
        own = element.attrib | {key: value for _, key, value in sorted(declared, key=lambda each: each[0])}
        style = {key: value for key, value in parent.items() if key in _INHERITED or key.startswith("--")}
        style |= {key: value.strip() for key, value in own.items() if value != "inherit"}
        return style | dict(_with_variables(style))


def _with_variables(style: Style) -> Iterator[tuple[str, str]]:
    for key, value in style.items():
        if "var(" in value and not key.startswith("--"):
            yield key, _VARIABLE.sub(lambda found: style.get(found[1], found[2] or ""), value).strip()


@lru_cache(maxsize=1000)
def _declarations(text: str) -> tuple[_Declaration, ...]:
    return tuple(
        (
            each.important,
            each.name if each.name[:2] == "--" else each.lower_name,
            tinycss2.serialize(each.value),
        )
        for each in tinycss2.parse_blocks_contents(text, True, True)
        if each.type == "declaration"
    )


def keyword(style: Style, key: str) -> str:
    return style.get(key, "").lower()


def opacity(style: Style, key: str) -> float:
    text = style.get(key, "1")
    with suppress(ValueError):
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    return 1


def solid_colour(paints: Iterable[str], alpha: float) -> Colour | None:
    """A paint, or the mean of a gradient's stops, unless it is no colour or mostly transparent."""
    colours = [colour for paint in paints if isinstance(colour := _parsed_colour(paint), RGBA)]
    if not colours:
        return None
    red, green, blue, own_alpha = (sum(channel) / len(colours) for channel in zip(*colours, strict=True))
    return (round(255 * red), round(255 * green), round(255 * blue)) if alpha * own_alpha >= 0.4 else None


_parsed_colour = lru_cache(maxsize=1000)(parse_color)
