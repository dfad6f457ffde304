"""Gathering the licences of everything in the standalone app."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from contents import ROOT, dependencies

# Qt's wheels hold no licence texts. Theirs are in packaging/licences.
_QT = ("pyside6-essentials", "shiboken6")


def gather(folder: Path, tools: dict[str, metadata.Distribution], system_libraries: Iterable[Path]) -> None:
    """`tools` are those that leave code of their own in the app."""
    shutil.copytree(ROOT / "packaging" / "licences", folder)
    for name in ("LICENSE", "NOTICES.md"):
        shutil.copy(ROOT / name, folder)
    lines = ["Start with NOTICES.md. Each library's own licence texts are in the folder of its name.", ""]
    for name, library in sorted({**dependencies(), **tools}.items()):
        lines.append(_gather_library(folder, name, library))
    lines.append(f"python {platform.python_version()}  https://www.python.org")
    homes = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    # Conda's Python for Windows calls it LICENSE_PYTHON.txt.
    if (licence := next((text for home in homes for text in home.glob("LICENSE*.txt")), None)) is None:
        raise SystemExit(f"hexstride: the Python in {sys.base_prefix} has no licence text, so it cannot be passed on.")
    _copy(licence, folder / "python" / "LICENSE.txt")
    for file in sorted(system_libraries):
        if text := _debian_copyright(file):
            _copy(text, folder / text.parent.name / "copyright")
            lines.append(f"{text.parent.name}  {file.name}")
        else:
            print(f"hexstride: no licence was found for {file}. Add it to {folder} by hand.", file=sys.stderr)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


def _gather_library(folder: Path, name: str, library: metadata.Distribution) -> str:
    texts = [
        file
        for file in library.files or []
        if file.parts[0].endswith(".dist-info") and re.search("licen[cs]e|copying|notice", str(file), re.IGNORECASE)
    ]
    if not texts and name not in _QT:
        raise SystemExit(f"hexstride: {name} comes with no licence text, so it cannot be passed on.")
    for text in texts:
        _copy(Path(text.locate()), folder.joinpath(name, *(part for part in text.parts[1:] if part != "licenses")))
    links = [*library.metadata.get_all("Home-page", []), *library.metadata.get_all("Project-URL", [])]
    home = next((link for link in links if re.match("home|source|repo|code", link, re.IGNORECASE)), "".join(links[:1]))
    return f"{name} {library.version}  {home.rpartition(' ')[2]}" + ("  LGPL-3.0.txt" if name in _QT else "")


def _debian_copyright(library: Path) -> Path | None:
    if not shutil.which("dpkg-query"):
        return None
    owners = subprocess.run(["dpkg-query", "--search", f"*/{library.name}"], capture_output=True, text=True).stdout
    text = Path("/usr/share/doc", owners.partition(":")[0], "copyright")
    return text if text.exists() else None


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
