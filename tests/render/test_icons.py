import re
from pathlib import Path

import demesne
from demesne.render.qt.icons import icon_path

NAMED = re.compile(r'(?:\bicon\b[^="\n]*= ?|\b(?:Mark|_Marker|icon_button)\()"([a-z0-9-]+)"')


def test_every_icon_named_in_the_source_is_in_the_font(qapp):
    sources = [path for path in Path(demesne.__file__).parent.rglob("*") if path.suffix in (".py", ".toml")]
    names = {name for path in sources for name in NAMED.findall(path.read_text("utf-8"))}
    assert len(names) > 100
    assert [name for name in names if icon_path(name, 16).isEmpty()] == []
