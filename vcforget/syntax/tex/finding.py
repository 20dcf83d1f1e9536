"""Which LaTeX files are documents with marks. pytest loads this in every project."""

import re
from contextlib import suppress
from pathlib import Path

_MARK = re.compile(rb"%\s*vcf\w+\s*(:|check|false)", re.IGNORECASE)
_INPUT = re.compile(rb"%.*|\\%|\\(?:input|include|subfile)\b\s*\{?\s*([^\s{}%]+)")
_FOLDERS_ABOVE = 2  # in which to look for the document that a file is part of


def is_marked_document(path: Path) -> bool:
    """Whether it or a file that it reads in has a comment of ours, and nothing else reads it in."""
    if path.suffix != ".tex" or not any(map(_MARK.search, _parts(path).values())):
        return False
    path = path.resolve()
    others = (
        file for folder in path.parents[: _FOLDERS_ABOVE + 1] for file in folder.glob("*.tex")
    )
    return not any(path in _parts(file) for file in others if file.resolve() != path)


def _parts(document: Path) -> dict[Path, bytes]:
    folder, files, found = document.resolve().parent, [document], dict[Path, bytes]()
    for file in files:
        with suppress(OSError, ValueError):
            if (file := file.resolve()) not in found and file.is_relative_to(folder):
                found[file] = file.read_bytes()
                names = (name.decode() for name in _INPUT.findall(found[file]) if name)
                files += [folder / f"{name}{suffix}" for name in names for suffix in (".tex", "")]
    return found
