"""The proof of Theorem H. The sum over the rates of exp((H − D − L)/τ) never exceeds G.

First comes what one row does to a mixture, for any losses and temperature.
"""

from functools import partial

from vcforget import library, proofs
from vcforget.proofs import Lemma, Proof, all_of, eq, exp, implies, indicator, log, rules, sqrt

from ..general import SEQUENCE
from ..repaired.definitions import G, T, g
from ..symbols import alpha, n
from . import mixture, statements
from .mixture import RUN, D, H, L, N, beta, error, over_rates, over_rows, shares, t, tau, z

chance, loss = (
    proofs.variable("chance", SEQUENCE, "a chance for each rate"),
    proofs.variable("y", SEQUENCE, "a row's losses"),
)
past, later = (
    proofs.variable("past", SEQUENCE, "past losses"),
    proofs.variable("later", SEQUENCE, "those a row later"),
)
theta, hotter = (
    proofs.variable("phi", meaning="a temperature"),
    proofs.variable("phi_next", meaning="the next one"),
)
level, next_level = proofs.variables("X X_next")
CHANCES = (G >= 1, mixture.for_each_rate(chance(g) >= 0), eq(over_rates(chance(g)), 1))
ROW = mixture.for_each_rate((0 <= loss(g)) & (loss(g) <= 1))
MEAN, MIX = mixture.expected(chance, loss), mixture.soft_least(chance, loss, theta)
MOMENT = over_rates(chance(g) * exp(-loss(g) / theta))
_ZERO = proofs.function(g, 0)
_ONE_RATE = {G: 1, chance: proofs.function(g, 1), loss: _ZERO, past: _ZERO, later: _ZERO, theta: 1}
_ONE_RATE |= {hotter: 1, beta: 1, level: 0, next_level: -1}
theorem = partial(proofs.theorem, example=_ONE_RATE)
WEIGHT = over_rates(exp(-past(g) / theta))


@theorem(
    "hedge.shares",
    all_of(
        WEIGHT > 0,
        mixture.for_each_rate(shares(past, theta)(g) >= 0),
        eq(over_rates(shares(past, theta)(g)), 1),
    ),
    given=[G >= 1, theta > 0],
)
def are_chances(p: Proof) -> None:
    """The mixture's shares are chances"""
    p.have(WEIGHT > 0, by=[exp(-past(1) / theta) <= WEIGHT, rules.sum_term.at(k=1)])
    p.have(mixture.for_each_rate(shares(past, theta)(g) >= 0))
    p.calc(over_rates(shares(past, theta)(g))).eq(WEIGHT * (1 / WEIGHT)).eq(1)


@theorem("hedge.jensen", (MOMENT > 0) & (MIX <= MEAN), given=[*CHANCES, theta > 0])
def jensen(p: Proof) -> None:
    """The mix loss is at most the expected loss"""
    x = proofs.variable("x")
    at_any_point = (
        p.calc(exp(x) * ((1 - x) * over_rates(chance(g)) - MEAN / theta))
        .eq(over_rates(chance(g) * (exp(x) * (1 + -loss(g) / theta - x))))
        .le(MOMENT, by=rules.exp_convex)
    )
    at_mean = exp(-MEAN / theta)
    below = p.have(at_mean <= MOMENT, by=p.use(at_any_point.at(x=-MEAN / theta)))
    p.have(MOMENT > 0, by=below)
    p.calc(-MEAN / theta).eq(log(at_mean)).le(log(MOMENT), by=below)
    p.have(MIX <= MEAN)


@theorem(
    "hedge.gap",
    all_of(MEAN - MIX <= indicator(mixture.differ(loss)), 8 * theta * (MEAN - MIX) <= 1),
    given=[*CHANCES, theta > 0, ROW],
)
def gap(p: Proof) -> list[Lemma]:
    """The gap between them is at most 1, at most 1/(8θ), and 0 if the rates agree"""
    p.use(jensen)
    p.have(MEAN >= 0)
    p.calc(MEAN).le(over_rates(chance(g))).eq(1)
    fades = p.supposing(*mixture.A_RATE).have(exp(-loss(g) / theta) <= 1)
    small = p.calc(MOMENT).le(over_rates(chance(g) * 1), by=fades).eq(over_rates(chance(g))).eq(1)
    p.have(MEAN - MIX <= 1, by=p.have(log(MOMENT) <= 0, by=small))

    s = -1 / theta
    convex = p.supposing(*mixture.A_RATE).have(
        exp(-loss(g) / theta) <= 1 - loss(g) + loss(g) * exp(s),
        by=library.convexity.at(c=loss(g), x=0, y=s),
    )
    hoeffding = (
        p.calc(MOMENT)
        .le(over_rates(chance(g) * (1 - loss(g) + loss(g) * exp(s))), by=convex)
        .eq(over_rates(chance(g)) - MEAN + MEAN * exp(s))
        .eq(1 - MEAN + MEAN * exp(s))
        .le(exp(MEAN * s + s**2 / 8), by=library.two_points)
    )
    in_logs = (
        p.calc(log(MOMENT)).le(log(exp(MEAN * s + s**2 / 8)), by=hoeffding).eq(MEAN * s + s**2 / 8)
    )
    within = p.have(8 * theta * (MEAN - MIX) <= 1, by=in_logs)

    q = p.supposing(alike := mixture.for_each_rate(eq(loss(g), loss(1))))
    q.calc(MEAN).eq(loss(1) * over_rates(chance(g)), by=alike).eq(loss(1))
    moment = (
        q.calc(MOMENT)
        .eq(exp(-loss(1) / theta) * over_rates(chance(g)), by=alike)
        .eq(exp(-loss(1) / theta))
    )
    q.calc(log(MOMENT)).eq(log(exp(-loss(1) / theta)), by=moment).eq(-loss(1) / theta)
    return [within, q.have(MEAN - MIX <= 0)]


def potential(level: proofs.Term, past: proofs.Term, temperature: proofs.Term) -> proofs.Term:
    return over_rates(exp((level - past(g)) / temperature))


@theorem(
    "hedge.warming",
    potential(level, past, hotter) <= G,
    given=[G >= 1, theta > 0, theta <= hotter, potential(level, past, theta) <= G],
)
def warming(p: Proof) -> Lemma:
    """The potential stays within G as the temperature rises"""
    ratio, lead = theta / hotter, (level - past(g)) / theta
    each = (
        p.calc(exp((level - past(g)) / hotter))
        .eq(exp((1 - ratio) * 0 + ratio * lead))
        .le(1 - ratio + ratio * exp(lead), by=library.convexity)
    )
    return (
        p.calc(potential(level, past, hotter))
        .le(over_rates(1 - ratio) + ratio * potential(level, past, theta), by=each)
        .le(G)
    )


_SHARE = shares(past, theta)
_PAID = mixture.soft_least(_SHARE, loss, beta * theta)
_FADED = mixture.for_each_rate(eq(later(g), beta * past(g) + loss(g)))


@theorem(
    "hedge.row",
    potential(next_level, later, beta * theta) <= potential(level, past, theta),
    given=[G >= 1, theta > 0, beta > 0, _FADED, next_level <= beta * level + _PAID],
)
def row(p: Proof) -> Lemma:
    """A row does not raise the potential, if the level rises by no more than the mix loss"""
    cooler, paid, weight = beta * theta, *proofs.variables("m W")
    moment = MOMENT.where({chance: _SHARE, theta: cooler})
    factor, own = exp(level / theta) * exp(paid / cooler), exp(-past(g) / theta)
    q = p.supposing(next_level <= beta * level + paid, weight > 0)
    each = (
        q.supposing(*mixture.A_RATE)
        .calc(exp((next_level - later(g)) / cooler))
        .le(exp((beta * level + paid - later(g)) / cooler))
        .eq(exp((beta * level + paid - (beta * past(g) + loss(g))) / cooler), by=_FADED)
        .eq(factor * weight * (own / weight * exp(-loss(g) / cooler)))
    )
    added = q.have(
        potential(next_level, later, cooler)
        <= factor * weight * over_rates(own / weight * exp(-loss(g) / cooler)),
        by=each,
    )
    p.use(are_chances)
    p.use(jensen.at(chance=_SHARE, phi=cooler))
    undone = p.calc(exp(_PAID / cooler)).eq(exp(-log(moment))).eq(1 / moment)
    return (
        p.calc(potential(next_level, later, cooler))
        .le(exp(level / theta) * exp(_PAID / cooler) * WEIGHT * moment, by=added)
        .eq(exp(level / theta) * WEIGHT, by=undone)
        .eq(potential(level, past, theta))
    )


cost, next_cost, count, paid_gap, size = proofs.variables("u u_next count d K")
differs = proofs.variable("differs", meaning="1 if the rates differ on the row, and else 0")


growth = proofs.theorem(
    "hedge.cost",
    next_cost**2 - next_cost <= (beta**2 * count + differs) * size / 4,
    given=[
        beta > 0,
        beta <= 1,
        mixture.least <= 1,
        cost > 0,
        size > 0,
        count >= 0,
        eq(differs, 0) | eq(differs, 1),
        paid_gap >= 0,
        paid_gap <= differs,
        8 * (beta * (cost / size)) * paid_gap <= 1,
        eq(next_cost, proofs.maximum(beta * cost + paid_gap, mixture.least)),
        cost**2 - cost <= count * size / 4,
    ],
    title="With u for D and K for log G: u² − u grows by at most K/4, if the rates differ",
)

POTENTIAL = potential(H(t) - D(t), L(t), tau(t))
KEPT = all_of(D(t) > 0, N(t) >= 0, D(t) ** 2 - D(t) <= N(t) * log(G) / 4, POTENTIAL <= G)


@theorem(
    "hedge.invariant",
    KEPT.where({t: n}),
    given=[*RUN, 0 <= n, n <= T],
    example=mixture.EXAMPLE | {n: 1},
)
def invariant(p: Proof) -> Lemma:
    """What every row keeps true"""
    p.have(log(G) > 0)
    first = p.supposing(*mixture.A_RATE).have(
        exp((H(0) - D(0) - L(0, g)) / tau(0)) <= 1, by=(H(0) - D(0) - L(0, g)) / tau(0) <= 0
    )
    base = p.calc(POTENTIAL.where({t: 0})).le(over_rates(1), by=first).eq(G)

    q = p.supposing(0 <= t, t < T, KEPT)
    losses, faded, next_h, next_d, next_n = (
        q.have(claim, by=mixture.for_each_row(claim))
        for claim in (
            mixture.IN_RANGE,
            mixture.STEP_L,
            mixture.STEP_H,
            mixture.STEP_D,
            mixture.STEP_N,
        )
    )
    cooler = beta * tau(t)
    q.have(tau(t) > 0)
    q.have(cooler > 0)
    chances = q.use(are_chances.at(past=L(t), phi=tau(t)))
    values = {chance: mixture.share(t), loss: z(t), theta: cooler}
    paid, small = (
        q.use(jensen.at(values), by=chances),
        q.use(gap.at(values), by=[chances, losses]),
    )
    rises = q.have(D(t + 1) >= beta * D(t) + (error(t) - mixture.mix_loss(t)), by=next_d)
    q.have(D(t + 1) >= beta * D(t), by=[rises, paid])
    q.have(D(t + 1) > 0)
    grown = q.use(
        growth.at(
            u=D(t),
            u_next=D(t + 1),
            count=N(t),
            K=log(G),
            d=error(t) - mixture.mix_loss(t),
            differs=indicator(mixture.differ(z(t))),
        ),
        by=[paid, small, next_d],
    )
    counted = q.have(
        (N(t + 1) >= 0) & (D(t + 1) ** 2 - D(t + 1) <= N(t + 1) * log(G) / 4), by=[grown, next_n]
    )
    level_now = H(t + 1) - D(t + 1)
    moved = q.use(
        row.at(past=L(t), later=L(t + 1), y=z(t), phi=tau(t), X=H(t) - D(t), X_next=level_now),
        by=[faded, rises, next_h],
    )
    warmed = q.use(
        warming.at(past=L(t + 1), X=level_now, phi=cooler, phi_next=tau(t + 1)), by=moved
    )
    step = q.have(KEPT.where({t: t + 1}), by=[counted, warmed])
    return p.use(p.induction(implies(t <= T, KEPT), on=t, start=0, base=base, step=step).at(t=n))


@statements.theorem_h.proof
def theorem_h(p: Proof) -> None:
    p.have(log(G) > 0)
    kept, lead = p.use(invariant.at(n=t)), (H(t) - D(t) - L(t, g)) / tau(t)
    one = p.calc(exp(lead)).le(POTENTIAL, by=rules.sum_term.at(k=g)).le(G, by=kept)
    behind = p.calc(lead).eq(log(exp(lead))).le(log(G), by=one)
    p.have(H(t) <= L(t, g) + 2 * D(t), by=[behind, kept])
    root = p.lemma(2 * cost <= sqrt(size) + 2, given=[size >= 0, cost**2 - cost <= size / 4])
    p.have(2 * D(t) <= sqrt(N(t) * log(G)) + 2, by=[root, kept])


@statements.weighted_regret.proof
def weighted_regret(p: Proof) -> list[Lemma]:
    few = proofs.function(n, alpha**2 * N(n) <= alpha / (2 - alpha))
    q = p.supposing(0 <= n, n < T, few(n))
    counted = q.have(N(n + 1) <= beta**2 * N(n) + 1, by=mixture.for_each_row(mixture.STEP_N))
    step = q.have(few(n + 1), by=counted)
    p.have(few(t), by=p.induction(implies(n <= T, few(n)), on=n, start=0, step=step))
    p.have(log(G) > 0)
    p.use(invariant.at(n=t))
    scaled = p.lemma(
        alpha * sqrt(count * size) <= sqrt(cost * size),
        given=[alpha > 0, count >= 0, size > 0, alpha**2 * count <= cost],
    )
    return [p.use(theorem_h), p.use(scaled.at(count=N(t), K=log(G), u=alpha / (2 - alpha)))]


@statements.regret.proof
def regret(p: Proof) -> list[Lemma]:
    excess = over_rows(error(t), n) - over_rows(z(t, g), n)
    slack = 2 * (1 - beta) * over_rows(D(t + 1), n)
    kept = excess <= beta * (H(n) - L(n, g)) + slack
    q = p.supposing(0 <= n, n < T, kept)
    sums = [
        q.have(eq(over_rows(f(t), n + 1), over_rows(f(t), n) + f(n)), by=rules.sum_next)
        for f in (error, proofs.function(t, z(t, g)), proofs.function(t, D(t + 1)))
    ]
    near = q.have(
        (1 - beta) * (H(n + 1) - L(n + 1, g)) <= (1 - beta) * (2 * D(n + 1)), by=theorem_h
    )
    own = q.have(eq(L(n + 1, g), beta * L(n, g) + z(n, g)), by=mixture.for_each_row(mixture.STEP_L))
    mixed = q.have(eq(H(n + 1), beta * H(n) + error(n)), by=mixture.for_each_row(mixture.STEP_H))
    step = q.have(kept.where({n: n + 1}), by=[*sums, near, own, mixed])
    base = p.have(kept.where({n: 0}), by=[rules.sum_empty, mixture.START[0]])
    added = p.use(p.induction(implies(n <= T, kept), on=n, start=0, base=base, step=step).at(n=T))
    at_end = p.have(beta * (H(T) - L(T, g)) <= beta * (2 * D(T)), by=theorem_h)
    p.have(log(G) > 0)
    q = p.supposing(0 <= t, t < T)
    warm = q.have(tau(t) > 0, by=q.use(invariant.at(n=t)))
    weighty = q.have(WEIGHT.where({past: L(t), theta: tau(t)}) > 0, by=are_chances)
    p.have(mixture.for_each_row(tau(t) > 0), by=warm)
    p.have(mixture.for_each_row(WEIGHT.where({past: L(t), theta: tau(t)}) > 0), by=weighty)
    return [added, at_end]
