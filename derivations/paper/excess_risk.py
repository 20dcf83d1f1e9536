"""Equations (5) and (6): uniform convergence bounds the excess risk."""

from vcforget.proofs import Lemma, Proof, function, rules

from ..setting import Pr, R, R_emp, X
from ..symbols import delta, kappa, omega, w, w_0, w_emp
from . import statements


@statements.eq6.proof
def eq6(p: Proof) -> Lemma:
    learnt, deviation = w_emp(omega), function(w, abs(R_emp - R))
    within = [rules.supremum_upper.at(H=deviation, w=member) for member in (learnt, w_0)]
    return (
        p.calc(Pr(statements.EXCESS > 2 * kappa))
        .le(X, by=[*within, statements.MINIMISES])
        .lt(delta)
    )
