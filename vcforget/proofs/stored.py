"""A step's outcome as a stored proof, and back again through the kernel."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from vcforget.certificates import nodes, store
from vcforget.certificates.nodes import UnusableError
from vcforget.certificates.store import Entry
from vcforget.certificates.trimming import trimmed
from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.verdicts import certify
from vcforget.proofs import fingerprints, judging, support
from vcforget.proofs.declared import Declared, Outcome
from vcforget.proofs.fingerprints import Fingerprint
from vcforget.proofs.rehearsal import UnreadableLineError
from vcforget.proofs.scopes import Line
from vcforget.proofs.vocabulary import Definition
from vcforget.proofs.witnessing import Witness
from vcforget.tactics import clock

_RECORDS = (Witness, Line, Definition)
searching: ContextVar[Callable[[Declared], Outcome]] = ContextVar("search", default=judging.judge)
_IGNORED = "VCFORGET_SEARCH"
_MORE_EFFORT = 20  # times what z3 was given then, since another version may need more
_SECONDS_A_CHARACTER = 0.00025  # of a proof: over 100 times what one takes


def ignored(is_wanted: bool) -> AbstractContextManager[None]:
    """Within it, every step is searched for."""
    return clock.in_environment(_IGNORED, "1" if is_wanted else None)


def judge(step: Declared) -> Outcome:
    """From the step's stored proof if the kernel accepts it, and otherwise by a search."""
    unused = ""
    try:
        if (entry := _entry(step)) is not None:
            return replayed(step, entry)
    except UnusableError as error:
        unused = str(error)
    return replace(searching.get()(step), unused=unused)


def is_stored(step: Declared) -> bool:
    try:
        return _entry(step) is not None
    except UnusableError:
        return False


def lemmas(step: Declared) -> list[str]:
    """The ids of the steps that it used when it was saved, which it need not use now."""
    try:
        return [name for entry in _named(step) for name in entry.lemmas]
    except UnusableError:
        return []


def _named(step: Declared) -> list[Entry]:
    """Empty where there is nothing to look in. An assumption is tested anew on every run."""
    is_ignored = step.expected in support.ON_TRUST or os.environ.get(_IGNORED) == "1"
    if is_ignored or not os.path.exists(path := store.beside(step.file)):
        return []
    if not (named := [entry for entry in store.read(path) if entry.id == step.id]):
        raise UnusableError("the file has no proof under that name")
    return named


def _entry(step: Declared) -> Entry | None:
    for entry in (named := _named(step)):
        if entry.seal == _seal(step, entry.nodes):
            return entry
    if named:
        raise UnusableError("the stored proof is stale")
    return None


def fingerprint(step: Declared) -> Fingerprint:
    """It has a clock of its own, since a claim may be the author's code."""
    try:
        if step._fingerprint is None:
            limit = max(clock.seconds(step.timeout), clock.USUAL_SECONDS)
            step._fingerprint = clock.Clock(limit).run(partial(Fingerprint, step))
        found: Fingerprint = step._fingerprint
        return found
    except Exception as error:  # if the fault is the author's, the search will explain it
        raise UnusableError(f"the declaration cannot be followed: {error}") from None


def take_fingerprints(steps: Iterable[Declared]) -> None:
    """Before any proof is run, since one may change a list or a cache that it reaches."""
    for step in steps:
        with suppress(UnusableError):
            fingerprint(step)


def _seal(step: Declared, proof: str) -> str:
    return fingerprints.digest(fingerprint(step).digest, proof)


def _lemma(step: Declared, name: str) -> Declared | None:
    """One that the declaration can reach, or a tagged one. To tag another makes no proof stale."""
    if name in fingerprint(step).lemmas:
        return fingerprint(step).lemmas[name]
    namesakes = (each for each in step.visible.steps if name.startswith(f"{each.id} "))
    return next((each for each in namesakes if fingerprints.key(each) == name), None)


def replayed(step: Declared, entry: Entry) -> Outcome:
    """The kernel is asked to certify the declared status, of the declared statement."""

    def lemma(name: str, is_domain: bool) -> Fact:
        if (found := _lemma(step, name)) is None:
            raise support.UnavailableError("the stored proof is stale")
        return support.definedness_of(found) if is_domain else found.fact

    def replay() -> Outcome:
        *shown, witness, lines, names = nodes.replayed(entry.nodes, _RECORDS, lemma, _inferred)
        point = witness.point(step.statement.variables)
        found = certify(step.statement, step.expected, point, *shown, scene=witness.scene)
        return replace(judging.concluded(step, found, witness, lines, names), stored=entry)

    try:
        seconds = clock.USUAL_SECONDS + len(entry.nodes) * _SECONDS_A_CHARACTER
        return clock.Clock(seconds).run(replay)
    except UnreadableLineError:  # of a lemma
        raise
    except support.UnavailableError as error:
        raise UnusableError(str(error)) from None
    except Exception:  # whatever is wrong with the data
        raise UnusableError("the kernel does not accept the stored proof") from None


@lru_cache(maxsize=2**15)  # over half of our inferences are in an earlier step's proof too
def _inferred(rule: Callable[..., Fact], *arguments: Any, **options: Any) -> Fact:
    if rule is facts.resort and support.conditions(support.support(arguments[:1])[0]):
        raise RefusedError("an assumption may hold of one sort of sample alone")
    if rule is facts.arithmetic:
        *question, effort = arguments
        return rule(*question, effort * _MORE_EFFORT, **options)
    return rule(*arguments, **options)


def written(step: Declared, outcome: Outcome, *, is_kept: bool = True) -> Entry:
    """The proof behind an outcome that has a certificate. Only one that `is_kept` is trimmed."""
    if outcome.stored is not None:
        return outcome.stored

    def lemma(fact: Fact) -> tuple[str, bool]:
        owner = support.owner(fact)
        if _lemma(step, name := fingerprints.key(owner)) is None:
            raise UnusableError(f"its proof comes by {owner.id} only as it runs")
        return name, fact is not owner.fact

    witness = outcome.witness or outcome.example
    assert outcome.certificate is not None
    assert witness is not None
    shown = (replace(witness, by=()), outcome.lines, outcome.definitions)
    found = outcome.certificate.facts
    proof = nodes.written((*(trimmed(found) if is_kept else found), *shown), _RECORDS, lemma)
    return Entry(step.id, _seal(step, proof), [each.id for each in outcome.rests_on], proof)
