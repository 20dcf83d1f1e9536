"""The tails of one classifier's weighted risk, for any weights: what replaces (16) and (18)."""

from vcforget.derivations import lemmas
from vcforget.derivations.general import (
    DEVIATION,
    EXAMPLE,
    SHORTFALL,
    SIGN,
    SQUARES_WITHIN_V,
    TAIL,
    WEIGHTS,
    R_bar,
    R_emp,
    V,
    a,
    chance,
    head,
    laws,
    mean,
    risk_at,
    s,
    sign,
    theorem,
    u,
    y,
)
from vcforget.derivations.paper import exponents
from vcforget.derivations.repaired import concentration
from vcforget.derivations.repaired.any_loss import ZERO_ONE, Loss
from vcforget.derivations.setting import i, kappa, loss, n, omega, w, z
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exp, forall, function, series, summable
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.tactics.lemmas import at, axiom, exp_order, exp_sign
from vcforget.tactics.proof import Proof, in_isolation, termwise

SCALED = function(i, s * sign * a(i))


def generating(coefficients: Term) -> Term:
    return mean(exp(head(coefficients(i) * SHORTFALL)))


@theorem(
    "hoeffding.weighted_sum",
    "The generating function of a weighted sum of independent losses",
    given=[n >= 0],
    claim=generating(u) <= exp(head(u(i) ** 2) / 8),
)
def weighted_sum(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    one = concentration.lemma(
        law=laws(i), X=function(z, under(loss(w, z))), m=under(risk_at(i)), s=u(i), low=0, high=1
    )
    product = concentration.independent_terms(p, laws(i), omega, p.use(one))
    return [product, p.have(eq(product.claim.args[1].args[0], head(u(i) ** 2) / 8), by=termwise)]


@theorem(
    "hoeffding.relative_sum",
    "Its lower-tail form, which is smaller where the risks are",
    given=[n >= 0, forall(i, u(i) >= 0)],
    claim=generating(u) <= exp(head(u(i) ** 2 * risk_at(i)) / 2),
)
def relative_sum(p: Proof) -> list[Fact]:
    one = concentration.relative(law=laws(i), X=function(z, loss(w, z)), m=risk_at(i), s=u(i))
    product = concentration.independent_terms(p, laws(i), omega, p.use(one))
    exponent = head(u(i) ** 2 * risk_at(i)) / 2
    return [product, p.have(eq(product.claim.args[1].args[0], exponent), by=termwise)]


@theorem(
    "repaired.cutoff",
    "Dropping the lags from n on moves the deviation by at most their weight",
    given=[*WEIGHTS, n >= 0],
    claim=abs(R_bar - R_emp - head(a(i) * SHORTFALL)) <= TAIL,
)
def cutoff(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    terms = function(i, a(i) * under(SHORTFALL))
    whole = p.have(eq(under(R_bar - R_emp), series(terms(i), i)), by=termwise)
    split = [axiom("series_split", F=terms, m=0, n=n - 1), p.have(summable(terms(i), i))]
    rest = series(terms(i), i, n)
    return [whole, *split, p.have((rest <= TAIL) & (-TAIL <= rest), by=termwise)]


@theorem(
    "repaired.scaled_cutoff",
    "So a large deviation shows in the latest n samples",
    given=[*WEIGHTS, n >= 0, SIGN, s > 0, DEVIATION > y],
    claim=head(SCALED(i) * SHORTFALL) > s * (y - TAIL),
    example=EXAMPLE.but({y: -2}),
)
def scaled_cutoff(p: Proof, under: Loss = ZERO_ONE) -> Fact:
    same = eq(head(SCALED(i) * SHORTFALL), s * sign * head(a(i) * SHORTFALL))
    scaled = p.have(under(same), by=termwise)
    facts = [scaled, p.use(under[cutoff]()), p.have(SIGN & (s > 0) & (under(DEVIATION) > y))]
    return p.have(under[scaled_cutoff].statement.claim, *facts, by=in_isolation)


@theorem(
    "repaired.squares",
    "The latest squared weights are within V",
    given=[*SQUARES_WITHIN_V, n >= 0, SIGN],
    claim=(head(a(i) ** 2) <= V) & (head(SCALED(i) ** 2) <= s**2 * V),
)
def squares(p: Proof) -> list[Fact]:
    within = p.have(head(a(i) ** 2) <= V, lemmas.partial_sum(F=function(i, a(i) ** 2)))
    return [within, p.have(eq(head(SCALED(i) ** 2), s**2 * head(a(i) ** 2)), by=termwise)]


def _chernoff(p: Proof, within: Fact, under: Loss = ZERO_ONE) -> Fact:
    """Chernoff's method, from a bound on the generating function that holds for every n."""
    x, whole = within.claim.args[1].args[0], under(chance(DEVIATION > y))
    q, partial, level = p.supposing(n >= 0), under(head(SCALED(i) * SHORTFALL)), s * (y - TAIL)
    split = concentration.exp_of_sum(q, partial - level, partial, -level)
    markov = [under[scaled_cutoff](), exp_sign(x=partial - level), split]
    joined = concentration.exp_of_sum(q, x - s * y + s * TAIL, x, -level)
    factors = [q.use(within), exp_sign(x=-level)]
    each = (
        q.calc(whole)
        .le(under(generating(SCALED)) * exp(-level), *markov, by=termwise)
        .le(exp(x - s * y + s * TAIL), joined, *factors, by=in_isolation)
    ).fact
    return p.use(lemmas.vanishing_exponent(F=a, c=s, x=whole, y=x - s * y), each)


@theorem(
    "repaired.hoeffding",
    "Hoeffding's inequality for any weights, on either side",
    given=[*WEIGHTS, *SQUARES_WITHIN_V, SIGN, y > 0],
    claim=lambda: chance(DEVIATION > y) <= exp(substitute(exponents.ABSOLUTE.least, {kappa: y})),
)
def hoeffding(p: Proof, under: Loss = ZERO_ONE) -> list[Fact]:
    q = p.supposing(s > 0)
    order = exp_order(x=head(SCALED(i) ** 2) / 8, y=s**2 * V / 8)
    within = q.supposing(n >= 0).have(
        under(generating(SCALED)) <= exp(s**2 * V / 8),
        under[weighted_sum](u=SCALED),
        squares(),
        order,
    )
    best = substitute(exponents.ABSOLUTE.best, {kappa: y})
    return [at(_chernoff(q, within, under), s=best), p.have(best > 0), exponents.optimum(kappa=y)]


v = variable("v")
WEIGHTED_SQUARES = series(a(i) ** 2 * risk_at(i), i)


@theorem(
    "repaired.lower_tail",
    "The lower tail for any weights, which is thinner for a small risk",
    given=[*WEIGHTS, SQUARES_WITHIN_V[0], WEIGHTED_SQUARES <= v, v > 0, y > 0],
    claim=chance(R_bar - R_emp > y) <= exp(-(y**2 / (2 * v))),
    example=EXAMPLE.but({v: 1}),
)
def lower_tail(p: Proof) -> list[Fact]:
    q = p.supposing(s > 0, eq(sign, 1))
    r, recent = q.supposing(n >= 0), head(a(i) ** 2 * risk_at(i))
    exponent = head(SCALED(i) ** 2 * risk_at(i))
    scaled = r.have(eq(exponent, s**2 * recent), by=termwise)
    partial = r.have(recent <= v, lemmas.partial_sum(F=function(i, a(i) ** 2 * risk_at(i))))
    smaller = r.have(exponent <= s**2 * v, scaled, partial, by=in_isolation)
    order = exp_order(x=exponent / 2, y=s**2 * v / 2)
    within = r.have(generating(SCALED) <= exp(s**2 * v / 2), relative_sum(u=SCALED), smaller, order)
    tail = at(_chernoff(q, within), s=y / v, sigma=1)
    least = p.have(eq(tail.claim.args[1].args[0], -(y**2 / (2 * v))) & (y / v > 0))
    return [tail, least, p.have(eq(chance(R_bar - R_emp > y), tail.claim.args[0]), by=termwise)]
