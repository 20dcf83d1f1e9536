"""A loss between 0 and 1, as the chance that it exceeds a uniform threshold.

A point is now a sample with a threshold, lift(z) draws the threshold afresh, and errs(w, z) says
that the loss of w exceeds it. The VC dimension of errs is then, by definition, the pseudo-dimension
of the class of losses. The proofs hold for any lift, and never use that it is uniform.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from vcforget.derivations import general
from vcforget.derivations.general import (
    CHOICES,
    A,
    J,
    cell_loss,
    column,
    head,
    k,
    over_choices,
    picked,
    risk_at,
    row_sum,
)
from vcforget.derivations.repaired.any_loss import Loss
from vcforget.derivations.repaired.ghosts import ROWS, K, b, c, on_array
from vcforget.derivations.setting import P, i, j, loss, n, omega, w, z
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import bounded, eq, expect, forall, function, independent, sup
from vcforget.kernel.sorts import MEMBER, POINT, REAL, Law
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.proofs.legacy import Lazy, Step
from vcforget.syntax.matching import match
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, instance, termwise

lift = variable("lift", (POINT, Law(POINT)))
_lifted, _array = variable("z'", POINT), variable("A'", A.sort)
REAL_LOSS = function(w, function(z, expect(lift(z), _lifted, loss(w, _lifted))))
LIFTED_ARRAYS = independent(i, independent(j, lift(A(i, j))))
LIFT = {lift: function(z, P)}
EXAMPLE = general.EXAMPLE.but(LIFT)


def real(t: Term) -> Term:
    """`t` with the real-valued loss wherever it has the 0/1 loss."""
    if (found := match(loss(w, z), t, [w, z])) is not None:
        return REAL_LOSS(found[w], found[z])
    return Term(t.op, *map(real, t.args)) if t.args else t


def over_thresholds(body: Term) -> Term:
    """The mean of a function of the array, when each cell is given a threshold."""
    return expect(LIFTED_ARRAYS, _array, substitute(body, {A: _array}))


_RISKS = forall(i, forall(w, (real(risk_at(i)) >= 0) & (real(risk_at(i)) <= 1)))


@general.theorem("real.risk", "A risk is between 0 and 1", claim=_RISKS, example=EXAMPLE)
def risk_in_unit(p: Proof) -> Fact:
    return p.have(_RISKS, by=termwise)


def _sum_inside(index: Term, body: Term, high: Term) -> Fact:
    terms = function(index, function(A, body))
    return axiom("expectation_sum", law=LIFTED_ARRAYS, T=terms, m=0, n=high)


@general.theorem(
    "real.linear_form",
    "Over the thresholds, a linear form in the 0/1 losses averages to the same in the real ones",
    given=ROWS,
    claim=eq(over_thresholds(on_array(b, c)), real(on_array(b, c))),
    example=EXAMPLE,
)
def linear_form(p: Proof) -> Fact:
    rows, cell = LIFTED_ARRAYS.args[0], cell_loss()
    of_array = axiom("marginal", laws=rows, X=function(omega, loss(w, omega(j))), n=i)
    of_row = axiom("marginal", laws=rows(i).args[0], X=function(z, loss(w, z)), n=j)
    one_cell = p.have(eq(over_thresholds(cell), real(cell)), of_array, of_row)
    added = (
        p.calc(over_thresholds(row_sum(cell)))
        .eq(row_sum(over_thresholds(cell)), _sum_inside(j, cell, k(i)))
        .eq(real(row_sum(cell)), one_cell, by=termwise)
    ).fact
    summand = on_array(b, c).args[0](i)
    parts = b(i) * (added.claim.args[0] / (k(i) + 1)) - c(i) * over_thresholds(picked(cell))
    one_row = (
        p.calc(over_thresholds(summand))
        .eq(parts, by=termwise)
        .eq(real(summand), added, at(one_cell, j=column(J(i))))
    ).fact
    return (
        p.calc(over_thresholds(head(summand)))
        .eq(head(over_thresholds(summand)), _sum_inside(i, summand, n - 1))
        .eq(real(head(summand)), one_row, by=termwise)
    ).fact


psi = variable("psi", (MEMBER, (A.sort, (J.sort, REAL))))
_LARGEST, _AVERAGED = sup(w, psi(w, A, J)), over_thresholds(psi(w, A, J))
_SMALL = forall(A, over_choices(_LARGEST) <= K)


@general.theorem(
    "real.every_array",
    "A bound that holds for every array holds on average over its thresholds",
    given=[ROWS[1], bounded(psi(w, A, J), w, A, J), _SMALL],
    claim=over_choices(sup(w, _AVERAGED)) <= K,
    example=EXAMPLE.but({psi: function(w, function(A, function(J, 0))), K: 0}),
)
def every_array(p: Proof) -> Fact:
    whole = over_thresholds(_LARGEST)
    upper = axiom("supremum_upper", H=function(w, psi(w, _array, J)), w=w)
    each = p.have(_AVERAGED <= whole, upper, by=termwise)
    least = p.use(axiom("supremum_least", H=function(w, _AVERAGED), c=whole), each)
    swap = axiom("fubini", law=LIFTED_ARRAYS, law2=CHOICES, X=function(A, function(J, _LARGEST)))
    return (
        p.calc(over_choices(sup(w, _AVERAGED)))
        .le(over_choices(whole), least, by=termwise)
        .eq(over_thresholds(over_choices(_LARGEST)), swap)
        .le(K, instance(_SMALL, _array), by=termwise)
    ).fact


class RealLoss(Loss):
    """It is the mean of a 0/1 loss, so the mean of that loss's psi will do for it."""

    def __init__(self) -> None:
        self._versions: dict[Step, Step] = {}

    def __call__(self, t: Term) -> Term:
        return real(t)

    def __getitem__(self, step: Step) -> Step:
        return self._versions[step]

    def majorant(self, p: Proof, below: Fact, b: Term, c: Term) -> tuple[Fact, Fact]:
        left, right = below.claim.args
        mean, q = over_thresholds(right), p.supposing(*below.given)
        form = q.use(linear_form(b=b, c=c))
        averaged = left.args[0] + form.claim.args[0] <= mean
        compared = q.have(averaged, at(below, A=_array), by=termwise)
        return (
            q.have(left.args[0] + form.claim.args[1] <= mean, compared, form),
            p.have(mean >= 0, by=termwise),
        )

    def on_every_array(self, p: Proof, small: Fact) -> Fact:
        each = small.claim.args[0].args[1](J).args[0](w)
        values = function(w, function(A, function(J, each)))
        return p.use(every_array(psi=values, K=small.claim.args[1]), small)

    def version(
        self, step: Step, id: str, *, given: Sequence[Lazy] | None = None, **changes: Any
    ) -> Step:
        """The step for this loss, by the step's own proof."""

        def changed(t: Lazy) -> Lazy:
            return lambda: real(t if isinstance(t, Term) else t())

        def argument(p: Proof) -> Any:
            proof: Any = step.argument
            p.keep(risk_in_unit())
            return proof(p, self)

        self._versions[step] = replace(
            step,
            id=id,
            hypotheses=[*map(changed, step.hypotheses)] if given is None else given,
            conclusion=changed(step.conclusion),
            argument=argument,
            example=step.example.but(LIFT),
            **changes,
        )
        return self._versions[step]


REAL_VALUED = RealLoss()
