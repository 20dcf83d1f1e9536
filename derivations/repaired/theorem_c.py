"""Theorem C: the abstract's rate √(hV) with no logarithm, for any weights.

It is by chaining on a fixed array: finer and finer covers of the class, joined link by link.
"""

from fractions import Fraction
from functools import partial
from typing import Any

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, Term, eq, exists, exp, forall, function, log, rules, sup

from .. import arrays, cited
from ..arrays import STAND_IN, D, J, cell_loss, is_placed, k, listed, picks, place, process, row_sum
from ..general import TAIL, Pr, V, a, recent_sum, s, u, x, y
from ..setting import VC_AT_MOST, growth
from ..symbols import delta, h, i, j, n, w
from . import fixed_arrays, statements, tails, theorem_a
from .any_loss import ANY_LOSS, SOME_LARGE_SUM, some_exceeds
from .definitions import EXAMPLE
from .fixed_arrays import other, over_list, shifted
from .tails import SCALED
from .widths import CAPACITY_C, INFLATED, PER_LOG, WIDTH_C

# Any values here give a true theorem. These make its constants small.
GHOSTS, FIRST_RADIUS, SHRINKING = 24, Fraction(1, 125), Fraction(1, 16)
PER_RADIUS = 5  # √(GHOSTS + 1): a link's share of the scale, for each unit of radius
FIRST_SHARE = Fraction(70711, 100000)  # just above 1/√2
LATER_SHARES = PER_RADIUS / (1 - SHRINKING)  # of all the links from radius 1 on
SCALE = FIRST_SHARE + LATER_SHARES * FIRST_RADIUS

r, v = (
    proofs.variable("r", meaning="a radius"),
    proofs.variable("v", meaning="a bound on the sum of u(i)²"),
)
share, H = (
    proofs.variable("p", meaning="a link's share of the scale"),
    proofs.variable("H", meaning="an entropy"),
)
P, P_next = (proofs.variable(name, meaning="a scale") for name in ("P", "P'"))
C, C_next = (proofs.variable(name, meaning="an offset") for name in ("C", "C'"))
coarse, fine = (
    proofs.variable(name, (proofs.MEMBER, proofs.MEMBER), "a projection of the class")
    for name in ("pi", "tau")
)
m = proofs.variable("m", proofs.INTEGER)

E, SQUARES = picks.E, recent_sum(u(i) ** 2)
SIZED = (n >= 0, forall(i, eq(k(i), GHOSTS)), SQUARES <= v)
CLASS = (*SIZED, *VC_AT_MOST, h >= 1)
_MASS = function(i, u(i) ** 2)
_EXAMPLE = EXAMPLE.at({k: function(i, GHOSTS), n: 0, r: FIRST_RADIUS, share: 1, other: 0, m: 0})
theorem = partial(proofs.theorem, example=_EXAMPLE)
is_near = proofs.define(
    "near",
    function(w, other, r, cited.is_near(w, other, r**2, _MASS)),
    "they disagree on at most r² of the array, where row i weighs u(i)²",
)
entropy = proofs.define(
    "entropy",
    function(r, log(proofs.EULER * (h + 1)) + h * (log(2 * proofs.EULER) - 2 * log(r))),
    "the logarithm of Haussler's bound at distance r²",
)


def excess(member: Term, scale: Term | Fraction, offset: Term) -> Term:
    """Its mean is at most 1 if D, at this member for each w, seldom exceeds the offset."""
    return sup(w, exp((D(member) - offset) / scale))


@theorem(
    "chaining.increment",
    E(exp((D(w) - D(other)) / share)) <= exp(v / 4),
    given=[*SIZED, is_near(w, other, r), r > 0, share >= PER_RADIUS * r],
)
def increment(p: Proof) -> Lemma:
    """Members that are near each other have nearly the same process"""
    change = p.define("change", function(i, j, cell_loss(w) - cell_loss(other)))
    ups, downs = (row_sum(proofs.indicator(side * change(i, j) > 0)) for side in (1, -1))
    low = p.define("low", function(i, -proofs.indicator(downs >= 1)))
    high = p.define("high", function(i, proofs.indicator(ups >= 1)))
    differences = row_sum(abs(change(i, j)))
    counted = [
        p.use(
            rules.sum_term.at(
                F=function(j, proofs.indicator(side * change(i, j) > 0)), m=0, n=k(i), k=j
            )
        )
        for side in (1, -1)
    ]
    # A row with one disagreement has range 1, and a row with more has range at most 2.
    ranges = p.have(
        (high(i) - low(i)) ** 2 <= 2 * differences, by=[*counted, eq(differences, ups + downs)]
    )
    masses = p.have(eq(recent_sum(u(i) ** 2 * (k(i) + 1)), (GHOSTS + 1) * SQUARES))
    return (
        p.calc(E(exp((D(w) - D(other)) / share)))
        .eq(
            E(
                exp(
                    recent_sum(
                        u(i) / share * (arrays.row_mean(change(i, j)) - change(i, arrays.PICK))
                    )
                )
            )
        )
        .le(
            exp(recent_sum((u(i) / share) ** 2 * (high(i) - low(i)) ** 2 / 8)),
            by=[fixed_arrays.hoeffding, *counted],
        )
        .le(exp(recent_sum(u(i) ** 2 * differences) / (4 * share**2)), by=ranges)
        .le(exp(v / 4), by=[masses, SQUARES >= 0])
    )


def _over_stand_ins(p: Proof, exponent: Term, size: Term, each: Any, placed: Any) -> Lemma:
    """The union bound over a list of exp(size) members, for each of which E exp ≤ exp(v/4)."""
    value, bound = exp(exponent - (size + v / 4)), exp(v / 4 - (size + v / 4))
    lowered = shifted(p, exponent, v / 4, size + v / 4, by=each)
    return (
        p.calc(E(sup(w, value.where({w: STAND_IN}))))
        .le(exp(size) * bound, by=[over_list(value, exp(size), bound), lowered, placed])
        .eq(1)
    )


_PROJECTS = forall(w, is_near(w, coarse(w), r))
_LISTED = forall(w, is_placed(exp(H)) & forall(J, D(fine(w)) <= D(STAND_IN)))
_TAME = E(excess(coarse(w), P, C)) <= 1


@theorem(
    "chaining.link",
    E(excess(fine(w), P_next, C_next)) <= 1,
    given=[
        *(*SIZED, _PROJECTS, _LISTED, _TAME, r > 0, P > 0, share >= PER_RADIUS * r),
        *(eq(P_next, P + share), C_next >= C + share * (H + v / 4)),
    ],
    example=_EXAMPLE.at(
        {coarse: function(w, w), fine: function(w, w), place: function(w, 0)}
        | {listed: function(i, w), P: 1, C: 1, H: 0, P_next: 2, C_next: 3}
    ),
)
def link(p: Proof) -> Lemma:
    """One link, from a projection to a finer one"""
    t, rise = p.define("t", share / P_next), (D(w) - D(coarse(w))) / share
    old = p.define("old", function(w, (D(coarse(w)) - C) / P))
    new = p.define("new", function(w, rise - (H + v / 4)))
    union = _over_stand_ins(p, rise, H, [increment, _PROJECTS], _LISTED)
    return (
        p.calc(E(excess(fine(w), P_next, C_next)))
        .le(E(sup(w, exp((1 - t) * old(STAND_IN) + t * new(STAND_IN)))), by=_LISTED)
        .le(E(sup(w, (1 - t) * exp(old(STAND_IN)) + t * exp(new(STAND_IN)))), by=library.convexity)
        .le((1 - t) * E(sup(w, exp(old(w)))) + t * E(sup(w, exp(new(STAND_IN)))))
        .le(1, by=[_TAME, union])
    )


_LATER_ENTROPY = h * (-2 * log(SHRINKING) / (1 - SHRINKING))  # its mean excess over the later links
OFFSET = proofs.define(
    "offset",
    SCALE * (entropy(FIRST_RADIUS) + v / 4) + LATER_SHARES * FIRST_RADIUS * _LATER_ENTROPY,
    "the offset of the whole chain",
)
scale_at = proofs.define(
    "scale_at", function(r, SCALE - LATER_SHARES * r), "the scale used down to radius r"
)
offset_at = proofs.define(
    "offset_at",
    function(r, OFFSET - LATER_SHARES * r * (entropy(r) + _LATER_ENTROPY + v / 4)),
    "the offset used down to radius r",
)
_down_to = function(r, coarse, _PROJECTS & (E(excess(coarse(w), scale_at(r), offset_at(r))) <= 1))
_TO_STAND_IN = function(w, STAND_IN)


@theorem(
    "chaining.cover",
    exists(listed, place, forall(w, is_placed(exp(entropy(r))) & is_near(w, STAND_IN, r))),
    given=[*CLASS, r > 0, r <= 1],
)
def cover(p: Proof) -> Lemma:
    """A cover at any radius"""
    return p.have(
        p.goal, by=p.obtain(listed, place, by=cited.haussler.at(mass=_MASS, epsilon=r**2))
    )


@theorem("chaining.first", exists(coarse, _down_to(FIRST_RADIUS, coarse)), given=CLASS)
def first_link(p: Proof) -> Lemma:
    """The first link"""
    covers = p.obtain(listed, place, by=cover.at(r=FIRST_RADIUS))
    member = fixed_arrays.member.at(u=function(i, u(i) / FIRST_SHARE))
    each = p.calc(E(exp(D(w) / FIRST_SHARE))).le(exp(SQUARES / (8 * FIRST_SHARE**2)), by=member)
    each = each.le(exp(v / 4), by=SQUARES >= 0)
    union = _over_stand_ins(p, D(w) / FIRST_SHARE, entropy(FIRST_RADIUS), each, covers)
    return p.have(p.goal, by=[union, covers], choosing={coarse: _TO_STAND_IN})


def _link_from(radius: Term, its_share: Term, size: Term) -> Lemma:
    """The link after a radius, whose list has exp(size) members."""
    return link.at(
        {r: radius, share: its_share, H: size, P: scale_at(radius), C: offset_at(radius)}
    )


@theorem(
    "chaining.deep",
    exists(r, ((r > 0) & (r * (m + 1) <= FIRST_RADIUS)) & exists(coarse, _down_to(r, coarse))),
    given=[*CLASS, m >= 0],
)
def deep(p: Proof) -> Lemma:
    """The chain reaches any radius, however small"""
    reaches, smaller = function(m, p.goal), SHRINKING * r
    base = p.lemma(reaches(0), given=CLASS, by=first_link, choosing={r: FIRST_RADIUS})
    q = p.supposing(reaches(m))
    q.obtain(r, coarse, by=reaches(m))
    covers = q.obtain(listed, place, by=cover.at(r=smaller))
    tame = q.have(
        E(excess(STAND_IN, scale_at(smaller), offset_at(smaller))) <= 1,
        by=[_link_from(r, PER_RADIUS * r, entropy(smaller)), covers, rules.log_product],
    )
    step = q.have(reaches(m + 1), by=[tame, covers], choosing={r: smaller, coarse: _TO_STAND_IN})
    return p.induction(p.goal, on=m, start=0, base=base, step=step)


@theorem("chaining.whole", E(excess(w, SCALE, OFFSET)) <= 1, given=CLASS)
def whole(p: Proof) -> list[Lemma]:
    """The last link reaches every pattern, since they are finitely many"""
    points, size = (GHOSTS + 1) * n, entropy(r) + _LATER_ENTROPY
    cells = p.calc(arrays.CELLS).eq(recent_sum(GHOSTS + 1)).eq(points)
    stands_in = p.obtain(listed, place, by=[cited.representatives.at(N=points), cells])
    alike = p.use(fixed_arrays.pattern.at(b=u, c=u, other=STAND_IN), by=stands_in)
    p.have(growth(points) >= 1, by=stands_in)
    p.obtain(r, coarse, by=deep.at(m=growth(points)))
    wide = p.lemma(log(1 / r) <= size, given=[h >= 1, r > 0, r <= FIRST_RADIUS])
    few = p.calc(growth(points)).le(1 / r).eq(exp(log(1 / r))).le(exp(size), by=wide)
    return [_link_from(r, LATER_SHARES * r, size), stands_in, alike, few]


_ENTROPY = proofs.number(Fraction(713, 61)) * h + log(proofs.EULER * (h + 1))  # 7.13/0.61
_EXPONENT = _ENTROPY + PER_LOG * v / 4 - x


@theorem(
    "loss.chained_sum",
    SOME_LARGE_SUM <= exp(_EXPONENT),
    given=[*ANY_LOSS, n >= 0, recent_sum(u(i) ** 2) <= v, *VC_AT_MOST, h >= 1],
    example=EXAMPLE.at({v: 3}),
)
def chained_sum(p: Proof) -> list[Lemma]:
    """The whole class on the latest n samples, by chaining"""
    even, stretch = {k: function(i, GHOSTS)}, SCALE * (1 + Fraction(1, GHOSTS))
    stretched = {**even, u: function(i, stretch * u(i)), v: stretch**2 * v}
    E = proofs.Draw(J, picks.law.where(even)).E
    gap = p.define("gap", function(w, process(INFLATED).where(even)))(w)
    offset = p.define("offset", OFFSET.where(stretched))
    squares = p.have(eq(SQUARES.where(stretched), stretch**2 * SQUARES))
    constants = p.have(offset <= SCALE * (_EXPONENT + x), by=SQUARES >= 0)
    tame = (D(w).where(stretched) - offset) / SCALE
    on_arrays = (
        p.calc(E(sup(w, exp(gap - x))))
        .le(E(sup(w, exp(tame + _EXPONENT))), by=constants)
        .le(E(sup(w, exp(tame))) * exp(_EXPONENT))
        .le(exp(_EXPONENT), by=[whole, squares])
    )
    return [statements.any_symmetrization.at(even), on_arrays]


@statements.any_c.proof
def any_c(p: Proof) -> Lemma:
    q = p.supposing(y > 0, eq(y**2, V * CAPACITY_C), eq(s, 2 * y / (PER_LOG * V)))
    fails, values = Pr(some_exceeds(y)), {u: SCALED, v: s**2 * V, x: s * (y - TAIL)}
    each = (
        q.supposing(n >= 0)
        .calc(fails)
        .le(theorem_a.scaled_sum_exceeds(y), by=theorem_a.class_cutoff)
        .le(exp(_EXPONENT.where(values)), by=[chained_sum, tails.squares])
        .eq(exp(log(delta) + s * TAIL))
    )
    limit = q.calc(fails).le(exp(log(delta)), by=[library.vanishing_exponent.at(F=a, c=s), each])
    limit = limit.eq(delta)
    return limit.at(y=WIDTH_C, s=2 * WIDTH_C / (PER_LOG * V))


theorem_c = statements.theorem_c
