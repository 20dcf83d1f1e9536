"""Finite products, and two consequences of independence that allow factors of any sign."""

from vcforget.derivations.general import SEQUENCE, x
from vcforget.derivations.repaired.definitions import EXAMPLE
from vcforget.derivations.setting import P, i, j
from vcforget.proofs import (
    INTEGER,
    REAL,
    Draw,
    Law,
    Lemma,
    Proof,
    Step,
    Term,
    bounded,
    eq,
    exp,
    forall,
    function,
    if_else,
    implies,
    independent,
    product,
    rules,
    substitute,
    theorem,
    total,
    uniform,
    variable,
)

F = variable("F", SEQUENCE, "the factors")
m = variable("m", INTEGER, "the last index")
_ONES = {F: function(i, 1), m: 0, x: 1}


def _up_to_m(body: Term) -> Term:
    return product(body, i, 0, m)


def _each(claim: Term) -> Term:
    return forall(i, implies((0 <= i) & (i <= m), claim))


def _by_factors(p: Proof, *more: Lemma | Term) -> Lemma:
    """The goal, by induction on the number of factors."""
    claim = implies(j <= m, substitute(p.goal, {m: j}))
    base, step = [rules.product_empty, rules.sum_empty], [rules.product_next, *more]
    return p.induction(claim, on=j, start=-1, base=base, step=step).at(j=m)


@theorem(
    "product.positive",
    title="A product of factors that are not negative",
    given=[m >= -1, _each(F(i) >= 0)],
    claim=_up_to_m(F(i)) >= 0,
    example=_ONES,
)
def positive(p: Proof) -> Lemma:
    return _by_factors(p, p.have(_each(F(i) >= 0)).at(i=j + 1))


@theorem(
    "product.constant",
    title="A product of one number is its power",
    given=[m >= -1],
    claim=eq(_up_to_m(x), x ** (m + 1)),
    example=_ONES,
)
def constant(p: Proof) -> Lemma:
    return _by_factors(p, rules.power_next.at(n=j + 1))


@theorem(
    "product.exponential",
    title="A product of exponentials",
    given=[m >= -1],
    claim=eq(_up_to_m(exp(F(i))), exp(total(F(i), i, 0, m))),
    example=_ONES,
)
def exponential(p: Proof) -> Lemma:
    return _by_factors(p, rules.sum_next)


def _for_entries_of(some_law: Term, suffix: str, entries: str) -> tuple[Step, Step]:
    """Both steps, for sequences whose entries are of the sort that this law draws."""
    assert isinstance(some_law.sort, Law)
    sort = some_law.sort.of
    z, omega = variable("z", sort), variable("omega", (INTEGER, sort))
    laws = variable("laws", (INTEGER, Law(sort)), "the law of each entry")
    X, T = variable("X", (omega.sort, REAL)), variable("T", (INTEGER, sort, REAL))
    E, at_j = Draw(omega, independent(i, laws(i))).E, Draw(z, laws(j))
    example = EXAMPLE.at(
        {X: function(omega, 0), T: function(i, z, 0), laws: function(i, some_law), j: 0, m: 0}
    )

    def redrawn(entry: Term, path: Term = omega) -> Term:
        return X(function(i, if_else(eq(i, j), entry, path(i))))

    @theorem(
        f"probability.one_entry{suffix}",
        title=f"Among independent {entries}, one may be drawn afresh",
        given=[bounded(X(omega), omega)],
        claim=eq(E(X(omega)), E(at_j.E(redrawn(z)))),
        example=example,
    )
    def one_entry(p: Proof) -> Lemma:
        row, fresh = variable("row", INTEGER), variable("fresh", omega.sort)
        copies = variable("copies", (INTEGER, omega.sort))
        over_copies = Draw(copies, independent(row, independent(i, laws(i)))).E
        over_fresh = Draw(fresh, independent(row, laws(j))).E
        swap = rules.redrawing.at(
            laws=function(row, i, laws(i)), J=function(row, j), X=function(copies, X(copies(0)))
        )
        return (
            p.calc(E(X(omega)))
            .eq(over_copies(X(copies(0))), by=rules.marginal)
            .eq(over_fresh(over_copies(redrawn(fresh(0), copies(0)))), by=swap)
            .eq(over_fresh(E(redrawn(fresh(0)))), by=rules.marginal)
            .eq(at_j.E(E(redrawn(z))), by=rules.marginal)
            .eq(E(at_j.E(redrawn(z))), by=rules.fubini)
        )

    own, mean = T(i, omega(i)), Draw(z, laws(i)).E(T(i, z))

    @theorem(
        f"probability.factors{suffix}",
        title=f"The mean of a product over independent {entries} is the product of the means",
        given=[m >= -1, bounded(T(i, z), i, z)],
        claim=eq(E(_up_to_m(own)), _up_to_m(mean)),
        example=example,
    )
    def factors(p: Proof) -> Lemma:
        q, last = p.supposing(m >= -1), Draw(z, laws(m + 1))
        changed = T(i, if_else(eq(i, m + 1), z, omega(i)))
        longer = product(own, i, 0, m + 1)
        split = (
            q.calc(product(changed, i, 0, m + 1))
            .eq(_up_to_m(changed) * T(m + 1, z), by=rules.product_next.at(n=m))
            .eq(_up_to_m(own) * T(m + 1, z))
        )
        redraw = one_entry.at(X=function(omega, longer), j=m + 1)
        step = (
            q.calc(E(longer))
            .eq(E(last.E(product(changed, i, 0, m + 1))), by=redraw)
            .eq(E(_up_to_m(own) * last.E(T(m + 1, z))), by=split)
            .eq(E(_up_to_m(own)) * last.E(T(m + 1, z)))
        )
        onwards = [step, rules.product_next]
        return p.induction(p.goal, on=m, start=-1, base=rules.product_empty, step=onwards)

    return one_entry, factors


one_entry, factors = _for_entries_of(P, "", "samples")
one_index, index_factors = _for_entries_of(uniform(1), "_for_indices", "indices")
one_row, row_factors = _for_entries_of(independent(j, P), "_for_rows", "rows of samples")
