#!/usr/bin/env bash
# Builds the Windows installer on Linux, then installs and tests it.
# Needs wine64, nsis, binutils-mingw-w64-x86-64, micromamba and uv.
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$PWD/build/wine
python=$work/python
version=$(sed -n 's/^__version__ = "\(.*\)"/\1/p' app/demesne/__init__.py)

# Wine 8 aborts on Python 3.12, lacks the ICU that newer PySide6 wants, and cannot start Qt's own platform.
[ -d "$python" ] || micromamba create -q -y -p "$python" --platform win-64 -c conda-forge python=3.11
uv pip install -q --python-version 3.11 --python-platform x86_64-pc-windows-msvc \
    --target "$python/Lib/site-packages" --reinstall-package demesne ".[build]" "PySide6_Essentials==6.8.*"
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEQT_QPA_PLATFORM=offscreen
export WINEDLLOVERRIDES="mscoree=;mshtml=;ucrtbase=n,b"
unset PYTHONPATH

# Python under Wine starts only if its three streams are pipes.
windows() { true | wine "$@" 2>&1 | cat; }

# Two libraries that Windows 10 has and this Wine lacks in part: NumPy needs one, and the workbook reader the other.
system=$WINEPREFIX/drive_c/windows/system32
windows winecfg -v win10
cp "$python/ucrtbase.dll" "$system"
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$work/random.def"
x86_64-w64-mingw32-ld --shared --entry 0 -o "$system/bcryptprimitives.dll" "$work/random.def"

WINEPATH="Z:$python;Z:$python/Library/bin" windows "$python/python.exe" packaging/build.py --bundle-only
makensis -V2 -DWINE -DVERSION="$version" packaging/windows/demesne.nsi

windows "dist/demesne-$version-windows-setup.exe" /S
windows "$WINEPREFIX"/drive_c/users/*/AppData/Local/Programs/Demesne/demesne.exe selftest
