"""Equations (5) and (6): uniform convergence bounds the excess risk."""

from vcforget.derivations.setting import (
    RATE,
    TYPICAL,
    R,
    R_emp,
    X,
    chance,
    delta,
    empirical_risk,
    kappa,
    omega,
    risk,
    theorem,
    w,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import forall, function
from vcforget.kernel.models import FiniteModel
from vcforget.kernel.sorts import MEMBER, PATH
from vcforget.kernel.terms import variable
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.proof import Proof, instance, termwise

w_emp, w_0 = variable("w_emp", (PATH, MEMBER)), variable("w_0", MEMBER)
MINIMISES = forall(omega, forall(w, empirical_risk(w_emp(omega)) <= R_emp))
EXCESS = risk(w_emp(omega)) - risk(w_0)
NEVER_ERRS = FiniteModel(((False,),), ((1,),), horizon=0)


@theorem(
    "paper.eq6",
    "(5) implies (6), where the minimisers exist",
    given=[*RATE, MINIMISES, X < delta],
    claim=chance(EXCESS > 2 * kappa) < delta,
    note="It holds for every w₀, so for the minimiser of R if there is one. It needs both sides "
    "of (5), where the paper's theorems state one.",
    example=TYPICAL.but({w_emp: function(omega, w)}, model=NEVER_ERRS),
)
def eq6(p: Proof) -> list[Fact]:
    deviation = function(w, abs(R_emp - R))
    within = [axiom("supremum_upper", H=deviation, w=member) for member in (w_emp(omega), w_0)]
    best = instance(MINIMISES, omega, w_0)
    return [p.have(chance(EXCESS > 2 * kappa) <= X, *within, best, by=termwise)]
