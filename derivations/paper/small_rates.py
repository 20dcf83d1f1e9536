"""Refuting a claim for every α below a threshold, and so "for a sufficiently small α"."""

from vcforget.derivations.paper import normal
from vcforget.derivations.setting import R, R_emp, alpha, chance, w
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function, minimum
from vcforget.kernel.terms import Operand, Term, substitute, variable
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, instance, termwise


def never_small_enough(p: Proof, claim: Term, family: Fact, threshold: Operand) -> Fact:
    """Not `claim`, which is for_small_alpha(...), as `family` denies it up to the threshold."""
    q, granted = (
        p.supposing(*(given for given in family.given if alpha not in given.free)),
        variable("alpha_1"),
    )
    r = q.supposing(claim)
    r.take(claim, granted)
    both = minimum(threshold, granted / 2)
    absurd = r.have(~claim, instance(r.context.given[-1], both), at(family, alpha=both))
    return q.have(~claim, r.conclude(absurd))


def at_least_normal(p: Proof, event: Term, values: dict[Term, Operand], *reasons: Fact) -> Fact:
    """An event that follows from being x deviations low is no rarer than that."""
    low = p.use(facts.instantiate(normal.approximation(), values))
    included = p.have(
        chance(substitute(normal.is_low(), values)) <= chance(event), *reasons, by=termwise
    )
    return p.have(chance(event) >= substitute(normal.LOW, values), low, included)


def within_supremum(member: Term = w) -> Fact:
    return axiom("supremum_upper", H=function(w, abs(R_emp - R)), w=member)
