"""`vcforget notebooks`: copy the book out of the package, as notebooks or as a web site."""

import argparse
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from vcforget.errors import InputError
from vcforget.files import write_atomically

HELP = "copy the notebooks into a folder, overwriting nothing"
_SITE_NEEDS = ("sphinx", "myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline", "matplotlib")
_MOST_NAMED = 12


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="made if it does not exist")
    parser.add_argument(
        "--html",
        action="store_true",
        help="build a site that reads offline instead: the book, the manual and every step",
    )


def shipped() -> dict[str, str]:
    """The text of each notebook by its file name, in reading order."""
    found = (
        entry for entry in files("vcforget.notebooks").iterdir() if entry.name.endswith(".ipynb")
    )
    return {e.name: e.read_text(encoding="utf-8") for e in sorted(found, key=lambda e: e.name)}


def run(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    if arguments.html:
        return _write_site(folder, arguments.own_process)
    notebooks = {name: text.encode() for name, text in shipped().items()}
    kept = _write_new(folder, notebooks)
    for name in notebooks:
        path = folder / name
        print(f"kept   {path} (it is already there)" if name in kept else f"wrote  {path}")
    return 0


def judged(describe: Callable[..., Any], own_process: bool) -> list[Any]:
    from vcforget.commands import pool
    from vcforget.report.catalogue import steps

    return pool.judged(steps(), pool.Job(steps, describe), own_process)[0]


def _write_site(folder: Path, own_process: bool) -> int:
    if missing := [name for name in _SITE_NEEDS if find_spec(name) is None]:
        raise InputError(f'--html needs {missing[0]}: install vcforget with its "all" extra')
    with _writing_into(folder), TemporaryFile(dir=folder):
        pass  # a folder that cannot be written is refused before the long part

    from vcforget.book.site import building, step_pages
    from vcforget.commands import pool

    print("Judging every step and building the site, which takes a minute or two.", flush=True)
    proof_map = building.linked_map()  # first, so that forked workers inherit what it judges
    try:
        findings = judged(step_pages.describe, own_process)
    except pool.UnfinishedError as error:
        print(f"vcforget notebooks: {error}", file=sys.stderr)
        return 1
    processes = min(pool.cores(), 2) if own_process and sys.platform == "linux" else 1
    site = building.build(shipped(), findings, proof_map, processes=processes)
    kept = _write_new(folder, site)
    print(f"wrote  {len(site) - len(kept)} files, and kept {len(kept)} that were already there")
    if differing := [name for name in kept if not _holds(folder / name, site[name])]:
        for name in differing[:_MOST_NAMED]:
            print(f"kept   {folder / name} (it differs from this version's)")
        print(f"{len(differing)} in all differ. For the site as it is today, use an empty folder.")
    if "index.html" not in differing:
        print(f"open   {folder / 'index.html'}")
    if unexpected := [finding.id for finding in findings if not finding.ok]:
        print(f"not as expected, as their pages say: {', '.join(unexpected)}", file=sys.stderr)
    return 1 if unexpected else 0


def _write_new(folder: Path, contents: Mapping[str, bytes]) -> list[str]:
    """Gives the names that were already taken."""
    kept = [name for name in contents if os.path.lexists(folder / name)]
    new = [name for name in contents if name not in kept]
    for inner in sorted({(folder / name).parent for name in new}):
        with _writing_into(inner):
            pass  # a file in the way of a folder is met before any page is written
    with _writing_into(folder):
        for name in new:
            write_atomically(folder / name, contents[name])
    return kept


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and os.access(path, os.R_OK) and path.read_bytes() == content


@contextmanager
def _writing_into(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise InputError(f"cannot write into {folder}: {error.strerror}") from None
