"""Trying plain sequences, functions and laws, for an example of hypotheses or a counterexample."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from vcforget.errors import InputError
from vcforget.kernel.definedness import defined
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    FALSE,
    TRUE,
    all_of,
    conjuncts,
    function,
    independent,
    uniform,
)
from vcforget.kernel.sorts import BOOL, CLASS, INT, MEMBER, POINT, REAL, Law, Sort
from vcforget.kernel.terms import Term, substitute, term, variable
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.witnessing import Witness, finite_model
from vcforget.syntax.printing import as_text
from vcforget.syntax.sympy_constructs import is_about_numbers
from vcforget.tactics.context import Budget, Context, OutOfBudgetError, StuckError
from vcforget.tactics.deciding import BudgetedSearch, ContradictionError
from vcforget.tactics.lines.justifying import NORMAL_FORMS, Justifier

_MOST_TRIALS, _FOR_A_TRIAL = 600, 60
_MOST_CASES = 200  # n samples have 2**n outcomes, and a guess is not worth listing many
_HALF = Fraction(1, 2)
_FROM_THE_MODEL = (CLASS, Law(POINT), (INT, Law(POINT)), (INT, MEMBER))
_NUMBERS = (1, _HALF, 0, 2, Fraction(1, 10), 10, -1, 100)
_MODELS = [finite_model(chances, horizon=3) for chances in ([_HALF, _HALF], ["1/10", "9/10"])]


def _plain_values(sort: Sort, about: Witness) -> list[Any]:
    if sort in (REAL, INT):
        return [x for x in _NUMBERS if sort == REAL or x.denominator == 1]
    if sort == BOOL:
        return [FALSE, TRUE]
    if sort == MEMBER:
        return [0]
    if sort in ((INT, POINT), (INT, (INT, POINT))):
        return [(0,), (0, 1)]
    i = variable("i", INT)
    if isinstance(sort, Law):
        if isinstance(sort.of, tuple) and sort.of[0] == INT:
            return [independent(i, law) for law in _as_terms(Law(sort.of[1]), about)]
        return [uniform(1)] if sort.of == INT else [variable("P", sort)] * (sort.of == POINT)
    if not isinstance(sort, tuple):
        return []
    x = variable("i" if sort[0] == INT else "z", sort[0])
    found: list[Any] = [function(x, value) for value in _as_terms(sort[1], about)[:4]]
    if sort == (INT, REAL):
        found += [
            function(i, term(_HALF) ** i * _HALF),
            [1],
            [_HALF, _HALF],
            [2, -1],
            function(i, i),
        ]
    if sort == (POINT, REAL) and about._names_its_points(2):
        found = [[0, 1], [-1, 1], *found]
    return found


def _as_terms(sort: Sort, about: Witness) -> list[Term]:
    v = variable("value", sort)
    found = (about.at({v: value}).point([v]) for value in _plain_values(sort, about))
    return [point[v] for point in found if point]


def _solved(v: Term, needs: Sequence[Term], so_far: Witness) -> Iterator[Term]:
    """The values that a hypothesis compares `v` with."""
    for need in (p for p in needs if p.op in ("eq", "le", "ge") and v in p.args):
        other = need.args[need.args[0] is v]
        if v.sort in (REAL, other.sort) and not _open(other, so_far):
            yield substitute(other, so_far.point(other.free))


def _open(t: Term, witness: Witness) -> list[Term]:
    return [v for v in t.free if v not in witness.values and v.sort not in _FROM_THE_MODEL]


def _holds(need: Term, witness: Witness) -> bool:
    claim = substitute(need, witness.point(need.free))
    with suppress(MalformedError, RefusedError, StuckError, OutOfBudgetError):
        if (value := witness.scene.evaluate(claim, _MOST_CASES)) is not None:
            return bool(value)
        if claim.op == "not":  # the claim to refute, which only evaluation is quick to settle
            return False
        return (
            Justifier(reach=NORMAL_FORMS)(Context(budget=Budget(_FOR_A_TRIAL)), claim) is not None
        )
    return False


def refuse_wrong_example(example: Witness, statement: Statement) -> None:
    """Another example would do for the proof, but the author has misjudged the hypotheses."""
    point, open_ended = example.point(statement.variables), list[Term]()
    for hypothesis in statement.given:
        for need in conjuncts(all_of(defined(hypothesis, generous=True), hypothesis)):
            holds = None
            with suppress(MalformedError):  # a variable has no value
                holds = example.scene.evaluate(substitute(need, point), _MOST_CASES)
            if holds is False:
                raise InputError(f"the example {example} does not meet {as_text(hypothesis)}")
            open_ended += [substitute(need, point)] * (holds is None)
    if open_ended and is_about_numbers(statement.variables):
        try:
            BudgetedSearch().example(Statement(tuple(open_ended), TRUE))
        except ContradictionError:
            raise InputError(f"the example {example} cannot meet the hypotheses") from None


def guess(
    statement: Statement, status: str, start: Witness | None = None
) -> tuple[Witness, dict[Term, Term], Fact] | None:
    """A witness for the status that extends `start`, with its replay."""
    needs = [*conjuncts(all_of(*statement.given))]
    trials = iter(range(_MOST_TRIALS))

    def extended(witness: Witness, rest: Sequence[Term]) -> Iterator[Witness]:
        if not rest:
            yield witness
        elif not (unset := _open(rest[0], witness)):
            if next(trials, None) is not None and _holds(rest[0], witness):
                yield from extended(witness, rest[1:])
        else:
            v = min(unset, key=lambda v: v.sort in (REAL, INT))
            for value in (*_solved(v, needs, witness), *_plain_values(v.sort, witness)):
                if next(trials, None) is not None:
                    longer = witness.at({v: value})
                    ready = sorted(rest, key=lambda need: bool(_open(need, longer)))
                    yield from extended(longer, ready)

    last = [~statement.claim] if status == "refuted" else []
    for model in [start] if start and start.model else _MODELS:
        for witness in extended(model.at(start.values if start else {}), [*needs, *last]):
            with suppress(MalformedError, RefusedError, StuckError, OutOfBudgetError):
                return witness, *witness.replay(statement, status)
    return None
