"""A report as one HTML file that needs nothing else."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined
from msgspec.json import encode

from demesne.render.arms import blazon, shield
from demesne.render.glyphs import font_faces
from demesne.render.style import load_style
from demesne.render.svg import STYLE_SHEET
from demesne.reports.document import Report
from demesne.reports.page_drawing import arms_markup
from demesne.reports.page_lettering import PROVINCE_WIDTH, ZOOMS
from demesne.reports.page_map import page_map
from demesne.reports.page_orders import page_orders
from demesne.reports.page_plates import Draughtsman


@cache
def _source(name: str) -> str:
    return files("demesne.reports").joinpath("templates", name).read_text("utf-8")


@cache
def _script(name: str) -> str:
    """Without its indents and lines of comment, as every page carries it."""
    lines = map(str.strip, _source(f"{name}.js").splitlines())
    return "".join(f"{line}\n" for line in lines if line and not line.startswith("//"))


_MAP_SCRIPTS = ("page", "map", "province")
_ORDER_SCRIPTS = ("wording", "quotes", "draft", "fields", "order_form", "desk", "turn")
"""They are joined into one, in this order."""
_STILL_WIDTH = 560
"""The width in points that the map is lettered for, where scripts do not run."""
TEMPLATES = Environment(
    loader=FunctionLoader(_source),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def write_page(report: Report, draughtsman: Draughtsman) -> bytes:
    map = page_map(report, draughtsman)
    orders = page_orders(report, map.shown, map.spellings)
    names = (*_MAP_SCRIPTS, *(_ORDER_SCRIPTS if orders else ()))
    script = '"use strict";\n' + "".join(_script(name) for name in names)
    named = {
        report.regent,
        *(row.regent for part in report.sections for block in part.blocks for row in block.rows),
    }
    regents, colours = report.game.world.regents, map.colours
    arms = {
        id: shield(colours[id], *blazon(regents[id], colours[id])) for id in sorted(colours) if id in named
    }
    page = TEMPLATES.get_template("page.html").render(
        report=report,
        map=map,
        has_orders=bool(orders),
        # With no "<" in it, nothing can end the script that holds it.
        data=encode({**map.data, "orders": orders and orders.data}).replace(b"<", rb"\u003c").decode(),
        topics=orders.topics if orders else {},
        on_map=set(map.shown),
        arms=arms_markup(arms),
        style=load_style(),
        map_css=font_faces(map.letters) + STYLE_SHEET,
        still_zoom=max(
            (zoom for zoom in ZOOMS if zoom <= _STILL_WIDTH * PROVINCE_WIDTH / map.home[2]), default=ZOOMS[0]
        ),
        unit=PROVINCE_WIDTH,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode()
