"""Bounds on a binomial coefficient, on the start of its row, and on the binomial tails."""

from vcforget.library import sauer
from vcforget.library.functions import exp_quadratic, two_points
from vcforget.library.sauer import S, h
from vcforget.library.sums import sum_part
from vcforget.library.symbols import c, i, j, k, m, n, s, x
from vcforget.proofs import (
    Lemma,
    Proof,
    binomial,
    eq,
    exp,
    factorial,
    forall,
    function,
    implies,
    log,
    rules,
    section,
    tagged,
    theorem,
    total,
    variable,
)

CHOSEN = binomial(n, k)

with section(given=[n >= 0, k >= 0]):
    within_start = theorem(
        "binomial.within_start", CHOSEN <= S(n, k), title="C(n, k) is a term of S"
    )
    by_factorial = tagged(
        theorem("binomial.by_factorial", CHOSEN <= n**k / factorial(k), title="C(n, k) ≤ nᵏ/k!")
    )

    @tagged
    @theorem("binomial.all_subsets", CHOSEN <= 2**n)
    def all_subsets(p: Proof) -> list[Lemma]:
        """C(n, k) is at most 2ⁿ"""
        return [within_start, sauer.all_subsets.at(h=k)]


@tagged
@theorem("sauer.polynomial", S(n, h) <= (n + 1) ** h, given=[n >= 0, h >= 0])
def sauer_polynomial(p: Proof) -> Lemma:
    """Sauer's sum is below a polynomial"""
    q = p.supposing(m >= 0, k >= 0)
    rises = q.have((m + 1) ** k <= (m + 1 + 1) ** k, by=rules.log_order.at(x=m + 1, y=m + 2))
    step = (
        q.calc((m + 1) ** (k + 1) + (m + 1) ** k)
        .eq((m + 1) ** k * (m + 2), by=rules.power_next)
        .le((m + 1 + 1) ** k * (m + 2), by=rises)
        .eq((m + 1 + 1) ** (k + 1), by=rules.power_next)
    )
    return sauer.by_pascal(p, p.goal, step=[step])


_STEEP = implies((x - 1) * j <= m, x**j <= binomial(m + j, j))


@theorem("binomial.diagonal", _STEEP, given=[x >= 1, m >= 0, j >= 0])
def diagonal(p: Proof) -> Lemma:
    """Each step down a diagonal multiplies the coefficient by at least x"""
    now, following = binomial(m + j, j), binomial(m + (j + 1), j + 1)
    ratio = p.lemma(eq(following * (j + 1), now * (m + j + 1)), given=[m >= 0, j >= 0])
    q = p.supposing(_STEEP, (x - 1) * (j + 1) <= m)
    before = q.have(x**j <= now, by=(x - 1) * j <= m)
    step = q.calc(x ** (j + 1)).eq(x**j * x, by=rules.power_next).le(now * x, by=before)
    return p.induction(p.goal, on=j, start=0, step=step.le(following, by=[ratio, now >= 0]))


with section(given=[k >= 1, k <= n]):

    @tagged
    @theorem("binomial.from_below", CHOSEN >= (n / k) ** k)
    def from_below(p: Proof) -> Lemma:
        """C(n, k) is at least (n/k)ᵏ"""
        return p.have(p.goal, by=[diagonal.at(x=n / k, m=n - k, j=k), (n / k - 1) * k <= n - k])

    @tagged
    @theorem("sauer.exponential", S(n, k) <= (exp(1) * n / k) ** k)
    def sauer_exponential(p: Proof) -> Lemma:
        """Sauer's sum is at most (en/k)ᵏ"""
        return (
            p.calc(S(n, k))
            .le(exp(log(1 + 1 / (n / k)) * n) * (n / k) ** k, by=sauer.chernoff.at(x=n / k, h=k))
            .le(exp(k) * (n / k) ** k, by=log(1 + 1 / (n / k)) * n <= k)
            .eq((exp(1) * n / k) ** k)
        )

    @tagged
    @theorem("binomial.exponential", CHOSEN <= (exp(1) * n / k) ** k)
    def by_exponential(p: Proof) -> list[Lemma]:
        """So is C(n, k)"""
        return [within_start, sauer_exponential]


chance, last = variable("p", meaning="a chance"), variable("last", k.sort)
MASS, MEAN = binomial(n, i) * chance**i * (1 - chance) ** (n - i), n * chance
_SOME, _LOWER, _UPPER = total(MASS, i, m, last), total(MASS, i, 0, k), total(MASS, i, k, n)
_BEYOND = forall(i, implies((m <= i) & (i <= last), s * c <= s * i))

with section(given=[0 <= chance, chance <= 1, n >= 1]):

    @theorem(
        "binomial.chernoff",
        (_SOME <= exp(n * (chance * s + s**2 / 8) - s * c))
        & (_SOME <= exp(MEAN * (exp(s) - 1) - s * c)),
        given=[0 <= m, m <= last + 1, last <= n, _BEYOND],
    )
    def chernoff(p: Proof) -> None:
        """Chernoff's bound on the masses beyond c"""
        tilted, mean = MASS * exp(s * i), 1 - chance + chance * exp(s)
        q = p.supposing(0 <= i, i <= n)
        signs = [q.have(MASS >= 0), q.have(tilted >= 0)]
        p.have(mean > 0)
        whole = (
            p.calc(exp(s * c) * _SOME)
            .le(total(tilted, i, m, last), by=[signs[0], _BEYOND])
            .le(
                total(tilted, i, 0, n),
                by=[sum_part.at(F=function(i, tilted), m=0, first=m), signs[1]],
            )
            .eq(mean**n)
            .eq(exp(n * log(mean)))
        )
        for exponent, why in ((chance * s + s**2 / 8, two_points), (chance * (exp(s) - 1), ())):
            p.have(log(mean) <= exponent, by=why)
            bound = (
                p.calc(exp(s * c) * _SOME).le(exp(n * log(mean)), by=whole).le(exp(n * exponent))
            )
            p.have(_SOME <= exp(n * exponent - s * c), by=bound)

    with section(given=[0 <= k, k <= MEAN]):

        @tagged
        @theorem("binomial.lower_tail", _LOWER <= exp(-2 * (MEAN - k) ** 2 / n))
        def lower_tail(p: Proof) -> None:
            """Hoeffding's bound on the lower tail"""
            p.have((k <= n) & (4 * (k - MEAN) / n <= 0))
            p.use(chernoff.at(m=0, last=k, c=k, s=4 * (k - MEAN) / n))

        @tagged
        @theorem(
            "binomial.lower_relative",
            _LOWER <= exp(-((MEAN - k) ** 2) / (2 * MEAN)),
            given=chance > 0,
        )
        def lower_relative(p: Proof) -> None:
            """Chernoff's relative bound on the lower tail"""
            gap = (MEAN - k) / MEAN
            p.have((k <= n) & (gap >= 0))
            p.use(chernoff.at(m=0, last=k, c=k, s=-gap))
            p.have(
                MEAN * (exp(-gap) - 1) - -gap * k <= -((MEAN - k) ** 2) / (2 * MEAN),
                by=exp_quadratic.at(x=gap),
            )

    with section(given=[MEAN <= k, k <= n + 1]):

        @tagged
        @theorem("binomial.upper_tail", _UPPER <= exp(-2 * (k - MEAN) ** 2 / n))
        def upper_tail(p: Proof) -> None:
            """Hoeffding's bound on the upper tail"""
            p.have((k >= 0) & (4 * (k - MEAN) / n >= 0))
            p.use(chernoff.at(m=k, last=n, c=k, s=4 * (k - MEAN) / n))

        @tagged
        @theorem(
            "binomial.upper_relative",
            _UPPER <= exp(-((k - MEAN) ** 2) / (k + MEAN)),
            given=chance > 0,
        )
        def upper_relative(p: Proof) -> None:
            """Chernoff's relative bound on the upper tail"""
            ratio = k / MEAN
            p.have((k >= 0) & (ratio >= 1) & (log(ratio) >= 0))
            p.use(chernoff.at(m=k, last=n, c=k, s=log(ratio)))
            steep = p.lemma(log(x) >= 2 * (x - 1) / (x + 1), given=[x >= 1]).at(x=ratio)
            exponent = MEAN * (exp(log(ratio)) - 1) - log(ratio) * k
            p.have(exponent <= -((k - MEAN) ** 2) / (k + MEAN), by=steep)
