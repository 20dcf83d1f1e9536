"""Theorem B, which repairs Theorem 2: a bound that is tighter where the weighted risk is small."""

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, eq, exists, exp, forall, function, log, rules, sqrt

from ..arrays import CELLS, ROWS, STAND_IN, cell_loss, k, on_array, picks, process, row_mean
from ..general import RECENT, WEIGHTS, L, N, Pr, a, f, recent_sum, s, t, x, y
from ..paper import solving
from ..setting import growth
from ..symbols import delta, i, n, omega, w
from . import fixed_arrays, ghosts, statements, tails
from .any_loss import ANY_LOSS, SHORTFALL, UNIT_LOSS, R_bar, R_emp, for_f, risk_at, special_case
from .definitions import BELOW_LARGEST, EXAMPLE, largest, level, m, theorem, v
from .fixed_arrays import LOSSES, over_patterns, shifted
from .ghosts import SMOOTHED, majorant_for, on_samples
from .widths import FOR_B, LEVEL, SQUARES_CONVERGE, SQUARES_WITHIN_RISK, bound_b, scale_b

theta, d, q_ = proofs.variables("theta d q")
# The best θ if d is just at the threshold. Where q is 0, any will do.
TUNED = sqrt(2 * level / (abs(q_) + proofs.indicator(eq(q_, 0))))
MAJORANT = exp(TUNED * d - (TUNED**2 * q_ / 2 + level))
_LINEAR = 1 - level + (theta * d - theta**2 * q_ / 2)
proofs.define("tuned", function(q_, TUNED), "the best θ for a mass q")


@theorem(
    "relative.majorant",
    _LINEAR <= MAJORANT,
    given=[level >= 1, theta > 0, q_ >= 0, (q_ > 0) | (d <= 0)],
    example=EXAMPLE.at({theta: 1, d: 0, q_: 1}),
    note="So no factor e is paid for choosing θ after seeing the data.",
)
def majorant(p: Proof) -> list[Lemma]:
    """One exponential lies above the linear forms for every θ at once"""
    parabola = function(x, y, 1 + y * x - level * (y - 1) ** 2)
    halves = [eq(exp(x), exp(x / 2) * exp(x / 2)), rules.exp_tangent.at(x=x / 2)]
    plain = p.lemma(parabola(x, y) <= exp(x), given=[level >= 1, y > 0], by=halves)
    touching = parabola(s * d - (s**2 * q_ / 2 + level), theta / s)
    same = p.lemma(eq(_LINEAR, touching), given=[s > 0, eq(s**2 * q_, 2 * level)])
    q = p.supposing(q_ > 0)
    q.have((TUNED > 0) & eq(TUNED**2 * q_, 2 * level))
    spread = q.calc(_LINEAR).eq(touching.where({s: TUNED}), by=same).le(MAJORANT, by=plain)
    return [spread, p.supposing(q_ <= 0).calc(_LINEAR).le(0).le(MAJORANT)]


SQUARED, ZERO = function(i, a(i) ** 2), function(i, 0)
_NOT_NEGATIVE, _MEAN = forall(i, a(i) >= 0), row_mean(cell_loss(w))
GAP = proofs.define("gap", function(w, process(a)), "D, with the weights as its coefficients")(w)
MASS = proofs.define("mass", function(w, recent_sum(a(i) ** 2 * _MEAN)), "a bound on its variance")(
    w
)
PSI = MAJORANT.where({d: GAP, q_: MASS})


@theorem(
    "relative.degenerate",
    (MASS >= 0) & ((MASS > 0) | (GAP <= 0)) & eq(on_array(SQUARED, ZERO), MASS),
    given=[*ROWS, _NOT_NEGATIVE],
)
def degenerate(p: Proof) -> Lemma:
    """A member that makes no weighted mistake on the array falls short of nothing"""
    q = p.supposing(MASS <= 0)
    none = q.supposing(*RECENT).have(
        a(i) ** 2 * _MEAN <= 0,
        by=rules.sum_term.at(F=function(i, a(i) ** 2 * _MEAN), m=0, n=n - 1, k=i),
    )
    return q.have(GAP <= 0, by=none)


@theorem("relative.member", picks.E(PSI) <= exp(-level), given=[*ROWS, _NOT_NEGATIVE, level >= 1])
def member(p: Proof) -> Lemma:
    """That exponential has a small mean on every array"""
    spread, each = s**2 * MASS / 2, fixed_arrays.relative.at(F=LOSSES, u=function(i, s * a(i)))
    any_s = shifted(p.supposing(s >= 0), s * GAP, spread, spread + level, by=each)
    return any_s.at(s=TUNED.where({q_: MASS}))


REAL_GAP, REAL_MASS = on_samples(a, a), recent_sum(a(i) ** 2 * SMOOTHED)
FALLS_SHORT = (REAL_GAP > 0) & (REAL_GAP**2 > 2 * level * REAL_MASS)


@theorem(
    "loss.relative_sum",
    Pr(exists(w, FALLS_SHORT)) <= exp(L - level),
    given=[*ANY_LOSS, *ROWS, _NOT_NEGATIVE, level >= 1, CELLS <= N, growth(N) <= exp(L)],
)
def relative_sum(p: Proof) -> Lemma:
    """The relative deviation of the whole class on the latest n samples"""
    gap, mass = p.define("real_gap", REAL_GAP), p.define("real_mass", REAL_MASS)
    form = function(i, theta * a(i) - theta**2 * a(i) ** 2 / 2), function(i, theta * a(i))
    on_real = p.have(eq(on_samples(*form), theta * gap - theta**2 * mass / 2))
    below = (
        p.supposing(theta > 0).calc(1 - level + on_array(*form)).le(PSI, by=[majorant, degenerate])
    )
    masses = [p.use(degenerate.at(w=each)) for each in (w, STAND_IN)]
    on_arrays = over_patterns(p, PSI, exp(-level), [(a, a), (SQUARED, ZERO)], [member, *masses])
    best = {theta: 2 * level / gap}
    values = majorant_for((form[0].where(best), form[1].where(best)), 1 - level, PSI)
    reasons = [ghosts.by_majorant.at(values), on_real, below, on_arrays]
    return (
        p.calc(Pr(exists(w, FALLS_SHORT))).le(exp(L) * exp(-level), by=reasons).eq(exp(L - level))
    )


averages = theorem(
    "loss.averages",
    forall(omega, w, (R_emp >= 0) & (R_bar >= 0)),
    given=[*UNIT_LOSS, *WEIGHTS],
    using=tails.risk_in_unit,
    title="The weighted risks are not negative",
)


EVEN, _WITHIN_RISK = {k: function(i, m)}, for_f(SQUARES_WITHIN_RISK)


@theorem(
    "loss.quadratic",
    lambda: proofs.implies(R_bar > bound_b(R_emp, level), FALLS_SHORT.where(EVEN)),
    given=[*UNIT_LOSS, *map(for_f, FOR_B), level >= 1],
)
def quadratic(p: Proof) -> Lemma:
    """A member that breaks the bound falls short on the latest n samples"""
    gap, mass, risk = REAL_GAP.where(EVEN), REAL_MASS.where(EVEN), risk_at(i, w)
    recent = p.define("recent", recent_sum(a(i) * SHORTFALL))
    seen = p.define("seen", recent_sum(a(i) * f(w, omega(i))))
    scale, past, squares = (
        p.define("B", scale_b(level)),
        recent_sum(a(i) * risk),
        recent_sum(a(i) ** 2 * risk),
    )
    p.have((t >= 0) & (scale > 0), by=library.partial_sum.at(F=a))
    p.have((R_emp >= 0) & (R_bar >= 0), by=averages)
    q = p.supposing(R_bar > bound_b(R_emp, level))
    inverted = solving.inversion.at(B=scale, R_emp=R_emp + t, R=R_bar)
    large = q.have(recent > sqrt(scale * R_bar), by=[q.use(inverted), tails.cutoff])
    large = q.have((recent > 0) & (recent**2 > scale * R_bar), by=large)
    few = q.calc(seen).eq(past - recent).le(R_bar, by=[library.partial_sum, large])
    within = q.have(squares <= v * R_bar, by=[library.partial_sum, _WITHIN_RISK])
    small = q.calc(mass).le((m * squares + largest * seen) / (m + 1))
    small = small.le((m * v + largest) * R_bar / (m + 1), by=[few, within])
    short = FALLS_SHORT.where(EVEN)
    return q.have(short, by=[large, small, eq(gap, m * recent / (m + 1))])


@statements.any_b.proof
def any_b(p: Proof) -> Lemma:
    values = {**EVEN, level: LEVEL, N: (m + 1) * n}
    return (
        p.calc(Pr(exists(w, R_bar > bound_b(R_emp))))
        .le(Pr(exists(w, FALLS_SHORT.where(values))), by=quadratic.at(values))
        .le(exp(L - LEVEL), by=relative_sum.at(values))
        .le(exp(log(delta)))
        .eq(delta)
    )


any_squares = theorem(
    "loss.squares_by_largest",
    _WITHIN_RISK.where({v: largest}),
    given=[*UNIT_LOSS, *WEIGHTS, SQUARES_CONVERGE, BELOW_LARGEST],
    using=tails.risk_in_unit,
    title="For Theorem B, v may always be the largest weight",
)
squares_by_largest = special_case(any_squares, "repaired.squares_by_largest")
theorem_b = statements.theorem_b
