"""Runs in Pyodide at build time: packs the packages in /packages as bytecode, for a quick start."""

import marshal
import sys
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PACKAGES = Path("/packages")
LEFT_OUT = {"__pycache__", "static", "cli"}


def add(archive: ZipFile, name: str, data: bytes) -> None:
    if name.endswith(".py"):
        code = compile(data, name, "exec", dont_inherit=True)
        name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
    archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


sys.dont_write_bytecode = True
sys.path.append(str(PACKAGES))
__import__("cardwright").load("final-three")  # which writes the parser's tables
with ZipFile("/packages.zip", "w") as archive:
    for top, pattern in (PACKAGES, "**/*"), (Path.home(), ".cache/**/*"):
        for path in sorted(top.glob(pattern)):
            if path.is_file() and LEFT_OUT.isdisjoint(path.parts):
                add(archive, str(path.relative_to(top)), path.read_bytes())
