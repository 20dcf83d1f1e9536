"""Two or three independent variables: `independent_two` and `independent_exp_two`. Which pairs are
independent is for `independent_among` to say.
"""

from vcforget.library.independent_sums import factorised, independent_pair
from vcforget.library.independent_variables import (
    INDEPENDENT,
    ONES,
    all_zero,
    f,
    g,
    independent_functions,
    independent_reindexed,
    independent_same,
)
from vcforget.library.means import X, Y, Z, same_mean, terms
from vcforget.library.symbols import VARIATE, E, always, finite, i, j, k, of_z, one, x, z
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    Witness,
    all_of,
    eq,
    exp,
    function,
    if_else,
    ne,
    number,
    section,
    tagged,
    theorem,
    variables,
)

a, b = variables("a b")
_U, _V = variables("U V", VARIATE)


def family(*members: Term) -> Term:
    """Term i of the sequence that has these from 0 on, and is 0 elsewhere."""
    entry = number(0)
    for place, member in reversed([*enumerate(members)]):
        entry = if_else(eq(i, place), member, entry)
    return entry


def _independent(*members: Term) -> Term:
    return one.independent(i, family(*members))


def _zeros(count: int) -> Witness:
    values = {**ONES, **dict.fromkeys((X, Y, Z, _U, _V), of_z(0)), j: 0, a: 1, b: 1}
    return all_zero(values, family(*[number(0)] * count))


@theorem(
    "independent.among",
    _independent(_U(z), _V(z)),
    given=[INDEPENDENT, ne(j, k), always(eq(_U(z), terms(j, z)) & eq(_V(z), terms(k, z)))],
    example=_zeros(0),
)
def independent_among(p: Proof) -> Lemma:
    """Any two terms of an independent sequence are independent"""
    far = abs(j) + abs(k) + 1
    place = if_else(eq(i, 0), j, if_else(eq(i, 1), k, if_else(i < 0, i - far, i + far)))
    kept = function(i, x, if_else(eq(i, 0) | eq(i, 1), x, 0))
    p.use(independent_reindexed.at(J=function(i, place)))
    p.use(independent_functions.at(X=function(i, z, terms(place, z)), g=kept))
    old, new = (function(i, z, each) for each in (kept(i, terms(place, z)), family(_U(z), _V(z))))
    return p.use(independent_same.at(X=old, Y=new))


@tagged
@theorem(
    "independent.three",
    all_of(_independent(X(z), Y(z)), _independent(X(z), Z(z)), _independent(Y(z), Z(z))),
    given=_independent(X(z), Y(z), Z(z)),
    example=_zeros(3),
)
def independent_three(p: Proof) -> None:
    """So are any two of three"""
    members, whole = (X, Y, Z), function(i, z, family(X(z), Y(z), Z(z)))
    for first, second in ((0, 1), (0, 2), (1, 2)):
        p.use(independent_among.at(X=whole, U=members[first], V=members[second], j=first, k=second))
    p.have(p.goal)


with section(given=_independent(X(z), Y(z)), example=_zeros(2)):

    @tagged
    @theorem(
        "independent.two",
        factorised(f(X(z)), g(Y(z))),
        given=[finite(f(X(z))), finite(g(Y(z)))],
    )
    def independent_two(p: Proof) -> None:
        """The mean of a product of functions of two independent variables"""
        both = function(i, z, family(X(z), Y(z)))
        first, second = f(both(0, z)), g(both(1, z))
        p.use(same_mean.at(X=of_z(f(X(z))), Y=of_z(first)))
        p.use(same_mean.at(X=of_z(g(Y(z))), Y=of_z(second)))
        p.use(independent_pair.at(X=both, j=0, k=1))
        p.use(same_mean.at(X=of_z(first * second), Y=of_z(f(X(z)) * g(Y(z)))))
        p.have(p.goal)

    _FIRST, _SECOND, _BOTH = exp(a * X(z)), exp(b * Y(z)), exp(a * X(z) + b * Y(z))

    @tagged
    @theorem(
        "independent.exp_two",
        finite(_BOTH) & eq(E(_BOTH), E(_FIRST) * E(_SECOND)),
        given=[finite(_FIRST), finite(_SECOND)],
    )
    def independent_exp_two(p: Proof) -> None:
        """Their generating functions multiply"""
        p.use(independent_two.at(f=function(x, exp(a * x)), g=function(x, exp(b * x))))
        p.use(same_mean.at(X=of_z(_FIRST * _SECOND), Y=of_z(_BOTH)))
        p.have(p.goal)
