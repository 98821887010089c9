"""Runs in Pyodide at build time: packs Cardwright and each library as bytecode, for a quick start.

It reads /packages and /wheels, and writes an archive for each into /out, with their licences.
"""

import json
import marshal
import re
import sys
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

PACKAGES, OUT = Path("/packages"), Path("/out")
WHEELS = sorted(Path("/wheels").glob("*.whl"))
# Each archive, and the packages in it. All but the first are fetched when they are first imported.
ARCHIVES = {
    "cardwright": ("lark",),
    "chardet": ("chardet",),
    "numpy": ("numpy",),
    "openpyxl": ("openpyxl", "et_xmlfile"),
    "sympy": ("sympy", "mpmath"),
    "z3": ("z3",),
}
LEFT_OUT = re.compile(
    r"/(__pycache__|__pyinstaller|_pyinstaller|tests?|include|f2py)/|\.(pyi|pxd|a|h)$|\.so\.\d"
    r"|^lark/tools/|^cardwright/(cli|web/static)/|_tests\.cpython"
)

Files = Iterator[tuple[str, bytes]]


def files_under(top: Path, pattern: str) -> Files:
    for path in sorted(top.glob(pattern)):
        if path.is_file():
            yield str(path.relative_to(top)), path.read_bytes()


def files_in_wheels(wanted: str) -> Files:
    for wheel in map(ZipFile, WHEELS):
        names = (name for name in wheel.namelist() if re.search(wanted, name) and name[-1] != "/")
        yield from ((name, wheel.read(name)) for name in names)


def pack(path: Path, files: Iterable[tuple[str, bytes]]) -> None:
    with ZipFile(path, "w") as archive:
        for name, data in files:
            if LEFT_OUT.search(name):
                continue
            if name.endswith(".py"):
                code = compile(data, name, "exec", dont_inherit=True)
                name, data = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED, 9)


sys.dont_write_bytecode = True
sys.path += [str(PACKAGES), *map(str, WHEELS)]
__import__("cardwright").load("final-three")  # which writes the parser's tables
own = [*files_under(PACKAGES, "**/*"), *files_under(Path.home(), ".cache/**/*")]
OUT.mkdir()
for name, packages in ARCHIVES.items():
    files = files_in_wheels(f"^({'|'.join(packages)})/")
    pack(OUT / f"{name}.zip", [*own * (name == "cardwright"), *files])
licences = files_in_wheels(r"\.dist-info/.*(LICEN[CS]E|COPYING)")
Path("/licences.json").write_text(json.dumps([(name, text.decode()) for name, text in licences]))
