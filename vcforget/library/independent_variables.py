"""Which variables are independent: `independent_functions`, `independent_reindexed` and
`independent_samples`. And `independent_factor`: one of them leaves a mean as a factor.
"""

import itertools
from typing import Any

from vcforget.library.independence import redraw, redrawn
from vcforget.library.means import dominated, finite_cut, scaled_truncation, terms
from vcforget.library.symbols import (
    SEQUENCE,
    VARIATES,
    E,
    F,
    G,
    always,
    every,
    finite,
    i,
    j,
    k,
    laws,
    m,
    n,
    of_z,
    omega,
    one,
    t,
    x,
    z,
)
from vcforget.proofs import (
    INTEGER,
    REAL,
    Draw,
    Lemma,
    Proof,
    Term,
    Witness,
    all_of,
    bounded,
    eq,
    exists,
    floor,
    forall,
    function,
    if_else,
    implies,
    independent,
    maximum,
    minimum,
    ne,
    rules,
    section,
    substitute,
    tagged,
    theorem,
    variable,
)

INDEPENDENT = one.independent(i, terms(i, z))
H = variable("H", (SEQUENCE, REAL), "a function of all the variables")
f, g = (variable(name, (REAL, REAL), "any function") for name in "fg")
h = variable("g", (INTEGER, REAL, REAL), "a function for each variable")
J = variable("J", (INTEGER, INTEGER), "new indices")
_apart = Draw(omega, independent(i, one.law))  # each variable has a sample of its own
_EQUAL = variable("Y", VARIATES, "other variables")
_TAME = bounded(H(F), F)


def _at(whole: Term, entry: Term) -> Term:
    return whole(function(i, entry))


def _separated(p: Proof, whole: Term) -> Lemma:
    """The line that this bounded function of the variables has the same mean if they are apart."""
    p.have(finite(_at(whole, terms(i, z))))
    return p.use(rules.independence.at(H=whole))


@theorem("independent.constants", one.independent(i, G(i)))
def independent_constants(p: Proof) -> Lemma:
    """Constants are independent"""
    return p.use(rules.independence_shown.at(X=function(i, z, G(i))))


def all_zero(values: dict[Term, Any], family: Term | int = 0) -> Witness:
    """An example in which every variable is 0, with these values for the rest."""
    zeros = {terms: function(i, z, 0), m: 1, n: 1, k: 1, t: 1}
    return Witness(by=independent_constants.at(G=function(i, family))).at(zeros | values)


with section(
    given=INDEPENDENT,
    example=all_zero({h: function(i, x, x), J: function(i, i), _EQUAL: function(i, z, 0)}),
):

    @tagged
    @theorem("independent.functions", one.independent(i, h(i, terms(i, z))))
    def independent_functions(p: Proof) -> Lemma:
        """Functions of independent variables, one of each, are independent"""
        same = _separated(p.supposing(_TAME), function(F, _at(H, h(i, F(i)))))
        return p.use(rules.independence_shown.at(X=function(i, z, h(i, terms(i, z)))), by=same)

    @theorem(
        "independent.same",
        one.independent(i, _EQUAL(i, z)),
        given=forall(i, always(eq(_EQUAL(i, z), terms(i, z)))),
    )
    def independent_same(p: Proof) -> Lemma:
        """So are variables that equal them"""
        q, means = p.supposing(_TAME), []
        for draw, sample in ((one, z), (_apart, omega(i))):
            old, new = (function(i, each(i, sample)) for each in (terms, _EQUAL))
            means += [
                q.have(
                    eq(draw.E(H(new)), draw.E(H(old))), by=q.use(rules.same_terms.at(F=new, G=old))
                )
            ]
        same = q.have(eq(E(_at(H, _EQUAL(i, z))), _apart.E(H(new))), by=[_separated(q, H), *means])
        return p.use(rules.independence_shown.at(X=_EQUAL), by=same)

    @theorem(
        "independent.reindexed",
        one.independent(i, terms(J(i), z)),
        given=forall(i, j, implies(eq(J(i), J(j)), eq(i, j))),
    )
    def independent_reindexed(p: Proof) -> Lemma:
        """So are any of them, in any order"""
        q, apart = p.supposing(_TAME), _at(H, terms(J(i), omega(i)))
        _separated(q, function(F, _at(H, F(J(i)))))
        q.use(rules.reindexing.at(laws=function(i, one.law), H=function(omega, apart)))
        same = q.have(eq(E(_at(H, terms(J(i), z))), _apart.E(apart)))
        return p.use(rules.independence_shown.at(X=function(i, z, terms(J(i), z))), by=same)


@tagged
@theorem("independent.samples", every.independent(i, terms(i, omega(i))))
def independent_samples(p: Proof) -> Lemma:
    """Functions of independent samples, one of each, are independent"""
    copies = variable("copies", (INTEGER, omega.sort))
    over_copies, q = Draw(copies, independent(i, every.law)).E, p.supposing(_TAME)
    own, diagonal = _at(H, terms(i, omega(i))), _at(H, terms(i, copies(i, i)))
    redrawn = function(i, terms(i, if_else(eq(i, i), omega(i), copies(i, i))))
    fresh = q.use(rules.same_terms.at(F=redrawn, G=function(i, terms(i, omega(i)))))
    rule = rules.redrawing.at(
        laws=function(i, j, laws(j)), J=function(i, i), X=function(copies, diagonal)
    )
    same = q.calc(every.E(own)).eq(every.E(over_copies(H(redrawn))), by=fresh)
    same = same.eq(over_copies(diagonal), by=q.use(rule))
    variates = function(i, omega, terms(i, omega(i)))
    return p.use(rules.independence_shown.at(law=every.law, X=variates), by=same)


def ignores(whole: Term, place: Term) -> Term:
    """The function of a sequence does not depend on this term of it."""
    return forall(F, G, implies(alike_but_for(place), eq(whole(F), whole(G))))


def alike_but_for(place: Term) -> Term:
    return forall(i, implies(ne(i, place), eq(F(i), G(i))))


_OTHERS, _ONE = _at(H, terms(i, z)), terms(k, z)
_U, _V = f(_OTHERS), g(_ONE)
_FACTORS = finite(_U * _V) & eq(E(_U * _V), E(_U) * E(_V))
ONES = {f: function(x, 1), g: function(x, 1)}

with section(given=[INDEPENDENT, ignores(H, k)], example=all_zero({**ONES, H: function(F, 0)})):

    @theorem("independent.bounded_factor", _FACTORS, given=[bounded(f(x), x), bounded(g(x), x)])
    def _bounded_factor(p: Proof) -> Lemma:
        """A bounded function of one variable, and one of the others, have means that multiply"""
        others, own = function(i, terms(i, omega(i))), g(terms(k, omega(k)))
        _separated(p, function(F, f(H(F)) * g(F(k))))
        _separated(p, function(F, f(H(F))))
        kept = p.use(p.have(ignores(H, k)).at(F=redrawn(others, k), G=others))
        split = p.have(eq(redrawn(f(H(others)) * own, k), f(H(others)) * _V), by=kept)
        return (
            p.calc(_apart.E(f(H(others)) * own))
            .eq(_apart.E(E(redrawn(f(H(others)) * own, k))), by=redraw)
            .eq(_apart.E(f(H(others)) * E(_V)), by=split)
            .eq(_apart.E(f(H(others))) * E(_V))
        )

    with section(given=[finite(_U), finite(_V)]):

        @theorem(
            "independent.positive_factor",
            _FACTORS,
            given=[forall(x, f(x) >= 0), forall(x, g(x) >= 0)],
        )
        def _positive_factor(p: Proof) -> None:
            """So have functions that are not negative, by truncation"""
            cut_f, cut_g = (function(n, x, minimum(each(x), n)) for each in (f, g))
            u, v = cut_f(j, _OTHERS), cut_g(n, _ONE)
            q = p.supposing(j >= 0, n >= 0)
            for cut, level in ((cut_f, j), (cut_g, n)):
                q.have(bounded(cut(level, x), x), choosing={"M": level})
            parts = q.use(_bounded_factor.at(f=cut_f(j), g=cut_g(n)))
            q.have(all_of(0 <= E(u), E(u) <= E(_U), 0 <= E(v), E(v) <= E(_V)))
            small = q.have(E(u * v) <= E(_U) * E(_V))

            both, last = substitute(u * v, {j: n}), floor(_U + _V) + 1
            p.have(all_of(_U >= 0, _V >= 0, last >= 0, _U <= last, _V <= last))
            reached = p.have(exists(n, (n >= 0) & (_U * _V <= both)), choosing={n: last})
            rule = rules.monotone_convergence.at(
                T=function(n, z, both), X=of_z(_U * _V), c=E(_U) * E(_V)
            )
            p.use(rule, by=[parts.at(j=n, n=n), small.at(j=n, n=n), reached])

            below = q.calc(E(u) * E(v)).eq(E(u * v)).le(E(_U * _V))
            r = p.supposing(j >= 0)
            r.use(finite_cut.at(X=of_z(_U), n=j))
            half = r.use(scaled_truncation.at(X=of_z(_V), x=E(u), c=E(_U * _V)), by=below)
            p.use(scaled_truncation.at(X=of_z(_U), x=E(_V), c=E(_U * _V)), by=half.at(j=n))
            p.have(p.goal)

        @theorem("independent.factor", _FACTORS)
        def independent_factor(p: Proof) -> Lemma:
            """So have any two with finite means"""
            above, below = function(x, maximum(x, 0)), function(x, maximum(-x, 0))
            for first, second in itertools.product((above, below), repeat=2):
                p.use(_positive_factor.at(f=function(x, first(f(x))), g=function(x, second(g(x)))))
            alike = above(_U) * above(_V) + below(_U) * below(_V)
            unlike = above(_U) * below(_V) + below(_U) * above(_V)
            dominated(p, _U * _V, alike + unlike)
            means = [E(product) for half in (alike, unlike) for product in half.args]
            (a, b), (c, d) = ([E(part(whole)) for part in (above, below)] for whole in (_U, _V))
            p.have(eq(E(_U), a - b) & eq(E(_V), c - d))
            split = p.calc(E(_U * _V)).eq(means[0] + means[1] - means[2] - means[3])
            return split.eq(a * c + b * d - a * d - b * c).eq((a - b) * (c - d)).eq(E(_U) * E(_V))
