"""A report as one HTML file that needs nothing else."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined

from demesne.render.style import LIGHT
from demesne.render.svg import Tracing
from demesne.reports.document import Report
from demesne.reports.page_map import page_map


@cache
def _source(name: str) -> str:
    return files("demesne.reports").joinpath("templates", name).read_text("utf-8")


TEMPLATES = Environment(
    loader=FunctionLoader(_source),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}


def write_page(report: Report, tracing: Tracing) -> bytes:
    script, map = _source("map.js"), page_map(report, tracing)
    page = TEMPLATES.get_template("page.html").render(
        report=report,
        map=map,
        on_map={id for id, _, _ in map.areas},
        style=LIGHT,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )
    return page.encode()
