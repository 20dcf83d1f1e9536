"""Refuting a claim for every α below a threshold, and so "for a sufficiently small α"."""

from typing import Any

from vcforget.derivations.paper import normal
from vcforget.derivations.setting import Pr, R, R_emp, w
from vcforget.proofs import (
    FALSE,
    Lemma,
    Proof,
    Term,
    function,
    minimum,
    rules,
    substitute,
    variable,
)


def never_small_enough(p: Proof, claim: Term, family: Lemma, threshold: Term) -> Lemma:
    """Not `claim`, which is for_small_alpha(...), as `family` denies it up to the threshold."""
    q, granted = p.supposing(claim), variable("alpha_1")
    both = minimum(threshold, granted / 2)
    holds = q.obtain(granted, by=claim)
    return p.have(~claim, by=q.have(FALSE, by=[holds.at(alpha=both), family.at(alpha=both)]))


def at_least_normal(p: Proof, event: Term, values: dict[Term, Term], by: list[Any]) -> Lemma:
    """An event that follows from being x deviations low is no rarer than that."""
    return (
        p.calc(Pr(event))
        .ge(Pr(substitute(normal.is_low(), values)), by=by)
        .ge(substitute(normal.LOW, values), by=normal.approximation)
    )


within_supremum = rules.supremum_upper.at(H=function(w, abs(R_emp - R)))
