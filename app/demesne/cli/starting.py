"""Starting Qt, after checking that it can start."""

import os
import sys
from pathlib import Path
from typing import NoReturn

from demesne.qt_libraries import require_qt
from demesne.store import CampaignFolder


def open_window(campaign: Path | None) -> NoReturn:
    if campaign and not campaign.exists():
        CampaignFolder(campaign).require_campaign()
    require_qt(window=True)
    from demesne.ui.launch import run_window

    sys.exit(run_window(campaign))


def check_installation() -> None:
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys():
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    require_qt(window=True)
    from demesne.ui.selftest import run_selftest

    run_selftest(print)
    print("Demesne works.")
