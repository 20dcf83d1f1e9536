"""How close the weighted risk is to normal, with an error that shrinks with α."""

from vcforget.derivations import cited
from vcforget.derivations.general import x, y
from vcforget.derivations.paper import lyapunov, variance, weights
from vcforget.derivations.paper.derived import CUBES, SQUARES, VARIANCE, p_, variance_factor
from vcforget.derivations.setting import (
    HALF,
    RATE,
    TYPICAL,
    E,
    Pr,
    R,
    R_emp,
    alpha,
    alpha_0,
    empirical_risk,
    errs,
    i,
    j,
    n,
    omega,
    one_sample,
    risk,
    theorem,
    w,
    weight,
    z,
)
from vcforget.proofs import (
    INTEGER,
    MEMBER,
    Lemma,
    Proof,
    Term,
    all_of,
    define,
    eq,
    exists,
    forall,
    function,
    implies,
    indicator,
    normal_tail,
    rules,
    series,
    sqrt,
    substitute,
    total,
    variable,
    variables,
)

SMALL = (alpha > 0, alpha <= alpha_0, alpha_0 <= lyapunov.SMALL, p_ > 0, p_ < 1)
ERROR = cited.BERRY_ESSEEN_CONSTANT * sqrt(alpha_0) * lyapunov.skew(p_)
LOW, HIGH = normal_tail(x) - ERROR, normal_tail(x) + ERROR
_EXAMPLE = TYPICAL.at({alpha_0: lyapunov.SMALL, p_: HALF, x: 1, y: 0})


def deviation() -> Term:
    """The standard deviation of the weighted risk, for a risk p."""
    return sqrt(p_ * (1 - p_) * variance_factor())


def is_low(estimate: Term = R_emp) -> Term:
    """The weighted risk is x standard deviations or more below p."""
    return estimate <= p_ - x * deviation()


@theorem(
    "normal.approximation",
    title="The normal approximation, with one error for every α up to α₀",
    given=[*SMALL, eq(R, p_)],
    claim=lambda: (LOW <= Pr(is_low())) & (Pr(is_low()) <= HIGH),
    example=_EXAMPLE,
)
def approximation(p: Proof) -> None:
    g, spread, mean = function(z, -variance.CENTRED(z)), sqrt(VARIANCE), one_sample.E
    for known in (weights.squares, weights.cubes, variance.one_loss, lyapunov.bound):
        p.use(known)
    p.have(eq(mean(g(z)), -mean(variance.CENTRED(z))))
    p.have(eq(mean(g(z) ** 2), mean(variance.CENTRED(z) ** 2)))
    third = p.have(eq(mean(abs(g(z)) ** 3), variance.THIRD_MOMENT))
    same = p.have(eq(spread, deviation()), by=variance.variance)
    p.have(spread > 0, by=same)
    p.have(eq(spread**2, SQUARES * mean(g(z) ** 2)), by=[same, variance.one_loss, weights.squares])
    whole, share = series(weight(i) * g(omega(i)), i), lyapunov.ratio_of_weights()
    flipped = p.calc(whole).eq(-variance.CENTRED_SERIES).eq(R - R_emp, by=variance.centred)
    event = p.have(eq(Pr(is_low()), Pr(whole >= x * spread)), by=[flipped, same])
    top = p.have(eq(lyapunov.THIRD_MOMENTS, CUBES * variance.THIRD_MOMENT))
    p.have((sqrt(alpha) <= sqrt(alpha_0)) & (lyapunov.skew(p_) > 0))
    constant = cited.BERRY_ESSEEN_CONSTANT
    (
        p.calc(abs(Pr(is_low()) - normal_tail(x)))
        .eq(abs(Pr(whole >= x * spread) - normal_tail(x)), by=event)
        .le(constant * (CUBES * mean(abs(g(z)) ** 3) / spread**3), by=cited.berry_esseen)
        .eq(constant * (lyapunov.skew(p_) * share), by=[top, third, lyapunov.ratio])
        .le(ERROR, by=share <= sqrt(alpha_0))
    )


member = variable("member", (INTEGER, MEMBER), "a list of classifiers")
N = variable("N", INTEGER, "the length of that list")
low, high = variables("low high")
_among = function(n, j, all_of(0 <= j, j <= n - 1))
_lucky = define(
    "lucky", function(j, empirical_risk(member(j)) <= y), "member j's R_emp is at most y"
)
_any_of = function(n, exists(j, _among(n, j) & _lucky(j)))
_TOGETHER = one_sample.Pr(errs(member(j), z) & errs(member(n), z))
_WITH_EARLIER = forall(j, implies(_among(n, j), _TOGETHER <= risk(member(j)) * risk(member(n))))
UNCORRELATED = forall(n, implies(_among(N, n), _WITH_EARLIER))
_CHANCES = forall(j, implies(_among(N, j), (low <= Pr(_lucky(j))) & (Pr(_lucky(j)) <= high)))
bonferroni = function(N, low, high, N * low * (1 - (N - 1) * high / 2))


@theorem(
    "normal.bonferroni",
    title="Members whose mistakes are not positively correlated are seldom lucky together",
    given=[*RATE, UNCORRELATED, _CHANCES, N >= 0, N * high <= 1, high >= 0],
    claim=Pr(_any_of(N)) >= bonferroni(N, low, high),
    example=_EXAMPLE.at({N: 0, low: 0, high: 0}),
)
def some_member(p: Proof) -> Lemma:
    q, new, both = p.supposing(n >= 0, n + 1 <= N), Pr(_lucky(n)), _lucky(j) & _lucky(n)
    overlaps = total(indicator(both), j, 0, n - 1)
    r = q.supposing(_any_of(n))
    r.obtain(j, by=_any_of(n))
    earlier = r.have(_any_of(n + 1) & (overlaps >= indicator(_lucky(n))), by=rules.sum_term.at(k=j))
    latest = q.supposing(_lucky(n)).have(_any_of(n + 1), choosing={j: n})
    grows = q.have(
        Pr(_any_of(n + 1)) >= Pr(_any_of(n)) + new - E(overlaps),
        by=[earlier, latest, overlaps >= 0],
    )
    pair = cited.lehmann.at(a=weight, first=errs(member(j)), second=errs(member(n)), x=y)
    r = q.supposing(_among(n, j))
    rare = (
        r.calc(Pr(both))
        .le(Pr(_lucky(j)) * new, by=[pair, UNCORRELATED])
        .le(high * new, by=_CHANCES)
    )
    overlap = (
        q.calc(E(overlaps))
        .eq(total(Pr(both), j, 0, n - 1), by=rules.expectation_sum)
        .le(total(high * new, j, 0, n - 1), by=rare)
        .eq(n * (high * new))
    )
    enough = function(n, Pr(_any_of(n)) >= bonferroni(n, low, high))
    step = q.supposing(enough(n)).have(enough(n + 1), by=[grows, overlap, _CHANCES, n * high <= 1])
    return p.induction(implies(n <= N, enough(n)), on=n, start=0, step=step)


EQUAL_RISKS = forall(j, implies(_among(N, j), eq(risk(member(j)), p_)))


@theorem(
    "normal.family",
    title="The chance that some one of N such members with risk p looks that much better",
    given=[*SMALL, EQUAL_RISKS, UNCORRELATED, N >= 0, N * HIGH <= 1, HIGH >= 0],
    claim=lambda: Pr(exists(w, eq(R, p_) & is_low())) >= bonferroni(N, LOW, HIGH),
    example=_EXAMPLE.at({N: 1}),
)
def family(p: Proof) -> Lemma:
    level, some = p_ - x * deviation(), exists(w, eq(R, p_) & is_low())
    in_list = substitute(_any_of(N), {y: level})
    each = p.supposing(_among(N, j)).use(approximation.at(w=member(j)), by=EQUAL_RISKS)
    found = p.have(implies(in_list, some), by=EQUAL_RISKS, choosing={w: member(j)})
    return (
        p.calc(Pr(some))
        .ge(Pr(in_list), by=found)
        .ge(bonferroni(N, LOW, HIGH), by=[some_member, each])
    )
