"""Declaring steps, for `vcforget verify` or pytest to judge. Declaring one proves nothing.

A claim or a hypothesis is text, a SymPy relation or a term. `claim` and `given` may each be a
function of no arguments, which is called when they are first needed.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term
from vcforget.proofs import cells, proof_files, sections
from vcforget.proofs.declared import is_lazy
from vcforget.proofs.lemmas import Applied, Lemma
from vcforget.proofs.steps import Step
from vcforget.proofs.vocabulary import authors_frame, is_ours, refuse_defined_names
from vcforget.proofs.witness_reading import by_names
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.declarations import listed
from vcforget.syntax.printing import as_text
from vcforget.tactics import clock

Values = Witness | Mapping[Any, Any]


def theorem(
    name: str,
    claim: Any,
    *,
    given: Any = (),
    integers: Iterable[Any] = (),
    random: Iterable[Any] = (),
    functions: Iterable[Any] = (),
    using: Iterable[Lemma] | Lemma = (),
    via: Any = (),
    title: str = "",
    note: str = "",
    example: Values | None = None,
    despite: Iterable[Step] | Step = (),
    timeout: float | None = None,
) -> Step:
    """A claim that must be proved, from the lemmas `using` and the intermediate claims `via`.

    As a decorator it takes a function that writes the proof. `example` has values that meet the
    hypotheses, in case none are found for you. It fails if it rests on a refuted step, unless
    `despite` lists that step: then it only says what would follow. `timeout` is as in `check`,
    for the claim and for each line of its proof.
    """
    step = _stated(name, "proved", claim, given, (integers, random, functions), title, note)
    step.using, step.via, step.despite = listed(using), listed(via), listed(despite)
    example = sections.in_force().example if example is None else example
    step.example, step.timeout = _witness(step, example), _limit(timeout)
    if odd := [lemma for lemma in step.using if not isinstance(lemma, Lemma)]:
        raise InputError(f"`using` lists what theorem or assumption returned, not {odd[0]!r}")
    if _is_read(step):  # so that a slip is reported at its own line
        step.via = [*map(step.reading.proposition, step.via)]
        for lemma in step.using:
            if isinstance(lemma, Applied) and isinstance(lemma.source, Step):
                lemma.resolved(lemma.source._variables, step.reading.number)
    return _declared(step)


def refutation(
    name: str,
    claim: Any,
    *,
    given: Any = (),
    integers: Iterable[Any] = (),
    random: Iterable[Any] = (),
    functions: Iterable[Any] = (),
    at: Values | None = None,
    undefined: bool = False,
    title: str = "",
    note: str = "",
    timeout: float | None = None,
) -> Step:
    """A claim that must be false somewhere, or `undefined` somewhere. `at` may say where.

    As a decorator it takes a function that returns the witness, with any lines that it needs.
    """
    step = _stated(
        name,
        "undefined" if undefined else "refuted",
        claim,
        given,
        (integers, random, functions),
        title,
        note,
    )
    step.example, step.timeout = _witness(step, at), _limit(timeout)
    if step.example is not None and _is_read(step):
        numbers = [v for v in step.statement.variables if v.sort in (REAL, INT)]
        point = step.example.point(numbers)
        is_open = {v: v not in point or (point[v].free and not step.example.model) for v in numbers}
        if missing := [v.value for v in numbers if is_open[v]]:
            raise InputError(f"`at` needs a number for {', '.join(missing)}")
    return _declared(step)


def assumption(
    name: str,
    claim: Any,
    *,
    given: Any = (),
    integers: Iterable[Any] = (),
    random: Iterable[Any] = (),
    functions: Iterable[Any] = (),
    title: str = "",
    note: str = "",
) -> Step:
    """A claim taken on trust. Whatever uses it is conditional, and a counterexample fails it."""
    return _declared(
        _stated(name, "assumed", claim, given, (integers, random, functions), title, note)
    )


def citation(
    name: str,
    claim: Any,
    *,
    source: str,
    given: Any = (),
    integers: Iterable[Any] = (),
    random: Iterable[Any] = (),
    functions: Iterable[Any] = (),
    title: str = "",
) -> Step:
    """A published result. Whatever uses it is conditional, and a counterexample fails it."""
    if not isinstance(source, str) or not source.strip():
        raise InputError(f"{name} needs its source in words: without one it is an assumption")
    return _declared(
        _stated(name, "cited", claim, given, (integers, random, functions), title, source)
    )


def _stated(
    name: str, expected: str, claim: Any, given: Any, names: tuple[Any, ...], title: str, note: str
) -> Step:
    if not isinstance(name, str) or not name.strip() or not name.isprintable():
        raise InputError(f"a step needs a name on one line, not {name!r}")
    shared, (integers, random, functions) = sections.in_force(), map(listed, names)
    step = Step(
        name,
        title,
        expected,
        (lambda: shared.given + listed(given()))
        if is_lazy(given)
        else shared.given + listed(given),
        claim,
        note=note,
        integers=shared.integers + integers,
        random=shared.random + random,
        functions=shared.functions + functions,
    )
    frame = authors_frame()
    step.is_ours = is_ours(frame)
    while not step.is_ours and frame.f_back is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back  # a user's step belongs to the file whose import declares it
    step.file, step.line = Path(frame.f_code.co_filename).resolve(), frame.f_lineno
    if _is_read(step):
        step.reading.require_used(*random, *functions)
        refuse_defined_names(step.typed, step.statement.given)
        if not (title or step.is_ours):  # ours take the docstring of their proof
            stated = step.statement.claim
            step.title = step.typed.get(stated) or as_text(stated, step._vocabulary().notations)
    step.title = step.title or name
    return step


def _limit(timeout: float | None) -> float | None:
    """None leaves it to `verify --timeout`, or to the environment when the step is judged."""
    return None if timeout is None else clock.seconds(timeout)


def _is_read(step: Step) -> bool:
    return not any(map(is_lazy, (step.conclusion, step.hypotheses)))


def _witness(step: Step, values: Values | None) -> Witness | None:
    witness = values if values is None or isinstance(values, Witness) else Witness().at(values)
    if witness is None or not _is_read(step):
        return witness
    is_exact = step.is_ours and all(isinstance(key, Term) for key in witness.values)
    return witness if is_exact else by_names(witness, step.id, step.reading)


def _declared(step: Step) -> Step:
    if not step.is_ours:
        proof_files.unclaimed.append(step)
        cells.show_when_run(step)
    return step
