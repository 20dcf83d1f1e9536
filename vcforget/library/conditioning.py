"""Means given the past: `tower`, `taking_out`, `known_factor` and `fair_bet`.

The past up to time t is seen(j, i, z), for all j and all i ≤ t. A variable is known at t if samples
with the same past give it the same value.
"""

from vcforget.library.generating import high, hoeffding_lemma, low
from vcforget.library.means import Y, dominated
from vcforget.library.symbols import (
    VARIATE,
    VARIATES,
    E,
    always,
    c,
    each,
    finite,
    i,
    j,
    k,
    n,
    of_z,
    one,
    s,
    x,
    y,
    z,
)
from vcforget.proofs import (
    INTEGER,
    POINT,
    Draw,
    Lemma,
    Proof,
    Term,
    eq,
    exists,
    exp,
    floor,
    forall,
    function,
    implies,
    minimum,
    ne,
    rules,
    section,
    substitute,
    tagged,
    theorem,
    variable,
)

t = variable("t", INTEGER, "a time")
seen = variable("seen", (INTEGER, *VARIATES), "term i of each sequence j that the past reveals")
z2 = variable("z2", POINT, "another sample")
W, U = (variable(name, VARIATE, "a variable that the past settles") for name in "WU")


def past(time: Term) -> Draw:
    """Another sample, given the past of z."""
    return one.given(function(j, i, z, seen(j, i, z)), time)


_ALIKE = eq(seen(j, i, z), seen(j, i, z2))
same_past = function(t, forall(j, i, implies(i <= t, _ALIKE)))


def unchanged(body: Term) -> Term:
    return eq(body, substitute(body, {z: z2}))


def known(body: Term, time: Term) -> Term:
    return forall(z, z2, implies(same_past(time), unchanged(body)))


def adapted(body: Term, lag: int = 0) -> Term:
    """Term i is known at i, or so many steps sooner."""
    return each(known(body, i - lag if lag else i))


def frozen(p: Proof, time: Term, body: Term, held: Term, by: object) -> Lemma:
    """The line that the body has the conditional mean of `held`, a term in z and the new z2."""
    rule = rules.given_the_past.at(t=time, Y=function(z2, held), Z=of_z(body))
    return p.use(rule, by=by)


NOTHING_SEEN = {seen: function(j, i, z, 0), t: 0, **dict.fromkeys((W, U, Y), of_z(0))}
_NOW = past(t)
_GIVEN = _NOW.E(Y(z))


@theorem("past.earlier", implies(same_past(t), unchanged(W(z))), given=[known(W(z), k), k <= t])
def stays_known(p: Proof) -> Lemma:
    """What is known stays known"""
    q = p.supposing(same_past(t))
    q.have(same_past(k), by=same_past(t))
    return q.use(q.have(known(W(z), k)).at(z=z, z2=z2))


mean_is_known = theorem(
    "past.mean",
    known(_GIVEN, t),
    given=finite(Y(z)),
    title="A mean given the past is known",
    using=rules.same_past,
)


@tagged
@theorem("past.tower", finite(_GIVEN) & eq(E(_GIVEN), E(Y(z))), given=finite(Y(z)))
def tower(p: Proof) -> Lemma:
    """The tower rule"""
    return p.use(rules.conditioning.at(Z=of_z(_GIVEN)))


_LINE = W(z) * Y(z) + U(z)


@tagged
@theorem(
    "past.taking_out",
    _NOW.integrable(_LINE) & eq(_NOW.E(_LINE), W(z) * _GIVEN + U(z)),
    given=[known(W(z), t), known(U(z), t), _NOW.integrable(Y(z)), finite(Y(z)), finite(_LINE)],
    example=NOTHING_SEEN,
)
def taking_out(p: Proof) -> None:
    """What is known leaves a mean given the past"""
    held, kept = W(z) * Y(z2) + U(z), [p.have(known(each(z), t)).at(z=z, z2=z2) for each in (W, U)]
    frozen(p, t, _LINE, held, kept)
    p.have(eq(Draw(z2, _NOW.law).E(held), W(z) * _GIVEN + U(z)))
    p.have(p.goal)


@theorem(
    "past.finite_factor",
    implies(_NOW.integrable(W(z) * Y(z)), eq(_NOW.E(W(z) * Y(z)), W(z) * _GIVEN)),
    given=[known(W(z), t), finite(Y(z)), finite(W(z) * Y(z))],
)
def _where_finite(p: Proof) -> list[Lemma]:
    """A known factor leaves it wherever it is finite, as it is almost surely"""
    q, held, again = p.supposing(_NOW.integrable(W(z) * Y(z))), W(z) * Y(z2), Draw(z2, _NOW.law)
    rule = rules.given_the_past.at(Y=of_z(W(z) * Y(z)), Z=function(z2, held))
    same = q.use(rule, by=q.have(known(W(z), t)).at(z=z, z2=z2))
    r = q.supposing(ne(W(z), 0))
    r.use(rules.integrable_dominated.at(law=_NOW.law, X=Y, Y=function(z2, held / W(z))))
    linear = r.have(eq(again.E(held), W(z) * _GIVEN))
    return [same, linear, q.supposing(eq(W(z), 0)).have(eq(again.E(held), 0))]


with section(given=[known(W(z), t), finite(Y(z))]):

    @tagged
    @theorem(
        "past.known_factor",
        finite(W(z) * _GIVEN) & eq(E(W(z) * Y(z)), E(W(z) * _GIVEN)),
        given=finite(W(z) * Y(z)),
    )
    def known_factor(p: Proof) -> Lemma:
        """Beside a known factor, a variable may give way to its mean given the past"""
        rule = rules.conditioning.at(Y=of_z(W(z) * Y(z)), Z=of_z(W(z) * _GIVEN))
        return p.use(rule, by=_where_finite)

    @tagged
    @theorem(
        "past.fair_bet", eq(E(W(z) * Y(z)), 0), given=[always(eq(_GIVEN, 0)), finite(W(z) * Y(z))]
    )
    def fair_bet(p: Proof) -> Lemma:
        """A known stake on a fair bet gains nothing on average"""
        p.use(known_factor)
        return p.calc(E(W(z) * Y(z))).eq(E(W(z) * _GIVEN)).eq(0, by=always(eq(_GIVEN, 0)))

    @theorem(
        "past.unfair_bet",
        finite(W(z) * Y(z)) & (E(W(z) * Y(z)) <= c * E(W(z))),
        given=[always((W(z) >= 0) & (Y(z) >= 0)), finite(W(z)), always(_GIVEN <= c), c >= 0],
    )
    def bounded_return(p: Proof) -> Lemma:
        """A known stake grows by no more than a bound on the mean of its return"""
        # The product is not yet known to have a finite mean, so the stake is truncated.
        stake, q, last = minimum(W(z), n), p.supposing(n >= 0), floor(W(z)) + 1
        p.have((W(z) >= 0) & (Y(z) >= 0) & (last >= 0) & (W(z) <= last))
        cut = dominated(q, stake * Y(z), n * Y(z))
        q.use(known_factor.at(W=of_z(stake)), by=q.have(known(W(z), t)).at(z=z, z2=z2))
        small = q.calc(E(stake * Y(z))).eq(E(stake * _GIVEN))
        small = small.le(c * E(W(z)), by=q.have(always(_GIVEN <= c)).at(z=z))
        reached = p.have(exists(n, (n >= 0) & (W(z) * Y(z) <= stake * Y(z))), choosing={n: last})
        rule = rules.monotone_convergence.at(
            T=function(n, z, stake * Y(z)), X=of_z(W(z) * Y(z)), c=c * E(W(z))
        )
        return p.use(rule, by=[cut, small, reached])


_GAIN, _WIDTH = W(z) * (Y(z) - _GIVEN), high - low
_TILTED = exp(_GAIN - W(z) ** 2 * _WIDTH**2 / 8)


@theorem(
    "past.hoeffding",
    finite(_TILTED) & (_NOW.E(_TILTED) <= 1),
    given=[known(W(z), t), always((low <= Y(z)) & (Y(z) <= high))],
)
def conditional_hoeffding(p: Proof) -> None:
    """Hoeffding's lemma given the past, at a rate that is known"""
    again, cost = Draw(z2, _NOW.law), W(z) ** 2 * _WIDTH**2 / 8
    p.have((low <= Y(z)) & (Y(z) <= high))
    p.have((low <= _GIVEN) & (_GIVEN <= high))
    peak = p.lemma(s * x - s**2 * y**2 / 8 <= 2, given=[-y <= x, x <= y])
    below = p.have(_TILTED <= exp(2), by=p.use(peak.at(s=W(z), x=Y(z) - _GIVEN, y=_WIDTH)))
    dominated(p, _TILTED, exp(2), by=below)
    kept = [p.have(known(W(z), t)).at(z=z, z2=z2), rules.same_past]
    held = exp(W(z) * (Y(z2) - _GIVEN) - cost)
    frozen(p, t, _TILTED, held, kept)
    own = hoeffding_lemma.at(law=_NOW.law, X=Y, s=W(z), m=_GIVEN)
    mean = p.calc(again.E(held)).eq(again.E(exp(W(z) * (Y(z2) - _GIVEN))) / exp(cost))
    mean.le(1, by=p.use(own))
    p.have(p.goal)
