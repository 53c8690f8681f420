"""The one PyInstaller recipe. `build.py` runs it, after making the icons and notices that it needs."""

import os
import re
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from demesne import __version__

root = Path(SPECPATH).parent
made = root / "build"

UNUSED_MODULES = [
    *("tkinter", "unittest", "pydoc", "pytest", "hypothesis", "mypy", "setuptools", "pygments", "rich"),
    *("ssl", "_ssl", "_hashlib", "readline", "sqlite3", "curses"),
    *("scipy", "pandas", "matplotlib", "PIL._avif", "PIL._imagingcms", "PIL.ImageTk"),
    *(f"PySide6.Qt{name}" for name in ("Network", "OpenGL", "OpenGLWidgets", "DBus", "Test", "Qml", "Quick")),
]
# Plugins that drag in libraries of their own, and the libraries that only those use.
UNUSED_FILES = re.compile(
    r"Qt6?(Qml|Quick|Network|Pdf|VirtualKeyboard|EglFS|EglFs)|opengl32sw|translations[\\/]"
    r"|plugins[\\/](tls|networkinformation|generic|egldeviceintegrations|xcbglintegrations|qmltooling)"
    r"|q(gtk3|eglfs|vnc|linuxfb|minimalegl|vkkhrdisplay|pdf|tvirtualkeyboardplugin)"
)

analysis = Analysis(
    [str(root / "packaging" / "entry.py")],
    datas=[
        *collect_data_files("demesne", excludes=["shipped"]),
        *collect_data_files("fonticon_mdi6"),
        *collect_data_files("fontpkg_eb_garamond"),
        *((str(root / name), f"demesne/shipped/{name}") for name in ("assets", "campaigns", "docs", "maps")),
        (str(made / "NOTICES.txt"), "."),
    ],
    # Rulesets, map readers and a font's tables are imported by name.
    hiddenimports=[*collect_submodules("demesne"), *collect_submodules("fontTools.ttLib.tables")],
    excludes=UNUSED_MODULES,
)
# What Qt needs of the system comes from the system, which must match its own drivers and fonts.
if sys.platform == "linux":
    analysis.exclude_system_libraries(["libpython*", "libffi*", "libbz2*", "liblzma*", "libexpat*", "libuuid*"])
binaries, datas = ([row for row in rows if not UNUSED_FILES.search(row[0])] for rows in (analysis.binaries, analysis.datas))
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        exclude_binaries=True,
        name=name,
        console=console,
        icon=str(made / "demesne.ico") if sys.platform == "win32" else None,
        version=str(made / "version.txt") if sys.platform == "win32" else None,
        codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
        # The hardened runtime otherwise forbids the callbacks that ctypes makes.
        entitlements_file=str(root / "packaging/macos/entitlements.plist") if sys.platform == "darwin" else None,
    )


# A Windows program either has a console or has none, so there are two. On macOS a windowed one still prints.
programs = [program("demesne", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("demesnew", console=False))
folder = COLLECT(*programs, binaries, datas, name="demesne")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Demesne.app",
        icon=str(made / "demesne.icns"),
        bundle_identifier="app.demesne.Demesne",
        version=__version__,
        info_plist={
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Demesne campaign",
                    "LSItemContentTypes": ["app.demesne.campaign"],
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": "app.demesne.campaign",
                    "UTTypeDescription": "Demesne campaign",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["demesne"]},
                }
            ],
        },
    )
