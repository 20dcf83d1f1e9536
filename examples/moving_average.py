"""How far a bias-corrected moving average can be from the current mean, under drift.

The sample from i steps ago is X(z) in [0, 1], drawn independently from laws(i). Its mean is mu[i],
which moves by at most Delta a step. Check it with `vcforget verify examples/moving_average.py`.
"""

import vcforget
from vcforget.library import hoeffding_radius, independent_samples, sum_triangle
from vcforget.proofs import (
    INTEGER,
    POINT,
    REAL,
    Draw,
    Law,
    eq,
    forall,
    function,
    independent,
    log,
    rules,
    section,
    sqrt,
    theorem,
    total,
    variable,
    variables,
)

i, n = variables("i n", INTEGER)
alpha, delta, Delta = variables("alpha delta Delta")
X, mu = variable("X", (POINT, REAL)), variable("mu", (INTEGER, REAL))
z, path = variable("z", POINT), variable("path", (INTEGER, POINT))
laws = variable("laws", (INTEGER, Law(POINT)))
Pr = Draw(path, independent(i, laws(i))).Pr


def over(body):
    return total(body, i, 0, n - 1)


unseen = (1 - alpha) ** n
weight = alpha * (1 - alpha) ** i / (1 - unseen)
V, lag = alpha * (1 + unseen) / ((2 - alpha) * (1 - unseen)), (1 - alpha) / alpha
spread, error = sqrt(V * log(2 / delta) / 2), over(weight * X(path(i))) - mu(0)
DOMAIN = [alpha > 0, alpha < 1, n >= 1, delta > 0, delta < 1, Delta >= 0]
SAMPLES = [forall(z, (0 <= X(z)) & (X(z) <= 1)), forall(i, eq(Draw(z, laws(i)).E(X(z)), mu(i)))]
DRIFT = forall(i, abs(mu(i + 1) - mu(i)) <= Delta)

with section(given=DOMAIN):
    mass = theorem("mass", eq(over(weight), 1) & (unseen < 1) & (V > 0))
    squares = theorem("squares", eq(over(weight**2), V))
    age = theorem("age", over(weight * i) <= lag)
    moved = theorem("moved", abs(mu(i) - mu(0)) <= i * Delta, given=[DRIFT, i >= 0])

    @theorem("radius", Pr(abs(error) >= spread + Delta * lag) <= delta, given=[*SAMPLES, DRIFT])
    def confidence(p):
        p.use(mass)
        noise, bias = over(weight * (X(path(i)) - mu(i))), over(weight * (mu(i) - mu(0)))
        small = p.calc(abs(bias)).le(over(weight * i * Delta), by=[sum_triangle, moved])
        small = small.eq(Delta * over(weight * i)).le(Delta * lag, by=age)
        split = p.calc(noise + bias).eq(error + mu(0) * (1 - over(weight))).eq(error)
        chance = p.calc(Pr(abs(error) >= spread + Delta * lag))
        chance = chance.le(Pr(abs(noise) >= spread), by=[small, split])
        radius_of_samples = hoeffding_radius.at(V=V, low=function(i, 0), high=function(i, 1))
        return chance.le(
            delta, by=[radius_of_samples, independent_samples, rules.marginal, squares]
        )


radius = vcforget.generate(spread + Delta * lag, given=DOMAIN, name="radius")
