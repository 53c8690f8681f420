"""What an author called an element, told from the ids that drawing programs make up."""

import re
from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from demesne.formats.maps.draft import tidy
from demesne.formats.maps.svg.figures import Naming

_LABELS = ("label", "data-name", "data-title", "data-label", "name", "title", "aria-label")
_KINDS = ("type", "data-type", "data-kind", "data-terrain")
_COPY = "(copy|kopie|copie|copia|cópia|kopia|копия)"
_AUTOMATIC = re.compile(
    r"(<?(path|line|poly(gon|line)|lwpolyline|rect(angle)?|circle|ellipse|oval|g|group|use|symbol|svg(id)?|shape|"
    r"vector|xmlid|frame|artboard|page|fill|stroke|union|subtract|(compound|combined)[ -](path|shape)|"
    r"(mask|clip|clip path) group|layer|calque|ebene|capa|livello|camada|laag|warstwa|слой)>?)?"
    rf"( \(stroke\))?[\d\W_]*({_COPY}[\d\W_]*)*",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"(province|region|state|territory|area|cell|biome|lake|feature)[ -]?\d+", re.IGNORECASE)
_STYLE_CLASS = re.compile(r"(cls-|st|fil|str|s)\d+|.")


class Namer:
    def __init__(self, root: Element) -> None:
        self._classes = Counter(name for element in root.iter() for name in element.get("class", "").split())
        self._copies = Counter(attribute(use, "href").removeprefix("#") for use in root.iter("use"))

    def naming_of_copy(self, use: Element, original: Element) -> Naming:
        """A copy takes its original's name. Among many copies, that name is their kind."""
        own, borrowed = self.naming(use), self.naming(original)
        if self._copies[original.get("id", "")] > 2:
            borrowed = Naming(kinds=(*borrowed.kinds, borrowed.name))
        return replace(own if own.name or own.code else borrowed, kinds=own.kinds + borrowed.kinds)

    def naming(self, element: Element) -> Naming:
        classes = element.get("class", "").split()
        kinds = (*classes, *(element.attrib[key] for key in _KINDS if key in element.attrib))
        given = {key.rpartition(":")[2]: value for key, value in element.attrib.items()}
        # Affinity keeps a layer's true name in `serif:id`.
        labels = element.findtext("title"), *map(given.get, _LABELS), element.get("serif:id")
        if label := next(filter(None, map(_meant, filter(None, labels))), ""):
            return Naming(label, is_label=True, kinds=kinds)
        name = _meant(_spelled(element.get("id", "")))
        if name and not _SERIAL.fullmatch(name):
            return Naming(name, kinds=kinds)
        own = (each for each in classes if self._classes[each] == 1 and not _STYLE_CLASS.fullmatch(each))
        return Naming(code=name or tidy(next(own, "")), kinds=kinds)


def attribute(element: Element, name: str) -> str:
    """An attribute under any prefix, since programs that rewrite a file rename `xlink` and `inkscape`."""
    prefixed = (value for key, value in element.attrib.items() if key.endswith(f":{name}"))
    return element.get(name) or next(prefixed, "")


def names_a_copy(name: str) -> bool:
    """Whether a drawing program made it from another shape's name, as "Ash copy 2"."""
    return bool(re.search(rf" {_COPY}( ?\d+)?$", name, re.IGNORECASE))


def _meant(label: str) -> str:
    name = tidy(label)
    return "" if _AUTOMATIC.fullmatch(name) else name


def _spelled(id: str) -> str:
    """An id as a name: Illustrator escapes punctuation, and numbers the ids that repeat."""
    text = re.sub(r"_x([0-9A-F]{2,4})_", lambda found: chr(int(found[1], 16)), id)
    text = re.sub(r"(?<=.)_\d+_$", "", text)
    return re.sub(r"_s(?=_|$)", "'s", text).replace("_", " ")
