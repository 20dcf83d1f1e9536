"""The recursion of Theorem H: AdaHedge with discounting, over G rates and T rows.

Row t takes the state t to t + 1.
"""

from vcforget import proofs
from vcforget.proofs import INTEGER, REAL, Term, eq, exp, forall, function, log, total, variable

from ..repaired.definitions import G, T, g

t = variable("t", INTEGER, "a time: the rows before it are 0 to t − 1")
beta = variable("beta", meaning="the factor by which past errors fade at each row")
least = variable("D_min", meaning="a floor for D")
z = variable("z", (INTEGER, INTEGER, REAL), "z(t, g) is the loss of rate g on row t")
L = variable("L", (INTEGER, INTEGER, REAL), "each rate's faded sum of losses before row t")
H = variable("H", (INTEGER, REAL), "the mixture's faded sum of expected losses")
D = variable("D", (INTEGER, REAL), "the faded sum of what mixing has cost")
N = variable("N", (INTEGER, REAL), "the faded count of rows on which the rates differ")
A_RATE = (1 <= g, g <= G)


def over_rates(body: Term | int) -> Term:
    return total(body, g, 1, G)


def for_each_rate(claim: Term) -> Term:
    return forall(g, proofs.implies(proofs.all_of(*A_RATE), claim))


def for_each_row(claim: Term) -> Term:
    return forall(t, proofs.implies((0 <= t) & (t < T), claim))


def shares(past: Term, temperature: Term) -> Term:
    weight = exp(-past(g) / temperature)
    return function(g, weight / over_rates(weight))


def expected(share: Term, loss: Term) -> Term:
    return over_rates(share(g) * loss(g))


def soft_least(share: Term, loss: Term, temperature: Term) -> Term:
    """The mix loss, which lies between the least loss and the expected one."""
    return -temperature * log(over_rates(share(g) * exp(-loss(g) / temperature)))


def differ(loss: Term) -> Term:
    return ~for_each_rate(eq(loss(g), loss(1)))


tau = proofs.define("τ", function(t, D(t) / log(G)), "the temperature", latex=r"\tau")
share = proofs.define(
    "p", function(t, shares(L(t), tau(t))), "the chance of following rate g on row t"
)
error = proofs.define("h", function(t, expected(share(t), z(t))), "the mixture's expected loss")
mix_loss = proofs.define(
    "m", function(t, soft_least(share(t), z(t), beta * tau(t))), "the mix loss"
)

NEXT_L = beta * L(t, g) + z(t, g)
NEXT_H = beta * H(t) + error(t)
NEXT_D = proofs.maximum(beta * D(t) + (error(t) - mix_loss(t)), least)
NEXT_N = beta**2 * N(t) + proofs.indicator(differ(z(t)))

START = (for_each_rate(eq(L(0, g), 0)), eq(H(0), 0), eq(D(0), 1), eq(N(0), 0))
IN_RANGE = for_each_rate((0 <= z(t, g)) & (z(t, g) <= 1))
STEP_L, STEP_H = for_each_rate(eq(L(t + 1, g), NEXT_L)), eq(H(t + 1), NEXT_H)
STEP_D, STEP_N = eq(D(t + 1), NEXT_D), eq(N(t + 1), NEXT_N)
_ROWS = map(for_each_row, (IN_RANGE, STEP_L, STEP_H, STEP_D, STEP_N))
RUN = (G >= 2, beta > 0, beta <= 1, least <= 1, *START, *_ROWS)
SO_FAR = (0 <= t, t <= T)


def over_rows(body: Term, rows: Term = T) -> Term:
    return total(body, t, 0, rows - 1)


last, all_costs = (
    variable("D_T", meaning="the last D"),
    variable("D_sum", meaning="D(1) + … + D(T)"),
)
COSTS = {last: D(T), all_costs: over_rows(D(t + 1))}
REGRET = 2 * (beta * last + (1 - beta) * all_costs) / T

EXAMPLE = {z: function(t, g, 0), L: function(t, g, 0), H: function(t, 0), N: function(t, 0)} | {
    D: function(t, 1), beta: 1, least: 1, G: 2, T: 1, t: 1, g: 1,
}  # fmt: skip
