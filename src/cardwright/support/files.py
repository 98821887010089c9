"""Reading users' text files however they were saved, and writing files without loss."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from cardwright.support.errors import CardwrightError

_ENCODINGS = "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"


def read_bytes(path: Path, most: int) -> bytes:
    """One byte more than the `most`, if the file is too long."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise CardwrightError(f"cannot read {path}: {error.strerror}") from None


def read_text(path: Path, most_characters: int) -> str:
    return decoded(read_bytes(path, 4 * most_characters), str(path), most_characters)


def decoded(data: bytes, name: str, most_characters: int) -> str:
    from chardet import detect

    too_long = CardwrightError(f"{name} is too long: the limit is {most_characters:,} characters")
    if len(data) > 4 * most_characters:
        raise too_long
    encoding = detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if "\0" in (text := data.decode(encoding or "utf-8", "replace")):
        raise CardwrightError(f"{name} is not a text file", "Save it as plain text, in UTF-8.")
    if len(text) > most_characters:
        raise too_long
    return text


def write_file(path: Path, content: str | bytes) -> None:
    """Writes beside the file and then swaps, so that a failure leaves an existing one whole."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe; a folder gets its error here
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}.part")
        try:
            draft.write_bytes(data)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CardwrightError(f"cannot write {path}: {error.strerror}") from None
