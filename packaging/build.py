"""Build this system's installers in `dist/`: `python packaging/build.py [--bundle-only]`."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import PyInstaller.__main__
from resources import write_icons, write_notices, write_version_info

from demesne import __version__

ROOT = Path(__file__).resolve().parents[1]
BUILD, DIST, RECIPES = ROOT / "build", ROOT / "dist", ROOT / "packaging"
BUNDLE, APP = DIST / "demesne", DIST / "Demesne.app"
PAPERS = BUILD / "NOTICES.txt", ROOT / "LICENSE"
STEM = f"demesne-{__version__}"


def run(*command: object, **environment: str) -> None:
    subprocess.run([str(part) for part in command], check=True, env={**os.environ, **environment})


def build_bundle() -> None:
    BUILD.mkdir(exist_ok=True)
    write_icons(BUILD)
    write_notices(BUILD / "NOTICES.txt")
    write_version_info(BUILD / "version.txt")
    folders = ["--distpath", str(DIST), "--workpath", str(BUILD)]
    PyInstaller.__main__.run([str(RECIPES / "demesne.spec"), "--noconfirm", "--log-level", "WARN", *folders])
    if sys.platform == "linux":
        # Only these: stripping the libraries that wheels carry beside them corrupts some.
        patterns = ("libpython*", "python3*/lib-dynload/*.so", "cc3d/*.so")
        run("strip", *(path for pattern in patterns for path in (BUNDLE / "_internal").glob(pattern)))
    for path in PAPERS:
        shutil.copy(path, BUNDLE)
    run(APP / "Contents/MacOS/demesne" if sys.platform == "darwin" else BUNDLE / "demesne", "selftest")


def package_linux() -> None:
    run(
        "tar", "-cJf", DIST / f"{STEM}-linux-{platform.machine()}.tar.xz", "-C", DIST, "demesne", XZ_OPT="-T0"
    )
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    with tempfile.TemporaryDirectory() as scratch:
        tree = Path(scratch, "tree")
        shutil.copytree(BUNDLE, tree / "opt/demesne", symlinks=True)
        for source, target in (
            (RECIPES / "linux/demesne.desktop", "usr/share/applications/demesne.desktop"),
            (RECIPES / "linux/demesne-mime.xml", "usr/share/mime/packages/demesne.xml"),
            (ROOT / "assets/icon.svg", "usr/share/icons/hicolor/scalable/apps/demesne.svg"),
            (ROOT / "LICENSE", "usr/share/doc/demesne/copyright"),
        ):
            (tree / target).parent.mkdir(parents=True)
            shutil.copy(source, tree / target)
        for folder in ("usr/bin", "DEBIAN"):
            (tree / folder).mkdir()
        (tree / "usr/bin/demesne").symlink_to("/opt/demesne/demesne")
        size = sum(path.lstat().st_size for path in tree.rglob("*")) // 1024
        control = (RECIPES / "linux/control").read_text()
        values = {
            "version": __version__,
            "architecture": architecture,
            "size": size,
            "libc": platform.libc_ver()[1],
        }
        (tree / "DEBIAN/control").write_text(control.format(**values))
        run(
            "dpkg-deb",
            "--root-owner-group",
            "-Zxz",
            "--build",
            tree,
            DIST / f"demesne_{__version__}_{architecture}.deb",
        )


def package_windows() -> None:
    run("makensis", "-V2", f"-DVERSION={__version__}", RECIPES / "windows/demesne.nsi")


def package_macos() -> None:
    """PyInstaller has signed the app: ad hoc, or for the hardened runtime if an identity is given."""
    image = DIST / f"{STEM}-macos-{platform.machine()}.dmg"
    run("codesign", "--verify", "--deep", "--strict", APP)
    with tempfile.TemporaryDirectory() as volume:
        run("ditto", APP, Path(volume, APP.name))
        for path in PAPERS:
            shutil.copy(path, volume)
        Path(volume, "Applications").symlink_to("/Applications")
        run("hdiutil", "create", "-volname", "Demesne", "-srcfolder", volume, "-format", "ULMO", "-ov", image)
    if identity := os.environ.get("MACOS_SIGNING_IDENTITY"):
        run("codesign", "--sign", identity, "--timestamp", image)
        if profile := os.environ.get("MACOS_NOTARY_PROFILE"):
            run("xcrun", "notarytool", "submit", image, "--keychain-profile", profile, "--wait")
            run("xcrun", "stapler", "staple", image)


if __name__ == "__main__":
    build_bundle()
    if "--bundle-only" not in sys.argv:
        {"linux": package_linux, "win32": package_windows, "darwin": package_macos}[sys.platform]()
