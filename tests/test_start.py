import os
import subprocess
import sys

import pytest

from demesne import qt_libraries
from demesne.campaign.readiness import obstacles
from demesne.campaign.samples import samples
from demesne.engine.agreements import Offer
from demesne.formats.text import read_text
from demesne.model import Refusal
from demesne.rules import RULESET_IDS


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lacks them")
def test_missing_system_libraries_are_named_by_package(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(
        qt_libraries, "_loads", lambda name: name not in ("libEGL.so.1", "libxcb-cursor.so.0")
    )
    with pytest.raises(Refusal, match="apt install libegl1 libxcb-cursor0\n"):
        qt_libraries.require_qt(window=True)


def test_the_command_line_starts_without_qt():
    code = "import sys, demesne.cli; print('PySide6' in sys.modules)"
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip() == "False"
    )


@pytest.mark.parametrize("sample", samples(), ids=RULESET_IDS)
def test_each_sample_has_a_history_and_breaks_no_rule(sample):
    game = sample.build()
    assert len(game.world.annals) == len(sample.story) > 0
    assert len(game.world.orders)
    assert obstacles(game) == []
    for regent in game.world.regents:
        ruled = [province.id for province in game.world.provinces.by("ruler", regent.id)]
        assert regent.capital in ruled or not ruled
    if "offer" in sample.opening:
        assert [offer.awaited for offer in Offer.all(game)] == [[1]]
    if "invaded" in sample.opening:
        assert any(province.occupier for province in game.world.provinces.by("ruler", 1))
        assert any(holding.contested for holding in game.world.holdings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "regent,gold\nÆlfric,1\n",
        "Île-de-France;3\n",
        "1,2,3\n4,5,王\n",
        "Łódź,1\n",
        '[{"name": "иضвطЬ", "c": []}]',
        "name,level,x\n€,47,0.651",
    ],
)
def test_short_files_are_read_in_their_own_encoding(tmp_path, text, encoding):
    if encoding == "cp1252" and not all(
        letter in bytes(range(256)).decode("cp1252", "ignore") for letter in text
    ):
        encoding = "utf-8"
    (tmp_path / "short.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "short.csv") == text


@pytest.mark.parametrize(
    ("text", "encoding"), [("Имя,Уровень\nМосква,3\n", "cp1251"), ("名前,レベル\n東京,3", "shift_jis")]
)
def test_another_encoding_must_be_named(tmp_path, text, encoding):
    (tmp_path / "short.csv").write_bytes(text.encode(encoding))
    with pytest.raises(Refusal, match="Name its encoding"):
        read_text(tmp_path / "short.csv")
    assert read_text(tmp_path / "short.csv", encoding) == text
