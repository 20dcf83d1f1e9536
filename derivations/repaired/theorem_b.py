"""Theorem B, which repairs Theorem 2: a bound that is tighter where the weighted risk is small."""

from vcforget.derivations import lemmas
from vcforget.derivations.cited import STAND_IN
from vcforget.derivations.general import (
    CELLS,
    EXAMPLE,
    RECENT,
    SHORTFALL,
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    L,
    N,
    R_bar,
    R_emp,
    a,
    cell_loss,
    chance_that_some_member,
    head,
    k,
    over_choices,
    risk_at,
    row_mean,
    row_sum,
    s,
    t,
    theorem,
    x,
    y,
)
from vcforget.derivations.paper import solving
from vcforget.derivations.repaired import arrays, ghosts, tails
from vcforget.derivations.repaired.any_loss import ZERO_ONE, Loss
from vcforget.derivations.repaired.ghosts import ROWS, SMOOTHED, on_array, on_samples, process
from vcforget.derivations.repaired.theorem_a import shifted
from vcforget.derivations.setting import CONFIDENCE, delta, growth, i, loss, n, omega, r_emp, w
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    eq,
    exists,
    exp,
    forall,
    function,
    implies,
    indicator,
    log,
    maximum,
    sqrt,
)
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.syntax.matching import replace
from vcforget.tactics.functional_lemmas import sum_constant, sum_term
from vcforget.tactics.lemmas import at, axiom, exp_order, exp_tangent
from vcforget.tactics.proof import Proof, in_isolation, instance, termwise

level, theta, d, q_ = map(variable, ["ell", "theta", "d", "q"])
_EXAMPLE = EXAMPLE.but({level: 1, theta: 1, d: 0, q_: 1})
SQUARED, ZERO = function(i, a(i) ** 2), function(i, 0)
# The best θ if d is just at the threshold. Where q is 0, any will do.
TUNED = sqrt(2 * level / (abs(q_) + indicator(eq(q_, 0))))
MAJORANT = exp(TUNED * d - (TUNED**2 * q_ / 2 + level))


@theorem(
    "relative.majorant",
    "One exponential lies above the linear forms for every θ at once",
    given=[level >= 1, theta > 0, q_ >= 0, (q_ > 0) | (d <= 0)],
    claim=1 - level + (theta * d - theta**2 * q_ / 2) <= MAJORANT,
    note="So no factor e is paid for choosing θ after seeing the data.",
    example=_EXAMPLE,
)
def majorant(p: Proof) -> list[Fact]:
    left, exponent = majorant.statement.claim.args[0], MAJORANT.args[0]
    halves = [
        axiom("exp_sum", x=x / 2, y=x / 2),
        exp_tangent(x=x / 2),
        axiom("exp_positive", x=x / 2),
    ]
    lemma = p.apart(level >= 1, y > 0)
    square = lemma.have(eq(exp(x), exp(x / 2) * exp(x / 2)), halves[0])
    plain = lemma.have(1 + y * x - level * (y - 1) ** 2 <= exp(x), square, *halves[1:])
    q = p.supposing(q_ > 0)
    tuned = q.have((TUNED > 0) & eq(TUNED**2 * q_, 2 * level))
    scaled = at(plain, x=exponent, y=theta / TUNED)
    rewritten = p.apart(s > 0, theta > 0, eq(s**2 * q_, 2 * level))
    same = rewritten.have(replace(eq(left, scaled.claim.args[0]) & (theta / TUNED > 0), TUNED, s))
    spread = q.have(left <= MAJORANT, scaled, at(same, s=TUNED), tuned)
    flat = p.supposing(q_ <= 0).have(left <= 0)
    return [spread, flat, axiom("exp_positive", x=exponent)]


GAP, SIZE = process(a), on_array(SQUARED, ZERO)
_NOT_NEGATIVE = forall(i, a(i) >= 0)
_MEAN = row_mean(cell_loss())
_MASS = head(a(i) ** 2 * _MEAN)
PSI = substitute(MAJORANT, {d: GAP, q_: _MASS})


@theorem(
    "relative.degenerate",
    "A member that makes no weighted mistake on the array falls short of nothing",
    given=[*ROWS, _NOT_NEGATIVE],
    claim=(_MASS >= 0) & ((_MASS > 0) | (GAP <= 0)) & eq(SIZE, _MASS),
)
def degenerate(p: Proof) -> list[Fact]:
    added = p.have(row_sum(cell_loss()) >= 0, by=termwise)
    mean = p.have((_MEAN >= 0) & (a(i) >= 0), added)
    terms = function(i, a(i) ** 2 * _MEAN)
    each = p.use(sum_term(F=terms, m=0, n=n - 1, k=i), p.have(terms(i) >= 0, mean, by=in_isolation))
    q = p.supposing(_MASS <= 0)
    r = q.supposing(*RECENT)
    none = r.have(GAP.args[0](i) <= 0, r.have(terms(i) <= 0, each), mean, by=in_isolation)
    return [each, q.have(GAP <= 0, none, by=termwise), p.have(eq(SIZE, _MASS), by=termwise)]


@theorem(
    "relative.member",
    "That exponential has a small mean on every array",
    given=[*ROWS, _NOT_NEGATIVE, level >= 1],
    claim=over_choices(PSI) <= exp(-level),
    example=_EXAMPLE,
)
def member(p: Proof) -> list[Fact]:
    q = p.supposing(s >= 0)
    general = q.use(arrays.relative(F=arrays.LOSSES, u=function(i, s * a(i))))
    claim = over_choices(exp(s * GAP)) <= exp(s**2 * _MASS / 2)
    for_any_s = q.have(claim, general, *arrays.same_exponents(q, general, claim))
    tuned = substitute(TUNED, {q_: _MASS})
    return [at(shifted(q, for_any_s, s**2 * _MASS / 2 + level), s=tuned), p.have(tuned >= 0)]


REAL_GAP, REAL_MASS = on_samples(a, a), head(a(i) ** 2 * SMOOTHED)
FALLS_SHORT = (REAL_GAP > 0) & (REAL_GAP**2 > 2 * level * REAL_MASS)


@theorem(
    "repaired.relative_sum",
    "The relative deviation of the whole class on the latest n samples",
    given=[*ROWS, _NOT_NEGATIVE, level >= 1, CELLS <= N, growth(N) <= exp(L)],
    claim=chance_that_some_member(FALLS_SHORT) <= exp(L - level),
    example=_EXAMPLE,
)
def relative_sum(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    best = 2 * level / under(REAL_GAP)
    of_mean, of_pick = (
        function(i, theta * a(i) - theta**2 * a(i) ** 2 / 2),
        function(i, theta * a(i)),
    )
    on_ghosts = p.have(
        eq(on_array(of_mean, of_pick), theta * GAP - theta**2 * _MASS / 2), by=termwise
    )
    on_real = p.have(
        under(eq(on_samples(of_mean, of_pick), theta * REAL_GAP - theta**2 * REAL_MASS / 2)),
        by=termwise,
    )
    below = p.supposing(theta > 0).have(
        1 - level + on_array(of_mean, of_pick) <= PSI,
        majorant(d=GAP, q=_MASS),
        degenerate(),
        on_ghosts,
    )
    form = substitute(of_mean, {theta: best}), substitute(of_pick, {theta: best})
    below = p.supposing(under(REAL_GAP) > 0).use(at(below, theta=best))

    def above(q: Proof) -> Fact:
        at_best = at(on_real, theta=best)
        return q.have(at_best.claim.args[0] >= level, at_best)

    masses = [p.use(degenerate(w=each)) for each in (w, STAND_IN)]
    on_every_array = arrays.over_patterns(
        p, PSI, p.use(member()), [(a, a), (SQUARED, ZERO)], *masses
    )
    rare = ghosts.by_ghosts(p, under, under(FALLS_SHORT), form, below, above, on_every_array)
    return [rare, axiom("exp_sum", x=L, y=-level)]


m, largest, v = variable("m", INT), variable("a_max"), tails.v  # m ghosts for each lag
EVEN = function(i, m)
SCALE = 2 * level * (m + 1) * (m * v + largest) / m**2
SIZES = (
    SQUARES_WITHIN_V[0],
    forall(i, implies(i >= 0, a(i) <= largest)),
    forall(w, tails.WEIGHTED_SQUARES <= v * R_bar),
    *(largest > 0, v >= 0, m >= 1, n >= 0, TAIL <= t),
)
_SIZED = _EXAMPLE.but({m: 1, largest: 1, v: 1})


def bound(scale: Term = SCALE, estimate: Term = R_emp) -> Term:
    """The larger root of the quadratic that (18) led to."""
    return substitute(solving.quadratic_root(), {solving.B: scale, r_emp: estimate + t})


@theorem(
    "repaired.averages",
    "The weighted risks are not negative",
    given=WEIGHTS,
    claim=forall(omega, forall(w, (R_emp >= 0) & (R_bar >= 0))),
)
def averages(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    return p.have(under[averages].statement.claim, by=termwise)


@theorem(
    "relative.quadratic",
    "A member that breaks the bound falls short on the latest n samples",
    given=[*WEIGHTS, *SIZES, level >= 1],
    claim=lambda: implies(R_bar > bound(), substitute(FALLS_SHORT, {k: EVEN})),
    example=_SIZED,
)
def quadratic(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    gap, mass, short = (
        substitute(under(part), {k: EVEN}) for part in (REAL_GAP, REAL_MASS, FALLS_SHORT)
    )
    risk, average, estimate = under(risk_at(i)), under(R_bar), under(R_emp)
    recent, past, seen = (
        head(a(i) * under(SHORTFALL)),
        head(a(i) * risk),
        head(a(i) * under(loss(w, omega(i)))),
    )
    squares = head(a(i) ** 2 * risk)
    signs = p.have(
        (t >= 0) & (estimate >= 0) & (average >= 0) & (SCALE > 0),
        lemmas.partial_sum(F=a),
        instance(under[averages](), omega, w),
    )
    p.keep(signs)
    q = p.supposing(average > bound(SCALE, estimate))
    inverted = solving.inversion(B=SCALE, R_emp=estimate + t, R=average)
    large = q.have(recent > sqrt(SCALE * average), inverted, under[tails.cutoff](), signs)
    sums = [
        p.have(eq(gap, m * recent / (m + 1)), by=termwise),
        p.have(eq(recent, past - seen), by=termwise),
        p.have(mass <= (m * squares + largest * seen) / (m + 1), by=termwise),
        p.have(past <= average, lemmas.partial_sum(F=function(i, a(i) * risk))),
        p.have(
            squares <= v * average,
            lemmas.partial_sum(F=function(i, a(i) ** 2 * risk)),
            instance(under(SIZES[2]), w),
        ),
    ]
    positive = q.have((recent > 0) & (recent**2 > SCALE * average), large, signs, by=in_isolation)
    ranges = q.have(
        (m >= 1) & (largest > 0) & (level >= 1) & (seen <= average), positive, sums[1], sums[3]
    )
    small = q.have(
        mass <= (m * v + largest) * average / (m + 1), sums[2], sums[4], ranges, by=in_isolation
    )
    return [q.have(short, positive, small, sums[0], ranges, by=in_isolation)]


LEVEL = maximum(1, L - log(delta))
B = substitute(SCALE, {level: LEVEL})


@theorem(
    "repaired.theorem_b",
    "Theorem B for any weights, in the shape of (8)",
    given=[*WEIGHTS, *SIZES, growth((m + 1) * n) <= exp(L), *CONFIDENCE],
    claim=lambda: chance_that_some_member(R_bar > bound(B)) <= delta,
    note="v is at most the largest weight, and is V if the samples have one distribution. "
    "n and m must be fixed before the data are seen.",
    example=_SIZED,
)
def theorem_b(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    p.keep(p.use(under[averages]()), p.have((t >= 0) & (B > 0), lemmas.partial_sum(F=a)))
    cells = p.have(head(m + 1) <= (m + 1) * n, sum_constant(m=0, n=n - 1, c=m + 1))
    rare = p.use(under[relative_sum](k=EVEN, N=(m + 1) * n, ell=LEVEL), cells)
    short = exists(w, substitute(under(FALLS_SHORT), {k: EVEN, level: LEVEL}))
    breaks = under(R_bar > bound(B))
    follows = p.for_some(exists(w, breaks), short, under[quadratic](ell=LEVEL))
    return (
        p.calc(chance_that_some_member(breaks))
        .le(rare.claim.args[0], follows, by=termwise)
        .le(delta, rare, exp_order(x=L - LEVEL, y=log(delta)), axiom("exp_log", x=delta))
    ).fact
