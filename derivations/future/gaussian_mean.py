"""Fitting the mean of a Gaussian, where AIC's penalty is exact for any weights."""

from vcforget import library
from vcforget.library.independent_variables import all_zero
from vcforget.library.means import terms
from vcforget.library.symbols import VARIATE, E, Var, finite, of_z, one, y, z
from vcforget.proofs import (
    PI,
    Lemma,
    Proof,
    all_of,
    eq,
    forall,
    function,
    if_else,
    implies,
    log,
    rules,
    theorem,
    total,
    variable,
)

from ..general import a, recent_sum
from ..symbols import i, n
from . import statements
from .statements import COORDINATES, OPTIMISM, SQUARES

X = function(i, terms(i, z))
mu, u = variable("mu", meaning="the samples' mean"), variable("u", meaning="their variance")
v = variable("v", meaning="the variance in the model")
_loss = function(y, i, (X(i) - y) ** 2 / (2 * v) + log(2 * PI * v) / 2)
_FIT, _V = recent_sum(a(i) * X(i)), recent_sum(a(i) ** 2)
_OPTIMISM = _loss(_FIT, n) - recent_sum(a(i) * _loss(_FIT, i))
_DRAWN, _GAP = (0 <= i) & (i <= n), X(i) - mu
_MOMENTS = forall(i, implies(_DRAWN, all_of(finite(X(i) ** 2), eq(E(X(i)), mu), eq(Var(X(i)), u))))


@theorem(
    "gaussian.one_coordinate",
    finite(_OPTIMISM) & eq(E(_OPTIMISM), _V * u / v),
    given=[one.independent(i, X(i)), n >= 0, eq(recent_sum(a(i)), 1), v > 0, _MOMENTS],
    example=all_zero({n: 1, a: function(i, 1), mu: 0, u: 0, v: 1}),
)
def one_coordinate(p: Proof) -> list[Lemma]:
    """The optimism of one fitted mean, for samples of any law"""
    b = function(i, if_else(i < n, -a(i), 1))
    error, surprise = recent_sum(a(i) * _GAP), total(b(i) * _GAP, i, 0, n)
    scatter = recent_sum(a(i) * _GAP**2)

    # The optimism is a sum of squares.
    fit = p.calc(error).eq(_FIT - mu * recent_sum(a(i))).eq(_FIT - mu)
    last = p.calc(surprise).eq(recent_sum(b(i) * _GAP) + X(n) - mu, by=rules.sum_next)
    last = last.eq(X(n) - mu - error)
    level = (y - mu) ** 2 / (2 * v) + log(2 * PI * v) / 2
    opened = scatter / (2 * v) - (y - mu) / v * error + level * recent_sum(a(i))
    seen = p.use(p.have(eq(recent_sum(a(i) * _loss(y, i)), opened)).at(y=_FIT))
    squares = (surprise**2 + error**2 - scatter) / (2 * v)
    same = p.have(eq(_OPTIMISM, squares), by=[fit, last, seen])

    # Each has a mean that the variance gives.
    q = p.supposing(_DRAWN)
    moments = q.use(q.have(_MOMENTS).at(i=i))
    known = []
    for weights, end, whole in ((a, n - 1, error), (b, n, surprise)):
        rule = library.deviation_squared.at(w=weights, mu=function(i, mu), m=0, n=end)
        mean = p.calc(E(whole**2))
        mean = mean.eq(total(weights(i) ** 2 * Var(X(i)), i, 0, end), by=p.use(rule, by=moments))
        known.append(mean.eq(u * total(weights(i) ** 2, i, 0, end), by=moments))
    longer = p.calc(total(b(i) ** 2, i, 0, n)).eq(recent_sum(b(i) ** 2) + 1, by=rules.sum_next)
    known.append(longer.eq(_V + 1))
    square = q.use(library.moment_about.at(X=terms(i), c=mu))
    spread = q.have(eq(E(_GAP**2), u), by=[square, q.use(library.variance.at(X=terms(i)))])
    each = q.calc(E(a(i) * _GAP**2)).eq(a(i) * E(_GAP**2)).eq(a(i) * u, by=spread)
    rule = library.mean_of_sum.at(X=function(i, z, a(i) * _GAP**2), m=0, n=n - 1)
    mean = p.calc(E(scatter)).eq(recent_sum(E(a(i) * _GAP**2)), by=p.use(rule, by=square))
    known.append(mean.eq(u * recent_sum(a(i)), by=each).eq(u))

    A, B, C = (variable(name, VARIATE)(z) for name in "ABC")
    mixed, given = (A + B - C) / (2 * v), [v > 0, *map(finite, (A, B, C))]
    linear = p.lemma(finite(mixed) & eq(E(mixed), (E(A) + E(B) - E(C)) / (2 * v)), given)
    parts = p.use(linear.at(A=of_z(surprise**2), B=of_z(error**2), C=of_z(scatter)))
    alike = p.use(library.same_mean.at(X=of_z(squares), Y=of_z(_OPTIMISM)), by=same)
    added = p.have(eq(E(surprise**2) + E(error**2) - E(scatter), 2 * _V * u), by=known)
    mean = p.calc(E(_OPTIMISM)).eq(E(squares), by=alike)
    mean = mean.eq((E(surprise**2) + E(error**2) - E(scatter)) / (2 * v), by=parts)
    return [alike, mean.eq(2 * _V * u / (2 * v), by=added).eq(_V * u / v)]


@statements.aic_gaussian.proof
def exact(p: Proof) -> Lemma:
    q = p.supposing("1 <= c <= d")
    r, sample = q.supposing("0 <= i <= n"), "X[c, i]"
    first = f"E[{sample}**2] < oo, E[{sample}] == m[c]"
    raw = r.have(f"And({first}, E[{sample}**2] == m[c]**2 + s[c]**2)", by=library.normal_moments)
    moments = r.have(f"And({first}, Var[{sample}] == s[c]**2)", by=[raw, library.variance])
    each = q.have(
        f"And(E[{OPTIMISM}] < oo, E[{OPTIMISM}] == {SQUARES})",
        by=[one_coordinate.at(u="s[c]**2", v="s[c]**2", mu="m[c]"), moments],
    )
    p.have(f"ForAll(And(2*s[c]**2 > 0, 2*π*s[c]**2 > 0), {COORDINATES})")
    p.have(f"E[Sum({OPTIMISM}, {COORDINATES})] < oo", by=[library.mean_of_sum, each])
    return (
        p.calc(f"E[Sum({OPTIMISM}, {COORDINATES})]")
        .eq(f"Sum(E[{OPTIMISM}], {COORDINATES})", by=[library.mean_of_sum, each])
        .eq(f"Sum({SQUARES}, {COORDINATES})", by=q.have(f"E[{OPTIMISM}] == {SQUARES}", by=each))
        .eq(f"{SQUARES}*d")
    )


aic, bic = statements.aic, statements.bic
