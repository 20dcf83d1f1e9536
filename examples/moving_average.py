"""How far a bias-corrected moving average can be from the current mean, under drift.

The sample from i steps ago is X[i] in [0, 1], and the samples are independent. Its mean is mu[i],
which moves by at most Delta a step. Check it with `vcforget verify examples/moving_average.py`.
"""

import vcforget
from vcforget.library import hoeffding_radius, sum_triangle
from vcforget.proofs import section, theorem

UNSEEN, LAGS, LAG = "(1 - alpha)**n", "(i, 0, n - 1)", "((1 - alpha)/alpha)"
W = f"(alpha*(1 - alpha)**i/(1 - {UNSEEN}))"
V = f"(alpha*(1 + {UNSEEN})/((2 - alpha)*(1 - {UNSEEN})))"
SPREAD, ERROR = f"sqrt({V}*log(2/delta)/2)", f"(Sum({W}*X[i], {LAGS}) - mu[0])"
MISSES = f"Pr(Abs({ERROR}) >= {SPREAD} + Delta*{LAG})"
DOMAIN = ["0 < alpha < 1", "n >= 1", "0 < delta < 1", "Delta >= 0"]
IN_UNIT, MEANS = f"ForAll(0 <= X[i] <= 1, {LAGS})", f"ForAll(E[X[i]] == mu[i], {LAGS})"
DRIFT = "ForAll(Abs(mu[i + 1] - mu[i]) <= Delta, i)"

with section(given=DOMAIN, integers=["i", "n"], random="X"):
    mass = theorem("mass", f"And(Sum({W}, {LAGS}) == 1, {UNSEEN} < 1, {V} > 0)")
    squares = theorem("squares", f"Sum({W}**2, {LAGS}) == {V}")
    age = theorem("age", f"Sum({W}*i, {LAGS}) <= {LAG}")
    moved = theorem("moved", "Abs(mu[i] - mu[0]) <= i*Delta", given=[DRIFT, "i >= 0"])

    @theorem("radius", f"{MISSES} <= delta", given=["Independent(X)", IN_UNIT, MEANS, DRIFT])
    def confidence(p):
        p.use(mass)
        noise, bias = f"Sum({W}*(X[i] - mu[i]), {LAGS})", f"Sum({W}*(mu[i] - mu[0]), {LAGS})"
        small = p.calc(f"Abs({bias})").le(f"Sum({W}*i*Delta, {LAGS})", by=[sum_triangle, moved])
        small = small.eq(f"Delta*Sum({W}*i, {LAGS})").le(f"Delta*{LAG}", by=age)
        split = p.calc(f"{noise} + {bias}").eq(f"{ERROR} + mu[0]*(1 - Sum({W}, {LAGS}))").eq(ERROR)
        chance = p.calc(MISSES).le(f"Pr(Abs({noise}) >= {SPREAD})", by=[small, split])
        return chance.le("delta", by=[hoeffding_radius.at(V=V), squares])


radius = vcforget.generate(f"{SPREAD} + Delta*{LAG}", given=DOMAIN, integers="n", name="radius")
