"""What one row does to a mixture: the lemmas of Theorem H, for any losses and temperature."""

from vcforget import library
from vcforget.derivations.general import SEQUENCE
from vcforget.derivations.online.mixture import (
    A_RATE,
    beta,
    differ,
    expected,
    for_each_rate,
    least,
    over_rates,
    shares,
    soft_least,
)
from vcforget.derivations.repaired.definitions import G, g
from vcforget.proofs import (
    Lemma,
    Proof,
    Term,
    all_of,
    eq,
    exp,
    function,
    indicator,
    log,
    maximum,
    rules,
    substitute,
    theorem,
    variable,
    variables,
)

chance, loss = (
    variable("chance", SEQUENCE, "a chance for each rate"),
    variable("y", SEQUENCE, "a row's losses"),
)
past, later = (
    variable("past", SEQUENCE, "past losses"),
    variable("later", SEQUENCE, "those a row later"),
)
theta, hotter = (
    variable("phi", meaning="a temperature"),
    variable("phi_next", meaning="the next one"),
)
level, next_level = variables("X X_next")
CHANCES = (G >= 1, for_each_rate(chance(g) >= 0), eq(over_rates(chance(g)), 1))
ROW = for_each_rate((0 <= loss(g)) & (loss(g) <= 1))
MEAN, MIX = expected(chance, loss), soft_least(chance, loss, theta)
MOMENT = over_rates(chance(g) * exp(-loss(g) / theta))
_ZERO = function(g, 0)
_ONE_RATE = {G: 1, chance: function(g, 1), loss: _ZERO, past: _ZERO, later: _ZERO, theta: 1}
WEIGHT = over_rates(exp(-past(g) / theta))


@theorem(
    "hedge.shares",
    title="The mixture's shares are chances",
    given=[G >= 1, theta > 0],
    claim=all_of(
        WEIGHT > 0,
        for_each_rate(shares(past, theta)(g) >= 0),
        eq(over_rates(shares(past, theta)(g)), 1),
    ),
    example=_ONE_RATE,
)
def are_chances(p: Proof) -> None:
    p.have(WEIGHT > 0, by=[exp(-past(1) / theta) <= WEIGHT, rules.sum_term.at(k=1)])
    p.have(for_each_rate(shares(past, theta)(g) >= 0))
    p.calc(over_rates(shares(past, theta)(g))).eq(WEIGHT * (1 / WEIGHT)).eq(1)


@theorem(
    "hedge.jensen",
    title="The mix loss is at most the expected loss",
    given=[*CHANCES, theta > 0],
    claim=(MOMENT > 0) & (MIX <= MEAN),
    example=_ONE_RATE,
)
def jensen(p: Proof) -> None:
    x = variable("x")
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
    title="The gap between them is at most 1, at most 1/(8θ), and 0 if the rates agree",
    given=[*CHANCES, theta > 0, ROW],
    claim=all_of(MEAN - MIX <= indicator(differ(loss)), 8 * theta * (MEAN - MIX) <= 1),
    example=_ONE_RATE,
)
def gap(p: Proof) -> list[Lemma]:
    p.use(jensen)
    p.have(MEAN >= 0)
    p.calc(MEAN).le(over_rates(chance(g))).eq(1)
    fades = p.supposing(*A_RATE).have(exp(-loss(g) / theta) <= 1)
    small = p.calc(MOMENT).le(over_rates(chance(g) * 1), by=fades).eq(over_rates(chance(g))).eq(1)
    p.have(MEAN - MIX <= 1, by=p.have(log(MOMENT) <= 0, by=small))

    s = -1 / theta
    convex = p.supposing(*A_RATE).have(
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

    q = p.supposing(alike := for_each_rate(eq(loss(g), loss(1))))
    q.calc(MEAN).eq(loss(1) * over_rates(chance(g)), by=alike).eq(loss(1))
    moment = (
        q.calc(MOMENT)
        .eq(exp(-loss(1) / theta) * over_rates(chance(g)), by=alike)
        .eq(exp(-loss(1) / theta))
    )
    q.calc(log(MOMENT)).eq(log(exp(-loss(1) / theta)), by=moment).eq(-loss(1) / theta)
    return [within, q.have(MEAN - MIX <= 0)]


def potential(level: Term, past: Term, temperature: Term) -> Term:
    return over_rates(exp((level - past(g)) / temperature))


@theorem(
    "hedge.warming",
    title="The potential stays within G as the temperature rises",
    given=[G >= 1, theta > 0, theta <= hotter, potential(level, past, theta) <= G],
    claim=potential(level, past, hotter) <= G,
    example=_ONE_RATE | {hotter: 1, level: 0},
)
def warming(p: Proof) -> Lemma:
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
_PAID = soft_least(_SHARE, loss, beta * theta)
_FADED = for_each_rate(eq(later(g), beta * past(g) + loss(g)))


@theorem(
    "hedge.row",
    title="A row does not raise the potential, if the level rises by no more than the mix loss",
    given=[G >= 1, theta > 0, beta > 0, _FADED, next_level <= beta * level + _PAID],
    claim=potential(next_level, later, beta * theta) <= potential(level, past, theta),
    example=_ONE_RATE | {beta: 1, level: 0, next_level: -1},
)
def row(p: Proof) -> Lemma:
    cooler, paid, weight = beta * theta, *variables("m W")
    moment = substitute(MOMENT, {chance: _SHARE, theta: cooler})
    factor, own = exp(level / theta) * exp(paid / cooler), exp(-past(g) / theta)
    q = p.supposing(next_level <= beta * level + paid, weight > 0)
    each = (
        q.supposing(*A_RATE)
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


cost, next_cost, count, paid_gap, size = variables("u u_next count d K")
differs = variable("differs", meaning="1 if the rates differ on the row, and else 0")


growth = theorem(
    "hedge.cost",
    title="With u for D and K for log G: u² − u grows by at most K/4, if the rates differ",
    given=[
        beta > 0,
        beta <= 1,
        least <= 1,
        cost > 0,
        size > 0,
        count >= 0,
        eq(differs, 0) | eq(differs, 1),
        paid_gap >= 0,
        paid_gap <= differs,
        8 * (beta * (cost / size)) * paid_gap <= 1,
        eq(next_cost, maximum(beta * cost + paid_gap, least)),
        cost**2 - cost <= count * size / 4,
    ],
    claim=next_cost**2 - next_cost <= (beta**2 * count + differs) * size / 4,
)
