"""ESRI shapefiles: a .shp with the files beside it, or a zip of them."""

import codecs
import re
import struct
import warnings
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import shapefile

from demesne.formats.maps.beside import files_in
from demesne.formats.maps.draft import Draft, remark, tidy
from demesne.formats.maps.gis_layers import read_layers
from demesne.formats.maps.kinds import line_kind, names_places, words
from demesne.formats.maps.options import MapOptions
from demesne.formats.text import MAX_FILE_BYTES, read_bytes
from demesne.geo.atlas import Routine
from demesne.model import Refusal

_PARTS = r".+\.(shp|shx|dbf|cpg|prj)"
_DAMAGE = (
    shapefile.ShapefileException, shapefile.GeoJSON_Error, shapefile.RingSamplingError,
    struct.error, ValueError, LookupError, TypeError, ArithmeticError, AssertionError,
)  # fmt: skip
_CODE_PAGES = {0x01: "cp437", 0x02: "cp850", 0x13: "cp932", 0x26: "cp866", 0x4D: "gbk", 0x65: "cp866"}
_CODE_PAGES |= {0xC8: "cp1250", 0xC9: "cp1251", 0xCA: "cp1254", 0xCB: "cp1253"}
"""By the byte in a .dbf's header that names its language."""
shapefile.VERBOSE = False


class _Layer:
    """The files that share a name, by suffix."""

    def __init__(self) -> None:
        self.title = ""
        self.files: dict[str, Callable[[], bytes]] = {}

    def __getitem__(self, suffix: str) -> bytes:
        return self.files[suffix]() if suffix in self.files else b""

    @property
    def has_areas(self) -> bool:
        return self[".shp"][32:33] in (b"\x05", b"\x0f", b"\x19")

    @property
    def crs(self) -> str:
        """Empty for degrees, as in GeoJSON."""
        text = " ".join(self[".prj"].decode("utf-8-sig", "replace").split())
        if not text or text.upper().startswith("GEO"):
            return ""
        code = re.search(r'"EPSG", ?"?(\d+)"? ?\] ?\]$', text)
        return f"urn:ogc:def:crs:EPSG::{code[1]}" if code else text


def read(path: Path, options: MapOptions) -> Draft:
    content = read_bytes(path)
    if is_zip := content.startswith(b"PK") or path.suffix.lower() == ".zip":
        files = _unpacked(content)
    else:
        files = {file.name: partial(read_bytes, file) for file in files_in(path.parent, _PARTS)}
        files[f"{path.stem}.shp"] = lambda: content
    layers = _layers(files)
    found = [layer for layer in layers.values() if ".shp" in layer.files]
    main = [layer for layer in found if layer.has_areas] if is_zip else [layers[path.stem.lower()]]
    if not main:
        raise Refusal(
            "It holds no shapefile of areas. For another kind of map, unpack it and choose the map inside."
        )

    # The first one's coordinate system is the map's.
    wanted = {words(name) for name in options.groups or ()}
    main.sort(key=lambda layer: (words(layer.title) not in wanted, -len(layer[".shp"])))
    notes: list[str] = []
    features = {layer.title: _features(layer, notes) for layer in main}
    if not main[0].has_areas:
        raise Refusal(
            "It holds lines or points. Choose the shapefile of provinces, and it will be read with that."
        )
    for layer in found:
        is_wanted = line_kind(layer.title) in ("river", "road") or names_places(layer.title)
        if layer not in main and (is_zip or is_wanted):
            try:
                if not layer.has_areas:
                    _require_same_system(layer, main[0])
                    features[layer.title] = _features(layer, notes)
            except Refusal as refusal:
                notes.append(f"Passed over {layer.title}.shp. {refusal}")
    draft = read_layers(features, main[0].crs, options)
    chosen = [layer for layer in main if layer.title in (draft.chosen_groups or features)]
    for layer in chosen:
        _require_same_system(layer, main[0])
    extras = [f"{title}.shp" for title in features if title not in {layer.title for layer in main}]
    draft.notes += [*notes, *map(Routine, remark("Also read", extras))]
    return draft


def _layers(files: dict[str, Callable[[], bytes]]) -> dict[str, _Layer]:
    """By their paths in lower case. Each has a title of its own."""
    layers: dict[str, _Layer] = defaultdict(_Layer)
    for name, load in files.items():
        stem, _, suffix = name.rpartition(".")
        layer = layers[stem.lower()]
        layer.files[f".{suffix.lower()}"] = load
        if suffix.lower() == "shp" and not layer.title:
            title = tidy(stem.rpartition("/")[2])
            layer.title = tidy(stem) if any(other.title == title for other in layers.values()) else title
    return layers


def _unpacked(content: bytes) -> dict[str, Callable[[], bytes]]:
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            members = [
                member
                for member in archive.infolist()
                # macOS adds a hidden twin of every file.
                if re.fullmatch(_PARTS, member.filename, re.IGNORECASE) and "/._" not in f"/{member.filename}"
            ]
            if sum(member.file_size for member in members) > MAX_FILE_BYTES:
                raise Refusal(f"Unpacked, it is larger than the limit of {MAX_FILE_BYTES >> 20} MB.")
            return {member.filename: partial(bytes, archive.read(member)) for member in members}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, ValueError, OSError) as error:
        raise Refusal("It is a zip that is damaged or needs a password.") from error


def _require_same_system(layer: _Layer, main: _Layer) -> None:
    def figures(one: _Layer) -> set[float]:
        """Programs spell one projection differently, but agree on its numbers."""
        pattern = rb'PARAMETER\["[^"]*", ?(-?\d+\.?\d*)'
        return {round(float(number), 4) for number in re.findall(pattern, one[".prj"])} - {0, 1}

    if (
        layer[".prj"]
        and main[".prj"]
        and (bool(layer.crs), figures(layer)) != (bool(main.crs), figures(main))
    ):
        raise Refusal(
            f"{layer.title}.prj and {main.title}.prj give different coordinate systems. Save both in one."
        )


def _features(layer: _Layer, notes: list[str]) -> list[dict[str, Any]]:
    content = layer[".shp"]
    if not content.startswith(b"\0\0\x27\x0a") or len(content) < 2 * int.from_bytes(content[24:28]):
        raise Refusal(f"{layer.title}.shp is cut short, or is no shapefile.")
    with warnings.catch_warnings(action="ignore"):
        try:
            index = BytesIO(layer[".shx"]) if layer[".shx"] else None
            shapes = shapefile.Reader(shp=BytesIO(content), shx=index).shapes()
            geometries = [each.__geo_interface__ if each and each.points else None for each in shapes]
        except _DAMAGE as error:
            raise Refusal(f"{layer.title}.shp or its .shx is damaged. Export it again.") from error
        if ".dbf" not in layer.files:
            notes.append(
                f"{layer.title}.dbf is missing, and with it the names. Put it beside {layer.title}.shp."
            )
            return [{"geometry": geometry} for geometry in geometries]
        rows = _rows(layer)
    if len(rows) != len(geometries):
        raise Refusal(
            f"{layer.title}.dbf has {len(rows):,} rows for {len(geometries):,} shapes. Export both again."
        )
    pairs = zip(rows, geometries, strict=True)
    return [{"properties": row, "geometry": geometry} for row, geometry in pairs if row is not None]


def _rows(layer: _Layer) -> list[dict[str, Any] | None]:
    """A deleted row is None."""
    content = layer[".dbf"]

    def decoded(encoding: str, errors: str) -> list[dict[str, Any] | None]:
        table = shapefile.Reader(dbf=BytesIO(content), encoding=encoding, encodingErrors=errors)
        return [None if row is None else row.as_dict() for row in table.iterRecords(deleted_as_None=True)]

    try:
        if named := _encoding_in(layer[".cpg"]):
            return decoded(named, "replace")
        with suppress(UnicodeError, shapefile.ShapefileException):
            return decoded("utf-8", "strict")
        return decoded(_CODE_PAGES.get(content[29], "cp1252"), "replace")
    except _DAMAGE as error:
        raise Refusal(f"{layer.title}.dbf is damaged. Export it again.") from error


def _encoding_in(cpg: bytes) -> str:
    """ArcGIS writes "1252", "ANSI 1251" and "88591" as well as "UTF-8"."""
    name = re.sub(r"(?i)^(ansi|oem) *", "", cpg.decode("utf-8-sig", "replace").strip())
    name = re.sub(r"^8859-?", "iso8859-", name)
    try:
        return codecs.lookup(f"cp{name}" if name.isdecimal() else name).name
    except (LookupError, ValueError):
        return ""
