"""Laws on the integers: `bernoulli_moments`, `binomial_moments` and `poisson_moments`.

The mean of a function of such a variable is a sum: `bernoulli_mean` and so on.
"""

from vcforget.library.means import X, mean_of_sum, same_mean
from vcforget.library.symbols import SEQUENCE, E, Pr, always, finite, j, k, n, of_z, one, s, x, z
from vcforget.library.windows import window, window_bound
from vcforget.proofs import (
    FALSE,
    REAL,
    Lemma,
    Proof,
    Term,
    all_of,
    binomial,
    eq,
    exists,
    exp,
    factorial,
    floor,
    forall,
    function,
    implies,
    indicator,
    rules,
    section,
    series,
    summable,
    tagged,
    theorem,
    total,
    variable,
    variables,
)

g = variable("g", (REAL, REAL), "any real function")
chance, mu = variables("p mu")


def has_law(name: str, *parameters: Term) -> Term:
    return Term(f"is_{name}", one.law, of_z(X(z)), *parameters)


def moments(mean: Term, square: Term, generating: Term | None = None) -> Term:
    """The first two, and the generating function."""
    more = [] if generating is None else [_has_mean(exp(s * X(z)), generating)]
    return all_of(eq(E(X(z)), mean), eq(E(X(z) ** 2), square), *more)


def _has_mean(body: Term, mean: Term) -> Term:
    return finite(body) & eq(E(body), mean)


_IS_NATURAL, _VALUE = (X(z) >= 0) & eq(X(z), floor(X(z))), g(X(z))
_MASS = variable("mass", SEQUENCE, "the chance of each value")
_MASSES = forall(k, implies((0 <= k) & (k <= n), eq(Pr(eq(X(z), k)), _MASS(k))))
_SUMMED = total(g(k) * _MASS(k), k, 0, n)


@theorem(
    "laws.counted",
    _has_mean(window(n, _VALUE), _SUMMED),
    given=[always(_IS_NATURAL), _MASSES, n >= 0],
)
def counted(p: Proof) -> Lemma:
    """The part of a mean where a natural number is at most n"""
    listed = total(g(k) * indicator(eq(X(z), k)), k, 0, n)
    p.have(_IS_NATURAL)
    same = (
        p.calc(listed)
        .eq(total(indicator(eq(k, floor(X(z)))) * _VALUE, k, 0, n))
        .eq(window(n, _VALUE), by=rules.sum_single)
    )
    p.use(same_mean.at(X=of_z(listed), Y=of_z(window(n, _VALUE))), by=same)
    summed = p.calc(E(listed)).eq(total(E(g(k) * indicator(eq(X(z), k))), k, 0, n), by=mean_of_sum)
    return summed.eq(total(g(k) * Pr(eq(X(z), k)), k, 0, n)).eq(_SUMMED, by=_MASSES)


_IN_RANGE = always(exists(k, (0 <= k) & (k <= n) & eq(X(z), k)))


@theorem(
    "laws.finitely_many",
    _has_mean(_VALUE, _SUMMED) & always((0 <= X(z)) & (X(z) <= n)),
    given=[_IN_RANGE, _MASSES, n >= 0],
)
def finitely_many(p: Proof) -> None:
    """A mean over the values from 0 to n"""
    q = p.supposing()
    q.obtain(j, by=exists(k, (0 <= k) & (k <= n) & eq(X(z), k)))
    inside = q.have((0 <= X(z)) & (X(z) <= n))
    natural = q.have(_IS_NATURAL)
    p.use(counted, by=natural)
    p.use(same_mean.at(X=of_z(window(n, _VALUE)), Y=of_z(_VALUE)), by=inside)
    p.have(always((0 <= X(z)) & (X(z) <= n)), by=inside)


def _by_sums(p: Proof, lemma: Lemma, *functions: Term) -> None:
    for body in functions:
        p.use(lemma.at(g=function(x, body)))


_IS_CHANCE = [0 <= chance, chance <= 1]

with section(given=[has_law("bernoulli", chance), *_IS_CHANCE]):

    @tagged
    @theorem(
        "laws.bernoulli_mean",
        _has_mean(_VALUE, chance * g(1) + (1 - chance) * g(0)) & always((0 <= X(z)) & (X(z) <= 1)),
    )
    def bernoulli_mean(p: Proof) -> None:
        """The mean of a function of a Bernoulli variable"""
        mass = function(k, k * chance + (1 - k) * (1 - chance))
        p.use(finitely_many.at(mass=mass, n=1), by=p.use(rules.is_bernoulli.at(X=X)))
        weighted = function(k, g(k) * mass(k))
        p.use(rules.sum_empty.at(F=weighted, m=0, n=-1))
        for last in (-1, 0):
            p.use(rules.sum_next.at(F=weighted, m=0, n=last))

    @tagged
    @theorem("laws.bernoulli", moments(chance, chance, 1 - chance + chance * exp(s)))
    def bernoulli_moments(p: Proof) -> None:
        """The moments of a Bernoulli variable"""
        _by_sums(p, bernoulli_mean, x, x**2, exp(s * x))


_BINOMIAL = function(k, binomial(n, k) * chance**k * (1 - chance) ** (n - k))
IS_BINOMIAL = [has_law("binomial", n, chance), n >= 0, *_IS_CHANCE]

with section(given=IS_BINOMIAL):

    @tagged
    @theorem(
        "laws.binomial_mean",
        _has_mean(_VALUE, total(g(k) * _BINOMIAL(k), k, 0, n)) & always((0 <= X(z)) & (X(z) <= n)),
    )
    def binomial_mean(p: Proof) -> Lemma:
        """The mean of a function of a binomial variable"""
        return p.use(finitely_many.at(mass=_BINOMIAL), by=p.use(rules.is_binomial.at(X=X)))

    _MEANS = (
        n * chance,
        n * chance * (1 - chance) + (n * chance) ** 2,
        (1 - chance + chance * exp(s)) ** n,
    )

    @tagged
    @theorem("laws.binomial", moments(*_MEANS))
    def binomial_moments(p: Proof) -> None:
        """The moments of a binomial variable"""
        for body, mean in zip((x, x**2, exp(s * x)), _MEANS, strict=True):
            p.have(eq(total(function(x, body)(k) * _BINOMIAL(k), k, 0, n), mean))
            _by_sums(p, binomial_mean, body)


_POISSON = function(k, exp(-mu) * mu**k / factorial(k))
_TERM = function(k, g(k) * _POISSON(k))

with section(given=[has_law("poisson", mu), mu >= 0]):

    @tagged
    @theorem(
        "laws.poisson_mean",
        _has_mean(_VALUE, series(_TERM(k), k)),
        given=[forall(k, implies(k >= 0, g(k) >= 0)), summable(_TERM(k), k)],
    )
    def poisson_mean(p: Proof) -> Lemma:
        """The mean of a positive function of a Poisson variable"""
        whole, rest = series(_TERM(k), k), function(n, series(_TERM(k), k, n))
        meaning, q = p.use(rules.is_poisson.at(mean=mu)), p.supposing()
        q.obtain(j, by=q.have(exists(k, (k >= 0) & eq(X(z), k)), by=meaning))
        q.have(g(j) >= 0)
        natural = p.have(always(_IS_NATURAL), by=q.have(_IS_NATURAL))
        positive = p.have(always(_VALUE >= 0), by=q.have(_VALUE >= 0))
        signs = p.have(forall(k, implies(k >= 0, _TERM(k) >= 0)))
        q = p.supposing(n >= 0)
        part = q.use(counted.at(mass=_POISSON), by=[meaning, natural])
        split = q.use(rules.series_split.at(F=_TERM, m=0, n=n))
        below = q.have(E(window(n, _VALUE)) <= whole, by=q.have(rest(n + 1) >= 0, by=signs))
        p.use(window_bound.at(Y=of_z(_VALUE), c=whole), by=[part, below])
        q = p.supposing(E(_VALUE) < whole)
        q.obtain(n, by=rules.series_limit.at(F=_TERM, m=0, c=whole - E(_VALUE)))
        q.use(rules.series_split.at(F=_TERM, m=0, n=n - 1))
        q.use(rules.sum_next.at(F=_TERM, m=0, n=n - 1))
        q.have(E(window(n, _VALUE)) <= E(_VALUE), by=positive)
        return q.have(FALSE, by=[part, signs, split])

    @tagged
    @theorem("laws.poisson", moments(mu, mu + mu**2, exp(mu * (exp(s) - 1))) & always(X(z) >= 0))
    def poisson_moments(p: Proof) -> None:
        """The moments of a Poisson variable"""
        q = p.supposing()
        q.obtain(
            j, by=q.have(exists(k, (k >= 0) & eq(X(z), k)), by=p.use(rules.is_poisson.at(mean=mu)))
        )
        p.have(always(X(z) >= 0), by=q.have(X(z) >= 0))
        for body, mean in ((x, mu), (x**2, mu + mu**2), (exp(s * x), exp(mu * (exp(s) - 1)))):
            term = function(x, body)(k) * _POISSON(k)
            p.have(summable(term, k) & eq(series(term, k), mean))
            _by_sums(p, poisson_mean, body)

    @tagged
    @theorem("laws.poisson_chance", eq(Pr(eq(X(z), k)), _POISSON(k)), given=k >= 0)
    def poisson_chance(p: Proof) -> Lemma:
        """The chance of each value of a Poisson variable"""
        return p.use(rules.is_poisson.at(mean=mu))
