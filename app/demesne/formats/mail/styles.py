"""What an HTML mail's tags and style sheets make of an element: hidden, struck out, quoted or set apart."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cssselect2
import tinycss2
from tinycss2.color3 import parse_color

from demesne.formats.mail.quoting import opens_forward

Element = Any
"""A `cssselect2.ElementWrapper`."""
Style = dict[str, str]
Colour = tuple[float, ...]

_DEFAULTS = """
    address, article, aside, blockquote, caption, center, dd, details, div, dl, dt, fieldset, figure, footer,
    form, h1, h2, h3, h4, h5, h6, header, hr, li, main, nav, ol, p, pre, section, summary, table, td, th, tr,
    ul { display: block }
    [hidden] { display: none }
    p, h1, h2, h3, h4, h5, h6, pre, ol, ul, blockquote, table, hr { margin: 1em }
    li ol, li ul, ol ol, ol ul, ul ol, ul ul, li p, p[class*=MsoNormal], p[class*=MsoListParagraph],
    p[class*=MsoPlainText] { margin: 0 }
    pre, textarea { white-space: pre }
    s, strike, del { text-decoration: line-through }
"""
_ZERO = re.compile(r"0*\.?0+(?:[a-z]+|%)?")
_TINY = re.compile(rf"{_ZERO.pattern}|(?:1|0?\.\d+)(?:px|pt)")
_QUOTE_CLASS = re.compile(r"(?:gmail|protonmail|tutanota)_quote\b|yahoo_quoted")
_FAINTEST = 0.03
_SYNONYMS = {
    "text-decoration-line": ["text-decoration"],
    "background-color": ["background"],
    "border-left-style": ["border-left"],
    "border-style": ["border-left", "border-right"],
    "border": ["border-left", "border-right"],
}


class Styles:
    """The cascade: a mail program's defaults, the mail's sheets, and each element's own style."""

    def __init__(self, root: Element) -> None:
        sheets = "\n".join(sheet.etree_element.text or "" for sheet in root.query_all("style"))
        self._matchers = [_matcher(_DEFAULTS), _matcher(sheets)]

    def of(self, element: Element) -> Style:
        declared = [one for matcher in self._matchers for *_, rule in matcher.match(element) for one in rule]
        declared += _own_style(element.etree_element.get("style", ""))
        attributes = {"color": "color", "bgcolor": "background"}
        style = {attributes[key]: value for key, value in element.etree_element.items() if key in attributes}
        return style | {name: value for _, name, value in sorted(declared, key=lambda one: one[0])}


@dataclass(frozen=True)
class Look:
    """What an element's text inherits."""

    struck: bool = False
    removed: bool = False
    invisible: bool = False
    tiny: bool = False
    keeps_lines: bool = False
    ink: Colour | None = None
    paper: Colour | None = (1, 1, 1, 1)
    """None over a picture."""

    @property
    def hidden(self) -> bool:
        faint = False
        if self.ink and self.paper:
            contrast = max(abs(ink - paper) for ink, paper in zip(self.ink[:3], self.paper[:3], strict=True))
            faint = contrast * self.ink[3] < _FAINTEST
        return self.removed or self.invisible or self.tiny or faint

    def within(self, style: Style) -> "Look":
        visibility, size, spaces = (style.get(name) for name in ("visibility", "font-size", "white-space"))
        return Look(
            struck=self.struck or "line-through" in style.get("text-decoration", ""),
            removed=self.removed or _is_removed(style),
            invisible=visibility in ("hidden", "collapse") if visibility else self.invisible,
            tiny=bool(_TINY.fullmatch(size)) if size else self.tiny,
            keeps_lines=spaces.startswith(("pre", "break-spaces")) if spaces else self.keeps_lines,
            ink=_colour(style.get("color", "")) or self.ink,
            paper=self._paper(style.get("background", "")),
        )

    def _paper(self, background: str) -> Colour | None:
        if "url(" in background or "gradient(" in background:
            return None
        colour = _colour(background)
        return colour if colour and colour[3] else self.paper


def has_margin(style: Style, side: str) -> bool:
    return not _ZERO.fullmatch(style.get(f"margin-{side}", "0"))


def is_quotation(element: Element, style: Style, in_reply: bool) -> bool:
    """`in_reply` if an "Ann wrote:" stands above it."""
    node = element.etree_element
    classed = bool(_QUOTE_CLASS.search(node.get("class", "")))
    if _is_forward(element) or ("protonmail_quote" in element.classes and _is_forward(element.parent)):
        return False
    barred = _has_border(style, "left") and not _has_border(style, "right")
    if element.local_name != "blockquote":
        # Around a blockquote, such an element also holds the answers that are written between its lines.
        return (classed and node.find(".//blockquote") is None) or (barred and element.local_name == "div")
    if classed or barred or node.get("type", "").lower() == "cite" or "cite" in node.attrib:
        return True
    # The Indent button makes a blockquote too, and often takes away its bar or its margins.
    unbarred = "border-left" in style or style.get("margin-left") == "40px"
    return in_reply and not unbarred and (has_margin(style, "top") or has_margin(style, "bottom"))


def _is_forward(element: Element) -> bool:
    """Mail programs give a forwarded mail the class of a quoted one."""
    if element.local_name != "div" or not _QUOTE_CLASS.search(element.etree_element.get("class", "")):
        return False
    return opens_forward(next(filter(str.strip, element.etree_element.itertext()), "").strip())


def _has_border(style: Style, side: str) -> bool:
    words = style.get(f"border-{side}", "").split()
    return not {"solid", "dotted", "dashed", "double"}.isdisjoint(words) and not _ZERO.fullmatch(words[0])


def _is_removed(style: Style) -> bool:
    def is_zero(*names: str) -> bool:
        return any(_ZERO.fullmatch(style.get(name, "")) for name in names)

    clipped = style.get("overflow") == "hidden" and is_zero("height", "max-height", "width", "max-width")
    off_the_page = any(re.match(r"-\d{4}", style.get(name, "")) for name in ("left", "top", "text-indent"))
    undisplayed = style.get("display") == "none" or style.get("mso-hide") == "all"
    return undisplayed or clipped or off_the_page or is_zero("opacity")


@lru_cache(maxsize=256)
def _colour(value: str) -> Colour | None:
    colours = map(parse_color, tinycss2.parse_component_value_list(value))
    return next((colour for colour in colours if isinstance(colour, tuple)), None)


def _matcher(sheet: str) -> Any:
    matcher = cssselect2.Matcher()
    for rule in _rules(sheet):
        with suppress(cssselect2.SelectorError):
            declarations = list(_declarations(rule.content))
            for selector in cssselect2.compile_selector_list(rule.prelude):
                if not selector.pseudo_element:
                    matcher.add_selector(selector, declarations)
    return matcher


def _rules(sheet: Any) -> Iterator[Any]:
    """Those that hold on any screen."""
    for rule in tinycss2.parse_stylesheet(sheet):
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword == "media" and rule.content:
            screens = ("screen", "only screen", "all")
            yield from _rules(rule.content) if _written(rule.prelude) in screens else ()


@lru_cache(maxsize=256)
def _own_style(attribute: str) -> tuple[tuple[bool, str, str], ...]:
    return tuple(_declarations(attribute))


def _declarations(block: Any) -> Iterator[tuple[bool, str, str]]:
    """Whether each is important, its name and its value, with one name for each thing that matters here."""
    for one in tinycss2.parse_blocks_contents(block):
        if one.type != "declaration" or not (value := _written(one.value)):
            continue
        if one.lower_name == "margin":
            sides = value.split()
            yield one.important, "margin-top", sides[0]
            yield one.important, "margin-bottom", sides[2 if len(sides) > 2 else 0]
        else:
            names = _SYNONYMS.get(one.lower_name, [one.lower_name])
            yield from ((one.important, name, value) for name in names)


def _written(tokens: list[Any]) -> str:
    return str(tinycss2.serialize(token for token in tokens if token.type != "comment")).strip().lower()
