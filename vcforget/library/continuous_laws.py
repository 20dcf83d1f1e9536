"""Laws with a density: `uniform_moments`, `exponential_moments` and `normal_moments`.

The mean of a function of such a variable is an integral: `uniform_mean` and so on.
"""

from vcforget.library.discrete_laws import g, has_law, moments, mu
from vcforget.library.means import X, dominated, same_mean
from vcforget.library.moments import moment_about
from vcforget.library.symbols import E, Pr, always, c, finite, n, of_z, one, s, t, x, z
from vcforget.library.windows import has_limit, window, window_bound, window_limit
from vcforget.proofs import (
    PI,
    TRUE,
    Lemma,
    Proof,
    Term,
    all_of,
    bounded,
    eq,
    exp,
    forall,
    function,
    implies,
    indicator,
    integral,
    ne,
    normal_tail,
    number,
    rules,
    section,
    sqrt,
    tagged,
    theorem,
    variables,
)

a, b, rate, sd = variables("a b lambda sigma")
_VALUE, _GROWTH = g(X(z)), exp(s * X(z))
_NOTHING = {g: function(x, 0), c: 0}


def _between(low: Term, high: Term, body: Term | int) -> Term:
    return indicator((low <= X(z)) & (X(z) <= high)) * body


def _integrated(p: Proof, rule: Lemma, low: Term, high: Term, curve: Term, part: Term) -> None:
    """That the mean of `part`, which is the curve at X on a range, is an integral."""
    p.use(same_mean.at(X=of_z(part), Y=of_z(_between(low, high, curve(X(z))))))
    p.use(rule.at(g=curve, low=low, high=high))


def _chances(below: Term, above: Term) -> Term:
    lower = [eq(Pr(event), below) for event in (X(z) <= x, X(z) < x)]
    return all_of(*lower, *(eq(Pr(event), above) for event in (X(z) >= x, X(z) > x)))


def _by_complements(p: Proof, density: Lemma, meaning: Lemma, below: Term) -> Lemma:
    """All four chances from that of x or less, since x itself has none."""
    p.have(eq(Pr(X(z) <= x), below), by=meaning)
    at_x = E(_between(x, x, 1))
    p.have(eq(at_x, 0), by=p.use(density.at(g=function(t, 1), low=x, high=x)))
    p.have(eq(Pr(X(z) < x), Pr(X(z) <= x) - at_x))
    p.have(eq(Pr(X(z) > x), 1 - Pr(X(z) <= x)))
    p.have(eq(Pr(X(z) >= x), 1 - Pr(X(z) < x)))
    return p.have(_chances(below, 1 - below))


window_growth = theorem(
    "window.growth",
    finite(window(x, _GROWTH)),
    title="Where X is bounded, so is its exponential",
    via=[always(abs(window(x, _GROWTH)) <= abs(exp(abs(s) * x)))],
    using=rules.integrable_dominated.at(Y=of_z(exp(abs(s) * x))),
)

_POWERS = all_of(finite(X(z)), *(finite(X(z) ** power) for power in (2, 3, 4)))


@theorem("laws.finite_powers", _POWERS, given=[s > 0, finite(_GROWTH), finite(exp(-s * X(z)))])
def finite_powers(p: Proof) -> None:
    """A generating function that is finite on both sides of 0 makes moments finite"""
    fourth = p.lemma(x**4 <= (4 / s) ** 4 * exp(s * x), given=[s > 0, x >= 0])
    size = (4 / s) ** 4 * (_GROWTH + exp(-s * X(z)))
    sides = [p.supposing(side >= 0).use(fourth.at(x=side)) for side in (X(z), -X(z))]
    dominated(p, X(z) ** 4, size, by=p.have(abs(X(z) ** 4) <= abs(size), by=sides))
    for lower in (X(z), X(z) ** 2, X(z) ** 3):
        dominated(p, lower, 1 + X(z) ** 4)


with section(given=[has_law("uniform", a, b), a < b]):

    @tagged
    @theorem(
        "laws.uniform_chance",
        always((a < X(z)) & (X(z) < b))
        & implies((a <= x) & (x <= b), _chances((x - a) / (b - a), (b - x) / (b - a))),
    )
    def uniform_chance(p: Proof) -> Lemma:
        """The values and chances of a uniform variable"""
        q = p.supposing((a <= x) & (x <= b))
        meaning = p.use(rules.is_uniform)
        return _by_complements(q, rules.uniform_density, meaning, (x - a) / (b - a))

    @tagged
    @theorem(
        "laws.uniform_mean",
        eq(E(_VALUE), c),
        given=[finite(_VALUE), eq(integral(g(x) * (1 / (b - a)), x, a, b), c)],
        example={**_NOTHING, a: 0, b: 1},
    )
    def uniform_mean(p: Proof) -> None:
        """The mean of a function of a uniform variable"""
        p.use(uniform_chance)
        _integrated(p, rules.uniform_density, a, b, g, _VALUE)

    _UNIFORM = (a + b) / 2, (a**2 + a * b + b**2) / 3

    @tagged
    @theorem("laws.uniform", moments(*_UNIFORM))
    def uniform_moments(p: Proof) -> None:
        """The moments of a uniform variable"""
        p.have(bounded(X(z), z), by=p.use(uniform_chance), choosing={"M": abs(a) + abs(b)})
        for body, mean in zip((x, x**2), _UNIFORM, strict=True):
            p.use(uniform_mean.at(g=function(x, body), c=mean))

    _SLOPE = (exp(s * b) - exp(s * a)) / (s * (b - a))

    @tagged
    @theorem("laws.uniform_generating", eq(E(_GROWTH), _SLOPE), given=ne(s, 0))
    def uniform_generating(p: Proof) -> None:
        """The generating function of a uniform variable"""
        p.have(bounded(X(z), z), by=p.use(uniform_chance), choosing={"M": abs(a) + abs(b)})
        p.use(uniform_mean.at(g=function(x, exp(s * x)), c=_SLOPE))


_DECAY = rules.exponential_density.at(rate=rate)


def _decayed(body: Term, high: Term) -> Term:
    return integral(body * (rate * exp(-rate * t)), t, 0, high)


with section(given=[has_law("exponential", rate), rate > 0]):

    @tagged
    @theorem(
        "laws.exponential_chance",
        always(X(z) > 0) & implies(x >= 0, _chances(1 - exp(-rate * x), exp(-rate * x))),
    )
    def exponential_chance(p: Proof) -> Lemma:
        """The values and chances of an exponential variable"""
        meaning = p.use(rules.is_exponential.at(rate=rate))
        p.have(always(X(z) > 0), by=p.have(always(number(0) < X(z))))
        return _by_complements(p.supposing(x >= 0), _DECAY, meaning, 1 - exp(-rate * x))

    @tagged
    @theorem(
        "laws.exponential_mean",
        eq(E(_VALUE), c),
        given=[finite(_VALUE), *has_limit(_decayed(g(t), x), c)],
        example={**_NOTHING, rate: 1},
    )
    def exponential_mean(p: Proof) -> Lemma:
        """The mean of a function of an exponential variable"""
        p.use(exponential_chance)
        q, area = p.supposing(x >= 0), _decayed(g(t), x)
        _integrated(q, _DECAY, number(0), x, g, window(x, _VALUE))
        part = q.have(eq(E(window(x, _VALUE)), area))
        return p.use(window_limit.at(Y=of_z(_VALUE), A=function(x, area), x_0=0), by=part)

    @tagged
    @theorem(
        "laws.exponential_generating",
        finite(_GROWTH) & eq(E(_GROWTH), rate / (rate - s)),
        given=s < rate,
    )
    def exponential_generating(p: Proof) -> None:
        """The generating function of an exponential variable"""
        p.use(exponential_chance)
        q, curve, mean = p.supposing(n >= 0), function(t, exp(s * t)), rate / (rate - s)
        tame = q.use(window_growth.at(x=n))
        _integrated(q, _DECAY, number(0), n, curve, window(n, _GROWTH))
        part = q.calc(E(window(n, _GROWTH))).eq(_decayed(curve(t), n))
        part = part.eq(mean * (1 - exp((s - rate) * n))).le(mean)
        p.use(window_bound.at(Y=of_z(_GROWTH), c=mean), by=[tame, part])
        p.use(exponential_mean.at(g=curve, c=mean))

    @tagged
    @theorem("laws.exponential", moments(1 / rate, 2 / rate**2) & _POWERS)
    def exponential_moments(p: Proof) -> None:
        """The moments of an exponential variable"""
        for sign in (rate / 2, -(rate / 2)):
            p.use(exponential_generating.at(s=sign))
        p.use(finite_powers.at(s=rate / 2))
        for body, mean in ((t, 1 / rate), (t**2, 2 / rate**2)):
            p.use(exponential_mean.at(g=function(t, body), c=mean))


_TAIL = normal_tail((x - mu) / sd)
_BELL = rules.normal_density.at(mean=mu, sd=sd)


def _weighted(body: Term, high: Term) -> Term:
    bell = exp(-((t - mu) ** 2) / (2 * sd**2)) / (sd * sqrt(2 * PI))
    return integral(body * bell, t, -high, high)


with section(given=[has_law("normal", mu, sd), sd > 0]):

    @tagged
    @theorem("laws.normal_chance", _chances(1 - _TAIL, _TAIL))
    def normal_chance(p: Proof) -> Lemma:
        """The chances of a normal variable"""
        return _by_complements(p, _BELL, rules.is_normal.at(mean=mu, sd=sd), 1 - _TAIL)

    @tagged
    @theorem(
        "laws.normal_mean",
        eq(E(_VALUE), c),
        given=[finite(_VALUE), *has_limit(_weighted(g(t), x), c)],
        example={**_NOTHING, mu: 0, sd: 1},
    )
    def normal_mean(p: Proof) -> Lemma:
        """The mean of a function of a normal variable"""
        q, area = p.supposing(x >= 0), _weighted(g(t), x)
        _integrated(q, _BELL, -x, x, g, window(x, _VALUE))
        part = q.have(eq(E(window(x, _VALUE)), area))
        return p.use(window_limit.at(Y=of_z(_VALUE), A=function(x, area), x_0=0), by=part)

    _NORMAL = exp(s * mu + s**2 * sd**2 / 2)

    @tagged
    @theorem("laws.normal_generating", finite(_GROWTH) & eq(E(_GROWTH), _NORMAL))
    def normal_generating(p: Proof) -> None:
        """The generating function of a normal variable"""
        q, curve = p.supposing(n >= 0), function(t, exp(s * t))
        low, high = (normal_tail((end - mu - s * sd**2) / sd) for end in (-n, n))
        tame = q.use(window_growth.at(x=n))
        _integrated(q, _BELL, -n, n, curve, window(n, _GROWTH))
        part = q.calc(E(window(n, _GROWTH))).eq(_weighted(curve(t), n))
        part = part.eq(_NORMAL * (low - high)).le(_NORMAL)
        p.use(window_bound.at(Y=of_z(_GROWTH), c=_NORMAL), by=[tame, part])
        p.use(normal_mean.at(g=curve, c=_NORMAL))

    _STANDARD, _SCORE = {mu: 0, sd: 1}, (X(z) - mu) / sd

    @tagged
    @theorem("laws.standard", Term("is_normal", one.law, of_z(_SCORE), 0, 1))
    def normal_standard(p: Proof) -> Lemma:
        """Its distance from the mean, in standard deviations, is a standard normal variable"""
        edge = mu + sd * x
        below = p.calc(Pr(_SCORE <= x)).eq(Pr(X(z) <= edge))
        below = below.eq(1 - _TAIL.where({x: edge}), by=normal_chance.at(x=edge))
        below = below.eq(1 - _TAIL.where(_STANDARD))
        anywhere = forall(x, implies(TRUE, eq(Pr(_SCORE <= x), 1 - _TAIL.where(_STANDARD))))
        meaning = p.have(always(TRUE) & anywhere, by=below)
        return p.have(p.goal, by=[meaning, rules.is_normal.at(X=of_z(_SCORE), mean=0, sd=1)])

    @tagged
    @theorem("laws.normal", moments(mu, mu**2 + sd**2) & _POWERS)
    def normal_moments(p: Proof) -> None:
        """The moments of a normal variable"""
        for sign in (number(1), -number(1)):
            p.use(normal_generating.at(s=sign))
        p.use(finite_powers.at(s=1))
        p.use(normal_standard)
        p.use(moment_about.at(c=mu))
        p.use(same_mean.at(X=of_z((X(z) - mu) ** 2 / sd**2), Y=of_z(_SCORE**2)))
        for body, mean in ((t, 0), (t**2, 1)):
            p.use(normal_mean.at(_STANDARD, X=of_z(_SCORE), g=function(t, body), c=mean))
        p.have(eq(E(X(z)), mu + sd * E(_SCORE)))
        p.have(eq(E((X(z) - mu) ** 2), sd**2 * E(_SCORE**2)))
        p.have(eq(E(X(z)), mu))
