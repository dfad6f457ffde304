# PyInstaller's recipe for the standalone app: `python3 packaging/launch.py bundle` runs it.
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs
from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

sys.path.insert(0, SPECPATH)
import contents
import notices

from hexstride.version import __version__

HERE, WORK = Path(SPECPATH), Path(workpath)
LINUX, MACOS, WINDOWS = (sys.platform == name for name in ("linux", "darwin", "win32"))
SVG = contents.ROOT / "assets" / "hexstride_assets" / "icon.svg"


def draw_icon(path, side):
    reader = QImageReader(str(SVG))
    reader.setScaledSize(QSize(side, side))
    if not reader.read().save(str(path)):
        raise SystemExit(f"hexstride: cannot draw {SVG} as {path}")
    return str(path)


def links_to(file):
    if not LINUX:
        return [Path(name).name for name, _ in get_imports(file)]
    # Only its own links: get_imports adds those of the system's libraries too.
    headers = subprocess.check_output(["objdump", "-p", file], text=True)
    return [line.split()[1] for line in headers.splitlines() if line.split()[:1] == ["NEEDED"]]


def is_pythons_own(source):
    return Path(source).name.startswith("libpython") or "lib-dynload" in source


def from_the_system(source):
    return not is_pythons_own(source) and not Path(source).is_relative_to(sysconfig.get_path("platlib"))


def stripped(path, source, kind):
    """Python's debugging symbols go. The wheels' libraries stay as they are: stripping breaks some of them."""
    if not (LINUX and kind in ("BINARY", "EXTENSION") and is_pythons_own(source)):
        return path, source, kind
    copy = WORK / Path(source).name
    subprocess.check_call(["strip", "--strip-unneeded", "-o", copy, source])
    return path, str(copy), kind


found = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(package.parent) for package in contents.packages()],
    # QtAwesome is never imported, but its fonts are found through it.
    hiddenimports=[*contents.modules(), "qtawesome"],
    binaries=collect_dynamic_libs("pypdfium2_raw"),
    datas=[*contents.data(), *collect_data_files("pypdfium2"), *collect_data_files("pypdfium2_raw", includes=["*.json"])],
    excludes=contents.unused_modules(),
)
files = contents.trimmed([*found.binaries, *found.datas], links_to)
system = [Path(source) for _, source, kind in files if LINUX and kind == "BINARY" and from_the_system(source)]
files = [stripped(*entry) for entry in files]

licences = WORK / "licences"
shutil.rmtree(licences, ignore_errors=True)
notices.gather(licences, {"pyinstaller": metadata.distribution("pyinstaller")}, system)
if MACOS:
    # The app is one file to its user, so they go inside it.
    files += Tree(str(licences), prefix="licences")

# PyInstaller turns the PNG into each system's own kind of icon.
icon = None if LINUX else draw_icon(WORK / "icon.png", 1024)
code = PYZ(found.pure)


def program(name, **options):
    return EXE(code, found.scripts, name=name, exclude_binaries=True, icon=icon, upx=False, **options)


# On macOS a double-clicked file comes as an event, which the emulation turns into an argument.
programs = [program("hexstride", console=LINUX, argv_emulation=MACOS)]
if not LINUX:
    # A windowed program cannot print on Windows, and waits for that event on macOS.
    programs.insert(0, program("hexstride-cli", console=True))
app = COLLECT(*programs, files, name="hexstride", upx=False)

if MACOS:
    SAVE = "org.hexstride.game"
    BUNDLE(
        app,
        name="Hexstride.app",
        icon=icon,
        version=__version__,
        bundle_identifier="org.hexstride.Hexstride",
        info_plist={
            "CFBundleExecutable": "hexstride",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {"CFBundleTypeName": "Hexstride game", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [SAVE]}
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": SAVE,
                    "UTTypeConformsTo": ["public.data"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["hexstride"]},
                }
            ],
        },
    )
else:
    folder = Path(DISTPATH) / "hexstride"
    shutil.copytree(licences, folder / "licences")
    if LINUX:
        shutil.copytree(HERE / "linux", folder, dirs_exist_ok=True)
        shutil.copy(SVG, folder / "share" / "hexstride.svg")
