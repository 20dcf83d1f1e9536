"""The proof of Theorem H. The sum over the rates of exp((H − D − L)/τ) never exceeds G."""

from vcforget.derivations.online import one_row, statements
from vcforget.derivations.online.mixture import (
    A_RATE,
    EXAMPLE,
    IN_RANGE,
    RUN,
    START,
    STEP_D,
    STEP_H,
    STEP_L,
    STEP_N,
    D,
    H,
    L,
    N,
    beta,
    differ,
    error,
    for_each_row,
    mix_loss,
    over_rates,
    over_rows,
    share,
    t,
    tau,
    z,
)
from vcforget.derivations.online.one_row import (
    WEIGHT,
    chance,
    cost,
    count,
    loss,
    past,
    potential,
    size,
    theta,
)
from vcforget.derivations.repaired.definitions import G, T, g
from vcforget.derivations.setting import alpha, n
from vcforget.proofs import (
    Lemma,
    Proof,
    all_of,
    eq,
    exp,
    function,
    implies,
    indicator,
    log,
    rules,
    sqrt,
    substitute,
    theorem,
)

POTENTIAL = potential(H(t) - D(t), L(t), tau(t))
KEPT = all_of(D(t) > 0, N(t) >= 0, D(t) ** 2 - D(t) <= N(t) * log(G) / 4, POTENTIAL <= G)


@theorem(
    "hedge.invariant",
    title="What every row keeps true",
    given=[*RUN, 0 <= n, n <= T],
    claim=substitute(KEPT, {t: n}),
    example=EXAMPLE | {n: 1},
)
def invariant(p: Proof) -> Lemma:
    p.have(log(G) > 0)
    first = p.supposing(*A_RATE).have(
        exp((H(0) - D(0) - L(0, g)) / tau(0)) <= 1, by=(H(0) - D(0) - L(0, g)) / tau(0) <= 0
    )
    base = p.calc(substitute(POTENTIAL, {t: 0})).le(over_rates(1), by=first).eq(G)

    q = p.supposing(0 <= t, t < T, KEPT)
    losses, faded, next_h, next_d, next_n = (
        q.have(claim, by=for_each_row(claim))
        for claim in (IN_RANGE, STEP_L, STEP_H, STEP_D, STEP_N)
    )
    cooler = beta * tau(t)
    q.have(tau(t) > 0)
    q.have(cooler > 0)
    chances = q.use(one_row.are_chances.at(past=L(t), phi=tau(t)))
    values = {chance: share(t), loss: z(t), theta: cooler}
    paid, small = (
        q.use(one_row.jensen.at(values), by=chances),
        q.use(one_row.gap.at(values), by=[chances, losses]),
    )
    rises = q.have(D(t + 1) >= beta * D(t) + (error(t) - mix_loss(t)), by=next_d)
    q.have(D(t + 1) >= beta * D(t), by=[rises, paid])
    q.have(D(t + 1) > 0)
    grown = q.use(
        one_row.growth.at(
            u=D(t),
            u_next=D(t + 1),
            count=N(t),
            K=log(G),
            d=error(t) - mix_loss(t),
            differs=indicator(differ(z(t))),
        ),
        by=[paid, small, next_d],
    )
    counted = q.have(
        (N(t + 1) >= 0) & (D(t + 1) ** 2 - D(t + 1) <= N(t + 1) * log(G) / 4), by=[grown, next_n]
    )
    level_now = H(t + 1) - D(t + 1)
    moved = q.use(
        one_row.row.at(
            past=L(t), later=L(t + 1), y=z(t), phi=tau(t), X=H(t) - D(t), X_next=level_now
        ),
        by=[faded, rises, next_h],
    )
    warmed = q.use(
        one_row.warming.at(past=L(t + 1), X=level_now, phi=cooler, phi_next=tau(t + 1)), by=moved
    )
    step = q.have(substitute(KEPT, {t: t + 1}), by=[counted, warmed])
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
    few = function(n, alpha**2 * N(n) <= alpha / (2 - alpha))
    q = p.supposing(0 <= n, n < T, few(n))
    counted = q.have(N(n + 1) <= beta**2 * N(n) + 1, by=for_each_row(STEP_N))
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
        for f in (error, function(t, z(t, g)), function(t, D(t + 1)))
    ]
    near = q.have(
        (1 - beta) * (H(n + 1) - L(n + 1, g)) <= (1 - beta) * (2 * D(n + 1)), by=theorem_h
    )
    own = q.have(eq(L(n + 1, g), beta * L(n, g) + z(n, g)), by=for_each_row(STEP_L))
    mixed = q.have(eq(H(n + 1), beta * H(n) + error(n)), by=for_each_row(STEP_H))
    step = q.have(substitute(kept, {n: n + 1}), by=[*sums, near, own, mixed])
    base = p.have(substitute(kept, {n: 0}), by=[rules.sum_empty, START[0]])
    added = p.use(p.induction(implies(n <= T, kept), on=n, start=0, base=base, step=step).at(n=T))
    at_end = p.have(beta * (H(T) - L(T, g)) <= beta * (2 * D(T)), by=theorem_h)
    p.have(log(G) > 0)
    q = p.supposing(0 <= t, t < T)
    warm = q.have(tau(t) > 0, by=q.use(invariant.at(n=t)))
    weighty = q.have(substitute(WEIGHT, {past: L(t), theta: tau(t)}) > 0, by=one_row.are_chances)
    p.have(for_each_row(tau(t) > 0), by=warm)
    p.have(for_each_row(substitute(WEIGHT, {past: L(t), theta: tau(t)}) > 0), by=weighty)
    return [added, at_end]
