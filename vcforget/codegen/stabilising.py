"""From an expression to its most accurate form that the kernel proves equal to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vcforget.codegen import references, sampling
from vcforget.codegen.estimates import Estimates
from vcforget.codegen.forms import Form
from vcforget.codegen.pieces import Judge, Split
from vcforget.codegen.programs import Program
from vcforget.codegen.proving import Prover, RejectedFormError
from vcforget.codegen.searching import Search
from vcforget.kernel.facts import Fact
from vcforget.kernel.terms import Term
from vcforget.kernel.verdicts import Certificate

_POINTS, _FEWEST = 600, 8
_MOST_BITS = 2048  # for the true value at one of them
_MAX_REJECTIONS = 8


@dataclass(frozen=True)
class Choice:
    form: Form | Split
    certificate: Certificate
    remark: str


def stabilised(known: Certificate, tests: Sequence[Term], hints: Sequence[Fact] = ()) -> Choice:
    """`known` says that an expression equals itself, and so that it is defined.

    Sample points are those that pass the `tests`.
    """
    original, variables = Form(known.statement.claim.args[0]), known.statement.variables
    with np.errstate(all="ignore"):
        rows, reference = _sample(original.term, variables, tests)
        if rows.shape[1] < _FEWEST:
            return Choice(original, known, "As written: there are too few points to compare forms")
        estimates = Estimates(dict(zip(variables, rows, strict=True)))
        judge, forms = Judge(original.term, estimates, reference), [original]
        if judge.is_accurate(original):
            return Choice(original, known, "As written: it was accurate at every sample point")
        for found in Search(original.term, estimates).rounds():
            forms += found
            if judge.is_accurate(judge.best(forms)):
                break
        prover = Prover(known, hints)
        for _ in range(_MAX_REJECTIONS):
            if (best := judge.best(forms)) is original:
                break
            try:
                remark = "Rewritten, in a form that is proved equal to it"
                return Choice(best, prover.certificate(best), remark)
            except RejectedFormError as rejected:
                if not judge.guard(rejected.form):
                    forms = [original, *(f for f in forms[1:] if not _shares_fault(f, rejected))]
    return Choice(original, known, "As written: no better form was found and proved")


def _shares_fault(form: Form, rejected: RejectedFormError) -> bool:
    if (fault := rejected.rewriting) is None:
        return form.term is rejected.form.term
    return any((r.old, r.new) == (fault.old, fault.new) for r in form.rewritings)


def _sample(t: Term, variables: Sequence[Term], given: Sequence[Term]) -> tuple[Any, Any]:
    """Points and the true values there. Those that underflow say little, so few are kept."""
    if not t.free:
        return np.empty((0, 0)), None
    rows, program = sampling.anywhere(variables, given, 5 * _POINTS), Program(t, variables)
    reference = references.true_values(program, rows[:, :_POINTS], _MOST_BITS)
    is_telling = np.isfinite(reference[0]) & (reference[0] != 0)
    if is_telling.sum() < 0.6 * is_telling.size:
        more = references.true_values(program, rows[:, _POINTS:], _MOST_BITS)
        reference = np.hstack([reference, more])
    zero = reference[0] == 0
    wanted = np.isfinite(reference[0]) & ~(zero & (zero.cumsum() > _POINTS / 8))
    kept = np.flatnonzero(wanted)[:_POINTS]
    return rows[:, kept], reference[:, kept]
