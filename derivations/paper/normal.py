"""How close the weighted risk is to normal, with an error that shrinks with α."""

from vcforget.derivations import cited
from vcforget.derivations.paper import lyapunov, variance, weights
from vcforget.derivations.setting import (
    HALF,
    RATE,
    SAMPLES,
    TYPICAL,
    P,
    R,
    alpha,
    alpha_0,
    chance,
    empirical_risk,
    errs,
    i,
    j,
    mean,
    n,
    omega,
    risk,
    theorem,
    w,
    weight,
    z,
)
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    all_of,
    eq,
    exists,
    expect,
    forall,
    function,
    implies,
    indicator,
    normal_tail,
    series,
    sqrt,
    total,
)
from vcforget.kernel.sorts import INT, MEMBER
from vcforget.kernel.terms import Operand, Term, substitute, variable
from vcforget.syntax.matching import replace
from vcforget.tactics.context import introduce
from vcforget.tactics.functional_lemmas import sum_constant, sum_term
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.proof import Proof, in_isolation, instance, termwise

x, y, p_ = map(variable, "xyp")
SMALL = (alpha > 0, alpha <= alpha_0, alpha_0 <= lyapunov.SMALL, p_ > 0, p_ < 1)
ERROR = cited.BERRY_ESSEEN_CONSTANT * sqrt(alpha_0) * replace(lyapunov.SKEW, R, p_)
LOW, HIGH = normal_tail(x) - ERROR, normal_tail(x) + ERROR
_EXAMPLE = TYPICAL.but({alpha_0: lyapunov.SMALL, p_: HALF, x: 1, y: 0})


def deviation() -> Term:
    """The standard deviation of the weighted risk, for a risk p."""
    return sqrt(p_ * (1 - p_) * weights.variance_factor())


def is_low(member: Term = w) -> Term:
    """The weighted risk is x standard deviations or more below p."""
    return empirical_risk(member) <= p_ - x * deviation()


@theorem(
    "normal.approximation",
    "The normal approximation, with one error for every α up to α₀",
    given=[*SMALL, eq(R, p_)],
    claim=lambda: (LOW <= chance(is_low())) & (chance(is_low()) <= HIGH),
    example=_EXAMPLE,
)
def approximation(p: Proof) -> list[Fact]:
    p.keep(weights.squares(), weights.cubes())
    negated, spread = function(z, -variance.CENTRED(z)), sqrt(variance.VARIANCE)
    moments = [
        p.have(eq(expect(P, z, negated(z)), -expect(P, z, variance.CENTRED(z))), by=termwise),
        p.have(
            eq(expect(P, z, negated(z) ** 2), expect(P, z, variance.CENTRED(z) ** 2)), by=termwise
        ),
        p.have(eq(expect(P, z, abs(negated(z)) ** 3), lyapunov.THIRD_MOMENT), by=termwise),
        variance.one_loss(),
    ]
    same = p.have(eq(spread, deviation()), variance.variance())
    root = p.have(
        (deviation() > 0) & eq(deviation() ** 2, weights.variance_factor() * (p_ * (1 - p_)))
    )
    rule = cited.berry_esseen(a=function(i, weight(i)), g=negated, s=spread)
    close = p.use(rule, *moments, same, root, weights.squares())
    whole = series(weight(i) * negated(omega(i)), i)
    flipped = p.have(eq(whole, -variance.DEVIATION), by=termwise)
    event = p.have(
        eq(chance(whole >= x * spread), chance(is_low())),
        flipped,
        variance.centred(),
        same,
        by=termwise,
    )
    top = p.have(eq(lyapunov.RATIO.args[0], weights.CUBES * lyapunov.THIRD_MOMENT), by=termwise)
    skew = replace(lyapunov.SKEW, R, p_)
    ratio = p.have(
        eq(close.claim.args[1], cited.BERRY_ESSEEN_CONSTANT * (skew * lyapunov.ratio_of_weights())),
        top,
        moments[2],
        lyapunov.ratio(),
    )
    sizes = p.have(
        (lyapunov.ratio_of_weights() <= sqrt(alpha_0)) & (skew > 0),
        p.use(lyapunov.bound()),
        p.have(sqrt(alpha) <= sqrt(alpha_0)),
    )
    return [close, event, p.have(close.claim.args[1] <= ERROR, ratio, sizes, by=in_isolation)]


member, N = variable("member", (INT, MEMBER)), variable("N", INT)
low, high = variable("low"), variable("high")


def _among(count: Operand, index: Term = j) -> Term:
    return all_of(0 <= index, index <= count - 1)


def _is_below(index: Term) -> Term:
    return empirical_risk(member(index)) <= y


_together = expect(P, z, indicator(errs(member(j), z) & errs(member(n), z)))
UNCORRELATED = forall(
    n,
    implies(
        _among(N, n), forall(j, implies(_among(n), _together <= risk(member(j)) * risk(member(n))))
    ),
)
_CHANCES = forall(
    j, implies(_among(N), (low <= chance(_is_below(j))) & (chance(_is_below(j)) <= high))
)


def _any_of(count: Term) -> Term:
    return exists(j, _among(count) & _is_below(j))


def bonferroni(count: Term, low: Term, high: Term) -> Term:
    return count * low * (1 - (count - 1) * high / 2)


@theorem(
    "normal.bonferroni",
    "Members whose mistakes are not positively correlated are seldom lucky together",
    given=[*RATE, UNCORRELATED, _CHANCES, N >= 0, N * high <= 1, high >= 0],
    claim=chance(_any_of(N)) >= bonferroni(N, low, high),
    example=_EXAMPLE.but({N: 0, low: 0, high: 0}),
)
def some_member(p: Proof) -> Fact:
    claim = function(n, implies(n <= N, chance(_any_of(n)) >= bonferroni(n, low, high)))
    q, new = p.supposing(n >= 0, n + 1 <= N), chance(_is_below(n))
    both = function(j, indicator(_is_below(j) & _is_below(n)))
    overlaps = total(both(j), j, 0, n - 1)
    r = q.supposing(_any_of(n))
    r.take(_any_of(n), j)
    earlier = _any_of(n + 1) & (overlaps >= indicator(_is_below(n)))
    earlier_fact = r.conclude(
        r.have(earlier, introduce(_any_of(n + 1), j), sum_term(F=both, m=0, n=n - 1, k=j))
    )
    counted = [earlier_fact, introduce(_any_of(n + 1), n), q.have(overlaps >= 0, by=termwise)]
    grows = q.have(
        chance(_any_of(n + 1)) >= chance(_any_of(n)) + new - mean(overlaps), *counted, by=termwise
    )
    r = q.supposing(_among(n))
    pair = cited.lehmann(
        a=function(i, weight(i)), first=errs(member(j)), second=errs(member(n)), x=y, y=y
    )
    apart = r.use(
        pair, instance(r.have(UNCORRELATED.args[0](n).args[1], instance(UNCORRELATED, n)), j)
    )
    sizes = r.have((chance(_is_below(j)) <= high) & (new >= 0), instance(_CHANCES, j))
    rare = r.have(mean(both(j)) <= high * new, apart, sizes, by=in_isolation)
    overlap = (
        q.calc(mean(overlaps))
        .eq(
            total(mean(both(j)), j, 0, n - 1),
            axiom(
                "expectation_sum",
                law=SAMPLES,
                T=function(j, function(omega, both(j))),
                m=0,
                n=n - 1,
            ),
        )
        .le(total(high * new, j, 0, n - 1), rare, by=termwise)
        .eq(n * (high * new), sum_constant(m=0, n=n - 1, c=high * new))
    ).fact
    r = q.supposing(claim(n).args[1])
    known = r.have(all_of(claim(n).args[1], new >= low, n * high <= 1), instance(_CHANCES, n))
    step = r.have(claim(n + 1).args[1], grows, overlap, known, by=in_isolation)
    step = p.supposing(n >= 0, claim(n)).have(claim(n + 1), step)
    return at(p.induction(claim(n), n, 0, p.have(claim(0)), step), n=N)


EQUAL_RISKS = forall(j, implies(_among(N), eq(risk(member(j)), p_)))


@theorem(
    "normal.family",
    "The chance that some one of N such members with risk p looks that much better",
    given=[*SMALL, EQUAL_RISKS, UNCORRELATED, N >= 0, N * HIGH <= 1, HIGH >= 0],
    claim=lambda: chance(exists(w, eq(R, p_) & is_low())) >= bonferroni(N, LOW, HIGH),
    example=_EXAMPLE.but({N: 1}),
)
def family(p: Proof) -> list[Fact]:
    level = is_low().args[1]
    each = p.supposing(_among(N)).use(approximation(w=member(j)), instance(EQUAL_RISKS, j))
    several = p.use(some_member(y=level, low=LOW, high=HIGH), each)
    listed, some = substitute(_any_of(N), {y: level}), exists(w, eq(R, p_) & is_low())
    q = p.supposing(listed)
    q.take(listed, j)
    found = q.conclude(q.have(some, introduce(some, member(j)), instance(EQUAL_RISKS, j)))
    return [several, p.have(chance(listed) <= chance(some), found, by=termwise)]
