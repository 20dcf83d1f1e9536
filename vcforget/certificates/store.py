"""The file that keeps the proofs of one module's steps: JSON, compressed with xz."""

import json
import lzma
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from vcforget.certificates.nodes import UnusableError
from vcforget.files import write_atomically

VERSION = 2
SUFFIX = ".proofs.xz"
MAX_BYTES = 2**26  # of a file, compressed or not
_MAX_MEMORY = 2**27  # that a file may ask the decompressor to take


class Entry(NamedTuple):
    id: str
    seal: str  # a digest of the nodes, and of the declaration that they were found for
    lemmas: list[str]  # their ids, by which work is shared out before any proof is read
    nodes: str  # JSON within JSON, which is parsed only if the step is judged


def beside(source: Path) -> Path:
    return Path(f"{source}{SUFFIX}")


def read(path: Path) -> list[Entry]:
    try:
        with path.open("rb") as file:
            return _unpacked(file.read(MAX_BYTES))
    except OSError as error:
        raise UnusableError(f"the file cannot be read ({error.strerror})") from None


@lru_cache(maxsize=128)  # each step of a module asks for the same file
def _unpacked(packed: bytes) -> list[Entry]:
    try:
        unpacking = lzma.LZMADecompressor(lzma.FORMAT_XZ, _MAX_MEMORY)
        text = unpacking.decompress(packed, MAX_BYTES)
        if MAX_BYTES in (len(packed), len(text)):
            raise UnusableError(f"the file is past the limit of {MAX_BYTES >> 20} MiB")
        if not unpacking.eof or unpacking.unused_data:
            raise UnusableError("the file is damaged")
        content = json.loads(text)
        if content["version"] != VERSION:
            raise UnusableError(f"the file is not of format {VERSION}, which this vcforget reads")
        entries = [Entry(**each) for each in content["proofs"]]
        if any(type(x) is not str for e in entries for x in (e.id, e.seal, e.nodes, *e.lemmas)):
            raise UnusableError("the file is damaged")
        return entries
    except (lzma.LZMAError, ValueError, TypeError, KeyError, RecursionError):
        raise UnusableError("the file is damaged") from None


def write(path: Path, entries: Iterable[Entry]) -> None:
    proofs = [entry._asdict() for entry in entries]
    text = json.dumps({"version": VERSION, "proofs": proofs}, separators=(",", ":")).encode()
    if len(text) >= MAX_BYTES:
        raise UnusableError(f"the proofs are past the limit of {MAX_BYTES >> 20} MiB for a file")
    write_atomically(path, lzma.compress(text))
