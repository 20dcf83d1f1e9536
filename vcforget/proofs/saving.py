"""Bringing the files of stored proofs up to date."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from vcforget.certificates import store
from vcforget.certificates.nodes import UnusableError
from vcforget.certificates.store import Entry
from vcforget.errors import InputError
from vcforget.proofs import fingerprints, stored
from vcforget.proofs.steps import Step


def shipped() -> list[Path]:
    """The files of our own steps. In a clone, `derivations` is a link."""
    walk = os.walk(Path(__file__).parents[1], followlinks=True)
    paths = (Path(folder, name) for folder, _, names in walk for name in names)
    return sorted(path.resolve() for path in paths if path.name.endswith(store.SUFFIX))


def proofs_of(steps: Iterable[Step]) -> tuple[dict[Path, list[Entry]], list[str]]:
    """The proofs of the steps that are as declared, by file, and remarks on any that has none."""
    proofs: dict[Path, list[Entry]] = {}
    remarks = []
    for step in steps:
        if not step.is_ours and fingerprints.installed_package(str(step.file)):
            continue  # it is somebody else's
        entries = proofs.setdefault(store.beside(step.file), [])
        try:
            if step.ok and step.outcome.certificate is not None:
                entries.append(stored.written(step, step.outcome))
        except UnusableError as error:
            remarks.append(f"the proof of {step.id} cannot be stored: {error}")
    return proofs, remarks


def save(proofs: dict[Path, list[Entry]], declared: Collection[str] | None) -> Iterator[str]:
    """Writes each file that would change, and says so.

    A step with no new proof keeps its old one, unless all that are `declared` are known and it is
    not among them.
    """
    for path, new in proofs.items():
        old = None
        with suppress(UnusableError):
            old = store.read(path)
        renewed = {entry.id for entry in new}
        kept = [e for e in old or () if e.id not in renewed and (not declared or e.id in declared)]
        entries = [entry for _, entry in sorted({e[:2]: e for e in (*kept, *new)}.items())]
        if entries == old or not (entries or path.exists()):
            continue
        try:
            store.write(path, entries) if entries else path.unlink()
        except (OSError, UnusableError) as error:
            raise InputError(f"cannot write {path}: {getattr(error, 'strerror', error)}") from None
        yield f"{'wrote' if entries else 'removed'} {path}"
