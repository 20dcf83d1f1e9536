"""The printed (16), (17) and (18), judged."""

from collections.abc import Callable
from fractions import Fraction

from vcforget.derivations.paper import normal, patterns, two_experiments, witnesses
from vcforget.derivations.paper.claims import (
    LEFT_OF_16,
    LEFT_OF_18,
    RIGHT_OF_16,
    RIGHT_OF_18,
    TERM_OF_14,
)
from vcforget.derivations.paper.counting import COUNT
from vcforget.derivations.paper.normal import p_, x
from vcforget.derivations.paper.small_rates import at_least_normal, within_supremum
from vcforget.derivations.paper.solving import RIGHT_SIDE
from vcforget.derivations.paper.symmetrization import KAPPA_PRIME, PRINTED_SHIFT
from vcforget.derivations.paper.two_experiments import in_deviations, w_0
from vcforget.derivations.setting import (
    HALF,
    RATE,
    VC_EXACTLY,
    R,
    X,
    alpha,
    alpha_0,
    cutoff,
    h,
    kappa,
    omega,
    omega_1,
    omega_2,
    risk,
    theorem,
    w,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, sqrt, sup
from vcforget.kernel.terms import Operand, Term, substitute, term
from vcforget.proofs import derive
from vcforget.proofs.legacy import Step, refutation
from vcforget.proofs.witnessing import Witness
from vcforget.syntax.matching import parts, replace
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.proof import Proof, in_isolation


@refutation(
    "paper.eq16", "(16) as printed", given=[*RATE, kappa > 0], claim=LEFT_OF_16 < RIGHT_OF_16
)
def eq16(p: Proof) -> Witness:
    shows = {"the probability": LEFT_OF_16, "the printed bound": RIGHT_OF_16}
    return witnesses.OPPOSITES.but({alpha: HALF, kappa: Fraction(2, 5), w: 0}, shows=shows)


@refutation(
    "paper.eq18", "(18) as printed", given=[*RATE, kappa > 0, R > 0], claim=LEFT_OF_18 < RIGHT_OF_18
)
def eq18(p: Proof) -> Witness:
    shows = {"the probability": LEFT_OF_18, "the printed bound": RIGHT_OF_18}
    return witnesses.RARE_MISTAKES.but({alpha: HALF, kappa: Fraction(5, 4), w: 0}, shows=shows)


def _family(
    id: str, title: str, claim: Callable[[], Term], values: dict[Term, Operand], example: Witness
) -> Step:
    """At every α up to α₀, being x deviations low is enough for the event and is too likely."""

    @theorem(
        id,
        title,
        given=[alpha > 0, alpha <= values[alpha_0], eq(risk(w_0), values[p_])],
        claim=claim,
        example=example.but({alpha: values[alpha_0], w_0: 0}),
    )
    def step(p: Proof) -> list[Fact]:
        left, right = step.statement.claim.args
        event = left.args[1](omega).args[0]
        distance = substitute(x * normal.deviation(), values)
        scale = sqrt(risk(w_0)) if event.args[0].op == "div" else 1
        far = p.have(distance / scale > event.args[1])
        often = at_least_normal(p, event, {**values, w: w_0}, far, within_supremum(w_0))
        exponent = next(part for part in parts(right) if part.op == "exp").args[0]
        constant = derive.simplified(exponent)
        return [
            often,
            p.have(eq(exponent, constant)),
            p.have(replace(right, exponent, constant) < often.claim.args[1]),
        ]

    return step


eq16_family = _family(
    "paper.eq16_family",
    "(16) fails at every small α too",
    lambda: in_deviations(substitute(LEFT_OF_16 > RIGHT_OF_16, {w: w_0}), 1),
    {alpha_0: Fraction(1, 10**5), p_: HALF, x: Fraction(2001, 1000)},
    witnesses.OPPOSITES,
)
eq18_family = _family(
    "paper.eq18_family",
    "(18) fails at every small α too, by its lower tail alone",
    lambda: in_deviations(substitute(LEFT_OF_18 > RIGHT_OF_18, {w: w_0}), Fraction(5, 2)),
    {alpha_0: Fraction(1, 10**6), p_: Fraction(1, 10), x: Fraction(2636, 1000)},
    witnesses.RARE_MISTAKES,
)

_TINY = Fraction(1, 10**8)


def _against_17() -> dict[Term, Operand]:
    sizes: dict[Term, Operand] = {h: 1, cutoff: 2}
    return {**sizes, kappa: in_deviations(kappa, Fraction(3, 2)) + substitute(PRINTED_SHIFT, sizes)}


eq17_family = _family(
    "paper.eq17_family",
    "(17) fails at every small α",
    lambda: substitute(X > RIGHT_SIDE, _against_17()),
    {alpha_0: _TINY, p_: HALF, x: Fraction(3002, 1000)},
    witnesses.OPPOSITES,
)
CONDITIONS_OF_17 = (*RATE, *VC_EXACTLY, cutoff >= h, KAPPA_PRIME > 0)


@refutation("paper.eq17", "(17) as printed", given=CONDITIONS_OF_17, claim=X < RIGHT_SIDE)
def eq17(p: Proof) -> Witness:
    values = {v: substitute(term(value), {alpha: _TINY}) for v, value in _against_17().items()}
    return witnesses.OPPOSITES.but(
        {**values, alpha: _TINY, w_0: 0}, facts=[eq17_family(alpha=_TINY)]
    )


@theorem(
    "paper.eq17_follows",
    "(17) does follow from (14), (15) and (16)",
    given=CONDITIONS_OF_17,
    claim=X < RIGHT_SIDE,
)
def eq17_follows(p: Proof) -> Fact:
    p.take(p.use(two_experiments.eq14()), omega_1, omega_2)
    terms, each = function(w, TERM_OF_14), substitute(RIGHT_OF_16, {kappa: KAPPA_PRIME})
    largest = p.use(axiom("supremum_least", H=terms, c=each), eq16(kappa=KAPPA_PRIME))
    signs = p.have((sup(w, TERM_OF_14) >= 0) & (COUNT > 0), axiom("supremum_upper", H=terms, w=w))
    known = [p.have(p.context.given[-1]), p.use(patterns.eq15()), largest, signs]
    return p.have(X < RIGHT_SIDE, *known, by=in_isolation)
