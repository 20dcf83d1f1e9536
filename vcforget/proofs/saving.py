"""Bringing the files of stored proofs up to date, and telling which were not used."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from vcforget.certificates import store
from vcforget.certificates.nodes import UnusableError
from vcforget.certificates.store import Entry
from vcforget.errors import InputError
from vcforget.proofs import fingerprints, stored
from vcforget.proofs.steps import Step

_MOST_NAMED = 3
_PACKAGE = Path(__file__).resolve().parents[1]


def shipped() -> list[Path]:
    """The files of our own steps. In a clone, `derivations` is a link."""
    walk = os.walk(_PACKAGE, followlinks=True)
    paths = (Path(folder, name) for folder, _, names in walk for name in names)
    return sorted(path.resolve() for path in paths if path.name.endswith(store.SUFFIX))


@dataclass
class Gathered:
    """What judged steps mean for their files, as plain data that any worker can send."""

    unused: list[tuple[str, str, str]] = field(default_factory=list)  # the file, why, and the id
    unstorable: list[str] = field(default_factory=list)
    proofs: dict[str, list[Any]] = field(default_factory=dict)  # entries, by the file's path
    declared: list[tuple[str, str]] = field(default_factory=list)  # a path and an id, proved or not

    @staticmethod
    def of(judged: Iterable[Step], saved: Iterable[Step]) -> Gathered:
        unused = [step for step in judged if step.outcome.unused]
        found = Gathered([(str(store.beside(s.file)), s.outcome.unused, s.id) for s in unused])
        for step in saved:
            if not step.is_ours and step.file.is_relative_to(_PACKAGE):
                # Run as a user's file, it could prove a tagged step from the library's own copy.
                found.unstorable.append(
                    f"{step.file} is saved only by `verify --save` with no path"
                )
                continue
            if not step.is_ours and fingerprints.installed_package(str(step.file)):
                continue  # the folder is not the user's own
            entries = found.proofs.setdefault(path := str(store.beside(step.file)), [])
            found.declared.append((path, step.id))
            try:
                if step.ok and step.outcome.certificate is not None:
                    entries.append([*stored.written(step, step.outcome)])
            except UnusableError as error:
                found.unstorable.append(f"the proof of {step.id} cannot be stored: {error}")
        return found

    def add(self, other: Gathered) -> None:
        self.unused += other.unused
        self.unstorable += other.unstorable
        self.declared += other.declared
        for path, entries in other.proofs.items():
            self.proofs.setdefault(path, []).extend(entries)

    def notes(self, advice: str) -> Iterator[str]:
        """The advice says how to save, and is left out if that is being done."""
        alike: dict[tuple[str, str], list[str]] = {}
        for file, why, name in sorted({*map(tuple, self.unused)}):
            alike.setdefault((file, why), []).append(name)
        for (file, why), ids in alike.items():
            others = f" and {len(ids) - _MOST_NAMED} more" if ids[_MOST_NAMED:] else ""
            ending = "" if self.proofs else f". {advice}"
            yield f"{file} was not used for {', '.join(ids[:_MOST_NAMED])}{others}: {why}{ending}"
        yield from sorted({*self.unstorable})

    def save(self, *, is_whole: bool) -> Iterator[str]:
        """Writes each file that would change, and says so.

        A step with no new proof keeps its old one, unless it has left its file. That is known only
        if the run `is_whole`, with no step left out.
        """
        declared = {*self.declared}
        for name, found in sorted(self.proofs.items()):
            path, new, old = Path(name), [*map(Entry._make, found)], None
            with suppress(UnusableError):
                old = store.read(path)
            gone = {e.id for e in old or () if is_whole and (name, e.id) not in declared}
            gone |= {entry.id for entry in new}
            kept = (entry for entry in old or () if entry.id not in gone)
            entries = [e for _, e in sorted({(e.id, e.seal): e for e in (*kept, *new)}.items())]
            if entries != old and (entries or path.exists()):
                yield _replaced(path, entries)


def _replaced(path: Path, entries: list[Entry]) -> str:
    try:
        if not entries:
            path.unlink()
            return f"removed {path}"
        store.write(path, entries)
    except (OSError, UnusableError) as error:
        raise InputError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None
    return f"wrote {path}"
