import pytest

from demesne.formats.tables import import_files
from table import Table


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def load(table, tmp_path):
    """Import tables given as text or bytes. A keyword names its file."""

    def load(*unnamed, into=table, columns=None, encoding=None, **named):
        paths = []
        for name, content in [*((f"t{i}", text) for i, text in enumerate(unnamed, 1)), *named.items()]:
            paths.append(tmp_path / f"{name}.csv")
            paths[-1].write_bytes(content.encode() if isinstance(content, str) else content)
        return import_files(into.game, paths, columns or {}, encoding)

    return load
