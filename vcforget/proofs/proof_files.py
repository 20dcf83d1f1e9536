"""Finding and running users' files of proofs."""

from __future__ import annotations

import importlib.util
import os
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import TYPE_CHECKING

from vcforget.errors import InputError
from vcforget.syntax.python_files import PATTERNS, is_proof_file, is_written_to_declare

if TYPE_CHECKING:
    from vcforget.proofs.steps import Step

# Steps join as they are declared, so that none goes unchecked for want of a variable to hold it.
unclaimed: list[Step] = []


def load(paths: Sequence[str]) -> list[Step]:
    """Run these files, and the proof files in these folders, and give the steps they declare."""
    before, loaded = len(unclaimed), set(sys.modules)
    search_path, caching = sys.path[:], sys.dont_write_bytecode
    sys.dont_write_bytecode = True  # Python's cache misses a quick edit that keeps the file's size
    try:
        ran = set[Path]()
        for path in map(Path, paths):
            known, files = len(unclaimed), [file.resolve() for file in _files(path)]
            is_new = ran.isdisjoint(files) and not _declares(files, unclaimed[before:])
            for file in files:
                if file not in ran and not _declares([file], unclaimed[before:]):
                    _forget_namesakes(file.parent, set(sys.modules) - loaded)
                    _run(file)
                    if not _declares([file], unclaimed[before:]) and is_written_to_declare(file):
                        raise InputError(f"{file.name} declares no step when it is imported")
                ran.add(file)
            if is_new and len(unclaimed) == known:  # in a folder, some files may be just helpers
                raise InputError(f"{path} declares no step when it is imported")
        return _distinct(unclaimed[before:])
    finally:
        declaring = {step.file for step in unclaimed[before:]}
        for name in set(sys.modules) - loaded:
            if Path(getattr(sys.modules[name], "__file__", None) or "").resolve() in declaring:
                del sys.modules[name]
        del unclaimed[before:]
        sys.path[:], sys.dont_write_bytecode = search_path, caching


def _declares(files: Sequence[Path], steps: Sequence[Step]) -> bool:
    return any(step.file in files for step in steps)


def files_in(path: Path) -> Iterator[Path]:
    """At any depth, but for hidden folders and virtual environments."""
    for folder, inner, names in os.walk(path):
        inner[:] = [n for n in inner if n[0] != "." and not Path(folder, n, "pyvenv.cfg").exists()]
        yield from (Path(folder, name) for name in names)


def _files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
        return
    if not path.is_dir():
        raise InputError(f"there is no file {path}")
    if not (found := [*filter(is_proof_file, files_in(path))]):
        raise InputError(f"{path} has no file named {' or '.join(PATTERNS)} that uses vcforget")
    yield from sorted(found)


def _forget_namesakes(folder: Path, names: set[str]) -> None:
    """Or `import lemmas` in this folder would get the lemmas of a folder that came before."""
    for name in names:
        top, home = name.partition(".")[0], getattr(sys.modules[name], "__file__", None)
        is_here = (folder / f"{top}.py").exists() or (folder / top / "__init__.py").exists()
        own = (folder / f"{top}.py", folder / top)
        if is_here and home and not any(map(Path(home).resolve().is_relative_to, own)):
            del sys.modules[name]


def _run(file: Path) -> None:
    name = file.stem
    while name in sys.modules:
        name += "_"
    loader = SourceFileLoader(name, str(file))
    spec = importlib.util.spec_from_file_location(name, file, loader=loader)
    assert spec is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    sys.path.insert(0, str(file.parent))
    try:
        with redirect_stdout(sys.stderr):  # standard output is the report's
            loader.exec_module(module)
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == str(file)]
        line = f", line {frames[-1].lineno}" if frames else ""
        kind = "" if isinstance(error, InputError) else f"{type(error).__name__}: "
        raise InputError(f"{file.name}{line}: {kind}{error}") from None


def _distinct(steps: list[Step]) -> list[Step]:
    by_id: dict[str, Step] = {}
    for step in steps:
        if (first := by_id.setdefault(step.id, step)) is not step:
            raise InputError(f"two steps are named {step.id!r}: {first.place} and {step.place}")
    return steps
