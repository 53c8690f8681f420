"""The files that a build makes for itself: icons, version information and licence notices."""

import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from packaging.version import Version
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from demesne import __version__

ROOT = Path(__file__).resolve().parents[1]

_LICENCE_FILE = re.compile(r"(?i)(licen[cs]e|copying|notice)[^/]*$|\.dist-info/licenses/")
_PREFACE = """\
Demesne is under the MIT licence. It comes with Python (under the PSF licence) and the libraries below.

Qt, PySide6 and Shiboken are Copyright (C) The Qt Company Ltd. and other contributors.

Python brings libffi (Copyright (C) Anthony Green, Red Hat, Inc and others) and Expat (Copyright (C) Thai
Open Source Software Center Ltd, Clark Cooper and the Expat maintainers), both under the MIT licence.

Qt, PySide6, Shiboken and connected-components-3d are used under the GNU LGPL version 3, and GEOS
under the GNU LGPL version 2.1. They are unmodified, and lie as separate shared libraries in the
program's folder, where you may replace them. Their sources are at download.qt.io, libgeos.org and
github.com/seung-lab/connected-components-3d. The text of version 3 is under connected-components-3d
below, and that of version 2.1 under shapely. The licences of the code that Qt itself contains, such as
ICU, FreeType and HarfBuzz, are at doc.qt.io/qt-6/licenses-used-in-qt.html.

The icons are Material Design Icons, under the Apache licence 2.0. The map's typeface is EB Garamond,
under the SIL Open Font License 1.1.
"""


def write_icons(folder: Path) -> None:
    reader = QImageReader(str(ROOT / "assets" / "icon.svg"))
    reader.setScaledSize(QSize(1024, 1024))
    reader.read().save(str(folder / "demesne.png"))
    with Image.open(folder / "demesne.png") as picture:
        picture.save(folder / "demesne.ico")
        picture.save(folder / "demesne.icns")


def write_version_info(path: Path) -> None:
    numbers = (*Version(__version__).release, 0)
    texts = {
        "ProductName": "Demesne",
        "FileDescription": "Demesne",
        "FileVersion": __version__,
        "ProductVersion": __version__,
    }
    table = ", ".join(f"StringStruct({name!r}, {text!r})" for name, text in texts.items())
    path.write_text(
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{table}])]), "
        "VarFileInfo([VarStruct('Translation', [1033, 1200])])])"
    )


def write_notices(path: Path) -> None:
    homes = Path(sys.base_prefix), Path(sysconfig.get_path("stdlib"))
    parts = [_PREFACE, *(file.read_text("utf-8") for home in homes for file in home.glob("LICENSE*.txt"))]
    system = (
        file for name in ("libffi*", "libexpat*") for file in Path("/usr/share/doc").glob(f"{name}/copyright")
    )
    parts += dict.fromkeys(file.read_text("utf-8") for file in system)
    for library in sorted(
        {one.name: one for one in _libraries("demesne")}.values(), key=lambda one: one.name.lower()
    ):
        licence = (
            library.metadata.get("License-Expression")
            or library.metadata.get("License", "").partition("\n")[0]
        )
        parts.append(f"{'=' * 79}\n{library.name} {library.version}: {licence}\n")
        files = [
            file
            for file in library.files or ()
            if _LICENCE_FILE.search(file.as_posix()) and file.suffix[:3] != ".py"
        ]
        parts += [file.read_binary().decode(errors="replace") for file in files]
    path.write_text("\n".join(parts), "utf-8")


def _libraries(name: str) -> Iterator[metadata.Distribution]:
    """Everything installed that it needs, directly or not."""
    for requirement in metadata.requires(name) or ():
        if "extra ==" not in requirement:
            for library in metadata.distributions(name=re.split(r"[^\w.-]", requirement)[0]):
                yield library
                yield from _libraries(library.name)
