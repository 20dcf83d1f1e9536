"""Theorem D's arrays for a loss that is a mean over thresholds: ψ is linear in each cell."""

from vcforget import library
from vcforget.derivations.general import A, J, attach, f, lift
from vcforget.derivations.repaired import first_zero, ghost_counts, thresholds, tilted_arrays
from vcforget.derivations.repaired.any_loss import UNIT_LOSS, is_mean
from vcforget.derivations.repaired.definitions import m
from vcforget.derivations.repaired.first_zero import first
from vcforget.derivations.repaired.ghost_counts import GHOSTS, sizes
from vcforget.derivations.repaired.tilted_arrays import (
    BY_MISTAKES,
    LARGEST,
    PSI,
    SIZES,
    SMALL,
    on_row,
    picks,
    recent_product,
)
from vcforget.derivations.repaired.tilted_samples import cells
from vcforget.derivations.setting import growth, i, j, loss, theorem, w, z
from vcforget.proofs import Draw, Lemma, Proof, eq, function, independent, substitute, sup, variable

plain = variable("f_0", f.sort, "a loss that depends only on whether there is a mistake")
_IS_MEAN, _PLAIN_PSI = is_mean(f, plain), substitute(PSI, {f: plain})
_IS_PLAIN = [substitute(each, {f: plain}) for each in (*UNIT_LOSS, BY_MISTAKES)]
_EXAMPLE = SMALL.at({plain: loss})


@theorem(
    "thresholds.first_zero",
    title="Over the thresholds, ψ averages to the same form in f",
    given=[*SIZES, _IS_PLAIN[0], UNIT_LOSS[0], _IS_MEAN],
    claim=eq(thresholds.over_thresholds(_PLAIN_PSI), PSI),
    example=_EXAMPLE,
)
def averaged(p: Proof) -> Lemma:
    row = Draw(cells, independent(j, lift(A(i, j))))
    seen = function(j, z, plain(w, attach(A(i, j), z)))
    event = first(function(j, seen(j, cells(j))), J(i), sizes(i), m)
    means = function(j, Draw(z, lift(A(i, j))).E(seen(j, z)))
    each = (
        p.calc(row.E((m + 1) * event))
        .eq((m + 1) * row.E(event))
        .eq((m + 1) * first(means, J(i), sizes(i), m), by=first_zero.mean)
        .eq(on_row(A(i, j), J(i), sizes(i)), by=_IS_MEAN)
    )
    return (
        p.calc(thresholds.over_thresholds(_PLAIN_PSI))
        .eq(recent_product(row.E((m + 1) * event)), by=library.factors)
        .eq(PSI, by=each)
    )


@theorem(
    "thresholds.union",
    title="So the number of patterns of the mistakes bounds the whole class",
    given=[*SIZES, *_IS_PLAIN, UNIT_LOSS[0], _IS_MEAN],
    claim=picks.E(LARGEST) <= growth(GHOSTS),
    example=_EXAMPLE,
)
def union(p: Proof) -> Lemma:
    p.use(ghost_counts.ghosts)
    every = thresholds.every_array.at(psi=function(w, A, J, _PLAIN_PSI), k=function(i, m))
    return (
        p.calc(picks.E(LARGEST))
        .le(picks.E(sup(w, thresholds.over_thresholds(_PLAIN_PSI))), by=averaged)
        .le(growth(GHOSTS), by=[every, tilted_arrays.union])
    )
