"""The printed (15), judged, and the true size of W."""

from vcforget.derivations import cited
from vcforget.derivations.general import STAND_IN, listed, place
from vcforget.derivations.paper import statements, witnesses
from vcforget.derivations.paper.printed import COUNT, PAIR, SIZE_OF_W
from vcforget.derivations.repaired import statements as repairs
from vcforget.derivations.setting import (
    R_cut1,
    R_cut2,
    alpha,
    cutoff,
    growth,
    h,
    i,
    j,
    omega_1,
    omega_2,
    w,
)
from vcforget.proofs import Lemma, Proof, Witness, eq, function, if_else, rules, substitute


@statements.eq15.proof
def eq15(p: Proof) -> Witness:
    values = {alpha: "1/10", h: 1, cutoff: 2, omega_1: (0, 1, 2), omega_2: (3, 4, 5)}
    shows = {"the size of W": SIZE_OF_W, "the printed bound": COUNT}
    return witnesses.THRESHOLDS.at(values, shows=shows)


@repairs.growth.proof
def size_of_w(p: Proof) -> list[Lemma]:
    rows, points = function(i, j, if_else(eq(i, 0), omega_1(j), omega_2(j))), 2 * cutoff + 2
    rule = cited.representatives.at(A=rows, k=function(i, cutoff), n=2, N=points)
    stands_in = p.obtain(listed, place, by=rule)
    for row, partial_sum in enumerate((R_cut1, R_cut2)):
        p.have(eq(partial_sum, substitute(partial_sum, {w: STAND_IN})), by=stands_in.at(i=row, j=i))
    pair = function(w, i, PAIR)
    listing = rules.patterns.at(
        vector=pair, listed=function(j, pair(listed(j))), n=2, m=growth(points)
    )
    return [p.use(listing, by=stands_in), cited.sauer_shelah]
