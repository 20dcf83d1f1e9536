"""The printed (15), judged, and the true size of W."""

from fractions import Fraction

from vcforget.derivations import cited, general
from vcforget.derivations.paper import witnesses
from vcforget.derivations.paper.claims import (
    PAIRS,
)
from vcforget.derivations.paper.counting import COUNT
from vcforget.derivations.setting import (
    RATE,
    VC_AT_MOST,
    VC_EXACTLY,
    alpha,
    cutoff,
    growth,
    h,
    i,
    j,
    omega_1,
    omega_2,
    partial_risk,
    sauer_sum,
    theorem,
    w,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    choose,
    eq,
    function,
)
from vcforget.kernel.terms import term
from vcforget.proofs.legacy import refutation
from vcforget.proofs.witnessing import Witness
from vcforget.tactics.functional_lemmas import sum_constant
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.proof import Proof, instance, termwise


@refutation(
    "paper.eq15",
    "(15) as printed",
    given=[*RATE, *VC_EXACTLY, cutoff >= h],
    claim=PAIRS < COUNT,
    note="It counts 2l points, and the two partial sums use 2l + 2.",
)
def eq15(p: Proof) -> Witness:
    values = {alpha: Fraction(1, 10), h: 1, cutoff: 2, omega_1: (0, 1, 2), omega_2: (3, 4, 5)}
    return witnesses.THRESHOLDS.but(
        values, shows={"the size of W": PAIRS, "the printed bound": COUNT}
    )


@theorem(
    "repaired.growth",
    "The size of W is at most Sauer's sum for all the points that (12) uses",
    given=[*VC_AT_MOST, cutoff >= 0],
    claim=(PAIRS >= 0) & (PAIRS <= sauer_sum(2 * cutoff + 2)),
)
def size_of_w(p: Proof) -> list[Fact]:
    rows = function(i, function(j, choose(eq(i, 0), omega_1(j), omega_2(j))))
    cells = sum_constant(m=0, n=2 - term(1), c=cutoff + 1)
    rule = cited.representatives(A=rows, k=function(i, cutoff), n=2, N=2 * cutoff + 2)
    p.take(p.use(rule, cells), general.listed, general.place)
    own = instance(p.context.given[-1], w)
    agrees = p.have(own.claim.args[1], own)
    alike = [
        p.have(
            eq(partial_risk(w, path), partial_risk(cited.STAND_IN, path)),
            instance(agrees, row, i),
            by=termwise,
        )
        for row, path in enumerate((omega_1, omega_2))
    ]
    pair = PAIRS.args[0]
    listing = axiom(
        "patterns",
        vector=pair,
        listed=function(j, pair(general.listed(j))),
        place=general.place,
        n=2,
        m=growth(2 * cutoff + 2),
    )
    return [p.use(listing, own, *alike), cited.sauer_shelah(N=2 * cutoff + 2)]
