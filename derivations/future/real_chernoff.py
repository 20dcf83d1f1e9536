"""Theorem D for losses between 0 and 1. ψ is linear in each cell's loss, so it averages too."""

from vcforget.derivations.future import statements, thresholds
from vcforget.derivations.future.definitions import LIFT, lift, real_loss
from vcforget.derivations.future.statements import for_real_losses
from vcforget.derivations.general import A, J
from vcforget.derivations.repaired import (
    first_zero,
    forgetting,
    ghost_counts,
    independence,
    statements_d,
    theorem_d,
    tilted_arrays,
)
from vcforget.derivations.repaired.definitions import exponential, m
from vcforget.derivations.repaired.first_zero import first
from vcforget.derivations.repaired.ghost_counts import GHOSTS, sizes
from vcforget.derivations.repaired.tilted_arrays import (
    BY_MISTAKES,
    LARGEST,
    PSI,
    SIZES,
    SMALL,
    UNIT_LOSS,
    f,
    on_row,
    picks,
    recent_product,
)
from vcforget.derivations.repaired.tilted_samples import cells
from vcforget.derivations.setting import growth, i, j, loss, n, w, z
from vcforget.proofs import (
    POINT,
    Draw,
    Lemma,
    Proof,
    Step,
    Term,
    eq,
    function,
    independent,
    substitute,
    sup,
    theorem,
    variable,
)

_point = variable("z'", POINT)
_LIFTED = function(w, z, Draw(_point, lift(z)).E(f(w, _point)))
_EXAMPLE = SMALL.at(LIFT)


def _lifted(t: Term) -> Term:
    return substitute(t, {f: _LIFTED})


@theorem(
    "real.first_zero",
    title="Over the thresholds, ψ averages to the same form in the real losses",
    given=[*SIZES, UNIT_LOSS[0]],
    claim=eq(thresholds.over_thresholds(PSI), _lifted(PSI)),
    example=_EXAMPLE,
)
def averaged(p: Proof) -> Lemma:
    row = Draw(cells, independent(j, lift(A(i, j))))
    drawn, real = on_row(cells(j), J(i), sizes(i)), _lifted(on_row(A(i, j), J(i), sizes(i)))
    by_cells = first_zero.mean.at(
        P=function(j, lift(A(i, j))), T=function(j, f(w)), J=J(i), K=sizes(i)
    )
    each = (
        p.calc(row.E(drawn))
        .eq((m + 1) * row.E(first(function(j, f(w, cells(j))), J(i), sizes(i), m)))
        .eq(real, by=by_cells)
    )
    by_rows = independence.row_factors.at(
        laws=function(i, row.law), T=function(i, cells, drawn), m=n - 1
    )
    return (
        p.calc(thresholds.over_thresholds(PSI))
        .eq(recent_product(row.E(drawn)), by=by_rows)
        .eq(_lifted(PSI), by=each)
    )


@theorem(
    "real.union",
    title="So the number of patterns of the thresholded losses bounds the whole class",
    given=[*SIZES, *UNIT_LOSS, BY_MISTAKES],
    claim=picks.E(_lifted(LARGEST)) <= growth(GHOSTS),
    example=_EXAMPLE,
)
def union(p: Proof) -> Lemma:
    p.use(ghost_counts.ghosts)
    every = thresholds.every_array.at(
        psi=function(w, A, J, PSI), k=function(i, m), K=growth(GHOSTS)
    )
    return (
        p.calc(picks.E(_lifted(LARGEST)))
        .le(picks.E(sup(w, thresholds.over_thresholds(PSI))), by=averaged)
        .le(growth(GHOSTS), by=[every, tilted_arrays.union])
    )


def _versions(counted: Step, stated: Step, width: Step) -> tuple[Step, Step]:
    """Theorem D and its width for one kind of class, with the real loss for the 0/1 loss."""

    @for_real_losses(stated, stated.id.replace("repaired.", "real."))
    def inequality(p: Proof) -> Lemma:
        p.use(theorem_d.converges.at(f=real_loss))
        return theorem_d.chernoff(p, real_loss, union.at(f=loss), counted)

    @for_real_losses(width, width.id.replace("repaired.", "real."))
    def either_side(p: Proof) -> Lemma:
        side = substitute(_LIFTED, {f: theorem_d.SIDE})
        return theorem_d.within_width(p, real_loss, side, union.at(f=theorem_d.SIDE), counted)

    return inequality, either_side


any_weights, any_width = _versions(
    ghost_counts.by_dimension, statements_d.theorem_d, statements_d.width_d
)
linear, linear_width = _versions(
    ghost_counts.linear, statements_d.theorem_d_linear, statements_d.width_d_linear
)


@statements.theorem_d.proof
def version_d(p: Proof) -> Lemma:
    p.use(forgetting.conditions.at(n=0))
    return any_weights.at(exponential())


@statements.width_d.proof
def width_d(p: Proof) -> Lemma:
    p.use(forgetting.conditions.at(n=0))
    return any_width.at(exponential())
