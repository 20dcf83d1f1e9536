"""Independent samples: `redraw` one of them, and the means of products, `factors` and `exp_sum`."""

from vcforget.library.symbols import (
    IN_RANGE,
    F,
    each,
    every,
    i,
    ith,
    j,
    k,
    laws,
    m,
    n,
    omega,
    over,
    z,
)
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    Lemma,
    Proof,
    Term,
    bounded,
    eq,
    exp,
    forall,
    function,
    if_else,
    independent,
    indicator,
    log,
    product,
    rules,
    substitute,
    theorem,
    variable,
)

X = variable("X", (omega.sort, REAL), "a function of all the samples")
T = variable("T", (INTEGER, POINT, REAL), "a function of each sample")
E, jth = every.E, Draw(z, laws(j))
_index = variable("index", INTEGER)


def redrawn(term: Term, place: Term, entry: Term = z, path: Term = omega) -> Term:
    """`term` with this entry in one place of the path."""
    return substitute(
        term, {path: function(_index, if_else(eq(_index, place), entry, path(_index)))}
    )


@theorem(
    "probability.one_entry",
    eq(E(X(omega)), E(jth.E(redrawn(X(omega), j)))),
    given=bounded(X(omega), omega),
    title="Among independent samples, one may be drawn afresh",
)
def redraw(p: Proof) -> Lemma:
    fresh, copies = variable("fresh", omega.sort), variable("copies", (INTEGER, omega.sort))
    over_copies = Draw(copies, independent(k, every.law)).E
    over_fresh, changed = Draw(fresh, independent(k, laws(j))).E, redrawn(X(omega), j, fresh(0))
    return (
        p.calc(E(X(omega)))
        .eq(over_copies(X(copies(0))), by=rules.marginal)
        .eq(over_fresh(over_copies(substitute(changed, {omega: copies(0)}))), by=rules.redrawing)
        .eq(over_fresh(E(changed)), by=rules.marginal)
        .eq(jth.E(E(redrawn(X(omega), j))), by=rules.marginal)
        .eq(E(jth.E(redrawn(X(omega), j))), by=rules.fubini)
    )


_PRODUCT = function(m, product(T(i, omega(i)), i, 0, m))


@theorem(
    "probability.factors",
    eq(E(_PRODUCT(m)), product(ith.E(T(i, z)), i, 0, m)),
    given=[m >= -1, bounded(T(i, z), i, z)],
    title="The mean of a product over independent samples is the product of the means",
)
def factors(p: Proof) -> Lemma:
    q, last = p.supposing(m >= -1), Draw(z, laws(m + 1))
    split = (
        q.calc(redrawn(_PRODUCT(m + 1), m + 1))
        .eq(redrawn(_PRODUCT(m), m + 1) * T(m + 1, z), by=rules.product_next)
        .eq(_PRODUCT(m) * T(m + 1, z))
    )
    step = (
        q.calc(E(_PRODUCT(m + 1)))
        .eq(E(last.E(redrawn(_PRODUCT(m + 1), m + 1))), by=redraw)
        .eq(E(_PRODUCT(m) * last.E(T(m + 1, z))), by=split)
        .eq(E(_PRODUCT(m)) * last.E(T(m + 1, z)))
    )
    onwards = [step, rules.product_next]
    return p.induction(p.goal, on=m, start=-1, base=rules.product_empty, step=onwards)


_BOUNDED, _SMALL = each(bounded(T(i, z), z)), each(ith.E(exp(T(i, z))) <= exp(F(i)))


@theorem(
    "probability.exp_sum",
    E(exp(over(T(i, omega(i))))) <= exp(over(F(i))),
    given=[m <= n + 1, _BOUNDED, _SMALL],
    title="Bounds on the generating functions of independent terms multiply",
)
def exp_sum(p: Proof) -> Lemma:
    # The rule wants every term bounded, so those outside the range are made 0.
    kept, q = function(i, z, indicator(IN_RANGE) * T(i, z)), p.supposing(IN_RANGE)
    outside = p.supposing(~IN_RANGE).have(bounded(kept(i, z), z), choosing={"M": 0})
    tame = p.have(forall(i, bounded(kept(i, z), z)), by=[q.have(bounded(kept(i, z), z)), outside])
    split = p.use(rules.independent_product.at(T=kept), by=tame)
    own = ith.E(exp(kept(i, z)))
    small = q.calc(own).eq(ith.E(exp(T(i, z)))).le(exp(F(i)), by=_SMALL)
    in_logs = q.calc(log(own)).le(log(exp(F(i))), by=[small, split]).eq(F(i))
    return (
        p.calc(E(exp(over(T(i, omega(i))))))
        .eq(E(exp(over(kept(i, omega(i))))))
        .eq(exp(over(log(own))), by=split)
        .le(exp(over(F(i))), by=in_logs)
    )
